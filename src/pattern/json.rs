//! A pattern's stored form. Nothing is taken on trust when it is loaded.

use super::Sequence;
use super::certificate::Certificate;
use super::finding::{Finding, Pattern};
use super::form::Form;
use crate::stored::Version;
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
    sequence: Option<Sequence>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    observed: Option<Form>,
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let claim =
            |certificate, target| Stored { certificate: Some(certificate), target, ..Stored::default() };
        let look = |sequence: &Sequence, observed| Stored {
            sequence: Some(sequence.clone()),
            observed,
            ..Stored::default()
        };
        let stored = match &*self.0 {
            Finding::Period { certificate, target, .. } => {
                claim(Certificate::RepeatedWindow(certificate.clone()), *target)
            }
            Finding::Frontier(certificate) => claim(Certificate::QuadraticForm(certificate.clone()), None),
            Finding::Failed { certificate, target, .. } => claim(certificate.clone(), *target),
            Finding::Observed { sequence, form } => look(sequence, Some(form.clone())),
            Finding::Nothing { sequence } => look(sequence, None),
        };
        stored.serialize(serializer)
    }
}

/// A certificate is verified as it loads. One that fails still loads, but is not proved, and
/// [`Pattern::verify`] says why.
impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Stored::deserialize(deserializer)? {
            Stored { certificate: Some(certificate), target, sequence: None, observed: None, .. } => {
                let proved = Self::proved(certificate.clone(), target);
                Ok(proved.unwrap_or_else(|reason| Finding::Failed { certificate, target, reason }.into()))
            }
            Stored { certificate: None, target: None, sequence: Some(sequence), observed, .. } => {
                if observed.as_ref().is_some_and(|form| !form.fits(&sequence)) {
                    return Err(de::Error::custom(
                        "The stored terms do not bear out the stored pattern; load the sequence alone and ask for its pattern",
                    ));
                }
                Ok(Self::observed(sequence, observed))
            }
            _ => Err(de::Error::custom(
                "A stored pattern has either a certificate or a sequence; save it again",
            )),
        }
    }
}
