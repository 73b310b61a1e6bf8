//! FloatValues as exact fractions, computed on demand and kept.
//!
//! Only the edges that floats leave in the running are followed, and a float with no error is taken as it is.
//!
//! Where the rules have a rounded float, each value has a *size*: what it would be if no amounts cancelled.
//! FloatValues that differ by no more than the doubt in their sizes are equal.

use super::estimate::{at_least, at_most};
use super::part::{Part, Policy};
use super::policy::{Found, first_guess, settle};
use super::scalar::{Scalar, Stuck};
use super::values::{FloatValues, chooser};
use crate::base::Work;
use crate::contest::arena::Arena;
use crate::contest::fraction::bits;
use crate::contest::{Edge, Turn};
use dashu_ratio::RBig;
use foldhash::{HashMap, HashSet};
use std::cmp::Ordering;

const MOST_BYTES: usize = 1 << 30;

struct Known {
    /// A total for each seat, and then a rate for each if any is not 0.
    numbers: Box<[RBig]>,
    /// A size for each seat, if amounts are in doubt.
    sizes: Box<[f64]>,
    /// The edge played, if the node is in a part.
    played: u32,
}

#[derive(Default)]
pub(crate) struct ExactValues {
    known: HashMap<u32, Known>,
    bytes: usize,
    /// Nodes in parts whose equilibrium was found only in floats. Fractions might find another.
    pub out_of_reach: HashSet<u32>,
}

/// The game and its floats, which fractions are worked out from.
#[derive(Clone, Copy)]
pub(crate) struct InFloats<'a> {
    pub arena: &'a Arena,
    pub values: &'a FloatValues,
}

impl ExactValues {
    fn has(&self, game: InFloats, node: u32) -> bool {
        game.values.errors[node as usize] == 0.0
            || game.arena.turn(node) == Turn::Over
            || self.known.contains_key(&node)
    }

    /// The node must have been [required](Self::require).
    pub fn total(&self, game: InFloats, node: u32, seat: usize) -> RBig {
        match self.known.get(&node) {
            Some(known) => known.numbers[seat].clone(),
            None if game.arena.turn(node) == Turn::Over => {
                game.arena.exact_amount(game.arena.payment(node), seat)
            }
            None => RBig::try_from(game.values.totals(node)[seat]).expect("a float with no error is finite"),
        }
    }

    /// What a seat gains in each step in the long run.
    pub fn rate(&self, game: InFloats, node: u32, seat: usize) -> RBig {
        let rate = self.known.get(&node).and_then(|known| known.numbers.get(game.values.seats + seat));
        rate.cloned().unwrap_or(RBig::ZERO)
    }

    pub fn played(&self, node: u32) -> Option<usize> {
        self.known.get(&node).map(|known| known.played as usize)
    }

    fn size(&self, game: InFloats, node: u32, seat: usize) -> f64 {
        let size = self.known.get(&node).and_then(|known| known.sizes.get(seat));
        size.copied().unwrap_or_else(|| game.values.totals(node)[seat].abs())
    }

    fn size_of_offer(&self, game: InFloats, edge: &Edge, seat: usize) -> f64 {
        self.size(game, edge.to, edge.seat_after(seat)) + game.arena.amount(edge.gains, seat).value.abs()
    }

    /// How far the rounding of the rules' floats can have moved a node's values.
    pub fn doubt(&self, game: InFloats, node: u32) -> f64 {
        let sizes = self.known.get(&node).map_or(&[][..], |known| &known.sizes);
        game.arena.doubt * sizes.iter().copied().fold(0.0, f64::max)
    }

    /// How one edge compares with another for a seat. The ends of both must have been required.
    pub fn compare(&self, game: InFloats, [one, other]: [&Edge; 2], seat: usize) -> Ordering {
        let rate = |edge: &Edge| self.rate(game, edge.to, edge.seat_after(seat));
        rate(one).cmp(&rate(other)).then_with(|| {
            let lead = self.offer(game, one, seat) - self.offer(game, other, seat);
            let sizes = || self.size_of_offer(game, one, seat) + self.size_of_offer(game, other, seat);
            let is_noise = game.arena.doubt > 0.0 && lead.size() <= game.arena.doubt * sizes();
            if is_noise { Ordering::Equal } else { lead.cmp(&RBig::ZERO) }
        })
    }

