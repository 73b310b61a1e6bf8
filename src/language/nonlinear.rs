//! The arithmetic on whole numbers that a solver can do and an automaton cannot.

use super::range::Range;
use crate::base::gcd;
use std::sync::LazyLock;

/// A function of one or two numbers. A test gives 1 where it holds, and 0 elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Nonlinear {
    Product,
    Square,
    Power,
    Quotient,
    Remainder,
    Gcd,
    Xor,
    /// The square root, rounded down.
    Root,
    /// Whether the first is a multiple of the second.
    IsMultiple,
    IsPrime,
    IsSquare,
    /// Whether the first is a power of the second. 1 is.
    IsPower,
    /// Whether the first is a decimal digit of the second.
    IsDigit,
}

impl Nonlinear {
    /// `None` if there is no such whole number, or it is too large. A function of one number ignores `second`.
    pub fn apply(self, first: i128, second: i128) -> Option<i128> {
        let truth = |holds: bool| Some(i128::from(holds));
        match self {
            Self::Product => first.checked_mul(second),
            Self::Square => first.checked_mul(first),
            Self::Power => first.checked_pow(second.try_into().ok()?),
            Self::Quotient => (second > 0).then(|| first.div_euclid(second)),
            Self::Remainder => (second > 0).then(|| first.rem_euclid(second)),
            Self::Gcd => gcd(first, second).try_into().ok(),
            Self::Xor => Some(first.abs() ^ second.abs()),
            Self::Root => first.checked_isqrt(),
            Self::IsMultiple => truth(first.checked_rem(second).unwrap_or(first) == 0),
            Self::IsPrime => truth(is_prime(first.max(0).try_into().ok()?)),
            Self::IsSquare => truth(first.checked_isqrt().is_some_and(|root| root * root == first)),
            Self::IsPower if second < 2 => truth(first == 1 || first == second),
            Self::IsPower => truth(first > 0 && second.pow(first.ilog(second)) == first),
            Self::IsDigit => {
                let mut rests =
                    std::iter::successors(Some(second.abs()), |rest| (*rest > 9).then(|| rest / 10));
                truth(rests.any(|rest| rest % 10 == first))
            }
        }
    }

    /// A range that holds every value. Where some value does not exist, it is [`Range::ALL`].
    pub(super) fn range(self, first: Range, second: Range) -> Range {
        if first.width() == 0
            && second.width() == 0
            && let Some(value) = self.apply(first.low, second.low)
        {
            return Range::point(value).bounded();
        }
        let range = |low, high| Range { low, high }.bounded();
        let size = first.abs();
        match self {
            Self::Product => first.corners(second, i128::saturating_mul),
            Self::Square => size.corners(size, i128::saturating_mul),
            Self::Power if second.low >= 0 => {
                let power = |base: i128, exponent: i128| base.saturating_pow(exponent.min(128) as u32);
                let most = power(size.high.max(1), second.high);
                match first.low {
                    1.. => range(power(first.low, second.low), most),
                    0 => range(0, most),
                    _ => range(-most, most),
                }
            }
            Self::Quotient if second.low > 0 => first
                .corners(second, |top, bottom| if Range::is_end(top) { top } else { top.div_euclid(bottom) }),
            Self::Remainder if first.low >= 0 && first.high < second.low => first,
            Self::Remainder if second.low > 0 => range(0, second.high - 1),
            Self::Root if first.low >= 0 && Range::is_end(first.high) => range(first.low.isqrt(), first.high),
            Self::Root if first.low >= 0 => range(first.low.isqrt(), first.high.isqrt()),
            Self::Power | Self::Quotient | Self::Remainder | Self::Root => Range::ALL,
            Self::Gcd if size.low > 0 => range(1, size.high),
            Self::Gcd if second.abs().low > 0 => range(1, second.abs().high),
            Self::Gcd | Self::Xor => range(0, size.high.saturating_add(second.abs().high)),
            Self::IsMultiple if size.low > 0 && second.abs().low > size.high => Range::point(0),
            Self::IsMultiple if size.high == 0 => Range::point(1),
            Self::IsPrime | Self::IsSquare | Self::IsDigit if first.high < 0 => Range::point(0),
            Self::IsPower if first.high < 0 && second.low >= 0 => Range::point(0),
            Self::IsDigit if first.low > 9 => Range::point(0),
            Self::IsMultiple | Self::IsPrime | Self::IsSquare | Self::IsPower | Self::IsDigit => range(0, 1),
        }
    }
}

const SIEVED: usize = 1 << 18;

static IS_SMALL_PRIME: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let mut is_prime = Vec::from_iter((0..SIEVED).map(|number| number > 1));
    for factor in 2..=SIEVED.isqrt() {
        (factor * factor..SIEVED).step_by(factor).for_each(|multiple| is_prime[multiple] = false);
    }
    is_prime
});

/// Past the sieve, by the test of Miller and Rabin, which these bases make certain below 2^64.
fn is_prime(number: u64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if number < SIEVED as u64 {
        return IS_SMALL_PRIME[number as usize];
    }
    let times = |one: u64, other: u64| (u128::from(one) * u128::from(other) % u128::from(number)) as u64;
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    let passes = |base: u64| {
        let step = |power, bit: u32| times(times(power, power), if odd >> bit & 1 == 1 { base } else { 1 });
        let first = (0..=odd.ilog2()).rev().fold(1, step);
        let squares = std::iter::successors(Some(first), |&power| Some(times(power, power)));
        first == 1 || squares.take(twos as usize).any(|power| power == number - 1)
    };
    BASES.iter().all(|&base| !number.is_multiple_of(base)) && BASES.into_iter().all(passes)
}
