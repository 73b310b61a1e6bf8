//! The charts of a theorem.

mod automaton;
mod positions;
