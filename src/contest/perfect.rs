//! Every payoff that some pure subgame-perfect equilibrium gives, by backward induction on sets.
//!
//! A payoff of one branch survives if, for the chooser, it is at least the worst of every other branch's set: the other
//! subgames can then be played so that the chooser is content. Equilibria are counted as in the game's tree, where a
//! position that is reached in two ways may be played in two ways.

use super::tally::Tally;
use super::totals::{TotalId, Totals};
use super::{SolvedContest, Turn};
use crate::base::{Result, Work, abridged, error, heed_stop, joined};
use indexmap::IndexMap;
use std::cmp::Ordering;
use std::ops::Range;

/// Beyond one step for each edge.
pub(crate) const MOST_WORK: u64 = 20_000_000;
/// What a sum of fractions costs, in comparisons.
const A_SUM: usize = 10;

/// One payoff in a node's set.
#[derive(Clone, Copy)]
pub(crate) struct Prospect {
    pub total: TotalId,
    pub equilibria: Tally,
    /// An edge by which it can come about, and which of the prospects beyond that.
    edge: u32,
    beyond: u32,
}

pub(crate) struct Perfect<'a> {
    solved: &'a SolvedContest,
    pub totals: Totals<'a>,
    prospects: Vec<Prospect>,
    /// Each node's part of `prospects`.
    spans: Vec<Range<u32>>,
    /// For each choice, the least that its chooser gets in any equilibrium from there.
    floors: Vec<TotalId>,
    work: Work,
}

impl<'a> Perfect<'a> {
    pub fn new(solved: &'a SolvedContest, most_work: u64) -> Result<Self> {
        let arena = &solved.arena;
        let order = solved.bottom_up(
            |node| arena.edges(node),
            "its equilibria cannot be listed; limit the number of rounds",
        )?;
        let mut perfect = Self {
            solved,
            totals: Totals::new(arena),
            prospects: Vec::new(),
            spans: vec![0..0; arena.len() as usize],
            floors: vec![0; arena.len() as usize],
            work: Work(most_work + (4 * A_SUM * arena.edge_count()) as u64),
        };
        let mut offers = Vec::new();
        for node in order {
            heed_stop();
            let first = perfect.prospects.len() as u32;
            perfect.add(node, &mut offers).map_err(|_| {
                error!("Ties give {} too many different payoffs to list; ask about a later point with after([…]), or make the game smaller.", solved.place(node))
            })?;
            perfect.spans[node as usize] = first..perfect.prospects.len() as u32;
        }
        Ok(perfect)
    }

    fn add(&mut self, node: u32, offers: &mut Vec<Prospect>) -> crate::base::Limited<()> {
        let arena = &self.solved.arena;
        offers.clear();
        for (index, edge) in (0..).zip(arena.edges(node)) {
            let span = self.spans[edge.to as usize].clone();
            self.work.spend(span.len() * A_SUM)?;
            for beyond in span {
                let Prospect { total, equilibria, .. } = self.prospects[beyond as usize];
                offers.push(Prospect {
                    total: self.totals.across(edge, total),
                    equilibria,
                    edge: index,
                    beyond,
                });
            }
        }
        match arena.turn(node) {
            Turn::Over => {
                let total = self.totals.paid(arena.payment(node));
                self.prospects.push(Prospect { total, equilibria: Tally::ONE, edge: 0, beyond: 0 });
            }
            Turn::Chance if arena.edges(node).len() == 1 => self.prospects.append(offers),
            Turn::Chance => self.average(node, offers)?,
            Turn::Seat(seat) => self.choose(node, seat, offers)?,
        }
        Ok(())
    }

    /// Each outcome's subgame may be played in any of its ways, whatever is played in the others.
    fn average(&mut self, node: u32, offers: &[Prospect]) -> crate::base::Limited<()> {
        let mut sums = IndexMap::from([(self.totals.paid(0), Tally::ONE)]);
        for (outcome, odds) in by_edge(offers).zip(self.solved.arena.exact_odds(node)) {
            self.work.spend(sums.len() * outcome.len() * A_SUM)?;
            for (sum, ways) in std::mem::take(&mut sums) {
                for offer in outcome {
                    let count =
                        sums.entry(self.totals.plus_share(sum, &odds, offer.total)).or_insert(Tally::NONE);
                    *count = count.plus(ways.times(offer.equilibria));
                }
            }
        }
        self.prospects.extend(sums.into_iter().map(|(total, equilibria)| Prospect {
            total,
            equilibria,
            edge: 0,
            beyond: 0,
        }));
        Ok(())
    }

