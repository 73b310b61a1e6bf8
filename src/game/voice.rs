//! What is said of a solved game. A family replaces whichever sentences it has better ones for.

use super::{Id, Outcome, Solved};
use crate::base::{counted, wins};
use crate::positions::Cell;

/// Showing a solution must stay quick, so remoteness is mentioned only below this much work.
const CHEAP: u128 = 2_000_000;

/// The hooks by which an engine words its game. `solved` is the game that it has solved.
pub(crate) trait Voice {
    /// Ends the error for a position that is not in the game.
    fn cure_for_outsiders(&self) -> String;

    /// Who wins, and how.
    fn headline(&self, solved: &Solved) -> String {
        solved.by_openings()
    }

    /// The sentences that follow the headline.
    fn details(&self, solved: &Solved) -> Vec<String> {
        solved.duration(solved.positions()).into_iter().chain([solved.extent("position")]).collect()
    }

    /// What a move is called by, which is usually the position that it leads to.
    fn spoken(&self, _from: Id, to: Id) -> Id {
        to
    }

    /// A move with no name of its own, as an instruction.
    fn instruction(&self, solved: &Solved, from: Id, to: Id) -> String {
        solved.moving(from, &[to])
    }

    /// The first sentence of a replay.
    fn scene_setting(&self, solved: &Solved, start: Id) -> String {
        format!("{} is to move from {}.", solved.wording.players()[0], solved.name(start))
    }

    /// A move with no name of its own, as it is told afterwards of the mover and the other player.
    fn narration(&self, solved: &Solved, _from: Id, to: Id, [mover, _]: [&str; 2]) -> String {
        format!("{mover} moves to {}", solved.name(to))
    }

    /// Up to `most` of the legal moves that lose at once and lead to no position.
    fn forfeits(&self, _from: Id, _most: usize) -> Vec<String> {
        Vec::new()
    }

    /// Why play stops at `id`, if that may not be plain. It has a gap for the `{position}`.
    fn why_stuck(&self, _id: Id) -> &'static str {
        ""
    }

    /// Where `play` begins, until a person chooses.
    fn start_worth_playing(&self, solved: &Solved) -> Id {
        solved.start()
    }

    /// Further columns for the table of these rows.
    fn own_columns(&self, _solved: &Solved, _rows: &[Id]) -> Vec<(&'static str, Vec<Cell>)> {
        Vec::new()
    }
}

impl Solved {
    /// The sentences that follow the title.
    pub(crate) fn summary(&self) -> Vec<String> {
        [vec![self.verdict()], self.details(self)].concat()
    }

    pub(crate) fn verdict(&self) -> String {
        self.headline(self)
    }

    fn by_openings(&self) -> String {
        let (start, outcome) = (self.start(), self.outcome(self.start()));
        let from =
            if self.given.pictures && !self.given.labels { "the start".to_owned() } else { self.name(start) };
        let [first_wins, second_wins] = self.wording.sides().map(wins);
        match (outcome, self.winning_moves(start).unwrap_or_default().as_slice()) {
            (Outcome::Win, []) => format!("From {from} {first_wins}."),
            (Outcome::Win, only @ [_]) => format!(
                "From {from} {first_wins}, and the only winning opening is to {}.",
                self.moving(start, only)
            ),
            (Outcome::Win, several) => format!(
                "From {from} {first_wins}, and the winning openings are to {}.",
                self.moving(start, several)
            ),
            (Outcome::Loss, _) => format!("From {from} {second_wins}: there is no winning opening."),
            (Outcome::Draw, _) => format!("From {from} the game is a draw: neither player can force a win."),
            (Outcome::Unknown, _) => {
                format!("From {from} the winner is unknown: it depends on positions outside .within(…).")
            }
        }
    }

    /// How long best play lasts, if the `work` of finding out is small.
    pub(crate) fn duration(&self, work: u128) -> Option<String> {
        if work > CHEAP {
            return None;
        }
        let moves = self.exact_remoteness(self.start()).ok().flatten()?;
        Some(format!("Best play lasts {}.", counted(moves, "move")))
    }

    /// How many rows there are, each called `noun`.
    pub(crate) fn extent(&self, noun: &str) -> String {
        format!("{} solved.", counted(self.positions(), noun))
    }
}
