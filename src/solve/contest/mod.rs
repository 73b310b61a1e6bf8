//! Solving games with payoffs and chance.
//!
//! The whole graph is listed first. `sweep` then values it in floats, a strongly connected component at a
//! time, each value with a proved error. `exact` computes fractions only where they are asked for, or where
//! floats cannot settle a choice that matters.

mod certificate;
mod chain;
mod components;
mod efg;
mod ending;
mod estimate;
mod exact;
pub(crate) mod explore;
mod floats;
mod iteration;
mod part;
mod policy;
mod scalar;
pub(crate) mod simulation;
pub(crate) mod solution;
pub(crate) mod solved;
pub(crate) mod summary;
mod sweep;
mod unbounded;
mod values;
mod worth;
