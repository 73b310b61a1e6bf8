//! Games with payoffs and chance: how one is stated, solved and asked about.

pub(crate) mod amount;
pub(crate) mod arena;
mod efg;
mod engine;
mod explore;
mod explorer;
pub(crate) mod fraction;
pub(crate) mod next;
mod pool;
mod quantity;
mod rounding;
mod simulation;
pub(crate) mod solution;
pub(crate) mod solved;
pub(crate) mod statement;
pub(crate) mod summary;

pub use amount::Amount;
pub(crate) use arena::{Edge, Turn};
pub use efg::read::read_efg;
pub(crate) use efg::read::{contest_in, is_gambits};
pub use fraction::Fraction;
pub use next::{Next, chance, choose, gain, goto, pay, swap};
pub(crate) use quantity::Quantity;
pub(crate) use simulation::Simulation;
pub use solution::ContestSolution;
pub(crate) use solved::SolvedContest;
pub use statement::Contest;
pub(crate) use summary::{findings, play_and_payoffs, summary};
