//! A pattern in words.

use super::description::describe;
use super::finding::{Finding, Pattern};
use super::terms::Sequence;
use super::{formulas, near};
use crate::base::{counted, debug_as_display};
use std::fmt;

/// One sentence: the formula, then "proved", "observed" or "nothing found".
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.citation().map(|citation| format!(", {citation}")).unwrap_or_default();
        match &*self.0 {
            Finding::Proved { claim, proof } => {
                write!(f, "{}{name}, proved for every n.", proof.sentence(&claim.setting))
            }
            Finding::Observed { sequence, zero, form } => {
                write!(f, "{}{name}, observed over {}", describe(form, sequence, *zero), extent(sequence))
            }
            Finding::Nothing { sequence, .. } => {
                write!(f, "No pattern: nothing found in {}", extent(sequence))
            }
        }
    }
}

debug_as_display!(Pattern);

impl Pattern {
    /// If nothing was found, what came closest: a form that holds from some term on, up to some
    /// term or but for a few; one that too few terms bear out; or else the rate of growth. Noise gets `None`.
    ///
    /// It describes the terms at hand, and is neither proved nor observed. It looks at the first 20,000.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let mistyped = Sequence::new(1, [1, 2, 3, 5, 8, 13, 21, 43, 55, 89, 144, 233]).pattern();
    /// assert!(!mistyped.is_found());
    /// assert!(mistyped.remark().unwrap().contains("except a(8) = 43 (not 34)"));
    /// ```
    pub fn remark(&self) -> Option<String> {
        match &*self.0 {
            Finding::Nothing { sequence, zero } => near::remark(sequence, *zero),
            _ => None,
        }
    }

    /// A few words for a legend.
    pub(crate) fn formula(&self) -> String {
        self.line().map_or_else(|| "the pattern".to_owned(), |line| formulas::beatty(&line, "n"))
    }

    pub(crate) fn standing(&self) -> &'static str {
        match &*self.0 {
            Finding::Proved { .. } => "Proved",
            Finding::Observed { .. } => "Observed",
            Finding::Nothing { .. } => "Nothing found",
        }
    }

    /// The certificate in words, or what stands in for one.
    pub(crate) fn grounds(&self) -> String {
        match &*self.0 {
            Finding::Proved { proof, .. } => format!("Certificate: {}", proof.grounds()),
            Finding::Observed { sequence, .. } => format!(
                "This is a guess: it gives every term seen, and the next could break it. To search the OEIS, paste {}",
                sequence.oeis_query()
            ),
            Finding::Nothing { sequence, .. } => format!(
                "No progression, period, Beatty sequence or recurrence states these terms much more briefly than a list does. To search the OEIS, paste {}",
                sequence.oeis_query()
            ),
        }
    }
}

/// The end of a sentence: how many terms were seen, and what they leave out.
fn extent(sequence: &Sequence) -> String {
    let caveat = sequence.caveat.as_ref().map(|caveat| format!(" {caveat}")).unwrap_or_default();
    format!("{}.{caveat}", counted(sequence.terms.len(), "term"))
}
