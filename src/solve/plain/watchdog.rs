//! Running a user's rules on a thread of their own, so that a closure which panics or never
//! returns costs an error and not the kernel.

use super::slips;
use crate::error::{Result, error};
use crate::host::heed_stop;
use crate::progress::Progress;
use crate::rules::budget::Budget;
use crate::rules::graph::Graph;
use crate::rules::guard::guarded;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

/// How long the rules may take over one position, whatever the limit.
const STALL: Duration = Duration::from_secs(15);
/// The same once the time is over.
const LATE_STALL: Duration = Duration::from_secs(4);

/// The search's signs of life, and its order to stop.
#[derive(Default)]
pub(super) struct Pulse {
    beats: AtomicU32,
    positions: AtomicU32,
    stop: AtomicBool,
}

impl Pulse {
    /// False once the search should give up.
    pub fn beat(&self) -> bool {
        self.beats.store(self.beats.load(Relaxed).wrapping_add(1), Relaxed);
        !self.stop.load(Relaxed)
    }

    pub fn found(&self, positions: u32) {
        self.positions.store(positions, Relaxed);
    }
}

pub(super) fn watched<T: Send + 'static>(
    mut graph: Box<dyn Graph>,
    budget: Budget,
    work: impl FnOnce(&mut dyn Graph, &Pulse) -> Result<T> + Send + 'static,
) -> Result<(Box<dyn Graph>, T)> {
    let spy = graph.spy();
    let current = || spy().map(slips::label_of);
    let pulse = Arc::new(Pulse::default());
    let (sender, receiver) = mpsc::channel();
    let workers_pulse = pulse.clone();
    std::thread::Builder::new()
        .stack_size(16 << 20)
        .spawn(move || {
            let result = guarded(|| work(&mut *graph, &workers_pulse));
            // Nobody listens if the wait was given up.
            let _ = sender.send((graph, result));
        })
        .map_err(|cause| {
            error!("The solver's thread could not start ({cause}); close other programs and try again.")
        })?;

    let (began, mut progress) = (Instant::now(), Progress::new("positions found"));
    let (mut last_beats, mut last_beat, mut found_in_time) = (0, began, 0);
    loop {
        let answer = receiver.recv_timeout(Duration::from_millis(200));
        heed_stop();
        match answer {
            Ok((graph, Ok(result))) => return Ok((graph, result?)),
            Ok((_, Err(why))) => return Err(slips::panicked(&current().unwrap_or_default(), &why)),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(slips::panicked(&current().unwrap_or_default(), "no message"));
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        let beats = pulse.beats.load(Relaxed);
        if beats != last_beats {
            (last_beats, last_beat) = (beats, Instant::now());
        }
        let (found, is_late) =
            (pulse.positions.load(Relaxed), budget.time.is_some_and(|time| began.elapsed() > time));
        if !is_late {
            found_in_time = found;
        }
        let is_silent = last_beat.elapsed() > if is_late { LATE_STALL } else { STALL };
        let stalled_at = is_silent.then(current).flatten();
        // A game that has stopped growing will finish, however slowly.
        pulse.stop.store(stalled_at.is_some() || found > found_in_time, Relaxed);
        if let Some(position) = stalled_at {
            return Err(slips::stalled(&position));
        }
        progress.report(found.into());
    }
}
