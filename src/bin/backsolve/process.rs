//! Waiting for child processes, and leaving none behind.

use anyhow::{Context, Result, bail};
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, Signal, System};

pub const TICK: Duration = Duration::from_millis(50);

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From here on Ctrl-C only raises a flag, which every wait checks.
pub fn catch_signals() -> Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, INTERRUPTED.clone())?;
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, INTERRUPTED.clone())?;
    }
    Ok(())
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

pub fn check_interrupt() -> Result<()> {
    if is_interrupted() {
        bail!("Stopped.");
    }
    Ok(())
}

/// What a quick command prints, if it runs and succeeds.
pub fn answer(command: &mut Command) -> Option<String> {
    let output = command.stdin(Stdio::null()).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// The lines of `source`, read on another thread so that waiting for one can time out.
pub fn lines(source: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut lines = BufReader::new(source).split(b'\n').map_while(Result::ok);
        lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim_end().to_owned()))
    });
    receiver
}

/// A child that is ended, with all that it started, when this is dropped.
pub struct Supervised {
    pub child: Child,
    /// How long it may take to shut down when asked.
    grace: Duration,
}

impl Supervised {
    pub fn spawn(command: &mut Command, grace: Duration) -> Result<Self> {
        check_interrupt()?;
        let child =
            command.spawn().with_context(|| format!("Cannot start {}", command.get_program().display()))?;
        Ok(Self { child, grace })
    }

    /// Waits for it to end, calling `meanwhile` every tick. An error from that gives up.
    pub fn wait(&mut self, mut meanwhile: impl FnMut() -> Result<()>) -> Result<ExitStatus> {
        loop {
            check_interrupt()?;
            if let Some(status) = self.child.try_wait()? {
                return Ok(status);
            }
            meanwhile()?;
            std::thread::sleep(TICK);
        }
    }

    /// Whether it has ended, or does so within `patience`.
    pub fn ends_within(&mut self, patience: Duration) -> bool {
        let began = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) {
            if began.elapsed() >= patience {
                return false;
            }
            std::thread::sleep(TICK);
        }
        true
    }
}

impl Drop for Supervised {
    fn drop(&mut self) {
        if self.ends_within(Duration::ZERO) {
            return;
        }
        // Jupyter gives each kernel a process group of its own, so only ancestry finds them all.
        let root = Pid::from_u32(self.child.id());
        let system = look_at(ProcessesToUpdate::All);
        let mut family = vec![root];
        let mut searched = 0;
        while let Some(&parent) = family.get(searched) {
            family.extend(
                system
                    .processes()
                    .values()
                    .filter(|process| process.parent() == Some(parent))
                    .map(|process| process.pid()),
            );
            searched += 1;
        }
        if !self.grace.is_zero()
            && system.process(root).and_then(|process| process.kill_with(Signal::Term)).is_some()
        {
            self.ends_within(self.grace);
        }
        let now = look_at(ProcessesToUpdate::Some(&family));
        // The start time guards against an id that has been given out again meanwhile.
        let is_same = |process: &&sysinfo::Process| {
            system.process(process.pid()).is_some_and(|then| then.start_time() == process.start_time())
        };
        for process in now.processes().values().filter(is_same) {
            process.kill();
        }
        self.ends_within(Duration::from_secs(5));
    }
}

fn look_at(processes: ProcessesToUpdate) -> System {
    let mut system = System::new();
    system.refresh_processes_specifics(processes, true, ProcessRefreshKind::nothing().without_tasks());
    system
}

/// This process's parent, while it lives.
pub fn parent() -> Option<Pid> {
    let own = Pid::from_u32(std::process::id());
    let parent = look_at(ProcessesToUpdate::Some(&[own])).process(own)?.parent()?;
    look_at(ProcessesToUpdate::Some(&[parent])).process(parent).map(|_| parent)
}
