//! Games that two players win or lose in turn: how one is stated, solved and asked about.

pub(crate) mod count;
pub(crate) mod engine;
pub(crate) mod judged;
pub(crate) mod lines;
pub(crate) mod outcome;
pub(crate) mod phrases;
pub(crate) mod plain;
pub(crate) mod plane;
pub(crate) mod replay;
pub(crate) mod rule_check;
pub(crate) mod solution;
pub(crate) mod solved;
pub(crate) mod statement;
pub(crate) mod strategy_check;
pub(crate) mod sum;
pub(crate) mod summary;
pub(crate) mod theory;
pub(crate) mod wording;
