//! Telling the user that a long computation is alive.

use super::{Host, Note, grouped, heed_stop, host};
use std::io::Write;
use std::time::{Duration, Instant};

const FIRST_REPORT: Duration = Duration::from_secs(2);
/// The launcher's kernel redraws one line. Elsewhere each report is a new line, so they are rarer.
const REDRAW_INTERVAL: Duration = Duration::from_millis(500);
const LINE_INTERVAL: Duration = Duration::from_secs(3);

pub(crate) struct Progress {
    /// WebAssembly has no clock.
    began: Option<Instant>,
    next: Duration,
    unit: &'static str,
}

impl Progress {
    pub fn new(unit: &'static str) -> Self {
        Self { began: (!cfg!(target_arch = "wasm32")).then(Instant::now), next: FIRST_REPORT, unit }
    }

    pub fn elapsed(&self) -> Duration {
        self.began.map_or(Duration::ZERO, |began| began.elapsed())
    }

    /// Reports how much is `done` if a report is due, and heeds Stop.
    pub fn report(&mut self, done: u64) {
        heed_stop();
        let elapsed = self.elapsed();
        if elapsed < self.next {
            return;
        }
        let line = format!("Solving: {} {} after {} s", grouped(done), self.unit, elapsed.as_secs());
        if host() == Host::Kernel {
            self.next = elapsed + REDRAW_INTERVAL;
            Note::Progress(line).send();
        } else {
            self.next = elapsed + LINE_INTERVAL.max(elapsed / 4);
            // A closed stderr is no reason to abandon the answer.
            let _ = writeln!(std::io::stderr(), "{line}");
        }
    }

    /// Like [`report`](Self::report), for a loop whose turns are too short to read the clock in each.
    #[inline]
    pub fn count(&mut self, done: usize) {
        heed_stop();
        if done.is_multiple_of(1024) {
            self.report(done as u64);
        }
    }
}
