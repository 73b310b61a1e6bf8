//! Whether the rounding of `/` can change a comparison.
//!
//! For a whole number k, `k <= n/2` is true just when `k <= floor(n/2)` is, so nobody need ask which was
//! meant. `k < n/2` is not like that. So each value carries how it stands to the exact one.

use super::condition::Order;

/// How a computed whole number stands to the value that exact division would give.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rounding {
    Exact,
    /// It is that value's floor.
    Down,
    /// It is that value's ceiling.
    Up,
    Unknown,
}

use Rounding::{Down, Exact, Unknown, Up};

impl Rounding {
    pub fn times(self, factor: i128) -> Self {
        match (self, factor) {
            (Exact, _) | (_, 1) => self,
            (Down, -1) => Up,
            (Up, -1) => Down,
            _ => Unknown,
        }
    }

    pub fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Exact, either) | (either, Exact) => either,
            _ => Unknown,
        }
    }

    /// After a division by a positive number, which rounds down.
    pub fn divided(self) -> Self {
        if matches!(self, Exact | Down) { Down } else { Unknown }
    }

    /// Of the smaller or the larger of two values.
    pub fn extreme(self, other: Self) -> Self {
        if self == other { self } else { self.plus(other) }
    }

    /// After any other function.
    pub fn blurred(self) -> Self {
        if self == Exact { Exact } else { Unknown }
    }

    /// Whether a value stands in this order to 0 just when the exact value does.
    pub fn keeps(self, order: Order) -> bool {
        matches!(
            (self, order),
            (Exact, _) | (Down, Order::AtLeast | Order::Below) | (Up, Order::AtMost | Order::Above)
        )
    }
}
