//! The stock phrases, each with the samples at which it holds.

use super::cost::cost;
use super::features::{Features, factors};
use super::hints::Hints;
use super::samples::{Periods, Samples};
use crate::base::{Limited, Work};
use crate::language::condition::{Condition, Order};
use crate::language::digits::DigitTest;
use crate::language::numeration::Numeration;
use crate::language::term::{Operation, Term};
use foldhash::{HashMap, HashMapExt};
use std::collections::BTreeSet;

/// A modulus up to this gets a phrase for each remainder.
const SMALL_MODULUS: i128 = 16;

/// A bit for each sample: the lost ones, and from the next whole word the won ones.
pub(super) type SampleSet = Vec<u64>;

pub(super) struct Phrase {
    pub condition: Condition,
    pub cost: u32,
    pub holds: SampleSet,
}

/// Of the phrases that hold at the same samples, only the cheapest is kept.
pub(super) struct Stock<'a> {
    samples: &'a Samples,
    pub phrases: Vec<Phrase>,
    known: HashMap<SampleSet, usize>,
    pub lost: SampleSet,
    pub won: SampleSet,
    /// Where each sample's bit is.
    places: Vec<usize>,
}

impl<'a> Stock<'a> {
    pub fn new(
        samples: &'a Samples,
        features: &Features,
        hints: &Hints,
        periods: &Periods,
        numerations: &[Numeration],
        work: &mut Work,
    ) -> Limited<Self> {
        let first_won = samples.lost.len().next_multiple_of(64);
        let places = (0..samples.lost.len()).chain(first_won..first_won + samples.won.len()).collect();
        let words = (first_won + samples.won.len()).div_ceil(64);
        let mut stock = Self {
            samples,
            phrases: Vec::new(),
            known: HashMap::new(),
            lost: vec![0; words],
            won: Vec::new(),
            places,
        };
        stock.won = stock.bits((0..samples.len()).map(|index| index >= samples.lost.len()));
        stock.lost = stock.bits((0..samples.len()).map(|index| index < samples.lost.len()));

        let near_zero = Vec::from_iter(-2..=2);
        let mut bounds = Vec::from_iter(-4..=8);
        bounds.extend(hints.landmarks().iter().flat_map(|landmark| landmark - 1..=landmark + 1));
        for (terms, bounds, is_plain) in
            [(&features.plain, &bounds, true), (&features.other, &near_zero, false)]
        {
            for term in terms {
                work.spend(samples.len() * (8 + bounds.len() + 4 * periods.moduli.len()))?;
                let values = stock.values(term);
                let turns = if is_plain { turning_points(&values, samples.lost.len()) } else { Vec::new() };
                stock.add_bounds(term, &values, &[bounds, &turns[..]].concat());
                periods
                    .moduli
                    .iter()
                    .for_each(|&modulus| stock.add_remainders(term, &values, modulus, is_plain));
            }
        }
        for term in &features.balances {
            work.spend(samples.len() * 24)?;
            stock.add_bounds(term, &stock.values(term), &near_zero);
        }
        for &numeration in numerations {
            stock.add_digits(features, numeration, work)?;
            if let Numeration::Metallic(p) = numeration {
                stock.add_ratios(features, p, work)?;
            }
        }
        Ok(stock)
    }

    fn values(&self, term: &Term) -> Vec<i128> {
        self.samples.all().map(|position| term.value(position)).collect()
    }

    fn bits(&self, truths: impl Iterator<Item = bool>) -> SampleSet {
        let mut bits = vec![0; self.lost.len()];
        for (place, truth) in self.places.iter().zip(truths) {
            bits[place / 64] |= u64::from(truth) << (place % 64);
        }
        bits
    }

    /// Adds a phrase and its opposite, unless it holds always or never.
    fn add(&mut self, holds: SampleSet, condition: impl FnOnce() -> Condition) {
        let everything = self.lost.iter().zip(&self.won).map(|(lost, won)| lost | won);
        let fails = Vec::from_iter(everything.zip(&holds).map(|(all, holds)| all & !holds));
        if [&holds, &fails].iter().any(|bits| bits.iter().all(|&word| word == 0)) {
            return;
        }
        let condition = condition();
        self.keep(fails, condition.negated());
        self.keep(holds, condition);
    }

    fn keep(&mut self, holds: SampleSet, condition: Condition) {
        let phrase = Phrase { cost: cost(&condition), condition, holds };
        match self.known.get(&phrase.holds) {
            Some(&index) if self.phrases[index].cost <= phrase.cost => {}
            Some(&index) => self.phrases[index] = phrase,
            None => {
                self.known.insert(phrase.holds.clone(), self.phrases.len());
                self.phrases.push(phrase);
            }
        }
    }

    fn add_evaluated(&mut self, condition: Condition) {
        self.add(self.bits(self.samples.all().map(|position| condition.holds(position))), || condition);
    }

