//! The engine. A single heap is its own id, and a position of several gets one when it is first met.

use super::search::{MOST_COUNTERS_IN_MISERE, MOST_COUNTERS_TIMED, Search};
use super::values::{Allowance, MOST_MOVES, Moves, Values};
use crate::base::{Result, bail, counted, grouped, heed_stop, wins};
use crate::game::{Engine, Id, Outcome, Remoteness, Solved, SumOfHeaps, Voice, listing, too_many};
use crate::positions::{Cell, Value, value_of};
use crate::sequence::Pattern;
use indexmap::IndexSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

const FIRST_OF_SEVERAL: Id = 1 << 64;
/// Of a larger heap's winning moves, only one of each kind is listed, if there is a period.
const LARGEST_LISTED_WHOLE: u64 = 100_000;

pub(super) struct Rows {
    moves: Moves,
    pub is_misere: bool,
    start: Id,
    /// The table has a row for each single heap up to this.
    last_row: u64,
    /// The most counters of which it is known that no move adds to them.
    most_searched: u64,
    values: Mutex<Values>,
    several: Mutex<IndexSet<Vec<u64>>>,
    search: Mutex<Search>,
}

/// Stop may unwind while one is held, but only finished work is ever kept.
fn held<T>(lock: &Mutex<T>) -> MutexGuard<'_, T> {
    lock.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The position that is left when the heap at `index` becomes these `parts`: ascending, and with no heap of 0.
pub(super) fn after(heaps: &[u64], index: usize, parts: &[u64]) -> Vec<u64> {
    tidied(&[&heaps[..index], &heaps[index + 1..], parts].concat())
}

fn tidied(heaps: &[u64]) -> Vec<u64> {
    let mut heaps = Vec::from_iter(heaps.iter().copied().filter(|&heap| heap > 0));
    heaps.sort_unstable();
    heaps
}

fn counters(heaps: &[u64]) -> u64 {
    heaps.iter().fold(0, |total, &heap| total.saturating_add(heap))
}

/// The index of the first heap of each size.
fn distinct(heaps: &[u64]) -> impl Iterator<Item = usize> {
    (0..heaps.len()).filter(|&index| index == 0 || heaps[index - 1] != heaps[index])
}

impl Rows {
    pub fn solve(start: &[u64], moves: Moves, allowance: Allowance, is_misere: bool) -> Result<Self> {
        let mut rows = Self {
            values: Mutex::new(Values::new(&moves, allowance)),
            moves,
            is_misere,
            start: 0,
            last_row: start.iter().copied().max().unwrap_or(0),
            most_searched: 0,
            several: Mutex::default(),
            search: Mutex::default(),
        };
        let most = if is_misere { MOST_COUNTERS_IN_MISERE } else { MOST_COUNTERS_TIMED };
        let adds_none =
            |&heap: &u64| rows.options(heap).is_ok_and(|all| all.iter().all(|parts| counters(parts) <= heap));
        rows.most_searched = (1..=most).take_while(adds_none).last().unwrap_or(0);
        rows.start = rows.admit(start)?;
        if rows.last_row > LARGEST_LISTED_WHOLE && !is_misere {
            rows.last_row = rows.last_row.min(held(&rows.values).len() as u64 - 1).max(LARGEST_LISTED_WHOLE);
        }
        Ok(rows)
    }

    fn id(&self, heaps: Vec<u64>) -> Id {
        match heaps[..] {
            [] => 0,
            [heap] => heap.into(),
            _ => FIRST_OF_SEVERAL + held(&self.several).insert_full(heaps).0 as Id,
        }
    }

    /// The xor of the heaps' values.
    pub fn total(&self, heaps: &[u64]) -> u64 {
        let values = held(&self.values);
        heaps.iter().fold(0, |total, &heap| total ^ values.of(heap))
    }

