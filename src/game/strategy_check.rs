//! Testing a user's strategy against every reply.
//!
//! The strategy depends on the position alone, so each position is followed once for each player's turn, and
//! that covers every game that can arise.

use super::lines::{Guide, Stop, count_lines};
use super::{Count, Id, Outcome, Solution, Solved};
use crate::base::{Result, abridged, bail, counted, debug_as_display, guarded};
use std::fmt;

const LOSES: &str = "loses";

/// How a strategy fares against every legal reply. Made by [`Solution::check_strategy`].
///
/// ```
/// # use backsolve::prelude::*;
/// let check = race(5, 1..=3).solve()?.check_strategy(|n| if n == 0 { 1 } else { 5 })?;
/// assert!(check.to_string().starts_with("The strategy wins against every reply"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct StrategyCheck<P> {
    solution: Solution<P>,
    lines: Count,
    refutation: Option<Vec<Id>>,
    never_loses: bool,
    sentence: String,
}

impl<P> StrategyCheck<P> {
    /// How many complete games can arise while the strategy is followed. If play can cycle there
    /// is no end to them, and this is a lower bound.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let check = race(5, 1..=3).solve()?.check_strategy(|n| if n == 0 { 1 } else { 5 })?;
    /// assert_eq!(check.lines(), 3);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn lines(&self) -> Count {
        self.lines.clone()
    }

    /// True if every game that can arise is won, tied or endless. That is the most to ask in a drawn game.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let check = race(5, 1..=3).solve()?.check_strategy(|n| if n == 0 { 1 } else { 5 })?;
    /// assert!(check.never_loses());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn never_loses(&self) -> bool {
        self.never_loses
    }

    /// A game that the strategy loses, or else one that it ties or never finishes; `None` if it wins them all.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let check = race(3, 1..=3).solve()?.check_strategy(|n| n + 1)?;
    /// assert_eq!(check.refutation(), Some(vec![0, 1, 3]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn refutation(&self) -> Option<Vec<P>> {
        self.refutation.as_ref().map(|line| self.solution.positions_of(line))
    }
}

impl<P> Solution<P> {
    /// The opener follows `strategy`, which gives the position to move to, against every reply.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let check = race(50, 1..=10).solve()?.check_strategy(|n| n + (50 - n) % 11)?;
    /// assert_eq!((check.lines() == 10_000, check.refutation()), (true, None));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the strategy panics or makes an illegal move, the error shows the line that led there.
    pub fn check_strategy(&self, strategy: impl FnMut(P) -> P) -> Result<StrategyCheck<P>> {
        self.check_player(true, strategy)
    }

    /// Like [`check_strategy`](Self::check_strategy), for the player who moves second.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let check = race(20, 1..=3).solve()?.check_second_strategy(|n| n + 4 - n % 4)?;
    /// assert_eq!(check.refutation(), None);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn check_second_strategy(&self, strategy: impl FnMut(P) -> P) -> Result<StrategyCheck<P>> {
        self.check_player(false, strategy)
    }

    fn check_player(&self, opens: bool, mut strategy: impl FnMut(P) -> P) -> Result<StrategyCheck<P>> {
        let strategy = &mut |id| self.find(&strategy(self.position(id)));
        let mut trial = Trial { solved: &self.solved, strategy, refutation: None, cut_off: None };
        let (lines, sentence) = trial.run(opens)?;
        Ok(StrategyCheck {
            solution: self.clone(),
            lines,
            never_loses: trial.never_loses(),
            refutation: trial.refutation.map(|(line, _)| line),
            sentence,
        })
    }
}

/// Follows a strategy. A stop's flag says that it is the strategy's turn.
struct Trial<'a> {
    solved: &'a Solved,
    /// Gives the id moved to, or the label of a position that is not in the game.
    strategy: &'a mut dyn FnMut(Id) -> Result<Id, String>,
    refutation: Option<(Vec<Id>, &'static str)>,
    cut_off: Option<Id>,
}

