//! The format version that everything stored through serde carries.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const CURRENT: u64 = 1;

/// A field that writes the current format version and refuses to load any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Version;

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(CURRENT)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u64::deserialize(deserializer)? {
            CURRENT => Ok(Self),
            other => Err(de::Error::custom(format!(
                "This is format version {other}, and this backsolve reads version {CURRENT}; upgrade backsolve to open it"
            ))),
        }
    }
}

/// Why something does not load. Serde may add the place, so the sentence loses its full stop.
pub(crate) fn refusal<E: de::Error>(error: super::error::Error) -> E {
    E::custom(error.to_string().trim_end_matches('.'))
}