    fn choose(&mut self, node: u32, seat: usize, offers: &[Prospect]) -> crate::base::Limited<()> {
        let order = |one: &TotalId, other: &TotalId| self.totals.compare(*one, *other, seat);
        let worst = |branch: &[Prospect]| branch.iter().map(|offer| offer.total).min_by(order);
        let floor = by_edge(offers).filter_map(worst).max_by(order).unwrap_or_default();
        self.floors[node as usize] = floor;
        let mut survivors =
            Vec::from_iter(offers.iter().filter(|offer| order(&offer.total, &floor) != Ordering::Less));
        survivors.sort_by(|one, other| {
            order(&one.total, &other.total).then(self.totals.compare_all(one.total, other.total))
        });
        let first = self.prospects.len();
        for level in survivors.chunk_by(|one, other| order(&one.total, &other.total) == Ordering::Equal) {
            self.work.spend(offers.len())?;
            // In how many ways each branch can be played so that it gives the chooser no more than this.
            let no_better = |branch: &[Prospect]| {
                let ways =
                    branch.iter().filter(|offer| order(&offer.total, &level[0].total) != Ordering::Greater);
                ways.fold(Tally::NONE, |sum, offer| sum.plus(offer.equilibria))
            };
            let others = all_but_one(&Vec::from_iter(by_edge(offers).map(no_better)));
            for &&offer in level {
                let equilibria = offer.equilibria.times(others[offer.edge as usize]);
                match self.prospects[first..].last_mut().filter(|last| last.total == offer.total) {
                    Some(last) => last.equilibria = last.equilibria.plus(equilibria),
                    None => self.prospects.push(Prospect { equilibria, ..offer }),
                }
            }
        }
        Ok(())
    }

    /// Whether some equilibrium makes this choice.
    pub fn can_be_played(&mut self, node: u32, index: usize) -> bool {
        let Turn::Seat(seat) = self.solved.turn(node) else { return true };
        let edge = &self.solved.arena.edges(node)[index];
        self.spans[edge.to as usize].clone().any(|beyond| {
            let total = self.totals.across(edge, self.prospects[beyond as usize].total);
            self.totals.compare(total, self.floors[node as usize], seat) != Ordering::Less
        })
    }

    /// The payoffs by player, the first player's best first, each with a line of play that gives it.
    pub fn outcomes(&mut self) -> Vec<(Prospect, String)> {
        let opening = self.solved.opening;
        let mut outcomes = Vec::new();
        for index in self.spans[opening.to as usize].clone() {
            let prospect = self.prospects[index as usize];
            let total = self.totals.across(&opening, prospect.total);
            outcomes.push((Prospect { total, ..prospect }, self.line(opening.to, prospect)));
        }
        outcomes.sort_by(|one, other| self.totals.compare_all(other.0.total, one.0.total));
        outcomes
    }

    fn line(&self, mut node: u32, mut prospect: Prospect) -> String {
        let solved = self.solved;
        let mut names = Vec::new();
        while solved.is_certain(node) || matches!(solved.turn(node), Turn::Seat(_)) {
            names.extend((!solved.is_certain(node)).then(|| solved.edge_name(node, prospect.edge as usize)));
            node = solved.arena.edges(node)[prospect.edge as usize].to;
            prospect = self.prospects[prospect.beyond as usize];
        }
        let choices = (!names.is_empty()).then(|| abridged(&names, 200, "; ", String::clone));
        joined(
            choices
                .into_iter()
                .chain((solved.turn(node) == Turn::Chance).then(|| "chance decides".to_owned())),
            "; ",
        )
    }
}

fn by_edge(offers: &[Prospect]) -> impl Iterator<Item = &[Prospect]> {
    offers.chunk_by(|one, other| one.edge == other.edge)
}

/// For each factor, the product of the others.
fn all_but_one(factors: &[Tally]) -> Vec<Tally> {
    let mut products = Vec::with_capacity(factors.len());
    factors.iter().fold(Tally::ONE, |before, &factor| {
        products.push(before);
        before.times(factor)
    });
    products.iter_mut().zip(factors).rev().fold(Tally::ONE, |after, (product, &factor)| {
        *product = product.times(after);
        after.times(factor)
    });
    products
}
