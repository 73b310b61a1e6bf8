//! Policy iteration: the search for choices in a part that no player wants to change.
//!
//! For one player it always arrives. Several players who change at once can go round in a circle, so they
//! then take turns, as Hoffman and Karp have it, and at last change at random. What is found is checked
//! in the same way however it was reached.

use super::chain::{Chain, Method};
use super::ending::{UNDECIDED, first_that_ends, stall, steer_out};
use super::part::{Part, Policy};
use super::scalar::{Scalar, Stuck};
use super::worth::Worth;
use crate::base::Work;
use foldhash::HashSet;
use foldhash::fast::FixedState;
use std::hash::BuildHasher;

const WARMING_SWEEPS: usize = 4;
const MOST_HALF_SWEEPS: usize = 400;
const WORK_FOR_THE_MIDDLE: usize = 50_000_000;
const MOST_SWEEPS_IN_A_ROUND: usize = 30;
const MOST_RANDOM_ROUNDS: usize = 3_000;
const MOST_TIE_BREAKS: usize = 100;

/// A policy that no player can improve on, and its worth.
pub(crate) struct Found<N> {
    pub policy: Policy,
    pub worth: Worth<N>,
    pub chain: Chain<N>,
}

#[derive(Clone, Copy, PartialEq)]
enum Pace {
    Together,
    InTurn,
    AtRandom,
}

struct Search<'a, N> {
    part: &'a Part<N>,
    work: &'a mut Work,
    method: Method,
    random: fastrand::Rng,
}

/// A first guess: the best after a little value iteration, or the shortest way out if that never leaves.
/// It begins from the `middle` totals, if there are any.
pub(crate) fn first_guess<N: Scalar>(part: &Part<N>, middle: Option<Vec<N>>) -> Policy {
    let mut policy: Policy = (0..part.len()).map(|node| part.links_of(node).start).collect();
    if !N::IS_EXACT {
        let mut guess = Worth {
            totals: middle.unwrap_or_else(|| vec![N::ZERO; part.shares()]),
            rates: Vec::new(),
            noise: part.noise,
        };
        for _ in 0..WARMING_SWEEPS {
            sweep(part, 0..part.len(), &mut guess, &mut policy);
        }
    }
    if part.reaching(&policy, |link| part.links[link].to.is_none()).contains(&false) {
        let mut shortest = vec![UNDECIDED; part.len()];
        if !steer_out(part, &vec![true; part.links.len()], |_| false, &mut shortest).contains(&false) {
            return shortest;
        }
    }
    policy
}

/// Totals near the middle of a range of equilibria, as bargaining over whole coins has.
///
/// Plain value iteration treats one player as having the last word, and sticks at that end of the range. Here all
/// nodes move at once, which favours nobody, and only halfway, which stills the swing between the two ends.
pub(crate) fn middle(part: &Part<f64>) -> Vec<f64> {
    let mut guess = Worth { totals: vec![0.0; part.shares()], rates: Vec::new(), noise: part.noise };
    let mut policy: Policy = (0..part.len()).map(|node| part.links_of(node).start).collect();
    for _ in 0..(WORK_FOR_THE_MIDDLE / (part.links.len() * part.seats)).min(MOST_HALF_SWEEPS) {
        crate::base::heed_stop();
        let mut totals = guess.totals.clone();
        for (node, shares) in totals.chunks_mut(part.seats).enumerate() {
            if let Some(seat) = part.choosers[node] {
                policy[node] = guess.best_link(part, node, seat, policy[node]);
            }
            for (seat, total) in shares.iter_mut().enumerate() {
                let offer = |link: usize| part.links[link].odds * part.total_by(link, seat, &guess.totals);
                *total = total.midpoint(part.taken(node, &policy).map(offer).sum());
            }
        }
        guess.totals = totals;
    }
    guess.totals
}

/// One pass of value iteration, in place. Returns whether any choice changed.
fn sweep<N: Scalar>(
    part: &Part<N>,
    nodes: impl Iterator<Item = usize>,
    guess: &mut Worth<N>,
    policy: &mut Policy,
) -> bool {
    let mut changed = false;
    for node in nodes {
        if let Some(seat) = part.choosers[node] {
            let best = guess.best_link(part, node, seat, policy[node]);
            changed |= best != std::mem::replace(&mut policy[node], best);
        }
        for seat in 0..part.seats {
            let mut total = N::ZERO;
            for link in part.taken(node, policy) {
                total.add_product(&part.links[link].odds, &part.total_by(link, seat, &guess.totals));
            }
            guess.totals[node * part.seats + seat] = total;
        }
    }
    changed
}

/// Improves `policy` until nobody can, however ties are then broken.
pub(crate) fn stabilise<N: Scalar>(
    part: &Part<N>,
    policy: Policy,
    work: &mut Work,
) -> Result<Found<N>, Stuck> {
    Search::new(part, work).stabilise(policy)
}

