//! A kernel's evaluator, which is started in the background, and started again if it ends.

use crate::cache::Cache;
use crate::evaluator::{Evaluator, Listener};
use crate::messages::{Output, Request};
use crate::process::{self, TICK};
use anyhow::{Result, anyhow, bail};
use std::path::PathBuf;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// How often a spare looks whether the library has changed.
const WATCH_INTERVAL: Duration = Duration::from_secs(2);

pub struct Backend {
    cache: Cache,
    folder: PathBuf,
    /// False while this is a spare, with no notebook of its own.
    has_notebook: bool,
    starting: Option<JoinHandle<Result<Evaluator>>>,
    evaluator: Option<Evaluator>,
    last_watch: Instant,
}

/// Gives up at once, so that a wait becomes a look.
struct Glance(usize);

impl Listener for Glance {
    fn output(&mut self, _: Output) {}

    fn tick(&mut self) -> Result<()> {
        self.0 += 1;
        if self.0 > 1 {
            bail!("It is not ready yet.");
        }
        Ok(())
    }
}

impl Backend {
    pub fn new(cache: Cache, folder: PathBuf) -> Self {
        let mut backend = Self {
            cache,
            folder,
            has_notebook: false,
            starting: None,
            evaluator: None,
            last_watch: Instant::now(),
        };
        backend.start();
        backend
    }

    fn start(&mut self) {
        self.evaluator = None;
        let cache = self.cache.clone();
        let folder = self.folder.clone();
        self.starting = Some(std::thread::spawn(move || Evaluator::start(&cache, &folder)));
    }

    /// Takes over the evaluator if it has just been built.
    fn collect(&mut self) -> Result<()> {
        let Some(thread) = self.starting.take_if(|thread| thread.is_finished()) else { return Ok(()) };
        self.evaluator = Some(thread.join().map_err(|_| anyhow!("The kernel could not start."))??);
        self.introduce();
        Ok(())
    }

    /// Tells the evaluator what it is for, or replaces it if it has the wrong library.
    fn introduce(&mut self) {
        let Some(evaluator) = &mut self.evaluator else { return };
        if evaluator.has_ended() || !evaluator.is_current(&self.cache, &self.folder) {
            self.start();
        } else if self.has_notebook {
            evaluator.tell(&Request::Enter(self.folder.clone()));
        } else {
            evaluator.tell(&Request::WarmUp);
        }
    }

    pub fn enter(&mut self, folder: PathBuf) {
        self.folder = folder;
        self.has_notebook = true;
        self.introduce();
    }

    /// Lets a start that has been built go on, while no cell is waiting for it.
    pub fn idle(&mut self) {
        // The first cell tries again, and shows the error.
        let _ = self.collect();
    }

    /// Keeps a spare's evaluator up with the library. Returns whether it is ready.
    pub fn stay_warm(&mut self) -> bool {
        self.idle();
        let Some(evaluator) = &mut self.evaluator else { return false };
        if self.last_watch.elapsed() > WATCH_INTERVAL {
            self.last_watch = Instant::now();
            if !evaluator.is_current(&self.cache, &self.folder) {
                self.start();
                return false;
            }
        }
        evaluator.catch_up(&mut Glance(0)).is_ok()
    }

    /// What is being built, if the evaluator is waiting for a build.
    pub fn build_progress(&self) -> Option<String> {
        self.starting.as_ref()?;
        std::fs::read_to_string(self.cache.progress_file()).ok()
    }

    /// Waits until the evaluator can take a request, and tells `listener` of any build.
    pub fn ready(&mut self, listener: &mut dyn Listener) -> Result<&mut Evaluator> {
        self.idle();
        if self.starting.is_none() && self.evaluator.is_none() {
            self.start();
        }
        loop {
            process::check_interrupt()?;
            self.collect()?;
            if self.evaluator.is_some() {
                break;
            }
            listener.tick()?;
            if let Some(progress) = self.build_progress() {
                listener.progress(&progress);
            }
            std::thread::sleep(TICK);
        }
        self.evaluator.as_mut().ok_or_else(|| anyhow!("The kernel could not start."))
    }

    /// Starts another evaluator if this one has ended.
    pub fn replace_if_ended(&mut self) {
        if self.evaluator.as_mut().is_some_and(Evaluator::has_ended) {
            self.start();
        }
    }
}

/// A build that is under way is ended, and carries on at the next start.
impl Drop for Backend {
    fn drop(&mut self) {
        process::interrupt();
        if let Some(thread) = self.starting.take() {
            drop(thread.join());
        }
    }
}
