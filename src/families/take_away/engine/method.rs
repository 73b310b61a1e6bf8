//! Computing a value for every heap: one by one, or only until they repeat.

use super::bits::Outcomes;
use super::cycle::{self, Cycle};
use super::grundy::{self, Nimbers};
use super::sieve;
use crate::base::{Error, Result, bail, error, grouped};
use crate::families::take_away::{Run, TakeAway};

/// How to compute one kind of value for the first so many heaps, and how far to go.
pub(super) struct Recipe<T> {
    name: &'static str,
    fill: fn(&TakeAway, &[Run], usize) -> Option<T>,
    cycle: fn(&T, usize) -> Option<Cycle>,
    most_searched: u64,
    pub most_tabulated: u64,
    /// The most heaps times steps that `fill` takes on.
    most_work: u64,
}

pub(crate) const MOST_OUTCOMES_SEARCHED: u64 = 1 << 28;
pub(crate) const MOST_GRUNDY_SEARCHED: u64 = 1 << 26;
/// Heaps times runs: the work that a search for a period, or for remoteness, may take.
pub(crate) const MOST_SEARCH_WORK: u64 = 1 << 31;

/// Looking for a period costs about ten times as much a heap as filling a table.
const SEARCH_SHARE: u64 = 128;

pub(super) const OUTCOMES: Recipe<Outcomes> = Recipe {
    name: "outcomes",
    fill: sieve::outcomes,
    cycle: cycle::of_outcomes,
    most_searched: MOST_OUTCOMES_SEARCHED,
    most_tabulated: (1 << 30) + 1,
    most_work: sieve::MOST_MARKS,
};

pub(super) const GRUNDY: Recipe<Nimbers> = Recipe {
    name: "Grundy values",
    fill: |rules, runs, len| Nimbers::new(rules, runs, len, None),
    cycle: Nimbers::cycle,
    most_searched: MOST_GRUNDY_SEARCHED,
    most_tabulated: (1 << 27) + 1,
    most_work: grundy::MOST_WORK,
};

/// Values for every heap of a game: all of them, or enough to go round their cycle.
#[derive(Clone)]
pub(super) struct HeapValues<T> {
    pub values: T,
    pub cycle: Option<Cycle>,
    /// How many heaps it answers for, if it has no cycle.
    len: u64,
}

impl<T> HeapValues<T> {
    pub fn covers(&self, heap: u64) -> bool {
        self.cycle.is_some() || heap < self.len
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn index(&self, heap: u64) -> usize {
        self.cycle.map_or(heap, |cycle| cycle.fold(heap)) as usize
    }
}

impl<T: Clone> Recipe<T> {
    fn search_limit(&self, runs: &[Run]) -> u64 {
        self.most_searched.min(MOST_SEARCH_WORK / runs.len() as u64)
    }

    /// Looks for a cycle in ever more heaps, but in fewer than `enough`.
    fn search(&self, rules: &TakeAway, enough: u64) -> Option<(T, Cycle)> {
        let runs = rules.steps.finite()?;
        let (reach, most) = (runs[runs.len() - 1].1, self.search_limit(runs));
        let first = reach.checked_mul(4)?.max(256).min(most);
        let lens = std::iter::successors(Some(first), |&len| (len < most).then(|| most.min(len * 4)));
        lens.take_while(|&len| reach < len && len < enough).find_map(|len| {
            let values = (self.fill)(rules, runs, len as usize)?;
            (self.cycle)(&values, reach as usize).map(|cycle| (values, cycle))
        })
    }

    fn no_period(&self, rules: &TakeAway, runs: &[Run]) -> Error {
        let (steps, name, most) = (&rules.steps, self.name, grouped(self.search_limit(runs)));
        error!(
            "With steps of {steps}, no period of the {name} was found within the limit of {most} heaps; use smaller steps, or a game small enough to solve heap by heap."
        )
    }

    /// Answers for the heaps up to `size`. `fill_all` computes each of them, should no cycle be found.
    pub fn table(
        &self,
        rules: &TakeAway,
        runs: &[Run],
        size: u64,
        fill_all: impl FnOnce(usize) -> Option<T>,
    ) -> Result<HeapValues<T>> {
        let len = size.saturating_add(1);
        // A search that fails must cost little beside the table that then follows.
        let enough = if len <= self.most_tabulated { len / SEARCH_SHARE } else { len };
        if let Some((values, cycle)) = self.search(rules, enough) {
            return Ok(HeapValues { values, cycle: Some(cycle), len });
        }
        let (size, name) = (grouped(size), self.name);
        if len > self.most_tabulated && rules.steps.finite().is_some() {
            return Err(self.no_period(rules, runs));
        } else if len > self.most_tabulated {
            let most = grouped(self.most_tabulated - 1);
            bail!(
                "An endless step set has no period to rely on, and {size} is past the limit of {most} heaps for {name}; choose a smaller size."
            );
        }
        let Some(values) = fill_all(len as usize) else {
            if let Some((values, cycle)) = self.search(rules, len) {
                return Ok(HeapValues { values, cycle: Some(cycle), len });
            }
            bail!(
                "The {name} up to heap {size} would pass the limit of {} moves looked at; choose a smaller size or fewer steps.",
                grouped(self.most_work)
            );
        };
        Ok(HeapValues { values, cycle: None, len })
    }

    /// `None` for an endless step set, where a repeat proves nothing.
    pub fn proof(&self, rules: &TakeAway, known: Option<&HeapValues<T>>) -> Option<Result<(T, Cycle)>> {
        let runs = rules.steps.finite()?;
        let known = known.and_then(|table| table.cycle.map(|cycle| (table.values.clone(), cycle)));
        Some(known.or_else(|| self.search(rules, u64::MAX)).ok_or_else(|| self.no_period(rules, runs)))
    }
}
