//! The stages of set-up. Every stage can be killed and run again, and skips what is done.

pub mod evaluator;
pub mod jupyterlab;
pub mod stage;
pub mod warm;
