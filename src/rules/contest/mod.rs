//! Games with payoffs and chance: how they are stated, and the graph that their rules unfold into.

pub(crate) mod amount;
pub(crate) mod arena;
pub(crate) mod efg;
pub(crate) mod explorer;
pub(crate) mod fraction;
pub(crate) mod next;
mod pool;
pub(crate) mod statement;
