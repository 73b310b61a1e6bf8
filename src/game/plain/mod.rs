//! The plain engine: backward induction on any game, and the reference for the others.
//!
//! A position is won if some move leads to a lost one, and lost if every move leads to a won one. `search`
//! applies that from the finished games up, and `retrograde` takes over if play can cycle. Only results are
//! kept, so remoteness and Grundy values ask the rules again, in an order that has each position's moves done.

pub(super) mod graph;
mod retrograde;
mod search;
mod turns;
mod words;

use super::{Engine, Id, Outcome, Remoteness};
use crate::base::{Progress, Result, bail, guarded, heed_stop};
use crate::positions::{Budget, Cell, Numbered, Value, Varying, cells, slips, watchdog};
use foldhash::{HashSet, HashSetExt};
use graph::{Graph, Status};
use retrograde::Distances;
use search::{Findings, Marking};
use std::cmp::Ordering;
use std::sync::OnceLock;

pub(crate) struct Plain {
    graph: Box<dyn Graph>,
    found: Findings,
    misere: bool,
    budget: Budget,
    /// How many positions bear each mark.
    tally: [u64; Marking::KINDS],
    rows: OnceLock<Result<Vec<u32>>>,
    distances: OnceLock<Result<Distances>>,
    grundy: OnceLock<Result<Vec<u32>>>,
}

impl Plain {
    pub fn solve(graph: Box<dyn Graph>, misere: bool, budget: Budget) -> Result<Self> {
        let (graph, (found, distances)) = watchdog::watched(graph, budget, move |graph, pulse| {
            let mut found = search::search(graph, budget, pulse)?;
            if found.cycle.is_empty() {
                return Ok((found, None));
            }
            found.order = Vec::new();
            let positions = graph.len();
            let mut ask = |id, moves: &mut Vec<u32>| match pulse.asking(|| graph.discover(id, moves)) {
                Ok(node) if graph.len() == positions => Ok(node),
                _ => Err(slips::changed(graph, id)),
            };
            let distances = retrograde::analyse(&mut found, misere, budget, &mut ask)?;
            Ok((found, Some(distances)))
        })?;
        if found.marks[0] == Marking::Outside {
            let start = slips::name(&*graph, 0);
            bail!(
                "The start {start} is outside .within(…), so there is nothing to solve; widen it to include the start."
            );
        }
        let mut tally = [0; Marking::KINDS];
        found.marks.iter().for_each(|&mark| tally[mark.kind()] += 1);
        let distances = distances.map_or_else(OnceLock::new, |known| Ok(known).into());
        Ok(Self {
            graph,
            found,
            misere,
            budget,
            tally,
            rows: OnceLock::new(),
            distances,
            grundy: OnceLock::new(),
        })
    }

    /// How many rows have this outcome.
    fn count(&self, outcome: Outcome) -> u64 {
        self.tally[Marking::from(outcome).kind()]
    }

    fn marked(&self, keep: impl Fn(Marking) -> bool) -> Vec<u32> {
        (0..self.graph.len()).filter(|&id| keep(self.found.marks[id as usize])).collect()
    }

    /// Sorting by coordinates makes the order repeatable even if the moves come from a `HashSet`.
    fn sorted(&self, ids: &[u32]) -> Result<Vec<u32>> {
        if ids.len() < 2 {
            return Ok(ids.to_vec());
        }
        let (mut keys, mut ends): (Vec<Cell>, Vec<usize>) = (Vec::new(), vec![0]);
        for &id in ids {
            keys.extend(cells(&self.graph.value(id)?, Varying::AsListOrNull));
            ends.push(keys.len());
        }
        let key = |index: usize| &keys[ends[index]..ends[index + 1]];
        let mut order: Vec<usize> = (0..ids.len()).collect();
        order.sort_by(|&a, &b| {
            heed_stop();
            key(a).partial_cmp(key(b)).unwrap_or(Ordering::Equal)
        });
        Ok(order.into_iter().map(|index| ids[index]).collect())
    }

