//! Telling beforehand that the plays of a heap game are too many to count.

use crate::families::take_away::Run;
use crate::game::Effort;
use dashu_int::ops::Gcd;

/// A lower bound on the work of counting the plays from `heap`.
pub(super) fn of_counting(runs: &[Run], heap: u64) -> Effort {
    let runs: Vec<Run> =
        runs.iter().filter(|run| run.0 <= heap).map(|run| (run.0, run.1.min(heap))).collect();
    let (Some(&(least, _)), Some(&(_, most))) = (runs.first(), runs.last()) else { return Effort::default() };
    let unit = runs.iter().fold(0, |unit: u64, run| if run.0 < run.1 { 1 } else { unit.gcd(run.0) });
    // By Schur's bound, play reaches every multiple of the unit from this far down on.
    let ragged = (least / unit - 1) as f64 * (most - unit) as f64;
    let dense = (heap as f64 - ragged).max(0.0);
    let mut moves = 0.0;
    for &(first, last) in runs.iter().filter(|run| (run.0 as f64) < dense) {
        let last = dense.min(last as f64);
        moves += (last - first as f64 + 1.0) * (dense - (first as f64 + last) / 2.0) / unit as f64;
    }
    // A count is about a third of its final length on average, or more if the steps are short.
    let mean_share = if (most as f64) * 100.0 < dense { 0.48 } else { 0.3 };
    Effort {
        positions: (dense / unit as f64).max((heap / least) as f64),
        moves,
        bits_added: moves * mean_share * dense * bits_per_counter(&runs),
    }
}

/// The plays multiply by 2^x for each counter, where 2^(−x·step) adds up to 1 over the steps.
fn bits_per_counter(runs: &[Run]) -> f64 {
    let total = |x: f64| -> f64 {
        let from = |step: f64| (-x * step).exp2() / (1.0 - (-x).exp2());
        runs.iter().take(1000).map(|&(first, last)| from(first as f64) - from(last as f64 + 1.0)).sum()
    };
    let mut low = 0.0;
    let mut high = 1.0;
    for _ in 0..20 {
        let middle = (low + high) / 2.0;
        if total(middle) > 1.0 {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}
