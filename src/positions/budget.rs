//! How much a closure game may use before it is taken for a slip in the rules.

use std::hash::{Hash, Hasher};
use std::time::Duration;

pub(super) const DEFAULT_POSITIONS: u64 = 20_000_000;
/// Ids are `u32`, and the largest few mark special cases.
const MOST_POSITIONS: u64 = u32::MAX as u64 - 8;
/// The estimate can be out by a factor of three, and must still stay under 4 GB.
const DEFAULT_BYTES: u64 = 1 << 30;

#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub positions: u64,
    pub moves_from_one: u64,
    pub bytes: u64,
    pub bytes_of_one: u64,
    /// `None` once the user has chosen a limit, and with it to wait.
    pub time: Option<Duration>,
    /// How to mend rules that run away, if they are not closures.
    pub cure: Option<&'static str>,
}

impl Budget {
    pub fn new(limit: Option<u64>) -> Self {
        let positions = limit.unwrap_or(DEFAULT_POSITIONS).min(MOST_POSITIONS);
        let scale = positions.max(DEFAULT_POSITIONS);
        let bytes = DEFAULT_BYTES * scale / DEFAULT_POSITIONS;
        Self {
            positions,
            moves_from_one: scale / 10,
            bytes,
            bytes_of_one: bytes / 1024,
            time: limit.is_none().then_some(Duration::from_secs(15)),
            cure: None,
        }
    }
}

/// The part of a [`Budget`] that ran out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spent {
    Positions,
    Moves,
    Bytes,
    /// One position alone is too large.
    BytesOfOne,
    Time,
}

/// Roughly the memory a position holds, judged by what it feeds a hasher.
pub(crate) fn weight<P: Hash>(position: &P) -> u64 {
    let mut scales = Scales(size_of::<P>() as u64);
    if std::mem::needs_drop::<P>() {
        position.hash(&mut scales);
    }
    scales.0
}

struct Scales(u64);

impl Hasher for Scales {
    fn finish(&self) -> u64 {
        self.0
    }

    // Strings and slices arrive here, and so does a collection's length: each is an allocation.
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len() as u64 + 24;
    }

    fn write_u8(&mut self, _: u8) {
        self.0 += 2;
    }

    fn write_u32(&mut self, _: u32) {
        self.0 += 4;
    }

    fn write_u64(&mut self, _: u64) {
        self.0 += 8;
    }
}