/// Like [`stabilise`], but goes on until ties are broken as the manual says, or that is seen to be in vain:
/// breaking a tie can change what other choices are worth.
pub(crate) fn settle<N: Scalar>(
    part: &Part<N>,
    policy: Policy,
    are_opposed: bool,
    work: &mut Work,
) -> Result<Found<N>, Stuck> {
    let mut search = Search::new(part, work);
    let mut found = search.stabilise(policy)?;
    let mut tried = HashSet::default();
    for _ in 0..MOST_TIE_BREAKS {
        let preferred = found.preferred(part, are_opposed);
        if preferred == found.policy || !tried.insert(fingerprint(part, &preferred)) {
            break;
        }
        match search.stabilise(preferred) {
            Ok(next) => found = next,
            Err(Stuck::NoEquilibrium) => break,
            Err(stuck) => return Err(stuck),
        }
    }
    Ok(found)
}

impl<N: Scalar> Found<N> {
    /// The ties, unless there are none.
    fn ties(&self, part: &Part<N>) -> Option<Vec<bool>> {
        let ties = self.worth.ties(part, &self.policy);
        let played: usize = (0..part.len()).map(|node| part.taken(node, &self.policy).len()).sum();
        (ties.iter().filter(|&&ties| ties).count() > played).then_some(ties)
    }

    /// This policy with its ties broken towards the first choice that ends.
    pub fn preferred(&self, part: &Part<N>, are_opposed: bool) -> Policy {
        match self.ties(part) {
            Some(ties) => first_that_ends(part, &self.worth, &ties, &self.policy, are_opposed),
            None => self.policy.clone(),
        }
    }
}

fn fingerprint<N: Scalar>(part: &Part<N>, policy: &Policy) -> u64 {
    let choices: Vec<usize> = (0..part.len()).map(|node| part.taken(node, policy).start).collect();
    FixedState::default().hash_one(choices)
}

impl<'a, N: Scalar> Search<'a, N> {
    fn new(part: &'a Part<N>, work: &'a mut Work) -> Self {
        Self { part, work, method: Method::DeepestFirst, random: fastrand::Rng::with_seed(0) }
    }

    fn stabilise(&mut self, mut policy: Policy) -> Result<Found<N>, Stuck> {
        let mut pace = Pace::Together;
        let mut seen = HashSet::default();
        let mut random_rounds = 0;
        while random_rounds < MOST_RANDOM_ROUNDS {
            let (worth, chain) = Worth::of(self.part, &policy, &mut self.method, self.work)?;
            let found = Found { policy: policy.clone(), worth, chain };
            if !self.improve(&found, pace, &mut policy)? {
                return Ok(found);
            }
            if pace == Pace::AtRandom {
                random_rounds += 1;
            } else if !seen.insert(fingerprint(self.part, &policy)) {
                pace = if pace == Pace::Together { Pace::InTurn } else { Pace::AtRandom };
                seen.clear();
            }
        }
        Err(Stuck::NoEquilibrium)
    }

    /// Changes the policy, if any player can do better than in `found`.
    fn improve(&mut self, found: &Found<N>, pace: Pace, policy: &mut Policy) -> Result<bool, Stuck> {
        let part = self.part;
        let worth = &found.worth;
        self.work.spend(part.links.len() as u64 * worth.totals[0].cost())?;
        let better = |node: usize| {
            let best = worth.best_link(part, node, part.choosers[node]?, policy[node]);
            (best != policy[node]).then_some((node, best))
        };
        let mut changes: Vec<(usize, usize)> = (0..part.len()).filter_map(better).collect();
        if changes.is_empty() {
            return Ok(found.ties(part).is_some_and(|ties| stall(part, worth, &ties, policy)));
        }
        match pace {
            Pace::Together => {}
            Pace::InTurn => {
                let last_seat = changes.iter().map(|&(node, _)| part.choosers[node]).max().flatten();
                changes.retain(|&(node, _)| part.choosers[node] == last_seat);
            }
            Pace::AtRandom => self.leave_to_chance(&mut changes),
        }
        changes.iter().for_each(|&(node, link)| policy[node] = link);
        if pace == Pace::Together && !N::IS_EXACT && worth.rates.is_empty() {
            self.look_ahead(worth, policy)?;
        }
        Ok(true)
    }

    /// Keeps some of the changes, and now and then adds one for no reason, to get out of a circle.
    fn leave_to_chance(&mut self, changes: &mut Vec<(usize, usize)>) {
        self.random.shuffle(changes);
        changes.truncate(self.random.usize(1..=changes.len()));
        if self.random.usize(..4) == 0 {
            let node = self.random.usize(..self.part.len());
            changes.push((node, self.random.usize(self.part.links_of(node))));
        }
    }

    /// Lets an improvement spread by value iteration, which is cheaper than a round for each step.
    fn look_ahead(&mut self, worth: &Worth<N>, policy: &mut Policy) -> Result<(), Stuck> {
        let part = self.part;
        let mut guess = Worth { totals: worth.totals.clone(), rates: Vec::new(), noise: worth.noise };
        sweep(part, 0..part.len(), &mut guess, policy);
        for round in 0..MOST_SWEEPS_IN_A_ROUND {
            self.work.spend((part.links.len() * part.seats) as u64)?;
            let changed = match round % 3 {
                0 => sweep(part, 0..part.len(), &mut guess, policy),
                1 => sweep(
                    part,
                    part.nearest_first.iter().rev().map(|&node| node as usize),
                    &mut guess,
                    policy,
                ),
                _ => sweep(part, part.nearest_first.iter().map(|&node| node as usize), &mut guess, policy),
            };
            if !changed {
                break;
            }
        }
        Ok(())
    }
}
