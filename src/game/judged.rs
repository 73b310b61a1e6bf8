//! A played game, judged move by move.

use super::{Id, Outcome, Solution, Solved};
use crate::base::{Result, bail, grouped, listed};

const MOST_POSITIONS: usize = 2001;

/// What a move does to the mover's outcome.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Judgement {
    KeepsWin,
    KeepsDraw,
    AlreadyLost,
    /// It is known to make it worse.
    Blunder,
    /// That depends on positions beyond a cut-off.
    Unknown,
}

impl Judgement {
    pub fn name(self) -> &'static str {
        match self {
            Self::KeepsWin => "keeps the win",
            Self::KeepsDraw => "keeps the draw",
            Self::AlreadyLost => "already lost",
            Self::Blunder => "blunder",
            Self::Unknown => "unknown",
        }
    }

    pub fn is_good(self) -> bool {
        matches!(self, Self::KeepsWin | Self::KeepsDraw)
    }
}

impl Solved {
    /// What a move to this position leaves the player who makes it.
    pub(crate) fn outcome_of_moving_to(&self, to: Id) -> Outcome {
        self.outcome(to).flipped()
    }

    pub(crate) fn judge(&self, from: Id, to: Id) -> Judgement {
        match (self.outcome(from), self.outcome_of_moving_to(to)) {
            (Outcome::Loss, _) => Judgement::AlreadyLost,
            (Outcome::Unknown, _) | (_, Outcome::Unknown) => Judgement::Unknown,
            (Outcome::Win, Outcome::Win) => Judgement::KeepsWin,
            (Outcome::Draw, Outcome::Draw) => Judgement::KeepsDraw,
            _ => Judgement::Blunder,
        }
    }

    /// The moves that keep a win or a draw.
    fn good_moves(&self, from: Id) -> Result<Vec<Id>> {
        if self.outcome(from) == Outcome::Win {
            return self.winning_moves_as_listed(from);
        }
        let mut moves = self.moves(from)?;
        moves.retain(|&to| self.judge(from, to).is_good());
        Ok(moves)
    }

    /// The player who wins with best play from a position that is reached after so many `moves`.
    pub(crate) fn winner(&self, id: Id, moves: usize) -> Option<usize> {
        self.outcome(id).winning_seat().map(|seat| (seat + moves) % 2)
    }
}

pub(crate) struct Judged {
    pub line: Vec<Id>,
    /// The numbers of moves, from 1.
    pub blunders: Vec<u64>,
    pub sentence: String,
}

impl<P> Solution<P> {
    pub(crate) fn judged(&self, positions: impl IntoIterator<Item = P>) -> Result<Judged> {
        let found = positions.into_iter().take(MOST_POSITIONS + 1).map(|position| self.find(&position));
        judged(&self.solved, legal_line(&self.solved, found.collect())?)
    }
}

fn legal_line(solved: &Solved, found: Vec<Result<Id, String>>) -> Result<Vec<Id>> {
    if !(2..=MOST_POSITIONS).contains(&found.len()) {
        bail!(
            "A review needs 2 to {} positions; list the game's first position, then each one moved to.",
            grouped(MOST_POSITIONS)
        );
    }
    let mut line = vec![found[0].clone().map_err(|label| solved.outside(&label))?];
    for (number, next) in found.into_iter().enumerate().skip(1) {
        let from = line[number - 1];
        match next {
            Ok(next) if solved.can_move(from, next)? => line.push(next),
            illegal => {
                let legal = solved.moves(from)?;
                let to = illegal.map_or_else(|label| label, |next| solved.name(next));
                let cure = if legal.is_empty() {
                    "play stops there, so end the list with it".to_owned()
                } else {
                    format!(
                        "{} could only {}",
                        solved.wording.players()[(number - 1) % 2],
                        solved.entering(from, &legal)
                    )
                };
                bail!("Move {number}, from {} to {to}, is illegal; {cure}.", solved.name(from));
            }
        }
    }
    Ok(line)
}

fn judged(solved: &Solved, line: Vec<Id>) -> Result<Judged> {
    let mut blunders = Vec::new();
    let mut told = Vec::new();
    let mut unjudged = Vec::new();
    for (index, step) in line.windows(2).enumerate() {
        let (number, from, to) = (index as u64 + 1, step[0], step[1]);
        match solved.judge(from, to) {
            Judgement::Blunder => {
                let made = match solved.move_name(from, to)? {
                    Some(name) => format!("played \"{name}\""),
                    None => format!("went to {}", solved.name(to)),
                };
                blunders.push(number);
                told.push(format!(
                    "move {number} ({} {made}, but could {} and {})",
                    solved.wording.players()[index % 2],
                    solved.moving(from, &solved.good_moves(from)?),
                    solved.outcome(from)
                ));
            }
            Judgement::Unknown => unjudged.push(number),
            _ => {}
        }
    }
    let mut sentence = match told.len() {
        0 if unjudged.is_empty() => "Neither player threw anything away.".to_owned(),
        0 => "No move is known to be a blunder.".to_owned(),
        1 => format!("One blunder: {}.", told[0]),
        count => format!("{count} blunders: {}.", listed(told, "and")),
    };
    for remark in gaps_in_record(solved, &line, &unjudged)? {
        sentence += &format!(" {remark}");
    }
    Ok(Judged { line, blunders, sentence })
}

/// What the review does not cover of a whole game.
fn gaps_in_record(solved: &Solved, line: &[Id], unjudged: &[u64]) -> Result<Vec<String>> {
    let mut remarks = Vec::new();
    if !unjudged.is_empty() {
        let moves = if unjudged.len() == 1 { "Move" } else { "Moves" };
        remarks.push(format!("{moves} {} cannot be judged; widen .within(…).", listed(unjudged, "and")));
    }
    let first = line[0];
    if !solved.can_begin_at(first) {
        remarks.push(format!(
            "The game began at {}, not at the start; if that was the first move, put {} in front.",
            solved.name(first),
            solved.name(solved.start())
        ));
    }
    let last = line[line.len() - 1];
    if solved.is_outside(last) || solved.move_count(last)? > 0 {
        remarks.push(format!("It is unfinished, at {}.", solved.name(last)));
    }
    Ok(remarks)
}
