//! Exact fractions of any size.

use super::rounding::{DOUBLE, SINGLE, meant};
use crate::base::{Error, Result, clipped, debug_as_display, error};
use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use serde::{Serialize, Serializer};
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Div, Mul, Neg, Sub};
use std::str::FromStr;

/// Limits that keep a slip from filling the memory.
const MOST_DIGITS: usize = 10_000;
const MOST_POWER_BITS: usize = 1 << 20;

/// An exact fraction of any size, which prints as `11/24` or `-2`.
///
/// `+`, `-`, `*` and `/` work with fractions, integers and floats, and a float means the number that it
/// was meant to be: `1.0 - 0.7` is 3/10. Dividing by 0 gives a fraction that prints as `undefined`, which a contest refuses.
///
/// ```
/// # use backsolve::prelude::*;
/// assert_eq!((Fraction::new(1, 3) + 0.125).to_string(), "11/24");
/// ```
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fraction(pub(crate) Option<RBig>);

impl Fraction {
    /// `numerator` divided by `denominator`, in lowest terms.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(Fraction::new(6, -8).to_string(), "-3/4");
    /// ```
    pub fn new(numerator: impl Into<Self>, denominator: impl Into<Self>) -> Self {
        numerator.into() / denominator
    }

    /// The nearest float, or NaN if the fraction is undefined.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(Fraction::new(3, 4).to_f64(), 0.75);
    /// ```
    pub fn to_f64(&self) -> f64 {
        self.0.as_ref().map_or(f64::NAN, |ratio| ratio.to_f64().value())
    }

    /// The number above the line, which carries the sign.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(Fraction::new(6, -8).numerator(), Fraction::from(-3));
    /// ```
    pub fn numerator(&self) -> Self {
        Self(self.0.as_ref().map(|ratio| ratio.numerator().clone().into()))
    }

    /// The number below the line, which is at least 1.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(Fraction::new(6, -8).denominator(), Fraction::from(4));
    /// ```
    pub fn denominator(&self) -> Self {
        Self(self.0.as_ref().map(|ratio| ratio.denominator().clone().into()))
    }

    /// This to the power of any integer. It is undefined if it would pass a million bits.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(Fraction::new(2, 3).pow(-2), Fraction::new(9, 4));
    /// ```
    pub fn pow(&self, exponent: impl TryInto<i64>) -> Self {
        let (Some(base), Ok(exponent)) = (&self.0, exponent.try_into()) else { return Self(None) };
        let times = exponent.unsigned_abs() as usize;
        if bits(base).saturating_sub(2).saturating_mul(times) > MOST_POWER_BITS {
            return Self(None);
        }
        let power = Self::of(RBig::from_parts(base.numerator().pow(times), base.denominator().pow(times)));
        if exponent < 0 { Self::new(1, power) } else { power }
    }

    pub(crate) fn of(ratio: RBig) -> Self {
        Self(Some(ratio))
    }
}

/// The size of both parts together.
pub(crate) fn bits(ratio: &RBig) -> usize {
    ratio.numerator().bit_len() + ratio.denominator().bit_len()
}

/// Reads `-2`, `.90`, `1e-3` or `11/24`.
pub(crate) fn parse(text: &str) -> Option<RBig> {
    let Some((above, below)) = text.split_once('/') else { return parse_decimal(text) };
    let below = parse_decimal(below).filter(|below| !below.is_zero())?;
    Some(parse_decimal(above)? / below)
}

fn parse_decimal(text: &str) -> Option<RBig> {
    let text = text.trim();
    let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{decimals}");
    let exponent = i64::from(exponent.parse::<i32>().ok()?) - decimals.len() as i64;
    let places = exponent.unsigned_abs() as usize;
    if digits.len().max(places) > MOST_DIGITS || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let digits = RBig::from(digits.parse::<IBig>().ok()?);
    let scale = RBig::from(UBig::from(10_u8).pow(places));
    let size = if exponent < 0 { digits / scale } else { digits * scale };
    Some(if text.starts_with(['-', '−']) { -size } else { size })
}

impl FromStr for Fraction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(text).map(Self::of).ok_or_else(|| {
            error!(
                "\"{}\" is not a fraction; write one as 11/24, -2 or 0.9.",
                clipped(text, 40).escape_debug()
            )
        })
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.0, f.precision()) {
            (Some(_), Some(_)) => self.to_f64().fmt(f),
            (Some(ratio), None) => f.pad(&ratio.to_string()),
            (None, _) => f.write_str("undefined"),
        }
    }
}

debug_as_display!(Fraction);

/// As its text, so that a fraction can be part of a position or of a `sweep`'s row.
impl Serialize for Fraction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl From<&Self> for Fraction {
    fn from(fraction: &Self) -> Self {
        fraction.clone()
    }
}

macro_rules! from_numbers {
    ($($number:ty),+ => |$value:ident| $ratio:expr) => {$(
        impl From<$number> for Fraction {
            fn from($value: $number) -> Self {
                Self($ratio)
            }
        }
    )+};
}

from_numbers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize => |whole| Some(whole.into()));
from_numbers!(f32 => |float| meant(float, &SINGLE).map(|meant| meant.number));
from_numbers!(f64 => |float| meant(float, &DOUBLE).map(|meant| meant.number));

macro_rules! arithmetic {
    ($operator:ident, $method:ident, |$left:ident, $right:ident| $result:expr) => {
        impl<T: Into<Fraction>> $operator<T> for Fraction {
            type Output = Fraction;

            fn $method(self, other: T) -> Fraction {
                Fraction(self.0.zip(other.into().0).and_then(|($left, $right)| $result))
            }
        }

        impl<T: Into<Fraction>> $operator<T> for &Fraction {
            type Output = Fraction;

            fn $method(self, other: T) -> Fraction {
                self.clone().$method(other)
            }
        }

        arithmetic!($operator, $method, after i32, i64, u32, u64, usize);
    };
    ($operator:ident, $method:ident, after $($whole:ty),+) => {$(
        impl $operator<Fraction> for $whole {
            type Output = Fraction;

            fn $method(self, other: Fraction) -> Fraction {
                Fraction::from(self).$method(other)
            }
        }

        impl $operator<&Fraction> for $whole {
            type Output = Fraction;

            fn $method(self, other: &Fraction) -> Fraction {
                Fraction::from(self).$method(other)
            }
        }
    )+};
}

arithmetic!(Add, add, |left, right| Some(left + right));
arithmetic!(Sub, sub, |left, right| Some(left - right));
arithmetic!(Mul, mul, |left, right| Some(left * right));
arithmetic!(Div, div, |left, right| (!right.is_zero()).then(|| left / right));

impl Neg for Fraction {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.map(Neg::neg))
    }
}

impl<T: Into<Self>> Sum<T> for Fraction {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::from(0), Add::add)
    }
}
