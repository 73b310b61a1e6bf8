//! A contest unfolded into its tree, whose strategies are whole plans: a choice at every decision, reached or not.

use super::tally::Tally;
use super::totals::{TotalId, Totals};
use super::{Edge, SolvedContest, Turn};
use crate::base::{Result, abridged, bail, clipped, grouped, joined};
use dashu_ratio::RBig;

/// The tree is walked by recursion, and only throws of chance can make it deep.
const MOST_DEPTH: usize = 200;

pub(super) enum Subtree {
    /// Nobody has anything more to decide. The payoffs are by player, with all that was gained on the way.
    Settled(TotalId),
    Choice {
        decision: usize,
        branches: Vec<Subtree>,
    },
    /// Each branch has a number that no other in the tree has.
    Chance(Vec<(u32, RBig, Subtree)>),
}

/// A place in the tree where a player has two choices or more.
pub(crate) struct Fork {
    pub player: usize,
    pub choices: Vec<String>,
    /// As `at the start`, or `after "enter"`.
    pub place: String,
    /// How far apart two profiles are numbered that differ only by one choice here.
    pub stride: usize,
}

impl Fork {
    pub fn chosen_in(&self, profile: usize) -> usize {
        profile / self.stride % self.choices.len()
    }
}

pub(super) struct Unfolding<'a> {
    solved: &'a SolvedContest,
    /// How many profiles there are from each node on.
    profiles: Vec<Tally>,
    pub totals: Totals<'a>,
    /// In the order in which a reader meets them.
    pub forks: Vec<Fork>,
    throws: u32,
    way: Vec<String>,
}

impl<'a> Unfolding<'a> {
    /// Refuses a game of more than `most` profiles, which is the limit for `subject`.
    pub fn new(solved: &'a SolvedContest, most: usize, subject: &str) -> Result<Self> {
        let arena = &solved.arena;
        let mut profiles = vec![Tally::ONE; arena.len() as usize];
        for node in solved
            .bottom_up(|node| arena.edges(node), "a plan would have no end; limit the number of rounds")?
        {
            let own = if let Turn::Seat(_) = arena.turn(node) { arena.edges(node).len() } else { 1 };
            let beyond = arena.edges(node).iter().map(|edge| profiles[edge.to as usize]);
            profiles[node as usize] = beyond.fold(Tally::Exactly(own as i64), Tally::times);
        }
        let count = profiles[solved.opening.to as usize];
        if !matches!(count, Tally::Exactly(count) if count <= most as i64) {
            bail!(
                "This game has {count} profiles of strategies, and the limit for {subject} is {}; use perfect_outcomes(), which lists none, or ask about a later point with after([…]).",
                grouped(most)
            );
        }
        Ok(Self {
            solved,
            profiles,
            totals: Totals::new(arena),
            forks: Vec::new(),
            throws: 0,
            way: Vec::new(),
        })
    }

    pub fn tree(&mut self) -> Result<Subtree> {
        let nothing = self.totals.paid(0);
        let tree = self.subtree(self.solved.opening, nothing, 0)?;
        // The first player's strategy is the most significant, and in a strategy its first decision is.
        let mut order = Vec::from_iter(0..self.forks.len());
        order.sort_by_key(|&fork| self.forks[fork].player);
        order.into_iter().rev().fold(1, |stride, fork| {
            self.forks[fork].stride = stride;
            stride * self.forks[fork].choices.len()
        });
        Ok(tree)
    }

    /// `gains` are by player.
    fn plus(&mut self, gains: TotalId, way_in: Edge, by_seat: TotalId) -> TotalId {
        let by_player = self.totals.across(&way_in, by_seat);
        self.totals.plus_share(gains, &RBig::ONE, by_player)
    }

    fn along(&mut self, way_in: Edge, gains: TotalId, edge: &Edge) -> (Edge, TotalId) {
        let paid = self.totals.paid(edge.gains);
        (way_in.then(edge), self.plus(gains, way_in, paid))
    }

    fn subtree(&mut self, mut way_in: Edge, mut gains: TotalId, depth: usize) -> Result<Subtree> {
        let solved = self.solved;
        if self.profiles[way_in.to as usize] == Tally::ONE {
            let rest = solved.exact_value(way_in.to)?.into_iter().filter_map(|total| total.0).collect();
            let rest = self.totals.id(rest);
            return Ok(Subtree::Settled(self.plus(gains, way_in, rest)));
        } else if depth > MOST_DEPTH {
            bail!(
                "A choice comes after more than {MOST_DEPTH} throws of chance, which is the limit for listing plans; use perfect_outcomes()."
            );
        }
        while let [only] = solved.arena.edges(way_in.to) {
            (way_in, gains) = self.along(way_in, gains, only);
        }
        let (node, decision) = (way_in.to, self.forks.len());
        let edges = solved.arena.edges(node);
        let names = Vec::from_iter((0..edges.len()).map(|index| solved.edge_name(node, index)));
        if let Turn::Seat(seat) = solved.turn(node) {
            let place = match abridged(&self.way, 6, ", ", |name| format!("\"{}\"", clipped(name, 40))) {
                none if none.is_empty() => "at the start".to_owned(),
                way => format!("after {way}"),
            };
            self.forks.push(Fork {
                player: way_in.seat_after(seat),
                choices: names.clone(),
                place,
                stride: 0,
            });
        }
        let mut branches = Vec::new();
        for (edge, name) in edges.iter().zip(names) {
            let (way_on, gains) = self.along(way_in, gains, edge);
            self.way.push(name);
            branches.push(self.subtree(way_on, gains, depth + 1)?);
            self.way.pop();
        }
        if solved.turn(node) != Turn::Chance {
            return Ok(Subtree::Choice { decision, branches });
        }
        let numbers = self.throws..;
        self.throws += edges.len() as u32;
        let outcomes = numbers.zip(solved.arena.exact_odds(node)).zip(branches);
        Ok(Subtree::Chance(outcomes.map(|((number, odds), branch)| (number, odds, branch)).collect()))
    }
}

/// A player's plan in a profile: their choices, in the order of the forks.
pub(crate) fn plan(forks: &[Fork], player: usize, profile: usize) -> String {
    let own = || forks.iter().filter(|fork| fork.player == player);
    let has_commas = own().any(|fork| fork.choices.iter().any(|name| name.contains(',')));
    match joined(
        own().map(|fork| &fork.choices[fork.chosen_in(profile)]),
        if has_commas { "; " } else { ", " },
    ) {
        none if none.is_empty() => "no choice".to_owned(),
        plan => plan,
    }
}