    pub fn reached_from(&self, heaps: &[u64]) -> Result<Vec<Vec<u64>>> {
        let mut reached = Vec::new();
        for index in distinct(heaps) {
            reached.extend(self.options(heaps[index])?.iter().map(|parts| after(heaps, index, parts)));
        }
        Ok(reached)
    }

    /// Whether every winning move from these heaps is listed.
    fn lists_all(&self, heaps: &[u64]) -> bool {
        heaps.iter().all(|&heap| heap <= LARGEST_LISTED_WHOLE) || held(&self.values).repeat().is_none()
    }
}

impl SumOfHeaps for Rows {
    fn admit(&self, heaps: &[u64]) -> Result<Id> {
        let heaps = tidied(heaps);
        if !self.is_misere {
            held(&self.values).reach(heaps.last().copied().unwrap_or(0))?;
        } else if counters(&heaps) > MOST_COUNTERS_IN_MISERE {
            bail!(
                "Misère play is solved by plain search, whose limit is {MOST_COUNTERS_IN_MISERE} counters in all, and here are {}; use smaller heaps.",
                grouped(counters(&heaps))
            );
        } else if counters(&heaps) > self.most_searched {
            self.options(self.most_searched + 1)?;
            bail!(
                "A move adds counters to a heap of {}, so misère play cannot be searched here; state the game with Game::new.",
                self.most_searched + 1
            );
        }
        Ok(self.id(heaps))
    }

    fn heaps(&self, id: Id) -> Vec<u64> {
        match id.checked_sub(FIRST_OF_SEVERAL) {
            Some(index) => held(&self.several)[index as usize].clone(),
            None => tidied(&[id as u64]),
        }
    }

    fn options(&self, heap: u64) -> Result<Vec<Vec<u64>>> {
        heed_stop();
        match &self.moves {
            Moves::Octal(code) if code.takes(2).next().is_some() && heap / 2 > MOST_MOVES as u64 => {
                Err(too_many("moves"))
            }
            Moves::Octal(code) => Ok(code.parts(heap, heap).map(|parts| tidied(&parts)).collect()),
            Moves::Listed(_) if heap == 0 => Ok(Vec::new()),
            Moves::Listed(lister) => {
                Ok(IndexSet::<Vec<u64>>::from_iter(lister(heap)?.iter().map(|parts| tidied(parts)))
                    .into_iter()
                    .collect())
            }
        }
    }

    fn pattern(&self, of_outcomes: bool) -> Result<Option<Pattern>> {
        (!self.is_misere).then(|| held(&self.values).pattern(of_outcomes)).transpose()
    }
}

impl Engine for Rows {
    fn start(&self) -> Id {
        self.start
    }

    fn contains(&self, _: Id) -> bool {
        true
    }

    fn positions(&self) -> u128 {
        u128::from(self.last_row) + 1
    }

