//! Backward induction over the whole game: each component is valued after all that it leads to.
//!
//! A node on no cycle needs only values that are already known: an ending is worth its payment, chance the mean
//! of its outcomes, and a choice whatever its chooser likes best. So by induction each value is right to within
//! the error that it carries. The nodes of a cycle depend on each other, and are solved together as a part.

use super::certificate::LOOSE;
use super::components::for_each_component;
use super::estimate::{distance, expectation};
use super::exact::{ExactValues, InFloats};
use super::floats::{Floats, try_floats};
use super::part::{Part, Policy};
use super::scalar::Stuck;
use super::ties::{TellingTie, endless_ties, telling_tie};
use super::values::{FloatValues, chooser};
use crate::base::{Progress, Work};
use crate::contest::Turn;
use crate::contest::arena::{Arena, Estimate};
use dashu_ratio::RBig;
use std::cmp::Ordering;

/// Close choices whose other payoffs differ by less than this share of them are told apart only if that is cheap.
const NEGLIGIBLE: f64 = 1e-13;

/// What a sweep finds beside the values.
#[derive(Default)]
pub(crate) struct Notes {
    pub has_cycles: bool,
    pub has_luck: bool,
    pub telling_ties: Vec<TellingTie>,
    /// Whether more of those may have gone unseen, as fractions cost too much.
    pub has_unchecked_ties: bool,
    /// Choices that matter but were too close for floats and too costly for fractions.
    pub close_calls: Vec<u32>,
    /// Whether one of those lies on a cycle, where the other choice might change the values by any amount.
    pub is_unsettled: bool,
}

pub(crate) enum Cause {
    Stuck(Stuck),
    /// Floats show gains without end from this node, in a part too large for fractions.
    Unbounded(u32),
}

pub(crate) struct Failure {
    pub cause: Cause,
    pub node: u32,
}

pub(crate) struct Sweep<'a> {
    arena: &'a Arena,
    pub values: FloatValues,
    pub exact: ExactValues,
    pub notes: Notes,
    /// The work allowed for the floats of one part, and what is left for fractions that are needed, and for
    /// those that would only tighten a bound or show a tie to matter by a hair.
    float_steps: u64,
    needed: Work,
    spare: Work,
    for_hairs: Work,
    estimates: Vec<Estimate>,
    totals: Vec<f64>,
    contenders: Vec<usize>,
}

impl<'a> Sweep<'a> {
    /// `exact_steps` is the work allowed for one question in fractions.
    pub fn new(arena: &'a Arena, exact_steps: u64) -> Self {
        Self {
            arena,
            values: FloatValues::new(arena),
            exact: ExactValues::default(),
            notes: Notes {
                has_luck: (0..arena.len()).any(|node| arena.odds(node).len() > 1),
                ..Notes::default()
            },
            float_steps: 40 * exact_steps,
            needed: Work(exact_steps / 2 + 400 * arena.edge_count() as u64),
            spare: Work(exact_steps / 8),
            for_hairs: Work(exact_steps / 50),
            estimates: Vec::new(),
            totals: Vec::new(),
            contenders: Vec::new(),
        }
    }

    pub fn run(&mut self) -> Result<(), Failure> {
        let arena = self.arena;
        let mut progress = Progress::new("choices, chances and endings valued");
        let mut done = 0;
        let successor = |node, index: usize| arena.edges(node).get(index).map(|edge| edge.to);
        for_each_component(arena.len(), 0..arena.len(), successor, |members| {
            let node = members[members.len() - 1];
            let mut ends = arena.edges(node).iter().map(|edge| edge.to);
            let is_cyclic = members.len() > 1 || ends.clone().any(|end| end == node);
            done += members.len();
            if is_cyclic || ends.any(|end| self.values.courses[end as usize].is_unbounded) {
                progress.report(done as u64);
                self.notes.has_cycles = true;
                return self.solve_part(members).map_err(|cause| Failure { cause, node });
            }
            progress.count(done);
            self.solve_node(node);
            Ok(())
        })
    }

