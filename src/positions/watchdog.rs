//! Running a user's rules under watch, so that a closure which panics or never returns costs an error
//! and not the kernel.

use super::{Budget, Halt, Numbered, Spent, slips};
use crate::base::{Progress, Result, heed_stop, supervised};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

/// How long the rules may take over one position, whatever the limit.
const STALL: Duration = Duration::from_secs(15);

/// What the solver's thread is doing, and its order to stop.
#[derive(Default)]
pub(crate) struct Pulse {
    /// Goes up as the rules are asked and as they answer, so it is odd while they are at work.
    calls: AtomicU32,
    positions: AtomicU32,
    stop: AtomicBool,
}

impl Pulse {
    /// Notes how many positions are known, and halts a search that is still growing when its time is up.
    pub fn found(&self, positions: u32) -> Result<(), Halt> {
        self.positions.store(positions, Relaxed);
        if self.stop.load(Relaxed) { Err(Spent::Time.into()) } else { Ok(()) }
    }

    /// Asks the rules about a position. Only the time spent in here can count as a stall.
    pub fn asking<T>(&self, ask: impl FnOnce() -> T) -> T {
        heed_stop();
        let calls = self.calls.load(Relaxed);
        self.calls.store(calls.wrapping_add(1), Relaxed);
        let answer = ask();
        self.calls.store(calls.wrapping_add(2), Relaxed);
        answer
    }
}

pub(crate) fn watched<G: Numbered + ?Sized + 'static, T: Send + 'static>(
    mut graph: Box<G>,
    budget: Budget,
    work: impl FnOnce(&mut G, &Pulse) -> Result<T> + Send + 'static,
) -> Result<(Box<G>, T)> {
    let onlooker = graph.onlooker();
    let current = || onlooker().map(slips::label_of);
    let pulse = Arc::new(Pulse::default());
    let workers_pulse = pulse.clone();
    let mut progress = Progress::new("positions found");
    let (mut last_calls, mut asked_at, mut found_in_time) = (0, Duration::ZERO, 0);
    let tick = || {
        let (calls, now) = (pulse.calls.load(Relaxed), progress.elapsed());
        if calls != last_calls || calls % 2 == 0 {
            (last_calls, asked_at) = (calls, now);
        }
        let found = pulse.positions.load(Relaxed);
        if budget.time.is_none_or(|time| now <= time) {
            found_in_time = found;
        }
        let stalled_at = if now - asked_at > STALL { current() } else { None };
        // A game that has stopped growing will finish, however slowly.
        pulse.stop.store(stalled_at.is_some() || found > found_in_time, Relaxed);
        progress.report(found.into());
        stalled_at.map_or(Ok(()), |position| Err(slips::stalled(&position, STALL)))
    };
    let finished = supervised(move || work(&mut *graph, &workers_pulse).map(|result| (graph, result)), tick)?;
    finished.map_err(|why| slips::panicked(&current().unwrap_or_default(), &why))?
}
