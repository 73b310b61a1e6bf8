//! A count with no upper bound.

use crate::base::debug_as_display;
use dashu_int::UBig;
use serde::{Serialize, Serializer};
use std::cmp::Ordering;
use std::fmt;

/// An exact count, however large. It prints, and compares with a `u64`.
///
/// ```
/// use backsolve::prelude::*;
/// let plays = race(50, 1..=10).solve()?.plays(0)?;
/// assert_eq!(plays, 551_742_150_354_112);
/// assert!(race(500, 1..=10).solve()?.plays(0)? > Count::from(u128::MAX));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(super) UBig);

impl Count {
    /// The count as an ordinary integer, if it fits.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(race(4, 1..=2).solve()?.plays(0)?.to_u128(), Some(5));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn to_u128(&self) -> Option<u128> {
        (&self.0).try_into().ok()
    }
}

impl From<u128> for Count {
    fn from(count: u128) -> Self {
        Self(count.into())
    }
}

// One integer type only: with several, a bare literal would become an i32 and a long one not compile.
impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u128() == Some((*other).into())
    }
}

impl PartialOrd<u64> for Count {
    fn partial_cmp(&self, other: &u64) -> Option<Ordering> {
        Some(self.0.cmp(&UBig::from(*other)))
    }
}

/// A number if it fits a `u64`, and otherwise its digits as text.
impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match u64::try_from(&self.0) {
            Ok(count) => serializer.serialize_u64(count),
            Err(_) => serializer.collect_str(self),
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

debug_as_display!(Count);
