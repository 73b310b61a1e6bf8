//! Counts of strategies, which soon have more digits than could be kept.

use crate::base::grouped;
use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tally {
    Exactly(i64),
    /// Ten to this power.
    About(f64),
}

impl Tally {
    pub const NONE: Self = Self::Exactly(0);
    pub const ONE: Self = Self::Exactly(1);

    fn digits(self) -> f64 {
        match self {
            Self::Exactly(count) => (count as f64).log10(),
            Self::About(power) => power,
        }
    }

    pub fn plus(self, other: Self) -> Self {
        if let (Self::Exactly(one), Self::Exactly(other)) = (self, other)
            && let Some(sum) = one.checked_add(other)
        {
            return Self::Exactly(sum);
        }
        let (low, high) = (self.digits().min(other.digits()), self.digits().max(other.digits()));
        Self::About(if high.is_finite() { high + (1.0 + 10_f64.powf(low - high)).log10() } else { high })
    }

    pub fn times(self, other: Self) -> Self {
        match (self, other) {
            (Self::NONE, _) | (_, Self::NONE) => Self::NONE,
            (Self::Exactly(one), Self::Exactly(other)) if let Some(product) = one.checked_mul(other) => {
                Self::Exactly(product)
            }
            _ => Self::About(self.digits() + other.digits()),
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exactly(count) => f.write_str(&grouped(count)),
            Self::About(power) if power < 1e6 => {
                write!(f, "about {:.2}e{}", 10_f64.powf(power.fract()), power.floor())
            }
            Self::About(_) => f.write_str("over 1e1000000"),
        }
    }
}
