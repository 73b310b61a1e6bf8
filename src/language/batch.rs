//! Working out a term for many values of one letter at once, in machine integers.
//!
//! Each operation runs down a whole column, so the walk over the term is paid once for them all. Any
//! overflow or missing value gives `None`, and the caller then takes the values one at a time.

use super::condition::Condition;
use super::nonlinear::Nonlinear;
use super::term::{Letter, Operation, Summand, Term};

pub(super) const MOST_ROWS: usize = 256;

/// The letter takes the values from its own, upwards, one for each row of a column.
pub(super) struct Batch<'a> {
    pub values: &'a [i128],
    pub letter: Letter,
}

impl Batch<'_> {
    pub fn fill(&self, term: &Term, column: &mut [i64]) -> Option<()> {
        let mut first = term.constant;
        let mut slope = 0;
        for (coefficient, part) in &term.parts {
            if let Summand::Letter(letter) = *part {
                first += super::term::scaled(*coefficient, self.values[letter]);
                slope += if letter == self.letter { *coefficient } else { 0 };
            }
        }
        // A straight line fits if both its ends do.
        i64::try_from(first + slope * column.len() as i128).ok()?;
        let slope = i64::try_from(slope).ok()?;
        let mut value = i64::try_from(first).ok()?;
        for cell in column.iter_mut() {
            *cell = value;
            value = value.wrapping_add(slope);
        }
        for (coefficient, part) in &term.parts {
            if let Summand::Call(operation, arguments) = part {
                let called = &mut [0; MOST_ROWS][..column.len()];
                self.call(*operation, arguments, called)?;
                match i64::try_from(*coefficient).ok()? {
                    1 => combine(column, called, i64::checked_add)?,
                    -1 => combine(column, called, i64::checked_sub)?,
                    factor => {
                        combine(column, called, |total, value| total.checked_add(value.checked_mul(factor)?))?
                    }
                }
            }
        }
        Some(())
    }

    fn call(&self, operation: Operation, arguments: &[Term], column: &mut [i64]) -> Option<()> {
        self.fill(&arguments[0], column)?;
        let widely = |function: Nonlinear, first: i64, second: i64| {
            function.apply(first.into(), second.into())?.try_into().ok()
        };
        match operation {
            Operation::Abs => return change(column, i64::checked_abs),
            Operation::Quotient(divisor) => {
                return change(column, |value| value.checked_div_euclid(divisor as i64));
            }
            Operation::Remainder(divisor) => {
                return change(column, |value| value.checked_rem_euclid(divisor as i64));
            }
            Operation::Nonlinear(Nonlinear::Square) => {
                return change(column, |value| value.checked_mul(value));
            }
            Operation::Nonlinear(function) if arguments.len() == 1 => {
                return change(column, |value| widely(function, value, 0));
            }
            _ => {}
        }
        let others = &mut [0; MOST_ROWS][..column.len()];
        for argument in &arguments[1..] {
            self.fill(argument, others)?;
            match operation {
                Operation::Min => combine(column, others, |first, second| Some(first.min(second)))?,
                Operation::Max => combine(column, others, |first, second| Some(first.max(second)))?,
                Operation::Nonlinear(Nonlinear::Product) => combine(column, others, i64::checked_mul)?,
                Operation::Nonlinear(function) => {
                    combine(column, others, |first, second| widely(function, first, second))?
                }
                _ => return None,
            }
        }
        Some(())
    }

    /// Clears the flag of each row in which the condition fails.
    pub fn sift(&self, condition: &Condition, flags: &mut [bool]) -> Option<()> {
        let column = &mut [0; MOST_ROWS][..flags.len()];
        match condition {
            Condition::Compare(term, order) => {
                self.fill(term, column)?;
                let by_sign = [-1, 0, 1].map(|sign| order.holds(sign));
                flags
                    .iter_mut()
                    .zip(column)
                    .for_each(|(flag, value)| *flag &= by_sign[(value.signum() + 1) as usize]);
            }
            Condition::Among { term, set, wanted } => {
                self.fill(term, column)?;
                let is_met = |value: i64| set.binary_search(&value.into()).is_ok() == *wanted;
                flags.iter_mut().zip(column).for_each(|(flag, value)| *flag &= is_met(*value));
            }
            Condition::All(parts) => parts.iter().try_for_each(|part| self.sift(part, flags))?,
            Condition::Any(parts) => {
                let mut any = [false; MOST_ROWS];
                for part in parts {
                    let own = &mut [true; MOST_ROWS][..flags.len()];
                    self.sift(part, own)?;
                    any.iter_mut().zip(own).for_each(|(any, own)| *any |= *own);
                }
                flags.iter_mut().zip(any).for_each(|(flag, any)| *flag &= any);
            }
            Condition::Ratio { .. } | Condition::Digits { .. } => return None,
        }
        Some(())
    }
}

#[inline]
fn change(column: &mut [i64], operation: impl Fn(i64) -> Option<i64>) -> Option<()> {
    for cell in column {
        *cell = operation(*cell)?;
    }
    Some(())
}

#[inline]
fn combine(column: &mut [i64], others: &[i64], operation: impl Fn(i64, i64) -> Option<i64>) -> Option<()> {
    for (cell, &other) in column.iter_mut().zip(others) {
        *cell = operation(*cell, other)?;
    }
    Some(())
}
