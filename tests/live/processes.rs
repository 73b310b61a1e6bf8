//! Waiting for other programs, and leaving none behind. The benchmarks compile this module too.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, Signal, System};

/// The limit only stops a hang; it measures nothing.
#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < Duration::from_secs(600), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

fn processes() -> System {
    let mut system = System::new();
    system.refresh_processes_specifics(
        ProcessesToUpdate::All,
        true,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    system
}

fn family(system: &System, root: u32) -> Vec<Pid> {
    let descends = |pid: &Pid| {
        std::iter::successors(Some(*pid), |pid| system.process(*pid)?.parent())
            .any(|ancestor| ancestor.as_u32() == root)
    };
    system.processes().keys().copied().filter(descends).collect()
}

/// The addresses on which a process and its descendants listen, sorted, from Linux's tables.
pub fn ports_listened_on(root: u32) -> Vec<String> {
    let descriptors = family(&processes(), root)
        .into_iter()
        .flat_map(|pid| fs::read_dir(format!("/proc/{pid}/fd")).into_iter().flatten().flatten());
    let owned = Vec::from_iter(descriptors.filter_map(|entry| fs::read_link(entry.path()).ok()));
    let tables =
        ["tcp", "tcp6"].map(|name| fs::read_to_string(format!("/proc/net/{name}")).unwrap_or_default());
    let rows =
        tables.iter().flat_map(|table| table.lines()).map(|row| Vec::from_iter(row.split_whitespace()));
    let listening =
        rows.filter(|row| row[3] == "0A" && owned.contains(&format!("socket:[{}]", row[9]).into()));
    let mut addresses = Vec::from_iter(listening.map(|row| row[1].to_owned()));
    addresses.sort();
    addresses
}

/// A command in the background, killed with all its descendants when dropped.
pub struct Background {
    pub child: Child,
    log: tempfile::NamedTempFile,
}

impl Background {
    pub fn start(command: &mut Command) -> Self {
        let log = tempfile::NamedTempFile::new().unwrap();
        let to_log = || File::options().append(true).open(log.path()).unwrap();
        let child = command.stdin(Stdio::null()).stdout(to_log()).stderr(to_log()).spawn();
        Self { child: child.unwrap_or_else(|cause| panic!("cannot start {command:?}: {cause}")), log }
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.log.path()).unwrap()
    }

    /// Waits for something that the command must still be running to bring about.
    #[track_caller]
    pub fn until<T>(&mut self, what: &str, mut look: impl FnMut(&str) -> Option<T>) -> T {
        eventually(what, || {
            assert!(self.child.try_wait().unwrap().is_none(), "it ended before {what}:\n{}", self.log());
            look(&self.log())
        })
    }

    /// The folder in which a launcher's spare kernel waits.
    pub fn spares(&self) -> PathBuf {
        let mut system = processes();
        let family = family(&system, self.child.id());
        let with_arguments = ProcessRefreshKind::nothing().with_cmd(sysinfo::UpdateKind::Always);
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&family), true, with_arguments);
        let mut commands = family.iter().filter_map(|pid| system.process(*pid)).map(|process| process.cmd());
        let spare = commands.find(|command| command.get(1).is_some_and(|word| word == "spare")).unwrap();
        Path::new(&spare[2]).parent().unwrap().to_owned()
    }

    /// Sends Ctrl-C's signal to the command alone, and checks that all it started has gone.
    pub fn interrupt(mut self) -> String {
        let system = processes();
        let family = family(&system, self.child.id());
        assert!(family.len() >= 3, "a kernel should be running");
        system.process(Pid::from_u32(self.child.id())).unwrap().kill_with(Signal::Interrupt);
        self.child.wait().unwrap();
        let all_gone = |now: System| {
            family
                .iter()
                .all(|pid| now.process(*pid).is_none_or(|process| process.status() == ProcessStatus::Zombie))
        };
        eventually("every process to end", || all_gone(processes()).then_some(()));
        self.log()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        if self.child.try_wait().unwrap().is_none() {
            let system = processes();
            let family = family(&system, self.child.id());
            // Stopped first, so that none can tidy up after another.
            for signal in [Signal::Stop, Signal::Kill] {
                family.iter().for_each(|pid| _ = system.process(*pid).unwrap().kill_with(signal));
            }
            self.child.wait().unwrap();
        }
    }
}
