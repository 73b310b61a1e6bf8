//! Retrograde analysis: working outwards from the finished games, which cycles do not disturb.
//!
//! A position is won as soon as one move is known to lead to a loss, and lost once its last move is known to
//! lead to a win. Facts are taken soonest first, so the winner gets the shortest way and the loser the longest.
//! From a position that is never reached so, neither player can force an end in their favour: it is a draw.

use super::graph::Status;
use super::search::{Findings, Marking};
use crate::base::{Result, heed_stop};
use crate::game::Outcome;
use crate::positions::{Budget, slips};
use std::collections::VecDeque;

const NEVER: u32 = u32::MAX;

pub(super) struct Distances {
    /// The length of best play that stays inside the cut-off.
    pub moves: Vec<u32>,
    /// The shortest that play beyond the cut-off could make it, if there is a cut-off.
    pub least: Option<Vec<u32>>,
}

/// The game with its moves turned round.
struct Reversed {
    nodes: Vec<Status>,
    move_counts: Vec<u32>,
    parent_starts: Vec<usize>,
    parents: Vec<u32>,
}

/// That the player to move at `id` wins, or loses, in so many moves.
#[derive(Clone, Copy)]
struct Fact {
    id: u32,
    wins: bool,
    moves: u32,
}

/// Appends a position's moves, as the rules give them when asked again.
type Ask<'a> = &'a mut dyn FnMut(u32, &mut Vec<u32>) -> Result<Status>;

/// Sets every mark.
pub(super) fn analyse(found: &mut Findings, misere: bool, budget: Budget, ask: Ask) -> Result<Distances> {
    let most_moves = budget.bytes / 8;
    if found.moves > most_moves {
        return Err(slips::too_many_edges(found.moves, most_moves, budget));
    }
    let positions = found.marks.len() as u32;
    let game = Reversed::new(positions, ask)?;
    let ids = || 0..positions;
    let mut facts: Vec<Fact> = ids()
        .filter_map(|id| match game.nodes[id as usize] {
            Status::End(outcome @ (Outcome::Win | Outcome::Loss)) => {
                Some(Fact { id, wins: outcome == Outcome::Win, moves: 0 })
            }
            _ => None,
        })
        .collect();
    let proved = game.spread(&facts);
    found.marks = proved
        .iter()
        .map(|&[loss, win]| {
            if win != NEVER {
                Marking::Win
            } else if loss != NEVER {
                Marking::Loss
            } else {
                Marking::Draw
            }
        })
        .collect();
    let outside: Vec<u32> = ids().filter(|&id| game.nodes[id as usize] == Status::Outside).collect();
    game.spread_doubt(&outside, &mut found.marks);
    let own = |distances: &[[u32; 2]]| {
        distances
            .iter()
            .zip(&found.marks)
            .map(|(both, &mark)| both[usize::from(mark == Marking::Win)])
            .collect()
    };
    if outside.is_empty() {
        return Ok(Distances { moves: own(&proved), least: None });
    }
    // At best for whoever hurries, an outside position has no move, or one move to such a place.
    facts.extend(outside.iter().map(|&id| Fact { id, wins: misere, moves: 0 }));
    facts.extend(outside.iter().map(|&id| Fact { id, wins: !misere, moves: 1 }));
    Ok(Distances { moves: own(&proved), least: Some(own(&game.spread(&facts))) })
}

impl Reversed {
    fn new(positions: u32, ask: Ask) -> Result<Self> {
        let (mut nodes, mut move_counts, mut moves) = (Vec::new(), Vec::new(), Vec::new());
        for id in 0..positions {
            let before = moves.len();
            nodes.push(ask(id, &mut moves)?);
            move_counts.push((moves.len() - before) as u32);
        }
        let mut parent_starts = vec![0; nodes.len() + 1];
        moves.iter().for_each(|&next| parent_starts[next as usize] += 1);
        for index in 1..parent_starts.len() {
            parent_starts[index] += parent_starts[index - 1];
        }
        let mut parents = vec![0; moves.len()];
        let sources =
            (0..).zip(&move_counts).flat_map(|(id, &count)| std::iter::repeat_n(id, count as usize));
        for (id, next) in sources.zip(moves) {
            heed_stop();
            parent_starts[next as usize] -= 1;
            parents[parent_starts[next as usize]] = id;
        }
        Ok(Self { nodes, move_counts, parent_starts, parents })
    }

    fn parents(&self, id: u32) -> &[u32] {
        &self.parents[self.parent_starts[id as usize]..self.parent_starts[id as usize + 1]]
    }

    /// All that follows from `facts`, given soonest first, as [moves to lose, moves to win].
    fn spread(&self, facts: &[Fact]) -> Vec<[u32; 2]> {
        let mut distances = vec![[NEVER; 2]; self.nodes.len()];
        let mut unrefuted = self.move_counts.clone();
        facts.iter().for_each(|fact| distances[fact.id as usize][usize::from(fact.wins)] = fact.moves);
        let mut queue: VecDeque<Fact> = facts.iter().copied().collect();
        while let Some(fact) = queue.pop_front() {
            heed_stop();
            for &id in self.parents(fact.id) {
                if fact.wins {
                    unrefuted[id as usize] -= 1;
                }
                let distance = &mut distances[id as usize][usize::from(!fact.wins)];
                if *distance == NEVER && (!fact.wins || unrefuted[id as usize] == 0) {
                    *distance = fact.moves + 1;
                    queue.push_back(Fact { id, wins: !fact.wins, moves: *distance });
                }
            }
        }
        distances
    }

    /// An undecided position from which undecided play can leave the cut-off is no proved draw.
    fn spread_doubt(&self, outside: &[u32], marks: &mut [Marking]) {
        outside.iter().for_each(|&id| marks[id as usize] = Marking::Outside);
        let mut doubtful = outside.to_vec();
        while let Some(id) = doubtful.pop() {
            for &parent in self.parents(id) {
                if marks[parent as usize] == Marking::Draw {
                    marks[parent as usize] = Marking::Unknown;
                    doubtful.push(parent);
                }
            }
        }
    }
}
