//! Names for forms that have already been found. The search never looks here.
//!
//! The numbers are entries of the On-Line Encyclopedia of Integer Sequences, <https://oeis.org>.

use super::form::Beatty;
use crate::base::{Surd, heed_stop};
use std::fmt;

/// A form's own terms are compared this far past the given ones, which is further than two
/// different recurrences can agree.
const TERMS_BEYOND: u64 = 80;
/// How far into a recurrent entry a pattern may begin.
const MOST_SKIPPED: u64 = 32;

/// The entry, its first index, its slope (a + b√d)/c, and its shift and offset in halves.
const BEATTY: &[(&str, u64, [i128; 4], i32, i128)] = &[
    ("A000201", 1, [1, 1, 5, 2], 0, 0),
    ("A001950", 1, [3, 1, 5, 2], 0, 0),
    ("A001951", 0, [0, 1, 2, 1], 0, 0),
    ("A001952", 1, [2, 1, 2, 1], 0, 0),
    ("A001953", 0, [0, 1, 2, 1], 1, 0),
    ("A001954", 0, [2, 1, 2, 1], 1, 0),
    ("A001956", 1, [5, 1, 13, 2], 0, 0),
    ("A001961", 1, [-1, 1, 5, 1], 0, 0),
    ("A001962", 1, [3, 1, 5, 1], 0, 0),
    ("A003151", 1, [1, 1, 2, 1], 0, 0),
    ("A003152", 1, [2, 1, 2, 2], 0, 0),
    ("A003511", 1, [1, 1, 3, 2], 0, 0),
    ("A003512", 1, [2, 1, 3, 1], 0, 0),
    ("A003622", 1, [3, 1, 5, 2], 0, -2),
    ("A004976", 0, [2, 1, 5, 1], 0, 0),
    ("A007067", 0, [1, 1, 5, 2], 0, 1),
    ("A022342", 1, [1, 1, 5, 2], 0, -2),
    ("A022838", 1, [0, 1, 3, 1], 0, 0),
    ("A022839", 1, [0, 1, 5, 1], 0, 0),
    ("A022840", 1, [0, 1, 6, 1], 0, 0),
    ("A022841", 1, [0, 1, 7, 1], 0, 0),
    ("A022842", 1, [0, 2, 2, 1], 0, 0),
    ("A026351", 0, [1, 1, 5, 2], 0, 2),
    ("A049472", 0, [0, 1, 2, 2], 0, 0),
    ("A054406", 1, [3, 1, 3, 2], 0, 0),
    ("A060143", 0, [-1, 1, 5, 2], 0, 0),
];

/// The entry, its first index, its recurrence's coefficients, and its first terms.
const RECURRENT: &[(&str, u64, &[i64], &[i64])] = &[
    ("A000027", 1, &[2, -1], &[1, 2]),
    ("A000032", 0, &[1, 1], &[2, 1]),
    ("A000035", 0, &[0, 1], &[0, 1]),
    ("A000045", 0, &[1, 1], &[0, 1]),
    ("A000073", 0, &[1, 1, 1], &[0, 0, 1]),
    ("A000079", 0, &[2], &[1]),
    ("A000129", 0, &[2, 1], &[0, 1]),
    ("A000217", 0, &[3, -3, 1], &[0, 1, 3]),
    ("A000225", 0, &[3, -2], &[0, 1]),
    ("A000244", 0, &[3], &[1]),
    ("A000290", 0, &[3, -3, 1], &[0, 1, 4]),
    ("A000578", 0, &[4, -6, 4, -1], &[0, 1, 8, 27]),
    ("A001045", 0, &[1, 2], &[0, 1]),
    ("A001477", 0, &[2, -1], &[0, 1]),
    ("A005408", 0, &[2, -1], &[1, 3]),
    ("A005843", 0, &[2, -1], &[0, 2]),
    ("A008585", 0, &[2, -1], &[0, 3]),
    ("A008586", 0, &[2, -1], &[0, 4]),
    ("A010872", 0, &[0, 0, 1], &[0, 1, 2]),
    ("A010873", 0, &[0, 0, 0, 1], &[0, 1, 2, 3]),
    ("A016813", 0, &[2, -1], &[1, 5]),
];

