//! Telling the user that a long computation is alive.

use crate::text::grouped;
use std::io::Write;
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_secs(3);

pub(super) struct Progress {
    began: Instant,
    next: Duration,
    unit: &'static str,
}

impl Progress {
    pub fn new(unit: &'static str) -> Self {
        Self { began: Instant::now(), next: INTERVAL, unit }
    }

    /// Prints a whole line every few seconds, since a notebook cannot redraw one.
    pub fn report(&mut self, done: u64) {
        let elapsed = self.began.elapsed();
        if elapsed >= self.next {
            self.next = elapsed + INTERVAL.max(elapsed / 4);
            // A closed stderr is no reason to abandon the answer.
            let _ = writeln!(
                std::io::stderr(),
                "Solving: {} {} after {} s",
                grouped(done),
                self.unit,
                elapsed.as_secs()
            );
        }
    }
}
