//! Guessing a sequence's form by minimum description length.
//!
//! Of the forms that give every term, the guess is the one that takes the fewest bits to state. A
//! form counts only if it is much shorter than the terms themselves. In that comparison it also pays
//! for the terms that bear it out too easily, such as the first repeat of a block, which any
//! self-similar sequence shows.

mod beatty;
mod periodic;
mod recurrence;

use super::Sequence;
use super::form::{Form, zeros};
use crate::host::heed_stop;

/// "Much shorter": at most this share of the length.
const MOST_SHARE: f64 = 2.0 / 3.0;

/// What a form costs, in bits.
#[derive(Clone, Copy)]
struct Length {
    /// To state it.
    statement: f64,
    /// To state the terms that are no evidence for it.
    doubt: f64,
    /// To state the terms without it, in the shortest plain way.
    plain: f64,
}

impl Length {
    /// Each side takes one more bit, to say whether a form or a list follows.
    fn is_much_shorter(self) -> bool {
        1.0 + self.statement + self.doubt <= MOST_SHARE * (1.0 + self.plain) + 1e-9
    }
}

struct Candidate {
    form: Form,
    length: Length,
}

pub(super) fn guess(sequence: &Sequence) -> Option<Form> {
    let mut candidates = growing(sequence);
    candidates.extend(periodic::of_values(&sequence.terms));
    candidates.extend(sparse_zeros(sequence));
    shortest(candidates, sequence).map(|best| best.form)
}

fn shortest(mut candidates: Vec<Candidate>, sequence: &Sequence) -> Option<Candidate> {
    heed_stop();
    candidates.retain(|candidate| candidate.length.is_much_shorter());
    candidates.sort_by(|a, b| a.length.statement.total_cmp(&b.length.statement));
    candidates.into_iter().find(|candidate| candidate.form.fits(sequence))
}

/// The forms that go from each term to the next. The first term is stated either way, and not counted.
fn growing(sequence: &Sequence) -> Vec<Candidate> {
    let gaps: Vec<i128> = sequence.gaps().collect();
    let mut candidates = beatty::candidates(sequence, &gaps);
    candidates.extend(periodic::of_gaps(&gaps));
    candidates.extend(recurrence::candidate(&sequence.terms, &gaps));
    candidates
}

/// Outcomes that never repeat may still have their lost positions in a pattern.
fn sparse_zeros(sequence: &Sequence) -> Option<Candidate> {
    if sequence.terms.iter().any(|&term| term > 1) {
        return None;
    }
    let zeros = zeros(sequence);
    let best = shortest(growing(&zeros), &zeros)?;
    // Zeros with periodic gaps are periodic values, which are judged as such.
    if matches!(best.form, Form::PeriodicGaps { .. }) {
        return None;
    }
    // Periodic values that have earned their place are the plainer reading of the same terms.
    let values = shortest(Vec::from_iter(periodic::of_values(&sequence.terms)), sequence);
    if values.is_some_and(|values| !matches!(values.form, Form::Periodic { period: 1, .. })) {
        return None;
    }
    Some(Candidate { form: Form::ZerosAt(Box::new(best.form)), length: best.length })
}

/// The bits that a whole number of any size and sign takes.
fn bits(number: i128) -> f64 {
    1.0 + (1.0 + number.unsigned_abs() as f64).log2()
}
