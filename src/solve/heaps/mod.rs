//! The engine for `race` and `subtraction`. It works in heaps: distances from the finish.

pub(crate) mod bits;
pub(crate) mod cycle;
pub(crate) mod grundy;
mod remoteness;
mod sieve;
mod words;

use super::engine::{Engine, Id, MOST_LISTED, Remoteness, listing};
use crate::error::{Error, Result, bail, error};
use crate::host::heed_stop;
use crate::rules::coordinates::{Value, value_of};
use crate::rules::take_away::{Counting, TakeAway};
use crate::rules::{Outcome, Run};
use crate::text::grouped;
use bits::Bits;
use cycle::Cycle;
use grundy::Nimbers;
use std::sync::{Mutex, OnceLock, PoisonError};

/// How to compute one kind of value for the first so many heaps, and how far to go.
struct Method<T> {
    name: &'static str,
    fill: fn(&TakeAway, &[Run], usize) -> Option<T>,
    cycle: fn(&T, usize) -> Option<Cycle>,
    most_searched: u64,
    most_tabulated: u64,
}

pub(crate) const MOST_OUTCOMES_SEARCHED: u64 = 1 << 28;
pub(crate) const MOST_GRUNDY_SEARCHED: u64 = 1 << 26;
/// Heaps times runs: the work that a search for a period, or for remoteness, may take.
pub(crate) const MOST_SEARCH_WORK: u64 = 1 << 31;
const MOST_REMOTENESS: u64 = 1 << 25;

const OUTCOMES: Method<Bits> = Method {
    name: "outcomes",
    fill: sieve::outcomes,
    cycle: cycle::of_outcomes,
    most_searched: MOST_OUTCOMES_SEARCHED,
    most_tabulated: (1 << 30) + 1,
};

const GRUNDY: Method<Nimbers> = Method {
    name: "Grundy values",
    fill: |rules, runs, len| Nimbers::new(rules, runs, len, None),
    cycle: Nimbers::cycle,
    most_searched: MOST_GRUNDY_SEARCHED,
    most_tabulated: (1 << 27) + 1,
};

/// Values for every heap of a game: all of them, or enough to go round their cycle.
#[derive(Clone)]
struct Table<T> {
    values: T,
    cycle: Option<Cycle>,
}

impl<T> Table<T> {
    fn index(&self, heap: u64) -> usize {
        self.cycle.map_or(heap, |cycle| cycle.fold(heap)) as usize
    }
}

impl<T: Clone> Method<T> {
    fn search_limit(&self, runs: &[Run]) -> u64 {
        self.most_searched.min(MOST_SEARCH_WORK / runs.len() as u64)
    }

    /// Looks for a cycle in ever more heaps, but in fewer than `enough`.
    fn search(&self, rules: &TakeAway, enough: u64) -> Option<(T, Cycle)> {
        let runs = rules.steps.finite()?;
        let (reach, most) = (runs[runs.len() - 1].1, self.search_limit(runs));
        let first = reach.checked_mul(4)?.max(256).min(most);
        let lens = std::iter::successors(Some(first), |&len| (len < most).then(|| most.min(len * 2)));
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

    /// `fill_all` computes every heap, should no cycle be found.
    fn table(
        &self,
        rules: &TakeAway,
        runs: &[Run],
        fill_all: impl FnOnce(usize) -> Option<T>,
    ) -> Result<Table<T>> {
        let len = rules.size.saturating_add(1);
        // A search that fails must cost little beside the table that then follows.
        let enough = if len <= self.most_tabulated { len / 8 } else { len };
        if let Some((values, cycle)) = self.search(rules, enough) {
            return Ok(Table { values, cycle: Some(cycle) });
        }
        let (size, name) = (grouped(rules.size), self.name);
        if len > self.most_tabulated && rules.steps.finite().is_some() {
            return Err(self.no_period(rules, runs));
        } else if len > self.most_tabulated {
            let most = grouped(self.most_tabulated - 1);
            bail!(
                "An endless step set has no period to rely on, and {size} is past the limit of {most} heaps for {name}; choose a smaller size."
            );
        }
        let values = fill_all(len as usize).ok_or_else(|| error!("The {name} of {size} heaps with so many steps would pass the limit on work; choose a smaller size or fewer steps."))?;
        Ok(Table { values, cycle: None })
    }

    /// `None` for an endless step set, where a repeat proves nothing.
    fn proof(&self, rules: &TakeAway, known: Option<&Table<T>>) -> Option<Result<(T, Cycle)>> {
        let runs = rules.steps.finite()?;
        let known = known.and_then(|table| table.cycle.map(|cycle| (table.values.clone(), cycle)));
        Some(known.or_else(|| self.search(rules, u64::MAX)).ok_or_else(|| self.no_period(rules, runs)))
    }
}

pub(crate) struct Heaps {
    pub rules: TakeAway,
    pub runs: Vec<Run>,
    outcomes: Table<Bits>,
    grundy: OnceLock<Result<Table<Nimbers>>>,
    /// Grows to the largest heap asked about.
    remoteness: Mutex<Vec<u32>>,
}

impl Heaps {
    pub fn solve(rules: &TakeAway) -> Result<Self> {
        // Refuse an endless set's size before listing its steps, which could itself take long.
        let listed_to = if rules.size < OUTCOMES.most_tabulated { rules.size } else { 0 };
        let runs = rules.steps.runs(listed_to)?;
        let outcomes = OUTCOMES.table(rules, &runs, |len| sieve::outcomes(rules, &runs, len))?;
        Ok(Self {
            rules: rules.clone(),
            runs,
            outcomes,
            grundy: OnceLock::new(),
            remoteness: Mutex::default(),
        })
    }

