//! Rules as text, and theorems about them.

mod arithmetic;
mod claims;
mod doubts;
mod games;
mod general;
mod known;
mod open;
mod random;
mod reading;
mod stored;
mod textbook;

use backsolve::prelude::*;

/// The theorem, which must be proved.
#[track_caller]
fn proved(rules: &str) -> Theorem {
    let theorem = Rules::new(rules).prove().unwrap();
    assert!(theorem.is_proved(), "{rules}: {theorem}");
    theorem
}

/// Every position with `size` numbers below `side`.
fn positions(size: usize, side: u64) -> impl Iterator<Item = Vec<u64>> {
    (0..side.pow(size as u32))
        .map(move |index| (0..size as u32).rev().map(|axis| index / side.pow(axis) % side).collect())
}
