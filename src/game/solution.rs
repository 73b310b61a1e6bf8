//! `solve`, and the questions that any solution answers.

use super::engine::{Id, pack, unpack};
use super::outcome::Outcome;
use super::plain::Plain;
use super::solved::{Solved, Solver, column_names};
use super::statement::Game;
use super::wording::Wording;
use crate::base::error::{Error, Result, error};
use crate::base::host::heed_stop;
use crate::base::words::{clipped, counted, defused, stopped};
use crate::families::attrition::duel::Duel;
use crate::families::attrition::rules::Attrition;
use crate::families::take_away::engine::Heaps;
use crate::families::take_away::rules::TakeAway;
use crate::families::take_away::rules::{Race, Subtraction};
use crate::families::wythoff::queen::Queen;
use crate::families::wythoff::rules::Wythoff;
use crate::positions::budget::Budget;
use crate::positions::coordinates::{Value, label, value_of};
use crate::positions::graph::Shell;
use crate::positions::reading::Given;
use crate::positions::slips;
use std::fmt;
use std::sync::Arc;

/// A solved game. It answers for the starts and every position they reach, always from the view
/// of the player about to move, and gives an error for any other position.
///
/// ```
/// use backsolve::prelude::*;
/// let fifty = race(50, 1..=10).solve()?;
/// assert_eq!(fifty.outcome(0)?, Outcome::Win);
/// assert_eq!(fifty.winning_moves(10)?, [17]);
/// assert_eq!(fifty.remoteness(39)?, Some(2));
/// assert!(fifty.outcome(51).is_err());
/// # Ok::<(), Error>(())
/// ```
pub struct Solution<P> {
    pub(crate) solved: Arc<Solved>,
    codec: Codec<P>,
}

/// Translates between positions and ids.
enum Codec<P> {
    /// A built-in game's position is its id.
    Direct {
        id: fn(&P) -> Id,
        position: fn(Id) -> P,
        value: fn(&P) -> Result<Value>,
    },
    Numbered(Shell<P>),
}

impl<P> Clone for Codec<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Codec<P> {}

impl<P> Game<P> {
    /// Solves the game by backward induction, or by retrograde analysis if it has cycles.
    ///
    /// # Errors
    /// If the rules panic, or the game passes its [`limit`](Self::limit), the error names the
    /// position or shows where play was heading.
    pub fn solve(&self) -> Result<Solution<P>> {
        let options = &self.options;
        if let Some(fault) = &options.fault {
            return Err(Error::new(fault));
        }
        let columns = column_names(&self.start_value()?, options.columns.as_deref())?;
        let budget = Budget { cure: options.cure, ..Budget::new(options.limit) };
        slips::refuse_own_starts(options.own_start_count, budget)?;
        let wording = self.wording()?;
        let plain = Plain::solve((self.shell.graph)(self), options.misere, budget)?;
        let solver = Solver::Plain(Box::new(plain));
        let solved =
            Solved { wording, given: self.reading.given(), own_grid: options.own_grid, columns, solver };
        solved.try_closures()?;
        Ok(Solution { solved: Arc::new(solved), codec: Codec::Numbered(self.shell) })
    }
}

fn built_in(wording: Wording, columns: &[&str], solver: Solver) -> Arc<Solved> {
    let columns = columns.iter().map(|&name| name.to_owned()).collect();
    Arc::new(Solved { wording, given: Given::default(), own_grid: None, columns, solver })
}

fn solve_take_away(rules: &TakeAway) -> Result<Solution<u64>> {
    let solver = Solver::Heaps(Box::new(Heaps::solve(rules)?));
    let codec = Codec::Direct { id: |&number| Id::from(number), position: |id| id as u64, value: value_of };
    Ok(Solution { solved: built_in(rules.wording()?, &["position"], solver), codec })
}

fn of_pairs(wording: Wording, columns: [&str; 2], solver: Solver) -> Solution<(u64, u64)> {
    let codec = Codec::Direct { id: |&pair| pack(pair), position: unpack, value: value_of };
    Solution { solved: built_in(wording, &columns, solver), codec }
}

impl Race {
    /// Solves every number from 0 to the target.
    ///
    /// # Errors
    /// If there are no steps or one is 0, or the game is too large and no period is found.
    pub fn solve(&self) -> Result<Solution<u64>> {
        solve_take_away(&self.0)
    }
}

impl Subtraction {
    /// Solves every heap up to the full one.
    ///
    /// # Errors
    /// If there are no steps or one is 0, or the game is too large and no period is found.
    pub fn solve(&self) -> Result<Solution<u64>> {
        solve_take_away(&self.0)
    }
}

impl Attrition {
    /// Solves every start on the grid.
    ///
    /// # Errors
    /// If the grid is empty or the multiplier is 0.
    pub fn solve(&self) -> Result<Solution<(u64, u64)>> {
        self.check()?;
        Ok(of_pairs(self.wording()?, ["a", "b"], Solver::Duel(Duel { rules: self.clone() })))
    }
}

