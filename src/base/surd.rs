//! Exact quadratic irrationals, for the slopes of sequences and the constants of claims.
//!
//! A floor needs no floating point: floor(b√d) is the integer square root of b²d, and what is then added
//! and divided by is whole.

use crate::base::{Error, Result, bail, debug_as_display, error, gcd, heed_stop};
use dashu_int::ops::{DivEuclid, SquareRoot};
use dashu_int::{IBig, Sign};
use serde::{Deserialize, Serialize};
use std::fmt;

/// The number (a + b√d)/c, held exactly. It is never negative.
///
/// ```
/// use backsolve::prelude::*;
/// assert_eq!(Surd::new(2, 1, 20, 4)?, Surd::PHI);
/// assert_eq!(Surd::metallic(2).to_string(), "1+√2");
/// // Here f64 would give 165,580,141.
/// assert_eq!(Surd::PHI.floor_times(102_334_155)?, 165_580_140);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "StoredSurd")]
pub struct Surd {
    #[serde(rename = "a")]
    pub(crate) whole: i128,
    #[serde(rename = "b")]
    pub(crate) roots: i128,
    #[serde(rename = "d")]
    pub(crate) radicand: u128,
    #[serde(rename = "c")]
    pub(crate) denominator: i128,
}

#[derive(Deserialize)]
struct StoredSurd {
    a: i128,
    b: i128,
    d: u128,
    c: i128,
}

impl TryFrom<StoredSurd> for Surd {
    type Error = Error;

    fn try_from(StoredSurd { a, b, d, c }: StoredSurd) -> Result<Self> {
        if [a, b, c].iter().any(|part| part.unsigned_abs() >> 96 != 0) {
            bail!("The surd ({a} + {b}√{d})/{c} has a part past the limit of 2^96; use smaller numbers.");
        }
        Self::checked(a, b, d, c)
    }
}

impl Surd {
    /// The golden ratio, (1 + √5)/2.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// assert_eq!(Surd::PHI.to_string(), "(1+√5)/2");
    /// ```
    pub const PHI: Self = Self { whole: 1, roots: 1, radicand: 5, denominator: 2 };

    /// Makes the number (a + b√d)/c.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// assert_eq!(Surd::new(2, 2, 8, 4)?.to_string(), "(1+2√2)/2");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If `c` is 0 or the number is negative.
    pub fn new(a: i64, b: i64, d: u64, c: u64) -> Result<Self> {
        Self::checked(a.into(), b.into(), d.into(), c.into())
    }

    /// Makes the square root of `d`.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// assert_eq!(Surd::sqrt(12).to_string(), "2√3");
    /// ```
    pub fn sqrt(d: u64) -> Self {
        Self::reduced(0, 1, d.into(), 1)
    }

    /// The metallic ratio (k + √(k² + 4))/2: golden for 1, silver for 2, bronze for 3.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// assert_eq!(Surd::metallic(1), Surd::PHI);
    /// ```
    pub fn metallic(k: u64) -> Self {
        Self::reduced(k.into(), 1, u128::from(k).pow(2) + 4, 2)
    }

    pub(crate) fn checked(a: i128, b: i128, d: u128, c: i128) -> Result<Self> {
        if c <= 0 {
            bail!("The surd ({a} + {b}√{d})/{c} divides by {c}; the denominator must be at least 1.");
        }
        let surd = Self { whole: a, roots: b, radicand: d, denominator: c };
        if surd.floor_of(1.into(), 0.into(), 1).sign() == Sign::Negative {
            bail!("The surd ({a} + {b}√{d})/{c} is negative; a slope must be at least 0.");
        }
        Ok(Self::reduced(a, b, d, c))
    }

    /// In lowest terms and with no square under the root, so that equal numbers have equal parts.
    fn reduced(mut a: i128, mut b: i128, mut d: u128, c: i128) -> Self {
        let root = largest_square_root(d);
        if let Some(moved) = i128::try_from(root).ok().and_then(|root| b.checked_mul(root)) {
            b = moved;
            d /= root * root;
        }
        let whole = i128::try_from(d.isqrt()).ok().filter(|_| d.isqrt().pow(2) == d || b == 0);
        if let Some(sum) = whole.and_then(|root| root.checked_mul(b)?.checked_add(a)) {
            a = sum;
            b = 0;
            d = 0;
        }
        let common = [a, b].into_iter().fold(c, |common, part| gcd(common, part) as i128);
        Self { whole: a / common, roots: b / common, radicand: d, denominator: c / common }
    }

    /// floor(n × this), exactly.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// assert_eq!(Surd::sqrt(2).floor_times(1000)?, 1414);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the result does not fit a `u128`.
    pub fn floor_times(&self, n: u64) -> Result<u128> {
        let floor = self.floor_of(n.into(), 0.into(), 1);
        floor
            .try_into()
            .map_err(|_| error!("floor({n}·{}) does not fit 128 bits; choose a smaller n.", self.as_factor()))
    }

