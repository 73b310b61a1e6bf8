//! The built-in games. Each family is one folder, or one file if it needs no engine of its own.

pub(crate) mod attrition;
pub(crate) mod chomp;
pub(crate) mod nim;
pub(crate) mod take_away;
pub(crate) mod tic_tac_toe;
pub(crate) mod wythoff;
