//! A pattern and its standing: proved, observed, or nothing found.

use super::description::Zero;
use super::evidence::{self, Evidence};
use super::form::{Beatty, Form};
use super::guess::guess;
use super::oeis::{self, Citation};
use super::proofs::{Claim, PatternProof};
use super::terms::Sequence;
use crate::base::{Result, Surd, bail, counted, error, heed_stop};
use std::sync::Arc;

/// What a game's values or a sequence's terms do, and whether that is proved or only observed.
///
/// Proved means true for every n, with a certificate that [`verify`](Self::verify) re-checks. Only
/// some built-in games have one. Everything else is observed over the terms at hand.
///
/// ```
/// use backsolve::prelude::*;
/// let duel = attrition(99, 99).solve()?;
/// let guess = duel.frontier()?.pattern();
/// let theorem = duel.pattern()?;
/// assert_eq!(guess.to_string(), "a(n) = floor(n·(1+√5)/2), A000201, observed over 61 terms.");
/// assert!(!guess.is_proved() && theorem.is_proved());
/// assert_eq!(theorem.term(102_334_155)?, 165_580_140);
/// theorem.verify()?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Pattern(pub(super) Arc<Finding>);

pub(super) enum Finding {
    Proved { claim: Claim, proof: Box<dyn PatternProof> },
    Observed { sequence: Sequence, zero: Option<Zero>, form: Form },
    Nothing { sequence: Sequence, zero: Option<Zero> },
}

impl From<Finding> for Pattern {
    fn from(finding: Finding) -> Self {
        Self(Arc::new(finding))
    }
}

impl Sequence {
    /// The shortest rule that gives every term, if it is much shorter than the terms themselves: a
    /// progression, a period in the values or the gaps, a Beatty sequence with a quadratic slope,
    /// or a linear recurrence. It is only ever observed.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let lost = Sequence::new(1, [1, 2, 3, 5, 8, 13, 21, 34, 55]);
    /// assert_eq!(lost.pattern().term(10)?, 89);
    /// assert!(!lost.complete_up_to(100).pattern().is_found());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn pattern(&self) -> Pattern {
        Pattern::observed(self.clone(), None, guess(self))
    }
}

impl Pattern {
    /// `zero` says what a term of 0 means, if the terms are a game's outcomes.
    pub(crate) fn observed(sequence: Sequence, zero: Option<Zero>, form: Option<Form>) -> Self {
        match form {
            Some(form) => Finding::Observed { sequence, zero, form }.into(),
            None => Finding::Nothing { sequence, zero }.into(),
        }
    }

    /// Verifies the certificate, whether a solver has issued the certificate or a file held it.
    pub(crate) fn proved(claim: Claim) -> Result<Self> {
        let proof = claim.certificate.verified()?;
        Ok(Self::borne_out(claim, proof))
    }

    /// For a solver that has checked the certificate against values too costly to compute twice.
    pub(crate) fn borne_out(claim: Claim, proof: Box<dyn PatternProof>) -> Self {
        Finding::Proved { claim, proof }.into()
    }

    pub(crate) fn proof(&self) -> Option<&dyn PatternProof> {
        if let Finding::Proved { proof, .. } = &*self.0 { Some(&**proof) } else { None }
    }

