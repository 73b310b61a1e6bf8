//! Judging forms that give only some of the terms.
//!
//! A form earns the bits of each term that it gives beyond those it is free to choose, and pays for
//! naming each place where it starts, stops or fails. Noise earns g bits about once in 2^g tries.
//! With its exceptions mended, the stretch must also pass as an ordinary guess.

use super::band::is_staircase;
use super::nominees::{Nominee, nominees};
use crate::base::{counted, listed};
use crate::sequence::description::{Zero, describe};
use crate::sequence::guess::guess;
use crate::sequence::terms::Sequence;
use std::ops::Range;

const LEAST_TERMS: usize = 10;
const LEAST_GAIN: f64 = 16.0;
/// Every exception is listed.
const MOST_EXCEPTIONS: usize = 10;
const TERMS_PER_EXCEPTION: usize = 6;
/// The freedom of a line such as floor(n·√3), or of a period of 6.
const VERY_SIMPLE: f64 = 10.0;
/// A little less than three equally common values carry.
const BITS_OF_VARIED_TERMS: f64 = 1.2;
/// How many of the best fits are put to the ordinary guess.
const FITS_TRIED: usize = 4;

/// A nominee, and where it is said to hold.
struct Fit<'a> {
    nominee: &'a Nominee,
    /// The offsets of all the terms that it gets wrong.
    misses: &'a [usize],
    stretch: Range<usize>,
}

/// The form that earns most, and where it holds, in two sentences.
pub(super) fn closest(sequence: &Sequence, zero: Option<Zero>) -> Option<String> {
    if sequence.terms.len() < LEAST_TERMS {
        return None;
    }
    let nominees = nominees(sequence);
    let misses = Vec::from_iter(nominees.iter().map(|nominee| misses(nominee, &sequence.terms)));
    let mut fits = Vec::new();
    for (nominee, misses) in nominees.iter().zip(&misses) {
        let stretches = stretches(misses, sequence.terms.len());
        fits.extend(stretches.into_iter().map(|stretch| Fit { nominee, misses, stretch }));
    }
    // Any straight line is close to some simple one, and its own slope says more.
    if is_staircase(&sequence.terms) {
        fits.retain(|fit| fit.misses.len() == 1 && fit.nominee.freedom <= VERY_SIMPLE);
    }
    let bits = bits_per_term(sequence);
    fits.retain(|fit| fit.is_fair() && (fit.gain(bits) >= LEAST_GAIN || fit.is_one_slip(bits)));
    fits.sort_by(|a, b| b.gain(bits).total_cmp(&a.gain(bits)));
    fits.iter().take(FITS_TRIED).find_map(|fit| fit.sentences(sequence, zero))
}

fn misses(nominee: &Nominee, terms: &[u64]) -> Vec<usize> {
    (0..terms.len()).filter(|&offset| nominee.terms[offset] != Some(terms[offset])).collect()
}

/// All of the terms, those before the first miss, and those after each of the last misses.
fn stretches(misses: &[usize], count: usize) -> Vec<Range<usize>> {
    let Some(&first) = misses.first() else { return Vec::new() };
    let tails = misses.iter().rev().take(MOST_EXCEPTIONS + 1).map(|miss| miss + 1..count);
    tails.chain([0..first, 0..count]).filter(|stretch| !stretch.is_empty()).collect()
}

/// About what it takes to state a term, by its value or by its gap, whichever is less.
fn bits_per_term(sequence: &Sequence) -> f64 {
    let of_values = bits_per_item(sequence.terms.iter().map(|&term| term.into()).collect());
    // Even gaps are themselves the pattern, so a term is worth a bit however rarely they vary.
    let of_gaps = bits_per_item(sequence.gaps().collect()).max(1.0);
    of_values.min(of_gaps)
}

