//! Forms that fit a stretch of the terms, carried on over all of them.

use super::band::is_staircase;
use crate::base::heed_stop;
use crate::sequence::form::Form;
use crate::sequence::guess::{beatty, recurrence};
use crate::sequence::terms::Sequence;
use std::cmp::Reverse;
use std::ops::Range;

const LONGEST_PERIOD: usize = 1000;
/// How many periods, and how many lines for each stretch, are carried on.
const NOMINEES_OF_A_KIND: usize = 3;
/// Fewer terms than this show no recurrence of order 2.
const SHORTEST_STRETCH: usize = 5;
/// Fewer terms than this lie under too many lines.
const SHORTEST_STAIRCASE: usize = 10;

pub(super) struct Nominee {
    /// What it gives for each term, where that is a possible term.
    pub terms: Vec<Option<u64>>,
    /// How many terms it could be made to give whatever they were.
    pub freedom: f64,
}

pub(super) fn nominees(sequence: &Sequence) -> Vec<Nominee> {
    let terms = &sequence.terms;
    let mut nominees = Vec::new();
    for stretch in stretches(terms.len()) {
        heed_stop();
        let gives_stretch =
            |nominee: &Nominee| stretch.clone().all(|at| nominee.terms[at] == Some(terms[at]));
        if !nominees.iter().any(gives_stretch) {
            nominees.extend(growing(sequence, stretch));
        }
    }
    nominees.extend(periods(terms));
    nominees
}

/// Halves, quarters, eighths and sixteenths, each overlapping the next, so that some miss every exception.
fn stretches(count: usize) -> impl Iterator<Item = Range<usize>> {
    let lengths = [2, 4, 8, 16].map(|parts| count / parts).into_iter().filter(|&len| len >= SHORTEST_STRETCH);
    lengths.flat_map(move |len| {
        let starts = (0..count - len).step_by(len / 2).chain([count - len]);
        starts.map(move |start| start..start + len)
    })
}

/// The periods, of the values or of the gaps, that hold over the longest stretches.
fn periods(terms: &[u64]) -> Vec<Nominee> {
    let lengths = 1..=LONGEST_PERIOD.min(terms.len() / 3);
    let mut periods = Vec::from_iter(lengths.map(|period| (period, steadiest_stretch(terms, period))));
    periods.sort_by_key(|(_, stretch)| Reverse(stretch.len()));
    periods.truncate(NOMINEES_OF_A_KIND);
    periods.into_iter().map(|(period, stretch)| repeated(terms, stretch.start, period)).collect()
}

/// How much the term at `offset` rises in one period.
fn rise(terms: &[u64], offset: usize, period: usize) -> i128 {
    i128::from(terms[offset + period]) - i128::from(terms[offset])
}

/// The longest stretch whose terms all rise by the same amount in one period.
fn steadiest_stretch(terms: &[u64], period: usize) -> Range<usize> {
    heed_stop();
    let mut longest = 0..0;
    let mut start = 0;
    for offset in 0..terms.len() - period {
        if rise(terms, offset, period) != rise(terms, start, period) {
            start = offset;
        }
        if offset + 1 - start > longest.len() {
            longest = start..offset + 1;
        }
    }
    longest
}

/// The period that begins at `start`, repeated both ways.
fn repeated(terms: &[u64], start: usize, period: usize) -> Nominee {
    let rise = rise(terms, start, period);
    let term = |offset: usize| {
        let distance = offset as i128 - start as i128;
        let laps = distance.div_euclid(period as i128);
        let place = distance.rem_euclid(period as i128) as usize;
        u64::try_from(i128::from(terms[start + place]) + laps * rise).ok()
    };
    // One period, its rise, and the choice of its length.
    let freedom = period as f64 + 1.0 + (period as f64).log2();
    Nominee { terms: (0..terms.len()).map(term).collect(), freedom }
}

/// The simplest lines, and the recurrence, that the stretch suggests.
fn growing(sequence: &Sequence, stretch: Range<usize>) -> Vec<Nominee> {
    let Ok(first_index) = sequence.index(stretch.start).try_into() else { return Vec::new() };
    let part = Sequence::new(first_index, sequence.terms[stretch.clone()].iter().copied());
    let gaps: Vec<i128> = part.gaps().collect();
    let mut candidates = Vec::from_iter(recurrence::candidate(&part.terms, &gaps));
    if stretch.len() >= SHORTEST_STAIRCASE && is_staircase(&part.terms) {
        candidates.extend(beatty::candidates(&part, &gaps));
    }
    candidates.sort_by(|a, b| a.length.statement.total_cmp(&b.length.statement));
    candidates.truncate(NOMINEES_OF_A_KIND);
    let nominees = candidates.into_iter().filter_map(|candidate| match candidate.form {
        Form::Beatty(line) => {
            let term = |offset| line.term(sequence.index(offset)).try_into().ok();
            // Each gap of a staircase tells at most one bit of its line.
            let freedom = 4.0 + candidate.length.statement;
            Some(Nominee { terms: (0..sequence.terms.len()).map(term).collect(), freedom })
        }
        // A last coefficient of 0 would hide an exception among the starting terms.
        Form::Recurrence { coefficients } if !coefficients.ends_with(&[0]) => {
            Some(recurrent(&sequence.terms, stretch.start, &coefficients))
        }
        _ => None,
    });
    nominees.collect()
}

/// The recurrence that begins at `start`, run forwards and backwards for as long as it gives whole numbers.
fn recurrent(given: &[u64], start: usize, coefficients: &[i64]) -> Nominee {
    let order = coefficients.len();
    let weighted_sum = |earlier: &[Option<u64>]| -> Option<i128> {
        let products = earlier.iter().rev().zip(coefficients);
        products.map(|(term, &coefficient)| Some(i128::from((*term)?) * i128::from(coefficient))).sum()
    };
    let preceding = |later: &[Option<u64>]| -> Option<u64> {
        let share = i128::from(later[order - 1]?) - weighted_sum(&later[..order - 1])?;
        let weight = i128::from(coefficients[order - 1]);
        if share.checked_rem(weight)? == 0 { (share / weight).try_into().ok() } else { None }
    };
    let mut terms: Vec<Option<u64>> = given.iter().copied().map(Some).collect();
    for offset in start + order..terms.len() {
        terms[offset] = weighted_sum(&terms[offset - order..offset]).and_then(|sum| sum.try_into().ok());
    }
    for offset in (0..start).rev() {
        terms[offset] = preceding(&terms[offset + 1..]);
    }
    Nominee { terms, freedom: 2.0 * order as f64 }
}
