//! Rules as text: reading them, and playing by them.

pub(crate) mod condition;
pub(crate) mod digits;
pub(crate) mod irrational;
pub(crate) mod moves;
pub(crate) mod numeration;
mod operand;
mod parser;
pub(crate) mod range;
pub(crate) mod rulebook;
pub(crate) mod rules;
pub(crate) mod term;
mod tokens;
pub(crate) mod words;
