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
pub struct ContestSolution<P> {
    pub(crate) solved: Arc<SolvedContest>,
    id: fn(&dyn Numbered, &P) -> Option<u32>,
    value: fn(&P) -> Result<Value>,
}

impl<P> Contest<P> {
    /// Solves the contest by backward induction, and by policy iteration where it has cycles.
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
    pub fn payoffs(&self) -> Vec<f64> {
        self.solved.value(0)
    }

    /// The [`payoffs`](Self::payoffs) as [`exact`](Self::exact) fractions.
    pub fn exact_payoffs(&self) -> Result<Vec<Fraction>> {
        self.solved.exact_value(0)
    }

    /// Each player's expected total from `position` on, in that position's own seats.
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
    /// # Errors
    /// As for `value`, and if the fractions would take more than a few seconds.
    pub fn exact(&self, position: P) -> Result<Vec<Fraction>> {
        self.solved.exact_value(self.node(&position)?)
    }

    /// Every value is certainly within this of the truth, rounding included. It is infinite if nothing is
    /// certain, because choices on a cycle were too close to tell apart within the limit on work.
    pub fn error_bound(&self) -> f64 {
        if self.solved.notes.is_unsettled { f64::INFINITY } else { self.solved.error_bound }
    }

    /// The names of all the best choices at `position`, in the rules' order. Ties are exact wherever
    /// [`exact`](Self::exact) is; elsewhere they are the choices that the error bounds cannot tell apart.
    ///
    /// # Errors
    /// If play cannot reach the position, or its rule is not a `choose`.
    pub fn best_choices(&self, position: P) -> Result<Vec<String>> {
        let node = self.choice(&position)?;
        let best = self.solved.best_edges_at_any_cost(node);
        Ok(best.into_iter().map(|index| self.solved.choice_name(node, index).to_owned()).collect())
    }

    /// The one of the [`best_choices`](Self::best_choices) that is played: the first, unless that would never end.
    pub fn played_choice(&self, position: P) -> Result<String> {
        let node = self.choice(&position)?;
        let played = self.solved.played_among(node, &self.solved.best_edges_at_any_cost(node));
        Ok(self.solved.choice_name(node, played.unwrap_or_default()).to_owned())
    }

    /// How many positions were solved.
    pub fn positions(&self) -> u128 {
        self.solved.position_nodes().len() as u128
    }

    /// The node at the top of a position's rule.
    pub(crate) fn node(&self, position: &P) -> Result<u32> {
        match (self.id)(&*self.solved.positions, position) {
            Some(id) => Ok(self.solved.position_nodes()[id as usize]),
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
        Self { solved: self.solved.clone(), ..*self }
    }
}

impl<P> fmt::Display for ContestSolution<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", stopped(&self.solved.title), summary(&self.solved).join(" "))
    }
}

debug_as_display!(ContestSolution<P>);
