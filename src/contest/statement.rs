//! A contest as its user states it: a start, a rule and options.

use super::explorer::{Closures, Shell, shell};
use super::next::{MOST_PLAYERS, Next};
use crate::base::error::{Result, debug_as_display};
use crate::base::words::stopped;
use crate::positions::budget::gather_starts;
use crate::positions::picture::Picture;
use crate::positions::reading::Reading;
use serde::Serialize;
use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

/// The rules of a game with payoffs: any number of players, who move in any order, with chance, payments on
/// the way and cycles. Nothing is hidden, and each player maximises their own expected total.
///
/// ```
/// use backsolve::prelude::*;
/// let entry = Contest::tree(choose(0, [
///     ("stay out", pay([0, 2])),
///     ("enter", choose(1, [("fight", pay([-1, -1])), ("share", pay([1, 1]))])),
/// ]));
/// assert_eq!(entry.players(["Entrant", "Incumbent"]).solve()?.payoffs(), [1.0, 1.0]);
/// # Ok::<(), Error>(())
/// ```
pub struct Contest<P> {
    pub(crate) closures: Closures<P>,
    pub(crate) options: Options,
    pub(crate) shell: Shell<P>,
}

/// The settings that do not depend on the type of position.
#[derive(Clone, Default)]
pub(crate) struct Options {
    pub limit: Option<u64>,
    pub title: Option<String>,
    pub rules: Option<String>,
    pub players: Option<Vec<String>>,
    pub columns: Option<Vec<String>>,
    /// Why these rules cannot be solved, found by an option that may not fail.
    pub fault: Option<String>,
    /// How to mend rules that run away, if they are not closures.
    pub cure: Option<&'static str>,
}

impl Options {
    pub fn title(&self) -> &str {
        self.title.as_deref().unwrap_or("Your contest")
    }

    pub fn rules(&self) -> &str {
        self.rules
            .as_deref()
            .unwrap_or("Nothing is hidden, and each player maximises their own expected total.")
    }
}

impl Contest<()> {
    /// A contest that is written out whole, as a tree. Its one position is `()`.
    pub fn tree(tree: Next<()>) -> Self {
        Self::new((), move |()| tree.clone())
    }
}

// Only `new` has bounds on `P`: evcxr's type inference cannot see a derive in a cell.
impl<P> Contest<P> {
    /// A contest that begins at `start`, where `rule` says what happens next from each position.
    /// A position is any `Clone + Eq + Hash + Serialize` value, and equal positions are solved once.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let two_heads = Contest::new(0_u32, |heads| match heads {
    ///     2 => pay([1]),
    ///     _ => chance([(1, goto(heads + 1)), (1, pay([0]))]),
    /// });
    /// assert_eq!(two_heads.solve()?.exact(0)?, [Fraction::new(1, 4)]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(start: P, rule: impl Fn(P) -> Next<P> + Send + Sync + 'static) -> Self
    where
        P: Clone + Eq + Hash + Serialize + Send + Sync + 'static,
    {
        Self::fallible(start, None, move |position| Ok(rule(position)))
    }

    /// A contest whose rule may return a mistake of its own.
    pub(crate) fn fallible(
        start: P,
        cure: Option<&'static str>,
        rule: impl Fn(P) -> Result<Next<P>> + Send + Sync + 'static,
    ) -> Self
    where
        P: crate::positions::graph::Position,
    {
        let starts = vec![Arc::new(vec![start])];
        let closures = Closures { starts, rule: Arc::new(rule), reading: Reading::default() };
        Self { closures, options: Options { cure, ..Options::default() }, shell: shell() }
    }

    /// Solves from these positions too. For more than 20 million, a [`limit`](Self::limit) must come first.
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn starts(&self, more_positions: impl IntoIterator<Item = P>) -> Self {
        self.with(|contest| match gather_starts(more_positions, self.options.limit, self.shell.weight) {
            Ok(batch) => contest.closures.starts.push(Arc::new(batch)),
            Err(sentence) => contest.options.fault = Some(sentence),
        })
    }

    /// Allows this many positions instead of 20 million, and lifts the 15-second time limit.
    /// Above 20 million, the limits on memory and on work grow in proportion.
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn limit(&self, positions: u64) -> Self {
        self.with(|contest| contest.options.limit = Some(positions))
    }

    /// The title shown on summaries, charts and widgets.
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn named(&self, title: impl Into<String>) -> Self {
        self.with(|contest| contest.options.title = Some(title.into()))
    }

    /// The rules in your own words, shown in place of the usual sentence.
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn described(&self, sentence: impl Into<String>) -> Self {
        self.with(|contest| contest.options.rules = Some(sentence.into()))
    }

    /// The names of player 0, player 1 and so on, in place of A, B and C.
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn players(&self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let names = names.into_iter().take(MOST_PLAYERS + 1).map(Into::into).collect();
        self.with(|contest| contest.options.players = Some(names))
    }

    /// Names the position's coordinates, for table columns and chart axes.
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn columns(&self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.with(|contest| contest.options.columns = Some(names.into_iter().map(Into::into).collect()))
    }

    /// What a position is called in sentences, charts and widgets.
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn label(&self, label: impl Fn(P) -> String + Send + Sync + 'static) -> Self {
        self.with(|contest| contest.closures.reading.label = Some(Arc::new(label)))
    }

    /// Draws a position as a board of up to 20 by 20: a line for each row, a character for each
    /// square, and `.` for an empty one.
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn board(&self, board: impl Fn(P) -> String + Send + Sync + 'static) -> Self {
        self.drawn(move |position| Picture::board(&board(position)))
    }

    /// Draws a position as up to 20 heaps of up to 100 counters, in place of any [`board`](Self::board).
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn heaps(&self, heaps: impl Fn(P) -> Vec<u64> + Send + Sync + 'static) -> Self {
        self.drawn(move |position| Picture::heaps(heaps(position)))
    }

    fn drawn(&self, picture: impl Fn(P) -> Result<Picture, String> + Send + Sync + 'static) -> Self {
        self.with(|contest| contest.closures.reading.picture = Some(Arc::new(picture)))
    }

    fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut contest = self.clone();
        change(&mut contest);
        contest
    }
}

impl<P> Clone for Contest<P> {
    fn clone(&self) -> Self {
        Self { closures: self.closures.clone(), options: self.options.clone(), shell: self.shell.clone() }
    }
}

impl<P> fmt::Display for Contest<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", stopped(self.options.title()), self.options.rules())
    }
}

debug_as_display!(Contest<P>);