    /// The outcomes, far enough to show their cycle; `None` for an endless step set.
    pub fn outcome_cycle(&self) -> Option<Result<(Bits, Cycle)>> {
        OUTCOMES.proof(&self.rules, Some(&self.outcomes))
    }

    /// The Grundy values, far enough to show their cycle; `None` for an endless step set.
    pub fn grundy_cycle(&self) -> Option<Result<(Nimbers, Cycle)>> {
        if self.rules.misere {
            return Some(Err(Error::new(super::sum::NOT_UNDER_MISERE)));
        }
        GRUNDY.proof(&self.rules, self.grundy.get().and_then(|table| table.as_ref().ok()))
    }

    fn heap(&self, id: Id) -> u64 {
        self.rules.mirror(id as u64)
    }

    /// The lost heaps from `low` to `high`, ascending.
    fn lost(&self, (low, high): Run) -> impl Iterator<Item = u64> {
        let table = &self.outcomes;
        let end = table.cycle.map_or(table.values.len() as u64, |cycle| cycle.preperiod + cycle.period);
        let mut next = Some(low);
        std::iter::from_fn(move || {
            loop {
                heed_stop();
                let from = next.filter(|&from| from <= high)?;
                let index = table.index(from);
                let stretch = (end - index as u64).min((high - from).saturating_add(1));
                let found = table
                    .values
                    .first_lost(index..index + stretch as usize)
                    .map(|lost| from + (lost - index) as u64);
                next = found.unwrap_or(from + (stretch - 1)).checked_add(1);
                if found.is_some() {
                    return found;
                }
            }
        })
    }

    fn positions_of(&self, heaps: impl Iterator<Item = u64>, things: &str) -> Result<Vec<Id>> {
        let mut ids = listing(heaps.map(|heap| self.rules.mirror(heap).into()), things)?;
        ids.sort_unstable();
        Ok(ids)
    }

    /// The last few lost positions of a race, or the first few lost heaps, in the order of the rows.
    pub fn lost_near_finish(&self, most: usize) -> Vec<u64> {
        let mut lost: Vec<u64> =
            self.lost((0, self.rules.size)).take(most).map(|heap| self.rules.mirror(heap)).collect();
        lost.sort_unstable();
        lost
    }

    pub fn is_race(&self) -> bool {
        self.rules.game == Counting::Race
    }
}

impl Engine for Heaps {
    fn start(&self) -> Id {
        self.rules.mirror(self.rules.size).into()
    }

    fn contains(&self, id: Id) -> bool {
        id <= Id::from(self.rules.size)
    }

    fn positions(&self) -> u128 {
        u128::from(self.rules.size) + 1
    }

    fn rows(&self) -> Result<Box<dyn Iterator<Item = Id> + '_>> {
        Ok(Box::new(0..self.positions()))
    }

    fn value(&self, id: Id) -> Result<Value> {
        value_of(&(id as u64))
    }

    fn outcome(&self, id: Id) -> Outcome {
        Outcome::won_if(self.outcomes.values.is_won(self.outcomes.index(self.heap(id))))
    }

    fn moves(&self, id: Id) -> Result<Vec<Id>> {
        let heaps = self.rules.reach(&self.runs, self.heap(id)).flat_map(|(low, high)| (low..=high).rev());
        listing(heaps.map(|heap| self.rules.mirror(heap).into()), "moves from one position")
    }

    fn remoteness(&self, id: Id) -> Result<Option<Remoteness>> {
        let heap = self.heap(id);
        let most = MOST_REMOTENESS.min(MOST_SEARCH_WORK / self.runs.len() as u64);
        if heap >= most {
            bail!(
                "Remoteness is counted heap by heap, and {} from the finish is past the limit of {}; ask nearer the finish, or ask for the outcome and the winning moves.",
                grouped(heap),
                grouped(most)
            );
        }
        let mut table = self.remoteness.lock().unwrap_or_else(PoisonError::into_inner);
        if heap as usize >= table.len() {
            let len = (heap + 1).max(4 * table.len() as u64).min(most).min(self.rules.size.saturating_add(1));
            *table = remoteness::table(&self.rules, &self.runs, len as usize);
        }
        Ok(Remoteness::exactly(table[heap as usize].into()))
    }

    fn grundy(&self, id: Id) -> Result<u64> {
        if self.rules.misere {
            bail!("{}", super::sum::NOT_UNDER_MISERE);
        }
        let fill_all = |len| {
            Nimbers::new(
                &self.rules,
                &self.runs,
                len,
                Some(&self.outcomes.values).filter(|bits| bits.len() == len),
            )
        };
        let table = self
            .grundy
            .get_or_init(|| GRUNDY.table(&self.rules, &self.runs, fill_all))
            .as_ref()
            .map_err(Clone::clone)?;
        Ok(table.values.get(table.index(self.heap(id))).into())
    }

    fn winning_moves(&self, id: Id) -> Result<Vec<Id>> {
        let reach = self.rules.reach(&self.runs, self.heap(id));
        self.positions_of(reach.flat_map(|run| self.lost(run)), "winning moves")
    }

    fn losing(&self) -> Result<Vec<Id>> {
        // Every period holds a lost heap, so a huge game can be refused without counting.
        if self.outcomes.cycle.is_some_and(|cycle| self.rules.size / cycle.period > 2 * MOST_LISTED as u64) {
            bail!(
                "A game of size {} has too many lost positions to list; ask for its pattern(), or about single positions.",
                grouped(self.rules.size)
            );
        }
        self.positions_of(self.lost((0, self.rules.size)), "lost positions")
    }
}
