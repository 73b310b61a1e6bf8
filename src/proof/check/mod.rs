//! The checker. It decides whether a certificate is a proof, and uses nothing from the search.
//!
//! An automaton reads several numbers at once, a column of digits at a time, and so stands for a set
//! of positions of every size. Sets that can be stated with addition, "and", "or", "not" and "there
//! is" all have automata (Büchi, Bruyère), and two automata can be compared exactly.

mod arithmetic;
pub(crate) mod automaton;
pub(crate) mod certificate;
pub(crate) mod compile;
pub(crate) mod coordinates;
mod division;
pub(crate) mod game;
mod operations;
