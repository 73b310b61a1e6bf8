//! One strongly connected component, cut out of the game with the values beyond its exits.

use super::scalar::{Noise, Scalar};
use std::cell::OnceCell;
use std::ops::Range;

/// For each node where a player chooses, the link that is played.
pub(crate) type Policy = Vec<usize>;

pub(crate) struct Link<N> {
    /// `None` if the link leaves the part.
    pub to: Option<u32>,
    /// Its index among the edges of its node in the game.
    pub edge: u32,
    pub swaps: bool,
    /// Whether anyone gains or loses on it.
    pub pays: bool,
    /// Whether it leaves for a node from which best play can end.
    pub can_end: bool,
    /// 1 where a player chooses.
    pub odds: N,
    /// How far rounding has moved its rewards.
    pub rounding: f64,
}

/// A *share* is one seat at one node, and is numbered `node * seats + seat`. FloatValues are held by share.
pub(crate) struct Part<N> {
    pub seats: usize,
    /// The seat that chooses at each node, or `None` for chance.
    pub choosers: Vec<Option<usize>>,
    first_links: Vec<usize>,
    pub links: Vec<Link<N>>,
    /// For each link and seat: the gain, and the value beyond if the link is an exit.
    pub rewards: Vec<N>,
    /// For each link and seat: what endless play beyond it gains in each step. Empty if that is never anything.
    pub rates: Vec<N>,
    /// The nodes in the order in which the game first reaches them.
    pub nearest_first: Vec<u32>,
    /// The noise that the rewards come with.
    pub noise: Noise,
    arrivals: OnceCell<Arrivals>,
    has_both_signs: OnceCell<bool>,
}

/// The links into each node, with the nodes that they come from.
struct Arrivals {
    firsts: Vec<usize>,
    links: Vec<(u32, u32)>,
}

impl<N: Scalar> Part<N> {
    pub fn new(seats: usize, node_count: usize, link_count: usize) -> Self {
        Self {
            seats,
            choosers: Vec::with_capacity(node_count),
            first_links: vec![0],
            links: Vec::with_capacity(link_count),
            rewards: Vec::with_capacity(link_count * seats),
            rates: Vec::new(),
            nearest_first: (0..node_count as u32).collect(),
            noise: Noise::default(),
            arrivals: OnceCell::new(),
            has_both_signs: OnceCell::new(),
        }
    }

    /// Ends a node, whose links are those pushed since the last.
    pub fn close_node(&mut self, chooser: Option<usize>) {
        self.choosers.push(chooser);
        self.first_links.push(self.links.len());
    }

    pub fn len(&self) -> usize {
        self.choosers.len()
    }

    pub fn shares(&self) -> usize {
        self.len() * self.seats
    }

    #[inline]
    pub fn links_of(&self, node: usize) -> Range<usize> {
        self.first_links[node]..self.first_links[node + 1]
    }

    /// The links that play can take: the one chosen, or all of chance's.
    #[inline]
    pub fn taken(&self, node: usize, policy: &[usize]) -> Range<usize> {
        match self.choosers[node] {
            Some(_) => policy[node]..policy[node] + 1,
            None => self.links_of(node),
        }
    }

    /// The share that a link takes `seat` to, unless it leaves the part.
    #[inline]
    pub fn share_after(&self, link: usize, seat: usize) -> Option<usize> {
        let link = &self.links[link];
        link.to.map(|to| to as usize * self.seats + (seat ^ usize::from(link.swaps)))
    }

    /// What a link is worth to a seat, given the `totals` of all shares.
    #[inline]
    pub fn total_by(&self, link: usize, seat: usize, totals: &[N]) -> N {
        let mut total = self.rewards[link * self.seats + seat].clone();
        if let Some(share) = self.share_after(link, seat) {
            total += &totals[share];
        }
        total
    }

    /// For each share, the expectation of something over the links taken from it.
    pub fn expected(&self, policy: &[usize], by_link_and_seat: &[N]) -> Vec<N> {
        let mut expected = vec![N::ZERO; self.shares()];
        for (node, shares) in expected.chunks_mut(self.seats).enumerate() {
            for link in self.taken(node, policy) {
                for (share, amount) in shares.iter_mut().zip(&by_link_and_seat[link * self.seats..]) {
                    share.add_product(&self.links[link].odds, amount);
                }
            }
        }
        expected
    }

