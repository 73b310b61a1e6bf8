//! Sequences, the patterns in them, and the certificates that prove some of those.

mod closed_form;
pub(crate) mod description;
pub(crate) mod evidence;
mod finding;
pub(crate) mod form;
pub(crate) mod formulas;
pub(crate) mod guess;
mod json;
mod near;
mod oeis;
mod parse;
pub(crate) mod pasted;
pub(crate) mod proofs;
mod terms;
mod wording;

pub use crate::base::Surd;
pub use finding::Pattern;
pub(crate) use terms::MOST_TERMS;
pub use terms::Sequence;
