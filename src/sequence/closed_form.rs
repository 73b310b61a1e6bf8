//! A formula for the k-th term of a recurrence whose solution is a power or a polynomial.
//!
//! Gaps that grow by one factor sum to a power and a constant. A recurrence with alternating binomial
//! coefficients says that differences of some order vanish, so the terms are the polynomial through the
//! first few.

use super::formulas::sum;
use dashu_int::IBig;
use dashu_int::ops::Gcd;

/// A polynomial's k may start anywhere up to this, if that makes it shorter to write.
const LATEST_START: i64 = 12;

/// Such as `2^k − 1 for k ≥ 1`. There must be more `terms` than `coefficients`.
pub(super) fn closed_form(coefficients: &[i64], terms: &[u64]) -> Option<String> {
    match *coefficients {
        [base] if base > 1 => Some(power(base, terms)),
        [first, second] if first > 2 && second == 1 - first => Some(power(first - 1, terms)),
        _ if is_polynomial(coefficients) => {
            let formulas = (0..=LATEST_START).map(|start| polynomial(&terms[..coefficients.len()], start));
            formulas.min_by_key(|formula| formula.chars().count())
        }
        _ => None,
    }
}

/// Terms whose gaps grow by a factor of `base` are (scale·base^k + constant) / (base − 1).
fn power(base: i64, terms: &[u64]) -> String {
    let denominator = IBig::from(base - 1);
    let mut scale = IBig::from(terms[1]) - terms[0];
    let constant = &denominator * terms[0] - &scale;
    let mut start = 0;
    while scale != IBig::ZERO && &scale % base == 0 {
        scale /= base;
        start += 1;
    }
    quotient(vec![(scale, format!("{base}^k")), (constant, String::new())], denominator, start)
}

/// Whether the recurrence says that differences of some order vanish: its coefficients are then
/// binomial, with alternating signs.
fn is_polynomial(coefficients: &[i64]) -> bool {
    let order = coefficients.len() as i128;
    let mut expected = -1;
    for (back, &coefficient) in (1..).zip(coefficients) {
        expected = -expected * (order + 1 - back) / back;
        if expected != i128::from(coefficient) {
            return false;
        }
    }
    order > 1
}

/// The polynomial through `terms` from k = `start`, by Newton's forward differences and Horner's rule.
fn polynomial(terms: &[u64], start: i64) -> String {
    let mut differences: Vec<IBig> = terms.iter().map(|&term| term.into()).collect();
    for order in 1..terms.len() {
        for place in (order..terms.len()).rev() {
            differences[place] = &differences[place] - &differences[place - 1];
        }
    }
    // The highest power comes first.
    let mut numerator: Vec<IBig> = Vec::new();
    let mut denominator = IBig::from(1);
    for (order, difference) in differences.iter().enumerate().rev() {
        // Multiply by (k − start − order) / (order + 1), and add the difference.
        numerator.push(IBig::ZERO);
        for place in (1..numerator.len()).rev() {
            numerator[place] = &numerator[place] - &numerator[place - 1] * (start + order as i64);
        }
        denominator *= order + 1;
        let constant = numerator.len() - 1;
        numerator[constant] += difference * &denominator;
    }
    let powers = (0..terms.len()).rev().map(|power| match power {
        0 => String::new(),
        1 => "k".to_owned(),
        _ => format!("k^{power}"),
    });
    quotient(numerator.into_iter().zip(powers).collect(), denominator, start)
}

/// The sum of `parts` over `denominator`, in lowest terms.
fn quotient(parts: Vec<(IBig, String)>, denominator: IBig, start: i64) -> String {
    let common =
        parts.iter().fold(denominator.clone(), |common, (coefficient, _)| common.gcd(coefficient).into());
    let top = sum(parts.into_iter().map(|(coefficient, factor)| (coefficient / &common, factor)));
    if common == denominator {
        format!("{top} for k ≥ {start}")
    } else {
        format!("({top})/{} for k ≥ {start}", denominator / common)
    }
}
