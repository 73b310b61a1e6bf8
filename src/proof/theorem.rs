//! What `prove` and `prove_that` give.

use super::check::certificate::{Case, Rejection};
use super::check::coordinates::Plan;
use super::members::{Members, by_size};
use super::proved::Proof;
use super::search::refute::Refutation;
use super::sentence::words::{case_in_words, statement};
use crate::base::{Error, Exhausted, Result, bail, counted, debug_as_display, error, joined};
use crate::game::Outcome;
use crate::language::moves::MoveLister;
use crate::language::outline::uncommented;
use crate::language::rulebook::widened;
use crate::language::words::{position_label, typeset};
use crate::sequence::Pattern;
use std::fmt;
use std::sync::Arc;

const FIRST_SHOWN: usize = 8;

/// Which positions of a game the mover loses: proved for every size, refuted, or left open.
///
/// It comes from [`Rules::prove`](crate::Rules::prove) or [`Rules::prove_that`](crate::Rules::prove_that).
/// It is verified when it is issued, and again when it is loaded through serde.
///
/// ```
/// use backsolve::prelude::*;
/// let sticks = Rules::new("n -> n - k if 1 <= k <= 3");
/// assert_eq!(sticks.prove()?.to_string(), "The mover loses exactly when 4 divides n. Proved for every size.");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Theorem {
    pub(crate) mover: MoveLister,
    /// The user's own claim, as it was typed.
    pub(crate) claim: Option<String>,
    pub(crate) standing: Arc<Standing>,
}

pub(crate) enum Standing {
    Proved(Box<Proof>),
    /// Heaps that split, with the proved period of their Grundy values.
    Periodic(Pattern),
    Refuted(Refutation),
    /// What was tried, as a clause.
    Unproved(String),
}

impl From<Rejection> for Error {
    fn from(Rejection(why): Rejection) -> Self {
        error!("This theorem does not hold, as {why}; prove it afresh.")
    }
}

impl Theorem {
    pub(crate) fn new(mover: &MoveLister, claim: Option<&str>, standing: Standing) -> Self {
        Self { mover: mover.clone(), claim: claim.map(str::to_owned), standing: Arc::new(standing) }
    }

    /// For heaps that split. `pattern` gives that of their Grundy values.
    pub(crate) fn of_heaps(mover: &MoveLister, pattern: impl FnOnce() -> Result<Pattern>) -> Result<Self> {
        let standing = match (!mover.book.misere).then(pattern).transpose()? {
            None => Standing::Unproved("under misère, heaps have no values to add up".to_owned()),
            Some(pattern) if pattern.is_proved() => Standing::Periodic(pattern),
            Some(pattern) => Standing::Unproved(format!(
                "no period is proved. {}",
                pattern.to_string().trim_end_matches('.')
            )),
        };
        Ok(Self::new(mover, None, standing))
    }

    pub(crate) fn period(&self) -> Option<&Pattern> {
        if let Standing::Periodic(pattern) = &*self.standing { Some(pattern) } else { None }
    }

