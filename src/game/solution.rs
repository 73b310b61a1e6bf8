//! The questions that any solution answers.

use super::{Id, Outcome, Solved, pack, unpack};
use crate::base::{Result, clipped, counted, defused, heed_stop, stopped};
use crate::positions::{Position, Value, label, value_of};
use std::fmt;
use std::sync::Arc;

/// A solved game. It answers for the starts and every position they reach, always from the view
/// of the player about to move, and gives an error for any other position.
///
/// ```
/// use backsolve::prelude::*;
/// let fifty = race(50, 1..=10).solve()?;
/// assert_eq!(fifty.outcome(0)?, Outcome::Win);
/// assert_eq!(fifty.winning_moves(10)?, [17]);
/// assert_eq!(fifty.remoteness(39)?, Some(2));
/// assert!(fifty.outcome(51).is_err());
/// # Ok::<(), Error>(())
/// ```
pub struct Solution<P> {
    pub(crate) solved: Arc<Solved>,
    codec: Codec<P>,
}

/// Translates between positions and ids.
pub(crate) struct Codec<P> {
    id: fn(&Solved, &P) -> Result<Option<Id>>,
    position: fn(&Solved, Id) -> P,
    value: fn(&P) -> Result<Value>,
}

impl Codec<u64> {
    pub const NUMBER: Self =
        Self { id: |_, &number| Ok(Some(number.into())), position: |_, id| id as u64, value: value_of };
}

impl Codec<(u64, u64)> {
    pub const PAIR: Self =
        Self { id: |_, &pair| Ok(Some(pack(pair))), position: |_, id| unpack(id), value: value_of };
}

impl Codec<Vec<u64>> {
    pub const HEAPS: Self = Self {
        id: |solved, heaps| solved.as_heaps().map(|game| game.admit(heaps)).transpose(),
        position: |solved, id| solved.as_heaps().map(|game| game.heaps(id)).unwrap_or_default(),
        value: value_of,
    };
}

impl<P: Position> Codec<P> {
    /// For an engine that numbers its positions.
    pub fn numbered() -> Self {
        Self {
            id: |solved, position| {
                Ok(solved.numbered().and_then(|all| all.typed().id(position)).map(Id::from))
            },
            position: |solved, id| {
                let positions = solved.numbered().expect("this codec's engine numbers its positions");
                positions.typed::<P>().positions[id as usize].clone()
            },
            value: value_of,
        }
    }
}

impl<P> Clone for Codec<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Codec<P> {}

impl<P> Solution<P> {
    pub(crate) fn new(solved: Solved, codec: Codec<P>) -> Self {
        Self { solved: Arc::new(solved), codec }
    }

    /// Who wins from `position`, as the player about to move sees it.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let fifty = race(50, 1..=10).solve()?;
    /// assert_eq!(fifty.outcome(39)?, Outcome::Loss);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn outcome(&self, position: P) -> Result<Outcome> {
        Ok(self.solved.outcome(self.id(&position)?))
    }

    /// Every winning move, as the positions moved to, in the table's order. From a splitting heap of over 100,000 they are
    /// those whose smaller part lies within the first period, of which all the others are shifts.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let fifty = race(50, 1..=10).solve()?;
    /// assert_eq!(fifty.winning_moves(0)?, [6]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn winning_moves(&self, position: P) -> Result<Vec<P>> {
        Ok(self.positions_of(&self.solved.winning_moves(self.id(&position)?)?))
    }

    /// How many moves remain when the winner hurries and the loser delays; `None` for a draw.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let fifty = race(50, 1..=10).solve()?;
    /// assert_eq!(fifty.remoteness(0)?, Some(9));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If positions outside [`Game::within`](crate::Game::within) could change the answer.
    pub fn remoteness(&self, position: P) -> Result<Option<u64>> {
        self.solved.exact_remoteness(self.id(&position)?)
    }

    /// Best play from `position` on, starting with it. Ties go to the first move in the rules'
    /// order, and a drawn line stops at its first repeated position.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let fifty = race(50, 1..=10).solve()?;
    /// assert_eq!(fifty.best_line(39)?, [39, 40, 50]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn best_line(&self, position: P) -> Result<Vec<P>> {
        Ok(self.positions_of(&self.solved.best_line(self.id(&position)?, usize::MAX)?))
    }

    /// The size of the Nim heap that `position` is equal to in any [`sum`](Self::sum).
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let fifty = race(50, 1..=10).solve()?;
    /// assert_eq!(fifty.grundy(47)?, 3);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Under misère; where there are cycles, cut-offs, or endings other than a loss; and where the
    /// position holds the turn, and the players' moves differ.
    pub fn grundy(&self, position: P) -> Result<u64> {
        self.solved.grundy(self.id(&position)?)
    }

    /// The positions that lose for the player about to move, in the table's order. In a race these
    /// are the stations: the numbers you want to say.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let fifty = race(50, 1..=10).solve()?;
    /// assert_eq!(fifty.losing()?, [6, 17, 28, 39, 50]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn losing(&self) -> Result<Vec<P>> {
        heed_stop();
        Ok(self.positions_of(&self.solved.losing()?))
    }

    /// How many rows the [`table`](Self::table) has.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let fifty = race(50, 1..=10).solve()?;
    /// assert_eq!(fifty.positions(), 51);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn positions(&self) -> u128 {
        heed_stop();
        self.solved.positions()
    }

    /// The position's id, or else its label.
    pub(crate) fn find(&self, position: &P) -> Result<Id, String> {
        self.id(position).map_err(|_| self.label(position))
    }

    fn label(&self, position: &P) -> String {
        (self.codec.value)(position).map_or_else(|_| "?".to_owned(), |value| clipped(&label(&value), 80))
    }

    pub(crate) fn id(&self, position: &P) -> Result<Id> {
        heed_stop();
        let id = (self.codec.id)(&self.solved, position)?.filter(|&id| self.solved.contains(id));
        id.ok_or_else(|| self.solved.outside(&self.label(position)))
    }

    pub(crate) fn position(&self, id: Id) -> P {
        heed_stop();
        (self.codec.position)(&self.solved, id)
    }

    pub(crate) fn positions_of(&self, ids: &[Id]) -> Vec<P> {
        ids.iter().map(|&id| self.position(id)).collect()
    }
}

impl<P> Clone for Solution<P> {
    fn clone(&self) -> Self {
        Self { solved: self.solved.clone(), codec: self.codec }
    }
}

/// Says who wins and how.
impl<P> fmt::Display for Solution<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", stopped(&self.solved.wording.title), self.solved.summary().join(" "))
    }
}

impl<P> fmt::Debug for Solution<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Solution(\"{}\", {})",
            defused(&self.solved.wording.title),
            counted(self.positions(), "position")
        )
    }
}
