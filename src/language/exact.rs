//! The numbers of contests and parameters: exact fractions, held as machine integers while they are whole.

use super::operand::Complaint;
use crate::contest::fraction::{self, Fraction};
use dashu_int::ops::{BitTest, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

/// About 10,000 digits, above and below the line together.
const MOST_BITS: usize = 33_300;
const TOO_LONG: Complaint =
    "has more than the limit of 10,000 digits; keep the numbers smaller, or end the game sooner";
const BY_ZERO: Complaint = "divides by 0; deal with that case on an earlier line, as in `if n = 0: …`";
pub(super) const NOT_WHOLE: Complaint = "needs whole numbers below 2^63; round them with floor";

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Exact {
    Whole(i64),
    /// Any number that is not one of those.
    Ratio(Arc<RBig>),
}

use Exact::{Ratio, Whole};

impl Exact {
    pub fn of(ratio: RBig) -> Self {
        let whole = ratio.denominator().is_one().then(|| ratio.numerator().try_into().ok());
        whole.flatten().map_or_else(|| Ratio(Arc::new(ratio)), Whole)
    }

    pub fn parse(text: &str) -> Option<Self> {
        fraction::parse(text).map(Self::of)
    }

    fn ratio(&self) -> RBig {
        match self {
            Whole(whole) => (*whole).into(),
            Ratio(ratio) => (**ratio).clone(),
        }
    }

    pub fn fraction(&self) -> Fraction {
        Fraction::of(self.ratio())
    }

    pub fn whole(&self) -> Option<i128> {
        match self {
            Whole(whole) => Some((*whole).into()),
            Ratio(ratio) if ratio.denominator().is_one() => ratio.numerator().try_into().ok(),
            Ratio(_) => None,
        }
    }

    /// Roughly the steps of work that it took to make this.
    pub fn cost(&self) -> usize {
        match self {
            Whole(_) => 1,
            Ratio(ratio) => 10 + fraction::bits(ratio) / 16,
        }
    }

    /// The result of one of the signs `+ - * / % ^ xor`.
    #[inline]
    pub fn combined(&self, sign: &str, right: &Self) -> Result<Self, Complaint> {
        if let (&Whole(left), &Whole(right)) = (self, right) {
            let result = match sign {
                "+" => left.checked_add(right),
                "-" => left.checked_sub(right),
                "*" => left.checked_mul(right),
                "/" if right > 0 && left % right == 0 => Some(left / right),
                "%" if right > 0 => Some(left.rem_euclid(right)),
                "xor" => left.checked_abs().zip(right.checked_abs()).map(|(left, right)| left ^ right),
                _ => None,
            };
            if let Some(result) = result {
                return Ok(Whole(result));
            }
        }
        self.combined_slowly(sign, right)
    }

    fn combined_slowly(&self, sign: &str, other: &Self) -> Result<Self, Complaint> {
        let left = self.ratio();
        let right = other.ratio();
        let result = match sign {
            "+" => left + right,
            "-" => left - right,
            "*" => left * right,
            "/" | "%" if right.is_zero() => return Err(BY_ZERO),
            "/" => left / right,
            "%" => &left - RBig::from((&left / &right).floor()) * right,
            "^" => power(&left, other)?,
            _ => return Err(NOT_WHOLE),
        };
        if fraction::bits(&result) > MOST_BITS { Err(TOO_LONG) } else { Ok(Self::of(result)) }
    }

    pub fn negated(&self) -> Self {
        Self::of(-self.ratio())
    }

    pub fn floor(&self) -> Self {
        match self {
            Whole(_) => self.clone(),
            Ratio(ratio) => Self::of(ratio.floor().into()),
        }
    }

    /// The square root if that is a fraction, and otherwise its floor as the error. This must not be negative.
    pub fn root(&self) -> Result<Self, Self> {
        let ratio = self.ratio();
        let root = RBig::from_parts(ratio.numerator().sqrt().into(), ratio.denominator().sqrt());
        if root.sqr() == ratio { Ok(Self::of(root)) } else { Err(Self::of(ratio.floor().sqrt().into())) }
    }
}

fn power(base: &RBig, exponent: &Exact) -> Result<RBig, Complaint> {
    let exponent = exponent.whole().ok_or("needs a whole number after ^; use sqrt for a square root")?;
    let times = usize::try_from(exponent.unsigned_abs()).map_err(|_| TOO_LONG)?;
    if fraction::bits(base).saturating_sub(2).saturating_mul(times) > MOST_BITS {
        return Err(TOO_LONG);
    }
    let power = RBig::from_parts(base.numerator().pow(times), base.denominator().pow(times));
    match exponent {
        0.. => Ok(power),
        _ if power.is_zero() => Err(BY_ZERO),
        _ => Ok(RBig::ONE / power),
    }
}

impl Ord for Exact {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Whole(left), Whole(right)) => left.cmp(right),
            _ => self.ratio().cmp(&other.ratio()),
        }
    }
}

impl PartialOrd for Exact {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// As it would be typed: `3`, `0.25` or `1/3`.
impl fmt::Display for Exact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ratio = match self {
            Whole(whole) => return whole.fmt(f),
            Ratio(ratio) => ratio,
        };
        let below = ratio.denominator();
        let scale = |places: usize| UBig::from(10_u8).pow(places);
        let places = (1..=below.bit_len().min(40)).find(|&places| (scale(places) % below).is_zero());
        let Some(places) = places.filter(|_| !below.is_one()) else { return ratio.fmt(f) };
        let digits = format!(
            "{:0>1$}",
            (ratio.numerator().unsigned_abs() * scale(places) / below).to_string(),
            places + 1
        );
        let (whole, decimals) = digits.split_at(digits.len() - places);
        let sign = if *ratio.numerator() < IBig::ZERO { "-" } else { "" };
        write!(f, "{sign}{whole}.{decimals}")
    }
}
