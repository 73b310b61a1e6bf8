//! A contest as its user states it: a start, a rule and options.

use super::explorer::{Copier, Rule, Unfolding};
use super::next::{MOST_PLAYERS, Next};
use crate::base::{Error, Result, debug_as_display, stopped};
use crate::positions::{Explorer, Numbered, Position, Statement, statement_options};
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
#[must_use = "an option makes a changed copy, and leaves these rules as they were"]
pub struct Contest<P> {
    pub(super) statement: Statement<P>,
    pub(super) players: Option<Vec<String>>,
    pub(super) unfolding: fn(&Self) -> Box<dyn Unfolding>,
    pub(super) id: fn(&dyn Numbered, &P) -> Option<u32>,
    rule: Rule<P>,
    /// Adds to the error of rules that ran away at a position.
    pub(crate) blame: fn(&P, Error) -> Error,
}

impl Contest<()> {
    /// A contest that is written out whole, as a tree. Its one position is `()`.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let offer = Contest::tree(choose(0, [("take", pay([2])), ("leave", pay([0]))]));
    /// assert_eq!(offer.solve()?.best_choices(())?, ["take"]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn tree(tree: Next<()>) -> Self {
        Self::new((), move |()| tree.clone())
    }
}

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
        P: Position,
    {
        let mut statement = Statement::new(start);
        statement.settings.cure = cure;
        Self {
            statement,
            players: None,
            unfolding: |contest| {
                Box::new(Explorer::new(&contest.statement, Copier::new(contest.rule.clone(), contest.blame)))
            },
            id: |positions, position| positions.typed().id(position),
            rule: Arc::new(rule),
            blame: |_, error| error,
        }
    }

    statement_options!(
        "Contest::new(3_u64, |n| if n == 0 { pay([1]) } else { choose(0, [(\"take\", goto(n - 1))]) })"
    );

    /// The names of player 0, player 1 and so on, in place of A, B and C.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let gift = Contest::tree(pay([3, 1])).players(["Ann", "Bo"]).solve()?;
    /// assert!(gift.to_string().contains("Ann gets 3 and Bo gets 1"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn players(&self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let names = names.into_iter().take(MOST_PLAYERS + 1).map(Into::into).collect();
        self.with(|contest| contest.players = Some(names))
    }

    /// The title, and the rules in a sentence.
    pub(super) fn heading(&self) -> [&str; 2] {
        let usual = "Nothing is hidden, and each player maximises their own expected total.";
        let settings = &self.statement.settings;
        [settings.title.as_deref().unwrap_or("Your contest"), settings.rules.as_deref().unwrap_or(usual)]
    }
}

impl<P> Clone for Contest<P> {
    fn clone(&self) -> Self {
        Self {
            statement: self.statement.clone(),
            players: self.players.clone(),
            rule: self.rule.clone(),
            ..*self
        }
    }
}

impl<P> fmt::Display for Contest<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [title, rules] = self.heading();
        write!(f, "{} {rules}", stopped(title))
    }
}

debug_as_display!(Contest<P>);
