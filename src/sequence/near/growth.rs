//! How fast terms grow: steadily, by a factor, or as a power of the index.
//!
//! A sum of random gaps has an average slope too, so each test asks for more than such a walk shows.

use super::band::{Band, is_staircase};
use crate::sequence::terms::Sequence;

const LEAST_TERMS: usize = 12;
/// A shorter random walk runs straight too often.
const LEAST_STEADY_TERMS: usize = 26;
/// A random walk of n steps keeps within a band of about 1.25·√n deviations of a step, and all but
/// never within this many.
const NARROW_BAND: f64 = 0.33;
/// A trend in the gaps counts if it is this many standard errors from none.
const CLEAR_TREND: f64 = 6.0;

pub(super) fn rate(sequence: &Sequence) -> Option<String> {
    if sequence.terms.len() < LEAST_TERMS {
        return None;
    }
    let gaps: Vec<f64> = sequence.gaps().map(|gap| gap as f64).collect();
    let rate = steady(sequence, &gaps).or_else(|| geometric(sequence)).or_else(|| power(sequence, &gaps))?;
    Some(format!("a growth rate. {rate}"))
}

fn steady(sequence: &Sequence, gaps: &[f64]) -> Option<String> {
    if sequence.terms.len() < LEAST_STEADY_TERMS {
        return None;
    }
    let Band { slope, width } = Band::around_terms(&sequence.terms);
    let steps = gaps.len() as f64;
    let is_narrow = width <= NARROW_BAND * squared_deviations(gaps).sqrt() || is_staircase(&sequence.terms);
    if !is_narrow || slope.abs() * steps <= 10.0 * width {
        return None;
    }
    // The band's width is how far the slope is in doubt over all the steps.
    let decimals = (steps / width.max(1.0)).log10().ceil().max(0.0) as usize;
    Some(format!(
        "The terms {} by about {:.decimals$} a step, and stay within {} of a straight line.",
        if slope > 0.0 { "rise" } else { "fall" },
        slope.abs(),
        (width / 2.0).ceil()
    ))
}

fn geometric(sequence: &Sequence) -> Option<String> {
    let from = sequence.terms.len() / 2;
    // Over this stretch, a power of the index bends by over 8% of its rise.
    let slope = logarithmic_slope(sequence, from, |offset| offset as f64, 0.02)?;
    let total_factor = (slope * (sequence.terms.len() - from) as f64).exp();
    let decimals = (2.0 - slope.log10()).max(2.0) as usize;
    (total_factor >= 4.0).then(|| {
        format!(
            "{} the terms grow by a factor of about {:.decimals$} a step.",
            stretch(sequence, from),
            slope.exp()
        )
    })
}

fn power(sequence: &Sequence, gaps: &[f64]) -> Option<String> {
    // Far from the origin, every power of the index looks straight.
    if sequence.first_index > sequence.terms.len() as u64 || !has_trend(gaps) {
        return None;
    }
    let from = sequence.terms.len() / 4;
    let exponent = logarithmic_slope(sequence, from, |offset| (sequence.index(offset) as f64).ln(), 0.05)?;
    Some(format!("{} the terms grow about as n^{exponent:.2} does.", stretch(sequence, from)))
}

/// The slope of the terms' logarithms against `x` from the offset `from` on, if they rise along a
/// band that is no wider than `tolerance` times their rise.
fn logarithmic_slope(
    sequence: &Sequence,
    from: usize,
    x: impl Fn(usize) -> f64,
    tolerance: f64,
) -> Option<f64> {
    let terms = &sequence.terms;
    if terms[from..].contains(&0) {
        return None;
    }
    let points = Vec::from_iter((from..terms.len()).map(|offset| (x(offset), (terms[offset] as f64).ln())));
    let band = Band::around(&points);
    let rise = band.slope * (x(terms.len() - 1) - x(from));
    (band.width < tolerance * rise).then_some(band.slope)
}

/// Student's test of the correlation between the gaps and their places.
fn has_trend(gaps: &[f64]) -> bool {
    let places = Vec::from_iter((0..gaps.len()).map(|place| place as f64));
    let middle = mean(&places);
    let covariance: f64 = places.iter().zip(gaps).map(|(place, gap)| (place - middle) * gap).sum();
    let explained = covariance.powi(2) / squared_deviations(&places);
    let unexplained = squared_deviations(gaps) - explained;
    explained * (gaps.len() - 2) as f64 > CLEAR_TREND.powi(2) * unexplained
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn squared_deviations(values: &[f64]) -> f64 {
    let mean = mean(values);
    values.iter().map(|value| (value - mean).powi(2)).sum()
}

fn stretch(sequence: &Sequence, from: usize) -> String {
    format!("From n = {} to {}", sequence.index(from), sequence.index(sequence.terms.len() - 1))
}
