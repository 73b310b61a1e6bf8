//! Solving moves for a report, which learns only from the text how many numbers a position has.

use crate::base::{Result, bail, error, grouped};
use crate::game::Solution;
use crate::language::region::{RUNAWAY_CURE, Region};
use crate::language::rules::Rules;
use crate::language::tokens::is_marked;
use crate::language::words::position_label;
use serde::ser::{Serialize, SerializeTuple, Serializer};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

// A report is read at once, so it gives up sooner than `solve` does.
const MOST_POSITIONS: u64 = 2_000_000;
const MOST_OPERATIONS: u64 = 600_000_000;

/// A position, which reads as `7` or `(3, 5)`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct AnyNumbers(Box<[u64]>);

impl AsRef<[u64]> for AnyNumbers {
    fn as_ref(&self) -> &[u64] {
        &self.0
    }
}

impl Serialize for AnyNumbers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let [only] = *self.0 {
            return serializer.serialize_u64(only);
        }
        let mut tuple = serializer.serialize_tuple(self.0.len())?;
        self.0.iter().try_for_each(|number| tuple.serialize_element(number))?;
        tuple.end()
    }
}

pub(super) fn solve(rules: &Rules, region: Region) -> Result<Solution<AnyNumbers>> {
    let allowance = Arc::new(AtomicU64::new(MOST_OPERATIONS));
    let left = allowance.clone();
    let from = position_label(region.start());
    let too_slow = error!("From {from} there are too many moves for a report; start from smaller numbers.");
    let tally =
        move |operations| match left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(operations)) {
            Ok(_) => Ok(()),
            Err(_) => Err(too_slow.clone()),
        };
    // From so far off, play either falls fast or cannot be followed at all.
    let is_far = region.start().iter().any(|&number| number > MOST_POSITIONS);
    let limit = if is_far { MOST_POSITIONS / 20 } else { MOST_POSITIONS };
    let game = rules.game_on(region, |numbers| AnyNumbers(numbers.into()), tally);
    let solution = game.limit(limit).solve();
    // The views list moves again, within limits of their own.
    allowance.store(u64::MAX, Relaxed);
    match solution {
        // The solver's advice is for a call that a report does not have.
        Err(error) if !is_marked(&error) && error.to_string().contains(".limit(") => bail!(
            "Play from {from} reaches over {} positions, too many for a report; use smaller numbers, or if play can jump past its end or has none, {RUNAWAY_CURE}.",
            grouped(limit)
        ),
        other => other,
    }
}
