//! The kinds of proof, as they are issued and stored.

use super::proof::{Proof, Setting};
use super::quadratic::Quadratic;
use super::window::{self, Window};
use crate::base::error::Result;
use crate::game::theory::Law;
use crate::game::wording::Wording;
use serde::{Deserialize, Serialize};

/// Every field is a claim that [`verified`](Self::verified) checks.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::sequence) enum Certificate {
    RepeatedWindow(Window),
    QuadraticForm(Quadratic),
}

impl Certificate {
    /// Checks it from the rules alone.
    pub fn verified(&self) -> Result<Box<dyn Proof>> {
        match self {
            Self::RepeatedWindow(claim) => window::verified(claim),
            Self::QuadraticForm(claim) => claim.verified(),
        }
    }
}

/// A certificate, with the words in which to state it.
#[derive(Clone)]
pub(in crate::sequence) struct Claim {
    pub certificate: Certificate,
    pub setting: Setting,
}

impl Claim {
    pub fn new(law: &Law, wording: &Wording) -> Self {
        let mut setting = Setting::default();
        let certificate = match law {
            Law::Repeat(repeat) => {
                setting.target = repeat.target;
                Certificate::RepeatedWindow(Window::new(repeat))
            }
            Law::Duel { multiplier } => {
                setting.players = wording.has_named_players().then(|| wording.players().map(str::to_owned));
                Certificate::QuadraticForm(Quadratic::new(*multiplier))
            }
        };
        Self { certificate, setting }
    }
}