    /// Whether this holds for every size. It is false both for a refuted claim and for an open one.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// assert!(Rules::new("n -> n - 1").prove()?.is_proved());
    /// assert!(!Rules::new("n -> n + 1").prove()?.is_proved());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn is_proved(&self) -> bool {
        matches!(*self.standing, Standing::Proved(_) | Standing::Periodic(_))
    }

    /// The least position found at which the claim is really false: least in its largest number,
    /// and then in dictionary order.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let sticks = Rules::new("n -> n - k if 1 <= k <= 3");
    /// assert_eq!(sticks.prove_that("3 divides n")?.counterexample(), Some(vec![3]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn counterexample(&self) -> Option<Vec<u64>> {
        match &*self.standing {
            Standing::Refuted(refutation) => Some(refutation.position.clone()),
            _ => None,
        }
    }

    /// The proved condition for a loss, as [`prove_that`](crate::Rules::prove_that) reads it, if there is one.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let sticks = Rules::new("n -> n - k if 1 <= k <= 3");
    /// assert_eq!(sticks.prove()?.formula().as_deref(), Some("n % 4 = 0"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn formula(&self) -> Option<String> {
        self.proof().ok()?.formula.clone()
    }

    pub(crate) fn proof(&self) -> Result<&Proof> {
        match &*self.standing {
            Standing::Proved(proof) => Ok(proof),
            Standing::Refuted(refutation) => {
                let position = position_label(&refutation.position);
                bail!(
                    "This claim is false at {position}, so it proves nothing; use .prove()? to look for the truth."
                )
            }
            Standing::Periodic(_) => {
                bail!("This theorem rests on a period, and has no automaton; use its chart().")
            }
            Standing::Unproved(_) if self.mover.book.splits => {
                bail!(
                    "Nothing was proved about these rules; solve some heaps with .splitting(heaps).solve()? instead."
                )
            }
            Standing::Unproved(_) => bail!(
                "Nothing was proved about these rules; solve a part of the game with .game(corner).solve()? instead."
            ),
        }
    }

    /// Checks the proof again from the rules, with code that uses nothing from the search.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// assert!(Rules::new("n -> n - 1").prove()?.verify().is_ok());
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless this is proved.
    pub fn verify(&self) -> Result<()> {
        if let Some(pattern) = self.period() {
            return pattern.verify();
        }
        self.proof()?.certificate.verify(&self.mover.book)?;
        Ok(())
    }

    /// What a position of any size is worth to the mover, at once.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let sticks = Rules::new("n -> n - k if 1 <= k <= 3");
    /// assert_eq!(sticks.prove()?.outcome([10_u64.pow(18)])?, Outcome::Loss);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless this is proved, and the rules allow the position.
    pub fn outcome(&self, position: impl AsRef<[u64]>) -> Result<Outcome> {
        self.is_lost(position.as_ref()).map(|is_lost| Outcome::won_if(!is_lost))
    }

    fn is_lost(&self, position: &[u64]) -> Result<bool> {
        if let Some(values) = self.period() {
            return Ok(position
                .iter()
                .try_fold(0, |total, &heap| Ok::<_, Error>(total ^ values.term(heap)?))?
                == 0);
        }
        let proof = self.proof()?;
        let book = &self.mover.book;
        book.require_size(position)?;
        if !book.allows(&widened(position)) {
            let wanted = joined(book.typed_allowed.iter().map(|typed| typeset(typed)), " and ");
            bail!(
                "The rules do not allow the position {}; give one where {wanted}.",
                position_label(position)
            );
        }
        Ok(proof.is_lost(&widened(position)))
    }

    /// A position that the mover can move to and win, at any size. There is none if the position
    /// is lost, or if the game is already over.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let sticks = Rules::new("n -> n - k if 1 <= k <= 3");
    /// assert_eq!(sticks.prove()?.winning_move([1_000_003])?, Some(vec![1_000_000]));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`outcome`](Self::outcome), or if the move leads to a number past `u64`.
    pub fn winning_move(&self, position: impl AsRef<[u64]>) -> Result<Option<Vec<u64>>> {
        self.move_from(position.as_ref())
    }

    fn move_from(&self, position: &[u64]) -> Result<Option<Vec<u64>>> {
        if let Some(proof) = self.period().and_then(Pattern::proof) {
            return Ok(proof.winning_move(position));
        }
        if self.is_lost(position)? || self.mover.book.ending(&widened(position)).is_some() {
            return Ok(None);
        }
        let label = position_label(position);
        let found = self.proof()?.lost_successors(&widened(position));
        let found = found.map_err(|Exhausted| {
            error!("Finding a move from {label} passes the limit on work; try smaller numbers.")
        })?;
        // In misère play a position with no move is won.
        let Some(least) = found.into_iter().min_by_key(|reached| by_size(reached)) else { return Ok(None) };
        match least.iter().map(|&number| u64::try_from(number)).collect() {
            Ok(reached) => Ok(Some(reached)),
            Err(_) => bail!(
                "The winning move from {label} is to {}, which is past u64; try smaller numbers.",
                position_label(&least)
            ),
        }
    }

    /// What is proved, refuted or open, without the closing "Proved for every size".
    pub(crate) fn sentence(&self) -> String {
        let claimed = self.claim.as_ref().map(|claim| {
            let claim = uncommented(claim);
            let note = if self.mover.book.rounds_down(&claim) {
                ", with whole numbers' quotients rounded down"
            } else {
                ""
            };
            format!("mover loses exactly when {}{note}", typeset(claim.trim_end().trim_end_matches(',')))
        });
        match (&*self.standing, claimed) {
            (Standing::Periodic(pattern), _) => format!(
                "The mover loses exactly when the xor of the heaps' Grundy values is 0. {}.",
                pattern.proof().map(|proof| proof.sentence(&Default::default())).unwrap_or_default()
            ),
            (Standing::Proved(_), Some(claimed)) => format!("The {claimed}."),
            (Standing::Proved(proof), None) => match &proof.certificate.formula {
                Some(formula) => statement(formula, &self.mover.book.names),
                None => without_formula(proof, &self.mover.book.names),
            },
            (Standing::Refuted(refutation), claimed) => {
                let reason = match &refutation.winning_move {
                    _ if self.mover.book.ending(&widened(&refutation.position)).is_some() => {
                        ", as the game is over".to_owned()
                    }
                    Some(reached) => format!(", by moving to {}", position_label(reached)),
                    None if refutation.is_lost => ", having no move to a lost position".to_owned(),
                    None => String::new(),
                };
                let (truth, said) = if refutation.is_lost { ("loses", "a win") } else { ("wins", "a loss") };
                format!(
                    "It is false that the {}: at {} the mover {truth}{reason}, though the claim makes it {said}.",
                    claimed.unwrap_or_default(),
                    position_label(&refutation.position)
                )
            }
            (Standing::Unproved(reason), Some(claimed)) => {
                format!("Not proved that the {claimed}: {reason}.")
            }
            (Standing::Unproved(reason), None) => format!("Not proved: {reason}."),
        }
    }
}

fn without_formula(proof: &Proof, names: &[String]) -> String {
    let accepts = |(case, numbers): (&Case, Vec<String>)| {
        let (states, digits) = (counted(case.lost.live_states(), "state"), case.lost.numeration.name());
        let opening = case_in_words(&case.plan.case, names).map(|words| words + " and ").unwrap_or_default();
        format!("{opening}an automaton of {states} accepts {} in {digits}", position_label(&numbers))
    };
    let mut condition = joined(proof.cases(names).into_iter().map(accepts), "; or ");
    if let [case] = &proof.certificate.cases[..]
        && case.plan == Plan::WHOLE
    {
        let first = Members::new(&case.lost).first(FIRST_SHOWN + 1);
        let shown = joined(first.iter().take(FIRST_SHOWN).map(|position| position_label(position)), ", ");
        condition += &format!(", that is, at {shown}{}", if first.len() > FIRST_SHOWN { ", …" } else { "" });
    }
    format!("The mover loses exactly when {condition} (no short formula was found).")
}

impl fmt::Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let closing = if self.is_proved() { " Proved for every size." } else { "" };
        write!(f, "{}{closing}", self.sentence())
    }
}

debug_as_display!(Theorem);
