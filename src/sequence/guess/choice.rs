//! Choosing the shortest of the forms that fit.

use super::candidate::Candidate;
use super::{beatty, periodic, recurrence};
use crate::base::heed_stop;
use crate::sequence::form::{Form, zeros};
use crate::sequence::terms::Sequence;

pub(crate) fn guess(sequence: &Sequence) -> Option<Form> {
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
