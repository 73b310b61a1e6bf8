//! The two kinds of number that cycles are solved in: floats, and exact fractions.

use crate::base::Exhausted;
use crate::contest::fraction::bits;
use dashu_ratio::RBig;
use std::ops::{AddAssign, Div, Mul, Sub};

/// Floats that differ by less than this share of their size are taken to tie. No proof rests on it.
const NOISE: f64 = 3e-14;

/// How far apart two numbers must be to differ.
#[derive(Clone, Copy, Default)]
pub(crate) struct Noise {
    /// The size of the numbers that may have cancelled in them.
    pub scale: f64,
    /// The share of that size by which each is in doubt, even as a fraction.
    pub doubt: f64,
}

pub(crate) trait Scalar:
    Clone
    + PartialOrd
    + for<'a> AddAssign<&'a Self>
    + for<'a> Sub<&'a Self, Output = Self>
    + for<'a> Mul<&'a Self, Output = Self>
    + for<'a> Div<&'a Self, Output = Self>
{
    const ZERO: Self;
    const ONE: Self;
    const IS_EXACT: bool;

    /// Whether this is larger by more than the noise.
    fn exceeds(&self, other: &Self, noise: Noise) -> bool;
    /// The absolute value, roughly.
    fn size(&self) -> f64;
    /// The [`Work`](crate::base::Work) of one step of arithmetic that gives this number.
    fn cost(&self) -> u64;

    #[inline]
    fn add_product(&mut self, left: &Self, right: &Self) {
        *self += &(left.clone() * right);
    }
}

impl Scalar for f64 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;
    const IS_EXACT: bool = false;

    #[inline]
    fn exceeds(&self, other: &Self, noise: Noise) -> bool {
        self - other > NOISE * noise.scale.max(self.abs())
    }

    fn size(&self) -> f64 {
        self.abs()
    }

    #[inline]
    fn cost(&self) -> u64 {
        1
    }
}

impl Scalar for RBig {
    const ZERO: Self = RBig::ZERO;
    const ONE: Self = RBig::ONE;
    const IS_EXACT: bool = true;

    fn exceeds(&self, other: &Self, noise: Noise) -> bool {
        self > other
            && (noise.doubt == 0.0
                || (self - other).size() > 2.0 * noise.doubt * noise.scale.max(self.size()))
    }

    fn size(&self) -> f64 {
        self.to_f64_fast().abs()
    }

    fn cost(&self) -> u64 {
        let words = bits(self) as u64 / 64;
        40 + 80 * words + words * words / 2
    }
}

/// Why a part of the game was not solved.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stuck {
    TooCostly,
    NoEquilibrium,
}

impl From<Exhausted> for Stuck {
    fn from(_: Exhausted) -> Self {
        Self::TooCostly
    }
}
