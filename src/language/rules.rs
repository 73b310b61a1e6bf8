//! The public face of rules as text, and the [`Game`] that they make.

use super::moves::MoveLister;
use super::parser::Origin;
use super::range::ceilings;
use super::rulebook::Rulebook;
use super::words::{move_name, position_label, rules_in_words};
use crate::base::{Result, bail, counted, debug_as_display, error, grouped, heed_stop};
use crate::game::outcome::Outcome;
use crate::game::statement::Game;
use serde::Serialize;
use std::fmt;
use std::sync::Arc;

/// No limit on positions lets a game have more starts than this.
const MOST_STARTS: u128 = 1 << 31;
const RUNAWAY_CURE: &str =
    "add a `where` line that bounds the numbers, or a `win if` or `lose if` that ends play";
/// How many positions, and moves from each, are looked at to tell a race.
const SAMPLES: u64 = 500;

/// The rules of a game as text, which can be solved like any [`Game`], and proved for every size.
///
/// A line is a move, `names -> expressions`, with an optional `if condition`; or `where condition`,
/// which gives the allowed positions; or `win if …` or `lose if …`, an ending for the mover; or
/// `misere`. Positions are whole numbers from 0, and any other letter is the mover's choice.
///
/// ```
/// use backsolve::prelude::*;
/// let race = Rules::new("n, t -> n + k, t if 1 <= k <= 10\n where n <= t");
/// assert_eq!(race.game([50, 50]).solve()?.winning_moves([0, 50])?, [[6, 50]]);
/// assert_eq!(race.prove()?.to_string(), "The mover loses exactly when 11 divides t − n. Proved for every size.");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Rules {
    mover: Result<MoveLister>,
}

impl Rules {
    /// Reads the rules. A mistake is reported when they are solved, proved or shown.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// assert!(Rules::new("n -> n - 1").to_string().contains("you may move to n − 1"));
    /// assert!(Rules::new("n -> n -").prove().is_err());
    /// ```
    pub fn new(text: impl AsRef<str>) -> Self {
        Self {
            mover: Rulebook::read(text.as_ref(), Origin::Typed).map(|book| MoveLister::new(Arc::new(book))),
        }
    }

    pub(crate) fn mover(&self) -> Result<&MoveLister> {
        self.mover.as_ref().map_err(Clone::clone)
    }

    /// The game from every allowed position up to `corner`, with its columns and moves named from
    /// the text. Play starts at the corner, or else at the last allowed position before it. A race, in which
    /// the numbers rise and the game is over at the corner, starts from their least values instead.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let sticks = Rules::new("n -> n - k if 1 <= k <= 3");
    /// assert_eq!(sticks.game([9]).solve()?.losing()?, [[0], [4], [8]]);
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    pub fn game<const N: usize>(&self, corner: [u64; N]) -> Game<[u64; N]>
    where
        [u64; N]: Serialize,
    {
        let board = match self.mover().and_then(|mover| Region::new(mover, &corner)) {
            Ok(board) => Arc::new(board),
            Err(error) => return Game::new(corner, |_| None).faulty(error.to_string()),
        };
        let array = |numbers: &[u64]| -> [u64; N] { std::array::from_fn(|index| numbers[index]) };
        let for_moves = board.clone();
        let for_names = board.clone();
        let for_endings = board.clone();
        let for_starts = board.clone();
        let book = &board.mover.book;
        let game = Game::fallible(array(&board.start), RUNAWAY_CURE, move |from, moves| {
            for_moves.mover.each(&from, &mut |_, to| {
                moves.push(array(to));
                true
            })?;
            moves.sort();
            moves.dedup();
            Ok(())
        })
        .move_names(move |from, to| for_names.move_name(&from, &to))
        .with_own_ending(move |position, misere| for_endings.ending(&position, misere))
        .with_own_starts(board.count, move || for_starts.clone().starts().map(move |start| array(&start)))
        .columns(&book.names)
        .described(self.to_string());
        if book.misere { game.misere() } else { game }
    }
}

/// The rules in words, as they were understood; or what is wrong with them.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.mover {
            Ok(mover) => f.write_str(&rules_in_words(&mover.book).join(" ")),
            Err(error) => error.fmt(f),
        }
    }
}

debug_as_display!(Rules);

pub(crate) fn widened(position: &[u64]) -> Vec<i128> {
    position.iter().map(|&number| number.into()).collect()
}

pub(crate) fn refuse_other_size(book: &Rulebook, position: &[u64]) -> Result<()> {
    if position.len() != book.size() {
        let wanted = counted(book.size(), "number");
        bail!(
            "A position of these rules has {wanted}, not {}; give [{}].",
            position.len(),
            book.names.join(", ")
        );
    }
    Ok(())
}

/// All of [`Rules::game`] that is not generic.
struct Region {
    mover: MoveLister,
    corner: Vec<u64>,
    /// How many positions there are up to the corner, allowed or not.
    count: u128,
    start: Vec<u64>,
}

impl Region {
    fn new(mover: &MoveLister, asked: &[u64]) -> Result<Self> {
        refuse_other_size(&mover.book, asked)?;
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

    /// The first position in play, as the numbers that rise are counted up from 0.
    fn start_of_race(&self) -> Option<Vec<u64>> {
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
        if self.mover.book.allowed.holds(&widened(position)) && self.ending(position, false).is_none() {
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
        self.mover.book.allowed.holds(&widened(&position)).then_some(position)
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