    /// Computes a number for each position from its moves' numbers. The game must have no cycle.
    /// `combine` gives `None` if the moves do not bear out the position's mark.
    fn fold(&self, mut combine: impl FnMut(u32, &[u32], &[u32]) -> Option<u32>) -> Result<Vec<u32>> {
        let mut values = vec![0; self.found.marks.len()];
        let (mut moves, mut progress) = (Vec::new(), Progress::new("positions revisited"));
        for (done, &id) in self.found.order.iter().enumerate() {
            moves.clear();
            let node = self.ask_again_unchecked(id, &mut moves)?;
            let Some(value) = combine(id, &moves, &values).filter(|_| self.is_as_before(id, node)) else {
                return Err(slips::changed(&*self.graph, id));
            };
            values[id as usize] = value;
            progress.count(done);
        }
        Ok(values)
    }

    fn measure_distances(&self) -> Result<Distances> {
        if self.is_cut_off() {
            let mut progress = Progress::new("positions revisited");
            let mut ask = |id, moves: &mut Vec<u32>| {
                progress.count(id as usize);
                self.ask_again(id, moves)
            };
            return retrograde::analyse(&mut self.found.clone(), self.misere, self.budget, &mut ask);
        }
        let marks = &self.found.marks;
        let moves = self.fold(|id, moves, distance| {
            let after = |next: &u32| distance[*next as usize] + 1;
            let all_are = |mark| moves.iter().all(|&next| marks[next as usize] == mark);
            match marks[id as usize] {
                _ if moves.is_empty() => Some(0),
                Marking::Win => {
                    moves.iter().filter(|&&next| marks[next as usize] == Marking::Loss).map(after).min()
                }
                Marking::Loss if all_are(Marking::Win) => moves.iter().map(after).max(),
                Marking::Loss => None,
                _ => Some(0),
            }
        })?;
        Ok(Distances { moves, least: None })
    }

    fn measure_grundy(&self) -> Result<Vec<u32>> {
        if let Some(&id) = self.found.cycle.first() {
            let position = slips::name(&*self.graph, id);
            bail!(
                "Grundy values need play to end, but it can return to {position} for ever; remove the cycle, or ask for outcomes."
            );
        }
        if self.is_cut_off() {
            bail!(
                "Grundy values need every position, but .within(…) cuts some off; widen or remove it, or ask for outcomes."
            );
        }
        if let Some(id) = self.found.other_ending {
            let (position, outcome) = (slips::name(&*self.graph, id), self.outcome(id.into()));
            bail!(
                "Grundy values need every ending to be a loss for the player to move, but {position} ends in a {outcome}; restate the rules so that the last move wins, or ask for outcomes."
            );
        }
        turns::refuse_unequal_players(self)?;
        // For each value, the last position that could move to it, so that nothing needs clearing.
        let mut seen_from = vec![u32::MAX];
        self.fold(|id, moves, values| {
            let seen = &mut seen_from[..];
            moves.iter().for_each(|&next| seen[values[next as usize] as usize] = id);
            let mex = seen.iter().take_while(|&&from| from == id).count();
            if mex == seen.len() {
                seen_from.push(u32::MAX);
            }
            ((mex == 0) == (self.found.marks[id as usize] == Marking::Loss)).then_some(mex as u32)
        })
    }

    /// Asks the rules again, since a game without cycles keeps no edges.
    fn ask_again_unchecked(&self, id: u32, moves: &mut Vec<u32>) -> Result<Status> {
        let graph = &*self.graph;
        let answer = guarded(|| graph.revisit(id, moves));
        answer
            .map_err(|why| slips::panicked(&slips::name(graph, id), &why))?
            .ok_or_else(|| slips::changed(graph, id))
    }

