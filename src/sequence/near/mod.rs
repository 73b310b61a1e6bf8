//! What came closest, when no form gives every term. Nothing here is a pattern, or predicts a term.

mod band;
mod fit;
mod growth;
mod nominees;
mod too_few;

use super::description::{Zero, describe};
use super::form::{Form, zeros};
use super::guess::guess;
use super::terms::Sequence;
use crate::base::grouped;

/// A remark is made whenever a pattern is shown, so it must be quick.
const MOST_TERMS_EXAMINED: usize = 20_000;

/// `zero` says what a term of 0 means, if the terms are a game's outcomes.
pub(super) fn remark(sequence: &Sequence, zero: Option<Zero>) -> Option<String> {
    let terms = sequence.terms.iter().copied().take(MOST_TERMS_EXAMINED);
    let examined = Sequence::new(sequence.first_index, terms);
    let closest = match guess(&examined) {
        Some(form) => Some(turned_down(&form, &examined, sequence, zero)?),
        None => too_few::closest(&examined, zero).or_else(|| closest(&examined, zero)),
    };
    let mut heading = "Closest".to_owned();
    if sequence.terms.len() > MOST_TERMS_EXAMINED {
        heading += &format!(" in the first {} terms", grouped(MOST_TERMS_EXAMINED));
    }
    if let Some(closest) = closest {
        return Some(format!("{heading}: {closest}"));
    }
    let closest = closest_to_zeros(&examined)?;
    let place = zero.map_or("index of a 0".to_owned(), |zero| format!("{} position", zero.adjective()));
    Some(format!("{heading}, where a(n) is the n-th {place}: {closest}"))
}

fn closest(sequence: &Sequence, zero: Option<Zero>) -> Option<String> {
    fit::closest(sequence, zero).or_else(|| growth::rate(sequence))
}

/// Outcomes that come near no form may still have lost positions that do.
fn closest_to_zeros(sequence: &Sequence) -> Option<String> {
    if sequence.terms.iter().any(|&term| term > 1) {
        return None;
    }
    closest(&zeros(sequence), None)
}

/// For a form that gives every term examined, what is known beyond them that tells against it.
fn turned_down(form: &Form, examined: &Sequence, whole: &Sequence, zero: Option<Zero>) -> Option<String> {
    let description = describe(form, examined, zero);
    if examined.terms.len() < whole.terms.len() {
        return Some(format!("{description}. It gives all of those, but is not borne out by what follows."));
    }
    let bound = whole.complete_up_to?;
    let next = form.term(examined, examined.terms.len() as u64)?;
    (next <= bound.into()).then(|| {
        format!("{description}. It gives every term, but would go on with {next}, and there is no other term up to {bound}.")
    })
}
