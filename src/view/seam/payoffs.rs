//! A game of payoffs, as the views see it. Its ids are nodes, which may be nested in one position.

use super::{Amount, Branch, SolvedGame, Verdict};
use crate::base::Result;
use crate::contest::fraction::Fraction;
use crate::contest::solved::{Edge, SolvedContest, Turn};
use crate::contest::summary::summary;
use crate::game::Id;
use crate::positions::Picture;
use std::cell::Cell;

pub(crate) struct Payoffs<'a> {
    pub solved: &'a SolvedContest,
    /// Once one fraction has proved too costly, no more are asked for.
    has_fractions: Cell<bool>,
}

impl<'a> Payoffs<'a> {
    pub fn new(solved: &'a SolvedContest) -> Self {
        Self { solved, has_fractions: Cell::new(true) }
    }

    fn branch(index: usize, edge: Edge) -> Branch {
        let nothing = Fraction::from(0);
        let is_paid = edge.gains.iter().any(|gain| *gain != nothing);
        Branch {
            key: index as Id,
            to: edge.to.into(),
            swaps: edge.swaps,
            name: edge.name,
            odds: edge.probability.map(Amount::exactly),
            gains: if is_paid { edge.gains.into_iter().map(Amount::exactly).collect() } else { Vec::new() },
        }
    }
}

impl SolvedGame for Payoffs<'_> {
    fn turn(&self, id: Id) -> Result<Turn> {
        Ok(self.solved.turn(id as u32))
    }

    fn title(&self) -> &str {
        &self.solved.title
    }

    fn rules_text(&self) -> &str {
        &self.solved.rules
    }

    fn totals(&self, id: Id) -> Vec<Amount> {
        let node = id as u32;
        let floats = self.solved.value(node);
        // A fraction is never costly at an ending, and does not exist where a total is unbounded.
        let is_worth_trying = self.has_fractions.get() || self.solved.turn(node) == Turn::Over;
        if is_worth_trying && floats.iter().all(|total| total.is_finite()) {
            match self.solved.cheap_exact_value(node) {
                Some(fractions) => return fractions.into_iter().map(Amount::exactly).collect(),
                None => self.has_fractions.set(false),
            }
        }
        floats.into_iter().map(Amount::about).collect()
    }

    fn verdicts(&self, from: Id, branches: &[Branch]) -> Result<Vec<Verdict>> {
        let luck = Verdict { name: "chance", is_good: false, cost: None };
        let Turn::Seat(seat) = self.turn(from)? else { return Ok(vec![luck; branches.len()]) };
        let best = self.solved.best_edges(from as u32);
        let most = &self.totals(from)[seat];
        let verdict = |branch: &Branch| {
            let is_good = best.binary_search(&(branch.key as usize)).is_ok();
            let cost = (!is_good).then(|| most.minus(&self.totals_by(branch)[seat]));
            Verdict { name: if is_good { "best" } else { "worse" }, is_good, cost }
        };
        Ok(branches.iter().map(verdict).collect())
    }

    fn opening(&self) -> Branch {
        Self::branch(0, self.solved.start())
    }

    fn branch_count(&self, id: Id) -> Result<u64> {
        Ok(self.solved.edges(id as u32).len() as u64)
    }

    fn branches(&self, id: Id) -> Result<Vec<Branch>> {
        let edges = self.solved.edges(id as u32).into_iter().enumerate();
        Ok(edges.map(|(index, edge)| Self::branch(index, edge)).collect())
    }

    fn played(&self, id: Id) -> Result<Option<Branch>> {
        let played = self.solved.played_edge(id as u32);
        Ok(played.map(|index| Self::branch(index, self.solved.edges(id as u32).swap_remove(index))))
    }

    fn player_names(&self) -> Vec<String> {
        self.solved.players.clone()
    }

    fn label_of(&self, id: Id) -> Result<String> {
        self.solved.label(id as u32)
    }

    fn picture_of(&self, id: Id) -> Result<Option<Picture>> {
        self.solved.picture(id as u32)
    }

    fn is_position(&self, id: Id) -> bool {
        self.solved.is_position(id as u32)
    }

    fn answer(&self) -> Vec<String> {
        summary(self.solved)
    }
}
