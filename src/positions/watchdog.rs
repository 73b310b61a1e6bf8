//! Running a user's rules on a thread of their own, so that a closure which panics or never
//! returns costs an error and not the kernel.

use super::budget::{Budget, Spent};
use super::graph::{Graph, Node};
use super::slips;
use crate::base::error::{Result, error};
use crate::base::guard::guarded;
use crate::base::host::heed_stop;
use crate::base::progress::Progress;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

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
    /// Asks the rules about a position. Only the time spent in here can count as a stall.
    pub fn discover(&self, graph: &mut dyn Graph, id: u32, moves: &mut Vec<u32>) -> Result<Node, Spent> {
        self.positions.store(graph.len(), Relaxed);
        if self.stop.load(Relaxed) {
            return Err(Spent::Time);
        }
        self.revisit(graph, id, moves)
    }

    /// Asks again once the search is over, when time can no longer run out.
    pub fn revisit(&self, graph: &mut dyn Graph, id: u32, moves: &mut Vec<u32>) -> Result<Node, Spent> {
        heed_stop();
        let calls = self.calls.load(Relaxed);
        self.calls.store(calls.wrapping_add(1), Relaxed);
        let node = graph.discover(id, moves);
        self.calls.store(calls.wrapping_add(2), Relaxed);
        node
    }
}

pub(crate) fn watched<G: Graph + ?Sized, T: Send + 'static>(
    mut graph: Box<G>,
    budget: Budget,
    work: impl FnOnce(&mut G, &Pulse) -> Result<T> + Send + 'static,
) -> Result<(Box<G>, T)> {
    let onlooker = graph.onlooker();
    let current = || onlooker().map(slips::label_of);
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

    let began = Instant::now();
    let mut progress = Progress::new("positions found");
    let mut last_calls = 0;
    let mut asked_at = began;
    let mut found_in_time = 0;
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
        let calls = pulse.calls.load(Relaxed);
        if calls != last_calls || calls % 2 == 0 {
            last_calls = calls;
            asked_at = Instant::now();
        }
        let found = pulse.positions.load(Relaxed);
        if budget.time.is_none_or(|time| began.elapsed() <= time) {
            found_in_time = found;
        }
        let stalled_at = if asked_at.elapsed() > STALL { current() } else { None };
        // A game that has stopped growing will finish, however slowly.
        pulse.stop.store(stalled_at.is_some() || found > found_in_time, Relaxed);
        if let Some(position) = stalled_at {
            return Err(slips::stalled(&position, STALL));
        }
        progress.report(found.into());
    }
}
