//! Any game, from a start and a move function.

use super::outcome::Outcome;
use super::wording::{Idiom, Names, Wording, naming_options};
use crate::base::error::{Result, debug_as_display};
use crate::base::words::{clipped, stopped};
use crate::positions::budget::{gather_starts, weight};
use crate::positions::coordinates::{Value, label};
use crate::positions::graph::{self, Shell};
use crate::positions::picture::Picture;
use crate::positions::reading::Reading;
use serde::Serialize;
use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

/// Hands over the moves from a position a batch at a time, until the receiver returns false.
type Moves<P> = dyn Fn(P, &mut Vec<P>, &mut dyn FnMut(&mut Vec<P>) -> bool) -> Result<()> + Send + Sync;
/// A built-in game's own ending. It is told whether play is misère, and nothing flips its answer.
type OwnEnding<P> = dyn Fn(P, bool) -> Option<Outcome> + Send + Sync;
/// A built-in game's starts, which are listed only once the limit is known.
type OwnStarts<P> = dyn Fn() -> Box<dyn Iterator<Item = P>> + Send + Sync;
type Question<P, Answer> = Option<Arc<dyn Fn(P) -> Answer + Send + Sync>>;

/// The rules of any two-player game: a start, and the positions that one move can reach.
///
/// Turns alternate, and a player with no move loses unless [`ending`](Self::ending) says otherwise.
/// A position is any `Clone + Eq + Hash + Serialize` value.
///
/// ```
/// use backsolve::prelude::*;
/// // Take 1 to 5 sticks of 22, never the number just taken.
/// let sticks = Game::new((22_u32, 0), |(left, last)| {
///     (1..=5).filter(move |&k| k <= left && k != last).map(move |k| (left - k, k))
/// });
/// let solution = sticks.columns(["left", "last"]).solve()?;
/// assert_eq!(solution.winning_moves((22, 0))?, [(19, 3), (20, 2), (21, 1)]);
/// # Ok::<(), Error>(())
/// ```
pub struct Game<P> {
    /// The first batch holds only the main start.
    pub(crate) starts: Vec<Arc<Vec<P>>>,
    pub(crate) moves: Arc<Moves<P>>,
    pub(crate) ending: Question<P, Option<Outcome>>,
    pub(crate) own_ending: Option<Arc<OwnEnding<P>>>,
    pub(crate) own_starts: Option<Arc<OwnStarts<P>>>,
    pub(crate) within: Question<P, bool>,
    pub(crate) reading: Reading<P>,
    pub(crate) options: Options,
    pub(crate) shell: Shell<P>,
    weight: fn(&P) -> u64,
}

/// The settings that do not depend on the type of position.
#[derive(Clone, Default)]
pub(crate) struct Options {
    pub misere: bool,
    pub limit: Option<u64>,
    /// How many starts a built-in game has of its own.
    pub own_start_count: u128,
    /// The far corner of those starts, if they are all that was asked for and fill a grid from (1, 1).
    pub own_grid: Option<[u64; 2]>,
    pub names: Names,
    pub idiom: Idiom,
    pub columns: Option<Vec<String>>,
    /// Why these rules cannot be solved, found by an option that may not fail.
    pub fault: Option<String>,
    /// How to mend rules that run away, if they are not closures.
    pub cure: Option<&'static str>,
}

// Only `new` has bounds on `P`: evcxr's type inference cannot see a derive in a cell.
impl<P> Game<P> {
    pub(crate) const BATCH_SIZE: usize = if std::mem::needs_drop::<P>() { 64 } else { 256 };
    /// A position that owns memory may be huge, so a batch of them is handed over once it holds this much.
    const BATCH_BYTES: u64 = 1 << 16;

