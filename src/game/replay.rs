//! Best play, told move by move.

use super::{Id, Outcome, Solution, Solved};
use crate::base::{Result, abridged, counted, debug_as_display, wins};
use crate::positions::Picture;
use std::fmt;

const MOST_TOLD: usize = 120;
const MOST_DRAWN: usize = 61;
/// A longer line is not followed to its end, since only its first moves are told.
const MOST_FOLLOWED: usize = 10_000;

/// Best play in words, and in pictures if the game has any. Made by [`Solution::replay`].
///
/// ```
/// # use backsolve::prelude::*;
/// let story: Replay = race(5, 1..=3).solve()?.replay(0)?;
/// assert!(story.to_string().ends_with("A says 5: A wins."));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Replay {
    opening: String,
    moves: Vec<String>,
    /// What stands for the rest of a line that is too long to follow.
    rest: Option<String>,
    result: String,
    pub(crate) scenes: Vec<(Picture, String)>,
}

impl<P> Solution<P> {
    /// The [`best_line`](Self::best_line) from `position`, in words. A long one is abridged.
    /// The first of the players is the one to move from there.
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
    pub(crate) fn replay(&self, start: Id) -> Result<Replay> {
        let length = self.known_length(start)?;
        let is_long = length.is_some_and(|length| length > MOST_FOLLOWED as u64);
        let mut line = self.best_line(start, if is_long { MOST_TOLD } else { MOST_FOLLOWED + 1 })?;
        let mut rest = None;
        if is_long || line.len() > MOST_FOLLOWED + 1 {
            line.truncate(MOST_TOLD + 1);
            let in_all = length.map(|length| format!(" for {} in all", counted(length, "move")));
            rest = Some(format!(", and so on{}", in_all.unwrap_or_default()));
        }
        let [first, second] = self.wording.players();
        let turns = [[first, second], [second, first]].into_iter().cycle();
        let moves =
            line.windows(2).zip(turns).map(|(step, players)| match self.quoted_move(step[0], step[1]) {
                Some(name) => format!("{} plays {name}", players[0]),
                None => self.narration(self, step[0], step[1], players),
            });
        let opening = self.scene_setting(self, start);
        let result = match self.outcome(start) {
            Outcome::Win => wins(first),
            Outcome::Loss => wins(second),
            _ => "a draw".to_owned(),
        };
        Ok(Replay { opening, moves: moves.collect(), rest, result, scenes: self.scenes(&line)? })
    }

    /// The first positions of a line as pictures, each with a caption. Empty if the game has none.
    pub(crate) fn scenes(&self, line: &[Id]) -> Result<Vec<(Picture, String)>> {
        let mut scenes = Vec::new();
        for (number, &id) in line.iter().enumerate().take(MOST_DRAWN) {
            let caption = match number {
                0 => "start".to_owned(),
                _ => format!("{number}. {}", self.wording.players()[(number - 1) % 2]),
            };
            scenes.extend(self.picture(id)?.map(|picture| (picture, caption)));
        }
        Ok(scenes)
    }
}

impl Replay {
    pub(crate) fn moves(&self) -> usize {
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
