//! Games with payoffs and chance: how one is stated, solved and asked about.

pub(crate) mod amount;
pub(crate) mod arena;
pub(crate) mod efg;
pub(crate) mod engine;
pub(crate) mod explore;
pub(crate) mod explorer;
pub(crate) mod fraction;
pub(crate) mod next;
pub(crate) mod pool;
mod rounding;
pub(crate) mod simulation;
pub(crate) mod solution;
pub(crate) mod solved;
pub(crate) mod statement;
pub(crate) mod summary;
