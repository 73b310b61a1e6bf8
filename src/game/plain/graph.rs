//! Asking a game's closures about a position, and numbering what they answer.

use crate::base::Result;
use crate::game::{Game, Outcome, Play};
use crate::positions::{Explorer, Halt, Numbered, Position, Spent};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// What the rules say about a position.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Status {
    /// The game is over, with this outcome for the player to move.
    End(Outcome),
    /// Outside `within`, so not explored.
    Outside,
    /// There is at least one move.
    Open,
}

pub(crate) trait Graph: Numbered {
    /// Appends the moves from `id` to `moves`, numbering the positions that are new.
    fn discover(&mut self, id: u32, moves: &mut Vec<u32>) -> Result<Status, Halt>;
    /// Like `discover`, once all are numbered. `None` if the rules now lead somewhere new.
    fn revisit(&self, id: u32, moves: &mut Vec<u32>) -> Option<Status>;
}

/// Keeps a flag raised while it lives, so that a panic lowers it too.
struct Raised<'a>(&'a AtomicBool);

impl Drop for Raised<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.store(false, Relaxed);
    }
}

impl<P: Clone> Play<P> {
    /// Applies the rules to a position, handing its moves to `take`.
    fn apply(
        &self,
        position: P,
        batch: &mut Vec<P>,
        take: &mut dyn FnMut(&mut Vec<P>) -> bool,
    ) -> Result<Status> {
        let end = |outcome: Outcome| Status::End(if self.misere { outcome.flipped() } else { outcome });
        match self.ending.as_ref().and_then(|ending| ending(position.clone())) {
            Some(Outcome::Unknown) => return Ok(Status::Outside),
            Some(outcome) => return Ok(end(outcome)),
            None => {}
        }
        if let Some(outcome) =
            self.own_ending.as_ref().and_then(|ending| ending(position.clone(), self.misere))
        {
            return Ok(Status::End(outcome));
        }
        if self.within.as_ref().is_some_and(|within| !within(position.clone())) {
            return Ok(Status::Outside);
        }
        let mut any = false;
        (self.moves)(position, batch, &mut |batch| {
            any |= !batch.is_empty();
            take(batch)
        })?;
        Ok(if any { Status::Open } else { end(Outcome::Loss) })
    }
}

/// The explorer keeps a batch beside the rules, to use again for each position.
impl<P: Position> Graph for Explorer<P, (Play<P>, Vec<P>)> {
    fn discover(&mut self, id: u32, moves: &mut Vec<u32>) -> Result<Status, Halt> {
        let position = self.turn_to(id);
        let Self { rules: (play, batch), numbering, is_numbering, .. } = self;
        let most = moves.len() as u64 + numbering.budget.moves_from_one;
        let mut result = Ok(());
        let status = play.apply(position, batch, &mut |batch| {
            is_numbering.store(true, Relaxed);
            let _numbering = Raised(is_numbering);
            result = numbering.number_all(batch, moves);
            if moves.len() as u64 > most {
                result = Err(Spent::Moves);
            }
            result.is_ok()
        });
        result?;
        status.map_err(Halt::Mistake)
    }

    fn revisit(&self, id: u32, moves: &mut Vec<u32>) -> Option<Status> {
        let mut batch = Vec::with_capacity(Game::<P>::BATCH_SIZE);
        let mut known = true;
        let status = self.rules.0.apply(self.position(id), &mut batch, &mut |batch| {
            known = self.numbering.look_up(batch, moves);
            batch.clear();
            known
        });
        status.ok().filter(|_| known)
    }
}
