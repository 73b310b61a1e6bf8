//! The narrowest straight band that holds some points.

use crate::base::heed_stop;

/// Each round keeps two thirds of the slopes, so these many reach the precision of a float.
const ROUNDS: usize = 90;

pub(super) struct Band {
    pub slope: f64,
    /// Measured upwards.
    pub width: f64,
}

impl Band {
    /// By ternary search, as the width is convex in the slope. The points must run from left to right.
    pub fn around(points: &[(f64, f64)]) -> Self {
        let width_at = |slope: f64| {
            let (lowest, highest) = extremes(points.iter().map(|(x, y)| y - slope * x));
            highest - lowest
        };
        let slopes = points.windows(2).map(|pair| (pair[1].1 - pair[0].1) / (pair[1].0 - pair[0].0));
        let (mut low, mut high) = extremes(slopes);
        for _ in 0..ROUNDS {
            heed_stop();
            let third = (high - low) / 3.0;
            if width_at(low + third) < width_at(high - third) {
                high -= third;
            } else {
                low += third;
            }
        }
        Self { slope: low, width: width_at(low) }
    }

    /// Around two or more terms, by their indices.
    pub fn around_terms(terms: &[u64]) -> Self {
        // Floats would lose the last digits of large terms, so the slope's whole part is taken out exactly.
        let rise = |offset: usize| i128::from(terms[offset]) - i128::from(terms[0]);
        let last = terms.len() - 1;
        let whole = rise(last) / last as i128;
        let point = |offset: usize| (offset as f64, (rise(offset) - whole * offset as i128) as f64);
        let band = Self::around(&Vec::from_iter((0..=last).map(point)));
        Self { slope: whole as f64 + band.slope, ..band }
    }
}

/// Whether two or more terms are the floor of some straight line.
pub(super) fn is_staircase(terms: &[u64]) -> bool {
    let gaps = terms.windows(2).map(|pair| (i128::from(pair[1]) - i128::from(pair[0])) as f64);
    let (least, most) = extremes(gaps);
    most - least <= 1.0 && Band::around_terms(terms).width < 1.0 - 1e-9
}

fn extremes(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)))
}
