//! Reading Gambit's format for game trees.

pub(crate) mod read;
mod tokens;
mod tree;
