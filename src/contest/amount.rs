//! Amounts and weights as they were typed. They become fractions only when that is needed.

use super::fraction::Fraction;
use super::rounding::{DOUBLE, DOUBT, looks_like_residue, meant};
use dashu_ratio::RBig;
use std::fmt;
use std::sync::Arc;

/// Every whole number up to this size is a float too.
const WHOLE_FLOATS: u64 = 1 << 53;

/// Any primitive integer, a float or a [`Fraction`], or a reference to one.
///
/// ```
/// # use backsolve::prelude::*;
/// fn prize(amount: impl Amount) -> Next<()> { pay([amount]) }
/// let pick = choose(0, [("a third", prize(Fraction::new(1, 3))), ("more", prize(0.4)), ("none", prize(0))]);
/// assert_eq!(Contest::tree(pick).solve()?.best_choices(())?, ["more"]);
/// # Ok::<(), Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "an amount or a weight is an integer, a float or a Fraction, not `{Self}`"
)]
pub trait Amount {
    #[doc(hidden)]
    fn number(&self) -> Number;
}

/// An amount with its type erased.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Number {
    /// Small enough to be a float.
    Whole(i64),
    /// The bits of a float, which stands for the number that it was [`meant`] to be.
    Float(u64),
    Ratio(Arc<Fraction>),
}

impl Number {
    pub(crate) fn exact(&self) -> RBig {
        let ratio = match self {
            Self::Whole(whole) => Some(RBig::from(*whole)),
            Self::Float(bits) => Fraction::from(f64::from_bits(*bits)).0,
            Self::Ratio(fraction) => fraction.0.clone(),
        };
        ratio.expect("rules with an undefined amount are refused")
    }

    /// The nearest float.
    pub(crate) fn float(&self) -> f64 {
        match self {
            Self::Whole(whole) => *whole as f64,
            Self::Float(bits) => f64::from_bits(*bits),
            Self::Ratio(fraction) => fraction.to_f64(),
        }
    }

    /// Whether it is a float whose last digits are in doubt.
    pub(super) fn is_rounded(&self) -> bool {
        matches!(self, Self::Float(_)) && meant(self.float(), &DOUBLE).is_some_and(|meant| meant.is_rounded)
    }

    pub(super) fn looks_like_residue(&self) -> bool {
        matches!(self, Self::Float(_)) && looks_like_residue(self.float()) && self.is_rounded()
    }

    pub(crate) fn is_zero(&self) -> bool {
        *self == Self::Whole(0)
    }

    pub(crate) fn is_negative(&self) -> bool {
        match self {
            Self::Ratio(fraction) => **fraction < Fraction::from(0),
            _ => self.float() < 0.0,
        }
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Whole(left), Self::Whole(right)) => (left + right).number(),
            // The sum stays a float, so that its last digits stay in doubt.
            _ if self.is_rounded() || other.is_rounded() => {
                let sum = self.float() + other.float();
                let cancels = sum.abs() <= DOUBT * (self.float().abs() + other.float().abs());
                if cancels { Self::Whole(0) } else { sum.number() }
            }
            _ => Fraction::of(self.exact() + other.exact()).number(),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Float(bits) => write!(f, "{:?}", f64::from_bits(*bits)),
            Self::Ratio(fraction) => fraction.fmt(f),
        }
    }
}

fn small(whole: impl TryInto<i64>) -> Option<Number> {
    whole.try_into().ok().filter(|whole| whole.unsigned_abs() <= WHOLE_FLOATS).map(Number::Whole)
}

macro_rules! whole_amounts {
    ($($whole:ty),+) => {$(
        impl Amount for $whole {
            #[inline]
            fn number(&self) -> Number {
                small(*self).unwrap_or_else(|| Number::Ratio(Arc::new(Fraction::from(*self))))
            }
        }
    )+};
}

whole_amounts!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

impl Amount for f64 {
    fn number(&self) -> Number {
        let is_whole = self.fract() == 0.0 && self.abs() <= WHOLE_FLOATS as f64;
        if is_whole { Number::Whole(*self as i64) } else { Number::Float(self.to_bits()) }
    }
}

impl Amount for f32 {
    fn number(&self) -> Number {
        // Widening would turn 0.1 into 0.10000000149.
        if self.is_finite() { Fraction::from(*self).number() } else { f64::from(*self).number() }
    }
}

impl Amount for Fraction {
    fn number(&self) -> Number {
        let whole = self.0.as_ref().filter(|ratio| ratio.denominator().is_one());
        whole
            .and_then(|whole| small(whole.numerator()))
            .unwrap_or_else(|| Number::Ratio(Arc::new(self.clone())))
    }
}

impl<T: Amount> Amount for &T {
    fn number(&self) -> Number {
        T::number(self)
    }
}