    fn rows(&self) -> Result<Box<dyn Iterator<Item = Id> + '_>> {
        Ok(Box::new(0..=Id::from(self.last_row)))
    }

    fn value(&self, id: Id) -> Result<Value> {
        value_of(&self.heaps(id))
    }

    fn outcome(&self, id: Id) -> Outcome {
        // The moves of so small a position were listed once already, so they can be again.
        held(&self.search).wins(self, &self.heaps(id)).map_or(Outcome::Unknown, Outcome::won_if)
    }

    fn moves(&self, id: Id) -> Result<Vec<Id>> {
        Ok(self.reached_from(&self.heaps(id))?.into_iter().map(|heaps| self.id(heaps)).collect())
    }

    fn winning_moves_as_listed(&self, id: Id) -> Result<Vec<Id>> {
        let heaps = self.heaps(id);
        let mut winning = Vec::new();
        match &self.moves {
            Moves::Octal(code) if !self.is_misere => {
                let (total, lists_all) = (self.total(&heaps), self.lists_all(&heaps));
                let values = held(&self.values);
                let one_lap = values
                    .repeat()
                    .filter(|_| !lists_all)
                    .map(|repeat| (repeat.start + repeat.length) as u64);
                for index in distinct(&heaps) {
                    let wanted = total ^ values.of(heaps[index]);
                    let all = code.parts(heaps[index], one_lap.unwrap_or(u64::MAX)).inspect(|_| heed_stop());
                    let good = all.filter(|&[small, large]| values.of(small) ^ values.of(large) == wanted);
                    winning.extend(good.map(|parts| after(&heaps, index, &parts)));
                }
            }
            _ => {
                for next in self.reached_from(&heaps)? {
                    winning.extend((!held(&self.search).wins(self, &next)?).then_some(next));
                }
            }
        }
        Ok(winning.into_iter().map(|heaps| self.id(heaps)).collect())
    }

    fn can_be_timed(&self, id: Id) -> bool {
        counters(&self.heaps(id)) <= self.most_searched.min(MOST_COUNTERS_TIMED)
    }

    fn remoteness(&self, id: Id) -> Result<Option<Remoteness>> {
        if !self.can_be_timed(id) {
            return Ok(Some(Remoteness { moves: u64::MAX, exact: false }));
        }
        Ok(Remoteness::exactly(held(&self.search).length(self, &self.heaps(id))?.into()))
    }

    fn normal_grundy(&self, id: Id) -> Result<u64> {
        Ok(self.total(&self.heaps(id)))
    }

    fn table_work(&self) -> u128 {
        16 * self.positions().pow(2)
    }

    fn sort(&self, ids: &mut [Id]) -> Result<()> {
        ids.sort_by_cached_key(|&id| self.heaps(id));
        Ok(())
    }

    fn losing(&self) -> Result<Vec<Id>> {
        listing((0..=Id::from(self.last_row)).filter(|&id| self.outcome(id) == Outcome::Loss), "lost heaps")
    }

    fn can_begin_at(&self, _: Id) -> bool {
        true
    }

    fn term_index(&self, id: Id) -> Option<u64> {
        id.try_into().ok()
    }

    fn as_heaps(&self) -> Option<&dyn SumOfHeaps> {
        Some(self)
    }
}

impl Voice for Rows {
    fn cure_for_outsiders(&self) -> String {
        "give a list of heaps".to_owned()
    }

    fn headline(&self, solved: &Solved) -> String {
        let (from, heaps) = (solved.name(self.start), self.heaps(self.start));
        let [first_wins, second_wins] = solved.wording.sides().map(wins);
        let value = if self.is_misere {
            String::new()
        } else {
            format!(", as its Grundy value is {}", self.total(&heaps))
        };
        let openings = self.winning_moves(self.start).unwrap_or_default();
        let how = match &openings[..] {
            _ if self.outcome(self.start) == Outcome::Loss => {
                return format!("From {from} {second_wins}{value}.");
            }
            [] => String::new(),
            [only] if self.lists_all(&heaps) => {
                format!(" The only winning opening is to leave {}.", solved.name(*only))
            }
            [first, ..] => format!(" One winning opening is to leave {}.", solved.name(*first)),
        };
        format!("From {from} {first_wins}{value}.{how}")
    }

    fn details(&self, _: &Solved) -> Vec<String> {
        let values = held(&self.values);
        match values.repeat() {
            _ if self.is_misere => Vec::new(),
            Some(repeat) => vec![format!(
                "The values of single heaps repeat with period {} from {} on.",
                grouped(repeat.length),
                grouped(repeat.start)
            )],
            None => vec![format!("{} valued.", counted(self.positions(), "single heap"))],
        }
    }

    fn own_columns(&self, _: &Solved, rows: &[Id]) -> Vec<(&'static str, Vec<Cell>)> {
        let mut columns = vec![("heap", rows.iter().map(|&id| Cell::Unsigned(id as u64)).collect())];
        if !self.is_misere {
            columns
                .push(("grundy", rows.iter().map(|&id| Cell::Unsigned(self.total(&[id as u64]))).collect()));
        }
        columns
    }
}
