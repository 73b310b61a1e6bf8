//! What a game is, and the built-in games.

mod attrition;
pub(crate) mod budget;
pub(crate) mod contest;
pub(crate) mod coordinates;
mod game;
pub(crate) mod graph;
pub(crate) mod guard;
mod id_table;
mod lattice;
mod numbering;
mod outcome;
pub(crate) mod picture;
pub(crate) mod reading;
mod steps;
pub(crate) mod take_away;
pub(crate) mod text;
pub(crate) mod wording;
mod wythoff;

pub use attrition::{Attrition, attrition};
pub use game::Game;
pub use outcome::Outcome;
pub(crate) use steps::Run;
pub use steps::Steps;
pub use take_away::{Overshoot, Race, Subtraction, race, subtraction};
pub use wythoff::{Wythoff, wythoff};
