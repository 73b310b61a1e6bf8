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

static STOP_PRESSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From here on a signal only raises a flag, which every wait checks. To a kernel, Ctrl-C's signal
/// means Stop, and to anything else it means quit.
pub fn catch_signals(is_kernel: bool) -> Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, INTERRUPTED.clone())?;
    signal_hook::flag::register(SIGTERM, INTERRUPTED.clone())?;
    signal_hook::flag::register(SIGINT, if is_kernel { STOP_PRESSED.clone() } else { INTERRUPTED.clone() })?;
    Ok(())
}

/// Makes every wait give up, so that the program ends.
pub fn interrupt() {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

/// Makes every wait give up, but only until another thread `has_ended`.
pub fn interrupt_until(has_ended: impl Fn() -> bool) {
    let was_interrupted = INTERRUPTED.swap(true, Ordering::Relaxed);
    while !has_ended() {
        std::thread::sleep(TICK);
    }
    INTERRUPTED.store(was_interrupted, Ordering::Relaxed);
}

pub fn press_stop() {
    STOP_PRESSED.store(true, Ordering::Relaxed);
}

/// Whether Stop has been pressed since this was last asked.
pub fn take_stop() -> bool {
    STOP_PRESSED.swap(false, Ordering::Relaxed)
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

    /// Ends the programs that it has started, with their own children, but not copies of itself.
    pub fn end_helpers(&self) {
        let system = look_at(ProcessesToUpdate::All);
        let Some(own) = system.process(Pid::from_u32(self.child.id())) else { return };
        let is_helper =
            |process: &&sysinfo::Process| process.parent() == Some(own.pid()) && process.name() != own.name();
        for helper in system.processes().values().filter(is_helper) {
            for process in family(&system, helper.pid()).into_iter().filter_map(|id| system.process(id)) {
                process.kill();
            }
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
        let family = family(&system, root);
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

/// A process and all its descendants.
fn family(system: &System, root: Pid) -> Vec<Pid> {
    let mut family = vec![root];
    let mut searched = 0;
    while let Some(&parent) = family.get(searched) {
        let children = system.processes().values().filter(|process| process.parent() == Some(parent));
        family.extend(children.map(|process| process.pid()));
        searched += 1;
    }
    family
}

fn look_at(processes: ProcessesToUpdate) -> System {
    let mut system = System::new();
    system.refresh_processes_specifics(processes, true, ProcessRefreshKind::nothing().without_tasks());
    system
}

/// Ends this program once the one that started it has gone, even if that was killed.
pub fn end_with_parent() {
    let first_parent = parent();
    std::thread::spawn(move || {
        while parent() == first_parent {
            std::thread::sleep(Duration::from_secs(1));
        }
        interrupt();
    });
}

/// This process's parent, while it lives.
fn parent() -> Option<Pid> {
    let own = Pid::from_u32(std::process::id());
    let parent = look_at(ProcessesToUpdate::Some(&[own])).process(own)?.parent()?;
    look_at(ProcessesToUpdate::Some(&[parent])).process(parent).map(|_| parent)
}
