//! The race to a target, and the subtraction game.

pub(crate) mod engine;
pub(crate) mod rules;
pub(crate) mod steps;

pub use rules::{Overshoot, Race, Subtraction, race, subtraction};
pub use steps::Steps;
