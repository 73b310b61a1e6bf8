//! A solved game with the type of its positions erased. Tables, charts and widgets start here.

use super::{Engine, Id, Outcome, Wording};
use crate::base::{Error, Result, bail, error, heed_stop};
use crate::positions::{Cell, Given, Varying, cells, slips};
use std::collections::HashSet;
use std::ops::Deref;

pub(crate) struct Solved {
    pub wording: Wording,
    pub given: Given,
    /// The far corner of the starts, if they fill a grid from (1, 1) that play can leave.
    pub own_grid: Option<[u64; 2]>,
    /// The names of the start's coordinates.
    pub columns: Vec<String>,
    is_misere: bool,
    engine: Box<dyn Engine>,
}

impl Deref for Solved {
    type Target = dyn Engine;

    fn deref(&self) -> &Self::Target {
        &*self.engine
    }
}

impl Solved {
    pub fn new(
        engine: impl Engine + 'static,
        wording: Wording,
        columns: Vec<String>,
        is_misere: bool,
    ) -> Self {
        let mut given = engine.numbered().map(|positions| positions.given()).unwrap_or_default();
        given.move_names |= engine.as_heaps().is_some();
        Self { wording, given, own_grid: None, columns, is_misere, engine: Box::new(engine) }
    }

    pub fn refuse_misere(&self) -> Result<()> {
        if self.is_misere {
            bail!(
                "Grundy values do not decide misère play; remove .misere(), or state all the heaps as one Game whose position is an array."
            );
        }
        Ok(())
    }

    pub fn grundy(&self, id: Id) -> Result<u64> {
        self.refuse_misere()?;
        self.engine.normal_grundy(id)
    }

    pub fn outside(&self, label: &str) -> Error {
        error!("The position {label} is not in this game; {}.", self.cure_for_outsiders())
    }

    pub fn cells(&self, id: Id) -> Result<Vec<Cell>> {
        Ok(cells(&self.value(id)?, Varying::AsText))
    }

    /// The coordinates, if they are exactly `N` integers.
    pub fn numbers<const N: usize>(&self, id: Id) -> Option<[i128; N]> {
        let numbers: Option<Vec<i128>> = self.cells(id).ok()?.iter().map(Cell::integer).collect();
        numbers?.try_into().ok()
    }

    /// Like [`numbers`](Self::numbers), for something that cannot do without them.
    pub fn require_numbers<const N: usize>(&self, id: Id, subject: &str) -> Result<[i128; N]> {
        let Some(numbers) = self.numbers(id) else {
            let wanted = if N == 1 { "one number" } else { "a pair of numbers" };
            bail!(
                "{subject} needs each position to be {wanted}, and {} is not; use table() for this game.",
                self.name(id)
            );
        };
        Ok(numbers)
    }

    /// The rows, if there are at most `most` of them.
    pub fn rows_within(&self, most: usize, subject: &str) -> Result<Box<dyn Iterator<Item = Id> + '_>> {
        slips::refuse_rows_past(self.positions(), most, subject)?;
        self.rows()
    }

    pub fn exact_remoteness(&self, id: Id) -> Result<Option<u64>> {
        if !self.can_be_timed(id) {
            bail!(
                "How long play lasts from {} takes too long a search to find; ask about smaller heaps.",
                self.name(id)
            );
        }
        match self.remoteness(id)? {
            Some(remoteness) if remoteness.exact => Ok(Some(remoteness.moves)),
            None if self.outcome(id) == Outcome::Draw => Ok(None),
            _ => bail!(
                "How long play lasts from {} depends on positions outside .within(…); widen it.",
                self.name(id)
            ),
        }
    }

    /// `None` too for a position that is too large to time.
    pub fn known_length(&self, id: Id) -> Result<Option<u64>> {
        if self.can_be_timed(id) { self.exact_remoteness(id) } else { Ok(None) }
    }

    /// The winner hurries and the loser delays; among equals, the first in the rules' order.
    pub fn best_move(&self, id: Id) -> Result<Option<Id>> {
        let mut best = None;
        let candidates = if self.outcome(id) == Outcome::Win {
            self.winning_moves_as_listed(id)?
        } else {
            self.moves(id)?
        };
        for next in candidates {
            heed_stop();
            let (moves, exact) =
                self.remoteness(next)?.map_or((0, true), |found| (i128::from(found.moves), found.exact));
            let merit = match self.outcome(next) {
                Outcome::Loss => (3, -moves, exact),
                Outcome::Draw if self.outcome(id) == Outcome::Draw => (2, 0, exact),
                Outcome::Draw | Outcome::Unknown => (1, 0, exact),
                Outcome::Win => (0, moves, exact),
            };
            if best.is_none_or(|(most, _)| merit > most) {
                best = Some((merit, next));
            }
        }
        Ok(best.map(|(_, next)| next))
    }

    /// Best play from `start`, cut off after `most_moves`. A drawn line stops at its first repeat.
    pub fn best_line(&self, start: Id, most_moves: usize) -> Result<Vec<Id>> {
        let length = self.known_length(start)?;
        let mut line = vec![start];
        let mut seen = HashSet::from([start]);
        let mut here = start;
        while line.len() <= most_moves {
            let next = self.best_move(here)?;
            let moves_made = line.len() as u64 - 1;
            if length.is_some_and(|length| next.is_some() != (moves_made < length)) {
                return Err(slips::changed_at(&self.name(here)));
            }
            let Some(next) = next else { break };
            line.push(next);
            here = next;
            if length.is_none() && !seen.insert(next) {
                break;
            }
        }
        Ok(line)
    }
}
