//! The tables of a solution and of a sequence.

use super::{DataFrame, Kind, MOST_ROWS, frame};
use crate::error::{Result, bail};
use crate::host::heed_stop;
use crate::pattern::Sequence;
use crate::rules::coordinates::Cell;
use crate::rules::{Outcome, Overshoot};
use crate::solve::engine::Id;
use crate::solve::{RESULT_COLUMNS, Solution, Solved};
use crate::text::grouped;

/// Rows times the work of finding one row's winning moves.
const MOST_WORK: u128 = 1 << 31;
const MOST_WINNING_MOVES: usize = 50_000_000;
const MOST_MOVE_ROWS: usize = 100_000;

impl<P> Solution<P> {
    /// One row a position: its coordinates, then `outcome`, `remoteness` and `winning_moves`.
    /// Attrition's also has `winner`. A remoteness is null for a draw, or if a cut-off could change it.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let table = race(50, 1..=10).solve()?.table()?;
    /// let stations = table.lazy().filter(col("outcome").eq(lit("loss"))).collect()?;
    /// assert_eq!(stations.height(), 5);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Past 5 million rows, or if a coordinate has the name of another column.
    pub fn table(&self) -> Result<DataFrame> {
        table(&self.solved)
    }

    /// One row for each legal move from `position`: `move` in words, the `position` it leads `to`,
    /// its `worth` to the player who makes it, the `remoteness` after it, and the `reply` that
    /// refutes it if it loses.
    pub fn moves_table(&self, position: P) -> Result<DataFrame> {
        moves_table(&self.solved, self.id(&position)?)
    }
}

impl Solved {
    /// The kind of a column of whole positions: numbers in a one-number game, otherwise text.
    pub(crate) fn position_kind(&self) -> Kind {
        let start = self.numbers::<1>(self.start()).and_then(|_| self.cells(self.start()).ok());
        start.and_then(|cells| Kind::of(&cells[0])).unwrap_or(Kind::Text)
    }

    pub(crate) fn position_cell(&self, id: Id, kind: Kind) -> Result<Cell> {
        let number = if kind == Kind::Text { None } else { self.cells(id)?.pop() };
        number.map_or_else(|| self.label(id).map(Cell::Text), Ok)
    }

    pub(crate) fn remoteness_cell(&self, id: Id) -> Result<Cell> {
        Ok(self
            .remoteness(id)?
            .filter(|found| found.exact)
            .map_or(Cell::Null, |found| Cell::Unsigned(found.moves)))
    }
}

fn word(text: &str) -> Cell {
    heed_stop();
    Cell::Text(text.to_owned())
}

fn table(solved: &Solved) -> Result<DataFrame> {
    let rows: Vec<Id> = solved.rows_within(MOST_ROWS, "a table")?.collect();
    if let Some(heaps) = solved.heaps() {
        let scan = |run: &(u64, u64)| 1 + u128::from(run.1.min(heaps.rules.size).saturating_sub(run.0) / 64);
        if solved.positions() * heaps.runs.iter().map(scan).sum::<u128>() > MOST_WORK {
            bail!(
                "A table of {} positions with so many steps would pass the limit of {} steps looked at; solve a smaller game, or ask for losing().",
                grouped(rows.len()),
                grouped(MOST_WORK)
            );
        }
    }
    // The start is the costliest, so a limit is met at once.
    solved.remoteness(solved.start())?;
    let mut columns = coordinates(solved, &rows)?;
    let kind = solved.position_kind();
    let mut listed = 0;
    let winning_moves = rows.iter().map(|&id| {
heed_stop();
        let moves = solved.winning_moves(id)?;
        listed += moves.len();
        if listed > MOST_WINNING_MOVES {
            bail!("This table would list more than {} winning moves; solve a smaller game, or ask for losing().", grouped(MOST_WINNING_MOVES));
        }
        Ok(Cell::List(moves.into_iter().map(|next| solved.position_cell(next, kind)).collect::<Result<_>>()?))
    });
    let results = [
        (rows.iter().map(|&id| word(solved.outcome(id).name())).collect(), Kind::Text),
        (rows.iter().map(|&id| solved.remoteness_cell(id)).collect::<Result<_>>()?, Kind::Unsigned),
        (winning_moves.collect::<Result<_>>()?, kind),
    ];
    columns.extend(RESULT_COLUMNS.into_iter().zip(results).map(|(name, (cells, kind))| (name, cells, kind)));
    if solved.is_duel() {
        let winner = |&id: &Id| word(if solved.outcome(id) == Outcome::Win { "A" } else { "B" });
        columns.push(("winner", rows.iter().map(winner).collect(), Kind::Text));
    }
    frame(columns)
}