    /// A game that begins at `start`, where `moves` lists the positions one move away.
    pub fn new<I>(start: P, moves: impl Fn(P) -> I + Send + Sync + 'static) -> Self
    where
        P: Clone + Eq + Hash + Serialize + Send + Sync + 'static,
        I: IntoIterator<Item = P>,
    {
        let in_batches = move |from, batch: &mut Vec<P>, take: &mut dyn FnMut(&mut Vec<P>) -> bool| {
            // Held by value, and pushed to only when there is room, the batch stays in registers.
            let rest = moves(from).into_iter().try_fold(
                (std::mem::take(batch), 0),
                |(mut some, mut bytes), next| {
                    if std::mem::needs_drop::<P>() {
                        bytes += weight(&next);
                    }
                    // A batch of `()` would never be full.
                    if size_of::<P>() > 0 && some.len() < some.capacity() && bytes < Self::BATCH_BYTES {
                        some.push(next);
                        return Some((some, bytes));
                    }
                    Self::hand_over(some, next, take).map(|emptied| (emptied, 0))
                },
            );
            if let Some((some, _)) = rest {
                *batch = some;
                take(batch);
            }
            Ok(())
        };
        Self {
            starts: vec![Arc::new(vec![start])],
            moves: Arc::new(in_batches),
            ending: None,
            own_ending: None,
            own_starts: None,
            within: None,
            reading: Reading::default(),
            options: Options::default(),
            shell: graph::shell(),
            weight,
        }
    }

    /// A game whose rules add all the moves to a list, or return a mistake of their own.
    pub(crate) fn fallible(
        start: P,
        cure: &'static str,
        list: impl Fn(P, &mut Vec<P>) -> Result<()> + Send + Sync + 'static,
    ) -> Self
    where
        P: graph::Position,
    {
        let mut game = Self::new(start, |_| None);
        game.options.cure = Some(cure);
        game.moves = Arc::new(move |from, batch, take| {
            list(from, batch)?;
            take(batch);
            Ok(())
        });
        game
    }

    /// Gives `take` a full batch, and returns the next one begun, if more moves are wanted.
    #[cold]
    #[inline(never)]
    fn hand_over(mut batch: Vec<P>, next: P, take: &mut dyn FnMut(&mut Vec<P>) -> bool) -> Option<Vec<P>> {
        take(&mut batch).then(|| {
            batch.reserve_exact(Self::BATCH_SIZE);
            batch.push(next);
            batch
        })
    }

    /// Solves from these positions too. For more than 20 million, a [`limit`](Self::limit) must come first.
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn starts(&self, more_positions: impl IntoIterator<Item = P>) -> Self {
        match gather_starts(more_positions, self.options.limit, self.weight) {
            Ok(batch) => self.with(|game| {
                game.starts.push(Arc::new(batch));
                game.options.own_grid = None;
            }),
            Err(sentence) => self.faulty(sentence),
        }
    }

    /// Ends the game wherever `ending` gives an outcome, which is for the player about to move.
    /// It is asked before anything else; [`Outcome::Draw`] is a tie. A second call replaces the
    /// first, but a built-in game's own endings always stay.
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn ending(&self, ending: impl Fn(P) -> Option<Outcome> + Send + Sync + 'static) -> Self {
        self.with(|game| game.ending = Some(Arc::new(ending)))
    }

    /// Explores only the positions that pass. What depends on the others is [`Outcome::Unknown`].
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn within(&self, inside: impl Fn(P) -> bool + Send + Sync + 'static) -> Self {
        self.with(|game| game.within = Some(Arc::new(inside)))
    }

    /// Swaps the winner and the loser of every finished game. A second call changes nothing.
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn misere(&self) -> Self {
        self.with(|game| game.options.misere = true)
    }

    /// Allows this many positions instead of 20 million, and lifts the 15-second time limit.
    /// Above 20 million, the limits on memory and on moves grow in proportion.
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn limit(&self, positions: u64) -> Self {
        self.with(|game| game.options.limit = Some(positions))
    }

    naming_options!(options.names);

    /// What a position is called in sentences, charts and widgets.
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn label(&self, label: impl Fn(P) -> String + Send + Sync + 'static) -> Self {
        self.with(|game| game.reading.label = Some(Arc::new(label)))
    }

    /// What the move from one position to another is called, such as "heal" or "take 3".
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn move_names(&self, name: impl Fn(P, P) -> String + Send + Sync + 'static) -> Self {
        self.with(|game| game.reading.move_name = Some(Arc::new(move |(from, to)| name(from, to))))
    }

    /// Draws a position as a board of up to 20 by 20: a line for each row, a character for each
    /// square, and `.` for an empty one. The game is then played by picking squares.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let walk = Game::new(3_usize, |at| 0..at).board(|at| format!("{}@{}", ".".repeat(at), ".".repeat(3 - at)));
    /// assert_eq!(walk.solve()?.replay(3)?.to_string(), "A is to move from ...@. A moves to @...: A wins.");
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn board(&self, board: impl Fn(P) -> String + Send + Sync + 'static) -> Self {
        self.with(|game| {
            game.reading.picture = Some(Arc::new(move |position| Picture::board(&board(position))))
        })
    }

    /// Draws a position as up to 20 heaps of up to 100 counters, in place of any [`board`](Self::board).
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn heaps(&self, heaps: impl Fn(P) -> Vec<u64> + Send + Sync + 'static) -> Self {
        self.with(|game| {
            game.reading.picture = Some(Arc::new(move |position| Picture::heaps(heaps(position))))
        })
    }

    /// Names the position's coordinates, for table columns and chart axes.
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn columns(&self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.with(|game| {
            game.options.columns = Some(names.into_iter().map(Into::into).collect());
            game.options.idiom.axes = None;
        })
    }

    pub(crate) fn with_own_starts<I>(
        &self,
        count: u128,
        starts: impl Fn() -> I + Send + Sync + 'static,
    ) -> Self
    where
        I: Iterator<Item = P> + 'static,
    {
        self.with(|game| {
            game.options.own_start_count = count;
            game.own_starts = Some(Arc::new(move || Box::new(starts())));
        })
    }

    pub(crate) fn with_own_ending(
        &self,
        ending: impl Fn(P, bool) -> Option<Outcome> + Send + Sync + 'static,
    ) -> Self {
        self.with(|game| game.own_ending = Some(Arc::new(ending)))
    }

    pub(crate) fn faulty(&self, sentence: String) -> Self {
        self.with(|game| game.options.fault = Some(sentence))
    }

    /// Takes on a built-in game's names, and its title.
    pub(crate) fn with_names(&self, names: &Names, title: String) -> Self {
        self.with(|game| game.options.names = Names { title: Some(title), ..names.clone() })
    }

    pub(crate) fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut game = self.clone();
        change(&mut game);
        game
    }