/// An entry with which every term of a pattern agrees.
pub(super) struct Citation {
    pub name: &'static str,
    /// How many of the entry's terms come before the pattern's first.
    skipped: u64,
    /// The entry's index for the pattern's first term.
    index: u64,
    /// Whether the pattern is the whole entry, numbered as it is there.
    is_exact: bool,
}

impl fmt::Display for Citation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        if self.is_exact { Ok(()) } else { write!(f, " from its term {} on", self.index) }
    }
}

impl Citation {
    /// For a pattern that is numbered from `own_index`, and an entry that is numbered from `first_index`.
    fn new(name: &'static str, first_index: u64, skipped: u64, own_index: u64) -> Self {
        let index = first_index + skipped;
        Self { name, skipped, index, is_exact: skipped == 0 && index == own_index }
    }
}

/// The terms of a pattern that is not a line.
pub(super) struct KnownTerms<'a> {
    pub first_index: u64,
    /// Those that were seen.
    pub given: &'a [u64],
    /// How many more must be compared to have gone once round a proved period.
    pub lap: u64,
    /// Any term, by its index.
    pub term: &'a dyn Fn(u64) -> Option<u128>,
}

/// The entry for the terms under `line`, from `own_index` on.
pub(super) fn cite_line(line: &Beatty, own_index: u64) -> Option<Citation> {
    earliest(BEATTY.iter().filter_map(|&(name, first_index, [a, b, d, c], shift, offset)| {
        let entry = Beatty { slope: Surd::checked(a, b, d as u128, c).ok()?, shift, offset, parts: 2 };
        let skipped = index_on(&entry, line, own_index)?.checked_sub(first_index)?;
        Some(Citation::new(name, first_index, skipped, own_index))
    }))
}

/// The entry that has these terms, among those that follow a recurrence.
pub(super) fn cite_terms(own: &KnownTerms) -> Option<Citation> {
    earliest(RECURRENT.iter().filter_map(|&(name, first_index, coefficients, first_terms)| {
        let entry_from = |skipped: u64| terms(coefficients, first_terms).skip(skipped as usize);
        let skipped = (0..=MOST_SKIPPED).find(|&skipped| agrees(own, entry_from(skipped)))?;
        Some(Citation::new(name, first_index, skipped, own.first_index))
    }))
}

fn earliest(citations: impl Iterator<Item = Citation>) -> Option<Citation> {
    citations.min_by_key(|citation| (citation.skipped, citation.name))
}

/// The index on the `entry`'s line for index `n` on `line`, if the two are one line. With an
/// irrational slope, any other two lines part sooner or later.
fn index_on(entry: &Beatty, line: &Beatty, n: u64) -> Option<u64> {
    let entry_parts = i128::from(entry.parts);
    let parts = i128::from(line.parts);
    let shift = i128::from(line.shift) * entry_parts - i128::from(entry.shift) * parts;
    let is_same = entry.slope == line.slope
        && line.offset.checked_mul(entry_parts)? == entry.offset * parts
        && shift % (entry_parts * parts) == 0;
    u64::try_from(i128::from(n) + shift / (entry_parts * parts)).ok().filter(|_| is_same)
}

/// An entry's terms, for as long as they fit.
fn terms(coefficients: &[i64], first_terms: &[i64]) -> impl Iterator<Item = i128> {
    let mut window: Vec<Option<i128>> = first_terms.iter().map(|&term| Some(term.into())).collect();
    std::iter::from_fn(move || {
        let mut products = coefficients.iter().zip(window.iter().rev());
        let next = products.try_fold(0_i128, |sum, (&coefficient, term)| {
            sum.checked_add((*term)?.checked_mul(coefficient.into())?)
        });
        window.push(next);
        window.remove(0)
    })
}

/// Whether `entry` gives every term of the pattern, and goes on as its form does.
fn agrees(own: &KnownTerms, mut entry: impl Iterator<Item = i128>) -> bool {
    for &term in own.given {
        heed_stop();
        if entry.next() != Some(term.into()) {
            return false;
        }
    }
    let next_index = own.first_index.saturating_add(own.given.len() as u64);
    let mut beyond = (next_index..next_index.saturating_add(own.lap + TERMS_BEYOND)).zip(entry);
    beyond.all(|(n, term)| (own.term)(n) == u128::try_from(term).ok())
}
