//! Positions and moves in words and pictures: the user's own where there are any.

use super::engine::{Id, unpack};
use super::solved::{Solved, Solver};
use crate::base::error::{Result, error};
use crate::base::guard::guarded;
use crate::base::words::{clipped, listed};
use crate::families::take_away::rules::Overshoot;
use crate::positions::coordinates::label;
use crate::positions::graph::Graph;
use crate::positions::picture::Picture;
use num_bigint::BigInt;

/// The user's closures are tried this often when the game is solved, so that a slip shows at once.
const CALLS_TRIED: usize = 10_000;

impl Solved {
    fn plain_label(&self, id: Id) -> Result<String> {
        Ok(label(&self.value(id)?))
    }

    fn plain_name(&self, id: Id) -> String {
        self.plain_label(id).map_or_else(|_| "?".to_owned(), |label| clipped(&label, 80))
    }

    /// Calls the closure that was given to `option`, if there is one.
    fn ask<T>(&self, option: &str, id: Id, call: impl FnOnce(&dyn Graph) -> Option<T>) -> Result<Option<T>> {
        let Solver::Plain(plain) = &self.solver else { return Ok(None) };
        guarded(|| call(&*plain.graph)).map_err(|why| {
            error!(
                "The closure in {option} panicked at {} ({why}); make it answer for every position.",
                self.plain_name(id)
            )
        })
    }

    pub(super) fn try_closures(&self) -> Result<()> {
        let ids = (0..CALLS_TRIED as Id).take_while(|&id| self.contains(id));
        let mut moves_left = if self.given.move_names { CALLS_TRIED } else { 0 };
        for id in ids.filter(|_| self.given.labels || self.given.pictures || self.given.move_names) {
            self.label(id)?;
            self.picture(id)?;
            if moves_left > 0 {
                for to in self.moves(id)?.into_iter().take(moves_left) {
                    self.move_name(id, to)?;
                    moves_left -= 1;
                }
            }
        }
        Ok(())
    }

    pub fn picture(&self, id: Id) -> Result<Option<Picture>> {
        if !self.given.pictures {
            return Ok(None);
        }
        let drawn = self.ask(".board(…) or .heaps(…)", id, |graph| graph.picture(id as u32))?;
        drawn.transpose().map_err(|slip| error!("The picture of {} {slip}.", self.plain_name(id)))
    }

    pub fn label(&self, id: Id) -> Result<String> {
        let own = if self.given.labels {
            self.ask(".label(…)", id, |graph| graph.label(id as u32))?
        } else {
            self.picture(id)?.and_then(|picture| picture.label())
        };
        own.map_or_else(|| self.plain_label(id), Ok)
    }

    /// A label short enough for a sentence.
    pub fn name(&self, id: Id) -> String {
        self.label(id).map_or_else(|_| self.plain_name(id), |label| clipped(&label, 80))
    }

    /// The user's name for a move.
    pub fn move_name(&self, from: Id, to: Id) -> Result<Option<String>> {
        if !self.given.move_names {
            return Ok(None);
        }
        self.ask(".move_names(…)", from, |graph| graph.move_name(from as u32, to as u32))
    }

    pub(super) fn quoted_move(&self, from: Id, to: Id) -> Option<String> {
        Some(format!("\"{}\"", clipped(&self.move_name(from, to).ok()??, 80)))
    }

    /// Titles for the coordinates of a two-number game.
    pub fn axes(&self) -> [String; 2] {
        match self.wording.idiom.axes {
            Some(axes) => axes.map(str::to_owned),
            None if self.columns == ["x0", "x1"] => ["first number", "second number"].map(str::to_owned),
            None => [0, 1].map(|axis| self.columns[axis].clone()),
        }
    }

    /// What a move is called by: the position it leads to, or in a race the number that is said,
    /// which may overshoot the target.
    pub fn spoken(&self, from: Id, to: Id) -> Id {
        match self.heaps().filter(|heaps| heaps.is_race()) {
            Some(race) => (from as u64).saturating_add(race.step(from, to)).into(),
            None => to,
        }
    }

