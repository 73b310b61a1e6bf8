//! The payoffs of every profile of pure strategies, who is replying best in each, and which rest on empty threats.

use super::plans::{Fork, Subtree, Unfolding, plan};
use super::totals::{TotalId, Totals};
use super::{Quantity, SolvedContest};
use crate::base::{Progress, Result, bail, clipped, grouped, heed_stop};
use foldhash::HashMap;
use std::cmp::Ordering;

const MOST_THREATS_TOLD: usize = 3;
/// Chance can give nearly every profile a payoff of its own, and each is a list of fractions.
const MOST_AMOUNTS: usize = 4_000_000;

/// Profiles are numbered with the last player's strategy running fastest.
pub(crate) struct Profiles<'a> {
    pub players: &'a [String],
    pub forks: Vec<Fork>,
    tree: Subtree,
    averager: Averager<'a>,
    payoffs: Vec<TotalId>,
    /// For each player and profile, whether the player could gain by another plan. Empty for one with no choice.
    can_gain: Vec<Vec<bool>>,
}

/// A choice that its player would not make, were it reached.
struct Threat {
    decision: usize,
    better: usize,
    /// What the choice gives, and what the better one does.
    totals: [TotalId; 2],
}

/// Many profiles share each sum over the first outcomes of a throw.
struct Averager<'a> {
    totals: Totals<'a>,
    nothing: TotalId,
    sums: HashMap<(u32, TotalId, TotalId), TotalId>,
}

impl Averager<'_> {
    /// Gives what the profile pays from `tree` on. If `threats` are asked for, it visits what play does not reach too.
    fn payoff(
        &mut self,
        tree: &Subtree,
        forks: &[Fork],
        profile: usize,
        mut threats: Option<&mut Vec<Threat>>,
    ) -> TotalId {
        match tree {
            Subtree::Settled(total) => *total,
            Subtree::Chance(outcomes) => outcomes.iter().fold(self.nothing, |sum, (number, odds, branch)| {
                let part = self.payoff(branch, forks, profile, threats.as_deref_mut());
                *self
                    .sums
                    .entry((*number, sum, part))
                    .or_insert_with(|| self.totals.plus_share(sum, odds, part))
            }),
            Subtree::Choice { decision, branches } => {
                let fork = &forks[*decision];
                let chosen = fork.chosen_in(profile);
                let Some(threats) = threats else {
                    return self.payoff(&branches[chosen], forks, profile, None);
                };
                let offers = Vec::from_iter(
                    branches.iter().map(|branch| self.payoff(branch, forks, profile, Some(threats))),
                );
                let order = |one: &usize, other: &usize| {
                    self.totals.compare(offers[*one], offers[*other], fork.player)
                };
                let better = (0..offers.len())
                    .rev()
                    .max_by(order)
                    .filter(|best| order(best, &chosen) == Ordering::Greater);
                threats.extend(better.map(|better| Threat {
                    decision: *decision,
                    better,
                    totals: [offers[chosen], offers[better]],
                }));
                offers[chosen]
            }
        }
    }
}

impl<'a> Profiles<'a> {
    /// Refuses a game of more than `most` profiles, which is the limit for `subject`.
    pub fn new(solved: &'a SolvedContest, most: usize, subject: &str) -> Result<Self> {
        let mut unfolding = Unfolding::new(solved, most, subject)?;
        let tree = unfolding.tree()?;
        let Unfolding { mut totals, forks, .. } = unfolding;
        let mut averager = Averager { nothing: totals.paid(0), totals, sums: HashMap::default() };
        let mut progress = Progress::new("profiles valued");
        let mut payoffs = Vec::new();
        for profile in 0..forks.iter().map(|fork| fork.choices.len()).product() {
            progress.count(profile);
            payoffs.push(averager.payoff(&tree, &forks, profile, None));
            if averager.totals.len() * solved.players.len() > MOST_AMOUNTS {
                bail!(
                    "The profiles have over {} different amounts, which is the limit; use perfect_outcomes().",
                    grouped(MOST_AMOUNTS)
                );
            }
        }
        let mut profiles =
            Self { players: &solved.players, forks, tree, averager, payoffs, can_gain: Vec::new() };
        profiles.can_gain = (0..solved.players.len()).map(|player| profiles.regrets(player)).collect();
        Ok(profiles)
    }

    pub fn len(&self) -> usize {
        self.payoffs.len()
    }

    /// How many plans a player has, and how far apart their profiles are numbered.
    pub fn plans_and_stride(&self, player: usize) -> (usize, usize) {
        let own = || self.forks.iter().filter(|fork| fork.player == player);
        (own().map(|fork| fork.choices.len()).product(), own().map(|fork| fork.stride).min().unwrap_or(1))
    }

    fn regrets(&self, player: usize) -> Vec<bool> {
        let (plans, stride) = self.plans_and_stride(player);
        if plans == 1 {
            return Vec::new();
        }
        let order = |one: &TotalId, other: &TotalId| self.averager.totals.compare(*one, *other, player);
        let mut regrets = Vec::with_capacity(self.len());
        // In a block the earlier players' plans are fixed, and in one of its rows this player's is too.
        for block in self.payoffs.chunks(plans * stride) {
            heed_stop();
            let mut best = block[..stride].to_vec();
            for row in block.chunks(stride) {
                best.iter_mut()
                    .zip(row)
                    .for_each(|(best, total)| *best = std::cmp::max_by(*best, *total, order));
            }
            regrets.extend(
                block
                    .iter()
                    .zip(best.iter().cycle())
                    .map(|(total, best)| order(total, best) == Ordering::Less),
            );
        }
        regrets
    }

    pub fn is_best_reply(&self, player: usize, profile: usize) -> bool {
        self.can_gain[player].get(profile) != Some(&true)
    }

    pub fn is_nash(&self, profile: usize) -> bool {
        (0..self.players.len()).all(|player| self.is_best_reply(player, profile))
    }

    pub fn plan(&self, player: usize, profile: usize) -> String {
        plan(&self.forks, player, profile)
    }

    pub fn floats(&self, profile: usize) -> &[f64] {
        self.averager.totals.floats(self.payoffs[profile])
    }

    pub fn quantities(&self, profile: usize) -> Vec<Quantity> {
        self.averager.totals.quantities(self.payoffs[profile])
    }

    /// The choices of a profile that are not best where they are made, in words. `None` if it is subgame-perfect.
    pub fn empty_threats(&mut self, profile: usize) -> Option<String> {
        heed_stop();
        let mut threats = Vec::new();
        self.averager.payoff(&self.tree, &self.forks, profile, Some(&mut threats));
        let told = threats.iter().take(MOST_THREATS_TOLD).map(|threat| {
            let fork = &self.forks[threat.decision];
            let [made, better] =
                [fork.chosen_in(profile), threat.better].map(|index| clipped(&fork.choices[index], 40));
            let [less, more] = threat.totals.map(|total| self.averager.totals.quantity(total, fork.player));
            let player = &self.players[fork.player];
            format!(
                "{player} would not choose \"{made}\" {}, as \"{better}\" gives {more} against {less}.",
                fork.place
            )
        });
        let more = threats
            .len()
            .checked_sub(MOST_THREATS_TOLD + 1)
            .map(|rest| format!("Likewise at {} more.", rest + 1));
        (!threats.is_empty()).then(|| Vec::from_iter(told.chain(more)).join(" "))
    }
}
