//! Gambit's files of game trees.

mod labels;
pub(crate) mod read;
pub(crate) mod tokens;
pub(crate) mod tree;
pub(crate) mod write;