fn coordinates<'a>(solved: &'a Solved, rows: &[Id]) -> Result<Vec<(&'a str, Vec<Cell>, Kind)>> {
    let mut columns: Vec<_> = solved
        .columns
        .iter()
        .map(|name| (name.as_str(), Vec::with_capacity(rows.len()), Kind::Text))
        .collect();
    for &id in rows {
        let cells = solved.cells(id)?;
        if cells.len() != columns.len() {
            let labels = rows.iter().map(|&id| solved.position_cell(id, Kind::Text));
            return Ok(vec![("position", labels.collect::<Result<_>>()?, Kind::Text)]);
        }
        columns.iter_mut().zip(cells).for_each(|(column, cell)| column.1.push(cell));
    }
    Ok(columns)
}

fn moves_table(solved: &Solved, from: Id) -> Result<DataFrame> {
    let overshoots = losing_overshoots(solved, from);
    if solved.move_count(from)?.saturating_add(overshoots.len() as u64) > MOST_MOVE_ROWS as u64 {
        bail!(
            "There are more than {} moves from {}, too many for a table; ask for its winning_moves.",
            grouped(MOST_MOVE_ROWS),
            solved.name(from)
        );
    }
    let kind = solved.position_kind();
    let names = [
        ("move", Kind::Text),
        ("to", kind),
        ("worth", Kind::Text),
        ("remoteness", Kind::Unsigned),
        ("reply", kind),
    ];
    let mut columns = Vec::from(names.map(|(name, kind)| (name, Vec::new(), kind)));
    let mut push =
        |row: [Cell; 5]| columns.iter_mut().zip(row).for_each(|(column, cell)| column.1.push(cell));
    for next in solved.moves(from)? {
        let worth = solved.outcome(next).flipped();
        // A game too large for remoteness still has its moves judged.
        let remoteness = solved.remoteness_cell(next);
        let reply = match worth {
            Outcome::Loss if remoteness.is_ok() => solved.best_move(next)?,
            Outcome::Loss => solved.winning_moves(next)?.first().copied(),
            _ => None,
        };
        let reply = reply.map_or(Ok(Cell::Null), |reply| solved.position_cell(reply, kind))?;
        push([
            Cell::Text(solved.move_in_words(from, next)),
            solved.position_cell(next, kind)?,
            word(worth.name()),
            remoteness.unwrap_or(Cell::Null),
            reply,
        ]);
    }
    for overshoot in overshoots {
        push([Cell::Text(overshoot), Cell::Null, word(Outcome::Loss.name()), Cell::Null, Cell::Null]);
    }
    frame(columns)
}

/// The legal steps that pass the finish and lose, in words.
fn losing_overshoots(solved: &Solved, from: Id) -> Vec<String> {
    let Some(heaps) = solved.heaps().filter(|heaps| heaps.rules.overshoot == Overshoot::Loses) else {
        return Vec::new();
    };
    let left = heaps.rules.mirror(from as u64);
    let steps =
        heaps.runs.iter().filter(|run| left > 0 && run.1 > left).flat_map(|run| run.0.max(left + 1)..=run.1);
    let words = |step: u64| {
        if heaps.is_race() {
            format!("say {} (overshoot)", from + Id::from(step))
        } else {
            format!("take {step} (overshoot)")
        }
    };
    steps.take(MOST_MOVE_ROWS + 1).map(words).collect()
}

impl Sequence {
    /// One row a term: its index `n`, and the `term`.
    pub fn table(&self) -> Result<DataFrame> {
        let indices = (0..self.terms.len()).map(|offset| {
            self.index(offset)
                .try_into()
                .map_or_else(|_| Cell::Text(self.index(offset).to_string()), Cell::Unsigned)
        });
        let terms = self.terms.iter().map(|&term| Cell::Unsigned(term));
        frame(vec![("n", indices.collect(), Kind::Unsigned), ("term", terms.collect(), Kind::Unsigned)])
    }
}
