//! Exact quadratic irrationals.

use crate::base::error::{Error, Result, bail, debug_as_display, error};
use crate::base::host::heed_stop;
use num_bigint::{BigInt, Sign};
use num_integer::Integer;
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
#[serde(try_from = "Parts")]
pub struct Surd {
    a: i128,
    b: i128,
    d: u128,
    c: i128,
}

#[derive(Deserialize)]
struct Parts {
    a: i128,
    b: i128,
    d: u128,
    c: i128,
}

impl TryFrom<Parts> for Surd {
    type Error = Error;

    fn try_from(Parts { a, b, d, c }: Parts) -> Result<Self> {
        if [a, b, c].iter().any(|part| part.unsigned_abs() >> 96 != 0) {
            bail!("The surd ({a} + {b}√{d})/{c} has a part past the limit of 2^96; use smaller numbers.");
        }
        Self::checked(a, b, d, c)
    }
}

impl Surd {
    /// The golden ratio, (1 + √5)/2.
    pub const PHI: Self = Self { a: 1, b: 1, d: 5, c: 2 };

    /// Makes the number (a + b√d)/c.
    ///
    /// # Errors
    /// If `c` is 0 or the number is negative.
    pub fn new(a: i64, b: i64, d: u64, c: u64) -> Result<Self> {
        Self::checked(a.into(), b.into(), d.into(), c.into())
    }

    /// Makes the square root of `d`.
    pub fn sqrt(d: u64) -> Self {
        Self::reduced(0, 1, d.into(), 1)
    }

    /// The metallic ratio (k + √(k² + 4))/2: golden for 1, silver for 2, bronze for 3.
    pub fn metallic(k: u64) -> Self {
        Self::reduced(k.into(), 1, u128::from(k).pow(2) + 4, 2)
    }

    pub(super) fn checked(a: i128, b: i128, d: u128, c: i128) -> Result<Self> {
        if c <= 0 {
            bail!("The surd ({a} + {b}√{d})/{c} divides by {c}; the denominator must be at least 1.");
        }
        let surd = Self { a, b, d, c };
        if surd.floor_of(1.into(), 0.into(), 1).sign() == Sign::Minus {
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
            (a, b, d) = (sum, 0, 0);
        }
        let common = a.gcd(&b).gcd(&c);
        Self { a: a / common, b: b / common, d, c: c / common }
    }

    /// floor(n × this), exactly.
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
    pub fn to_f64(&self) -> f64 {
        let irrational = self.b as f64 * (self.d as f64).sqrt();
        if self.a.signum() * self.b.signum() >= 0 {
            return (self.a as f64 + irrational) / self.c as f64;
        }
        // The two parts could cancel, so multiply by the conjugate, in which they add.
        let norm = BigInt::from(self.a).pow(2) - BigInt::from(self.b).pow(2) * self.d;
        let norm: f64 = norm.to_string().parse().expect("digits are a float");
        norm / (self.a as f64 - irrational) / self.c as f64
    }

    /// floor((times × this + plus) / over).
    pub(super) fn floor_of(&self, times: BigInt, plus: BigInt, over: u32) -> BigInt {
        heed_stop();
        let coefficient = &times * self.b;
        let square = coefficient.pow(2) * self.d;
        let root = square.sqrt();
        let irrational = match coefficient.sign() {
            Sign::Minus if root.pow(2) == square => -root,
            Sign::Minus => -root - 1,
            _ => root,
        };
        let (top, bottom) = (times * self.a + plus * self.c + irrational, BigInt::from(self.c) * over);
        top.div_floor(&bottom)
    }

    /// As it is written after `n·`.
    pub(crate) fn as_factor(&self) -> String {
        if self.c == 1 && self.a != 0 && self.b != 0 { format!("({self})") } else { self.to_string() }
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
        let Self { a, b, d, c } = *self;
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
