//! A recurrence that gives every term, of which there are too few for it to count as observed.

use crate::sequence::description::{Zero, describe};
use crate::sequence::form::{Form, zeros};
use crate::sequence::guess::candidate::bits;
use crate::sequence::guess::recurrence;
use crate::sequence::terms::Sequence;

/// Any 2 × order terms have a recurrence, so it must give this many more,
const LEAST_SPARE_TERMS: usize = 2;
/// and they must be this hard to give by chance.
const LEAST_SPARE_BITS: f64 = 10.0;

pub(super) fn closest(sequence: &Sequence, zero: Option<Zero>) -> Option<String> {
    let is_binary = sequence.terms.iter().all(|&term| term <= 1);
    let form = if is_binary {
        Form::ZerosAt(Box::new(recurrence_of(&zeros(sequence))?))
    } else {
        recurrence_of(sequence)?
    };
    let description = describe(&form, sequence, zero);
    Some(format!("{description}. It gives every term, but too few bear it out; try more terms."))
}

fn recurrence_of(sequence: &Sequence) -> Option<Form> {
    let gaps: Vec<i128> = sequence.gaps().collect();
    let candidate = recurrence::candidate(&sequence.terms, &gaps)?;
    let Form::Recurrence { coefficients } = &candidate.form else { return None };
    let spare_terms = sequence.terms.len() - 2 * coefficients.len();
    let spare_bits: f64 = gaps[gaps.len() - spare_terms..].iter().map(|&gap| bits(gap)).sum();
    let is_borne_out = spare_terms >= LEAST_SPARE_TERMS && spare_bits >= LEAST_SPARE_BITS;
    // A last coefficient of 0 means an irregular start, and then the form only holds from some term on.
    (is_borne_out && !coefficients.ends_with(&[0]) && candidate.form.fits(sequence)).then_some(candidate.form)
}
