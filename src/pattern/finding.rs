//! A pattern and its standing: proved, observed, or nothing found.

use super::certificate::{Block, Certificate, Quadratic, Window};
use super::form::Form;
use super::{Sequence, Surd, guess, oeis, verify};
use crate::error::{Error, Result, bail, error};
use crate::host::heed_stop;
use crate::text::counted;
use std::sync::Arc;

/// What a game's values or a sequence's terms do, and whether that is proved or only observed.
///
/// Proved means true for every n, with a certificate that [`verify`](Self::verify) re-checks. Only
/// a finite step set and Attrition have one. Everything else is observed over the terms at hand.
///
/// ```
/// use backsolve::prelude::*;
/// let duel = attrition(99, 99).solve()?;
/// let (guess, theorem) = (duel.frontier()?.pattern(), duel.pattern()?);
/// assert_eq!(guess.to_string(), "a(n) = floor(n·(1+√5)/2), A000201, observed over 61 terms.");
/// assert!(!guess.is_proved() && theorem.is_proved());
/// assert_eq!(theorem.term(102_334_155)?, 165_580_140);
/// theorem.verify()?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Pattern(pub(super) Arc<Finding>);

pub(super) enum Finding {
    /// Proved. `target` is that of the race it came from, and only serves to name the stations.
    Period {
        certificate: Window,
        block: Block,
        target: Option<u64>,
    },
    /// Proved.
    Frontier(Quadratic),
    Observed {
        sequence: Sequence,
        form: Form,
    },
    Nothing {
        sequence: Sequence,
    },
    /// Loaded with a certificate that does not hold.
    Failed {
        certificate: Certificate,
        target: Option<u64>,
        reason: Error,
    },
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
        Pattern::observed(self.clone(), guess::guess(self))
    }
}

impl Pattern {
    pub(super) fn observed(sequence: Sequence, form: Option<Form>) -> Self {
        match form {
            Some(form) => Finding::Observed { sequence, form }.into(),
            None => Finding::Nothing { sequence }.into(),
        }
    }

    /// The only way to a proved pattern, whether a solver has issued the certificate or a file held it.
    pub(super) fn proved(certificate: Certificate, target: Option<u64>) -> Result<Self> {
        let finding = match certificate {
            Certificate::RepeatedWindow(certificate) => {
                Finding::Period { block: verify::window(&certificate)?, certificate, target }
            }
            Certificate::QuadraticForm(certificate) => {
                verify::quadratic(&certificate)?;
                Finding::Frontier(certificate)
            }
        };
        Ok(finding.into())
    }

    /// Whether it holds for every n. A pattern that was loaded has been verified to earn this.
    pub fn is_proved(&self) -> bool {
        matches!(*self.0, Finding::Period { .. } | Finding::Frontier(_))
    }

    /// Whether there is a pattern at all, proved or observed.
    pub fn is_found(&self) -> bool {
        !matches!(*self.0, Finding::Nothing { .. } | Finding::Failed { .. })
    }

    /// If the values repeat: how many come before the repeat begins, and the least period.
    pub fn period(&self) -> Option<(u64, u64)> {
        match &*self.0 {
            Finding::Period { certificate, .. } => Some((certificate.preperiod, certificate.period)),
            Finding::Observed { form: Form::Periodic { preperiod, period }, .. } => {
                Some((*preperiod as u64, *period as u64))
            }
            _ => None,
        }
    }

    /// The term with index `n`, exactly. For an observed pattern it is a prediction.
    ///
    /// # Errors
    /// If nothing was found, `n` is before the first index, or the term does not fit a `u128`.
    pub fn term(&self, n: u64) -> Result<u128> {
        heed_stop();
        match &*self.0 {
            Finding::Period { certificate, block, .. } => Ok(block.get(certificate.cycle().fold(n)).into()),
            Finding::Frontier(certificate) => Surd::metallic(certificate.multiplier).floor_times(n),
            Finding::Observed { sequence, form } => {
                let first = sequence.first_index;
                let offset = n
                    .checked_sub(first)
                    .ok_or_else(|| error!("There is no term {n}; this sequence starts at index {first}."))?;
                let term = form.term(sequence, offset).and_then(|term| term.try_into().ok());
                term.ok_or_else(|| {
                    error!("Term {n} is negative or too large for 128 bits; ask for an earlier one.")
                })
            }
            Finding::Nothing { sequence } => bail!(
                "No pattern was found in {}, so term {n} cannot be predicted; try more terms.",
                counted(sequence.terms.len(), "term")
            ),
            Finding::Failed { reason, .. } => Err(reason.clone()),
        }
    }

    /// The entry in the On-Line Encyclopedia of Integer Sequences, for a few dozen well-known
    /// forms, and only if every term agrees with it. The pattern may begin later in the entry, or
    /// number its terms differently; its sentence then says where in the entry it begins.
    pub fn oeis(&self) -> Option<String> {
        oeis::citation(self).map(|citation| citation.name.to_owned())
    }

    /// If nothing was found, what came closest, in a sentence. It is neither proved nor observed.
    pub fn remark(&self) -> Option<String> {
        None
    }

    /// Re-checks the certificate from the rules, by plain code that uses none of the solver's methods.
    ///
    /// # Errors
    /// If the certificate does not hold, or there is none because the pattern is not proved.
    pub fn verify(&self) -> Result<()> {
        match &*self.0 {
            Finding::Period { certificate, .. } => verify::window(certificate).map(drop),
            Finding::Frontier(certificate) => verify::quadratic(certificate),
            Finding::Failed { reason, .. } => Err(reason.clone()),
            Finding::Observed { sequence, .. } | Finding::Nothing { sequence } => {
                bail!(
                    "A look at {} has no certificate to verify; only the pattern() of a finite step set or of Attrition has one.",
                    counted(sequence.terms.len(), "term")
                )
            }
        }
    }

    /// The slope of its line, if it is floor(n·slope) with no shift.
    pub(crate) fn slope(&self) -> Option<Surd> {
        match &*self.0 {
            Finding::Frontier(certificate) => Some(Surd::metallic(certificate.multiplier)),
            Finding::Observed { form: Form::Beatty(line), .. } => {
                (line.shift == 0 && line.offset == 0).then_some(line.slope)
            }
            _ => None,
        }
    }

    /// The index of its first term.
    pub(crate) fn first_index(&self) -> u64 {
        match &*self.0 {
            Finding::Observed { sequence, .. } | Finding::Nothing { sequence } => sequence.first_index,
            Finding::Frontier(_) => 1,
            _ => 0,
        }
    }
}
