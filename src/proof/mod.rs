//! Proving a game from its rules, for every size.
//!
//! `search` and `sentence` only guess. Nothing is called proved until `check` has accepted it.

pub(crate) mod account;
pub(crate) mod check;
mod general;
pub(crate) mod glimpse;
mod json;
mod members;
pub(crate) mod observe;
pub(crate) mod octal;
pub(crate) mod prove;
pub(crate) mod proved;
mod search;
pub(crate) mod sentence;
mod table;
pub(crate) mod theorem;
