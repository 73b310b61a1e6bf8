//! Heaps that split: octal games, and any other rule for one heap. A position is worth the xor of its heaps' values.

mod code;
mod engine;
mod period;
mod rules;
mod search;
mod sparse;
mod values;
mod witnesses;

pub(crate) use period::OctalPeriod;
pub use rules::{Splitting, kayles, octal, splitting};
