//! What came closest, when no form gives every term. Nothing here is a pattern, or predicts a term.

mod band;
mod fit;
mod growth;
mod nominees;

use super::description::{Zero, describe};
use super::form::zeros;
use super::guess::guess;
use super::sequence::Sequence;
use crate::text::grouped;

/// A remark is made whenever a pattern is shown, so it must be quick.
const MOST_TERMS_EXAMINED: usize = 20_000;

/// `zero` says what a term of 0 means, if the terms are a game's outcomes.
pub(super) fn remark(sequence: &Sequence, zero: Option<Zero>) -> Option<String> {
    if let Some(closest) = closest(sequence, zero) {
        return Some(format!("Closest{}: {closest}", part_examined(sequence)));
    }
    if sequence.terms.iter().any(|&term| term > 1) {
        return None;
    }
    let zeros = zeros(sequence);
    let closest = closest(&zeros, None)?;
    let place = zero.map_or("index of a 0".to_owned(), |zero| format!("{} position", zero.adjective()));
    Some(format!("Closest{}, where a(n) is the n-th {place}: {closest}", part_examined(&zeros)))
}

fn part_examined(sequence: &Sequence) -> String {
    if sequence.terms.len() <= MOST_TERMS_EXAMINED {
        return String::new();
    }
    format!(" in the first {} terms", grouped(MOST_TERMS_EXAMINED))
}

fn closest(sequence: &Sequence, zero: Option<Zero>) -> Option<String> {
    let is_whole = sequence.terms.len() <= MOST_TERMS_EXAMINED;
    let examined =
        Sequence::new(sequence.first_index, sequence.terms.iter().copied().take(MOST_TERMS_EXAMINED));
    let Some(form) = guess(&examined) else {
        return fit::closest(&examined, zero).or_else(|| growth::rate(&examined));
    };
    // The form gives all of these terms, so it was turned down for what is known beyond them.
    let description = describe(&form, &examined, zero);
    if !is_whole {
        return Some(format!("{description}. It gives all of those, but not all that follow."));
    }
    let bound = sequence.complete_up_to?;
    let next = form.term(&examined, examined.terms.len() as u64)?;
    (next <= bound.into()).then(|| {
        format!("{description}. It gives every term, but would go on with {next}, and there is no other term up to {bound}.")
    })
}
