//! Games that two players win or lose in turn: how one is stated, solved and asked about.

pub(crate) mod count;
pub(crate) mod engine;
pub(crate) mod frontier;
pub(crate) mod judged;
mod lines;
pub(crate) mod outcome;
mod patterns;
mod phrases;
mod plain;
pub(crate) mod plane;
pub(crate) mod replay;
pub(crate) mod rule_check;
pub(crate) mod solution;
pub(crate) mod solved;
pub(crate) mod statement;
pub(crate) mod strategy_check;
pub(crate) mod sum;
pub(crate) mod voice;
pub(crate) mod wording;
