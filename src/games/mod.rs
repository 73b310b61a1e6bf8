//! Ready-made games. Each is written as a user would write it, with the public API alone.

mod chomp;
mod nim;
mod tic_tac_toe;

pub use chomp::chomp;
pub use nim::nim;
pub use tic_tac_toe::tic_tac_toe;
