//! Searching for a quadratic slope. Floating point only nominates; integers decide.

use crate::pattern::form::{Beatty, Form};
use crate::pattern::{Sequence, Surd};

/// A slope's complexity is about how many slopes are at least as simple, judged by its equation
/// (leading coefficient times discriminant) or by how it is written, whichever flatters it.
const MOST_COMPLEXITY: i64 = 2000;
const MOST_DENOMINATOR: i64 = 40;
const MOST_SHIFT: i32 = 30;
/// These many terms pin a slope down far enough; the exact check then takes them all.
const TERMS_SEARCHED: usize = 3000;
/// The most that chance may explain: the candidates no more complex, times the room to hit.
const MOST_CHANCE: f64 = 0.25;

/// The fractional part of a slope: (whole + sign·√radicand) / denominator.
struct Root {
    value: f64,
    complexity: f64,
    whole: i64,
    sign: i64,
    radicand: i64,
    denominator: i64,
}

/// The best fit that takes at most `most_bits` to describe.
pub(super) fn guess(sequence: &Sequence, gaps: &[i128], most_bits: f64) -> Option<Form> {
    let whole = *gaps.iter().min()?;
    if whole < 0 || gaps.iter().max() != Some(&(whole + 1)) {
        return None;
    }
    let terms = &sequence.terms[..sequence.terms.len().min(TERMS_SEARCHED)];
    // A short staircase fits some slope or other, so three terms are asked for each bit.
    let most_bits = most_bits.min((sequence.terms.len() as f64 - 3.0) / 3.0);
    let rise = gaps[..terms.len() - 1].iter().filter(|&&gap| gap > whole).count();
    let estimate = rise as f64 / (terms.len() - 1) as f64;
    let mut roots = roots();
    roots.retain(|root| (root.value - estimate).abs() * (terms.len() - 1) as f64 <= 1.0);
    let mut candidates = Vec::new();
    for (parts, shift) in shifts() {
        // The terms in units of 1/parts, with the slope's whole part taken out.
        let times = |offset: usize| sequence.index(offset) * i128::from(parts) + i128::from(shift);
        let height = |offset: usize| {
            (i128::from(terms[offset]) * i128::from(parts)).checked_sub(times(offset).checked_mul(whole)?)
        };
        let centre = height(0)?.checked_sub((times(0) as f64 * estimate) as i128)?;
        for offset in (centre - 6..=centre + 8).filter(|&offset| offset != 0).chain([0]) {
            let points = (0..terms.len())
                .map_while(|index| Some((times(index) as f64, height(index)?.checked_sub(offset)? as f64)));
            let Some((low, high)) = room(points, parts.into()) else { continue };
            let oddness =
                f64::from(parts) * f64::from(1 + shift.abs()).sqrt() * if offset == 0 { 1.0 } else { 2.0 };
            for root in roots.iter().filter(|root| low - 1e-12 <= root.value && root.value <= high + 1e-12) {
                let complexity = root.complexity * oddness;
                if complexity.log2() <= most_bits && complexity * (high - low) <= MOST_CHANCE {
                    candidates.push((complexity, Beatty { slope: root.plus(whole)?, shift, offset, parts }));
                }
            }
        }
    }
    candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
    candidates.into_iter().map(|(_, line)| Form::Beatty(line)).find(|form| form.fits(sequence))
}

/// Whole and half shifts of the index, and offsets in quarters at the finest.
fn shifts() -> impl Iterator<Item = (u8, i32)> {
    let whole_and_half =
        (1..=2).flat_map(|parts| (-MOST_SHIFT..=MOST_SHIFT).map(move |shift| (parts, shift)));
    whole_and_half.chain([(3, 0), (4, 0)])
}

/// The slopes x between 0 and 1 with height ≤ times·x < height + `band` at every point.
fn room(mut points: impl Iterator<Item = (f64, f64)>, band: f64) -> Option<(f64, f64)> {
    points.try_fold((0.0, 1.0), |(low, high): (f64, f64), (times, height)| {
        if times == 0.0 {
            return (height <= 0.0 && 0.0 < height + band).then_some((low, high));
        }
        let (a, b) = (height / times, (height + band) / times);
        Some((low.max(a.min(b)), high.min(a.max(b)))).filter(|(low, high)| low <= high)
    })
}

/// Every simple quadratic irrational between 0 and 1.
fn roots() -> Vec<Root> {
    let mut roots = Vec::new();
    for denominator in 1..=MOST_DENOMINATOR {
        for radicand in (2..=2 * MOST_COMPLEXITY / denominator).filter(|&d| d.isqrt().pow(2) != d) {
            for (sign, above_floor) in
                [-1, 1].into_iter().flat_map(|sign| (0..denominator).map(move |above| (sign, above)))
            {
                let whole = above_floor + if sign == 1 { -radicand.isqrt() } else { radicand.isqrt() + 1 };
                let as_written = 4 * denominator.pow(2) * radicand;
                let solves_equation =
                    denominator % 2 == 0 && (whole * whole - radicand) % (2 * denominator) == 0;
                let complexity = if solves_equation { denominator / 2 * radicand } else { as_written };
                if complexity <= MOST_COMPLEXITY {
                    let value = (whole as f64 + sign as f64 * (radicand as f64).sqrt()) / denominator as f64;
                    roots.push(Root {
                        value,
                        complexity: complexity as f64,
                        whole,
                        sign,
                        radicand,
                        denominator,
                    });
                }
            }
        }
    }
    roots
}

impl Root {
    fn plus(&self, whole: i128) -> Option<Surd> {
        let denominator = i128::from(self.denominator);
        Surd::checked(
            whole * denominator + i128::from(self.whole),
            self.sign.into(),
            self.radicand as u128,
            denominator,
        )
        .ok()
    }
}