    fn offer(&self, game: InFloats, edge: &Edge, seat: usize) -> RBig {
        self.total(game, edge.to, edge.seat_after(seat)) + game.arena.exact_amount(edge.gains, seat)
    }

    /// Those of a choice's `contenders` that are truly best.
    pub fn best(
        &mut self,
        game: InFloats,
        node: u32,
        contenders: &[usize],
        work: &mut Work,
    ) -> Result<Vec<usize>, Stuck> {
        let edges = game.arena.edges(node);
        let Some(seat) = chooser(game.arena, node) else { return Ok(contenders.to_vec()) };
        let is_sharp = |&index: &usize| {
            let offer = game.values.offer(game.arena, &edges[index], seat);
            at_least(offer) == at_most(offer)
        };
        if contenders.iter().all(is_sharp)
            || contenders.iter().all(|&index| edges[index].is_like(&edges[contenders[0]]))
        {
            return Ok(contenders.to_vec());
        }
        for &index in contenders {
            self.require(game, edges[index].to, work)?;
        }
        let worth = |&&index: &&usize| {
            let edge = &edges[index];
            [self.rate(game, edge.to, edge.seat_after(seat)), self.offer(game, edge, seat)]
        };
        let top = &edges[*contenders.iter().max_by_key(worth).expect("a choice has a contender")];
        let ties = |&index: &usize| self.compare(game, [&edges[index], top], seat).is_eq();
        Ok(contenders.iter().copied().filter(ties).collect())
    }

    /// Works out a node's fractions, after all those that they depend on.
    pub fn require(&mut self, game: InFloats, node: u32, work: &mut Work) -> Result<(), Stuck> {
        let mut pending = vec![node];
        while let Some(&node) = pending.last() {
            if self.has(game, node) {
                pending.pop();
                continue;
            }
            if self.out_of_reach.contains(&node) || self.bytes > MOST_BYTES {
                return Err(Stuck::TooCostly);
            }
            let waiting = pending.len();
            self.list_missing(game, node, &mut pending, work)?;
            if pending.len() > waiting {
                continue;
            }
            match game.values.part_of(node) {
                Some(members) => drop(self.solve_part(game, members, true, 0.0, work)?),
                None => self.solve_node(game, node, work)?,
            }
        }
        Ok(())
    }

    /// Adds the unknown nodes that `node`, or its whole part, may lead to.
    fn list_missing(
        &self,
        game: InFloats,
        node: u32,
        missing: &mut Vec<u32>,
        work: &mut Work,
    ) -> Result<(), Stuck> {
        let part = game.values.part_of(node);
        for &member in part.unwrap_or(&[node]) {
            let edges = game.arena.edges(member);
            work.spend(10 * edges.len() as u64)?;
            let ends = game.values.contenders(game.arena, member).map(|index| edges[index].to);
            let is_inside = |end| part.is_some_and(|members| game.values.index_among(members, end).is_some());
            missing.extend(ends.filter(|&end| !is_inside(end) && !self.has(game, end)));
        }
        Ok(())
    }

    fn solve_node(&mut self, game: InFloats, node: u32, work: &mut Work) -> Result<(), Stuck> {
        let edges = game.arena.edges(node);
        let seats = game.values.seats;
        let mut totals = vec![RBig::ZERO; seats];
        let mut sizes = vec![0.0; seats];
        let mut best = Vec::new();
        let taken: Vec<(usize, RBig)> = if game.arena.turn(node) == Turn::Chance {
            game.arena.exact_odds(node).into_iter().enumerate().collect()
        } else {
            let contenders: Vec<usize> = game.values.contenders(game.arena, node).collect();
            best = self.best(game, node, &contenders, work)?;
            vec![(game.values.first_that_ends(game.arena, node, &best), RBig::ONE)]
        };
        for (index, odds) in &taken {
            for seat in 0..seats {
                totals[seat].add_product(odds, &self.offer(game, &edges[*index], seat));
                sizes[seat] += odds.size() * self.size_of_offer(game, &edges[*index], seat);
                work.spend(totals[seat].cost())?;
            }
        }
        if game.arena.doubt > 0.0 && best.len() > 1 {
            // Ties may differ by a hair. The floats' bound is on the best of them, so hairs must not add up.
            for (seat, total) in totals.iter_mut().enumerate() {
                let offers = best.iter().map(|&index| self.offer(game, &edges[index], seat));
                if chooser(game.arena, node) == Some(seat) {
                    *total = offers.fold(total.clone(), RBig::max);
                } else if game.values.are_opposed {
                    *total = offers.fold(total.clone(), RBig::min);
                }
            }
        }
        self.keep(game, node, totals, sizes, 0);
        Ok(())
    }

