//! Arithmetic on floats that keeps a true bound on its own error.
//!
//! A sum that is not rounded adds no error, so games in whole numbers are solved exactly.

use crate::contest::arena::Estimate;

/// An error, enlarged to cover the few roundings made in computing it.
#[inline]
pub(crate) fn padded(error: f64) -> f64 {
    error * (1.0 + 4.0 * f64::EPSILON)
}

#[inline]
pub(crate) fn exactly(value: f64) -> Estimate {
    Estimate { value, error: 0.0 }
}

/// Knuth's two-sum finds exactly what the addition rounded away.
#[inline]
pub(crate) fn sum(left: Estimate, right: Estimate) -> Estimate {
    let value = left.value + right.value;
    let right_part = value - left.value;
    let rounding = (left.value - (value - right_part)) + (right.value - right_part);
    Estimate { value, error: padded(left.error + right.error + rounding.abs()) }
}

/// The expectation of outcomes, each with the nearest float to its probability.
#[inline]
pub(crate) fn expectation(mut outcomes: impl ExactSizeIterator<Item = (f64, Estimate)>) -> Estimate {
    if outcomes.len() == 1 {
        return outcomes.next().map(|(_, certain)| certain).unwrap_or_default();
    }
    outcomes.fold(Estimate::default(), |total, (odds, outcome)| {
        let value = odds * outcome.value;
        let size = outcome.value.abs() + outcome.error;
        let underflow = if size == 0.0 { 0.0 } else { f64::MIN_POSITIVE * (1.0 + size) };
        let error = padded(odds * outcome.error + f64::EPSILON * value.abs() + underflow);
        sum(total, Estimate { value, error })
    })
}

/// A float that the true number cannot exceed.
#[inline]
pub(crate) fn at_most(estimate: Estimate) -> f64 {
    if estimate.error == 0.0 { estimate.value } else { (estimate.value + estimate.error).next_up() }
}

/// A float that the true number cannot fall below.
#[inline]
pub(crate) fn at_least(estimate: Estimate) -> f64 {
    if estimate.error == 0.0 { estimate.value } else { (estimate.value - estimate.error).next_down() }
}

/// How far the true number can be from `value`.
#[inline]
pub(crate) fn distance(estimate: Estimate, value: f64) -> f64 {
    padded((estimate.value - value).abs() + estimate.error)
}
