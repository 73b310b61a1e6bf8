//! Rules as text: reading them, and playing by them.
//!
//! `outline` takes the title and the parameters, and leaves moves to `rulebook` or a contest to `contest`.
//! Both read expressions with `parser`. In moves, `meaning` makes them whole-number terms, which `moves`
//! plays and the prover proves; in contests, `evaluation` works them out in fractions.

mod batch;
mod clause;
pub(crate) mod condition;
mod contest;
pub(crate) mod digits;
mod doubts;
mod evaluation;
mod exact;
mod free;
mod meaning;
pub(crate) mod moves;
pub(crate) mod nonlinear;
pub(crate) mod numeration;
mod operand;
pub(crate) mod outline;
pub(crate) mod parser;
pub(crate) mod places;
mod prepared;
pub(crate) mod range;
pub(crate) mod region;
mod rounding;
pub(crate) mod rulebook;
pub(crate) mod rules;
mod start;
mod syntax;
pub(crate) mod term;
pub(crate) mod tokens;
pub(crate) mod words;

pub use contest::Stage;