    /// The same, but refuses an answer that would have given the position another mark.
    fn ask_again(&self, id: u32, moves: &mut Vec<u32>) -> Result<Status> {
        let first = moves.len();
        let node = self.ask_again_unchecked(id, moves)?;
        let marks = &self.found.marks;
        let options = moves[first..].iter().fold(0, |set, &next| set | marks[next as usize].bit());
        if !self.is_as_before(id, node)
            || (node == Status::Open && Marking::given(options) != marks[id as usize])
        {
            return Err(slips::changed(&*self.graph, id));
        }
        Ok(node)
    }

    fn is_as_before(&self, id: u32, node: Status) -> bool {
        let mark = self.found.marks[id as usize];
        match node {
            Status::End(outcome) => mark == outcome.into(),
            Status::Outside => mark == Marking::Outside,
            Status::Open => mark != Marking::Outside,
        }
    }
}

impl Engine for Plain {
    fn start(&self) -> Id {
        0
    }

    fn contains(&self, id: Id) -> bool {
        id < Id::from(self.graph.len())
    }

    fn positions(&self) -> u128 {
        (u64::from(self.graph.len()) - self.tally[Marking::Outside.kind()]).into()
    }

    fn rows(&self) -> Result<Box<dyn Iterator<Item = Id> + '_>> {
        let rows = self.rows.get_or_init(|| self.sorted(&self.marked(|mark| mark != Marking::Outside)));
        Ok(Box::new(rows.as_ref().map_err(Clone::clone)?.iter().map(|&id| id.into())))
    }

    fn value(&self, id: Id) -> Result<Value> {
        self.graph.value(id as u32)
    }

    fn outcome(&self, id: Id) -> Outcome {
        match self.found.marks[id as usize] {
            Marking::Win => Outcome::Win,
            Marking::Loss => Outcome::Loss,
            Marking::Draw => Outcome::Draw,
            _ => Outcome::Unknown,
        }
    }

    fn moves(&self, id: Id) -> Result<Vec<Id>> {
        let mut moves = Vec::new();
        self.ask_again(id as u32, &mut moves)?;
        let mut seen = HashSet::with_capacity(moves.len());
        Ok(moves.into_iter().filter(|&next| seen.insert(next)).map(Id::from).collect())
    }

    fn remoteness(&self, id: Id) -> Result<Option<Remoteness>> {
        if !matches!(self.outcome(id), Outcome::Win | Outcome::Loss) {
            return Ok(None);
        }
        let distances =
            self.distances.get_or_init(|| self.measure_distances()).as_ref().map_err(Clone::clone)?;
        let moves = distances.moves[id as usize];
        let exact = distances.least.as_ref().is_none_or(|least| least[id as usize] == moves);
        Ok(Some(Remoteness { moves: moves.into(), exact }))
    }

    fn normal_grundy(&self, id: Id) -> Result<u64> {
        let values = self.grundy.get_or_init(|| self.measure_grundy()).as_ref().map_err(Clone::clone)?;
        Ok(values[id as usize].into())
    }

    fn numbered(&self) -> Option<&dyn Numbered> {
        Some(&*self.graph)
    }

    fn is_cut_off(&self) -> bool {
        self.tally[Marking::Outside.kind()] > 0
    }

    fn has_unknowns(&self) -> bool {
        self.count(Outcome::Unknown) > 0
    }

    fn is_outside(&self, id: Id) -> bool {
        self.found.marks[id as usize] == Marking::Outside
    }

    fn sort(&self, ids: &mut [Id]) -> Result<()> {
        let sorted = self.sorted(&ids.iter().map(|&id| id as u32).collect::<Vec<_>>())?;
        ids.iter_mut().zip(sorted).for_each(|(slot, id)| *slot = id.into());
        Ok(())
    }

    fn losing(&self) -> Result<Vec<Id>> {
        Ok(self.sorted(&self.marked(|mark| mark == Marking::Loss))?.into_iter().map(Id::from).collect())
    }
}
