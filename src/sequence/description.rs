//! A guessed form in words.

use super::closed_form::closed_form;
use super::form::{Form, zeros};
use super::formulas::{beatty, from_index, opening, recurrence, residues, sum};
use super::terms::Sequence;
use crate::base::{grouped, joined, listed};
use dashu_int::IBig;
use serde::{Deserialize, Serialize};

/// How many of the positions that a formula gives are listed beside it.
const EXAMPLES: usize = 5;

/// What a term of 0 means for the player to move, where the terms are outcomes and 1 is a win.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Zero {
    Lost,
    LostOrDrawn,
}

impl Zero {
    pub fn adjective(self) -> &'static str {
        match self {
            Self::Lost => "lost",
            Self::LostOrDrawn => "lost or drawn",
        }
    }
}

/// The form as a clause, with no full stop. It must fit the sequence.
pub(super) fn describe(form: &Form, sequence: &Sequence, zero: Option<Zero>) -> String {
    let terms = &sequence.terms;
    match *form {
        Form::Periodic { preperiod, period } => periodic(sequence, preperiod, period, zero),
        Form::PeriodicGaps { preperiod: 0, period: 1 } => {
            let step = IBig::from(terms[1]) - terms[0];
            let constant = terms[0] - &step * sequence.first_index;
            format!("a(n) = {}", sum([(step, "n".to_owned()), (constant, String::new())]))
        }
        Form::PeriodicGaps { preperiod, period } => {
            let rise = IBig::from(terms[preperiod + period]) - terms[preperiod];
            let rule = sum([(1.into(), "a(n)".to_owned()), (rise, String::new())]);
            let from = from_index(preperiod as u64, sequence.index(preperiod));
            let gaps = opening(sequence.gaps().skip(preperiod).take(period));
            format!("a(n+{period}) = {rule}{from}, with gaps that repeat ({gaps})")
        }
        Form::Beatty(ref line) => format!("a(n) = {}", beatty(line, "n")),
        Form::Recurrence { ref coefficients } => {
            let first_terms = opening(terms[..coefficients.len()].iter());
            format!("{}, starting {first_terms}", recurrence(coefficients, "a", "n"))
        }
        Form::ZerosAt(ref form) => {
            let places = places(form, &zeros(sequence));
            match zero {
                Some(Zero::Lost) => format!("Lost at {places}, and won elsewhere"),
                Some(Zero::LostOrDrawn) => format!("Lost or drawn at {places}, and won elsewhere"),
                None => format!("The value is 0 at {places}, and 1 elsewhere"),
            }
        }
    }
}

fn periodic(sequence: &Sequence, preperiod: usize, period: usize, zero: Option<Zero>) -> String {
    let lap = preperiod..preperiod + period;
    let block = &sequence.terms[lap.clone()];
    let from = from_index(preperiod as u64, sequence.index(preperiod));
    let values =
        format!("The values repeat with period {}{from} ({})", grouped(period), opening(block.iter()));
    let Some(zero) = zero else { return values };
    let outcome = zero.adjective();
    if !block.contains(&0) {
        return format!("{values}: always won");
    }
    if period == 1 {
        return format!("{values}: always {outcome}");
    }
    let indices = lap.filter(|&offset| sequence.terms[offset] == 0).map(|offset| sequence.index(offset));
    format!("{values}: {outcome} when {}", residues(indices, period as u64))
}

/// Indices that follow `form`. They are counted by k, since n is the index itself.
fn places(form: &Form, indices: &Sequence) -> String {
    let terms = &indices.terms;
    let examples = |count: usize| format!("{}, …", joined(terms.iter().take(count), ", "));
    match form {
        Form::Beatty(line) => format!("{} for k ≥ 1 ({})", beatty(line, "k"), examples(EXAMPLES)),
        Form::Recurrence { coefficients } => {
            let examples = examples(EXAMPLES.max(coefficients.len() + 1));
            // A recurrence that ends in coefficients of 0 has that many first terms which it never uses.
            let unused = coefficients.iter().rev().take_while(|&&coefficient| coefficient == 0).count();
            let used = &coefficients[..coefficients.len() - unused];
            match closed_form(used, &terms[unused..]) {
                Some(formula) if unused == 0 => format!("{formula} ({examples})"),
                Some(formula) => format!("{}, at {formula} ({examples})", listed(&terms[..unused], "and")),
                None => format!("{examples}, which go on by {}", recurrence(coefficients, "x", "k")),
            }
        }
        _ => format!("the indices {}", describe(form, indices, None)),
    }
}
