//! Guessing a sequence's form, simplest first. Every guess must predict far more than it assumes.

mod beatty;
mod periodic;
mod recurrence;

use super::Sequence;
use super::form::{Form, zeros};
use crate::host::heed_stop;

pub(super) fn guess(sequence: &Sequence) -> Option<Form> {
    heed_stop();
    let periodic =
        periodic::guess(&sequence.terms).map(|(preperiod, period)| Form::Periodic { preperiod, period });
    periodic
        .filter(|form| form.fits(sequence))
        .or_else(|| growing(sequence))
        .or_else(|| sparse_zeros(sequence))
}

fn growing(sequence: &Sequence) -> Option<Form> {
    const LEAST_PROGRESSION: usize = 5;
    let fitting = |form: Form| Some(form).filter(|form| form.fits(sequence));
    let gaps: Vec<i128> = sequence.gaps().collect();
    if sequence.terms.len() >= LEAST_PROGRESSION && gaps.iter().all(|&gap| gap == gaps[0]) {
        return fitting(if gaps[0] == 0 {
            Form::Periodic { preperiod: 0, period: 1 }
        } else {
            Form::PeriodicGaps { preperiod: 0, period: 1 }
        });
    }
    // Gaps of two neighbouring sizes with a long period are what any irrational slope shows for a while.
    let is_staircase =
        gaps.iter().max().zip(gaps.iter().min()).is_some_and(|(most, least)| most - least == 1);
    let convincing =
        |&(_, period): &(usize, usize)| !is_staircase || period <= 12 || gaps.len() >= 8 * period;
    let periodic = periodic::guess(&gaps).filter(convincing).and_then(|(preperiod, period)| {
        Some((fitting(Form::PeriodicGaps { preperiod, period })?, preperiod + period))
    });
    // An irrational slope's gaps repeat a block several times before they slip. Where both fit,
    // the shorter description wins: about a bit a gap, against the bits that name the slope.
    let most_bits = periodic.as_ref().map_or(f64::MAX, |&(_, assumed)| assumed as f64 + 1.0);
    let simplest = beatty::guess(sequence, &gaps, most_bits).or(periodic.map(|(form, _)| form));
    simplest.or_else(|| fitting(recurrence::guess(&sequence.terms, &gaps)?))
}

/// Outcomes that never repeat may still have their lost positions in a pattern.
fn sparse_zeros(sequence: &Sequence) -> Option<Form> {
    let form = sequence.terms.iter().all(|&term| term <= 1).then(|| growing(&zeros(sequence)))??;
    // Periodic zeros are periodic values, which were refused for want of evidence.
    (!matches!(form, Form::PeriodicGaps { .. })).then(|| Form::ZerosAt(Box::new(form)))
}
