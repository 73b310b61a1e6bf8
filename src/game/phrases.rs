//! Positions and moves in words and pictures: the user's own where there are any.

use super::{Id, Solved};
use crate::base::{Result, clipped, listed};
use crate::positions::{Picture, label};

/// The user's closures are tried this often when the game is solved, so that a slip shows at once.
const CALLS_TRIED: usize = 10_000;

impl Solved {
    fn plain_label(&self, id: Id) -> Result<String> {
        Ok(label(&self.value(id)?))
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
        if let Some(game) = self.as_heaps().filter(|game| Picture::heaps(game.heaps(self.start())).is_ok()) {
            return Ok(Some(Picture::Heaps(game.heaps(id))));
        }
        self.numbered().map_or(Ok(None), |positions| positions.picture(id as u32))
    }

    pub fn label(&self, id: Id) -> Result<String> {
        let own = self.numbered().map_or(Ok(None), |positions| positions.own_label(id as u32))?;
        own.map_or_else(|| self.plain_label(id), Ok)
    }

    /// A label short enough for a sentence.
    pub fn name(&self, id: Id) -> String {
        let label = self.label(id).or_else(|_| self.plain_label(id));
        label.map_or_else(|_| "?".to_owned(), |label| clipped(&label, 80))
    }

    /// The user's name for a move.
    pub fn move_name(&self, from: Id, to: Id) -> Result<Option<String>> {
        if let Some(game) = self.as_heaps() {
            return Ok(Some(game.move_name(from, to)));
        }
        self.numbered().map_or(Ok(None), |positions| positions.move_name(from as u32, to as u32))
    }

    pub(super) fn quoted_move(&self, from: Id, to: Id) -> Option<String> {
        let name = self.move_name(from, to).ok().flatten()?;
        Some(format!("\"{}\"", clipped(&name, 80)))
    }

    /// Titles for the coordinates of a two-number game.
    pub fn axes(&self) -> [String; 2] {
        match self.wording.idiom.axes {
            Some(axes) => axes.map(str::to_owned),
            None if self.columns == ["x0", "x1"] => ["first number", "second number"].map(str::to_owned),
            None => [0, 1].map(|axis| self.columns[axis].clone()),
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
