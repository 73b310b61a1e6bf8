//! Testing a user's strategy against every reply, and a user's rule against every position.

use super::count::Count;
use super::engine::Id;
use super::lines::{Guide, Stop, count_lines};
use super::solution::Solution;
use super::solved::Solved;
use crate::error::{Result, bail, debug_as_display, error};
use crate::rules::Outcome;
use crate::rules::guard::guarded;
use crate::text::{abridged, counted, grouped};
use std::fmt;

const MOST_CHECKED: usize = 200_000_000;

/// How a strategy fares against every legal reply. Made by [`Solution::check_strategy`].
#[derive(Clone)]
pub struct StrategyCheck<P> {
    solution: Solution<P>,
    lines: Count,
    refutation: Option<Vec<Id>>,
    sentence: String,
}

impl<P> StrategyCheck<P> {
    /// How many complete games can arise while the strategy is followed. If play can cycle there
    /// is no end to them, and this is a lower bound.
    pub fn lines(&self) -> Count {
        self.lines.clone()
    }

    /// A game that the strategy loses, ties or never finishes; `None` if it wins them all.
    pub fn refutation(&self) -> Option<Vec<P>> {
        self.refutation.as_ref().map(|line| self.solution.positions_of(line))
    }
}

/// Whether a guessed rule matches the solver. Made by [`Solution::check_rule`].
#[derive(Clone)]
pub struct RuleCheck<P> {
    solution: Solution<P>,
    agreed: u128,
    counterexample: Option<Id>,
    sentence: String,
}

impl<P> RuleCheck<P> {
    /// True if the rule gave the solver's outcome at every position. That is evidence, not proof.
    pub fn holds(&self) -> bool {
        self.counterexample.is_none()
    }

    /// The first row of the table at which the rule is wrong.
    pub fn counterexample(&self) -> Option<P> {
        self.counterexample.map(|id| self.solution.position(id))
    }

    /// At how many positions the rule was right, up to the counterexample if there is one.
    pub fn positions(&self) -> u128 {
        self.agreed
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
            refutation: trial.refutation.map(|(line, _)| line),
            sentence,
        })
    }

    /// Compares `rule` with the solver at every row of the table whose outcome is known.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let guess = |heap| if heap % 5 == 0 || heap % 5 == 2 { Outcome::Loss } else { Outcome::Win };
    /// let check = subtraction(100, Steps::squares()).solve()?.check_rule(guess)?;
    /// assert_eq!(check.counterexample(), Some(25));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn check_rule(&self, mut rule: impl FnMut(P) -> Outcome) -> Result<RuleCheck<P>> {
        let (agreed, counterexample, sentence) = check_rule(&self.solved, &mut |id| rule(self.position(id)))?;
        Ok(RuleCheck { solution: self.clone(), agreed, counterexample, sentence })
    }
}

fn check_rule(solved: &Solved, rule: &mut dyn FnMut(Id) -> Outcome) -> Result<(u128, Option<Id>, String)> {
    let mut agreed = 0;
    for id in solved.rows_within(MOST_CHECKED, "checking a rule")? {
        let truth = solved.outcome(id);
        if truth == Outcome::Unknown {
            continue;
        }
        let guess = guarded(|| rule(id)).map_err(|why| {
            error!("The rule panicked at {} ({why}); make it answer for every position.", solved.name(id))
        })?;
        if guess != truth {
            let sentence = format!(
                "The rule fails at {}: it says {guess}, but the solver finds a {truth} for the player to move.",
                solved.name(id)
            );
            return Ok((agreed, Some(id), sentence));
        }
        agreed += 1;
    }
    let sentence = match solved.positions() - agreed {
        0 => format!("The rule holds over all {} solved.", counted(agreed, "position")),
        unknown => format!(
            "The rule holds over {}; {} more are unknown and say nothing.",
            counted(agreed, "position"),
            grouped(unknown)
        ),
    };
    Ok((agreed, None, sentence))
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
        let sentence = match (&self.refutation, self.cut_off) {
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
        abridged(line, 30, " → ", |&id| self.solved.name(id))
    }

    fn refute(&mut self, line: &[Stop], failing: &'static str) {
        self.refutation.get_or_insert_with(|| (ids(line), failing));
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
                Outcome::Loss => self.refute(line, "loses"),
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

impl<P> fmt::Display for RuleCheck<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

debug_as_display!(StrategyCheck<P>);
debug_as_display!(RuleCheck<P>);
