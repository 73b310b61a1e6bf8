//! Finding where a heap game starts to repeat.
//!
//! A heap's value depends only on the `reach` heaps below it, where `reach` is the largest step.
//! So once a window of that many values comes round again, everything after it does too.

use super::bits::Outcomes;
use crate::base::borders;

/// The least preperiod and the least period.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cycle {
    pub preperiod: u64,
    pub period: u64,
}

impl Cycle {
    /// The least index that has the same value as `index`.
    pub fn fold(self, index: u64) -> u64 {
        index.checked_sub(self.preperiod).map_or(index, |into| self.preperiod + into % self.period)
    }
}

pub(super) fn of_values<T: Copy + PartialEq>(values: &[T], reach: usize) -> Option<Cycle> {
    let period = recurrence(values.iter().rev().copied(), reach)?;
    let differs = |&index: &usize| values[index] != values[index + period];
    let preperiod = (0..values.len() - period).rev().find(differs).map_or(0, |index| index + 1);
    Some(Cycle { preperiod: preperiod as u64, period: period as u64 })
}

/// Compares the gaps between lost heaps, so that a long stretch of wins costs nearly nothing.
pub(super) fn of_outcomes(bits: &Outcomes, reach: usize) -> Option<Cycle> {
    let lost = bits.lost_below(bits.len());
    let last = lost.clone().next()?;
    let window = lost.clone().position(|heap| last - heap >= reach)?;
    let gaps =
        lost.clone().skip(1).scan(last, |above, heap| Some((std::mem::replace(above, heap) - heap) as u32));
    let period = last - lost.clone().nth(recurrence(gaps, window)?)?;
    let (mut later, mut earlier) =
        (lost.map_while(|heap| heap.checked_sub(period)), bits.lost_below(last - period + 1));
    let preperiod = loop {
        match (later.next(), earlier.next()) {
            (None, None) => break 0,
            (a, b) if a != b => break a.max(b)? + 1,
            _ => {}
        }
    };
    Some(Cycle { preperiod: preperiod as u64, period: period as u64 })
}

/// The least offset at which the first `window` items come again (Knuth–Morris–Pratt).
fn recurrence<T: PartialEq>(items: impl Iterator<Item = T> + Clone, window: usize) -> Option<usize> {
    borders(items, window).position(|border| border == window).map(|index| index + 2 - window)
}