    fn solve_node(&mut self, node: u32) {
        let arena = self.arena;
        let edges = arena.edges(node);
        let seats = 0..self.values.seats;
        self.estimates.clear();
        match arena.turn(node) {
            Turn::Over => self.estimates.extend(seats.map(|seat| arena.amount(arena.payment(node), seat))),
            Turn::Chance => {
                let values = &self.values;
                let outcomes = || arena.odds(node).iter().zip(edges);
                let mean = |seat| {
                    expectation(outcomes().map(|(&odds, edge)| (odds, values.offer(arena, edge, seat))))
                };
                self.estimates.extend(seats.map(mean));
                let can_end = edges.iter().any(|edge| values.courses[edge.to as usize].can_end);
                self.values.courses[node as usize].can_end = can_end;
            }
            Turn::Seat(seat) => self.choose(node, seat),
        }
        self.store(node);
        self.tighten(node);
    }

    /// Replaces floats that have lost most of their digits, as when large amounts cancel.
    #[inline]
    fn tighten(&mut self, node: u32) {
        let error = self.values.errors[node as usize];
        if error <= LOOSE
            || self.arena.doubt > 0.0
            || self.totals.iter().any(|total| error < 1e-9 * total.abs())
        {
            return;
        }
        let game = InFloats { arena: self.arena, values: &self.values };
        if self.exact.require(game, node, &mut self.spare).is_ok() {
            self.store_fractions(node);
        }
    }

    fn store(&mut self, node: u32) {
        self.totals.clear();
        self.totals.extend(self.estimates.iter().map(|estimate| estimate.value));
        let error = self.estimates.iter().map(|estimate| estimate.error).fold(0.0, f64::max);
        self.values.set(node, &self.totals, error);
    }

    fn choose(&mut self, node: u32, chooser: usize) {
        let arena = self.arena;
        let edges = arena.edges(node);
        let mut contenders = std::mem::take(&mut self.contenders);
        contenders.clear();
        contenders.extend(self.values.contenders(arena, node));
        let is_decided = contenders.len() == 1 || self.narrow(node, &mut contenders);
        // Where amounts are in doubt, ties may differ by a hair, and the chooser's value is the best of them.
        let is_alone = contenders.len() == 1 || (is_decided && arena.doubt == 0.0);
        let played = &edges[self.values.first_that_ends(arena, node, &contenders)];
        self.values.courses[node as usize].can_end = self.values.courses[played.to as usize].can_end;
        for seat in 0..self.values.seats {
            let offer = self.values.offer(arena, played, seat);
            let offers = contenders.iter().map(|&index| self.values.offer(arena, &edges[index], seat));
            self.estimates.push(if is_alone {
                offer
            } else if seat == chooser || self.values.are_opposed {
                // The largest of some numbers is out by no more than the worst of them, and so is the least.
                let pick = if seat == chooser { f64::max } else { f64::min };
                offers.fold(offer, |so_far, next| Estimate {
                    value: pick(so_far.value, next.value),
                    error: so_far.error.max(next.error),
                })
            } else if is_decided {
                offer
            } else {
                Estimate {
                    value: offer.value,
                    error: offers.map(|next| distance(next, offer.value)).fold(0.0, f64::max),
                }
            });
        }
        self.contenders = contenders;
    }

    /// Whether it makes any difference, beyond rounding, which of some close choices is played.
    fn matters(&self, node: u32, contenders: &[usize]) -> bool {
        let edges = self.arena.edges(node);
        let first = &edges[contenders[0]];
        contenders[1..].iter().map(|&index| &edges[index]).any(|other| {
            let differs = |seat| {
                let [one, another] =
                    [first, other].map(|edge| self.values.offer(self.arena, edge, seat).value);
                (one - another).abs() > NEGLIGIBLE * one.abs().min(100.0)
            };
            self.values.courses[first.to as usize] != self.values.courses[other.to as usize]
                || (!self.values.are_opposed && (0..self.values.seats).any(differs))
        })
    }

