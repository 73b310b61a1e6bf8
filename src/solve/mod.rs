//! The engines, and the [`Solution`] that hides which one ran.

pub(crate) mod contest;
mod count;
mod duel;
pub(crate) mod engine;
pub(crate) mod heaps;
pub(crate) mod judged;
mod lines;
mod phrases;
mod plain;
pub(crate) mod plane;
mod queen;
mod replay;
mod rule_check;
pub(crate) mod seam;
mod solution;
mod solved;
mod strategy_check;
mod sum;
mod summary;
pub(crate) mod theory;

pub use count::Count;
pub use replay::Replay;
pub use rule_check::RuleCheck;
pub use solution::Solution;
pub(crate) use solved::{RESULT_COLUMNS, Solved, Solver};
pub use strategy_check::StrategyCheck;
pub use sum::Sum;
