//! The Markov chain that a policy makes of a part, and the linear equations `x = b + Px` on it.
//!
//! States are eliminated one by one, as Grassmann, Taksar and Heyman do it: no probability is ever
//! subtracted, so a chain that leaks slowly loses no accuracy. The last state to go of a class that play
//! cannot leave is its *root*. Where elimination would fill the memory, floats fall back on iteration.

use super::iteration::fixed_point;
use super::part::Part;
use super::scalar::{Scalar, Stuck};
use crate::base::Work;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const MOST_BYTES: usize = 600 << 20;

/// The ways to solve a chain, from the one that is tried first.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Method {
    /// Suits long cycles through a few nodes.
    DeepestFirst,
    /// Suits grids.
    FarthestFirst,
    /// Suits tangles, which mix quickly.
    Iteration,
    /// Farthest first, whatever it takes.
    LastResort,
}

/// Sparse rows, end to end.
struct Rows<N> {
    firsts: Vec<usize>,
    entries: Vec<(u32, N)>,
}

impl<N> Rows<N> {
    fn with_capacity(rows: usize) -> Self {
        let mut firsts = Vec::with_capacity(rows + 1);
        firsts.push(0);
        Self { firsts, entries: Vec::with_capacity(2 * rows) }
    }

    fn close_row(&mut self) {
        self.firsts.push(self.entries.len());
    }

    #[inline]
    fn row(&self, index: usize) -> &[(u32, N)] {
        &self.entries[self.firsts[index]..self.firsts[index + 1]]
    }
}

/// Rows are in the order of elimination, and their entries are numbered likewise.
pub(crate) struct Chain<N> {
    /// The share that each row stands for.
    shares: Vec<u32>,
    /// How much of each earlier row was put into a row.
    earlier: Rows<N>,
    /// Where a state goes on to, once it has stopped coming back to itself.
    later: Rows<N>,
    /// The chance that it goes on, or 0 for a root.
    outflows: Vec<N>,
    /// The rows before this one lie on no cycle, and lead only to later rows.
    first_in_cycles: usize,
    is_eliminated: bool,
}

/// A row being worked on.
struct Draft<N> {
    weights: Vec<N>,
    is_present: Vec<bool>,
    earlier: BinaryHeap<Reverse<u32>>,
    later: Vec<u32>,
    /// Columns below this are to be eliminated.
    first_kept: u32,
}

impl<N: Scalar> Draft<N> {
    #[inline]
    fn weight(&mut self, column: u32) -> &mut N {
        if !std::mem::replace(&mut self.is_present[column as usize], true) {
            if column < self.first_kept {
                self.earlier.push(Reverse(column))
            } else {
                self.later.push(column)
            }
        }
        &mut self.weights[column as usize]
    }

    #[inline]
    fn take(&mut self, column: u32) -> N {
        self.is_present[column as usize] = false;
        std::mem::replace(&mut self.weights[column as usize], N::ZERO)
    }
}

impl<N: Scalar> Chain<N> {
    /// Tries `method` and then those after it, and leaves it at the one that worked.
    pub fn new(
        part: &Part<N>,
        policy: &[usize],
        method: &mut Method,
        work: &mut Work,
    ) -> Result<Self, Stuck> {
        loop {
            let size = (part.links.len() * part.seats) as u64;
            let (allowed, fallback) = match method {
                Method::DeepestFirst if N::IS_EXACT => (work.0 / 4, Some(Method::FarthestFirst)),
                Method::DeepestFirst => ((1_000_000 + 20 * size).min(work.0), Some(Method::FarthestFirst)),
                Method::FarthestFirst if !N::IS_EXACT => {
                    ((20_000_000 + 200 * size).min(work.0), Some(Method::Iteration))
                }
                _ => (work.0, None),
            };
            let mut attempt = Work(allowed);
            let chain = Self::eliminate(part, policy, *method, &mut attempt);
            work.spend(allowed - attempt.0)?;
            match (chain, fallback) {
                (Err(_), Some(fallback)) => *method = fallback,
                (chain, _) => return chain,
            }
        }
    }