    /// Comparisons with `bounds`, and with the extremes of the lost and of the won samples.
    fn add_bounds(&mut self, term: &Term, values: &[i128], bounds: &[i128]) {
        let (lost, won) = values.split_at(self.samples.lost.len());
        let extremes =
            [lost, won].into_iter().flat_map(|values| [values.iter().min(), values.iter().max()]).flatten();
        let bounds = Vec::from_iter(BTreeSet::from_iter(bounds.iter().chain(extremes).copied()));
        // A value goes in slot 2i + 1 if it is bound i, and in slot 2i if it lies just below that.
        let slot =
            |value: &i128| bounds.binary_search(value).map_or_else(|above| 2 * above, |index| 2 * index + 1);
        let slots = self.sorted_into(2 * bounds.len() + 1, values.iter().map(slot));
        let mut below = vec![0; self.lost.len()];
        for (index, &bound) in bounds.iter().enumerate() {
            let compare = |order| move || Condition::Compare(term.shifted(-bound), order);
            let equal = &slots[2 * index + 1];
            self.add(equal.clone(), compare(Order::Equal));
            unite(&mut below, &slots[2 * index]);
            self.add(below.clone(), compare(Order::Below));
            unite(&mut below, equal);
            self.add(below.clone(), compare(Order::AtMost));
        }
    }

    fn sorted_into(&self, count: usize, slots: impl Iterator<Item = usize>) -> Vec<SampleSet> {
        let mut sorted = vec![vec![0; self.lost.len()]; count];
        for (place, slot) in self.places.iter().zip(slots) {
            sorted[slot][place / 64] |= 1 << (place % 64);
        }
        sorted
    }

    fn add_remainders(&mut self, term: &Term, values: &[i128], modulus: i128, is_plain: bool) {
        let remainder = Operation::Remainder(modulus).of([term.clone()]);
        // Division is much quicker in 64 bits.
        let slot = |&value: &i128| match i64::try_from(value) {
            Ok(small) => small.rem_euclid(modulus as i64) as usize,
            Err(_) => value.rem_euclid(modulus) as usize,
        };
        let slots = self.sorted_into(modulus as usize, values.iter().map(slot));
        let mut below = vec![0; self.lost.len()];
        for (value, slot) in (0..).zip(&slots).filter(|_| modulus <= if is_plain { SMALL_MODULUS } else { 4 })
        {
            self.add(slot.clone(), || Condition::among(remainder.clone(), [value]));
            if is_plain && value > 1 {
                self.add(below.clone(), || Condition::Compare(remainder.shifted(-value), Order::Below));
            }
            unite(&mut below, slot);
        }
        // The remainders at which any samples are lost, at which most are, and at which all are.
        let tallies =
            Vec::from_iter(slots.iter().map(|slot| (common(slot, &self.lost), common(slot, &self.won))));
        let tests: [fn(u32, u32) -> bool; 3] =
            [|lost, _| lost > 0, |lost, won| lost > won, |lost, won| lost > 0 && won == 0];
        for test in tests {
            let chosen =
                Vec::from_iter((0..slots.len()).filter(|&index| test(tallies[index].0, tallies[index].1)));
            let mut holds = vec![0; self.lost.len()];
            chosen.iter().for_each(|&index| unite(&mut holds, &slots[index]));
            self.add(holds, || {
                Condition::among(remainder.clone(), chosen.iter().map(|&index| index as i128))
            });
        }
    }

    fn add_ratios(&mut self, features: &Features, p: u8, work: &mut Work) -> Limited<()> {
        for (left, right) in features.proportions() {
            for factor in factors(p).take(3) {
                work.spend(self.samples.len() * 32)?;
                for order in [Order::Above, Order::AtLeast] {
                    self.add_evaluated(Condition::Ratio {
                        left: left.clone(),
                        order,
                        factor,
                        right: right.clone(),
                    });
                }
            }
        }
        Ok(())
    }

    fn add_digits(&mut self, features: &Features, numeration: Numeration, work: &mut Work) -> Limited<()> {
        for term in features.spelt() {
            work.spend(self.samples.len() * 80)?;
            let spellings =
                Vec::from_iter(self.values(&term).iter().map(|value| numeration.columns(&[value.abs()])));
            for (_, test) in DigitTest::NAMED {
                let holds = self.bits(spellings.iter().map(|digits| test.passes(digits.iter().copied())));
                self.add(holds, || Condition::Digits {
                    test,
                    numeration,
                    terms: vec![term.clone()],
                    wanted: true,
                });
            }
        }
        let terms = &features.letters;
        for modulus in (3..=terms.len()).filter(|_| matches!(numeration, Numeration::Base(2 | 3))) {
            work.spend(self.samples.len() * 80)?;
            self.add_evaluated(Condition::Digits {
                test: DigitTest::Columns(modulus),
                numeration,
                terms: terms.clone(),
                wanted: true,
            });
        }
        Ok(())
    }
}

/// The values just outside the longest stretches in which the samples are all lost, or all won.
fn turning_points(values: &[i128], lost: usize) -> Vec<i128> {
    let mut sorted = Vec::from_iter(values.iter().enumerate().map(|(index, &value)| (value, index < lost)));
    sorted.sort_unstable();
    sorted.dedup();
    let mut runs = Vec::new();
    let mut start = 0;
    for run in sorted.chunk_by(|first, second| first.1 == second.1) {
        runs.push(start..start + run.len());
        start += run.len();
    }
    runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
    let neighbours = runs.iter().take(4).flat_map(|run| [run.start.checked_sub(1), Some(run.end)]);
    neighbours.filter_map(|index| Some(sorted.get(index?)?.0)).flat_map(|value| [value, value + 1]).collect()
}

fn unite(bits: &mut [u64], more: &[u64]) {
    bits.iter_mut().zip(more).for_each(|(word, more)| *word |= more);
}

/// How many samples are in both.
pub(super) fn common(first: &[u64], second: &[u64]) -> u32 {
    first.iter().zip(second).map(|(first, second)| (first & second).count_ones()).sum()
}
