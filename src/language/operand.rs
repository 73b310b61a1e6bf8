//! What the parser has read so far, and the arithmetic that is allowed on it.

use super::condition::{Condition, Order};
use super::nonlinear::Nonlinear;
use super::rounding::Rounding;
use super::term::{Letter, Operation, Term};
use crate::base::Surd;

/// With these limits no value passes 128 bits, even when one expression is put into another.
const MOST_MULTIPLE: i128 = 1_000_000;
const MOST_DIVISOR: i128 = 1_000_000_000;
const MOST_CALLS: usize = 32;
const LARGEST_LETTER: i128 = 1 << 64;

/// What is wrong with an expression. It follows the quoted expression in a sentence.
pub(super) type Complaint = &'static str;

const TOO_LARGE: Complaint = "is too large; keep constants below 2^64, multiples up to 1,000,000 and \
    divisors up to 1,000,000,000";
const NOT_WHOLE: Complaint =
    "is not a whole number; write floor(phi * a), or compare directly, as in b > phi * a";
pub(super) const ROUNDS: Complaint = "depends on whether / rounds down; multiply out, as in 2k < n, or say \
    that it rounds, as in k < floor(n/2), with a floor round each division";
pub(super) const NOT_A_CONDITION: Complaint = "is a number, where a condition is needed; write k in {1, 2} for \
    several values, or compare something on each side of any `and` or `or`, as in `a is even and k >= 1`";
const NOT_A_NUMBER: Complaint = "uses a condition as a number; join conditions with `and` or `or`";

#[derive(Clone)]
pub(super) enum Operand {
    Whole(Term),
    /// A term in which `/` has rounded, with no `floor` to show that this was meant.
    Rounded(Term, Rounding),
    /// An irrational multiple of a term.
    Real(Surd, Term),
    Truth(Condition),
}

use Operand::{Real, Rounded, Truth, Whole};

impl Operand {
    pub fn irrational(number: Surd) -> Self {
        Real(number, Term::number(1))
    }

    pub fn into_term(self) -> Result<Term, Complaint> {
        match self {
            Whole(term) | Rounded(term, _) => Ok(term),
            Real(..) => Err(NOT_WHOLE),
            Truth(_) => Err(NOT_A_NUMBER),
        }
    }

    /// The term, unless its value depends on a rounding that may not have been meant.
    pub fn into_exact(self) -> Result<Term, Complaint> {
        if self.rounding() == Rounding::Exact { self.into_term() } else { Err(ROUNDS) }
    }

    pub fn rounded(term: Term, rounding: Rounding) -> Self {
        if rounding == Rounding::Exact { Whole(term) } else { Rounded(term, rounding) }
    }

    pub fn rounding(&self) -> Rounding {
        if let Rounded(_, rounding) = self { *rounding } else { Rounding::Exact }
    }

    pub fn is_rounded_constant(&self) -> bool {
        matches!(self, Rounded(term, _) if term.as_number().is_some())
    }

    /// Whether all that is not linear is division by a sum of fixed letters.
    pub fn is_linear_but_for(&self, is_fixed: impl Fn(Letter) -> bool) -> bool {
        let mut is_linear = true;
        let mut look = |term: &Term| {
            let is_period =
                |divisor: &Term| divisor.functions().count() == 0 && divisor.letters().all(&is_fixed);
            let nonlinear = term.functions().filter(|function| matches!(function, Operation::Nonlinear(_)));
            is_linear &=
                nonlinear.count() == term.divisions().filter(|[_, divisor]| is_period(divisor)).count();
        };
        match self {
            Whole(term) | Rounded(term, _) | Real(_, term) => term.walk(&mut look),
            Truth(condition) => condition.walk_terms(&mut look),
        }
        is_linear
    }

    pub fn nonlinear(self, function: Nonlinear, right: Self) -> Result<Self, Complaint> {
        Whole(Operation::Nonlinear(function).of([self.into_exact()?, right.into_exact()?])).checked()
    }

    /// The same, with any rounding taken as meant.
    pub fn settled(self) -> Self {
        if let Rounded(term, _) = self { Whole(term) } else { self }
    }

    pub fn into_condition(self) -> Result<Condition, Complaint> {
        match self {
            Truth(condition) => Ok(condition),
            _ => Err(NOT_A_CONDITION),
        }
    }

    /// Refuses what is past the limits.
    pub fn checked(self) -> Result<Self, Complaint> {
        if let Whole(term) | Rounded(term, _) | Real(_, term) = &self {
            let mut calls = 0;
            term.walk(&mut |inner| calls += inner.functions().count());
            if calls > MOST_CALLS {
                return Err(
                    "is too intricate; use at most 32 functions, products and divisions in one expression",
                );
            }
            let is_too_steep = term.magnitude(LARGEST_LETTER) > (MOST_MULTIPLE + 8) * LARGEST_LETTER;
            if is_too_steep || term.constant.abs() > LARGEST_LETTER {
                return Err(TOO_LARGE);
            }
        }
        Ok(self)
    }

    /// The result of one of the signs `+ - * / % ^ xor`.
    pub fn combined(self, sign: &str, right: Self) -> Result<Self, Complaint> {
        let roundings = [self.rounding(), right.rounding()];
        // With `let` for the 2 and the 3, `2/3 * n` would be 0.
        if sign == "*" && (self.is_rounded_constant() || right.is_rounded_constant()) {
            return Err(ROUNDS);
        }
        let result = match (self.settled(), right.settled()) {
            (Truth(_), _) | (_, Truth(_)) => return Err(NOT_A_NUMBER),
            (Whole(left), Whole(right)) => {
                let term = whole_arithmetic(&left, sign, &right)?;
                let is_product =
                    matches!(term.as_call(), Some((Operation::Nonlinear(_), _))) && matches!(sign, "*" | "^");
                if is_product && roundings != [Rounding::Exact; 2] {
                    return Err(ROUNDS);
                }
                Self::rounded(term, rounding_after(&left, sign, &right, roundings))
            }
            _ if roundings != [Rounding::Exact; 2] => return Err(ROUNDS),
            (left, right) => real_arithmetic(left, sign, right).ok_or(NOT_WHOLE)?,
        };
        result.checked()
    }

