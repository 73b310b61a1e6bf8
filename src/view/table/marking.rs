//! The tables that mark a class's games and guesses.

use super::cells::{coordinates, from_rows, position_cell, position_kind, word};
use super::columns::{Kind, frame};
use crate::base::{Result, bail, grouped};
use crate::game::{Id, Judged, Outcome, RuleCheck, Solution, Solved};
use crate::positions::Cell;
use polars::prelude::DataFrame;

pub(super) const MOST_GAMES: usize = 10_000;

pub(super) fn refuse_too_many_games(count: usize) -> Result<()> {
    if count > MOST_GAMES {
        bail!("There are more than {} games; review fewer at a time.", grouped(MOST_GAMES));
    }
    Ok(())
}

pub(crate) fn review_table(solved: &Solved, line: &[Id]) -> Result<DataFrame> {
    let kind = position_kind(solved);
    let heads = [
        ("number", Kind::Unsigned),
        ("player", Kind::Text),
        ("from", kind),
        ("to", kind),
        ("before", Kind::Text),
        ("after", Kind::Text),
        ("verdict", Kind::Text),
    ];
    let row = |(index, step): (usize, &[Id])| {
        Ok([
            Cell::Unsigned(index as u64 + 1),
            word(solved.wording.players()[index % 2]),
            position_cell(solved, step[0], kind)?,
            position_cell(solved, step[1], kind)?,
            word(solved.outcome(step[0]).name()),
            word(solved.outcome_of_moving_to(step[1]).name()),
            word(solved.judge(step[0], step[1]).name()),
        ])
    };
    from_rows(heads, line.windows(2).enumerate().map(row).collect::<Result<Vec<_>>>()?)
}

impl<P> Solution<P> {
    /// [`review`](Self::review) for many games, one a row: its number as `game`, its count of `moves`
    /// and of `blunders`, the `first_blunder`, the `winner` if there is one, and a `remark`. A game
    /// that cannot be judged has only its number and the `error`.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let marks = race(5, 1..=3).solve()?.review_all([vec![0, 1, 2, 5], vec![0, 4], vec![0, 2, 5]])?;
    /// assert_eq!((marks.height(), marks["error"].null_count()), (3, 2));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Past 10,000 games.
    pub fn review_all(
        &self,
        games: impl IntoIterator<Item = impl IntoIterator<Item = P>>,
    ) -> Result<DataFrame> {
        let judged = games.into_iter().take(MOST_GAMES + 1).map(|game| self.judged(game));
        marks(&self.solved, judged.collect())
    }
}

fn marks(solved: &Solved, games: Vec<Result<Judged>>) -> Result<DataFrame> {
    refuse_too_many_games(games.len())?;
    let heads = [
        ("game", Kind::Unsigned),
        ("moves", Kind::Unsigned),
        ("blunders", Kind::Unsigned),
        ("first_blunder", Kind::Unsigned),
        ("winner", Kind::Text),
        ("remark", Kind::Text),
        ("error", Kind::Text),
    ];
    let mut rows = Vec::new();
    for (number, game) in (1..).zip(games) {
        let number = Cell::Unsigned(number);
        rows.push(match game {
            Ok(Judged { line, blunders, sentence }) => [
                number,
                Cell::Unsigned(line.len() as u64 - 1),
                Cell::Unsigned(blunders.len() as u64),
                blunders.first().map_or(Cell::Null, |&first| Cell::Unsigned(first)),
                winner(solved, &line)?.map_or(Cell::Null, word),
                Cell::Text(sentence),
                Cell::Null,
            ],
            Err(error) => {
                [number, Cell::Null, Cell::Null, Cell::Null, Cell::Null, Cell::Null, word(&error.to_string())]
            }
        });
    }
    from_rows(heads, rows)
}

fn winner<'a>(solved: &'a Solved, line: &[Id]) -> Result<Option<&'a str>> {
    let last = line.len() - 1;
    if solved.move_count(line[last])? > 0 {
        return Ok(None);
    }
    let winner = solved.winner(line[last], last);
    Ok(winner.map(|player| solved.wording.players()[player]))
}

impl<P> RuleCheck<P> {
    /// One row for each position where the rule is wrong: its coordinates, the solver's `outcome`,
    /// and what the `rule` says.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let check = race(5, 1..=3).solve()?.check_rule(|_| Outcome::Win)?;
    /// assert_eq!(check.counterexamples()?["position"].i64()?.to_vec(), [Some(1), Some(5)]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rule panicked at a later position, or is wrong over a million times.
    pub fn counterexamples(&self) -> Result<DataFrame> {
        if let Some(obstacle) = &self.tally.cut_short {
            return Err(obstacle.clone());
        }
        let solved = &self.solution.solved;
        let (ids, guesses): (Vec<Id>, Vec<Outcome>) = self.tally.misses.iter().copied().unzip();
        let mut columns = coordinates(solved, &ids)?;
        columns.push((
            "outcome",
            ids.iter().map(|&id| word(solved.outcome(id).name())).collect(),
            Kind::Text,
        ));
        columns.push(("rule", guesses.iter().map(|guess| word(guess.name())).collect(), Kind::Text));
        frame(columns)
    }
}
