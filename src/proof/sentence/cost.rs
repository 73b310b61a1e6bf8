//! How hard a formula is to read. Of several that are true, the cheapest is shown.

use crate::base::Surd;
use crate::language::condition::{Condition, Order};
use crate::language::term::{Operation, Summand, Term};

/// What an "or" adds. An "and" adds nothing to the cost of its parts.
pub(super) const OR: u32 = 6;
const COMPARISON: u32 = 8;
const LETTER: u32 = 3;

/// Round numbers are cheap, and 0 is free.
fn of_number(number: i128) -> u32 {
    let mut size = number.unsigned_abs();
    while size > 0 && size.is_multiple_of(10) {
        size /= 10;
    }
    match size {
        0 => 0,
        _ if number.abs() == 1 => 1,
        _ => 2 + size.ilog10(),
    }
}

fn of_factor(factor: Surd) -> u32 {
    let is_named = factor == Surd::PHI || factor.whole == 0;
    if is_named { 4 } else { 6 }
}

pub(super) fn of_term(term: &Term) -> u32 {
    let of_part = |(coefficient, part): &(i128, Summand)| {
        let multiple = if coefficient.abs() == 1 { 0 } else { 3 + of_number(*coefficient) };
        let Summand::Call(function, arguments) = part else { return multiple + LETTER };
        // To speak of all the numbers is no harder than to speak of two, and more natural.
        let is_extreme = matches!(function, Operation::Min | Operation::Max);
        if is_extreme
            && arguments.len() > 2
            && arguments.iter().all(|argument| argument.as_letter().is_some())
        {
            return multiple + 1 + 2 * LETTER;
        }
        let own = match function {
            Operation::Remainder(2) | Operation::Xor => 1,
            Operation::Min | Operation::Max | Operation::Abs => 2,
            Operation::Remainder(_) | Operation::Quotient(_) => 3,
            Operation::Floor(factor) => 2 + of_factor(*factor),
            Operation::Lowest(_) | Operation::Nonlinear(_) => 8 + 2 * multiple,
        };
        multiple + own + arguments.iter().map(of_term).sum::<u32>()
    };
    of_number(term.constant) + term.parts.iter().map(of_part).sum::<u32>()
}

pub(super) fn cost(condition: &Condition) -> u32 {
    match condition {
        Condition::Compare(term, order) => {
            let is_odd = term.constant == -1 && term.functions().eq([Operation::Remainder(2)]);
            let indirectness = match order {
                Order::Equal => 0,
                Order::Unequal if term.functions().next().is_some() => 2,
                _ => 1,
            };
            COMPARISON + of_term(term) + indirectness - u32::from(is_odd)
        }
        Condition::Among { term, set, wanted } => {
            COMPARISON + of_term(term) + 4 * set.len() as u32 + 2 * u32::from(!wanted)
        }
        Condition::Ratio { left, factor, right, .. } => {
            COMPARISON + of_term(left) + of_factor(*factor) + of_term(right)
        }
        Condition::Digits { terms, wanted, .. } => {
            COMPARISON + 7 + terms.iter().map(of_term).sum::<u32>() + u32::from(!wanted)
        }
        Condition::All(inner) => inner.iter().map(cost).sum(),
        Condition::Any(inner) => inner.iter().map(|clause| cost(clause) + OR).sum::<u32>().saturating_sub(OR),
    }
}
