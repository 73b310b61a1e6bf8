//! Solving games with payoffs and chance.
//!
//! The whole graph is listed first. `sweep` then values it in floats, a strongly connected component at a
//! time, each value with a proved error. `exact` computes fractions only where they are asked for, or where
//! floats cannot settle a choice that matters.

mod certificate;
mod chain;
pub(crate) mod components;
mod ending;
mod estimate;
pub(crate) mod exact;
mod floats;
mod iteration;
mod part;
mod policy;
pub(crate) mod scalar;
pub(crate) mod sweep;
pub(crate) mod ties;
pub(crate) mod unbounded;
pub(crate) mod values;
mod worth;
