//! Amounts and weights as they were typed. They become fractions only when that is needed.

use super::fraction::Fraction;
use dashu_ratio::RBig;
use std::fmt;
use std::sync::Arc;

/// Every whole number up to this size is a float too.
const WHOLE_FLOATS: u64 = 1 << 53;

/// Any primitive integer, a float or a [`Fraction`], or a reference to one.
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
    /// The bits of a float, which stands for the decimal that it prints as.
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
        self.to_string().parse().unwrap_or(f64::NAN).number()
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
