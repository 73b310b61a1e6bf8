//! Greatest common divisors.

use dashu_int::ops::Gcd;

/// It is never negative, and that of two zeros is 0, where dashu's would panic.
pub(crate) fn gcd(one: i128, other: i128) -> u128 {
    if one == 0 { other.unsigned_abs() } else { one.unsigned_abs().gcd(other.unsigned_abs()) }
}
