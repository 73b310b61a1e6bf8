//! Solving games with payoffs and chance.
//!
//! The whole graph is listed first. `sweep` then values it in floats, a strongly connected component at a
//! time, each value with a proved error. `exact` computes fractions only where they are asked for, or where
//! floats cannot settle a choice that matters.

pub(crate) mod certificate;
pub(crate) mod chain;
pub(crate) mod components;
pub(crate) mod ending;
pub(crate) mod estimate;
pub(crate) mod exact;
pub(crate) mod floats;
pub(crate) mod iteration;
pub(crate) mod part;
pub(crate) mod policy;
pub(crate) mod scalar;
pub(crate) mod sweep;
pub(crate) mod ties;
pub(crate) mod unbounded;
pub(crate) mod values;
pub(crate) mod worth;