    pub fn compared(self, order: Order, right: Self) -> Result<Condition, Complaint> {
        if !self.rounding().plus(right.rounding().times(-1)).keeps(order) {
            return Err(ROUNDS);
        }
        match (self, right) {
            (Rounded(..), Real(..)) | (Real(..), Rounded(..)) => Err(ROUNDS),
            (Whole(left), Real(factor, right)) => Ok(Condition::Ratio { left, order, factor, right }),
            (real @ Real(..), whole @ Whole(_)) => whole.compared(order.mirrored(), real),
            (left, right) => Ok(order.between(&left.into_term()?, &right.into_term()?)),
        }
    }
}

fn whole_arithmetic(left: &Term, sign: &str, right: &Term) -> Result<Term, Complaint> {
    match (left.as_number(), sign, right.as_number()) {
        (_, "+", _) => Ok(left.plus_times(1, right)),
        (_, "-", _) => Ok(left.minus(right)),
        (_, "xor", _) => {
            let mut operands = match left.as_call() {
                Some((Operation::Xor, earlier)) => earlier.to_vec(),
                _ => vec![left.clone()],
            };
            operands.push(right.clone());
            Ok(Operation::Xor.of(operands))
        }
        (Some(factor), "*", _) => product(factor, right),
        (_, "*", Some(factor)) => product(factor, left),
        (_, "/" | "%", Some(..=0)) => Err("divides by a number below 1; divide by 1 or more"),
        (_, "/" | "%", Some(divisor)) if divisor > MOST_DIVISOR => Err(TOO_LARGE),
        (_, "/", Some(divisor)) => Ok(Operation::Quotient(divisor).of([left.clone()])),
        (_, "%", Some(divisor)) => Ok(Operation::Remainder(divisor).of([left.clone()])),
        (Some(base), "^", Some(exponent)) => {
            let power = u32::try_from(exponent).ok().and_then(|exponent| base.checked_pow(exponent));
            power.map(Term::number).ok_or(TOO_LARGE)
        }
        (None, "^", Some(2)) => Ok(Operation::Nonlinear(Nonlinear::Square).of([left.clone()])),
        (_, "*", _) if left == right => Ok(Operation::Nonlinear(Nonlinear::Square).of([left.clone()])),
        _ => {
            let function = match sign {
                "*" => Nonlinear::Product,
                "/" => Nonlinear::Quotient,
                "%" => Nonlinear::Remainder,
                _ => Nonlinear::Power,
            };
            Ok(Operation::Nonlinear(function).of([left.clone(), right.clone()]))
        }
    }
}

fn rounding_after(left: &Term, sign: &str, right: &Term, [first, second]: [Rounding; 2]) -> Rounding {
    match (left.as_number(), sign, right.as_number()) {
        (_, "+", _) => first.plus(second),
        (_, "-", _) => first.plus(second.times(-1)),
        (Some(factor), "*", _) => second.times(factor).plus(first.blurred()),
        (_, "*", Some(factor)) => first.times(factor),
        (_, "/", Some(divisor)) if left.is_multiple_of(divisor) => first.plus(second).blurred(),
        (_, "/", _) => first.divided().plus(second.blurred()),
        _ => first.plus(second).blurred(),
    }
}

fn product(factor: i128, term: &Term) -> Result<Term, Complaint> {
    term.magnitude(1).checked_mul(factor).ok_or(TOO_LARGE)?;
    Ok(term.times(factor))
}

/// Arithmetic whose result is still one irrational constant times one term.
fn real_arithmetic(left: Operand, sign: &str, right: Operand) -> Option<Operand> {
    let one = Term::number(1);
    match (left, sign, right) {
        (Real(factor, term), "*", Whole(other)) | (Whole(other), "*", Real(factor, term)) => {
            match other.as_number() {
                Some(number) => Some(Real(factor.scaled(number, 1)?, term)),
                None => (term == one).then_some(Real(factor, other)),
            }
        }
        (Real(first, term), "*", Real(second, unit)) | (Real(first, unit), "*", Real(second, term))
            if unit == one =>
        {
            Some(Real(first.times(second)?, term))
        }
        (Real(factor, term), "/", Whole(divisor)) => {
            Some(Real(factor.scaled(1, divisor.as_number()?)?, term))
        }
        (left, "/", Real(divisor, unit)) if unit == one => {
            real_arithmetic(left, "*", Operand::irrational(divisor.inverse()?))
        }
        (Real(factor, unit), "^", Whole(exponent)) if unit == one && exponent == Term::number(2) => {
            factor.times(factor).map(Operand::irrational)
        }
        (Real(factor, term), "+", Whole(other)) | (Whole(other), "+", Real(factor, term)) => {
            let multiple = if term == one { other.as_number()? } else { other.as_multiple_of(&term)? };
            Some(Real(factor.plus(multiple)?, term))
        }
        (left, "-", Whole(term)) => real_arithmetic(left, "+", Whole(term.times(-1))),
        (left, "-", Real(factor, term)) => real_arithmetic(left, "+", Real(factor.scaled(-1, 1)?, term)),
        _ => None,
    }
}
