//! The built-in games. Each family is one folder, or one file if it needs no engine of its own. What is
//! exported here is in the prelude.

pub(crate) mod attrition;
mod chomp;
mod family;
mod nim;
pub(crate) mod splits;
pub(crate) mod take_away;
mod tic_tac_toe;
mod wythoff;

pub use attrition::{Attrition, attrition};
pub use chomp::chomp;
pub use nim::nim;
pub use splits::{Splitting, kayles, octal, splitting};
pub use take_away::{Overshoot, Race, Steps, Subtraction, race, subtraction};
pub use tic_tac_toe::tic_tac_toe;
pub use wythoff::{Wythoff, wythoff};
