//! A solution in words: who wins, and how.

use super::outcome::Outcome;
use super::plain::Plain;
use super::solved::{Solved, Solver};
use crate::base::words::{abridged, counted, grouped, joined};

/// Showing a solution must stay quick, so remoteness is mentioned only below this much work.
const CHEAP: u128 = 2_000_000;

impl Solved {
    /// The sentences that follow the title.
    pub(crate) fn summary(&self) -> Vec<String> {
        let mut sentences = vec![self.verdict()];
        match &self.solver {
            Solver::Duel(_) => sentences.extend(
                self.replay(self.start())
                    .ok()
                    .filter(|replay| replay.moves() <= 12)
                    .map(|replay| replay.to_string()),
            ),
            _ => sentences.extend(self.duration()),
        }
        sentences.extend(self.stations());
        sentences.push(format!(
            "{} solved.",
            counted(self.positions(), if self.is_duel() { "start" } else { "position" })
        ));
        if let Solver::Plain(plain) = &self.solver {
            sentences.extend(self.warnings(plain));
        }
        sentences
    }

    pub(crate) fn verdict(&self) -> String {
        let (start, outcome) = (self.start(), self.outcome(self.start()));
        if let Solver::Duel(duel) = &self.solver {
            let [first, second] = self.wording.players();
            let winner = if outcome == Outcome::Win { first } else { second };
            return format!(
                "From the far corner of the grid, {first} with {} and {second} with {}, {winner} wins.",
                duel.rules.a, duel.rules.b
            );
        }
        let from =
            if self.given.pictures && !self.given.labels { "the start".to_owned() } else { self.name(start) };
        let [first, second] = self.wording.sides();
        match (outcome, self.winning_moves(start).unwrap_or_default().as_slice()) {
            (Outcome::Win, []) => format!("From {from} {first} wins."),
            (Outcome::Win, only @ [_]) => format!(
                "From {from} {first} wins, and the only winning opening is to {}.",
                self.moving(start, only)
            ),
            (Outcome::Win, several) => format!(
                "From {from} {first} wins, and the winning openings are to {}.",
                self.moving(start, several)
            ),
            (Outcome::Loss, _) => format!("From {from} {second} wins: there is no winning opening."),
            (Outcome::Draw, _) => format!("From {from} the game is a draw: neither player can force a win."),
            (Outcome::Unknown, _) => {
                format!("From {from} the winner is unknown: it depends on positions outside .within(…).")
            }
        }
    }

    fn duration(&self) -> Option<String> {
        let work = match &self.solver {
            Solver::Plain(plain) => plain.total_moves().into(),
            Solver::Heaps(heaps) => self.positions() * heaps.runs.len() as u128,
            _ => self.positions(),
        };
        let moves = (work <= CHEAP).then(|| self.exact_remoteness(self.start()).ok())???;
        Some(format!("Best play lasts {}.", counted(moves, "move")))
    }

    fn stations(&self) -> Option<String> {
        const SHOWN: usize = 16;
        let heaps = self.heaps()?;
        let lost = heaps.lost_near_finish(SHOWN);
        let (list, more) =
            (joined(&lost, ", "), lost.len() == SHOWN && heaps.lost_near_finish(SHOWN + 1).len() > SHOWN);
        Some(match (heaps.is_race(), more) {
            _ if lost.is_empty() => return None,
            (true, false) => format!("The stations, where the player to move loses, are {list}."),
            (true, true) => format!("The stations, where the player to move loses, are …, {list}."),
            (false, false) => format!("The player to move loses from heaps {list}."),
            (false, true) => format!("The player to move loses from heaps {list}, …"),
        })
    }

    fn warnings(&self, plain: &Plain) -> Vec<String> {
        let count = |outcome| grouped(plain.count(outcome));
        let mut tally =
            format!("For the player to move: {} won, {} lost", count(Outcome::Win), count(Outcome::Loss));
        if plain.count(Outcome::Draw) > 0 {
            tally += &format!(", {} drawn", count(Outcome::Draw));
        }
        if plain.is_cut_off() {
            tally += &format!(", {} unknown because of the cut-off", count(Outcome::Unknown));
        }
        let cycle = plain.cycle();
        let warning = (!cycle.is_empty()).then(|| {
            let cycle = abridged(&cycle, 9, " → ", |&id| self.name(id));
            format!("Cycles were found, such as {cycle}. Endless play counts as a draw; if that is a surprise, check the rules.")
        });
        [tally + "."].into_iter().chain(warning).collect()
    }
}
