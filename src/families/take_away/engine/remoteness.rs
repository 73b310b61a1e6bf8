//! Remoteness of heaps, at a cost that does not grow with the width of a run.
//!
//! One rank orders the places to move to as both players would, so the best move is the greatest rank in reach.
//! A run's reach is a sliding window, whose greatest rank is at the front of a falling queue.

use crate::base::Progress;
use crate::families::take_away::{Overshoot, Run, TakeAway};
use crate::game::Outcome;
use std::collections::VecDeque;

const LOST: u32 = 1 << 31;

/// Ranks a heap as a place to move to: lost heaps first, soonest first, then the longest wins.
fn rank(lost: bool, moves: u32) -> u32 {
    if lost { u32::MAX - moves } else { moves }
}

fn moves_of(rank: u32) -> u32 {
    if rank >= LOST { u32::MAX - rank } else { rank }
}

/// The remoteness of each of the first `len` heaps.
pub(super) fn table(rules: &TakeAway, runs: &[Run], len: usize) -> Vec<u32> {
    let mut ranks: Vec<u32> = Vec::with_capacity(len);
    // For each run, the heaps in reach that no later one outranks.
    let mut candidates = vec![VecDeque::<u32>::new(); runs.len()];
    let mut progress = Progress::new("heaps measured");
    for heap in 0..len as u64 {
        progress.count(heap as usize);
        let lands = rules.overshoot == Overshoot::Wins && heap > 0 && heap < runs[runs.len() - 1].1;
        let mut best = lands.then(|| ranks[0]);
        for (&(first, last), candidates) in
            runs.iter().zip(&mut candidates).take_while(|(run, _)| run.0 <= heap)
        {
            let mut choice = (heap - first) as u32;
            if first < last {
                while candidates
                    .pop_back_if(|other| ranks[*other as usize] <= ranks[choice as usize])
                    .is_some()
                {}
                candidates.push_back(choice);
                candidates.pop_front_if(|oldest| heap - u64::from(*oldest) > last);
                choice = candidates[0];
            }
            best = best.max(Some(ranks[choice as usize]));
        }
        ranks.push(best.map_or_else(
            || rank(rules.stuck(heap) == Outcome::Loss, 0),
            |best| rank(best < LOST, moves_of(best) + 1),
        ));
    }
    ranks.into_iter().map(moves_of).collect()
}