    /// Whether it holds for every n. A pattern that was loaded has been verified to earn this.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// assert!(race(50, 1..=10).solve()?.pattern()?.is_proved());
    /// assert!(!Sequence::new(1, 1..=20).pattern().is_proved());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn is_proved(&self) -> bool {
        matches!(*self.0, Finding::Proved { .. })
    }

    /// Whether there is a pattern at all, proved or observed.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// assert!(Sequence::new(1, 1..=20).pattern().is_found());
    /// assert!(!Sequence::new(1, [3, 1, 4, 1, 5]).pattern().is_found());
    /// ```
    pub fn is_found(&self) -> bool {
        !matches!(*self.0, Finding::Nothing { .. })
    }

    /// If the values repeat: how many come before the repeat begins, and the least period.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// assert_eq!(subtraction(30, [2, 4, 7]).solve()?.pattern()?.period(), Some((4, 3)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn period(&self) -> Option<(u64, u64)> {
        match &*self.0 {
            Finding::Proved { proof, .. } => proof.period(),
            Finding::Observed { form: Form::Periodic { preperiod, period }, .. } => {
                Some((*preperiod as u64, *period as u64))
            }
            _ => None,
        }
    }

    /// The term with index `n`, exactly. For an observed pattern it is a prediction.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let pattern = Sequence::new(1, [1, 2, 3, 5, 8, 13, 21, 34, 55]).pattern();
    /// assert_eq!(pattern.term(11)?, 144);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If nothing was found, `n` is before the first index, or the term does not fit a `u128`.
    pub fn term(&self, n: u64) -> Result<u128> {
        heed_stop();
        match &*self.0 {
            Finding::Proved { proof, .. } => proof.term(n),
            Finding::Observed { sequence, form, .. } => {
                let first = sequence.first_index;
                let offset = n
                    .checked_sub(first)
                    .ok_or_else(|| error!("There is no term {n}; this sequence starts at index {first}."))?;
                let term = form.term(sequence, offset).and_then(|term| term.try_into().ok());
                term.ok_or_else(|| {
                    error!("Term {n} is negative or too large for 128 bits; ask for an earlier one.")
                })
            }
            Finding::Nothing { sequence, .. } => bail!(
                "No pattern was found in {}, so term {n} cannot be predicted; try more terms.",
                counted(sequence.terms.len(), "term")
            ),
        }
    }

    /// The entry in the On-Line Encyclopedia of Integer Sequences, for a few dozen well-known
    /// forms, and only if every term agrees with it. The pattern may begin later in the entry, or
    /// number its terms differently; its sentence then says where in the entry it begins.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// assert_eq!(Sequence::beatty(Surd::PHI, 20).pattern().oeis().as_deref(), Some("A000201"));
    /// ```
    pub fn oeis(&self) -> Option<String> {
        self.citation().map(|citation| citation.name.to_owned())
    }

    /// Re-checks the certificate from the rules, by plain code that uses none of the solver's methods. Past 4,000
    /// heaps an octal game's values are too many for that, and are computed afresh by the fast method.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let pattern = race(50, 1..=10).solve()?.pattern()?;
    /// assert!(pattern.verify().is_ok());
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless the pattern is proved.
    pub fn verify(&self) -> Result<()> {
        match &*self.0 {
            Finding::Proved { claim, .. } => claim.certificate.verified().map(drop),
            Finding::Observed { sequence, .. } | Finding::Nothing { sequence, .. } => {
                bail!(
                    "A look at {} has no certificate to verify; only the pattern() of a built-in game such as a finite step set has one.",
                    counted(sequence.terms.len(), "term")
                )
            }
        }
    }

    /// The line whose floor it is, if there is one.
    pub(super) fn line(&self) -> Option<Beatty> {
        match &*self.0 {
            Finding::Proved { proof, .. } => proof.line(),
            Finding::Observed { form: Form::Beatty(line), .. } => Some(*line),
            _ => None,
        }
    }

    /// The slope of its line, if it is floor(n·slope) with no shift.
    pub(crate) fn slope(&self) -> Option<Surd> {
        let line = self.line()?;
        (line.shift == 0 && line.offset == 0).then_some(line.slope)
    }

    /// The index of its first term.
    pub(crate) fn first_index(&self) -> u64 {
        match &*self.0 {
            Finding::Proved { proof, .. } => proof.first_index(),
            Finding::Observed { sequence, .. } | Finding::Nothing { sequence, .. } => sequence.first_index,
        }
    }

    pub(crate) fn evidence(&self) -> Result<Evidence> {
        match &*self.0 {
            Finding::Proved { proof, .. } => proof.evidence(),
            Finding::Observed { sequence, form, .. } => Ok(evidence::of_form(form, sequence)),
            Finding::Nothing { sequence, .. } => Ok(evidence::of_terms(sequence)),
        }
    }

    pub(super) fn citation(&self) -> Option<Citation> {
        let first_index = self.first_index();
        if let Some(line) = self.line() {
            return oeis::cite_line(&line, first_index);
        }
        let (given, lap) = match &*self.0 {
            Finding::Proved { proof, .. } => {
                (&[][..], proof.period().map_or(0, |(lead, period)| lead + period))
            }
            Finding::Observed { sequence, .. } => (&sequence.terms[..], 0),
            Finding::Nothing { .. } => return None,
        };
        oeis::cite_terms(&oeis::KnownTerms { first_index, given, lap, term: &|n| self.term(n).ok() })
    }
}
