//! A game of wins and losses, as the views see it.

use super::parts::{Branch, Positions, Reading, Seating, Turn, Values, Verdict, Worth};
use crate::base::error::{Error, Result, error};
use crate::base::words::grouped;
use crate::game::engine::Id;
use crate::game::outcome::Outcome;
use crate::game::solved::Solved;
use crate::game::wording::{Idiom, Spectacle};
use crate::positions::coordinates::Cell;
use crate::positions::picture::Picture;

fn unnamed_branch(to: Id) -> Branch {
    Branch { key: to, to, swaps: true, ..Branch::default() }
}

impl Solved {
    fn branch(&self, from: Id, to: Id) -> Result<Branch> {
        Ok(Branch { name: self.move_name(from, to)?, ..unnamed_branch(to) })
    }

    /// Who sits where at each position of a line of play.
    pub(crate) fn seatings(&self, line: &[Id]) -> Vec<Seating> {
        let mut seatings = vec![Seating::default()];
        for (index, &to) in line.iter().skip(1).enumerate() {
            seatings.push(seatings[index].after(&unnamed_branch(to)));
        }
        seatings
    }

    /// The player who wins from a position with best play.
    pub(crate) fn winner(&self, id: Id, seating: Seating) -> Option<usize> {
        self.outcome(id).winning_seat().map(|seat| seating.player(seat))
    }

    /// What a move to this position leaves the player who makes it.
    pub(crate) fn outcome_of_moving_to(&self, to: Id) -> Outcome {
        self.outcome(to).flipped()
    }

    pub(crate) fn judge(&self, from: Id, to: Id) -> Verdict {
        match (self.outcome(from), self.outcome_of_moving_to(to)) {
            (Outcome::Loss, _) => Verdict::AlreadyLost,
            (Outcome::Unknown, _) | (_, Outcome::Unknown) => Verdict::Unknown,
            (Outcome::Win, Outcome::Win) => Verdict::KeepsWin,
            (Outcome::Draw, Outcome::Draw) => Verdict::KeepsDraw,
            _ => Verdict::Blunder,
        }
    }

    /// The moves that keep a win or a draw.
    pub(crate) fn good_moves(&self, from: Id) -> Result<Vec<Id>> {
        if self.outcome(from) == Outcome::Win {
            return self.winning_moves_as_listed(from);
        }
        let mut moves = self.moves(from)?;
        moves.retain(|&to| self.judge(from, to).is_good());
        Ok(moves)
    }
}

impl Positions for Solved {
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

    fn shown_rows(&self, most: usize, subject: &str) -> Result<Vec<Id>> {
        Ok(self.rows_within(most, subject)?.collect())
    }

    fn too_large_to_play(&self, most: usize) -> Error {
        error!(
            "Over {} positions can arise against best play, which is the limit for a widget; solve a smaller game.",
            grouped(most)
        )
    }

    fn point(&self, id: Id) -> Option<Vec<i128>> {
        if self.given.pictures {
            return None;
        }
        let point: Vec<i128> = self.cells(id).ok()?.iter().map(Cell::integer).collect::<Option<_>>()?;
        matches!(point.len(), 1 | 2).then_some(point)
    }
}

impl Values for Solved {
    fn worth(&self, id: Id) -> Result<Worth> {
        Ok(Worth::Outcome(self.outcome(id)))
    }

    fn prospects(&self, branch: &Branch) -> Result<Worth> {
        Ok(Worth::Outcome(self.outcome_of_moving_to(branch.to)))
    }

    fn verdicts(&self, from: Id, branches: &[Branch]) -> Result<Vec<Verdict>> {
        Ok(branches.iter().map(|branch| self.judge(from, branch.to)).collect())
    }

    fn played(&self, id: Id) -> Result<Option<Branch>> {
        self.best_move(id)?.map(|to| self.branch(id, to)).transpose()
    }
}

impl Reading for Solved {
    fn title(&self) -> String {
        self.wording.title.clone()
    }

    fn rules_text(&self) -> String {
        self.wording.rules.clone()
    }

    fn player_names(&self) -> Vec<String> {
        self.wording.players().map(str::to_owned).into()
    }

    fn has_named_players(&self) -> bool {
        self.wording.named_players.is_some()
    }

    fn idiom(&self) -> Idiom {
        self.wording.idiom
    }

    fn axis_titles(&self) -> [String; 2] {
        match self.wording.idiom.spectacle {
            Some(Spectacle { unit, .. }) => self.wording.players().map(|player| format!("{player}'s {unit}")),
            None => self.axes(),
        }
    }

    fn label_of(&self, id: Id) -> Result<String> {
        self.label(id)
    }

    fn picture_of(&self, id: Id) -> Result<Option<Picture>> {
        self.picture(id)
    }

    fn is_position(&self, _id: Id) -> bool {
        true
    }

    fn commentary(&self, from: Id, to: Id) -> Option<String> {
        self.wording.idiom.spectacle.map(|_| self.narration(self, from, to, ["{mover}", "{other}"]))
    }

    fn openings_in_words(&self) -> Result<Option<String>> {
        let openings = self.moves(self.start())?;
        Ok((openings.len() > 1)
            .then(|| format!("The first player may {}.", self.moving(self.start(), &openings))))
    }

    fn answer(&self) -> Vec<String> {
        self.summary()
    }
}
