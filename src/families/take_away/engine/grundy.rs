//! Grundy values of heaps: each is the least value that no move reaches.
//!
//! A few steps are sieved a value at a time, in `layers`. Otherwise a count of each value in reach is kept as the
//! heap rises, when each run of steps gains one heap and loses one.

use super::bits::Outcomes;
use super::cycle::{self, Cycle};
use super::layers::Layers;
use crate::base::Progress;
use crate::families::take_away::{Overshoot, Run, TakeAway};

pub(super) const MOST_WORK: u64 = 1 << 33;
const MOST_STEPS_BY_LAYERS: usize = 16;

#[derive(Clone)]
pub(crate) enum Nimbers {
    Layers(Layers),
    Numbers(Vec<u32>),
}

impl Nimbers {
    /// The first `len` heaps, or `None` if that is too much work. Their `outcomes` save some.
    pub(super) fn new(
        rules: &TakeAway,
        runs: &[Run],
        len: usize,
        outcomes: Option<&Outcomes>,
    ) -> Option<Self> {
        let fitting = runs.iter().filter(|run| run.0 < len as u64);
        let fitting: Vec<(usize, usize)> =
            fitting.map(|run| (run.0 as usize, run.1.min(len as u64) as usize)).collect();
        let steps: Vec<usize> =
            fitting.iter().flat_map(|run| run.0..=run.1).take(MOST_STEPS_BY_LAYERS + 1).collect();
        let lands_below = if rules.overshoot == Overshoot::Wins { runs[runs.len() - 1].1 } else { 0 };
        if steps.len() <= MOST_STEPS_BY_LAYERS && lands_below == 0 {
            return Some(Self::Layers(Layers::new(&steps, len, outcomes)));
        }
        (len as u64 * fitting.len() as u64 <= MOST_WORK)
            .then(|| Self::Numbers(by_counts(&fitting, lands_below, len)))
    }

    pub fn get(&self, heap: usize) -> u32 {
        match self {
            Self::Layers(layers) => layers.get(heap),
            Self::Numbers(values) => values[heap],
        }
    }

    pub(super) fn cycle(&self, reach: usize) -> Option<Cycle> {
        match self {
            Self::Layers(layers) => {
                cycle::of_values(&Vec::from_iter((0..layers.len).map(|heap| layers.get(heap) as u8)), reach)
            }
            Self::Numbers(values) => cycle::of_values(values, reach),
        }
    }
}

/// Slides each run's window along, counting how often each value is in reach.
fn by_counts(runs: &[(usize, usize)], lands_below: u64, len: usize) -> Vec<u32> {
    let (mut values, mut in_reach) = (Vec::<u32>::with_capacity(len), vec![0_u32; 2]);
    // Every value below this is in reach.
    let mut mex = 0;
    let mut progress = Progress::new("Grundy values");
    for heap in 0..len {
        let lands = heap > 0 && (heap as u64) < lands_below;
        let runs = &runs[..runs.partition_point(|run| run.0 <= heap)];
        runs.iter().for_each(|run| in_reach[values[heap - run.0] as usize] += 1);
        for run in runs.iter().take_while(|run| run.1 < heap) {
            let value = values[heap - run.1 - 1] as usize;
            in_reach[value] -= 1;
            if in_reach[value] == 0 {
                mex = mex.min(value);
            }
        }
        if heap as u64 == lands_below {
            mex = 0;
        }
        while in_reach[mex] > 0 || (lands && mex == 0) {
            mex += 1;
        }
        values.push(mex as u32);
        in_reach.resize(in_reach.len().max(mex + 2), 0);
        progress.count(heap);
    }
    values
}
