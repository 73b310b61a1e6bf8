//! Looking for a certificate, or for a counterexample to a claim.

mod learn;
pub(super) mod lift;
pub(super) mod lost;
pub(super) mod periods;
pub(super) mod ranking;
pub(super) mod refute;