    fn eliminate(part: &Part<N>, policy: &[usize], method: Method, work: &mut Work) -> Result<Self, Stuck> {
        let count = part.shares();
        let (shares, first_in_cycles) = order(part, policy, method);
        let mut rows = vec![0; count];
        shares.iter().zip(0..).for_each(|(&share, row)| rows[share as usize] = row);
        let mut chain = Self {
            shares,
            earlier: Rows::with_capacity(count),
            later: Rows::with_capacity(count),
            outflows: Vec::with_capacity(count),
            first_in_cycles,
            is_eliminated: method != Method::Iteration,
        };
        let mut draft = Draft {
            weights: vec![N::ZERO; count],
            is_present: vec![false; count],
            earlier: BinaryHeap::new(),
            later: Vec::new(),
            first_kept: 0,
        };
        let mut leaks: Vec<N> = Vec::with_capacity(count);
        for row in 0..count {
            let share = chain.shares[row];
            let node = (share / part.seats as u32) as usize;
            let seat = share as usize - node * part.seats;
            draft.first_kept = if chain.is_eliminated { row as u32 } else { 0 };
            let mut leak = N::ZERO;
            for link in part.taken(node, policy) {
                match part.share_after(link, seat) {
                    Some(next) => *draft.weight(rows[next]) += &part.links[link].odds,
                    None => leak += &part.links[link].odds,
                }
            }
            while let Some(Reverse(column)) = draft.earlier.pop() {
                let factor = draft.take(column);
                let onward = chain.later.row(column as usize);
                work.spend(factor.cost() * (2 + onward.len() as u64))?;
                for (next, odds) in onward {
                    draft.weight(*next).add_product(&factor, odds);
                }
                leak.add_product(&factor, &leaks[column as usize]);
                chain.earlier.entries.push((column, factor));
            }
            leaks.push(chain.close_row(&mut draft, leak));
            if (chain.earlier.entries.len() + chain.later.entries.len()) * size_of::<(u32, N)>() > MOST_BYTES
            {
                return Err(Stuck::TooCostly);
            }
        }
        Ok(chain)
    }

    /// Stores the draft without its loop back to itself, and returns its chance of leaving the part.
    #[inline]
    fn close_row(&mut self, draft: &mut Draft<N>, leak: N) -> N {
        let row = self.outflows.len() as u32;
        let first = self.later.entries.len();
        let mut outflow = leak.clone();
        while let Some(column) = draft.later.pop() {
            let weight = draft.take(column);
            if column != row && weight > N::ZERO {
                outflow += &weight;
                self.later.entries.push((column, weight));
            }
        }
        for (_, weight) in &mut self.later.entries[first..] {
            *weight = weight.clone() / &outflow;
        }
        // To the states before it, a root is a way out.
        let leak = if outflow == N::ZERO { N::ONE } else { leak / &outflow };
        self.outflows.push(outflow);
        self.earlier.close_row();
        self.later.close_row();
        leak
    }

    pub fn has_roots(&self) -> bool {
        self.outflows.contains(&N::ZERO)
    }

    /// The expected sum of `amounts` from each share, until play leaves or comes to a root.
    pub fn accumulate(&self, amounts: &[N], work: &mut Work) -> Result<Vec<N>, Stuck> {
        let rows = self.forward(amounts, |_, _| N::ZERO, work)?;
        self.backward(rows, work)
    }

    /// The long-run average of `amounts` in each step, from each share.
    pub fn average(&self, amounts: &[N], work: &mut Work) -> Result<Vec<N>, Stuck> {
        // In a class it is the sum over a trip from the root back to itself, divided by the trip's length.
        let count = amounts.len();
        let sums = self.forward(amounts, |_, sum| sum, work)?;
        let lengths = self.forward(&vec![N::ONE; count], |_, length| length, work)?;
        let rows = self.forward(&vec![N::ZERO; count], |row, _| sums[row].clone() / &lengths[row], work)?;
        self.backward(rows, work)
    }

