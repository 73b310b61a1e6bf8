//! The engine for `race` and `subtraction`. It works in heaps: distances from the finish.

pub(super) mod bits;
pub(super) mod cycle;
mod effort;
pub(super) mod grundy;
mod layers;
pub(super) mod method;
mod remoteness;
mod sieve;
mod words;

use super::{Block, Counting, Run, TakeAway, Window};
use crate::base::{Result, bail, grouped, heed_stop};
use crate::game::{Effort, Engine, Id, MOST_LISTED, Outcome, Remoteness, Wording, listing, too_many};
use crate::positions::{Value, value_of};
use crate::sequence::proofs::{Claim, PatternCertificate, Setting};
use bits::Outcomes;
use cycle::Cycle;
use grundy::Nimbers;
use method::{GRUNDY, HeapValues, MOST_SEARCH_WORK, OUTCOMES};
use std::sync::{Mutex, PoisonError};

const MOST_REMOTENESS: u64 = 1 << 25;

pub(super) struct Heaps {
    pub rules: TakeAway,
    pub runs: Vec<Run>,
    outcomes: HeapValues<Outcomes>,
    /// This and the next grow to the largest heap asked about.
    grundy: Mutex<Option<HeapValues<Nimbers>>>,
    remoteness: Mutex<Vec<u32>>,
}

impl Heaps {
    pub fn solve(rules: &TakeAway) -> Result<Self> {
        // Refuse an endless set's size before listing its steps, which could itself take long.
        let listed_to = if rules.size < OUTCOMES.most_tabulated { rules.size } else { 0 };
        let runs = rules.steps.runs(listed_to)?;
        let outcomes = OUTCOMES.table(rules, &runs, rules.size, |len| sieve::outcomes(rules, &runs, len))?;
        Ok(Self {
            rules: rules.clone(),
            runs,
            outcomes,
            grundy: Mutex::default(),
            remoteness: Mutex::default(),
        })
    }

    fn claim(&self, block: &Block, cycle: Cycle) -> Claim {
        let certificate = PatternCertificate::RepeatedWindow(Window::new(&self.rules, block, cycle));
        Claim {
            certificate,
            setting: Setting { target: self.is_race().then_some(self.rules.size), players: None },
        }
    }

    fn grundy_table(&self, size: u64) -> Result<HeapValues<Nimbers>> {
        let fill_all = |len| {
            let outcomes = Some(&self.outcomes.values).filter(|bits| bits.len() == len);
            Nimbers::new(&self.rules, &self.runs, len, outcomes)
        };
        GRUNDY.table(&self.rules, &self.runs, size, fill_all)
    }

    /// The step that a move takes. It is longer than the way there if it overshoots the finish.
    pub fn step(&self, from: Id, to: Id) -> u64 {
        TakeAway::step(&self.runs, self.heap(from), self.heap(to))
    }

    fn heap(&self, id: Id) -> u64 {
        self.rules.mirror(id as u64)
    }

    /// The lost heaps from `low` to `high`, ascending.
    fn lost(&self, (low, high): Run) -> impl Iterator<Item = u64> + Clone {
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

    fn positions_of(&self, heaps: impl Iterator<Item = u64> + Clone, things: &str) -> Result<Vec<Id>> {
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

    fn normal_grundy(&self, id: Id) -> Result<u64> {
        let heap = self.heap(id);
        let mut known = self.grundy.lock().unwrap_or_else(PoisonError::into_inner);
        let table = match &mut *known {
            Some(table) if table.covers(heap) => table,
            known => {
                // Growing fourfold keeps a rising series of questions cheap. Near a limit it grows less.
                let ample = known.as_ref().map_or(0, HeapValues::len).saturating_mul(4).min(self.rules.size);
                let margins = (0..8).map(|halvings| ample.saturating_sub(heap) >> halvings);
                let grown = margins
                    .take_while(|&margin| margin > 0)
                    .find_map(|margin| self.grundy_table(heap + margin).ok());
                known.insert(grown.map_or_else(|| self.grundy_table(heap), Ok)?)
            }
        };
        Ok(table.values.get(table.index(heap)).into())
    }

    fn table_work(&self) -> u128 {
        let scan = |run: &Run| 1 + u128::from(run.1.min(self.rules.size).saturating_sub(run.0) / 64);
        self.positions() * self.runs.iter().map(scan).sum::<u128>()
    }

    fn move_count(&self, id: Id) -> Result<u64> {
        Ok(self.rules.reach(&self.runs, self.heap(id)).map(|(low, high)| high - low + 1).sum())
    }

    fn can_move(&self, from: Id, to: Id) -> Result<bool> {
        let to = self.heap(to);
        Ok(self.rules.reach(&self.runs, self.heap(from)).any(|(low, high)| (low..=high).contains(&to)))
    }

    fn winning_moves(&self, id: Id) -> Result<Vec<Id>> {
        let reach = self.rules.reach(&self.runs, self.heap(id));
        self.positions_of(reach.flat_map(|run| self.lost(run)), "winning moves")
    }

    fn winning_moves_as_listed(&self, id: Id) -> Result<Vec<Id>> {
        let mut moves = self.winning_moves(id)?;
        moves.sort_unstable_by_key(|&next| std::cmp::Reverse(self.heap(next)));
        Ok(moves)
    }

    fn least_effort(&self, id: Id) -> Effort {
        effort::of_counting(&self.runs, self.heap(id))
    }

    fn shortest_play(&self, id: Id) -> u64 {
        self.heap(id) / self.runs[self.runs.len() - 1].1
    }

    fn term_index(&self, id: Id) -> Option<u64> {
        Some(self.heap(id))
    }

    fn outcome_claim(&self, _: &Wording) -> Result<Option<Claim>> {
        let found = OUTCOMES.proof(&self.rules, Some(&self.outcomes)).transpose()?;
        Ok(found.map(|(bits, cycle)| self.claim(&Block::Outcomes(bits), cycle)))
    }

    fn grundy_claim(&self) -> Result<Option<Claim>> {
        let known = self.grundy.lock().unwrap_or_else(PoisonError::into_inner);
        let found = GRUNDY.proof(&self.rules, known.as_ref()).transpose()?;
        Ok(found.map(|(values, cycle)| self.claim(&Block::Grundy(values), cycle)))
    }

    fn losing(&self) -> Result<Vec<Id>> {
        // Every period holds a lost heap, so a huge game can be refused without counting.
        if self.outcomes.cycle.is_some_and(|cycle| self.rules.size / cycle.period > 2 * MOST_LISTED as u64) {
            return Err(too_many("lost positions"));
        }
        self.positions_of(self.lost((0, self.rules.size)), "lost positions")
    }
}
