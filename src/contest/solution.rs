//! `solve`, and the questions that a solved contest answers.

use super::explore::Explored;
use super::fraction::Fraction;
use super::statement::Contest;
use super::summary::summary;
use super::{SolvedContest, Turn};
use crate::base::{Result, bail, debug_as_display, stopped};
use crate::positions::slips::label_of;
use crate::positions::{Numbered, Statement, Value};
use std::fmt;
use std::sync::Arc;

/// A solved [`Contest`]. It answers for the starts and every position that they reach, with a number for
/// each player in that position's own seats.
///
/// With cycles, one player or two with opposed interests get their true values. Other games get an
/// equilibrium: no player gains by changing any choice.
///
/// ```
/// # use backsolve::prelude::*;
/// let offer: ContestSolution<()> = Contest::tree(choose(0, [("take", pay([2])), ("leave", pay([0]))])).solve()?;
/// assert!(offer.to_string().contains("A gets 2"));
/// # Ok::<(), Error>(())
/// ```
pub struct ContestSolution<P> {
    pub(crate) solved: Arc<SolvedContest>,
    id: fn(&dyn Numbered, &P) -> Option<u32>,
    value: fn(&P) -> Result<Value>,
}

impl<P> Contest<P> {
    /// Solves the contest by backward induction, and by policy iteration where it has cycles.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// // A die is thrown until it shows a six, and each throw costs 1.
    /// let throws = Contest::new((), |()| gain([-1], chance([(1, pay([0])), (5, goto(()))])));
    /// assert_eq!(throws.solve()?.exact_payoffs()?, [Fraction::from(-6)]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a rule is unsound or panics, the error names the position. If the game passes its
    /// [`limit`](Self::limit), it shows where play was heading; if a total is unbounded, the cycle.
    pub fn solve(&self) -> Result<ContestSolution<P>> {
        let Statement { settings, value, .. } = &self.statement;
        let columns = settings.column_names(&self.statement.start()?)?;
        let solved = SolvedContest::new(self.explored()?, columns, settings.budget()?)?;
        Ok(ContestSolution { solved: Arc::new(solved), id: self.id, value: *value })
    }

    pub(crate) fn explored(&self) -> Result<Explored> {
        let budget = self.statement.settings.budget()?;
        Explored::new((self.unfolding)(self), budget, self.heading(), self.players.as_deref())
    }
}

