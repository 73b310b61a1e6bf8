//! Who wins.

use serde::Serialize;
use std::fmt;

/// What a position is worth to the player about to move, when both play their best.
///
/// ```
/// # use backsolve::prelude::*;
/// assert_eq!(subtraction(4, 1..=3).solve()?.outcome(4)?, Outcome::Loss);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The player about to move can force a win.
    Win,
    /// The player about to move loses whatever they do.
    Loss,
    /// Neither can force a win: play ends in a tie or goes on for ever.
    Draw,
    /// The answer depends on positions outside [`Game::within`](crate::Game::within).
    Unknown,
}

impl Outcome {
    pub(crate) const ALL: [Self; 4] = [Self::Win, Self::Loss, Self::Draw, Self::Unknown];

    pub(crate) fn letter(self) -> char {
        ['W', 'L', 'D', '?'][self as usize]
    }

    /// What the player to move does, for a legend.
    pub(crate) fn verb(self) -> &'static str {
        ["wins", "loses", "draws", "unknown"][self as usize]
    }

    /// 0 for the player to move, and 1 for the other.
    pub(crate) fn winning_seat(self) -> Option<usize> {
        match self {
            Self::Win => Some(0),
            Self::Loss => Some(1),
            Self::Draw | Self::Unknown => None,
        }
    }

    /// The same result as the other player sees it.
    pub(crate) fn flipped(self) -> Self {
        match self {
            Self::Win => Self::Loss,
            Self::Loss => Self::Win,
            other => other,
        }
    }

    pub(crate) fn won_if(wins: bool) -> Self {
        if wins { Self::Win } else { Self::Loss }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Unknown => "unknown",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
