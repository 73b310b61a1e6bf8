//! Interval arithmetic: what can be said of terms and conditions when each letter lies in a range.
//!
//! The range of a sum is the sum of the ranges, and each function maps ranges to one that holds all its
//! values. So a range may be too wide, but never too narrow, and a verdict that it allows is certain.

use super::condition::{Condition, Order};
use super::rulebook::{MOST_CHOICES, MOST_NUMBERS, Rulebook};
use super::term::{Operation, Summand, Term, scaled};

pub(super) const MOST_LETTERS: usize = MOST_NUMBERS + MOST_CHOICES;

/// The whole numbers from `low` to `high`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Range {
    pub low: i128,
    pub high: i128,
}

impl Range {
    /// Stands for every number: it reaches far past any position, and sums of it still fit.
    pub const ANY: Self = Self { low: 0, high: 1 << 80 };

    pub fn point(value: i128) -> Self {
        Self { low: value, high: value }
    }

    pub fn width(self) -> i128 {
        self.high - self.low
    }

    fn times(self, factor: i128) -> Self {
        let low = scaled(factor, self.low);
        let high = scaled(factor, self.high);
        if factor < 0 { Self { low: high, high: low } } else { Self { low, high } }
    }

    fn paired(self, other: Self, pick: fn(i128, i128) -> i128) -> Self {
        Self { low: pick(self.low, other.low), high: pick(self.high, other.high) }
    }
}

/// A range that holds every value of the term.
pub(super) fn range_of(term: &Term, letters: &[Range]) -> Range {
    let mut total = Range::point(term.constant);
    for (coefficient, part) in &term.parts {
        let range = match part {
            Summand::Letter(letter) => letters[*letter],
            Summand::Call(function, arguments) => range_of_call(*function, arguments, letters),
        };
        let range = range.times(*coefficient);
        total.low += range.low;
        total.high += range.high;
    }
    total
}

fn range_of_call(function: Operation, arguments: &[Term], letters: &[Range]) -> Range {
    let first = range_of(&arguments[0], letters);
    let others = arguments[1..].iter().map(|argument| range_of(argument, letters));
    let Range { low, high } = first;
    match function {
        Operation::Min => others.fold(first, |least, next| least.paired(next, i128::min)),
        Operation::Max => others.fold(first, |most, next| most.paired(next, i128::max)),
        Operation::Abs => Range { low: low.max(-high).max(0), high: high.max(-low) },
        Operation::Quotient(divisor) => {
            Range { low: low.div_euclid(divisor), high: high.div_euclid(divisor) }
        }
        Operation::Remainder(divisor) if low.div_euclid(divisor) == high.div_euclid(divisor) => {
            Range { low: low.rem_euclid(divisor), high: high.rem_euclid(divisor) }
        }
        Operation::Remainder(divisor) => Range { low: 0, high: divisor - 1 },
        Operation::Xor | Operation::Lowest(_) | Operation::Floor(_) => unreachable!("only claims use these"),
    }
}

/// Whether the condition holds, if that is plainly the same throughout the ranges.
pub(super) fn verdict(condition: &Condition, letters: &[Range]) -> Option<bool> {
    match condition {
        Condition::Compare(term, order) => {
            let Range { low, high } = range_of(term, letters);
            let at_low = order.holds(low);
            (at_low == order.holds(high) && at_low == order.holds(0.clamp(low, high))).then_some(at_low)
        }
        Condition::Among { term, set, wanted } => {
            let range = range_of(term, letters);
            match members_in(set, range).len() as i128 {
                0 => Some(!wanted),
                count => (count > range.width()).then_some(*wanted),
            }
        }
        Condition::All(inner) | Condition::Any(inner) => {
            let decisive = matches!(condition, Condition::Any(_));
            let mut result = Some(!decisive);
            for condition in inner {
                match verdict(condition, letters) {
                    Some(found) if found == decisive => return Some(decisive),
                    Some(_) => {}
                    None => result = None,
                }
            }
            result
        }
        Condition::Ratio { .. } | Condition::Digits { .. } => None,
    }
}

fn members_in(set: &[i128], range: Range) -> &[i128] {
    &set[set.partition_point(|&member| member < range.low)
        ..set.partition_point(|&member| member <= range.high)]
}

/// Shrinks the ranges without losing any values that meet the condition. False if none can.
pub(super) fn narrow(condition: &Condition, letters: &mut [Range]) -> bool {
    match condition {
        Condition::Compare(term, order) => match order {
            Order::Equal => confine(term, Some(0), Some(0), letters),
            Order::Below => confine(term, None, Some(-1), letters),
            Order::AtMost => confine(term, None, Some(0), letters),
            Order::Above => confine(term, Some(1), None, letters),
            Order::AtLeast => confine(term, Some(0), None, letters),
            Order::Unequal => true,
        },
        Condition::Among { term, set, wanted: true } => {
            let members = members_in(set, range_of(term, letters));
            !members.is_empty() && confine(term, members.first().copied(), members.last().copied(), letters)
        }
        Condition::All(inner) => inner.iter().all(|condition| narrow(condition, letters)),
        Condition::Any(inner) => narrow_to_any(inner, letters),
        _ => true,
    }
}

fn narrow_to_any(conditions: &[Condition], letters: &mut [Range]) -> bool {
    let before = letters.to_vec();
    let mut is_possible = false;
    for condition in conditions {
        let mut own = before.clone();
        if !narrow(condition, &mut own) {
            continue;
        }
        for (hull, own) in letters.iter_mut().zip(own) {
            *hull = if is_possible {
                Range { low: hull.low.min(own.low), high: hull.high.max(own.high) }
            } else {
                own
            };
        }
        is_possible = true;
    }
    is_possible
}

/// Narrows the term's own letters, given that its value is at least `least` and at most `most`.
fn confine(term: &Term, least: Option<i128>, most: Option<i128>, letters: &mut [Range]) -> bool {
    let total = range_of(term, letters);
    // How far the term may rise from its lowest value, and fall from its highest.
    let rise = most.map_or(i128::MAX, |most| most - total.low);
    let fall = least.map_or(i128::MAX, |least| total.high - least);
    if rise < 0 || fall < 0 {
        return false;
    }
    for (coefficient, part) in &term.parts {
        let Summand::Letter(letter) = *part else { continue };
        let Range { low, high } = letters[letter];
        if low == high {
            continue;
        }
        let steps =
            |room: i128| if coefficient.abs() == 1 { room } else { room / coefficient.abs() }.min(high - low);
        let (up, down) = if *coefficient > 0 { (rise, fall) } else { (fall, rise) };
        letters[letter] = Range { low: high - steps(down), high: low + steps(up) };
        if letters[letter].width() < 0 {
            return false;
        }
    }
    true
}

/// For each number of a position, a value that `where` plainly keeps it from passing.
pub(crate) fn ceilings(book: &Rulebook) -> Vec<u64> {
    let mut ranges = vec![Range::ANY; book.size()];
    let is_possible = (0..book.size()).all(|_| narrow(&book.allowed, &mut ranges));
    let ceiling = |range: &Range| if is_possible { range.high.try_into().unwrap_or(u64::MAX) } else { 0 };
    ranges.iter().map(ceiling).collect()
}