    /// Keeps the contenders that are exactly best, and returns whether that was done.
    fn narrow(&mut self, node: u32, contenders: &mut Vec<usize>) -> bool {
        let matters = self.matters(node, contenders);
        if !matters && (self.values.are_opposed || self.for_hairs.0 == 0) {
            self.notes.has_unchecked_ties |= !self.values.are_opposed;
            return false;
        }
        let work = if matters { &mut self.needed } else { &mut self.for_hairs };
        let game = InFloats { arena: self.arena, values: &self.values };
        let Ok(best) = self.exact.best(game, node, contenders, work) else {
            self.notes.close_calls.extend(matters.then_some(node));
            self.notes.has_unchecked_ties = true;
            return false;
        };
        match telling_tie(game, &mut self.exact, node, &best, &mut self.for_hairs) {
            Ok(tie) => self.notes.telling_ties.extend(tie),
            Err(_) => self.notes.has_unchecked_ties = true,
        }
        *contenders = best;
        true
    }

    fn solve_part(&mut self, members: &[u32]) -> Result<(), Cause> {
        self.values.add_part(members);
        let floats = try_floats(self.arena, &mut self.values, members, &mut Work(self.float_steps));
        let work = match floats {
            Floats::Proved => return Ok(()),
            Floats::Loose | Floats::Unbounded(_) => &mut self.spare,
            _ => &mut self.needed,
        };
        // Fractions may settle on another equilibrium, so these floats must rule out no choice.
        let error = self.values.errors[members[0] as usize];
        members.iter().for_each(|&node| self.values.errors[node as usize] = f64::INFINITY);
        let mut seeming_totals = vec![0.0; self.values.seats];
        if let Floats::Unbounded(node) = floats {
            self.values.exchange_totals(node, &mut seeming_totals);
        }
        let game = InFloats { arena: self.arena, values: &self.values };
        let has_guess = !matches!(floats, Floats::Stuck(_));
        let stuck = match self.exact.take_over(game, members, has_guess, work) {
            Ok((part, policy)) => {
                self.adopt_fractions(members, &part, &policy);
                return Ok(());
            }
            Err(stuck) => stuck,
        };
        members.iter().for_each(|&node| self.values.errors[node as usize] = error);
        match floats {
            Floats::Proved | Floats::Loose => Ok(()),
            Floats::CloseCall(node) if stuck == Stuck::TooCostly => {
                self.notes.close_calls.push(node);
                self.notes.is_unsettled = true;
                self.exact.out_of_reach.extend(members);
                Ok(())
            }
            Floats::Unbounded(node) => {
                self.values.exchange_totals(node, &mut seeming_totals);
                Err(Cause::Unbounded(node))
            }
            Floats::Stuck(Stuck::NoEquilibrium) => Err(Cause::Stuck(Stuck::NoEquilibrium)),
            _ => Err(Cause::Stuck(stuck)),
        }
    }

    fn adopt_fractions(&mut self, members: &[u32], part: &Part<RBig>, policy: &Policy) {
        self.values.adopt_policy(self.arena, members, part, policy);
        members.iter().for_each(|&node| self.store_fractions(node));
        for &node in members.iter().filter(|&&node| chooser(self.arena, node).is_some()) {
            let mut contenders: Vec<usize> = self.values.contenders(self.arena, node).collect();
            if contenders.len() > 1 && !self.values.are_opposed {
                self.narrow(node, &mut contenders);
            }
        }
        if !self.values.is_zero_sum {
            let game = InFloats { arena: self.arena, values: &self.values };
            self.notes.telling_ties.extend(endless_ties(game, &self.exact, members, part, policy));
        }
    }

    fn store_fractions(&mut self, node: u32) {
        let game = InFloats { arena: self.arena, values: &self.values };
        let is_unbounded = self.values.courses[node as usize].is_unbounded;
        let estimate = |seat| {
            if is_unbounded {
                let value = endless_total(&self.exact.rate(game, node, seat));
                return Estimate { value, error: f64::INFINITY };
            }
            let nearest = Estimate::of(&self.exact.total(game, node, seat));
            Estimate { error: nearest.error + self.exact.doubt(game, node), ..nearest }
        };
        self.estimates.clear();
        self.estimates.extend((0..self.values.seats).map(estimate));
        self.store(node);
    }
}

/// What stands for a total that does not exist.
fn endless_total(rate: &RBig) -> f64 {
    match rate.cmp(&RBig::ZERO) {
        Ordering::Greater => f64::INFINITY,
        Ordering::Less => f64::NEG_INFINITY,
        Ordering::Equal => f64::NAN,
    }
}