    /// A close floating-point value, for drawing.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// assert!((Surd::PHI.to_f64() - 1.618).abs() < 0.001);
    /// ```
    pub fn to_f64(&self) -> f64 {
        let irrational = self.roots as f64 * (self.radicand as f64).sqrt();
        if self.whole.signum() * self.roots.signum() >= 0 {
            return (self.whole as f64 + irrational) / self.denominator as f64;
        }
        // The two parts could cancel, so multiply by the conjugate, in which they add.
        let norm = IBig::from(self.whole).pow(2) - IBig::from(self.roots).pow(2) * self.radicand;
        norm.to_f64().value() / (self.whole as f64 - irrational) / self.denominator as f64
    }

    /// floor((times × this + plus) / over).
    pub(crate) fn floor_of(&self, times: IBig, plus: IBig, over: u32) -> IBig {
        heed_stop();
        let coefficient = &times * self.roots;
        let square = coefficient.sqr() * self.radicand;
        let root = square.sqrt();
        let irrational = match coefficient.sign() {
            Sign::Negative if root.sqr() == square => -root,
            Sign::Negative => -root - 1,
            Sign::Positive => root.into(),
        };
        let top = times * self.whole + plus * self.denominator + irrational;
        top.div_euclid(IBig::from(self.denominator) * over)
    }

    /// floor(`factor` × this), for an irrational number with small parts, of either sign.
    pub(crate) fn signed_floor(self, factor: i128) -> i128 {
        let roots = self.roots * factor;
        let square = roots.unsigned_abs().checked_pow(2).and_then(|square| square.checked_mul(self.radicand));
        let Some(root) = square.map(|square| square.isqrt() as i128) else {
            return self.floor_of(factor.into(), IBig::ZERO, 1).try_into().unwrap_or(i128::MAX);
        };
        let floor = if roots < 0 { -root - 1 } else { root };
        (self.whole * factor + floor).div_euclid(self.denominator)
    }

    /// Other parts with the same root. Like the arithmetic below, which a claim's constants use, it may
    /// give a negative number, and gives `None` for one that is rational or unwieldy.
    fn with_parts(self, whole: i128, roots: i128, denominator: i128) -> Option<Self> {
        if roots == 0 || denominator == 0 {
            return None;
        }
        let sign = denominator.signum();
        let surd = Self::reduced(whole * sign, roots * sign, self.radicand, denominator * sign);
        [surd.whole, surd.roots, surd.denominator].iter().all(|part| part.abs() <= 1000).then_some(surd)
    }

    pub(crate) fn plus(self, number: i128) -> Option<Self> {
        self.with_parts(self.whole + number * self.denominator, self.roots, self.denominator)
    }

    pub(crate) fn scaled(self, numerator: i128, denominator: i128) -> Option<Self> {
        self.with_parts(self.whole * numerator, self.roots * numerator, self.denominator * denominator)
    }

    pub(crate) fn times(self, other: Self) -> Option<Self> {
        let whole = self.whole * other.whole + self.roots * other.roots * self.radicand as i128;
        let roots = self.whole * other.roots + self.roots * other.whole;
        let product = self.with_parts(whole, roots, self.denominator * other.denominator);
        product.filter(|_| self.radicand == other.radicand)
    }

    pub(crate) fn inverse(self) -> Option<Self> {
        let norm = self.whole.pow(2) - self.roots.pow(2) * self.radicand as i128;
        self.with_parts(self.whole * self.denominator, -self.roots * self.denominator, norm)
    }

    /// As it is written after `n·`.
    pub(crate) fn as_factor(&self) -> String {
        if self.denominator == 1 && self.whole != 0 && self.roots != 0 {
            format!("({self})")
        } else {
            self.to_string()
        }
    }

    /// The shortest name for a legend.
    pub(crate) fn symbol(&self) -> String {
        if *self == Self::PHI { "φ".to_owned() } else { self.as_factor() }
    }
}

/// The largest number whose square divides `number`, or 1 for 0.
///
/// Once no prime up to the cube root is left, the rest has at most two prime factors, so it is a
/// square or has none. Past 2^66 that search is cut short, and two huge factors can hide a square.
fn largest_square_root(number: u128) -> u128 {
    let mut rest = number.max(1);
    let mut root = 1;
    for prime in std::iter::once(2).chain((3..1 << 22).step_by(2)) {
        if prime * prime * prime > rest {
            break;
        }
        let mut times = 0_u32;
        while rest.is_multiple_of(prime) {
            rest /= prime;
            times += 1;
        }
        root *= prime.pow(times / 2);
    }
    if rest.isqrt().pow(2) == rest { root * rest.isqrt() } else { root }
}

impl fmt::Display for Surd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { whole: a, roots: b, radicand: d, denominator: c } = *self;
        let root = if b.abs() == 1 { format!("√{d}") } else { format!("{}√{d}", b.abs()) };
        let top = match (a.signum(), b.signum()) {
            (_, 0) => a.to_string(),
            (0, _) => root,
            (-1, _) => format!("{root}−{}", -a),
            (_, 1) => format!("{a}+{root}"),
            _ => format!("{a}−{root}"),
        };
        match c {
            1 => f.write_str(&top),
            _ if a == 0 || b == 0 => write!(f, "{top}/{c}"),
            _ => write!(f, "({top})/{c}"),
        }
    }
}

debug_as_display!(Surd);
