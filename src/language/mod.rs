//! Rules as text: reading them, and playing by them.

pub(crate) mod condition;
pub(crate) mod digits;
mod doubts;
pub(crate) mod moves;
pub(crate) mod numeration;
mod operand;
pub(crate) mod parser;
pub(crate) mod range;
mod rounding;
pub(crate) mod rulebook;
pub(crate) mod rules;
pub(crate) mod term;
mod tokens;
pub(crate) mod words;
