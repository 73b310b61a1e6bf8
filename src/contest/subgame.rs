//! A solution from a later point on, and the choices in it.

use super::{ContestSolution, Edge, SolvedContest, Turn};
use crate::base::{Result, abridged, bail, clipped, heed_stop, listed};
use std::fmt::Display;
use std::sync::Arc;

/// A node at which a player chooses, with the way to it from the top of its position's rule.
pub(crate) struct Decision {
    pub node: u32,
    /// The names of the choices and throws on the way.
    pub after: Vec<String>,
    pub follows_a_choice: bool,
}

impl<P> ContestSolution<P> {
    /// The solution of what is left after these choices and outcomes of chance, given by their names. Its payoffs
    /// count from there on, and its tables and pictures hold only what can still arise.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let reply = choose(1, [("fight", pay([-1, -1])), ("share", pay([1, 1]))]);
    /// let entry = Contest::tree(choose(0, [("stay out", pay([2, 2])), ("enter", reply)])).solve()?;
    /// assert_eq!(entry.after(["enter"])?.payoffs(), [1.0, 1.0]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a name is not on offer at its point, the error lists those that are.
    pub fn after(&self, names: impl IntoIterator<Item = impl Display>) -> Result<Self> {
        let names = Vec::from_iter(names.into_iter().take(MOST_NAMES + 1).map(|name| name.to_string()));
        Ok(self.of(Arc::new(self.solved.after(&names)?)))
    }

    /// The names of all the best first choices, in the rules' order.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let game = Contest::tree(choose(0, [("a", pay([1])), ("b", pay([0])), ("c", pay([1]))])).solve()?;
    /// assert_eq!(game.best_openings()?, ["a", "c"]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If chance moves first, or the game is over.
    pub fn best_openings(&self) -> Result<Vec<String>> {
        let solved = &self.solved;
        let node = solved.past_certainties(solved.opening).to;
        match solved.turn(node) {
            Turn::Seat(_) => {}
            Turn::Over => bail!("Nobody has an opening, as the game is over; ask for its payoffs()."),
            Turn::Chance => bail!(
                "Chance moves first; name its outcome, as in .after([\"{}\"])?.best_openings().",
                clipped(&solved.edge_name(node, 0), 40)
            ),
        }
        Ok(solved
            .best_edges_at_any_cost(node)
            .into_iter()
            .map(|index| solved.edge_name(node, index))
            .collect())
    }
}

const MOST_NAMES: usize = 100_000;

impl SolvedContest {
    /// An outcome of chance with no name goes by its number, from 1.
    pub fn edge_name(&self, node: u32, index: usize) -> String {
        match self.choice_name(node, index) {
            "" => format!("outcome {}", index + 1),
            name => name.to_owned(),
        }
    }

    /// Whether the node is a `goto`, a `swap`, or a throw with one outcome.
    pub fn is_certain(&self, node: u32) -> bool {
        self.turn(node) == Turn::Chance && self.arena.edges(node).len() == 1
    }

    fn past_certainties(&self, mut way_in: Edge) -> Edge {
        for _ in 0..self.arena.len() {
            if !self.is_certain(way_in.to) {
                break;
            }
            way_in = way_in.then(&self.arena.edges(way_in.to)[0]);
        }
        way_in
    }

    fn after(&self, names: &[String]) -> Result<Self> {
        if names.len() > MOST_NAMES {
            bail!("There are more than 100,000 names, which is the limit; give fewer.");
        } else if names.is_empty() {
            return Ok(self.clone());
        }
        let mut way_in = self.opening;
        for name in names {
            heed_stop();
            let find = |node| self.edge_called(node, name.trim());
            // A throw with one outcome may be named or left out.
            if find(way_in.to).is_none() {
                way_in = self.past_certainties(way_in);
            }
            let node = way_in.to;
            let Some(index) = find(node) else {
                let (name, place) = (clipped(name, 40), self.place(node));
                let quoted = |index| format!("\"{}\"", clipped(&self.edge_name(node, index), 40));
                match listed((0..self.arena.edges(node).len()).map(quoted), "or") {
                    none if none.is_empty() => {
                        bail!("The game is over at {place}; leave out \"{name}\" and what follows it.")
                    }
                    offered => bail!("There is no \"{name}\" at {place}; choose {offered}."),
                }
            };
            way_in = way_in.then(&self.arena.edges(node)[index]);
        }
        self.require_total(way_in.to)?;
        let way = abridged(names, 6, ", ", |name| format!("\"{}\"", clipped(name, 40)));
        Ok(self.entered_by(way_in, format!("{}, after {way}", self.title)))
    }

    /// The very name, or else one that differs only in its capitals, or is the same number.
    fn edge_called(&self, node: u32, name: &str) -> Option<usize> {
        let names = || (0..self.arena.edges(node).len()).map(|index| self.edge_name(node, index));
        let number = super::fraction::parse(name);
        let is_like = |own: String| {
            own.to_lowercase() == name.to_lowercase()
                || (number.is_some() && super::fraction::parse(&own) == number)
        };
        names().position(|own| own == name).or_else(|| names().position(is_like))
    }

    /// Every choice that can arise, position by position, and in each as its rule has them.
    pub fn decisions(&self) -> Vec<Decision> {
        let start = self.opening.to;
        let nested_start = (!self.is_position(start)).then_some(start);
        let mut decisions = Vec::new();
        for top in nested_start.into_iter().chain(self.position_nodes().iter().copied()) {
            let mut pending = vec![Decision { node: top, after: Vec::new(), follows_a_choice: false }];
            while let Some(here) = pending.pop() {
                heed_stop();
                let is_choice = matches!(self.turn(here.node), Turn::Seat(_));
                for (index, edge) in self.arena.edges(here.node).iter().enumerate().rev() {
                    if !self.is_position(edge.to) && self.turn(edge.to) != Turn::Over {
                        let mut after = here.after.clone();
                        after.extend((!self.is_certain(here.node)).then(|| self.edge_name(here.node, index)));
                        pending.push(Decision {
                            node: edge.to,
                            after,
                            follows_a_choice: here.follows_a_choice || is_choice,
                        });
                    }
                }
                if is_choice {
                    decisions.push(here);
                }
            }
        }
        decisions
    }

    /// The nodes that play can reach by the edges that are `taken`, each after all that it leads to. A cycle is an error
    /// that ends with `consequence`.
    pub(super) fn bottom_up<'a>(
        &'a self,
        taken: impl Fn(u32) -> &'a [Edge],
        consequence: &str,
    ) -> Result<Vec<u32>> {
        #[derive(Clone, Copy, PartialEq)]
        enum Visit {
            NotYet,
            UnderWay,
            Done,
        }
        let mut visits = vec![Visit::NotYet; self.arena.len() as usize];
        let mut order = Vec::new();
        let mut stack = vec![(self.opening.to, taken(self.opening.to).iter())];
        visits[self.opening.to as usize] = Visit::UnderWay;
        while let Some((node, untried)) = stack.last_mut() {
            heed_stop();
            let Some(edge) = untried.next() else {
                visits[*node as usize] = Visit::Done;
                order.push(*node);
                stack.pop();
                continue;
            };
            match visits[edge.to as usize] {
                Visit::Done => {}
                Visit::UnderWay => bail!("Play can come back to {}, so {consequence}.", self.place(edge.to)),
                Visit::NotYet => {
                    visits[edge.to as usize] = Visit::UnderWay;
                    stack.push((edge.to, taken(edge.to).iter()));
                }
            }
        }
        Ok(order)
    }
}
