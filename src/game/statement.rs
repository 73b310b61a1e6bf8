//! Any game, from a start and a move function.

use super::plain::graph::Graph;
use super::{Codec, Idiom, Outcome, Plain, Solution, Solved, Wording, players_option};
use crate::base::{Error, Result, clipped, debug_as_display, stopped};
use crate::positions::{Closure, Explorer, Position, Statement, label, slips, statement_options, weight};
use serde::Serialize;
use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

/// Hands over the moves from a position a batch at a time, until the receiver returns false.
type Moves<P> = dyn Fn(P, &mut Vec<P>, &mut dyn FnMut(&mut Vec<P>) -> bool) -> Result<()> + Send + Sync;
/// A built-in game's own ending. It is told whether play is misère, and nothing flips its answer.
type OwnEnding<P> = dyn Fn(P, bool) -> Option<Outcome> + Send + Sync;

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
#[must_use = "an option makes a changed copy, and leaves these rules as they were"]
pub struct Game<P> {
    statement: Statement<P>,
    play: Play<P>,
    pub(crate) options: Options,
    graph: fn(&Self) -> Box<dyn Graph>,
    codec: Codec<P>,
}

/// The rules that decide who wins.
pub(super) struct Play<P> {
    pub moves: Arc<Moves<P>>,
    pub ending: Closure<P, Option<Outcome>>,
    pub own_ending: Option<Arc<OwnEnding<P>>>,
    pub within: Closure<P, bool>,
    pub misere: bool,
}

/// What a game has beside its statement, whatever the type of position.
#[derive(Clone, Default)]
pub(crate) struct Options {
    pub players: Option<[String; 2]>,
    pub idiom: Idiom,
    /// How many starts a built-in game has of its own.
    own_start_count: u128,
    /// The far corner of those starts, if they fill a grid from (1, 1).
    pub own_grid: Option<[u64; 2]>,
    /// The same rules as text, for every size, given whether play is misère.
    text: Closure<bool, Result<String>>,
    /// A title and the rules in a sentence, for where the user gives none, given whether play is misère.
    usual_words: Closure<bool, [Option<String>; 2]>,
}

impl<P> Game<P> {
    pub(super) const BATCH_SIZE: usize = if std::mem::needs_drop::<P>() { 64 } else { 256 };
    /// A position that owns memory may be huge, so a batch of them is handed over once it holds this much.
    const BATCH_BYTES: u64 = 1 << 16;

