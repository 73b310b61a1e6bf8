//! Names for forms that have already been found. The search never looks here.
//!
//! The numbers are entries of the On-Line Encyclopedia of Integer Sequences, <https://oeis.org>.

use super::form::Beatty;
use super::{Pattern, Surd};
use num_bigint::BigInt;

const TERMS_COMPARED: usize = 30;
/// How far into an entry a pattern may begin.
const MOST_SKIPPED: usize = 32;

/// The entry, its slope (a + b√d)/c, and its shift and offset in halves.
const BEATTY: &[(&str, [i128; 4], i32, i128)] = &[
    ("A000201", [1, 1, 5, 2], 0, 0),
    ("A001950", [3, 1, 5, 2], 0, 0),
    ("A001951", [0, 1, 2, 1], 0, 0),
    ("A001952", [2, 1, 2, 1], 0, 0),
    ("A001953", [0, 1, 2, 1], 1, 0),
    ("A001954", [2, 1, 2, 1], 1, 0),
    ("A001956", [5, 1, 13, 2], 0, 0),
    ("A001961", [-1, 1, 5, 1], 0, 0),
    ("A001962", [3, 1, 5, 1], 0, 0),
    ("A003151", [1, 1, 2, 1], 0, 0),
    ("A003152", [2, 1, 2, 2], 0, 0),
    ("A003511", [1, 1, 3, 2], 0, 0),
    ("A003512", [2, 1, 3, 1], 0, 0),
    ("A003622", [3, 1, 5, 2], 0, -2),
    ("A004976", [2, 1, 5, 1], 0, 0),
    ("A007067", [1, 1, 5, 2], 0, 1),
    ("A022342", [1, 1, 5, 2], 0, -2),
    ("A022838", [0, 1, 3, 1], 0, 0),
    ("A022839", [0, 1, 5, 1], 0, 0),
    ("A022840", [0, 1, 6, 1], 0, 0),
    ("A022841", [0, 1, 7, 1], 0, 0),
    ("A022842", [0, 2, 2, 1], 0, 0),
    ("A026351", [1, 1, 5, 2], 0, 2),
    ("A049472", [0, 1, 2, 2], 0, 0),
    ("A054406", [3, 1, 3, 2], 0, 0),
    ("A060143", [-1, 1, 5, 2], 0, 0),
];

/// The entry, its recurrence's coefficients, and its first terms.
const RECURRENT: &[(&str, &[i64], &[i64])] = &[
    ("A000027", &[2, -1], &[1, 2]),
    ("A000032", &[1, 1], &[2, 1]),
    ("A000035", &[0, 1], &[0, 1]),
    ("A000045", &[1, 1], &[0, 1]),
    ("A000073", &[1, 1, 1], &[0, 0, 1]),
    ("A000079", &[2], &[1]),
    ("A000129", &[2, 1], &[0, 1]),
    ("A000217", &[3, -3, 1], &[0, 1, 3]),
    ("A000225", &[3, -2], &[0, 1]),
    ("A000244", &[3], &[1]),
    ("A000290", &[3, -3, 1], &[0, 1, 4]),
    ("A000578", &[4, -6, 4, -1], &[0, 1, 8, 27]),
    ("A001045", &[1, 2], &[0, 1]),
    ("A001477", &[2, -1], &[0, 1]),
    ("A005408", &[2, -1], &[1, 3]),
    ("A005843", &[2, -1], &[0, 2]),
    ("A008585", &[2, -1], &[0, 3]),
    ("A008586", &[2, -1], &[0, 4]),
    ("A010872", &[0, 0, 1], &[0, 1, 2]),
    ("A010873", &[0, 0, 0, 1], &[0, 1, 2, 3]),
    ("A016813", &[2, -1], &[1, 5]),
];

pub(super) fn entry(pattern: &Pattern) -> Option<&'static str> {
    let own = |offset| pattern.term(pattern.first_index().checked_add(offset as u64)?).ok().map(BigInt::from);
    let own: Vec<BigInt> = (0..TERMS_COMPARED).map(own).collect::<Option<_>>()?;
    let skipped = |terms: Vec<BigInt>| terms.windows(TERMS_COMPARED).position(|window| window == own);
    let len = TERMS_COMPARED + MOST_SKIPPED;
    let lines = BEATTY.iter().filter_map(|&(name, [a, b, d, c], shift, offset)| {
        let slope =
            Surd::checked(a, b, d as u128, c).ok().filter(|&slope| pattern.any_slope() == Some(slope))?;
        let line = Beatty { slope, shift, offset, parts: 2 };
        Some((skipped((0..len as i128).map(|n| line.term(n)).collect())?, name))
    });
    let recurrent = RECURRENT.iter().filter(|_| pattern.any_slope().is_none()).filter_map(
        |&(name, coefficients, first)| {
            let mut terms: Vec<BigInt> = first.iter().map(|&term| term.into()).collect();
            while terms.len() < len {
                terms.push(
                    coefficients
                        .iter()
                        .zip(terms.iter().rev())
                        .map(|(&coefficient, term)| term * coefficient)
                        .sum(),
                );
            }
            // A period can agree with an entry for thirty terms and part from it later.
            let same_cycle = pattern.period().is_none_or(|cycle| cycle == (0, first.len() as u64));
            Some((skipped(terms).filter(|_| same_cycle)?, name))
        },
    );
    lines.chain(recurrent).min().map(|(_, name)| name)
}

impl Pattern {
    fn any_slope(&self) -> Option<Surd> {
        match &*self.0 {
            super::finding::Finding::Observed { form: super::form::Form::Beatty(line), .. } => {
                Some(line.slope)
            }
            _ => self.slope(),
        }
    }
}