/// The items' entropy; or, if they are too spread out to repeat, the bits of their middle half's range.
fn bits_per_item(mut items: Vec<i128>) -> f64 {
    items.sort_unstable();
    let shares = items.chunk_by(|a, b| a == b).map(|equal| equal.len() as f64 / items.len() as f64);
    let entropy: f64 = shares.map(|share| -share * share.log2()).sum();
    if entropy < (items.len() as f64).log2() - 1.0 {
        return entropy;
    }
    let spread = items[items.len() * 3 / 4] - items[items.len() / 4];
    entropy.max((spread as f64).log2())
}

impl Fit<'_> {
    fn count(&self) -> usize {
        self.nominee.terms.len()
    }

    /// The misses within the stretch.
    fn exceptions(&self) -> &[usize] {
        let before = |end: usize| self.misses.partition_point(|&miss| miss < end);
        &self.misses[before(self.stretch.start)..before(self.stretch.end)]
    }

    fn gain(&self, bits_per_term: f64) -> f64 {
        let given = self.stretch.len() - self.exceptions().len();
        let places = self.exceptions().len() + usize::from(self.stretch.len() < self.count());
        (given as f64 - self.nominee.freedom) * bits_per_term - places as f64 * (self.count() as f64).log2()
    }

    /// Whether just one of some varied terms is wrong, as after a typing slip, and most of the others bear the form out.
    fn is_one_slip(&self, bits_per_term: f64) -> bool {
        let terms = &self.nominee.terms;
        let is_monotone = terms.is_sorted_by(|a, b| a < b) || terms.is_sorted_by(|a, b| a > b);
        self.misses.len() == 1
            && (is_monotone || bits_per_term >= BITS_OF_VARIED_TERMS)
            && self.stretch.len() + 1 >= self.count()
            && 3.0 * self.nominee.freedom <= self.count() as f64
    }

    /// Whether the exceptions are few, and the stretch is more than the longest of many lucky runs.
    fn is_fair(&self) -> bool {
        let terms = &self.nominee.terms[self.stretch.clone()];
        let most_exceptions = MOST_EXCEPTIONS.min(terms.len() / TERMS_PER_EXCEPTION);
        if self.exceptions().len() > most_exceptions || terms.contains(&None) {
            return false;
        }
        // Any rare event is "constant but for a few terms".
        if terms.iter().all(|term| *term == terms[0]) {
            return false;
        }
        let runs = self.misses.windows(2).filter(|pair| !self.stretch.contains(&(pair[0] + 1)));
        let mut longest_outside = runs.map(|pair| pair[1] - pair[0] - 1).max().unwrap_or(0);
        if self.stretch.start > 0 {
            longest_outside = longest_outside.max(self.misses[0]);
        }
        if self.stretch.end < self.count() {
            longest_outside = longest_outside.max(self.count() - 1 - self.misses[self.misses.len() - 1]);
        }
        let least_share = if self.stretch.start == 0 { 2 } else { 10 };
        terms.len() > 3 * longest_outside && terms.len() * least_share >= self.count()
    }

    fn sentences(&self, sequence: &Sequence, zero: Option<Zero>) -> Option<String> {
        let first_index = sequence.index(self.stretch.start).try_into().ok()?;
        let mended =
            Sequence::new(first_index, self.nominee.terms[self.stretch.clone()].iter().flatten().copied());
        let description = describe(&guess(&mended)?, &mended, zero);
        let miss = |&offset: &usize| {
            let expected =
                self.nominee.terms[offset].map(|term| format!(" (not {term})")).unwrap_or_default();
            format!("a({}) = {}{expected}", sequence.index(offset), sequence.terms[offset])
        };
        let terms = counted(self.stretch.len(), "term");
        let mut extent = if self.stretch.end < self.count() {
            format!("the first {terms}, and then fails at {}", miss(&self.stretch.end))
        } else if self.stretch.start > 0 {
            format!("the {terms} from n = {first_index} on")
        } else {
            format!("all {terms}")
        };
        if !self.exceptions().is_empty() {
            extent += &format!(" except {}", listed(self.exceptions().iter().map(miss), "and"));
        }
        Some(format!("{description}. It gives {extent}."))
    }
}
