//! What is said of a game that the plain engine has solved.

use crate::base::{abridged, grouped};
use crate::game::{Engine, Outcome, Plain, Solved, Voice};

impl Voice for Plain {
    fn cure_for_outsiders(&self) -> String {
        "no start reaches it, so add it with .starts(…)".to_owned()
    }

    fn details(&self, solved: &Solved) -> Vec<String> {
        let count = |outcome| grouped(self.count(outcome));
        let mut tally =
            format!("For the player to move: {} won, {} lost", count(Outcome::Win), count(Outcome::Loss));
        if self.count(Outcome::Draw) > 0 {
            tally += &format!(", {} drawn", count(Outcome::Draw));
        }
        if self.is_cut_off() {
            tally += &format!(", {} unknown because of the cut-off", count(Outcome::Unknown));
        }
        let mut sentences = Vec::from_iter(solved.duration(self.found.moves.into()));
        sentences.extend([solved.extent("position"), tally + "."]);
        if !self.found.cycle.is_empty() {
            let cycle = abridged(&self.found.cycle, 9, " → ", |&id| solved.name(id.into()));
            sentences.push(format!("Cycles were found, such as {cycle}. Endless play counts as a draw; if that is a surprise, check the rules."));
        }
        sentences
    }
}
