//! A run of whole numbers with their indices.

use crate::base::{
    Error, Result, Surd, Version, abridged, bail, counted, debug_as_display, grouped, heed_stop, joined,
};
use serde::{Deserialize, Serialize};
use std::fmt;

pub(crate) const MOST_TERMS: usize = 10_000_000;

/// Whole numbers with consecutive indices. It parses from text as pasted from the OEIS, a b-file
/// included. Two sequences are equal when their first indices and their terms are.
///
/// ```
/// use backsolve::prelude::*;
/// let pasted: Sequence = "1, 3, 4, 6, 8, 9, 11, 12, 14, 16, …".parse()?;
/// assert_eq!(pasted, Sequence::beatty(Surd::PHI, 10));
/// assert_eq!(pasted.pattern().oeis().as_deref(), Some("A000201"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "StoredSequence")]
pub struct Sequence {
    version: Version,
    pub(crate) first_index: u64,
    pub(crate) terms: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) complete_up_to: Option<u64>,
    /// The slope that the terms were computed from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) slope: Option<Surd>,
    /// Why the terms stop where they do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) note: Option<String>,
    /// What the terms leave out or hide. Their pattern says it too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) caveat: Option<String>,
}

/// A sequence as it is loaded, before it has been checked.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Sequence")]
struct StoredSequence {
    version: Version,
    first_index: u64,
    terms: Vec<u64>,
    complete_up_to: Option<u64>,
    slope: Option<Surd>,
    note: Option<String>,
    caveat: Option<String>,
}

impl TryFrom<StoredSequence> for Sequence {
    type Error = Error;

    fn try_from(stored: StoredSequence) -> Result<Self> {
        let StoredSequence { version, first_index, terms, complete_up_to, slope, note, caveat } = stored;
        if terms.len() > MOST_TERMS {
            bail!("The stored sequence is past the limit of {} terms; store fewer", grouped(MOST_TERMS));
        }
        if let Some(slope) = slope {
            let is_given = |(n, &term): (u64, &u64)| slope.floor_times(n) == Ok(term.into());
            if first_index != 1 || !(1..).zip(&terms).all(is_given) {
                bail!("The stored slope {slope} does not give the stored terms; remove the field \"slope\"");
            }
        }
        Ok(Self { version, first_index, terms, complete_up_to, slope, note, caveat })
    }
}

impl Sequence {
    /// The sequence whose first term has index `first_index`. It holds at most 10 million terms,
    /// and says so when shown if there were more.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// assert_eq!(Sequence::new(0, [1, 4, 9]).to_string(), "1, 4, 9 (3 terms, from n = 0).");
    /// ```
    pub fn new(first_index: u64, terms: impl IntoIterator<Item = u64>) -> Self {
        let mut source = terms.into_iter();
        let terms = source.by_ref().take(MOST_TERMS).inspect(|_| heed_stop()).collect::<Vec<_>>();
        let cut = terms.len() == MOST_TERMS && source.next().is_some();
        let note = cut.then(|| format!("It stops at the limit of {} terms.", grouped(MOST_TERMS)));
        Self { version: Version, first_index, terms, complete_up_to: None, slope: None, note, caveat: None }
    }

    /// floor(n·`slope`) for n from 1 to `count`, exactly. It stops early, and says so when shown,
    /// at a term too large for a `u64` or at 10 million terms.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// assert_eq!(Sequence::beatty(Surd::sqrt(2), 5).terms(), [1, 2, 4, 5, 7]);
    /// ```
    pub fn beatty(slope: Surd, count: u64) -> Self {
        let terms = (1..=count).map_while(|n| slope.floor_times(n).ok()?.try_into().ok());
        let mut sequence = Self { slope: Some(slope), ..Self::new(1, terms) };
        if sequence.note.is_none() && (sequence.terms.len() as u64) < count {
            sequence.note = Some("It stops where the next term would not fit 64 bits.".to_owned());
        }
        sequence
    }

    /// Declares that no further term is `bound` or less, as when every heap up to `bound` was
    /// solved. [`pattern`](Self::pattern) then rejects any guess that predicts one.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let evens = Sequence::new(1, (1..=10).map(|n| 2 * n));
    /// assert!(evens.complete_up_to(21).pattern().is_found());
    /// assert!(!evens.complete_up_to(22).pattern().is_found());
    /// ```
    #[must_use = "this makes a changed copy, and leaves the sequence as it was"]
    pub fn complete_up_to(&self, bound: u64) -> Self {
        Self { complete_up_to: Some(bound), ..self.clone() }
    }

    /// The terms, in order.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// assert_eq!(Sequence::new(1, 3..6).terms(), [3, 4, 5]);
    /// ```
    pub fn terms(&self) -> Vec<u64> {
        self.terms.clone()
    }

    /// The index of the first term.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// assert_eq!(Sequence::new(7, [1, 1]).first_index(), 7);
    /// ```
    pub fn first_index(&self) -> u64 {
        self.first_index
    }

    /// The first terms, as a line to paste into the search box of the OEIS.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// assert_eq!(Sequence::new(1, [2, 3, 5]).oeis_query(), "2,3,5");
    /// ```
    pub fn oeis_query(&self) -> String {
        joined(self.terms.iter().take(25), ",")
    }

    /// The index of the term at `offset`, which can pass `u64::MAX`.
    pub(crate) fn index(&self, offset: usize) -> i128 {
        i128::from(self.first_index) + offset as i128
    }

    pub(crate) fn gaps(&self) -> impl Iterator<Item = i128> {
        self.terms.windows(2).map(|pair| i128::from(pair[1]) - i128::from(pair[0]))
    }
}

impl PartialEq for Sequence {
    fn eq(&self, other: &Self) -> bool {
        (self.first_index, &self.terms) == (other.first_index, &other.terms)
    }
}

impl Eq for Sequence {}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.terms.is_empty() {
            f.write_str("No terms.")?;
        } else {
            let terms = abridged(&self.terms, 75, ", ", u64::to_string);
            let count = counted(self.terms.len(), "term");
            write!(f, "{terms} ({count}, from n = {}).", self.first_index)?;
        }
        self.note.iter().chain(&self.caveat).try_for_each(|note| write!(f, " {note}"))
    }
}

debug_as_display!(Sequence);
