//! Guessing that values, or the gaps between them, repeat from some point on.
//!
//! A list whose longest border is b items long has its least period b less than its length. So one pass
//! over the reversed list gives the least period of every tail, and the tail that is shortest to state is
//! taken.

use super::candidate::{Candidate, Length};
use crate::base::borders;
use crate::sequence::form::Form;
use foldhash::HashSet;
use std::hash::Hash;

/// An irrational slope repeats a block of gaps several times before it slips: floor(n·e) repeats
/// one of 71 over seven times. So up to this many repeats of such a block are no evidence.
const IMITATED_LAPS: usize = 5;

struct Repetition {
    preperiod: usize,
    period: usize,
}

pub(super) fn of_values(terms: &[u64]) -> Option<Candidate> {
    let repeat = Repetition::shortest(terms)?;
    let Repetition { preperiod, period } = repeat;
    Some(Candidate { form: Form::Periodic { preperiod, period }, length: repeat.length(terms, 1) })
}

pub(super) fn of_gaps(gaps: &[i128]) -> Option<Candidate> {
    let repeat = Repetition::shortest(gaps)?;
    let Repetition { preperiod, period } = repeat;
    let block = &gaps[preperiod..preperiod + period];
    // Gaps that cancel out are periodic values, which are judged as such.
    if block.iter().sum::<i128>() == 0 {
        return None;
    }
    let form = Form::PeriodicGaps { preperiod, period };
    let Some(rises) = rises_under_a_line(block) else {
        return Some(Candidate { form, length: repeat.length(gaps, 1) });
    };
    let mut length = repeat.length(gaps, IMITATED_LAPS.min(period - 1));
    // Such a block is stated by how many of its gaps are of the rarer size, and where it begins.
    // What that saves is no evidence.
    let saved = period as f64 - 2.0 * (rises.min(period - rises) as f64).log2() - (period as f64).log2();
    length.statement -= saved;
    length.doubt += saved;
    Some(Candidate { form, length })
}

/// If the block is the staircase under a straight line, how many of its gaps are the larger size.
fn rises_under_a_line(block: &[i128]) -> Option<usize> {
    let least = *block.iter().min()?;
    if *block.iter().max()? != least + 1 {
        return None;
    }
    let rises = block.iter().filter(|&&gap| gap > least).count();
    // The staircase's height above the line, times the period. It must stay within one step.
    let mut height = 0;
    let mut lowest = 0;
    let mut highest = 0;
    for gap in block {
        height += (gap - least) * block.len() as i128 - rises as i128;
        lowest = height.min(lowest);
        highest = height.max(highest);
    }
    (highest - lowest < block.len() as i128).then_some(rises)
}

impl Repetition {
    /// The repeat that leaves the fewest items unexplained.
    fn shortest<T: PartialEq>(items: &[T]) -> Option<Self> {
        // The longest border of each suffix gives that suffix's least period.
        let suffixes = (2..).zip(borders(items.iter().rev(), items.len()));
        let repeats = suffixes
            .filter(|&(_, border)| border > 0)
            .map(|(length, border)| Self { preperiod: items.len() - length, period: length - border });
        // The block counts twice, as its first repeat is no evidence.
        repeats.min_by_key(|repeat| repeat.preperiod + 2 * repeat.period)
    }

    /// `idle_laps` repeats of the block are no evidence. Nor is twice the longest stretch that has
    /// already repeated in this way and then broken off, as between ever rarer exceptions.
    fn length<T: Eq + Hash>(&self, items: &[T], idle_laps: usize) -> Length {
        let assumed = self.preperiod + self.period;
        let alphabet: HashSet<&T> = items[..assumed].iter().collect();
        let item_bits = (alphabet.len() as f64).log2().max(1.0);
        let mut longest_broken = 0;
        let mut stretch = 0;
        for index in 0..self.preperiod {
            stretch = if items[index] == items[index + self.period] { stretch + 1 } else { 0 };
            longest_broken = stretch.max(longest_broken);
        }
        let shape_bits = ((self.preperiod + 1) as f64).log2() + (self.period as f64).log2();
        Length {
            statement: shape_bits + assumed as f64 * item_bits,
            doubt: (idle_laps * self.period).max(2 * longest_broken) as f64 * item_bits,
            plain: items.len() as f64 * item_bits,
        }
    }
}
