//! The engines, and the [`Solution`] that hides which one ran.

mod checks;
mod count;
mod duel;
pub(crate) mod engine;
pub(crate) mod heaps;
mod lines;
mod plain;
pub(crate) mod plane;
mod queen;
mod replay;
mod solution;
mod solved;
mod sum;
mod summary;
mod verdict;

pub use checks::{RuleCheck, StrategyCheck};
pub use count::Count;
pub use replay::Replay;
pub use solution::Solution;
pub(crate) use solved::{RESULT_COLUMNS, Solved, Solver};
pub use sum::Sum;
pub(crate) use verdict::Verdict;
