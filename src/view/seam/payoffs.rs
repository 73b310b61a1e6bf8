//! A game of payoffs, as the views see it. Its ids are nodes, which may be nested in one position.

use super::parts::MOST_STARTS;
use super::{Branch, Quantity, SolvedGame, Verdict};
use crate::base::Result;
use crate::contest::{Edge, Fraction, MOST_WORK, Perfect, SolvedContest, Turn, summary};
use crate::game::Id;
use crate::positions::Picture;
use foldhash::{HashMap, HashSet};
use std::cell::{Cell, OnceCell, RefCell};

pub(crate) struct Payoffs<'a> {
    pub solved: &'a SolvedContest,
    /// Once one fraction has proved too costly, no more are asked for.
    has_fractions: Cell<bool>,
    /// What other ways of breaking ties would give, if any tie matters and they are few.
    alternatives: OnceCell<Option<RefCell<Perfect<'a>>>>,
}

impl<'a> Payoffs<'a> {
    pub fn new(solved: &'a SolvedContest) -> Self {
        Self { solved, has_fractions: Cell::new(true), alternatives: OnceCell::new() }
    }

    fn is_best_under_some_tie_break(&self, from: Id, branch: &Branch) -> bool {
        let has_ties = !self.solved.notes.telling_ties.is_empty();
        let find =
            || has_ties.then(|| Perfect::new(self.solved, MOST_WORK / 20).ok()).flatten().map(RefCell::new);
        let alternatives = self.alternatives.get_or_init(find).as_ref();
        alternatives
            .is_some_and(|perfect| perfect.borrow_mut().can_be_played(from as u32, branch.key as usize))
    }

    /// Where an edge leads, and with what gains, once play has gone on through positions whose rule is only a
    /// `goto` or a `swap`, short of going round.
    fn followed(&self, first: &Edge) -> Branch {
        let arena = &self.solved.arena;
        let mut gains = vec![Fraction::from(0); arena.players];
        let mut swaps = false;
        let mut passed = HashSet::default();
        let name = Some(arena.name(first)).filter(|name| !name.is_empty()).map(str::to_owned);
        let mut edge = first;
        loop {
            for (seat, gain) in gains.iter_mut().enumerate() {
                *gain = &*gain + Fraction::of(arena.exact_amount(edge.gains, seat ^ usize::from(swaps)));
            }
            swaps ^= edge.swaps;
            if !arena.only_forwards(edge.to) || !passed.insert(edge.to) {
                break;
            }
            edge = &arena.edges(edge.to)[0];
        }
        if gains.iter().all(|gain| *gain == Fraction::from(0)) {
            gains.clear();
        }
        let gains = gains.into_iter().map(Quantity::exactly).collect();
        Branch { to: edge.to.into(), swaps, name, gains, ..Branch::default() }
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

    fn totals(&self, id: Id) -> Vec<Quantity> {
        let node = id as u32;
        let floats = self.solved.value(node);
        // A fraction is never costly at an ending, and does not exist where a total is unbounded.
        let is_worth_trying = self.has_fractions.get() || self.solved.turn(node) == Turn::Over;
        if is_worth_trying && floats.iter().all(|total| total.is_finite()) {
            match self.solved.cheap_exact_value(node) {
                Some(fractions) => return fractions.into_iter().map(Quantity::exactly).collect(),
                None => self.has_fractions.set(false),
            }
        }
        floats.into_iter().map(Quantity::about).collect()
    }

    fn verdicts(&self, from: Id, branches: &[Branch]) -> Result<Vec<Verdict>> {
        let luck = Verdict { name: "chance", is_good: false, is_mistake: false, cost: None };
        let Turn::Seat(seat) = self.turn(from)? else { return Ok(vec![luck; branches.len()]) };
        let best = self.solved.best_edges(from as u32);
        let most = &self.totals(from)[seat];
        let verdict = |branch: &Branch| {
            let is_good = best.binary_search(&(branch.key as usize)).is_ok();
            let cost = (!is_good).then(|| most.minus(&self.totals_by(branch)[seat]));
            Verdict {
                name: if is_good { "best" } else { "worse" },
                is_good,
                is_mistake: !is_good && !self.is_best_under_some_tie_break(from, branch),
                cost,
            }
        };
        Ok(branches.iter().map(verdict).collect())
    }

    fn opening(&self) -> Branch {
        self.followed(&self.solved.opening)
    }

    fn branch_count(&self, id: Id) -> Result<u64> {
        Ok(self.branches(id)?.len() as u64)
    }

    /// Outcomes of chance that are alike are added up.
    fn branches(&self, id: Id) -> Result<Vec<Branch>> {
        let arena = &self.solved.arena;
        let mut shares = arena.exact_odds(id as u32).into_iter().map(Fraction::of).map(Quantity::exactly);
        let mut branches: Vec<Branch> = Vec::new();
        let mut places = HashMap::default();
        for edge in arena.edges(id as u32) {
            let branch = Branch { key: branches.len() as Id, odds: shares.next(), ..self.followed(edge) };
            if let Some(odds) = &branch.odds {
                let gains = Vec::from_iter(branch.gains.iter().map(|gain| gain.exact.clone()));
                let likeness = (branch.to, branch.swaps, arena.name(edge), gains);
                if let Some(alike) = branches.get_mut(*places.entry(likeness).or_insert(branch.key as usize))
                {
                    alike.odds = alike.odds.as_ref().map(|earlier| earlier.plus(odds));
                    continue;
                }
            }
            branches.push(branch);
        }
        Ok(branches)
    }

    fn played(&self, id: Id) -> Result<Option<Branch>> {
        let edges = self.solved.arena.edges(id as u32);
        let played = self.solved.played_edge(id as u32);
        Ok(played.map(|index| Branch { key: index as Id, ..self.followed(&edges[index]) }))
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

    fn starts(&self) -> Vec<Id> {
        self.solved.position_nodes().iter().take(MOST_STARTS).map(|&node| node.into()).collect()
    }

    fn answer(&self) -> Vec<String> {
        summary(self.solved)
    }
}