impl Trial<'_> {
    fn run(&mut self, opens: bool) -> Result<(Count, String)> {
        let lines = count_lines(self.solved, (self.solved.start(), opens), self)?;
        let is_drawn = self.solved.outcome(self.solved.start()) == Outcome::Draw;
        let sentence = match (&self.refutation, self.cut_off) {
            (Some((line, failing)), _) if is_drawn && self.never_loses() => {
                format!(
                    "The strategy never loses, and nobody can force more: it {failing} the line {}.",
                    self.told(line)
                )
            }
            (Some((line, failing)), _) => {
                format!("The strategy fails: it {failing} the line {}.", self.told(line))
            }
            (None, Some(id)) => bail!(
                "Play can leave .within(…) at {}, where the strategy cannot be judged; widen the cut-off.",
                self.solved.name(id)
            ),
            (None, None) => format!(
                "The strategy wins against every reply: {}, all won.",
                counted(&lines, "complete line")
            ),
        };
        Ok((lines, sentence))
    }

    fn told(&self, line: &[Id]) -> String {
        let told = |&index: &usize| {
            let by_name =
                index.checked_sub(1).and_then(|last| self.solved.quoted_move(line[last], line[index]));
            by_name.unwrap_or_else(|| self.solved.name(line[index]))
        };
        abridged(&Vec::from_iter(0..line.len()), 30, " → ", told)
    }

    fn refute(&mut self, line: &[Stop], failing: &'static str) {
        if self.refutation.is_none() || (failing == LOSES && !self.has_lost()) {
            self.refutation = Some((ids(line), failing));
        }
    }

    fn has_lost(&self) -> bool {
        matches!(self.refutation, Some((_, LOSES)))
    }

    fn never_loses(&self) -> bool {
        !self.has_lost() && self.cut_off.is_none()
    }

    fn choice(&mut self, line: &[Stop]) -> Result<Id> {
        let (id, _) = line[line.len() - 1];
        let slip = match guarded(|| (self.strategy)(id)) {
            Ok(Ok(next)) if self.solved.can_move(id, next)? => return Ok(next),
            Ok(chosen) => format!(
                "makes an illegal move from {} to {}",
                self.solved.name(id),
                chosen.map_or_else(|label| label, |next| self.solved.name(next))
            ),
            Err(why) => format!("panicked at {} ({why})", self.solved.name(id)),
        };
        let after = if line.len() > 1 { format!(", after {}", self.told(&ids(line))) } else { String::new() };
        bail!("The strategy {slip}{after}; make it {}.", self.solved.entering(id, &self.solved.moves(id)?))
    }
}

fn ids(line: &[Stop]) -> Vec<Id> {
    line.iter().map(|&(id, _)| id).collect()
}

impl Guide for Trial<'_> {
    fn next(&mut self, line: &[Stop]) -> Result<Vec<Stop>> {
        let (id, own_turn) = line[line.len() - 1];
        if self.solved.move_count(id)? == 0 {
            let outcome = self.solved.outcome(id);
            match if own_turn { outcome } else { outcome.flipped() } {
                Outcome::Win => {}
                Outcome::Loss => self.refute(line, LOSES),
                Outcome::Draw => self.refute(line, "only ties"),
                Outcome::Unknown => self.cut_off = Some(id),
            }
        } else if own_turn {
            return Ok(vec![(self.choice(line)?, false)]);
        }
        let mut moves = self.solved.moves(id)?;
        // Winning replies first, so that the line shown punishes the first mistake.
        moves.sort_by_key(|&next| self.solved.outcome(next) != Outcome::Loss);
        Ok(moves.into_iter().map(|next| (next, true)).collect())
    }

    fn repeats(&mut self, line: &[Stop]) -> Result<()> {
        self.refute(line, "goes round for ever in");
        Ok(())
    }
}

impl<P> fmt::Display for StrategyCheck<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

debug_as_display!(StrategyCheck<P>);
