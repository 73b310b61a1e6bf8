//! Checking a period from the rules alone. It stores values as the solver does, and computes them
//! by none of its methods.

use super::claim::{Block, ValueKind, Window};
use crate::base::{Result, heed_stop};
use crate::families::take_away::engine::bits::Outcomes;
use crate::families::take_away::engine::grundy::Nimbers;
use crate::families::take_away::engine::method::{
    MOST_GRUNDY_SEARCHED, MOST_OUTCOMES_SEARCHED, MOST_SEARCH_WORK,
};
use crate::families::take_away::{Overshoot, Run};
use crate::sequence::proofs::require;
use std::collections::BTreeSet;

/// Returns the values, as recomputed here.
pub(super) fn window(claim: &Window) -> Result<Block> {
    let runs = claim.steps.finite().unwrap_or_default();
    require(runs.first().is_some_and(|run| run.0 > 0), "its steps are not a finite set of positive numbers")?;
    let Window { preperiod, period, .. } = *claim;
    let reach = claim.reach();
    require(period > 0, "its period is 0")?;
    let len = preperiod.saturating_add(period).saturating_add(reach);
    let most =
        if claim.values == ValueKind::Outcomes { MOST_OUTCOMES_SEARCHED } else { MOST_GRUNDY_SEARCHED };
    require(
        len <= most.min(MOST_SEARCH_WORK / runs.len() as u64),
        "it is longer than any that the solver issues",
    )?;
    require(!(claim.misere && claim.values == ValueKind::Grundy), "misère play has no Grundy values")?;
    let block = values(claim, len);
    let repeats_after =
        |shift: u64| (preperiod..preperiod + reach).all(|heap| block.get(heap) == block.get(heap + shift));
    require(claim.window_in(&block) == claim.window, "its window is not what the rules give")?;
    require(repeats_after(period), "its window does not come again one period later")?;
    require(
        preperiod == 0 || block.get(preperiod - 1) != block.get(preperiod - 1 + period),
        "the repeat starts sooner than it says",
    )?;
    // The least period divides every other.
    let divisors =
        (1..=period.isqrt()).filter(|&low| period.is_multiple_of(low)).flat_map(|low| [low, period / low]);
    require(!divisors.filter(|&divisor| divisor < period).any(repeats_after), "a shorter period fits too")?;
    Ok(block)
}

/// The values of the first `len` heaps, each computed from the rules.
pub(super) fn values(claim: &Window, len: u64) -> Block {
    let runs = claim.steps.finite().unwrap_or_default();
    match claim.values {
        ValueKind::Outcomes => Block::Outcomes(outcomes(claim, runs, len as usize)),
        ValueKind::Grundy => Block::Grundy(Nimbers::Numbers(grundy_values(claim, runs, len as usize))),
    }
}

/// The heaps that come into reach of `heap`, and those that drop out, compared with the heap below.
fn changes(runs: &[Run], heap: usize) -> (impl Iterator<Item = usize>, impl Iterator<Item = usize>) {
    heed_stop();
    let arriving = runs.iter().filter_map(move |run| heap.checked_sub(run.0 as usize));
    let leaving = runs.iter().filter_map(move |run| heap.checked_sub(run.1 as usize + 1));
    (arriving, leaving)
}

fn can_land(claim: &Window, heap: usize) -> bool {
    claim.overshoot == Overshoot::Wins && heap > 0 && (heap as u64) < claim.reach()
}

fn outcomes(claim: &Window, runs: &[Run], len: usize) -> Outcomes {
    let mut won = Outcomes::new(len);
    let mut lost_in_reach = 0;
    for heap in 0..len {
        let (arriving, leaving) = changes(runs, heap);
        lost_in_reach += arriving.filter(|&option| !won.is_won(option)).count();
        lost_in_reach -= leaving.filter(|&option| !won.is_won(option)).count();
        let no_move = heap == 0 || ((heap as u64) < runs[0].0 && claim.overshoot == Overshoot::Forbidden);
        if lost_in_reach > 0 || (no_move && claim.misere) || (can_land(claim, heap) && !won.is_won(0)) {
            won.mark(heap);
        }
    }
    won
}

fn grundy_values(claim: &Window, runs: &[Run], len: usize) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::with_capacity(len);
    let mut in_reach = vec![0_u32; 2];
    let mut absent = BTreeSet::from([0, 1]);
    for heap in 0..len {
        let (arriving, leaving) = changes(runs, heap);
        for value in arriving.map(|option| values[option]) {
            in_reach[value as usize] += 1;
            absent.remove(&value);
        }
        for value in leaving.map(|option| values[option]) {
            in_reach[value as usize] -= 1;
            if in_reach[value as usize] == 0 {
                absent.insert(value);
            }
        }
        // Landing on the empty heap is one more way to reach the value 0.
        let least = u32::from(can_land(claim, heap));
        let mex = *absent.range(least..).next().expect("a value that no heap has yet is always absent");
        if mex as usize + 1 == in_reach.len() {
            absent.insert(mex + 1);
            in_reach.push(0);
        }
        values.push(mex);
    }
    values
}
