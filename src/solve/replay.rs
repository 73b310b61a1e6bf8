//! Best play, told move by move.

use super::engine::{Id, unpack};
use super::solution::Solution;
use super::solved::{Solved, Solver};
use crate::error::{Result, debug_as_display};
use crate::rules::Outcome;
use crate::text::abridged;
use num_bigint::BigInt;
use std::fmt;

/// Best play in words, between A, who moves first, and B. Made by [`Solution::replay`].
#[derive(Clone)]
pub struct Replay {
    opening: String,
    moves: Vec<String>,
    result: &'static str,
}

impl<P> Solution<P> {
    /// The [`best_line`](Self::best_line) from `position`, in words.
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
        let line = self.best_line(start)?;
        let told = line.windows(2).zip([("A", "B"), ("B", "A")].into_iter().cycle()).map(
            |(step, (mover, other))| match self.points_left(step[0]) {
                Some(points) => format!("{other} falls to {points}"),
                None if self.is_race() => format!("{mover} says {}", self.name(step[1])),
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
        Ok(Replay { opening, moves: told.collect(), result })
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
            abridged(&self.moves, 120, ", ", String::clone)
        };
        write!(f, "{} {moves}: {}.", self.opening, self.result)
    }
}

debug_as_display!(Replay);
