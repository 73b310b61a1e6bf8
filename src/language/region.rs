//! The [`Game`] that moves make, on the positions up to a corner.

use super::moves::MoveLister;
use super::range::ceilings;
use super::rulebook::widened;
use super::words::{move_name, position_label};
use crate::base::{Result, bail, error, grouped, heed_stop};
use crate::game::{Game, Outcome};
use crate::positions::Position;
use std::cmp::Reverse;
use std::sync::Arc;

/// No limit on positions lets a game have more starts than this.
const MOST_STARTS: u128 = 1 << 31;
/// About as many operations as the solver spends on a move.
const SOLVING_A_MOVE: u64 = 20;
pub(crate) const RUNAWAY_CURE: &str =
    "add a `where` line that bounds the numbers, or a `win if` or `lose if` that ends play";

/// The positions that are solved: those up to a corner, the start, and all that they reach.
pub(crate) struct Region {
    pub(super) mover: MoveLister,
    pub(super) corner: Vec<u64>,
    /// How many positions there are up to the corner, allowed or not.
    pub(super) count: u128,
    pub(super) start: Vec<u64>,
}

impl Region {
    /// Play starts at the last allowed position, unless a race is over there.
    pub fn up_to(mover: &MoveLister, asked: &[u64]) -> Result<Self> {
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
        if !board.is_in_play(&board.start) {
            let stated = mover.book.start.clone().filter(|start| board.is_in_play(start));
            if let Some(start) = stated.or_else(|| board.start_of_race(&board.rising())) {
                board.start = start;
            }
        }
        Ok(board)
    }

    /// Only what play can reach from `start`.
    pub fn reached_from(mover: &MoveLister, start: &[u64]) -> Self {
        Self { mover: mover.clone(), corner: start.to_vec(), count: 0, start: start.to_vec() }
    }

    pub fn start(&self) -> &[u64] {
        &self.start
    }

    pub fn starting_at(self, start: &[u64]) -> Self {
        Self { start: start.to_vec(), ..self }
    }

    /// As [`Rules::game_on`](super::rules::Rules::game_on), with no title or description.
    pub(super) fn game<P: Position + AsRef<[u64]>>(
        self,
        position: impl Fn(&[u64]) -> P + Copy + Send + Sync + 'static,
        tally: impl Fn(u64) -> Result<()> + Send + Sync + 'static,
    ) -> Game<P> {
        let board = Arc::new(self);
        let for_moves = board.clone();
        let for_names = board.clone();
        let for_endings = board.clone();
        let for_starts = board.clone();
        let book = &board.mover.book;
        let list = move |from: P, moves: &mut Vec<P>| {
            let operations = for_moves.mover.in_batches(from.as_ref(), &mut |_, reached| {
                moves.extend(reached.chunks_exact(from.as_ref().len()).map(position));
                true
            })?;
            put_in_order(moves, &from);
            tally(operations + SOLVING_A_MOVE * moves.len() as u64)
        };
        let game = Game::fallible(position(&board.start), RUNAWAY_CURE, list)
            .move_names(move |from, to| for_names.move_name(from.as_ref(), to.as_ref()))
            .with_own_ending(move |here, misere| for_endings.ending(here.as_ref(), misere))
            .with_own_starts(board.count, move || {
                for_starts.clone().starts().map(move |start| position(&start))
            })
            .columns(&book.names);
        let text = book.outline.text.clone();
        let game =
            game.with_text(move |misere| Ok(if misere { format!("{text}\nmisere") } else { text.clone() }));
        if book.misere { game.misere() } else { game }
    }

    /// The position at this index in dictionary order, if it is allowed.
    pub(super) fn allowed(&self, index: u128) -> Option<Vec<u64>> {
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

    pub(super) fn ending(&self, position: &[u64], misere: bool) -> Option<Outcome> {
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

/// Lists each move once. From a heap, the least take is first: it reads better, and keeps the stack shallow.
fn put_in_order<P: AsRef<[u64]> + PartialEq>(moves: &mut Vec<P>, from: &P) {
    match (from.as_ref(), moves.first().map(P::as_ref)) {
        ([heap], Some([first])) if first < heap => moves.sort_unstable_by_key(|to| Reverse(to.as_ref()[0])),
        _ => moves.sort_unstable_by(|one, other| one.as_ref().cmp(other.as_ref())),
    }
    moves.dedup();
}
