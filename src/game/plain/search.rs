//! Depth-first backward induction on a stack of its own, so that depth costs only memory.
//!
//! A position is marked only once all its moves are, so by induction every mark is right. A move to a
//! position that is still on the path breaks that order: it is noted as a cycle, and the marks are then void.

use super::graph::{Graph, Status};
use crate::base::Result;
use crate::game::Outcome;
use crate::positions::{Budget, Halt, Pulse, Spent, slips};

/// Each is a bit of its own, so that a byte holds a set of them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marking {
    New = 1,
    OnPath = 2,
    Win = 4,
    Loss = 8,
    Draw = 16,
    Unknown = 32,
    Outside = 64,
}

impl Marking {
    pub const KINDS: usize = 7;

    pub fn bit(self) -> u8 {
        self as u8
    }

    /// Its place among the kinds.
    pub fn kind(self) -> usize {
        self.bit().trailing_zeros() as usize
    }

    /// The mark of a position whose moves lead to the marks in this set.
    pub fn given(options: u8) -> Self {
        let has = |mark: Self| options & mark.bit() != 0;
        if has(Self::Loss) {
            Self::Win
        } else if has(Self::Unknown) || has(Self::Outside) {
            Self::Unknown
        } else if has(Self::Draw) {
            Self::Draw
        } else {
            Self::Loss
        }
    }
}

impl From<Outcome> for Marking {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win => Self::Win,
            Outcome::Loss => Self::Loss,
            Outcome::Draw => Self::Draw,
            Outcome::Unknown => Self::Unknown,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Findings {
    /// Not to be trusted if there is a `cycle`, until retrograde analysis has set them.
    pub marks: Vec<Marking>,
    /// Each position comes after all that it can move to.
    pub order: Vec<u32>,
    pub cycle: Vec<u32>,
    /// A finished game that is not a loss for the player to move.
    pub other_ending: Option<u32>,
    pub moves: u64,
}

struct Descent {
    id: u32,
    /// How many of the topmost pending moves are this position's.
    pending: u32,
    /// The set of marks that its settled moves lead to.
    options: u8,
}

struct DepthFirst<'a> {
    graph: &'a mut dyn Graph,
    budget: Budget,
    pulse: &'a Pulse,
    found: Findings,
    path: Vec<Descent>,
    pending: Vec<u32>,
}

pub(super) fn search(graph: &mut dyn Graph, budget: Budget, pulse: &Pulse) -> Result<Findings> {
    graph.open().map_err(|_| slips::too_many_starts(budget))?;
    let starts = graph.len();
    let found = Findings { marks: vec![Marking::New; starts as usize], ..Findings::default() };
    let mut search = DepthFirst { graph, budget, pulse, found, path: Vec::new(), pending: Vec::new() };
    for start in 0..starts {
        if search.found.marks[start as usize] == Marking::New {
            search.settle(start)?;
        }
    }
    Ok(search.found)
}

impl DepthFirst<'_> {
    fn settle(&mut self, start: u32) -> Result<()> {
        self.enter(start)?;
        while let Some(frame) = self.path.last_mut() {
            if frame.pending == 0 {
                let (id, mark) = (frame.id, Marking::given(frame.options));
                self.path.pop();
                self.finish(id, mark);
                continue;
            }
            let next = self.pending[self.pending.len() - 1];
            match self.found.marks[next as usize] {
                Marking::New => self.enter(next)?,
                mark => {
                    frame.options |= mark.bit();
                    frame.pending -= 1;
                    self.pending.pop();
                }
            }
        }
        Ok(())
    }

    fn finish(&mut self, id: u32, mark: Marking) {
        self.found.marks[id as usize] = mark;
        self.found.order.push(id);
    }

    fn enter(&mut self, id: u32) -> Result<()> {
        let base = self.pending.len();
        let node = self.discover(id).map_err(|halt| match halt {
            Halt::Mistake(error) => error,
            Halt::Spent(spent) => {
                let path: Vec<u32> = self.path.iter().map(|frame| frame.id).chain([id]).collect();
                let cure = "filter the moves or add .ending(…) or .within(…)";
                slips::ran_away(self.graph, self.budget, spent, &path, &self.pending[base..], cure)
            }
        })?;
        match node {
            Status::Outside => self.finish(id, Marking::Outside),
            Status::End(outcome) => {
                if outcome != Outcome::Loss {
                    self.found.other_ending.get_or_insert(id);
                }
                self.finish(id, outcome.into());
            }
            Status::Open => self.descend(id, base),
        }
        Ok(())
    }

    fn discover(&mut self, id: u32) -> Result<Status, Halt> {
        let stack = size_of_val(&self.path[..]) + size_of_val(&self.pending[..]);
        if self.graph.bytes() + stack as u64 > 2 * self.budget.bytes {
            return Err(Spent::Bytes.into());
        }
        self.pulse.found(self.graph.len())?;
        self.pulse.asking(|| self.graph.discover(id, &mut self.pending))
    }

    /// Puts `id` on the path, and keeps pending only those of its moves that are still unsolved.
    fn descend(&mut self, id: u32, base: usize) {
        let marks = &mut self.found.marks;
        marks.resize(self.graph.len() as usize, Marking::New);
        marks[id as usize] = Marking::OnPath;
        let moves = &mut self.pending[base..];
        self.found.moves += moves.len() as u64;
        let options = moves.iter().fold(0, |set, &next| set | marks[next as usize].bit());
        if options & Marking::OnPath.bit() != 0 && self.found.cycle.is_empty() {
            let back = moves.iter().copied().find(|&next| marks[next as usize] == Marking::OnPath);
            let path = self.path.iter().map(|frame| frame.id).chain([id]);
            self.found.cycle = path.skip_while(|&on_path| Some(on_path) != back).chain(back).collect();
        }
        let mut kept = 0;
        if options & Marking::New.bit() != 0 {
            for index in 0..moves.len() {
                moves[kept] = moves[index];
                kept += usize::from(marks[moves[index] as usize] == Marking::New);
            }
        }
        self.pending.truncate(base + kept);
        self.path.push(Descent { id, pending: kept as u32, options });
    }
}
