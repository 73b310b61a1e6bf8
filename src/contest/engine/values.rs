//! What is known about every node in floats, and which choices that leaves in the running.

use super::estimate::{at_least, at_most, sum};
use super::part::{Link, Part};
use super::scalar::Scalar;
use crate::contest::arena::{Arena, Estimate};
use crate::contest::{Edge, Turn};
use dashu_ratio::RBig;

const ALONE: u32 = u32::MAX;

/// How best play from a node goes on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Course {
    pub can_end: bool,
    /// It may gain or lose for ever, so that there is no total.
    pub is_unbounded: bool,
}

pub(crate) struct FloatValues {
    pub seats: usize,
    /// For each node and seat.
    totals: Vec<f64>,
    /// For each node, whatever the seat. Infinite until it is solved, and if it has no total.
    pub errors: Vec<f64>,
    pub courses: Vec<Course>,
    /// Whether there is one player, or two whose totals always have the same sum. No tie then matters.
    pub are_opposed: bool,
    /// Whether that sum is 0, as it is in endless play.
    pub is_zero_sum: bool,
    /// The nodes that are solved in parts, a part after another, and the edge played at each.
    members: Vec<u32>,
    played: Vec<u32>,
    part_ends: Vec<u32>,
    /// Each node's index in `members`.
    places: Vec<u32>,
}

impl FloatValues {
    pub fn new(arena: &Arena) -> Self {
        let constant = match arena.players {
            1 => Some(RBig::ZERO),
            2 => constant_sum(arena),
            _ => None,
        };
        let count = arena.len() as usize;
        Self {
            seats: arena.players,
            totals: vec![0.0; count * arena.players],
            errors: vec![f64::INFINITY; count],
            courses: vec![Course { can_end: true, is_unbounded: false }; count],
            are_opposed: constant.is_some(),
            is_zero_sum: constant == Some(RBig::ZERO),
            members: Vec::new(),
            played: Vec::new(),
            part_ends: Vec::new(),
            places: vec![ALONE; count],
        }
    }

    #[inline]
    pub fn totals(&self, node: u32) -> &[f64] {
        &self.totals[node as usize * self.seats..][..self.seats]
    }

    #[inline]
    pub fn set(&mut self, node: u32, totals: &[f64], error: f64) {
        self.totals[node as usize * self.seats..][..self.seats].copy_from_slice(totals);
        self.errors[node as usize] = error;
    }

    pub fn exchange_totals(&mut self, node: u32, totals: &mut [f64]) {
        self.totals[node as usize * self.seats..][..self.seats].swap_with_slice(totals);
    }

    /// The value at the end of an edge, for a seat at its start.
    #[inline]
    pub fn beyond(&self, edge: &Edge, seat: usize) -> Estimate {
        let node = edge.to as usize;
        Estimate { value: self.totals[node * self.seats + edge.seat_after(seat)], error: self.errors[node] }
    }

    /// What an edge is worth to a seat, with its gain.
    #[inline]
    pub fn offer(&self, arena: &Arena, edge: &Edge, seat: usize) -> Estimate {
        let beyond = self.beyond(edge, seat);
        if edge.gains == 0 { beyond } else { sum(arena.amount(edge.gains, seat), beyond) }
    }

    /// The indices of the edges that best play may take: all of chance's, and every choice that is not
    /// certainly worse than another.
    #[inline]
    pub fn contenders<'a>(&'a self, arena: &'a Arena, node: u32) -> impl Iterator<Item = usize> + 'a {
        let edges = arena.edges(node);
        let chooser = chooser(arena, node);
        let offer = move |index: usize, seat| self.offer(arena, &edges[index], seat);
        let assured = chooser.map(|seat| {
            (0..edges.len()).map(|index| at_least(offer(index, seat))).fold(f64::NEG_INFINITY, f64::max)
        });
        // A node with no total gives NaN, and so is beaten only if it loses without end.
        let most =
            |offer: Estimate| if offer.value == f64::NEG_INFINITY { offer.value } else { at_most(offer) };
        let is_beaten = move |index| {
            chooser.zip(assured).is_some_and(|(seat, assured)| most(offer(index, seat)) < assured)
        };
        (0..edges.len()).filter(move |&index| !is_beaten(index))
    }

    pub fn add_part(&mut self, members: &[u32]) {
        for &member in members {
            self.places[member as usize] = self.members.len() as u32;
            self.members.push(member);
        }
        self.played.resize(self.members.len(), 0);
        self.part_ends.push(self.members.len() as u32);
    }

    /// The members of the node's part, if it is in one.
    pub fn part_of(&self, node: u32) -> Option<&[u32]> {
        let place = Some(self.places[node as usize]).filter(|&place| place != ALONE)?;
        let part = self.part_ends.partition_point(|&end| end <= place);
        let first = part.checked_sub(1).map_or(0, |before| self.part_ends[before]);
        Some(&self.members[first as usize..self.part_ends[part] as usize])
    }

