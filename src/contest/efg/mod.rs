//! Gambit's files of game trees.

mod labels;
pub(crate) mod read;
mod tokens;
mod tree;
mod write;