impl Wythoff {
    /// Solves every pair of heaps.
    ///
    /// # Errors
    /// If the size is over 10 million.
    pub fn solve(&self) -> Result<Solution<(u64, u64)>> {
        Ok(of_pairs(self.wording()?, ["x0", "x1"], Solver::Queen(Queen::solve(self)?)))
    }
}

impl<P> Solution<P> {
    /// Who wins from `position`, as the player about to move sees it.
    pub fn outcome(&self, position: P) -> Result<Outcome> {
        Ok(self.solved.outcome(self.id(&position)?))
    }

    /// Every winning move, as the positions moved to, in the table's order.
    pub fn winning_moves(&self, position: P) -> Result<Vec<P>> {
        Ok(self.positions_of(&self.solved.winning_moves(self.id(&position)?)?))
    }

    /// How many moves remain when the winner hurries and the loser delays; `None` for a draw.
    ///
    /// # Errors
    /// If positions outside [`Game::within`] could change the answer.
    pub fn remoteness(&self, position: P) -> Result<Option<u64>> {
        self.solved.exact_remoteness(self.id(&position)?)
    }

    /// Best play from `position` on, starting with it. Ties go to the first move in the rules'
    /// order, and a drawn line stops at its first repeated position.
    pub fn best_line(&self, position: P) -> Result<Vec<P>> {
        Ok(self.positions_of(&self.solved.best_line(self.id(&position)?, usize::MAX)?))
    }

    /// The size of the Nim heap that `position` is equal to in any [`sum`](Self::sum).
    ///
    /// # Errors
    /// Under misère; where there are cycles, cut-offs, or endings other than a loss; and where the
    /// position holds the turn, and the players' moves differ.
    pub fn grundy(&self, position: P) -> Result<u64> {
        self.solved.grundy(self.id(&position)?)
    }

    /// The positions that lose for the player about to move, in the table's order. In a race these
    /// are the stations: the numbers you want to say.
    pub fn losing(&self) -> Result<Vec<P>> {
        heed_stop();
        Ok(self.positions_of(&self.solved.losing()?))
    }

    /// How many rows the [`table`](Self::table) has.
    pub fn positions(&self) -> u128 {
        heed_stop();
        self.solved.positions()
    }

    /// The position's id, or else its label.
    pub(crate) fn find(&self, position: &P) -> Result<Id, String> {
        heed_stop();
        let (id, value) = match (self.codec, &self.solved.solver) {
            (Codec::Direct { id, value, .. }, _) => (Some(id(position)), value),
            (Codec::Numbered(shell), Solver::Plain(plain)) => {
                ((shell.id)(&*plain.graph, position).map(Id::from), shell.value)
            }
            (Codec::Numbered(_), _) => unreachable!("only the plain engine numbers its positions"),
        };
        id.filter(|&id| self.solved.contains(id)).ok_or_else(|| {
            value(position).map_or_else(|_| "?".to_owned(), |value| clipped(&label(&value), 80))
        })
    }

    pub(crate) fn id(&self, position: &P) -> Result<Id> {
        self.find(position).map_err(|label| self.solved.outside(&label))
    }

    pub(crate) fn position(&self, id: Id) -> P {
        heed_stop();
        match (self.codec, &self.solved.solver) {
            (Codec::Direct { position, .. }, _) => position(id),
            (Codec::Numbered(shell), Solver::Plain(plain)) => (shell.position)(&*plain.graph, id as u32),
            (Codec::Numbered(_), _) => unreachable!("only the plain engine numbers its positions"),
        }
    }

    pub(crate) fn positions_of(&self, ids: &[Id]) -> Vec<P> {
        ids.iter().map(|&id| self.position(id)).collect()
    }
}

impl Solved {
    pub(crate) fn outside(&self, label: &str) -> Error {
        let cure = match &self.solver {
            Solver::Plain(_) => "no start reaches it, so add it with .starts(…)".to_owned(),
            Solver::Heaps(heaps) => format!("ask about 0 to {}, or solve a larger one", heaps.rules.size),
            Solver::Duel(duel) => {
                format!("ask about (1, 1) to ({}, {}), or solve a larger grid", duel.rules.a, duel.rules.b)
            }
            Solver::Queen(queen) => format!("ask about heaps up to {}, or solve a larger one", queen.size),
        };
        error!("The position {label} is not in this game; {cure}.")
    }
}

impl<P> Clone for Solution<P> {
    fn clone(&self) -> Self {
        Self { solved: self.solved.clone(), codec: self.codec }
    }
}

/// Says who wins and how.
impl<P> fmt::Display for Solution<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", stopped(&self.solved.wording.title), self.solved.summary().join(" "))
    }
}

impl<P> fmt::Debug for Solution<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Solution(\"{}\", {})",
            defused(&self.solved.wording.title),
            counted(self.positions(), "position")
        )
    }
}