    pub(crate) fn start_value(&self) -> Result<Value> {
        (self.shell.value)(&self.starts[0][0])
    }

    pub(crate) fn wording(&self) -> Result<Wording> {
        let Options { names, idiom, .. } = &self.options;
        let title = names.title.clone().unwrap_or_else(|| "Your game".to_owned());
        Wording::new(title, self.sentence(), names, *idiom)
    }

    /// The rules in a sentence, without the title.
    fn sentence(&self) -> String {
        if let Some(sentence) = &self.options.names.rules {
            return sentence.clone();
        }
        let given = self.reading.given();
        let start = match self.start_value() {
            Ok(start) if !given.labels && !given.pictures => clipped(&label(&start), 80),
            _ => "the start".to_owned(),
        };
        let stuck = if self.options.misere { "wins" } else { "loses" };
        let has_endings = self.ending.is_some() || self.own_ending.is_some();
        let endings = if has_endings { ", unless the rules end the game first" } else { "" };
        format!("Two players move in turn from {start}; a player with no move {stuck}{endings}.")
    }
}

impl<P> Clone for Game<P> {
    fn clone(&self) -> Self {
        Self {
            starts: self.starts.clone(),
            moves: self.moves.clone(),
            ending: self.ending.clone(),
            own_ending: self.own_ending.clone(),
            own_starts: self.own_starts.clone(),
            within: self.within.clone(),
            reading: self.reading.clone(),
            options: self.options.clone(),
            ..*self
        }
    }
}

impl<P> fmt::Display for Game<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(title) = &self.options.names.title {
            write!(f, "{} ", stopped(title))?;
        }
        f.write_str(&self.sentence())
    }
}

debug_as_display!(Game<P>);
