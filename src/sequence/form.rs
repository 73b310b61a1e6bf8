//! The shapes a guessed pattern can have, and the terms that each predicts.

use super::terms::Sequence;
use crate::base::{Surd, heed_stop};
use dashu_int::IBig;
use dashu_int::ops::BitTest;
use serde::{Deserialize, Serialize};

/// No form is ever guessed from fewer.
const LEAST_TERMS: usize = 4;

/// A rule that continues a sequence. It takes its first terms from the sequence itself.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Form {
    Periodic {
        preperiod: usize,
        period: usize,
    },
    /// With no preperiod and a period of 1, an arithmetic progression.
    PeriodicGaps {
        preperiod: usize,
        period: usize,
    },
    Beatty(Beatty),
    /// a(n) is the sum of `coefficients[i]` × a(n − 1 − i).
    Recurrence {
        coefficients: Vec<i64>,
    },
    /// The terms are 1, but for 0 at indices that follow this other form.
    ZerosAt(Box<Form>),
}

/// floor((n + shift/parts)·slope + offset/parts).
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Beatty {
    pub slope: Surd,
    pub shift: i32,
    pub offset: i128,
    pub parts: u8,
}

impl Beatty {
    pub fn plain(slope: Surd) -> Self {
        Self { slope, shift: 0, offset: 0, parts: 1 }
    }

    pub fn term(&self, n: i128) -> IBig {
        self.scaled(n, 1)
    }

    /// The floor of `scale` times the line's height at `n`.
    pub fn scaled(&self, n: i128, scale: u32) -> IBig {
        let times = (IBig::from(n) * self.parts + self.shift) * scale;
        self.slope.floor_of(times, IBig::from(self.offset) * scale, self.parts.into())
    }
}

impl Form {
    /// The term `offset` places after the first; `None` if it is far too large to compute.
    pub fn term(&self, sequence: &Sequence, offset: u64) -> Option<IBig> {
        heed_stop();
        let terms = &sequence.terms;
        let split = |preperiod: usize, period: usize| match offset.checked_sub(preperiod as u64) {
            Some(into) => (into / period as u64, preperiod + (into % period as u64) as usize),
            None => (0, offset as usize),
        };
        match *self {
            Self::Periodic { preperiod, period } => Some(terms[split(preperiod, period).1].into()),
            Self::PeriodicGaps { preperiod, period } => {
                let (laps, index) = split(preperiod, period);
                Some((IBig::from(terms[preperiod + period]) - terms[preperiod]) * laps + terms[index])
            }
            Self::Beatty(line) => Some(line.term(sequence.index(0) + i128::from(offset))),
            Self::Recurrence { ref coefficients } => recurrence_term(coefficients, terms, offset),
            Self::ZerosAt(ref form) => {
                let index = IBig::from(sequence.index(0)) + offset;
                Some(u8::from(!form.reaches(&zeros(sequence), &index)).into())
            }
        }
    }

    /// Whether an increasing sequence of this form has `value` among its terms.
    fn reaches(&self, sequence: &Sequence, value: &IBig) -> bool {
        let mut low = 0;
        let mut high = u64::MAX;
        while low < high {
            let middle = low + (high - low) / 2;
            if self.term(sequence, middle).is_some_and(|term| term < *value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        self.term(sequence, low).as_ref() == Some(value)
    }

    /// Whether the form gives every term, more of them than it assumes, and none that the sequence
    /// is known to lack. A period must be the least one, from its earliest start.
    pub fn fits(&self, sequence: &Sequence) -> bool {
        let terms = &sequence.terms;
        if terms.len() < LEAST_TERMS {
            return false;
        }
        let gives_every_term = match *self {
            Self::Periodic { preperiod, period } => is_least_repeat(terms, preperiod, period),
            Self::PeriodicGaps { preperiod, period } => {
                is_least_repeat(&Vec::from_iter(sequence.gaps()), preperiod, period)
            }
            Self::Beatty(line) => {
                line.parts > 0
                    && terms
                        .iter()
                        .enumerate()
                        .all(|(offset, &term)| line.term(sequence.index(offset)) == term.into())
            }
            Self::Recurrence { ref coefficients } => {
                let order = coefficients.len();
                let follows = |window: &[u64]| {
                    heed_stop();
                    let sum: IBig = coefficients
                        .iter()
                        .zip(window[..order].iter().rev())
                        .map(|(&c, &term)| IBig::from(c) * term)
                        .sum();
                    sum == window[order].into()
                };
                (1..=64).contains(&order) && 2 * order < terms.len() && terms.windows(order + 1).all(follows)
            }
            Self::ZerosAt(ref form) => {
                !matches!(**form, Self::ZerosAt(_))
                    && terms.iter().all(|&term| term <= 1)
                    && form.fits(&zeros(sequence))
            }
        };
        let silence_agrees =
            |bound: u64| self.term(sequence, terms.len() as u64).is_none_or(|next| next > bound.into());
        gives_every_term && sequence.complete_up_to.is_none_or(silence_agrees)
    }
}

fn is_least_repeat<T: PartialEq>(items: &[T], preperiod: usize, period: usize) -> bool {
    if period == 0 || preperiod.saturating_add(period.saturating_mul(2)) > items.len() {
        return false;
    }
    let repeats = |from: usize, shift: usize| items[from..items.len() - shift] == items[from + shift..];
    let starts_sooner = preperiod > 0 && repeats(preperiod - 1, period);
    let mut divisors = (1..period).filter(|&divisor| period.is_multiple_of(divisor));
    repeats(preperiod, period) && !starts_sooner && !divisors.any(|divisor| repeats(preperiod, divisor))
}

/// The indices at which the terms are 0.
pub(super) fn zeros(sequence: &Sequence) -> Sequence {
    let indices = sequence.terms.iter().enumerate().filter(|(_, term)| **term == 0);
    let zeros = Sequence::new(1, indices.map_while(|(offset, _)| sequence.index(offset).try_into().ok()));
    let last = sequence.index(sequence.terms.len()) - 1;
    zeros.complete_up_to(last.try_into().unwrap_or(u64::MAX))
}

/// Raises x to the power `offset` modulo the characteristic polynomial, so a far term is quick.
fn recurrence_term(coefficients: &[i64], terms: &[u64], offset: u64) -> Option<IBig> {
    let order = coefficients.len();
    let mut power = vec![IBig::ZERO; order];
    power[0] = 1.into();
    for bit in (0..u64::BITS - offset.leading_zeros()).rev() {
        let shift = (offset >> bit & 1) as usize;
        let mut product = vec![IBig::ZERO; 2 * order];
        for (i, left) in power.iter().enumerate() {
            power.iter().enumerate().for_each(|(j, right)| product[i + j + shift] += left * right);
        }
        while product.len() > order {
            let top = product.pop().unwrap_or_default();
            product
                .iter_mut()
                .rev()
                .zip(coefficients)
                .for_each(|(lower, &coefficient)| *lower += &top * coefficient);
        }
        if product.iter().any(|weight| weight.bit_len() > 2048) {
            return None;
        }
        power = product;
    }
    Some(power.iter().zip(terms).map(|(weight, &term)| weight * term).sum())
}
