//! Testing a user's rule against every position.

use super::{Id, Outcome, Solution, Solved};
use crate::base::{Error, Result, counted, debug_as_display, error, grouped, guarded};
use std::fmt;
use std::sync::Arc;

const MOST_CHECKED: usize = 200_000_000;
const MOST_MISSES: usize = 1_000_000;

/// Whether a guessed rule matches the solver. Made by [`Solution::check_rule`].
///
/// ```
/// # use backsolve::prelude::*;
/// let check = subtraction(9, 1..=3).solve()?.check_rule(|n| if n % 4 == 0 { Outcome::Loss } else { Outcome::Win })?;
/// assert_eq!(check.to_string(), "The rule holds over all 10 positions solved.");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct RuleCheck<P> {
    pub(crate) solution: Solution<P>,
    pub(crate) tally: Arc<Tally>,
}

#[derive(Default)]
pub(crate) struct Tally {
    /// Up to the first miss.
    agreed: u128,
    /// Where the rule is wrong, with what it says there.
    pub misses: Vec<(Id, Outcome)>,
    /// Why the list of misses is incomplete.
    pub cut_short: Option<Error>,
}

impl<P> RuleCheck<P> {
    /// True if the rule gave the solver's outcome at every position. That is evidence, not proof.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let check = subtraction(9, 1..=3).solve()?.check_rule(|n| if n % 4 == 0 { Outcome::Loss } else { Outcome::Win })?;
    /// assert!(check.holds());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn holds(&self) -> bool {
        self.tally.misses.is_empty()
    }

    /// The first row of the table at which the rule is wrong.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let check = subtraction(9, 1..=3).solve()?.check_rule(|n| if n % 3 == 0 { Outcome::Loss } else { Outcome::Win })?;
    /// assert_eq!(check.counterexample(), Some(3));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn counterexample(&self) -> Option<P> {
        self.tally.misses.first().map(|&(id, _)| self.solution.position(id))
    }

    /// At how many positions the rule was right, up to the counterexample if there is one.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let check = subtraction(9, 1..=3).solve()?.check_rule(|n| if n % 4 == 0 { Outcome::Loss } else { Outcome::Win })?;
    /// assert_eq!(check.positions(), 10);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn positions(&self) -> u128 {
        self.tally.agreed
    }
}

impl<P> Solution<P> {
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
        let tally = tally(&self.solved, &mut |id| rule(self.position(id)))?;
        Ok(RuleCheck { solution: self.clone(), tally: Arc::new(tally) })
    }
}

fn tally(solved: &Solved, rule: &mut dyn FnMut(Id) -> Outcome) -> Result<Tally> {
    let mut tally = Tally::default();
    for id in solved.rows_within(MOST_CHECKED, "checking a rule")? {
        let truth = solved.outcome(id);
        if truth == Outcome::Unknown {
            continue;
        }
        let obstacle = match guarded(|| rule(id)) {
            Ok(guess) if guess == truth => {
                tally.agreed += u128::from(tally.misses.is_empty());
                continue;
            }
            Ok(guess) if tally.misses.len() < MOST_MISSES => {
                tally.misses.push((id, guess));
                continue;
            }
            Ok(_) => error!(
                "The rule is wrong more than {} times; check it on a smaller game.",
                grouped(MOST_MISSES)
            ),
            Err(why) => {
                error!("The rule panicked at {} ({why}); make it answer for every position.", solved.name(id))
            }
        };
        if tally.misses.is_empty() {
            return Err(obstacle);
        }
        tally.cut_short = Some(obstacle);
        break;
    }
    Ok(tally)
}

impl<P> fmt::Display for RuleCheck<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let solved = &self.solution.solved;
        if let Some(&(id, guess)) = self.tally.misses.first() {
            let (name, truth) = (solved.name(id), solved.outcome(id));
            return write!(
                f,
                "The rule fails at {name}: it says {guess}, but the solver finds a {truth} for the player to move."
            );
        }
        let positions = counted(self.tally.agreed, "position");
        match solved.positions() - self.tally.agreed {
            0 => write!(f, "The rule holds over all {positions} solved."),
            unknown => write!(
                f,
                "The rule holds over {positions}; {} more are unknown and say nothing.",
                grouped(unknown)
            ),
        }
    }
}

debug_as_display!(RuleCheck<P>);
