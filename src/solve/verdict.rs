//! Judging a move. `review` and `play` both take their verdicts from here.

use super::engine::Id;
use super::solved::Solved;
use crate::error::Result;
use crate::rules::Outcome;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    KeepsWin,
    KeepsDraw,
    AlreadyLost,
    /// It is known to make the mover's outcome worse.
    Blunder,
    /// Whether it does depends on positions beyond a cut-off.
    Unknown,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::KeepsWin => "keeps the win",
            Self::KeepsDraw => "keeps the draw",
            Self::AlreadyLost => "already lost",
            Self::Blunder => "blunder",
            Self::Unknown => "unknown",
        }
    }
}

impl Solved {
    pub(crate) fn judge(&self, from: Id, to: Id) -> Verdict {
        match (self.outcome(from), self.outcome(to).flipped()) {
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
        moves.retain(|&to| self.judge(from, to) == Verdict::KeepsDraw);
        Ok(moves)
    }
}
