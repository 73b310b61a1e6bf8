//! The Game of Attrition.

mod duel;
mod quadratic;
mod rules;
mod words;

pub(crate) use quadratic::Quadratic;
pub use rules::{Attrition, attrition};
