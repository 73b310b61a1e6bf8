//! Games that two players win or lose in turn: how one is stated, solved and asked about.

mod count;
mod engine;
mod frontier;
mod heaps;
mod judged;
mod lines;
mod outcome;
mod patterns;
mod phrases;
mod plain;
mod plane;
mod replay;
mod rule_check;
mod solution;
mod solved;
mod statement;
mod strategy_check;
mod sum;
mod voice;
mod wording;

pub use count::Count;
pub(crate) use engine::{
    Edges, Effort, Engine, Id, MOST_LISTED, Remoteness, listing, pack, too_many, unpack,
};
pub(crate) use frontier::column_edges;
pub(crate) use heaps::SumOfHeaps;
pub(crate) use judged::{Judged, Judgement};
pub use outcome::Outcome;
use plain::Plain;
pub(crate) use plane::Plane;
pub use replay::Replay;
pub use rule_check::RuleCheck;
pub(crate) use solution::Codec;
pub use solution::Solution;
pub(crate) use solved::Solved;
pub use statement::Game;
use statement::Play;
pub use strategy_check::StrategyCheck;
pub use sum::Sum;
pub(crate) use voice::Voice;
pub(crate) use wording::{Idiom, Spectacle, WinnerGrid, Wording, players, players_option};
