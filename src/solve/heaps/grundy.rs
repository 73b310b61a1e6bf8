//! Grundy values of heaps.

use super::cycle::{self, Cycle};
use crate::rules::Run;
use crate::rules::take_away::{Overshoot, TakeAway};
use crate::solve::progress::Progress;
use std::ops::{BitAnd, BitOr, Not};

const MOST_WORK: u64 = 1 << 33;

/// With few steps a value `g` is kept as the mask `1 << g`, so that a mex is an OR and a carry.
#[derive(Clone, PartialEq)]
pub(crate) enum Nimbers {
    Masks8(Vec<u8>),
    Masks16(Vec<u16>),
    Numbers(Vec<u32>),
}

impl Nimbers {
    /// The first `len` heaps, or `None` if that is too much work.
    pub(super) fn new(rules: &TakeAway, runs: &[Run], len: usize) -> Option<Self> {
        let fitting = runs.iter().filter(|run| run.0 < len as u64);
        let fitting: Vec<(usize, usize)> =
            fitting.map(|run| (run.0 as usize, run.1.min(len as u64) as usize)).collect();
        let steps: Vec<usize> = fitting.iter().flat_map(|run| run.0..=run.1).take(16).collect();
        let lands_below = if rules.overshoot == Overshoot::Wins { runs[runs.len() - 1].1 } else { 0 };
        match steps.len() {
            1..8 if lands_below == 0 => Some(Self::Masks8(by_masks(&steps, len))),
            8..16 if lands_below == 0 => Some(Self::Masks16(by_masks(&steps, len))),
            _ => (len as u64 * fitting.len() as u64 <= MOST_WORK)
                .then(|| Self::Numbers(by_counts(&fitting, lands_below, len))),
        }
    }

    pub fn get(&self, heap: usize) -> u32 {
        match self {
            Self::Masks8(masks) => masks[heap].trailing_zeros(),
            Self::Masks16(masks) => masks[heap].trailing_zeros(),
            Self::Numbers(values) => values[heap],
        }
    }

    pub(super) fn cycle(&self, reach: usize) -> Option<Cycle> {
        match self {
            Self::Masks8(masks) => cycle::of_values(masks, reach),
            Self::Masks16(masks) => cycle::of_values(masks, reach),
            Self::Numbers(values) => cycle::of_values(values, reach),
        }
    }
}

trait Mask: Copy + Default + BitOr<Output = Self> + BitAnd<Output = Self> + Not<Output = Self> {
    fn plus_one(self) -> Self;

    fn lowest_absent(self) -> Self {
        !self & self.plus_one()
    }
}

impl Mask for u8 {
    fn plus_one(self) -> Self {
        self.wrapping_add(1)
    }
}

impl Mask for u16 {
    fn plus_one(self) -> Self {
        self.wrapping_add(1)
    }
}

fn by_masks<M: Mask>(steps: &[usize], len: usize) -> Vec<M> {
    let mut masks = vec![M::default(); len];
    let lead = len.min(steps[steps.len() - 1]);
    one_at_a_time(&mut masks[..lead], 0, steps);
    let filled = match steps[0] {
        32.. => many_at_a_time::<M, 32>(&mut masks, lead, steps),
        _ => many_at_a_time::<M, 16>(&mut masks, lead, steps),
    };
    one_at_a_time(&mut masks, filled, steps);
    masks
}

fn one_at_a_time<M: Mask>(masks: &mut [M], from: usize, steps: &[usize]) {
    for heap in from..masks.len() {
        let options = steps.iter().map_while(|&step| heap.checked_sub(step));
        masks[heap] = options.fold(M::default(), |seen, option| seen | masks[option]).lowest_absent();
    }
}

/// Heaps closer together than the least step do not depend on each other, so a vector's worth is
/// computed at once and the part that is right is kept. Returns how many heaps are filled.
fn many_at_a_time<M: Mask, const LANES: usize>(masks: &mut [M], mut heap: usize, steps: &[usize]) -> usize {
    while heap + LANES <= masks.len() {
        let mut seen = [M::default(); LANES];
        for &step in steps {
            let options = &masks[heap - step..][..LANES];
            seen.iter_mut().zip(options).for_each(|(seen, &option)| *seen = *seen | option);
        }
        masks[heap..][..LANES].copy_from_slice(&seen.map(M::lowest_absent));
        heap += steps[0].min(LANES);
    }
    heap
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
        if heap % 4096 == 0 {
            progress.report(heap as u64);
        }
    }
    values
}
