//! Wythoff's game.

pub(crate) mod queen;
pub(crate) mod rules;

pub use rules::{Wythoff, wythoff};
