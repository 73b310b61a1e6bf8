//! What makes a pattern true for every n. Each kind of proof is one module, and a variant of [`Certificate`].

mod certificate;
mod proof;
mod quadratic;
mod window;

pub(super) use certificate::{Certificate, Claim};
pub(super) use proof::{Proof, Setting};
