//! Guessing a linear recurrence: Berlekamp–Massey modulo a prime, checked afterwards in integers.
//!
//! The method keeps the shortest recurrence that gives the terms so far, and mends it at each miss with a
//! multiple of the last one that had to grow. A recurrence in integers holds modulo any prime, so it is not
//! missed; one that holds only modulo the prime fails the later check.

use super::candidate::{Candidate, Length, bits};
use crate::sequence::form::Form;

const PRIME: u128 = (1 << 61) - 1;
const MOST_ORDER: usize = 10;
const MOST_COEFFICIENT: u128 = 1_000_000;
/// To say that the form is a recurrence.
const NAME_BITS: f64 = 1.0;

pub(in crate::sequence) fn candidate(terms: &[u64], gaps: &[i128]) -> Option<Candidate> {
    // Bounded gaps are the periodic forms' business, and those ask for more evidence.
    let widest = |gaps: &[i128]| gaps.iter().map(|gap| gap.abs()).max();
    let (early, late) = gaps.split_at(gaps.len() / 2);
    if widest(late) <= widest(early) {
        return None;
    }
    let sample: Vec<u128> = terms.iter().take(3 * MOST_ORDER).map(|&term| u128::from(term) % PRIME).collect();
    let connection = shortest_connection(&sample);
    let order = connection.len() - 1;
    if order == 0 || order > MOST_ORDER || terms.len() <= 2 * order {
        return None;
    }
    let small = |&entry: &u128| match entry {
        ..=MOST_COEFFICIENT => Some(-(entry as i64)),
        _ => Some(PRIME - entry).filter(|&negated| negated <= MOST_COEFFICIENT).map(|negated| negated as i64),
    };
    let coefficients: Vec<i64> = connection[1..].iter().map(small).collect::<Option<_>>()?;
    let gap_bits = |gaps: &[i128]| gaps.iter().map(|&gap| bits(gap)).sum::<f64>();
    let coefficient_bits: f64 = coefficients.iter().map(|&coefficient| bits(coefficient.into())).sum();
    let length = Length {
        statement: NAME_BITS + coefficient_bits + gap_bits(&gaps[..order - 1]),
        // Any 2 × order terms have a recurrence of that order.
        doubt: gap_bits(&gaps[order - 1..2 * order - 1]),
        plain: gap_bits(gaps),
    };
    Some(Candidate { form: Form::Recurrence { coefficients }, length })
}

/// The shortest c with c[0] = 1 and Σ c[i]·terms[n − i] = 0 for every n from its order on.
fn shortest_connection(terms: &[u128]) -> Vec<u128> {
    let mut current = vec![1];
    let mut backup = vec![1];
    let mut backup_miss = 1;
    let mut since_backup = 0;
    for n in 0..terms.len() {
        since_backup += 1;
        let miss =
            current.iter().zip(terms[..=n].iter().rev()).fold(0, |sum, (c, term)| (sum + c * term) % PRIME);
        if miss == 0 {
            continue;
        }
        let before = current.clone();
        let grows = 2 * (before.len() - 1) <= n;
        if grows {
            current.resize(n + 3 - before.len(), 0);
        }
        let scale = miss * inverse(backup_miss) % PRIME;
        for (entry, correction) in current.iter_mut().skip(since_backup).zip(&backup) {
            *entry = (*entry + PRIME - scale * correction % PRIME) % PRIME;
        }
        if grows {
            backup = before;
            backup_miss = miss;
            since_backup = 0;
        }
    }
    current
}

/// By Fermat's little theorem.
fn inverse(value: u128) -> u128 {
    (0..61).rev().fold(1, |power, bit| {
        let square = power * power % PRIME;
        if (PRIME - 2) >> bit & 1 == 1 { square * value % PRIME } else { square }
    })
}
