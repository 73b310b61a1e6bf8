//! The pieces from which a pattern's sentence is written.

use super::form::Beatty;
use crate::base::{joined, listed};
use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;
use std::fmt;

/// The most items of a list that a sentence gives.
pub(crate) const SHOWN: usize = 24;

/// The first few items, and an ellipsis if there are more.
pub(crate) fn opening<T: fmt::Display>(items: impl Iterator<Item = T>) -> String {
    let shown = items
        .take(SHOWN + 1)
        .enumerate()
        .map(|(index, item)| if index < SHOWN { item.to_string() } else { "…".to_owned() });
    joined(shown, ", ")
}

pub(crate) fn from_index(preperiod: u64, index: i128) -> String {
    if preperiod == 0 { String::new() } else { format!(" from n = {index} on") }
}

/// `n mod 7 is 0 or 2`, from the indices within one period.
pub(crate) fn residues(indices: impl Iterator<Item = i128>, period: u64) -> String {
    let mut residues: Vec<i128> = indices.map(|index| index % i128::from(period)).collect();
    residues.sort_unstable();
    format!("n mod {period} is {}", listed(residues, "or"))
}

/// `a(n) = a(n−1) + a(n−2)`, with these letters for the sequence and its index.
pub(super) fn recurrence(coefficients: &[i64], name: &str, index: &str) -> String {
    let parts = coefficients.iter().zip(1..);
    let parts = parts.map(|(&coefficient, back)| (coefficient.into(), format!("{name}({index}−{back})")));
    format!("{name}({index}) = {}", sum(parts))
}

/// `2·a − b + 3`, from each coefficient and what it multiplies.
pub(super) fn sum(parts: impl IntoIterator<Item = (IBig, String)>) -> String {
    let mut text = String::new();
    for (coefficient, factor) in parts.into_iter().filter(|(coefficient, _)| !coefficient.is_zero()) {
        let negative = coefficient < IBig::ZERO;
        text += match (text.is_empty(), negative) {
            (true, false) => "",
            (true, true) => "−",
            (false, false) => " + ",
            (false, true) => " − ",
        };
        text += &match (coefficient.unsigned_abs().to_string(), factor.is_empty()) {
            (size, true) => size,
            (size, false) if size == "1" => factor,
            (size, false) => format!("{size}·{factor}"),
        };
    }
    if text.is_empty() { "0".to_owned() } else { text }
}

pub(crate) fn beatty(line: &Beatty, index: &str) -> String {
    let parts = u128::from(line.parts);
    let signed = |amount: i128| {
        let sign = if amount < 0 { '−' } else { '+' };
        let size = amount.unsigned_abs();
        if size.is_multiple_of(parts) {
            format!(" {sign} {}", size / parts)
        } else {
            format!(" {sign} {size}/{parts}")
        }
    };
    let n =
        if line.shift == 0 { index.to_owned() } else { format!("({index}{})", signed(line.shift.into())) };
    let product = format!("{n}·{}", line.slope.as_factor());
    match line.offset {
        0 => format!("floor({product})"),
        offset if offset.unsigned_abs().is_multiple_of(parts) => {
            format!("floor({product}){}", signed(offset))
        }
        offset => format!("floor({product}{})", signed(offset)),
    }
}
