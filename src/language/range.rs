//! Interval arithmetic: what can be said of terms and conditions when each letter lies in a range.
//!
//! The range of a sum is the sum of the ranges, and each function maps ranges to one that holds all its
//! values. So a range may be too wide, but never too narrow, and a verdict that it allows is certain.

use super::condition::{Condition, Order};
use super::nonlinear::Nonlinear;
use super::rulebook::{MOST_CHOICES, MOST_NUMBERS, Rulebook};
use super::term::{Operation, Summand, Term, scaled};

pub(crate) const MOST_LETTERS: usize = MOST_NUMBERS + MOST_CHOICES;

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

    /// Ends that stand for no bound at all.
    pub const ALL: Self = Self { low: -i128::MAX, high: i128::MAX };

    pub fn is_end(value: i128) -> bool {
        value.unsigned_abs() >= i128::MAX.unsigned_abs()
    }

    /// With any huge end moved outwards: to no bound at all, or to one that sums cannot overflow.
    pub fn bounded(self) -> Self {
        const HUGE: i128 = 1 << 122;
        Self {
            low: if self.low < -HUGE { Self::ALL.low } else { self.low.min(HUGE) },
            high: if self.high > HUGE { Self::ALL.high } else { self.high.max(-HUGE) },
        }
    }

    pub fn width(self) -> i128 {
        self.high.saturating_sub(self.low)
    }

    pub fn abs(self) -> Self {
        Self { low: self.low.max(-self.high).max(0), high: self.high.max(-self.low) }
    }

    /// The range of a function that is greatest and least at the ends of its two arguments.
    pub fn corners(self, other: Self, function: impl Fn(i128, i128) -> i128) -> Self {
        let at = |own| Self::point(function(own, other.low)).hull(Self::point(function(own, other.high)));
        at(self.low).hull(at(self.high)).bounded()
    }

    fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    fn times(self, factor: i128) -> Self {
        let low = scaled(factor, self.low);
        let high = scaled(factor, self.high);
        if factor < 0 { Self { low: high, high: low } } else { Self { low, high } }
    }

    fn paired(self, other: Self, pick: impl Fn(i128, i128) -> i128) -> Self {
        Self { low: pick(self.low, other.low), high: pick(self.high, other.high) }
    }
}

/// A range that holds every value of the term.
pub(super) fn range_of(term: &Term, letters: &[Range]) -> Range {
    range_without(term, usize::MAX, letters)
}

/// The range of all but the summand at `skipped`.
fn range_without(term: &Term, skipped: usize, letters: &[Range]) -> Range {
    let mut total = Range::point(term.constant);
    let mut calls: Option<Range> = None;
    let sum = |one: Range, other: Range| one.paired(other, i128::saturating_add).bounded();
    for (index, (coefficient, part)) in term.parts.iter().enumerate() {
        match part {
            _ if index == skipped => {}
            Summand::Letter(letter) => {
                total = total.paired(letters[*letter].times(*coefficient), |one, other| one + other)
            }
            Summand::Call(function, arguments) => {
                let range = range_of_call(*function, arguments, letters);
                let range = match coefficient {
                    -1 | 1 => range.times(*coefficient),
                    _ => range.corners(Range::point(*coefficient), i128::saturating_mul),
                };
                calls = Some(calls.map_or(range, |calls| sum(calls, range)));
            }
        }
    }
    calls.map_or(total, |calls| sum(total, calls))
}

fn range_of_call(function: Operation, arguments: &[Term], letters: &[Range]) -> Range {
    let first = range_of(&arguments[0], letters);
    let mut others = arguments[1..].iter().map(|argument| range_of(argument, letters));
    let Range { low, high } = first;
    match function {
        Operation::Min => others.fold(first, |least, next| least.paired(next, i128::min)),
        Operation::Max => others.fold(first, |most, next| most.paired(next, i128::max)),
        Operation::Abs => first.abs(),
        Operation::Quotient(divisor) => {
            let divided = |end: i128| if Range::is_end(end) { end } else { end.div_euclid(divisor) };
            Range { low: divided(low), high: divided(high) }
        }
        Operation::Nonlinear(function) => function.range(first, others.next().unwrap_or(Range::point(0))),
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
            *hull = if is_possible { hull.hull(own) } else { own };
        }
        is_possible = true;
    }
    is_possible
}

/// Narrows the term's own letters, given that its value is at least `least` and at most `most`.
fn confine(term: &Term, least: Option<i128>, most: Option<i128>, letters: &mut [Range]) -> bool {
    let total = range_of(term, letters);
    // How far the term may rise from its lowest value, and fall from its highest.
    let rise = most.map_or(i128::MAX, |most| most.saturating_sub(total.low));
    let fall = least.map_or(i128::MAX, |least| total.high.saturating_sub(least));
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
    (0..term.parts.len()).all(|index| confine_factors(term, index, [least, most], letters))
}

/// Narrows the factors of the summand at `index`, if it is a product, given the term's least and greatest value.
fn confine_factors(
    term: &Term,
    index: usize,
    [least, most]: [Option<i128>; 2],
    letters: &mut [Range],
) -> bool {
    let (coefficient, Summand::Call(Operation::Nonlinear(Nonlinear::Square | Nonlinear::Product), factors)) =
        &term.parts[index]
    else {
        return true;
    };
    let rest = range_without(term, index, letters);
    let room = |bound: Option<i128>, end: i128| {
        bound.filter(|_| !Range::is_end(end)).map(|bound| (bound - end) * coefficient.signum())
    };
    let below = room(least, rest.high);
    let above = room(most, rest.low);
    let (least, most) = if *coefficient > 0 { (below, above) } else { (above, below) };
    let divided =
        |bound: i128| if coefficient.abs() == 1 { bound } else { bound.div_euclid(coefficient.abs()) };
    let least = least.map(divided).filter(|&least| least > 0);
    let most = most.map(divided);
    match &factors[..] {
        [_] if most.is_some_and(|most| most < 0) => false,
        [root] => {
            let least =
                least.filter(|_| range_of(root, letters).low >= 0).map(|least| (least - 1).isqrt() + 1);
            confine(root, least, most.map(i128::isqrt), letters)
        }
        _ => (0..2).all(|own| {
            let other = range_of(&factors[1 - own], letters).low;
            let most = most.filter(|&most| most >= 0 && other > 0).map(|most| most / other);
            most.is_none() || confine(&factors[own], None, most, letters)
        }),
    }
}

/// For each number of a position, a value that `where` plainly keeps it from passing.
pub(crate) fn ceilings(book: &Rulebook) -> Vec<u64> {
    let ranges = allowed_ranges(book).unwrap_or(vec![Range::point(0); book.size()]);
    ranges.iter().map(|range| range.high.try_into().unwrap_or(u64::MAX)).collect()
}

/// For each number, a value that `where` plainly keeps it from falling below; unless one is vast.
pub(crate) fn floors(book: &Rulebook) -> Option<Vec<u64>> {
    allowed_ranges(book)?.iter().map(|range| u32::try_from(range.low).ok().map(u64::from)).collect()
}

fn allowed_ranges(book: &Rulebook) -> Option<Vec<Range>> {
    let mut ranges = vec![Range::ANY; book.size()];
    (0..book.size()).all(|_| narrow(&book.allowed, &mut ranges)).then_some(ranges)
}