    /// Solves a part that floats could not, starting from their choices if they have any.
    pub fn take_over(
        &mut self,
        game: InFloats,
        members: &[u32],
        has_guess: bool,
        work: &mut Work,
    ) -> Result<(Part<RBig>, Policy), Stuck> {
        let mut missing = Vec::new();
        self.list_missing(game, members[0], &mut missing, work)?;
        missing.into_iter().try_for_each(|node| self.require(game, node, work))?;
        self.solve_part(game, members, has_guess, game.arena.doubt, work)
    }

    /// Choices within `doubt` tie. It is 0 where floats have solved the part, as their bound is on the very best.
    fn solve_part(
        &mut self,
        game: InFloats,
        members: &[u32],
        has_guess: bool,
        doubt: f64,
        work: &mut Work,
    ) -> Result<(Part<RBig>, Policy), Stuck> {
        let seats = game.values.seats;
        let edge_count: usize = members.iter().map(|&node| game.arena.edges(node).len()).sum();
        work.spend(RBig::ONE.cost() * (edge_count * (1 + seats)) as u64)?;
        let mut part = self.cut(game, members);
        part.noise.doubt = doubt;
        let guess = |(index, &node): (usize, &u32)| {
            let is_played = |&link: &usize| game.values.played(node) == Some(part.links[link].edge as usize);
            part.links_of(index).find(is_played).unwrap_or(part.links_of(index).start)
        };
        let policy = if has_guess {
            members.iter().enumerate().map(guess).collect()
        } else {
            first_guess(&part, None)
        };
        let Found { policy, worth, .. } = settle(&part, policy, game.values.are_opposed, work)?;
        for (index, &node) in members.iter().enumerate() {
            let shares = index * seats..(index + 1) * seats;
            let numbers =
                [&worth.totals[shares.clone()], worth.rates.get(shares).unwrap_or_default()].concat();
            let sizes = numbers[..seats].iter().map(|total| total.size().max(worth.noise.scale)).collect();
            self.keep(game, node, numbers, sizes, part.links[policy[index]].edge);
        }
        Ok((part, policy))
    }

    fn cut(&self, game: InFloats, members: &[u32]) -> Part<RBig> {
        let seats = game.values.seats;
        let odds = |node| game.arena.exact_odds(node);
        let mut part = game.values.cut(game.arena, members, odds, |part, edge, is_exit| {
            if is_exit && game.values.courses[edge.to as usize].is_unbounded {
                part.rates.resize(part.rewards.len(), RBig::ZERO);
                part.rates.extend((0..seats).map(|seat| self.rate(game, edge.to, edge.seat_after(seat))));
            }
            let reward = |seat| {
                if is_exit { self.offer(game, edge, seat) } else { game.arena.exact_amount(edge.gains, seat) }
            };
            for seat in 0..seats {
                let reward = reward(seat);
                if is_exit && game.arena.doubt > 0.0 {
                    let cancelled = self.size_of_offer(game, edge, seat) - reward.size();
                    part.noise.scale = part.noise.scale.max(cancelled);
                }
                part.rewards.push(reward);
            }
            0.0
        });
        if !part.rates.is_empty() {
            part.rates.resize(part.rewards.len(), RBig::ZERO);
        }
        part
    }

    fn keep(&mut self, game: InFloats, node: u32, numbers: Vec<RBig>, sizes: Vec<f64>, played: u32) {
        self.bytes += 80 + numbers.iter().map(|number| size_of::<RBig>() + bits(number) / 8).sum::<usize>();
        let sizes = if game.arena.doubt > 0.0 { sizes.into() } else { Box::default() };
        self.known.insert(node, Known { numbers: numbers.into(), sizes, played });
    }
}
