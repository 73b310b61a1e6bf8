//! A form that may be a sequence's, and what it costs to state.

use crate::sequence::form::Form;

/// "Much shorter": at most this share of the length.
const MOST_SHARE: f64 = 2.0 / 3.0;

/// What a form costs, in bits.
#[derive(Clone, Copy)]
pub(in crate::sequence) struct Length {
    /// To state it.
    pub statement: f64,
    /// To state the terms that are no evidence for it.
    pub doubt: f64,
    /// To state the terms without it, in the shortest plain way.
    pub plain: f64,
}

impl Length {
    /// Each side takes one more bit, to say whether a form or a list follows.
    pub fn is_much_shorter(self) -> bool {
        1.0 + self.statement + self.doubt <= MOST_SHARE * (1.0 + self.plain) + 1e-9
    }
}

pub(in crate::sequence) struct Candidate {
    pub form: Form,
    pub length: Length,
}

/// The bits that a whole number of any size and sign takes.
pub(in crate::sequence) fn bits(number: i128) -> f64 {
    1.0 + (1.0 + number.unsigned_abs() as f64).log2()
}
