//! A game of wins and losses, as the views see it.

use super::parts::MOST_STARTS;
use super::{Branch, Seating, SolvedGame, Verdict};
use crate::base::{Result, wins};
use crate::contest::Turn;
use crate::game::{Id, Judgement, Outcome, Solved};
use crate::positions::Picture;

impl Solved {
    fn branch(&self, from: Id, to: Id) -> Result<Branch> {
        Ok(Branch { name: self.move_name(from, to)?, key: to, to, swaps: true, ..Branch::default() })
    }
}

impl SolvedGame for Solved {
    fn opening(&self) -> Branch {
        Branch { to: self.start(), ..Branch::default() }
    }

    fn turn(&self, id: Id) -> Result<Turn> {
        Ok(if self.move_count(id)? == 0 { Turn::Over } else { Turn::Seat(0) })
    }

    fn branch_count(&self, id: Id) -> Result<u64> {
        self.move_count(id)
    }

    fn branches(&self, id: Id) -> Result<Vec<Branch>> {
        self.moves(id)?.into_iter().map(|to| self.branch(id, to)).collect()
    }

    fn verdicts(&self, from: Id, branches: &[Branch]) -> Result<Vec<Verdict>> {
        let judgements = branches.iter().map(|branch| self.judge(from, branch.to));
        Ok(judgements
            .map(|judged| Verdict {
                name: judged.name(),
                is_good: judged.is_good(),
                is_mistake: judged == Judgement::Blunder,
                cost: None,
            })
            .collect())
    }

    fn played(&self, id: Id) -> Result<Option<Branch>> {
        self.best_move(id)?.map(|to| self.branch(id, to)).transpose()
    }

    fn title(&self) -> &str {
        &self.wording.title
    }

    fn rules_text(&self) -> &str {
        &self.wording.rules
    }

    fn player_names(&self) -> Vec<String> {
        self.wording.players().map(str::to_owned).into()
    }

    fn label_of(&self, id: Id) -> Result<String> {
        self.label(id)
    }

    fn picture_of(&self, id: Id) -> Result<Option<Picture>> {
        self.picture(id)
    }

    fn starts(&self) -> Vec<Id> {
        self.rows().into_iter().flatten().take(MOST_STARTS).collect()
    }

    fn start_called(&self, label: &str) -> Option<Id> {
        let heaps =
            label.strip_prefix('[')?.strip_suffix(']')?.split_whitespace().map(|heap| heap.parse().ok());
        self.as_heaps()?.admit(&heaps.collect::<Option<Vec<u64>>>()?).ok()
    }

    fn stake(&self, id: Id) -> &'static str {
        self.outcome(id).name()
    }

    fn result(&self, id: Id, seating: Seating) -> Option<String> {
        Some(match self.outcome(id).winning_seat() {
            Some(seat) => wins(self.wording.players()[seating.player(seat)]),
            None if self.outcome(id) == Outcome::Draw => "a tie".to_owned(),
            None => "unknown".to_owned(),
        })
    }

    fn answer(&self) -> Vec<String> {
        self.summary()
    }
}