    /// The index of the edge played, if the node is in a part.
    pub fn played(&self, node: u32) -> Option<usize> {
        self.played.get(self.places[node as usize] as usize).map(|&edge| edge as usize)
    }

    /// Records the choices made in a part, and how play goes on under them.
    pub fn adopt_policy<N: Scalar>(
        &mut self,
        arena: &Arena,
        members: &[u32],
        part: &Part<N>,
        policy: &[usize],
    ) {
        let first = self.places[members[0] as usize] as usize;
        for (played, &link) in self.played[first..].iter_mut().zip(policy) {
            *played = part.links[link].edge;
        }
        let can_end = part.reaching(policy, |link| part.links[link].can_end);
        let mut is_doomed =
            if can_end.contains(&false) { part.trapped(policy) } else { vec![false; part.len()] };
        for (index, &node) in members.iter().enumerate() {
            let exits = part.links[part.taken(index, policy)].iter().filter(|link| link.to.is_none());
            let mut ends = exits.map(|link| arena.edges(node)[link.edge as usize].to);
            is_doomed[index] |= ends.any(|end| self.courses[end as usize].is_unbounded);
        }
        if is_doomed.contains(&true) {
            let risks_it =
                part.reaching(policy, |link| part.links[link].to.is_some_and(|to| is_doomed[to as usize]));
            is_doomed.iter_mut().zip(risks_it).for_each(|(is_doomed, risks_it)| *is_doomed |= risks_it);
        }
        for (index, &node) in members.iter().enumerate() {
            self.courses[node as usize] = Course { can_end: can_end[index], is_unbounded: is_doomed[index] };
        }
        self.are_opposed &= self.is_zero_sum || !can_end.contains(&false);
    }

    /// The index of `node` among the `members` of a part, if it is one of them.
    #[inline]
    pub fn index_among(&self, members: &[u32], node: u32) -> Option<u32> {
        let index = self.places[node as usize].checked_sub(self.places[members[0] as usize]);
        index.filter(|&index| (index as usize) < members.len())
    }

    /// The first of the `best` edges from which play can end, or else the first.
    pub fn first_that_ends(&self, arena: &Arena, node: u32, best: &[usize]) -> usize {
        let can_end = |&index: &usize| self.courses[arena.edges(node)[index].to as usize].can_end;
        best.iter().copied().find(can_end).unwrap_or(best[0])
    }

    /// Cuts out a part, with the edges that are still contenders. `odds` lists a chance node's
    /// probabilities. `fill` adds an edge's rewards, is told whether it is an exit, and returns their rounding.
    pub fn cut<N: Scalar, Odds: AsRef<[N]>>(
        &self,
        arena: &Arena,
        members: &[u32],
        odds: impl Fn(u32) -> Odds,
        mut fill: impl FnMut(&mut Part<N>, &Edge, bool) -> f64,
    ) -> Part<N> {
        let edge_count = members.iter().map(|&node| arena.edges(node).len()).sum();
        let mut part = Part::new(self.seats, members.len(), edge_count);
        for &node in members {
            let odds = odds(node);
            let edges = arena.edges(node);
            for index in self.contenders(arena, node) {
                let edge = &edges[index];
                let to = self.index_among(members, edge.to);
                let rounding = fill(&mut part, edge, to.is_none());
                part.links.push(Link {
                    to,
                    edge: index as u32,
                    swaps: edge.swaps,
                    pays: edge.gains != 0,
                    can_end: to.is_none() && self.courses[edge.to as usize].can_end,
                    odds: odds.as_ref().get(index).cloned().unwrap_or(N::ONE),
                    rounding,
                });
            }
            part.close_node(chooser(arena, node));
        }
        part.nearest_first.sort_unstable_by_key(|&index| members[index as usize]);
        part
    }
}

#[inline]
pub(crate) fn chooser(arena: &Arena, node: u32) -> Option<usize> {
    if let Turn::Seat(seat) = arena.turn(node) { Some(seat) } else { None }
}

/// The sum of the players' totals, if there are two and every ending gives the same.
fn constant_sum(arena: &Arena) -> Option<RBig> {
    let mut seen = foldhash::HashSet::default();
    let mut constant = None;
    for node in 0..arena.len() {
        for gains in arena.edges(node).iter().map(|edge| edge.gains).filter(|&gains| gains != 0) {
            if seen.insert((gains, false)) && !arena.total(gains).is_zero() {
                return None;
            }
        }
        if arena.turn(node) == Turn::Over && seen.insert((arena.payment(node), true)) {
            let total = arena.total(arena.payment(node)).exact();
            if *constant.get_or_insert_with(|| total.clone()) != total {
                return None;
            }
        }
    }
    Some(constant.unwrap_or(RBig::ZERO))
}
