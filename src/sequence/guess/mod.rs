//! Guessing a sequence's form by minimum description length.
//!
//! Of the forms that give every term, the guess is the one that takes the fewest bits to state. A
//! form counts only if it is much shorter than the terms themselves. In that comparison it also pays
//! for the terms that bear it out too easily, such as the first repeat of a block, which any
//! self-similar sequence shows.

pub(super) mod beatty;
pub(super) mod candidate;
mod choice;
mod periodic;
pub(super) mod recurrence;

pub(crate) use choice::guess;