impl<P> ContestSolution<P> {
    /// Each player's expected total from the start.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let toss = Contest::tree(chance([(1, pay([1, 0])), (1, pay([0, 3]))]));
    /// assert_eq!(toss.solve()?.payoffs(), [0.5, 1.5]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn payoffs(&self) -> Vec<f64> {
        self.solved.by_player(self.solved.value(self.solved.opening.to))
    }

    /// The [`payoffs`](Self::payoffs) as [`exact`](Self::exact) fractions.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let toss = Contest::tree(chance([(1, pay([1, 0])), (2, pay([0, 3]))])).solve()?;
    /// assert_eq!(toss.exact_payoffs()?, [Fraction::new(1, 3), Fraction::from(2)]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn exact_payoffs(&self) -> Result<Vec<Fraction>> {
        Ok(self.solved.by_player(self.solved.exact_value(self.solved.opening.to)?))
    }

    /// Each player's expected total from `position` on, in that position's own seats.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let two_heads = Contest::new(0, |heads| match heads {
    ///     2 => pay([1]),
    ///     _ => chance([(1, goto(heads + 1)), (1, pay([0]))]),
    /// });
    /// assert_eq!(two_heads.solve()?.value(1)?, [0.5]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If play cannot reach the position, or best play from it gains or loses for ever.
    pub fn value(&self, position: P) -> Result<Vec<f64>> {
        let node = self.node(&position)?;
        self.solved.require_total(node)?;
        Ok(self.solved.value(node))
    }

    /// The [`value`](Self::value) as exact fractions, which are worked out when first asked for.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let two_heads = Contest::new(0, |heads| match heads {
    ///     2 => pay([1]),
    ///     _ => chance([(1, goto(heads + 1)), (1, pay([0]))]),
    /// });
    /// assert_eq!(two_heads.solve()?.exact(1)?, [Fraction::new(1, 2)]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `value`, and if the fractions would take more than a few seconds.
    pub fn exact(&self, position: P) -> Result<Vec<Fraction>> {
        self.solved.exact_value(self.node(&position)?)
    }

    /// Every value is certainly within this of the truth, rounding included. It is infinite if nothing is
    /// certain, because choices on a cycle were too close to tell apart within the limit on work.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let toss = Contest::tree(chance([(1, pay([1, 0])), (2, pay([0, 3]))])).solve()?;
    /// assert!(toss.error_bound() < 1e-12);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn error_bound(&self) -> f64 {
        if self.solved.notes.is_unsettled { f64::INFINITY } else { self.solved.error_bound }
    }

    /// The names of all the best choices at `position`, in the rules' order. Ties are exact wherever
    /// [`exact`](Self::exact) is; elsewhere they are the choices that the error bounds cannot tell apart.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let pick = Contest::tree(choose(0, [("tea", pay([1])), ("coffee", pay([1])), ("water", pay([0]))]));
    /// assert_eq!(pick.solve()?.best_choices(())?, ["tea", "coffee"]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If play cannot reach the position, or its rule is not a `choose`.
    pub fn best_choices(&self, position: P) -> Result<Vec<String>> {
        let node = self.choice(&position)?;
        let best = self.solved.best_edges_at_any_cost(node);
        Ok(best.into_iter().map(|index| self.solved.choice_name(node, index).to_owned()).collect())
    }

    /// The one of the [`best_choices`](Self::best_choices) that is played: the first, unless that would never end.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let pick = Contest::tree(choose(0, [("tea", pay([1])), ("coffee", pay([1])), ("water", pay([0]))]));
    /// assert_eq!(pick.solve()?.played_choice(())?, "tea");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn played_choice(&self, position: P) -> Result<String> {
        let node = self.choice(&position)?;
        let played = self.solved.played_among(node, &self.solved.best_edges_at_any_cost(node));
        Ok(self.solved.choice_name(node, played.unwrap_or_default()).to_owned())
    }

    /// How many positions were solved.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let countdown = Contest::new(3, |n| if n == 0 { pay([1]) } else { goto(n - 1) });
    /// assert_eq!(countdown.solve()?.positions(), 4);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn positions(&self) -> u128 {
        self.solved.position_nodes().len() as u128
    }

    pub(super) fn of(&self, solved: Arc<SolvedContest>) -> Self {
        Self { solved, ..*self }
    }

    /// The node at the top of a position's rule.
    pub(crate) fn node(&self, position: &P) -> Result<u32> {
        match (self.id)(&*self.solved.positions, position) {
            Some(id) => Ok(self.solved.arena.position_nodes[id as usize]),
            None => bail!(
                "Play cannot reach position {} from the start; add it with .starts([…]) and solve again.",
                label_of((self.value)(position))
            ),
        }
    }

    fn choice(&self, position: &P) -> Result<u32> {
        let node = self.node(position)?;
        let reason = match self.solved.turn(node) {
            Turn::Seat(_) => return Ok(node),
            Turn::Chance if self.solved.arena.only_forwards(node) => {
                "play goes straight on to another position"
            }
            Turn::Chance => "chance comes first",
            Turn::Over => "the game is over",
        };
        bail!(
            "Nobody chooses at {}, as {reason}; ask about a position whose rule begins with choose.",
            self.solved.place(node)
        )
    }
}

impl<P> Clone for ContestSolution<P> {
    fn clone(&self) -> Self {
        self.of(self.solved.clone())
    }
}

impl<P> fmt::Display for ContestSolution<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", stopped(&self.solved.title), summary(&self.solved).join(" "))
    }
}

debug_as_display!(ContestSolution<P>);
