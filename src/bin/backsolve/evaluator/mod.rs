//! A running evaluator: the program that holds a notebook's variables and runs its cells.

mod launch;
pub mod session;
pub mod stand_in;

use crate::cache::{self, Cache};
use crate::library;
use crate::messages::{Event, Failure, Output, Request};
use crate::process::{self, Supervised, TICK};
use crate::setup::{self, evaluator, warm};
use crate::toolchain::Toolchain;
use anyhow::{Result, anyhow};
use serde_json::Value;
use session::Session;
use std::collections::VecDeque;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// How long a cell has to heed Stop before it is ended by force.
const GRACE: Duration = Duration::from_secs(3);
/// The same for a compiler, whose end loses nothing.
const COMPILER_GRACE: Duration = Duration::from_secs(1);
const LOG_LINES: usize = 40;

/// Hears what happens while a request is being answered.
pub trait Listener {
    fn output(&mut self, output: Output);
    /// Called many times a second. An error gives up the wait.
    fn tick(&mut self) -> Result<()>;
    fn progress(&mut self, _text: &str) {}
    /// The user's answer to a cell that asks for input.
    fn question(&mut self, _prompt: &str, _is_password: bool) -> String {
        String::new()
    }
}

/// How far the present cell has got, which decides what Stop does to it.
enum Phase {
    Compiling,
    Running { since: Instant },
    Recovering,
}

pub struct Evaluator {
    // Dropped before the session, whose folder it runs in.
    process: Supervised,
    session: Session,
    events: Receiver<String>,
    errors: Receiver<String>,
    /// The end of what it has written to stderr.
    log: VecDeque<String>,
    /// How many requests have yet to be answered.
    pending: usize,
    phase: Phase,
    stopped_at: Option<Instant>,
    library: PathBuf,
    library_stamp: u64,
}

/// The library for the notebooks in `folder`, if there is one on disk.
fn known_library(cache: &Cache, folder: &Path) -> Option<PathBuf> {
    library::checkout_around(folder).or_else(|| warm::library(cache))
}

impl Evaluator {
    /// Builds whatever is stale, then starts loading the library for the notebooks in `folder`.
    pub fn start(cache: &Cache, folder: &Path) -> Result<Self> {
        let toolchain = Toolchain::find()?;
        let lock = cache.lock_for_change()?;
        let library = known_library(cache, folder).map_or_else(|| library::unpack(cache), Ok)?;
        let library_stamp = library::stamp(&library);
        setup::build(cache, &toolchain, &library, &lock, false)?;
        session::sweep(cache);
        let session = Session::start(cache)?;
        let mut command = launch::command(&toolchain, &evaluator::program(cache), &session)?;
        drop(lock);

        let (events, event_writer) = std::io::pipe()?;
        let (errors, error_writer) = std::io::pipe()?;
        command.stdin(Stdio::piped()).stdout(event_writer).stderr(error_writer);
        let script = launch::script(&toolchain, &library, &session);
        let mut started = Self {
            process: Supervised::spawn(&mut command, Duration::ZERO)?,
            session,
            events: process::lines(events),
            errors: process::lines(errors),
            log: VecDeque::new(),
            pending: 0,
            phase: Phase::Compiling,
            stopped_at: None,
            library: library.clone(),
            library_stamp,
        };
        started.tell(&Request::Start { script, library });
        Ok(started)
    }

    /// Whether it has the library, as it now is, that a new one for `folder` would have.
    pub fn is_current(&self, cache: &Cache, folder: &Path) -> bool {
        known_library(cache, folder).as_ref() == Some(&self.library)
            && library::stamp(&self.library) == self.library_stamp
    }

    pub fn has_ended(&mut self) -> bool {
        self.process.ends_within(Duration::ZERO)
    }

    fn write(&mut self, request: &Request) {
        if let (Some(input), Ok(line)) = (&mut self.process.child.stdin, serde_json::to_string(request)) {
            // If it has gone, the missing reply says so, and says why.
            let _ = writeln!(input, "{line}");
        }
    }

    /// Sends a request whose answer nobody waits for.
    pub fn tell(&mut self, request: &Request) {
        self.write(request);
        self.pending += 1;
    }

    /// Waits until every earlier request has been answered.
    pub fn catch_up(&mut self, listener: &mut dyn Listener) -> Result<()> {
        while self.pending > 0 {
            if let Some(Event::Done(_)) = self.next_event(listener)? {
                self.pending -= 1;
            }
        }
        Ok(())
    }

    /// The outer error is the evaluator's end, or the listener's giving up.
    pub fn ask(&mut self, request: &Request, listener: &mut dyn Listener) -> Result<Result<Value, Failure>> {
        self.catch_up(listener)?;
        self.stopped_at = None;
        self.phase = Phase::Compiling;
        cache::remove(&launch::stop_file(&self.session.folder))?;
        self.tell(request);
        loop {
            if matches!(request, Request::Execute(_)) {
                self.follow_stop()?;
            }
            match self.next_event(listener)? {
                Some(Event::Done(reply)) => {
                    self.pending -= 1;
                    return Ok(reply);
                }
                Some(Event::Output(output)) => listener.output(output),
                Some(Event::Progress(text)) => listener.progress(&text),
                Some(Event::Question { prompt, is_password }) => {
                    self.write(&Request::Input(listener.question(&prompt, is_password)));
                }
                Some(Event::Running(true)) => self.phase = Phase::Running { since: Instant::now() },
                Some(Event::Running(false)) => self.phase = Phase::Recovering,
                None => {}
            }
        }
    }

    /// Asks the cell to stop, and uses force only once it has had time to.
    fn follow_stop(&mut self) -> Result<()> {
        if process::take_stop() && self.stopped_at.is_none() {
            self.stopped_at = Some(Instant::now());
            std::fs::write(launch::stop_file(&self.session.folder), "")?;
        }
        let Some(stopped_at) = self.stopped_at else { return Ok(()) };
        match self.phase {
            Phase::Running { since } if since.max(stopped_at).elapsed() > GRACE => {
                self.phase = Phase::Recovering;
                self.write(&Request::Kill);
            }
            Phase::Compiling if stopped_at.elapsed() > COMPILER_GRACE => self.process.end_helpers(),
            _ => {}
        }
        Ok(())
    }

    fn next_event(&mut self, listener: &mut dyn Listener) -> Result<Option<Event>> {
        process::check_interrupt()?;
        listener.tick()?;
        for line in self.errors.try_iter() {
            if line.trim_start().starts_with("Compiling ") {
                listener.progress(line.trim());
            }
            self.log.push_back(line);
        }
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
        match self.events.recv_timeout(TICK) {
            // A few of evcxr's commands print for themselves.
            Ok(line) => Ok(Some(serde_json::from_str(&line).unwrap_or_else(|_| {
                Event::Output(Output::Stream { name: "stdout".to_owned(), text: line + "\n" })
            }))),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                self.process.ends_within(GRACE);
                self.log.extend(std::iter::from_fn(|| self.errors.recv_timeout(TICK).ok()));
                let last_words = self.log.make_contiguous().join("\n");
                Err(anyhow!(
                    "The kernel's evaluator has ended, and its variables are lost; run the cells again, or try `backsolve doctor`.\n{last_words}"
                ))
            }
        }
    }
}
