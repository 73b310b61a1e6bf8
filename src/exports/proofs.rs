//! Public names: rules as text, and theorems about them.

pub use crate::proof::theorem::Theorem;
pub use crate::rules::text::rules::Rules;
