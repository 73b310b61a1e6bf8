//! Playing a solved contest many times, with seeded dice.

use super::arena::Edge;
use super::{SolvedContest, Turn};
use crate::base::{Result, bail, counted, grouped, heed_stop};
use foldhash::{HashMap, HashSet};

const MOST_STEPS: u64 = 300_000_000;
const UNKNOWN: u32 = u32::MAX;

/// One game as it was played.
pub(crate) struct Playing {
    /// By player.
    pub totals: Vec<f64>,
    pub choices: u64,
    /// False if it was left when it could neither end nor pay anything more.
    pub ended: bool,
}

pub(crate) struct Simulation<'a> {
    solved: &'a SolvedContest,
    dice: fastrand::Rng,
    /// The edge played at each node, once it has been asked for.
    played: Vec<u32>,
    /// For nodes from which play cannot end, whether it has also stopped paying.
    idle: HashMap<u32, bool>,
    steps: u64,
    games: u64,
}

impl<'a> Simulation<'a> {
    pub fn new(solved: &'a SolvedContest, seed: u64) -> Self {
        let played = vec![UNKNOWN; solved.arena.len() as usize];
        Self {
            solved,
            dice: fastrand::Rng::with_seed(seed),
            played,
            idle: HashMap::default(),
            steps: 0,
            games: 0,
        }
    }

    pub fn play(&mut self) -> Result<Playing> {
        let arena = &self.solved.arena;
        let mut playing = Playing { totals: vec![0.0; arena.players], choices: 0, ended: false };
        let Edge { to: mut node, swaps: mut is_swapped, .. } = self.solved.opening;
        while !playing.ended && (self.solved.can_end(node) || !self.is_idle(node)) {
            self.count_step()?;
            let edge = match arena.turn(node) {
                Turn::Over => None,
                Turn::Chance => Some(self.throw(node)),
                Turn::Seat(_) => {
                    playing.choices += 1;
                    self.taken(node).first()
                }
            };
            let paid = edge.map_or(arena.payment(node), |edge| edge.gains);
            for (player, total) in playing.totals.iter_mut().enumerate() {
                *total += arena.amount(paid, player ^ usize::from(is_swapped)).value;
            }
            match edge {
                Some(edge) => {
                    node = edge.to;
                    is_swapped ^= edge.swaps;
                }
                None => playing.ended = true,
            }
        }
        self.games += 1;
        Ok(playing)
    }

    fn count_step(&mut self) -> Result<()> {
        heed_stop();
        self.steps += 1;
        if self.steps > MOST_STEPS {
            bail!(
                "The simulation passed its limit of {} steps after {}; play fewer games, or shorter ones.",
                grouped(MOST_STEPS),
                counted(self.games, "whole game")
            );
        }
        Ok(())
    }

    fn throw(&mut self, node: u32) -> &'a Edge {
        let arena = &self.solved.arena;
        let edges = arena.edges(node);
        let mut left = self.dice.f64();
        let is_thrown = |odds: &f64| {
            left -= odds;
            left < 0.0
        };
        &edges[arena.odds(node).iter().position(is_thrown).unwrap_or(edges.len() - 1)]
    }

    /// The edge played, or all of chance's.
    fn taken(&mut self, node: u32) -> &'a [Edge] {
        let edges = self.solved.arena.edges(node);
        let Turn::Seat(_) = self.solved.turn(node) else { return edges };
        let played = &mut self.played[node as usize];
        if *played == UNKNOWN {
            *played = self.solved.played_edge(node).unwrap_or_default() as u32;
        }
        std::slice::from_ref(&edges[*played as usize])
    }

    fn is_idle(&mut self, start: u32) -> bool {
        if let Some(&is_idle) = self.idle.get(&start) {
            return is_idle;
        }
        let mut seen = HashSet::from_iter([start]);
        let mut pending = vec![start];
        while let Some(node) = pending.pop() {
            self.steps += 1;
            let taken = self.taken(node);
            if taken.iter().any(|edge| edge.gains != 0) {
                self.idle.insert(start, false);
                return false;
            }
            pending.extend(taken.iter().map(|edge| edge.to).filter(|&next| seen.insert(next)));
        }
        self.idle.extend(seen.into_iter().map(|node| (node, true)));
        true
    }
}
