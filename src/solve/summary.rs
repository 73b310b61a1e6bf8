//! A solution in words: who wins, and how.

use super::engine::Id;
use super::plain::Plain;
use super::solved::{Solved, Solver};
use crate::rules::Outcome;
use crate::text::{abridged, counted, grouped, joined, listed};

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

    /// What a move is called by: the position it leads to, or in a race the number that is said,
    /// which may overshoot the target.
    pub(crate) fn spoken(&self, from: Id, to: Id) -> Id {
        match self.heaps().filter(|heaps| heaps.is_race()) {
            Some(race) => (from as u64).saturating_add(race.step(from, to)).into(),
            None => to,
        }
    }

    /// "say 6", "leave 7 or 9", "move to (1, 2)": the moves from `from` to `ids`, after "can" or "to".
    pub(crate) fn moving(&self, from: Id, ids: &[Id]) -> String {
        self.moving_to(&Vec::from_iter(ids.iter().map(|&to| self.spoken(from, to))))
    }

    /// The same for moves from several positions.
    pub(crate) fn moving_to(&self, ids: &[Id]) -> String {
        let verb = match self.heaps() {
            Some(heaps) if heaps.is_race() => "say",
            Some(_) => "leave",
            None => "move to",
        };
        format!("{verb} {}", self.set(ids, "or"))
    }

    /// The legal moves from `from`, by the positions that a user must give for them.
    pub(crate) fn entering(&self, from: Id, legal: &[Id]) -> String {
        let moves = self.moving_to(legal);
        match legal.iter().find(|&&to| self.spoken(from, to) != to) {
            Some(target) => format!("{moves}, with any number past {target} given as {target}"),
            None => moves,
        }
    }

    /// One move, as an instruction.
    pub(crate) fn move_in_words(&self, from: Id, to: Id) -> String {
        match (self.heaps(), self.points_left(from)) {
            (Some(heaps), _) if !heaps.is_race() => format!("take {}, leaving {to}", heaps.step(from, to)),
            (_, Some(points)) => format!("attack, leaving {points}"),
            _ => self.moving(from, &[to]),
        }
    }

    /// The positions as a phrase, with three or more consecutive numbers as a range.
    pub(crate) fn set(&self, ids: &[Id], conjunction: &str) -> String {
        let numbers: Option<Vec<i128>> =
            ids.iter().map(|&id| self.numbers(id).map(|[number]| number)).collect();
        let Some(mut numbers) = numbers else {
            return listed(ids.iter().map(|&id| self.name(id)), conjunction);
        };
        numbers.sort_unstable();
        let runs = numbers.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
            [first, _, .., last] => vec![format!("{first} to {last}")],
            short => short.iter().map(i128::to_string).collect(),
        });
        listed(runs, conjunction)
    }

    pub(crate) fn verdict(&self) -> String {
        let (start, outcome) = (self.start(), self.outcome(self.start()));
        if let Solver::Duel(duel) = &self.solver {
            let winner = if outcome == Outcome::Win { "A" } else { "B" };
            return format!(
                "From the far corner of the grid, A with {} and B with {}, {winner} wins.",
                duel.rules.a, duel.rules.b
            );
        }
        let from = self.name(start);
        match (outcome, self.winning_moves(start).unwrap_or_default().as_slice()) {
            (Outcome::Win, []) => format!("From {from} the first player wins."),
            (Outcome::Win, only @ [_]) => format!(
                "From {from} the first player wins, and the only winning opening is to {}.",
                self.moving(start, only)
            ),
            (Outcome::Win, several) => format!(
                "From {from} the first player wins, and the winning openings are to {}.",
                self.moving(start, several)
            ),
            (Outcome::Loss, _) => format!("From {from} the second player wins: there is no winning opening."),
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
