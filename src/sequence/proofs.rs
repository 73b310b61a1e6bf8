//! What makes a pattern true for every n. Each kind of proof lives with its family, and only the stored
//! format names them all.

use super::evidence::Evidence;
use super::form::Beatty;
use crate::base::{Result, bail};
use crate::families::{attrition::Quadratic, splits::OctalPeriod, take_away::Window};
use serde::{Deserialize, Serialize};

/// The stored format. Every field is a claim that [`verified`](Self::verified) checks.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PatternCertificate {
    RepeatedWindow(Window),
    QuadraticForm(Quadratic),
    GuyAndSmith(OctalPeriod),
}

impl PatternCertificate {
    /// Checks it from the rules alone.
    pub fn verified(&self) -> Result<Box<dyn PatternProof>> {
        match self {
            Self::RepeatedWindow(claim) => claim.verified(),
            Self::QuadraticForm(claim) => claim.verified(),
            Self::GuyAndSmith(claim) => claim.verified(),
        }
    }
}

/// A certificate, with the words in which to state it.
#[derive(Clone)]
pub(crate) struct Claim {
    pub certificate: PatternCertificate,
    pub setting: Setting,
}

/// A certificate that holds.
pub(crate) trait PatternProof: Send + Sync {
    fn first_index(&self) -> u64;
    fn term(&self, n: u64) -> Result<u128>;
    /// What is proved, with no full stop.
    fn sentence(&self, setting: &Setting) -> String;
    /// Why it is true, in words that follow a colon.
    fn grounds(&self) -> String;
    /// The numbers for a chart. They are computed from the rules, so that their fitting shows something.
    fn evidence(&self) -> Result<Evidence>;

    /// If the terms repeat: how many come before the repeat begins, and the least period.
    fn period(&self) -> Option<(u64, u64)> {
        None
    }

    /// The game's code, if the terms are the Grundy values of an octal game.
    fn octal_code(&self) -> Option<String> {
        None
    }

    /// What a winning move leaves of these heaps in that game.
    fn winning_move(&self, _heaps: &[u64]) -> Option<Vec<u64>> {
        None
    }

    /// The line whose floor the terms are, if there is one.
    fn line(&self) -> Option<Beatty> {
        None
    }
}

/// The words of the game that a proof came from. They have no part in whether it holds.
#[derive(Clone, Default)]
pub(crate) struct Setting {
    /// A race's target, which names its stations.
    pub target: Option<u64>,
    /// The players' names, if the user chose them and the proof speaks of each.
    pub players: Option<[String; 2]>,
}

/// One step of a verification.
pub(crate) fn require(holds: bool, failure: &str) -> Result<()> {
    if !holds {
        bail!("The certificate fails, because {failure}; solve the game again and ask for its pattern.");
    }
    Ok(())
}