    /// A game that begins at `start`, where `moves` lists the positions one move away.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let halving = Game::new(6_u64, |n| if n > 0 { vec![n - 1, n / 2] } else { vec![] });
    /// assert_eq!(halving.solve()?.losing()?, [0, 2, 6]);
    /// # Ok::<(), Error>(())
    /// ```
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
        let moves = Arc::new(in_batches);
        Self {
            statement: Statement::new(start),
            play: Play { moves, ending: None, own_ending: None, within: None, misere: false },
            options: Options::default(),
            graph: |game| Box::new(Explorer::new(&game.statement, (game.play.clone(), Vec::new()))),
            codec: Codec::numbered(),
        }
    }

    /// A game whose rules add all the moves to a list, or return a mistake of their own.
    pub(crate) fn fallible(
        start: P,
        cure: &'static str,
        list: impl Fn(P, &mut Vec<P>) -> Result<()> + Send + Sync + 'static,
    ) -> Self
    where
        P: Position,
    {
        let mut game = Self::new(start, |_| None);
        game.statement.settings.cure = Some(cure);
        game.play.moves = Arc::new(move |from, batch, take| {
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

    statement_options!("Game::new(3_u64, |n| n.checked_sub(1))");
    players_option!("Game::new(3_u64, |n| n.checked_sub(1))", options);

    /// Ends the game wherever `ending` gives an outcome, which is for the player about to move.
    /// It is asked before anything else; [`Outcome::Draw`] is a tie. A second call replaces the
    /// first, but a built-in game's own endings always stay.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let past_nine = Game::new(0, |n| [n + 1, n + 2]).ending(|n| (n > 9).then_some(Outcome::Loss));
    /// assert_eq!(past_nine.solve()?.winning_moves(0)?, [1]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn ending(&self, ending: impl Fn(P) -> Option<Outcome> + Send + Sync + 'static) -> Self {
        self.with(|game| game.play.ending = Some(Arc::new(ending)))
    }

    /// Explores only the positions that pass. What depends on the others is [`Outcome::Unknown`].
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let endless = Game::new(0, |n| [n + 1]).within(|n| n < 100);
    /// assert_eq!(endless.solve()?.outcome(0)?, Outcome::Unknown);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn within(&self, inside: impl Fn(P) -> bool + Send + Sync + 'static) -> Self {
        self.with(|game| game.play.within = Some(Arc::new(inside)))
    }

    /// Swaps the winner and the loser of every finished game. A second call changes nothing.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(nim([1, 1]).misere().solve()?.outcome(vec![1, 1])?, Outcome::Win);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn misere(&self) -> Self {
        self.with(|game| game.play.misere = true)
    }

    /// What the move from one position to another is called, such as "heal" or "take 3".
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let sweep = Game::new(3_u64, |n| 0..n).move_names(|from, to| format!("take {}", from - to));
    /// assert!(sweep.solve()?.to_string().contains("play \"take 3\""));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn move_names(&self, name: impl Fn(P, P) -> String + Send + Sync + 'static) -> Self {
        self.with(|game| game.statement.move_name = Some(Arc::new(move |(from, to)| name(from, to))))
    }

    /// Solves the game by backward induction, or by retrograde analysis if it has cycles.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(Game::new(3_u64, |n| n.checked_sub(1)).solve()?.losing()?, [0, 2]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rules panic, or the game passes its [`limit`](Self::limit), the error names the
    /// position or shows where play was heading.
    pub fn solve(&self) -> Result<Solution<P>> {
        let (settings, options) = (&self.statement.settings, &self.options);
        let budget = settings.budget()?;
        let columns = settings.column_names(&self.statement.start()?)?;
        slips::refuse_own_starts(options.own_start_count, budget)?;
        let title = self.title().unwrap_or_else(|| "Your game".to_owned());
        let idiom =
            Idiom { axes: options.idiom.axes.filter(|_| settings.columns.is_none()), ..options.idiom };
        let wording = Wording::new(title, self.sentence(), options.players.clone(), idiom)?;
        let plain = Plain::solve((self.graph)(self), self.play.misere, budget)?;
        let mut solved = Solved::new(plain, wording, columns, self.play.misere);
        solved.own_grid = options.own_grid.filter(|_| self.statement.starts.len() == 1);
        solved.try_closures()?;
        Ok(Solution::new(solved, self.codec))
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
            game.statement.own_starts = Some(Arc::new(move || Box::new(starts())));
        })
    }

    pub(crate) fn with_own_ending(
        &self,
        ending: impl Fn(P, bool) -> Option<Outcome> + Send + Sync + 'static,
    ) -> Self {
        self.with(|game| game.play.own_ending = Some(Arc::new(ending)))
    }

    pub(crate) fn faulty(&self, sentence: String) -> Self {
        self.with(|game| game.statement.settings.fault = Some(Error::new(sentence)))
    }

    /// Gives the same rules as text, for every size. The closure is told whether play is misère.
    pub(crate) fn with_text(&self, text: impl Fn(bool) -> Result<String> + Send + Sync + 'static) -> Self {
        self.with(|game| game.options.text = Some(Arc::new(text)))
    }

    /// Gives a title and the rules in a sentence, which may depend on whether play is misère.
    pub(crate) fn with_words(
        &self,
        words: impl Fn(bool) -> [Option<String>; 2] + Send + Sync + 'static,
    ) -> Self {
        self.with(|game| game.options.usual_words = Some(Arc::new(words)))
    }

    /// The same for a game with one name, whose sentence for normal play and then for misère is given.
    pub(crate) fn known_as(&self, name: &'static str, sentences: [String; 2]) -> Self {
        self.with_words(move |misere| {
            let title = if misere { format!("{name}, misère") } else { name.to_owned() };
            [Some(title), Some(sentences[usize::from(misere)].clone())]
        })
    }

    fn usual_words(&self) -> [Option<String>; 2] {
        self.options.usual_words.as_ref().map(|words| words(self.play.misere)).unwrap_or_default()
    }

    fn title(&self) -> Option<String> {
        let [usual, _] = self.usual_words();
        self.statement.settings.title.clone().or(usual)
    }

    /// The rules as text, unless a closure has a say in them.
    pub(crate) fn text(&self) -> Option<Result<String>> {
        let Play { ending: None, within: None, misere, .. } = self.play else { return None };
        self.options.text.as_ref().map(|text| text(misere))
    }

    /// The rules in a sentence, without the title.
    fn sentence(&self) -> String {
        let [_, usual] = self.usual_words();
        if let Some(sentence) = self.statement.settings.rules.clone().or(usual) {
            return sentence;
        }
        let given = self.statement.given();
        let start = match self.statement.start() {
            Ok(start) if !given.labels && !given.pictures => clipped(&label(&start), 80),
            _ => "the start".to_owned(),
        };
        let stuck = if self.play.misere { "wins" } else { "loses" };
        let has_endings = self.play.ending.is_some() || self.play.own_ending.is_some();
        let endings = if has_endings { ", unless the rules end the game first" } else { "" };
        format!("Two players move in turn from {start}; a player with no move {stuck}{endings}.")
    }
}

impl<P> Clone for Game<P> {
    fn clone(&self) -> Self {
        Self {
            statement: self.statement.clone(),
            play: self.play.clone(),
            options: self.options.clone(),
            ..*self
        }
    }
}

impl<P> Clone for Play<P> {
    fn clone(&self) -> Self {
        Self {
            moves: self.moves.clone(),
            ending: self.ending.clone(),
            own_ending: self.own_ending.clone(),
            within: self.within.clone(),
            ..*self
        }
    }
}

impl<P> fmt::Display for Game<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(title) = &self.title() {
            write!(f, "{} ", stopped(title))?;
        }
        f.write_str(&self.sentence())
    }
}

debug_as_display!(Game<P>);
