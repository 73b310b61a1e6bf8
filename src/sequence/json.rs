//! A pattern's stored form. Nothing is taken on trust when it is loaded.

use super::description::Zero;
use super::finding::{Finding, Pattern};
use super::form::Form;
use super::proofs::{Certificate, Claim, Setting};
use super::terms::Sequence;
use crate::base::stored::Version;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: Version,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    certificate: Option<Certificate>,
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
        let mut stored = Stored::default();
        match &*self.0 {
            Finding::Proved { claim, .. } | Finding::Failed { claim, .. } => {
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

/// A certificate is verified as it loads. One that fails still loads, but is not proved, and
/// [`Pattern::verify`] says why.
impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Stored::deserialize(deserializer)? {
            Stored {
                certificate: Some(certificate),
                target,
                players,
                sequence: None,
                observed: None,
                zero: None,
                ..
            } => {
                let claim = Claim { certificate, setting: Setting { target, players } };
                let proved = Self::proved(claim.clone());
                Ok(proved.unwrap_or_else(|reason| Finding::Failed { claim, reason }.into()))
            }
            Stored {
                certificate: None,
                target: None,
                players: None,
                sequence: Some(sequence),
                observed,
                zero,
                ..
            } => {
                if zero.is_some() && sequence.terms.iter().any(|&term| term > 1) {
                    return Err(de::Error::custom(
                        "The stored terms are not outcomes, which are 0 or 1; remove the field \"zero\"",
                    ));
                }
                if observed.as_ref().is_some_and(|form| !form.fits(&sequence)) {
                    return Err(de::Error::custom(
                        "The stored terms do not bear out the stored pattern; load the sequence alone and ask for its pattern",
                    ));
                }
                Ok(Self::observed(sequence, zero, observed))
            }
            _ => Err(de::Error::custom(
                "A stored pattern has either a certificate or a sequence; save it again",
            )),
        }
    }
}
