//! The Game of Attrition.

pub(crate) mod duel;
pub(crate) mod rules;

pub use rules::{Attrition, attrition};
