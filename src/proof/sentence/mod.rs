//! Putting a set of positions into words.
//!
//! Stock phrases are fitted to sample positions, and the shortest formula that fits is compared with
//! the set by automata. Where they differ, the difference joins the samples, and fitting starts again.

mod cost;
mod cover;
mod features;
pub(super) mod fit;
pub(super) mod hints;
mod periodic;
mod phrases;
pub(super) mod print;
pub(super) mod remainders;
pub(super) mod samples;
mod stretches;
pub(crate) mod words;
