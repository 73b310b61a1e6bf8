//! Sequences, the patterns in them, and the certificates that prove some of those.

mod closed_form;
mod description;
pub(crate) mod evidence;
mod finding;
mod form;
mod formulas;
mod from_games;
mod from_grids;
mod guess;
mod json;
mod near;
mod oeis;
mod parse;
pub(crate) mod pasted;
mod proofs;
mod surd;
mod terms;
mod wording;

pub use finding::Pattern;
pub(crate) use from_grids::column_edges;
pub use surd::Surd;
pub use terms::Sequence;
