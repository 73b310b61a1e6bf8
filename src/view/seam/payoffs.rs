//! A game of payoffs, as the views see it. Its ids are nodes, which may be nested in one position.

use super::amount::Amount;
use super::parts::{Branch, Positions, Reading, Seating, Turn, Values, Verdict, Worth};
use crate::base::error::{Error, Result, error};
use crate::base::words::{clipped, grouped, listed};
use crate::contest::fraction::Fraction;
use crate::contest::solved::{self, Edge, SolvedContest};
use crate::contest::summary::summary;
use crate::game::engine::Id;
use crate::game::wording::Idiom;
use crate::positions::picture::Picture;
use std::cell::Cell;

pub(crate) struct Payoffs<'a> {
    solved: &'a SolvedContest,
    /// Once one fraction has proved too costly, no more are asked for.
    has_fractions: Cell<bool>,
}

impl<'a> Payoffs<'a> {
    pub fn new(solved: &'a SolvedContest) -> Self {
        Self { solved, has_fractions: Cell::new(true) }
    }

    fn totals(&self, id: Id) -> Vec<Amount> {
        let node = id as u32;
        let floats = self.solved.value(node);
        // A fraction is never costly at an ending, and does not exist where a total is unbounded.
        let is_worth_trying = self.has_fractions.get() || self.solved.turn(node) == solved::Turn::Over;
        if is_worth_trying && floats.iter().all(|total| total.is_finite()) {
            match self.solved.cheap_exact_value(node) {
                Some(fractions) => return fractions.into_iter().map(Amount::exactly).collect(),
                None => self.has_fractions.set(false),
            }
        }
        floats.into_iter().map(Amount::about).collect()
    }

    fn totals_by(&self, branch: &Branch) -> Vec<Amount> {
        let beyond = Seating::default().after(branch).by_player(&self.totals(branch.to));
        if branch.gains.is_empty() {
            return beyond;
        }
        beyond.iter().zip(&branch.gains).map(|(total, gain)| total.plus(gain)).collect()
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

impl Positions for Payoffs<'_> {
    fn opening(&self) -> Branch {
        Self::branch(0, self.solved.start())
    }

    fn turn(&self, id: Id) -> Result<Turn> {
        Ok(match self.solved.turn(id as u32) {
            solved::Turn::Seat(seat) => Turn::Seat(seat),
            solved::Turn::Chance => Turn::Chance,
            solved::Turn::Over => Turn::Over,
        })
    }

    fn branch_count(&self, id: Id) -> Result<u64> {
        Ok(self.solved.edges(id as u32).len() as u64)
    }

    fn branches(&self, id: Id) -> Result<Vec<Branch>> {
        let edges = self.solved.edges(id as u32).into_iter().enumerate();
        Ok(edges.map(|(index, edge)| Self::branch(index, edge)).collect())
    }

    fn shown_rows(&self, _most: usize, _subject: &str) -> Result<Vec<Id>> {
        Ok(vec![self.opening().to])
    }

    fn too_large_to_play(&self, most: usize) -> Error {
        let tops = self.solved.position_nodes();
        let nodes = tops.last().map_or(1, |&last| last as usize + 1);
        if nodes <= most {
            return error!(
                "This contest has over {} choices, throws and endings, which is the limit for a page; solve a smaller one.",
                grouped(most)
            );
        }
        error!(
            "This contest has {} positions, and about {} like them would fit in a page; solve a smaller one.",
            grouped(tops.len()),
            grouped((tops.len() * most / nodes).max(1))
        )
    }

    fn point(&self, _id: Id) -> Option<Vec<i128>> {
        None
    }
}

impl Values for Payoffs<'_> {
    fn worth(&self, id: Id) -> Result<Worth> {
        Ok(Worth::Payoffs(self.totals(id)))
    }

    fn prospects(&self, branch: &Branch) -> Result<Worth> {
        Ok(Worth::Payoffs(self.totals_by(branch)))
    }

    fn verdicts(&self, from: Id, branches: &[Branch]) -> Result<Vec<Verdict>> {
        let Turn::Seat(seat) = self.turn(from)? else { return Ok(vec![Verdict::Luck; branches.len()]) };
        let best = self.solved.best_edges(from as u32);
        let most = &self.totals(from)[seat];
        let verdict = |branch: &Branch| match best.binary_search(&(branch.key as usize)) {
            Ok(_) => Verdict::Best,
            Err(_) => Verdict::Costs(most.minus(&self.totals_by(branch)[seat])),
        };
        Ok(branches.iter().map(verdict).collect())
    }

    fn played(&self, id: Id) -> Result<Option<Branch>> {
        let played = self.solved.played_edge(id as u32);
        Ok(played.map(|index| Self::branch(index, self.solved.edges(id as u32).swap_remove(index))))
    }
}

impl Reading for Payoffs<'_> {
    fn title(&self) -> String {
        self.solved.title.clone()
    }

    fn rules_text(&self) -> String {
        self.solved.rules.clone()
    }

    fn player_names(&self) -> Vec<String> {
        self.solved.players.clone()
    }

    fn has_named_players(&self) -> bool {
        self.solved.players.len() > 1
    }

    fn idiom(&self) -> Idiom {
        Idiom::default()
    }

    fn axis_titles(&self) -> [String; 2] {
        [0, 1].map(|axis| self.solved.columns.get(axis).cloned().unwrap_or_default())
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

    fn commentary(&self, _from: Id, _to: Id) -> Option<String> {
        None
    }

    fn openings_in_words(&self) -> Result<Option<String>> {
        let opening = self.opening();
        let Turn::Seat(seat) = self.turn(opening.to)? else { return Ok(None) };
        let names = self.branches(opening.to)?.into_iter().filter_map(|branch| branch.name);
        let choices = listed(names.map(|name| format!("\"{}\"", clipped(&name, 80))), "or");
        let player = &self.solved.players[Seating::default().after(&opening).player(seat)];
        Ok(Some(format!("{player} may choose {choices}.")))
    }

    fn answer(&self) -> Vec<String> {
        summary(self.solved)
    }
}
