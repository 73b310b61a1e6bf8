//! The race to a target, and the subtraction game.

mod engine;
mod rules;
mod steps;
mod window;
mod words;

use engine::Heaps;
use rules::{Counting, TakeAway};
pub use rules::{Overshoot, Race, Subtraction, race, subtraction};
use steps::Run;
pub use steps::Steps;
use window::Block;
pub(crate) use window::Window;
