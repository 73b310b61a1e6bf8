//! What a policy is worth to every share of a part.
//!
//! Endless play can gain or lose for ever, so a worth has two terms, as in Howard's multichain method: the
//! *rate* of gain in the long run, and then the *total* apart from that. The rate is nearly always 0.

use super::chain::{Chain, Method};
use super::part::Part;
use super::scalar::{Noise, Scalar, Stuck};
use crate::base::Work;

pub(crate) struct Worth<N> {
    pub totals: Vec<N>,
    /// Empty if all are 0.
    pub rates: Vec<N>,
    pub noise: Noise,
}

impl<N: Scalar> Worth<N> {
    pub fn of(
        part: &Part<N>,
        policy: &[usize],
        method: &mut Method,
        work: &mut Work,
    ) -> Result<(Self, Chain<N>), Stuck> {
        match Self::by_method(part, policy, method, work) {
            Err(_) if *method == Method::Iteration => {
                *method = Method::LastResort;
                Self::by_method(part, policy, method, work)
            }
            outcome => outcome,
        }
    }

    fn by_method(
        part: &Part<N>,
        policy: &[usize],
        method: &mut Method,
        work: &mut Work,
    ) -> Result<(Self, Chain<N>), Stuck> {
        let chain = Chain::new(part, policy, method, work)?;
        let rewards = part.expected(policy, &part.rewards);
        let mut rates = if chain.has_roots() { chain.average(&rewards, work)? } else { Vec::new() };
        if !part.rates.is_empty() {
            let beyond = chain.accumulate(&part.expected(policy, &part.rates), work)?;
            rates.resize(beyond.len(), N::ZERO);
            rates.iter_mut().zip(&beyond).for_each(|(rate, beyond)| *rate += beyond);
        }
        if rates.iter().all(|rate| *rate == N::ZERO) {
            rates.clear();
        }
        let mut totals = chain.accumulate(&less(rewards, &rates), work)?;
        if chain.has_roots() {
            let averages = chain.average(&totals, work)?;
            totals = less(totals, &averages);
        }

        let may_cancel = chain.has_roots() || *method == Method::Iteration || part.has_both_signs();
        let mut noise = part.noise;
        if may_cancel {
            noise.scale = totals.iter().chain(&rates).map(N::size).fold(noise.scale, f64::max);
        }
        Ok((Self { totals, rates, noise }, chain))
    }

    /// The rate and the total that a link gives a seat.
    #[inline]
    pub fn by(&self, part: &Part<N>, link: usize, seat: usize) -> [N; 2] {
        let rate = match part.share_after(link, seat) {
            Some(share) => self.rates.get(share),
            None => part.rates.get(link * part.seats + seat),
        };
        [rate.cloned().unwrap_or(N::ZERO), part.total_by(link, seat, &self.totals)]
    }

    #[inline]
    pub fn prefers(&self, [rate, total]: &[N; 2], [other_rate, other_total]: &[N; 2]) -> bool {
        if rate == other_rate {
            return total.exceeds(other_total, self.noise);
        }
        rate.exceeds(other_rate, self.noise)
            || (!other_rate.exceeds(rate, self.noise) && total.exceeds(other_total, self.noise))
    }

    /// The best link of a node for its chooser; `played` unless another is clearly better.
    #[inline]
    pub fn best_link(&self, part: &Part<N>, node: usize, seat: usize, played: usize) -> usize {
        let mut best = played;
        let mut most = self.by(part, played, seat);
        for link in part.links_of(node).filter(|&link| link != played) {
            let offer = self.by(part, link, seat);
            if self.prefers(&offer, &most) {
                best = link;
                most = offer;
            }
        }
        best
    }

    /// For each link, whether it is chance's or is as good as the one that is played.
    pub fn ties(&self, part: &Part<N>, policy: &[usize]) -> Vec<bool> {
        let mut ties = vec![true; part.links.len()];
        for (node, chooser) in part.choosers.iter().enumerate() {
            let Some(seat) = *chooser else { continue };
            let played = self.by(part, policy[node], seat);
            for link in part.links_of(node) {
                ties[link] = !self.prefers(&played, &self.by(part, link, seat));
            }
        }
        ties
    }

    /// Whether the share would do better if the game went on for ever with nothing more paid.
    pub fn is_a_loss(&self, share: usize) -> bool {
        self.rates.get(share).is_none_or(|rate| *rate == N::ZERO)
            && N::ZERO.exceeds(&self.totals[share], self.noise)
    }
}

/// `deductions` may be empty.
fn less<N: Scalar>(mut amounts: Vec<N>, deductions: &[N]) -> Vec<N> {
    for (amount, deduction) in amounts.iter_mut().zip(deductions) {
        *amount = amount.clone() - deduction;
    }
    amounts
}
