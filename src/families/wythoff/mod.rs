//! Wythoff's game.

mod queen;
mod rules;

pub use rules::{Wythoff, wythoff};