    /// "say 6", "leave 7 or 9", "move to (1, 2)": the moves from `from` to `ids`, after "can" or "to".
    pub fn moving(&self, from: Id, ids: &[Id]) -> String {
        let names: Option<Vec<String>> = ids.iter().map(|&to| self.quoted_move(from, to)).collect();
        match names {
            Some(names) if self.given.move_names => format!("play {}", listed(names, "or")),
            _ => self.moving_to(&Vec::from_iter(ids.iter().map(|&to| self.spoken(from, to)))),
        }
    }

    /// The same for moves from several positions.
    pub fn moving_to(&self, ids: &[Id]) -> String {
        format!("{} {}", self.wording.idiom.verbs[0], self.set(ids, "or"))
    }

    /// The legal moves from `from`, by the positions that a user must give for them.
    pub fn entering(&self, from: Id, legal: &[Id]) -> String {
        let moves = self.moving_to(legal);
        match legal.iter().find(|&&to| self.spoken(from, to) != to) {
            Some(target) => format!("{moves}, with any number past {target} given as {target}"),
            None => moves,
        }
    }

    /// One move, as an instruction.
    pub fn move_in_words(&self, from: Id, to: Id) -> Result<String> {
        Ok(match (self.move_name(from, to)?, self.heaps(), self.points_left(from)) {
            (Some(name), ..) => name,
            (_, Some(heaps), _) if !heaps.is_race() => format!("take {}, leaving {to}", heaps.step(from, to)),
            (.., Some(points)) => format!("attack, leaving {points}"),
            _ => self.moving(from, &[to]),
        })
    }

    /// One move, as it is told afterwards.
    pub(super) fn move_as_told(&self, from: Id, to: Id, [mover, other]: [&str; 2]) -> String {
        match (self.quoted_move(from, to), self.points_left(from)) {
            (Some(name), _) => format!("{mover} plays {name}"),
            (_, Some(points)) => format!("{other} falls to {points}"),
            _ if self.is_race() => format!("{mover} says {}", self.spoken(from, to)),
            _ => format!("{mover} moves to {}", self.name(to)),
        }
    }

    /// Where the players have holdings, the other's after the move from `id`, which may be negative.
    pub fn points_left(&self, id: Id) -> Option<String> {
        let Solver::Duel(duel) = &self.solver else { return None };
        let (mover, other) = unpack(id);
        let left = BigInt::from(other) - BigInt::from(mover) * duel.rules.multiplier;
        Some(left.to_string().replace('-', "−"))
    }

    /// Up to `most` of the legal moves that lose at once and lead to no position, in words.
    pub fn forfeits(&self, from: Id, most: usize) -> Vec<String> {
        let Some(heaps) = self.heaps().filter(|heaps| heaps.rules.overshoot == Overshoot::Loses) else {
            return Vec::new();
        };
        let left = heaps.rules.mirror(from as u64);
        let too_long = heaps.runs.iter().filter(|run| left > 0 && run.1 > left);
        let words = |step: u64| {
            if heaps.is_race() {
                format!("say {} (overshoot)", from + Id::from(step))
            } else {
                format!("take {step} (overshoot)")
            }
        };
        too_long.flat_map(|run| run.0.max(left + 1)..=run.1).take(most).map(words).collect()
    }

    /// The positions as a phrase, with three or more consecutive numbers as a range.
    pub fn set(&self, ids: &[Id], conjunction: &str) -> String {
        let is_label = |id, number: &i128| self.label(id).is_ok_and(|label| label == number.to_string());
        let number = |&id: &Id| self.numbers(id).map(|[number]| number).filter(|number| is_label(id, number));
        let numbers: Option<Vec<i128>> = ids.iter().map(number).collect();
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
}
