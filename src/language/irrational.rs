//! The irrational constants that a claim may multiply by.

use super::numeration::Numeration;
use num_bigint::BigUint;
use num_integer::Integer;

const MOST_COEFFICIENT: i128 = 1000;

/// The number (whole + roots·√radicand) / denominator, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Irrational {
    pub whole: i128,
    pub roots: i128,
    pub radicand: i128,
    pub denominator: i128,
}

impl Irrational {
    pub const PHI: Self = Self { whole: 1, roots: 1, radicand: 5, denominator: 2 };

    /// `None` unless some numeration can multiply by this root.
    pub fn root(radicand: i128) -> Option<Self> {
        matches!(radicand, 2 | 5 | 13).then_some(Self { whole: 0, roots: 1, radicand, denominator: 1 })
    }

    /// The positive root of x² = p·x + 1, for p from 1 to 3.
    pub fn metallic(p: u8) -> Self {
        match p {
            1 => Self::PHI,
            2 => Self { whole: 1, roots: 1, radicand: 2, denominator: 1 },
            _ => Self { whole: 3, roots: 1, radicand: 13, denominator: 2 },
        }
    }

    /// The numeration in which an automaton can multiply by this number.
    pub fn numeration(self) -> Numeration {
        match self.radicand {
            5 => Numeration::Metallic(1),
            2 => Numeration::Metallic(2),
            _ => Numeration::Metallic(3),
        }
    }

    /// Like the arithmetic below, this gives `None` for a result that is rational or unwieldy.
    fn reduced(self, whole: i128, roots: i128, denominator: i128) -> Option<Self> {
        if roots == 0 || denominator == 0 {
            return None;
        }
        let common = whole.gcd(&roots).gcd(&denominator) * denominator.signum();
        let parts = [whole, roots, denominator].map(|part| part / common);
        let [whole, roots, denominator] = parts;
        let is_small = parts.iter().all(|part| part.abs() <= MOST_COEFFICIENT);
        is_small.then_some(Self { whole, roots, denominator, ..self })
    }

    pub fn plus(self, number: i128) -> Option<Self> {
        self.reduced(self.whole + number * self.denominator, self.roots, self.denominator)
    }

    pub fn scaled(self, numerator: i128, denominator: i128) -> Option<Self> {
        self.reduced(self.whole * numerator, self.roots * numerator, self.denominator * denominator)
    }

    pub fn times(self, other: Self) -> Option<Self> {
        if self.radicand != other.radicand {
            return None;
        }
        let whole = self.whole * other.whole + self.roots * other.roots * self.radicand;
        let roots = self.whole * other.roots + self.roots * other.whole;
        self.reduced(whole, roots, self.denominator * other.denominator)
    }

    pub fn inverse(self) -> Option<Self> {
        let norm = self.whole.pow(2) - self.roots.pow(2) * self.radicand;
        self.reduced(self.whole * self.denominator, -self.roots * self.denominator, norm)
    }

    /// A whole number that is at least the size of this one.
    pub fn magnitude(self) -> i128 {
        self.whole.abs() + 4 * self.roots.abs()
    }

    /// The floor of this number times `factor`, exactly.
    pub fn floor_times(self, factor: i128) -> i128 {
        let roots = self.roots * factor;
        let size = roots.unsigned_abs();
        let radicand = self.radicand.unsigned_abs();
        let root = match size.checked_pow(2).and_then(|square| square.checked_mul(radicand)) {
            Some(square) => square.isqrt() as i128,
            None => i128::try_from((BigUint::from(size).pow(2) * radicand).sqrt()).unwrap_or(i128::MAX),
        };
        let floor = if roots < 0 { -root - 1 } else { root };
        (self.whole * factor + floor).div_euclid(self.denominator)
    }
}
