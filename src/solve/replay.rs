//! Best play, told move by move.

use super::engine::{Id, unpack};
use super::solution::Solution;
use super::solved::{Solved, Solver};
use crate::error::{Result, debug_as_display};
use crate::rules::Outcome;
use crate::text::{abridged, counted};
use num_bigint::BigInt;
use std::fmt;

const MOST_TOLD: usize = 120;
/// A longer line is not followed to its end, since only its first moves are told.
const MOST_FOLLOWED: usize = 10_000;

/// Best play in words, between A, who moves first, and B. Made by [`Solution::replay`].
#[derive(Clone)]
pub struct Replay {
    opening: String,
    moves: Vec<String>,
    /// What stands for the rest of a line that is too long to follow.
    rest: Option<String>,
    result: &'static str,
}

impl<P> Solution<P> {
    /// The [`best_line`](Self::best_line) from `position`, in words. A long one is abridged.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let story = attrition(9, 9).solve()?.replay((5, 7))?.to_string();
    /// assert_eq!(story, "A has 5 and B has 7. B falls to 2, A falls to 3, B falls to −1: A wins.");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn replay(&self, position: P) -> Result<Replay> {
        self.solved.replay(self.id(&position)?)
    }
}

impl Solved {
    pub(super) fn replay(&self, start: Id) -> Result<Replay> {
        let length = self.exact_remoteness(start)?;
        let is_long = length.is_some_and(|length| length > MOST_FOLLOWED as u64);
        let mut line = self.best_line(start, if is_long { MOST_TOLD } else { MOST_FOLLOWED + 1 })?;
        let mut rest = None;
        if is_long || line.len() > MOST_FOLLOWED + 1 {
            line.truncate(MOST_TOLD + 1);
            let in_all = length.map(|length| format!(" for {} in all", counted(length, "move")));
            rest = Some(format!(", and so on{}", in_all.unwrap_or_default()));
        }
        let told = line.windows(2).zip([("A", "B"), ("B", "A")].into_iter().cycle()).map(
            |(step, (mover, other))| match self.points_left(step[0]) {
                Some(points) => format!("{other} falls to {points}"),
                None if self.is_race() => {
                    format!("{mover} says {}", self.name(self.spoken(step[0], step[1])))
                }
                None => format!("{mover} moves to {}", self.name(step[1])),
            },
        );
        let opening = match (self.is_duel(), unpack(start)) {
            (true, (a, b)) => format!("A has {a} and B has {b}."),
            (false, _) => format!("A is to move from {}.", self.name(start)),
        };
        let result = match self.outcome(start) {
            Outcome::Win => "A wins",
            Outcome::Loss => "B wins",
            _ => "a draw",
        };
        Ok(Replay { opening, moves: told.collect(), rest, result })
    }

    /// In Attrition, the defender's points after the attack from `id`, which may be negative.
    pub(crate) fn points_left(&self, id: Id) -> Option<String> {
        let Solver::Duel(duel) = &self.solver else { return None };
        let (mover, other) = unpack(id);
        Some(
            (BigInt::from(other) - BigInt::from(mover) * duel.rules.multiplier).to_string().replace('-', "−"),
        )
    }
}

impl Replay {
    pub(super) fn moves(&self) -> usize {
        self.moves.len()
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = if self.moves.is_empty() {
            "Nobody moves".to_owned()
        } else {
            abridged(&self.moves, MOST_TOLD, ", ", String::clone)
        };
        write!(f, "{} {moves}{}: {}.", self.opening, self.rest.as_deref().unwrap_or_default(), self.result)
    }
}

debug_as_display!(Replay);
