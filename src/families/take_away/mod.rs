//! The race to a target, and the subtraction game.

mod engine;
mod rules;
mod steps;
mod window;
mod words;

pub use rules::{Overshoot, Race, Subtraction, race, subtraction};
pub use steps::Steps;
pub(crate) use window::Window;
