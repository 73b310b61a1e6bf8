//! The automata from which all others are built.
//!
//! With m digits still to come, the digits read so far are worth α·U(m) + β·U(m + 1), where U gives
//! the place values. The recurrence of U says how a column changes the pair (α, β), whatever m is.

use super::automaton::{Automaton, all_columns};
use crate::base::{Limited, Work};
use crate::language::numeration::Numeration;
use crate::language::term::Letter;
use std::hash::Hash;

/// Multiples of different letters, in ascending order of letter.
pub(super) type WeightedSum = [(i128, Letter)];

type Pair = (i128, i128);

/// What is known of a sum plus a constant, after some columns.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum PartialSum {
    Open(Pair),
    Positive,
    Negative,
}

fn advanced(numeration: Numeration, (alpha, beta): Pair, column_sum: i128) -> Pair {
    match numeration.recurrence() {
        (base, 0) => (base * alpha + column_sum, 0),
        (p, _) => (beta + column_sum, alpha + p * beta),
    }
}

/// The pair's worth if no digit follows.
fn worth(numeration: Numeration, (alpha, beta): Pair) -> i128 {
    alpha + beta * numeration.second_place()
}

/// Whether the pair plus `constant` is positive however many digits follow, if those can take away
/// at most `pull`·(U(m) − 1). Once two terms of the recurrence pass a bound of 0 or more, all do.
fn stays_positive(numeration: Numeration, (alpha, beta): Pair, pull: i128, constant: i128) -> bool {
    let least = (alpha - pull, beta);
    let bound = (1 - constant - pull).max(0);
    worth(numeration, least) >= bound && worth(numeration, advanced(numeration, least, 0)) >= bound
}

/// Builds automata in one numeration.
pub(crate) struct Builder<'a> {
    pub numeration: Numeration,
    pub work: &'a mut Work,
}

impl Builder<'_> {
    /// The valid strings that a machine accepts. `step` is given a digit for each letter.
    pub(super) fn machine<S: Clone + Eq + Hash>(
        &mut self,
        letters: &[Letter],
        start: S,
        step: impl Fn(&S, &[usize]) -> S,
        accepts: impl Fn(&S) -> bool,
    ) -> Limited<Automaton> {
        let columns = all_columns(self.numeration, letters.len())?;
        let blank = Automaton::blank(self.numeration, letters)?;
        let raw = blank.explored(start, |state, column| step(state, &columns[column]), accepts, self.work)?;
        let raw = raw.minimal(self.work)?;
        match self.numeration {
            Numeration::Base(_) => Ok(raw),
            _ => raw.and(&Automaton::everything(self.numeration, letters, self.work)?, self.work),
        }
    }

    pub(super) fn truth(&mut self, holds: bool) -> Limited<Automaton> {
        self.machine(&[], (), |(), _| (), |()| holds)
    }

    /// The letter equals `value`, which is not negative.
    pub(super) fn constant(&mut self, letter: Letter, value: i128) -> Limited<Automaton> {
        let wanted = self.numeration.columns(&[value]);
        let step = |matched: &Option<usize>, digits: &[usize]| match (*matched)? {
            0 if digits[0] == 0 => Some(0),
            count => (wanted.get(count) == Some(&digits[0])).then_some(count + 1),
        };
        self.machine(&[letter], Some(0), step, |&matched| matched == Some(wanted.len()))
    }

    /// The sum plus `constant` passes `test`, which looks only at its sign.
    pub(super) fn sign(
        &mut self,
        sum: &WeightedSum,
        constant: i128,
        test: impl Fn(i128) -> bool,
    ) -> Limited<Automaton> {
        let numeration = self.numeration;
        let rise: i128 = sum.iter().map(|&(coefficient, _)| coefficient.max(0)).sum();
        let fall: i128 = sum.iter().map(|&(coefficient, _)| (-coefficient).max(0)).sum();
        let step = |reading: &PartialSum, digits: &[usize]| {
            let PartialSum::Open(pair) = *reading else { return *reading };
            let (alpha, beta) = advanced(numeration, pair, column_sum(sum, digits));
            if stays_positive(numeration, (alpha, beta), fall, constant) {
                PartialSum::Positive
            } else if stays_positive(numeration, (-alpha, -beta), rise, -constant) {
                PartialSum::Negative
            } else {
                PartialSum::Open((alpha, beta))
            }
        };
        let accepts = |reading: &PartialSum| match *reading {
            PartialSum::Open(pair) => test(worth(numeration, pair) + constant),
            PartialSum::Positive => test(1),
            PartialSum::Negative => test(-1),
        };
        self.machine(&letters_of(sum), PartialSum::Open((0, 0)), step, accepts)
    }

    /// The sum's remainder passes `test`.
    pub(super) fn remainder(
        &mut self,
        sum: &WeightedSum,
        modulus: i128,
        test: impl Fn(i128) -> bool,
    ) -> Limited<Automaton> {
        let numeration = self.numeration;
        let step = |&pair: &Pair, digits: &[usize]| {
            let (alpha, beta) = advanced(numeration, pair, column_sum(sum, digits));
            (alpha.rem_euclid(modulus), beta.rem_euclid(modulus))
        };
        self.machine(&letters_of(sum), (0, 0), step, |&pair| {
            test(worth(numeration, pair).rem_euclid(modulus))
        })
    }

    /// The second letter's digits are the first's with a 0 after them.
    pub(super) fn shift(&mut self, letters: [Letter; 2]) -> Limited<Automaton> {
        let step = |&owed: &Option<usize>, digits: &[usize]| (owed == Some(digits[0])).then_some(digits[1]);
        self.machine(&letters, Some(0), step, |&owed| owed == Some(0))
    }

    /// The second letter is the place value of the first's last digit that is not 0, or both are 0.
    pub(super) fn lowest(&mut self, letters: [Letter; 2]) -> Limited<Automaton> {
        // A state says whether a digit other than 0 has been seen in the number, and in the place value.
        let step = |&seen: &Option<[bool; 2]>, digits: &[usize]| match (seen?, digits[0] > 0, digits[1]) {
            (seen, false, 0) => Some(seen),
            ([_, false], true, place @ (0 | 1)) => Some([true, place == 1]),
            _ => None,
        };
        self.machine(&letters, Some([false; 2]), step, |seen| {
            seen.is_some_and(|[number, place]| number == place)
        })
    }

    /// The letters' xor is 0, in binary.
    pub(super) fn even_columns(&mut self, letters: &[Letter]) -> Limited<Automaton> {
        let step =
            |&so_far: &bool, digits: &[usize]| so_far && digits.iter().sum::<usize>().is_multiple_of(2);
        self.machine(letters, true, step, |&so_far| so_far)
    }
}

fn letters_of(sum: &WeightedSum) -> Vec<Letter> {
    sum.iter().map(|&(_, letter)| letter).collect()
}

fn column_sum(sum: &WeightedSum, digits: &[usize]) -> i128 {
    sum.iter().zip(digits).map(|(&(coefficient, _), &digit)| coefficient * digit as i128).sum()
}
