//! Searching for a quadratic slope. Floating point only nominates; integers decide.
//!
//! Each term confines the slope to an interval. The slopes in a table of simple ones that lie in all of
//! these are nominated, and a nominee counts only if it gives every term in exact arithmetic.

use super::candidate::{Candidate, Length};
use crate::base::Surd;
use crate::sequence::form::{Beatty, Form};
use crate::sequence::terms::Sequence;
use std::f64::consts::PI;
use std::sync::LazyLock;

/// A slope's complexity is about how many slopes are at least as simple, judged by its equation
/// (leading coefficient times discriminant) or by how it is written, whichever flatters it.
const MOST_COMPLEXITY: i64 = 2000;
const MOST_DENOMINATOR: i64 = 40;
const MOST_SHIFT: i32 = 30;
/// To say that the form is a Beatty sequence.
const NAME_BITS: f64 = 0.5;
/// These many terms pin a slope down far enough; the exact check then takes them all.
const TERMS_SEARCHED: usize = 3000;

/// A constant table, which takes far longer to make than to search.
static ROOTS: LazyLock<Vec<Root>> = LazyLock::new(roots);

/// The fractional part of a slope: (whole + sign·√radicand) / denominator.
struct Root {
    value: f64,
    complexity: f64,
    whole: i64,
    sign: i64,
    radicand: i64,
    denominator: i64,
}

/// The lines with a quadratic slope whose staircases may be the terms.
pub(in crate::sequence) fn candidates(sequence: &Sequence, gaps: &[i128]) -> Vec<Candidate> {
    let Some(&whole) = gaps.iter().min() else { return Vec::new() };
    if whole < 0 || gaps.iter().max() != Some(&(whole + 1)) {
        return Vec::new();
    }
    let gaps = &gaps[..gaps.len().min(TERMS_SEARCHED - 1)];
    let estimate = gaps.iter().filter(|&&gap| gap > whole).count() as f64 / gaps.len() as f64;
    let roots =
        ROOTS.iter().filter(|root| (root.value - estimate).abs() * gaps.len() as f64 <= 1.0).collect();
    let search = SlopeSearch { sequence, gaps: gaps.len(), whole, estimate, roots };
    let fits: Vec<SlopeFit> = shifts().filter_map(|(parts, shift)| search.with_shift(parts, shift)).collect();
    let needs_no_shift = search.with_shift(1, 0).is_some_and(|fit| fit.has_room);
    let plain = plain_bits(gaps.len(), needs_no_shift);
    let candidate = |(line, statement)| Candidate {
        form: Form::Beatty(line),
        length: Length { statement, doubt: 0.0, plain },
    };
    fits.into_iter().flat_map(|fit| fit.lines).map(candidate).collect()
}

/// Any staircase under a line can be stated by saying which one it is, so that is the length to beat,
/// and not a bit for each gap. Of n terms there are about 3n²/π² under lines through a whole point,
/// and n³/π² in all.
fn plain_bits(gaps: usize, needs_no_shift: bool) -> f64 {
    let terms = gaps as f64 + 1.0;
    let staircases = if needs_no_shift { 3.0 * terms.powi(2) } else { terms.powi(3) } / PI.powi(2);
    staircases.log2().min(gaps as f64)
}

/// What fits the terms with one shift.
#[derive(Default)]
struct SlopeFit {
    /// Whether any slope does, quadratic or not.
    has_room: bool,
    /// Each with the bits that state it.
    lines: Vec<(Beatty, f64)>,
}

struct SlopeSearch<'a> {
    sequence: &'a Sequence,
    /// How many gaps are searched.
    gaps: usize,
    /// The slope's whole part.
    whole: i128,
    /// About its fractional part.
    estimate: f64,
    roots: Vec<&'a Root>,
}

impl SlopeSearch<'_> {
    /// `None` if the numbers are too large.
    fn with_shift(&self, parts: u8, shift: i32) -> Option<SlopeFit> {
        // The terms in units of 1/parts, with the slope's whole part taken out.
        let times = |index: usize| self.sequence.index(index) * i128::from(parts) + i128::from(shift);
        let height = |index: usize| {
            let term = i128::from(self.sequence.terms[index]) * i128::from(parts);
            term.checked_sub(times(index).checked_mul(self.whole)?)
        };
        let centre = height(0)?.checked_sub((times(0) as f64 * self.estimate) as i128)?;
        let mut fit = SlopeFit::default();
        for offset in (centre - 6..=centre + 8).filter(|&offset| offset != 0).chain([0]) {
            let points = (0..=self.gaps)
                .map_while(|index| Some((times(index) as f64, height(index)?.checked_sub(offset)? as f64)));
            let Some((low, high)) = room(points, parts.into()) else { continue };
            fit.has_room |= low < high;
            for root in
                self.roots.iter().filter(|root| low - 1e-12 <= root.value && root.value <= high + 1e-12)
            {
                let bits = statement_bits(root, parts, shift, offset);
                if bits <= plain_bits(self.gaps, false) {
                    fit.lines.push((Beatty { slope: root.plus(self.whole)?, shift, offset, parts }, bits));
                }
            }
        }
        Some(fit)
    }
}

fn statement_bits(root: &Root, parts: u8, shift: i32, offset: i128) -> f64 {
    let shift_bits = 2.0 * (f64::from(parts) * f64::from(1 + shift.abs())).log2();
    // A whole offset only states the first term, and merely breaks ties.
    let offset_bits = if offset == 0 { 0.0 } else { 1e-3 };
    NAME_BITS + root.complexity.log2() + shift_bits + offset_bits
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
