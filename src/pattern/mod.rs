//! Sequences, the patterns in them, and the certificates that prove some of those.

mod certificate;
pub(crate) mod evidence;
mod finding;
mod form;
mod from_games;
mod from_grids;
mod guess;
mod json;
mod oeis;
mod parse;
mod sequence;
mod surd;
mod verify;
mod wording;

pub use finding::Pattern;
pub(crate) use from_grids::column_edges;
pub use sequence::Sequence;
pub use surd::Surd;