    fn forward(
        &self,
        amounts: &[N],
        at_root: impl Fn(usize, N) -> N,
        work: &mut Work,
    ) -> Result<Vec<N>, Stuck> {
        let mut rows: Vec<N> = Vec::with_capacity(amounts.len());
        for (row, outflow) in self.outflows.iter().enumerate() {
            let mut sum = amounts[self.shares[row] as usize].clone();
            let entries = self.earlier.row(row);
            entries.iter().for_each(|(column, factor)| sum.add_product(factor, &rows[*column as usize]));
            work.spend(sum.cost() * (1 + entries.len() as u64))?;
            rows.push(if *outflow == N::ZERO { at_root(row, sum) } else { sum / outflow });
        }
        Ok(rows)
    }

    /// Solves for the rows from the last to the first, and puts them in the order of the shares.
    fn backward(&self, constants: Vec<N>, work: &mut Work) -> Result<Vec<N>, Stuck> {
        let mut rows = constants.clone();
        let (before, in_cycles) = rows.split_at_mut(self.first_in_cycles);
        let mut unsolved = before.len();
        if self.is_eliminated {
            unsolved += in_cycles.len();
        } else {
            let sweep = |constants: &[N], rows: &mut [N], work: &mut Work| {
                self.sweep(unsolved, constants, rows, work)
            };
            let solved = fixed_point(in_cycles, sweep, work)?;
            in_cycles.clone_from_slice(&solved);
        }
        self.sweep(0, &constants[..unsolved], &mut rows, work)?;
        let mut by_share = constants;
        self.shares.iter().zip(rows).for_each(|(&share, value)| by_share[share as usize] = value);
        Ok(by_share)
    }

    /// Updates a row for each of the `constants`, last first. Both slices begin at the row `first`.
    fn sweep(&self, first: usize, constants: &[N], rows: &mut [N], work: &mut Work) -> Result<(), Stuck> {
        for (index, constant) in constants.iter().enumerate().rev() {
            let mut sum = constant.clone();
            let entries = self.later.row(first + index);
            entries.iter().for_each(|(column, odds)| sum.add_product(odds, &rows[*column as usize - first]));
            work.spend(sum.cost() * (1 + entries.len() as u64))?;
            rows[index] = sum;
        }
        Ok(())
    }
}

/// The shares in the order of elimination, and how many at its head no cycle leads to. Those cost nothing.
fn order<N: Scalar>(part: &Part<N>, policy: &[usize], method: Method) -> (Vec<u32>, usize) {
    let ends = |node: u32| part.links[part.taken(node as usize, policy)].iter().filter_map(|link| link.to);
    let nodes = 0..part.len() as u32;
    let mut arrivals = vec![0_u32; part.len()];
    nodes.clone().flat_map(ends).for_each(|end| arrivals[end as usize] += 1);
    let mut order = Vec::with_capacity(part.len());
    order.extend(nodes.clone().filter(|&node| arrivals[node as usize] == 0));
    let mut free = 0;
    while let Some(&node) = order.get(free) {
        for end in ends(node) {
            arrivals[end as usize] -= 1;
            if arrivals[end as usize] == 0 {
                order.push(end);
            }
        }
        free += 1;
    }
    let is_left = |node: &u32| arrivals[*node as usize] > 0;
    match method {
        Method::DeepestFirst => order.extend(nodes.filter(is_left)),
        Method::Iteration => order.extend(part.nearest_first.iter().copied().filter(is_left)),
        _ => order.extend(part.nearest_first.iter().rev().copied().filter(is_left)),
    }
    let seats = part.seats as u32;
    let mut shares = Vec::with_capacity(part.shares());
    order.into_iter().for_each(|node| shares.extend(node * seats..(node + 1) * seats));
    (shares, free * part.seats)
}
