//! The [`Game`] that moves make, on the positions up to a corner.

use super::moves::MoveLister;
use super::range::ceilings;
use super::rulebook::widened;
use super::words::{move_name, position_label};
use crate::base::{Result, bail, error, grouped, heed_stop};
use crate::game::{Game, Outcome};
use serde::Serialize;
use std::sync::Arc;

/// No limit on positions lets a game have more starts than this.
const MOST_STARTS: u128 = 1 << 31;
const RUNAWAY_CURE: &str =
    "add a `where` line that bounds the numbers, or a `win if` or `lose if` that ends play";
/// How many positions, and moves from each, are looked at to tell a race.
const SAMPLES: u64 = 500;

pub(super) fn game<const N: usize>(mover: &MoveLister, corner: [u64; N]) -> Result<Game<[u64; N]>>
where
    [u64; N]: Serialize,
{
    let board = Arc::new(Region::new(mover, &corner)?);
    let array = |numbers: &[u64]| -> [u64; N] { std::array::from_fn(|index| numbers[index]) };
    let for_moves = board.clone();
    let for_names = board.clone();
    let for_endings = board.clone();
    let for_starts = board.clone();
    let book = &board.mover.book;
    let game = Game::fallible(array(&board.start), RUNAWAY_CURE, move |from, moves| {
        for_moves.mover.in_batches(&from, &mut |_, reached| {
            moves.extend_from_slice(reached.as_chunks().0);
            true
        })?;
        moves.sort_unstable();
        moves.dedup();
        Ok(())
    })
    .move_names(move |from, to| for_names.move_name(&from, &to))
    .with_own_ending(move |position, misere| for_endings.ending(&position, misere))
    .with_own_starts(board.count, move || for_starts.clone().starts().map(move |start| array(&start)))
    .columns(&book.names);
    let text = book.outline.text.clone();
    let game =
        game.with_text(move |misere| Ok(if misere { format!("{text}\nmisere") } else { text.clone() }));
    Ok(if book.misere { game.misere() } else { game })
}

/// All of [`game`] that is not generic.
struct Region {
    mover: MoveLister,
    corner: Vec<u64>,
    /// How many positions there are up to the corner, allowed or not.
    count: u128,
    start: Vec<u64>,
}

impl Region {
    fn new(mover: &MoveLister, asked: &[u64]) -> Result<Self> {
        mover.book.require_size(asked)?;
        let corner = Vec::from_iter(
            asked.iter().zip(ceilings(&mover.book)).map(|(&number, ceiling)| number.min(ceiling)),
        );
        let count = corner.iter().fold(1_u128, |count, &number| count.saturating_mul(u128::from(number) + 1));
        let label = position_label(asked);
        if count > MOST_STARTS {
            let limit = grouped(MOST_STARTS);
            bail!(
                "There are more than {limit} positions up to {label}; choose a smaller corner, or ask .prove()? about large positions."
            );
        }
        let mut board = Self { mover: mover.clone(), corner, count, start: Vec::new() };
        let start = (0..count).rev().find_map(|index| board.allowed(index));
        board.start = start
            .ok_or_else(|| error!("`where` allows no position up to {label}; choose a larger corner."))?;
        if !board.is_in_play(&board.start)
            && let Some(start) = board.start_of_race()
        {
            board.start = start;
        }
        Ok(board)
    }

    /// The stated start, or the first position in play as the numbers that rise are counted up from 0.
    fn start_of_race(&self) -> Option<Vec<u64>> {
        if let Some(start) = self.mover.book.start.clone().filter(|start| self.is_in_play(start)) {
            return Some(start);
        }
        let rising = self.rising();
        let with = |least: u64| {
            let numbers = self.start.iter().zip(&rising);
            Vec::from_iter(numbers.map(|(&last, &rises)| if rises { least.min(last) } else { last }))
        };
        (0..SAMPLES).map(with).find(|position| self.is_in_play(position))
    }

    /// For each number, whether some move raises it, and either none lowers it or no other number changes.
    fn rising(&self) -> Vec<bool> {
        let mut raised = vec![false; self.corner.len()];
        let mut lowered = raised.clone();
        // A large prime scatters the samples, and reaches every position of a small board.
        let samples =
            (0..SAMPLES).filter_map(|index| self.allowed(u128::from(index) * 4_294_967_291 % self.count));
        for from in samples.filter(|from| self.ending(from, false).is_none()) {
            let mut seen = 0;
            // A mistake in the rules is the solver's to report.
            let _ = self.mover.each(&from, &mut |_, to| {
                for axis in 0..from.len() {
                    raised[axis] |= to[axis] > from[axis];
                    lowered[axis] |= to[axis] < from[axis];
                }
                seen += 1;
                seen < SAMPLES
            });
        }
        let changing = raised.iter().zip(&lowered).filter(|(raised, lowered)| **raised || **lowered).count();
        raised.iter().zip(&lowered).map(|(&raised, &lowered)| raised && (!lowered || changing == 1)).collect()
    }

    /// Whether the position is allowed, and has a move to another.
    fn is_in_play(&self, position: &[u64]) -> bool {
        let mut has_move = false;
        if self.mover.book.allows(&widened(position)) && self.ending(position, false).is_none() {
            let listed = self.mover.each(position, &mut |_, to| {
                has_move |= to != position;
                !has_move
            });
            has_move |= listed.is_err();
        }
        has_move
    }

    /// The position at this index in dictionary order, if it is allowed.
    fn allowed(&self, index: u128) -> Option<Vec<u64>> {
        heed_stop();
        let mut rest = index as u64;
        let mut position = self.corner.clone();
        for number in position.iter_mut().rev() {
            let side = *number + 1;
            *number = rest % side;
            rest /= side;
        }
        self.mover.book.allows(&widened(&position)).then_some(position)
    }

    fn starts(self: Arc<Self>) -> impl Iterator<Item = Vec<u64>> {
        (0..self.count).filter_map(move |index| self.allowed(index))
    }

    fn ending(&self, position: &[u64], misere: bool) -> Option<Outcome> {
        self.mover.book.ending(&widened(position)).map(|is_win| Outcome::won_if(is_win != misere))
    }

    fn move_name(&self, from: &[u64], to: &[u64]) -> String {
        let book = &self.mover.book;
        let mut line = 0;
        // The solver has listed these moves already, so this cannot fail.
        let _ = self.mover.each(from, &mut |index, reached| {
            line = index;
            reached != to
        });
        move_name(book, &book.moves[line], from, to)
    }
}