    pub fn has_both_signs(&self) -> bool {
        let has = |is_of_sign: fn(&N) -> bool| self.rewards.iter().any(is_of_sign);
        *self
            .has_both_signs
            .get_or_init(|| has(|reward| *reward < N::ZERO) && has(|reward| *reward > N::ZERO))
    }

    /// The links into a node, each after the node that it comes from.
    pub fn arrivals(&self, node: usize) -> impl Iterator<Item = (usize, usize)> {
        let Arrivals { firsts, links } = self.arrivals.get_or_init(|| self.list_arrivals());
        links[firsts[node]..firsts[node + 1]].iter().map(|&(from, link)| (from as usize, link as usize))
    }

    fn list_arrivals(&self) -> Arrivals {
        let mut firsts = vec![0; self.len() + 1];
        self.links.iter().filter_map(|link| link.to).for_each(|to| firsts[to as usize] += 1);
        for node in 0..self.len() {
            firsts[node + 1] += firsts[node];
        }
        let mut links = vec![(0, 0); firsts[self.len()]];
        for node in (0..self.len()).rev() {
            for link in self.links_of(node).rev() {
                let Some(to) = self.links[link].to else { continue };
                firsts[to as usize] -= 1;
                links[firsts[to as usize]] = (node as u32, link as u32);
            }
        }
        Arrivals { firsts, links }
    }

    /// The nodes from which play can come to take a link that is `wanted`.
    pub fn reaching(&self, policy: &[usize], wanted: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut reaches = vec![false; self.len()];
        // In postorder, two passes nearly always find them all, with no need to list the arrivals.
        for node in (0..self.len()).chain(0..self.len()) {
            let leads_on =
                |link: usize| wanted(link) || self.links[link].to.is_some_and(|to| reaches[to as usize]);
            reaches[node] = reaches[node] || self.taken(node, policy).any(leads_on);
        }
        if reaches.contains(&false) {
            let mut pending: Vec<usize> = (0..self.len()).filter(|&node| reaches[node]).collect();
            while let Some(node) = pending.pop() {
                for (from, link) in self.arrivals(node) {
                    if !reaches[from] && self.taken(from, policy).contains(&link) {
                        reaches[from] = true;
                        pending.push(from);
                    }
                }
            }
        }
        reaches
    }

    /// The nodes from which play can still leave the part or pay anyone. The others are worth exactly 0.
    pub fn active(&self, policy: &[usize]) -> Vec<bool> {
        self.reaching(policy, |link| self.links[link].to.is_none() || self.links[link].pays)
    }

    /// The links, other than those played, by which choosers could keep play in the part for ever, each
    /// after its node. Only links that they `would_take` count.
    pub fn lingering(
        &self,
        policy: &[usize],
        would_take: impl Fn(usize, usize) -> bool,
    ) -> Vec<(usize, usize)> {
        let mut can_stay = vec![true; self.len()];
        let stays =
            |can_stay: &[bool], link: usize| self.links[link].to.is_some_and(|to| can_stay[to as usize]);
        let is_open = |node: usize, link: usize| link == policy[node] || would_take(node, link);
        let mut doubtful: Vec<usize> = (0..self.len()).collect();
        while let Some(node) = doubtful.pop() {
            let holds = match self.choosers[node] {
                Some(_) => self.links_of(node).any(|link| stays(&can_stay, link) && is_open(node, link)),
                None => self.links_of(node).all(|link| stays(&can_stay, link)),
            };
            if !holds && std::mem::take(&mut can_stay[node]) {
                doubtful.extend(self.arrivals(node).map(|(from, _)| from).filter(|&from| can_stay[from]));
            }
        }
        let choices = (0..self.len()).filter(|&node| can_stay[node] && self.choosers[node].is_some());
        choices
            .filter(|&node| !stays(&can_stay, policy[node]))
            .filter_map(|node| {
                Some((node, self.links_of(node).find(|&link| stays(&can_stay, link) && is_open(node, link))?))
            })
            .collect()
    }

    /// The nodes from which play can neither leave the part nor stop paying.
    pub fn trapped(&self, policy: &[usize]) -> Vec<bool> {
        let active = self.active(policy);
        let escapes = self.reaching(policy, |link| self.links[link].to.is_none_or(|to| !active[to as usize]));
        escapes.into_iter().map(|escapes| !escapes).collect()
    }
}
