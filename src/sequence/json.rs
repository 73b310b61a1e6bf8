//! A pattern's stored form. Nothing is taken on trust when it is loaded.

use super::description::Zero;
use super::finding::{Finding, Pattern};
use super::form::Form;
use super::proofs::{Claim, PatternCertificate, Setting};
use super::terms::Sequence;
use crate::base::{Result, Version, bail, refusal};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredPattern {
    version: Version,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    certificate: Option<PatternCertificate>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    target: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    players: Option<[String; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sequence: Option<Sequence>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    observed: Option<Form>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    zero: Option<Zero>,
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut stored = StoredPattern::default();
        match &*self.0 {
            Finding::Proved { claim, .. } => {
                stored.certificate = Some(claim.certificate.clone());
                stored.target = claim.setting.target;
                stored.players.clone_from(&claim.setting.players);
            }
            Finding::Observed { sequence, zero, .. } | Finding::Nothing { sequence, zero } => {
                stored.sequence = Some(sequence.clone());
                stored.zero = *zero;
            }
        }
        if let Finding::Observed { form, .. } = &*self.0 {
            stored.observed = Some(form.clone());
        }
        stored.serialize(serializer)
    }
}

/// What is stored is checked as it loads, and does not load if it is false.
impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        loaded(StoredPattern::deserialize(deserializer)?).map_err(refusal)
    }
}

fn loaded(stored: StoredPattern) -> Result<Pattern> {
    let StoredPattern { certificate, target, players, sequence, observed, zero, .. } = stored;
    match (certificate, sequence) {
        (Some(certificate), None) if observed.is_none() && zero.is_none() => {
            Pattern::proved(Claim { certificate, setting: Setting { target, players } })
        }
        (None, Some(sequence)) if target.is_none() && players.is_none() => {
            if zero.is_some() && sequence.terms.iter().any(|&term| term > 1) {
                bail!("The stored terms are not outcomes, which are 0 or 1; remove the field \"zero\".");
            }
            if observed.as_ref().is_some_and(|form| !form.fits(&sequence)) {
                bail!(
                    "The stored terms do not bear out the stored pattern; load the sequence alone and ask for its pattern."
                );
            }
            Ok(Pattern::observed(sequence, zero, observed))
        }
        _ => bail!("A stored pattern has either a certificate or a sequence; save it again."),
    }
}
