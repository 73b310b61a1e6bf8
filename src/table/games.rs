//! The tables of a solution and of a sequence.

use super::MOST_ROWS;
use super::cells::{coordinates, from_rows, position_cell, position_kind, remoteness_cell, word};
use super::columns::{Kind, frame};
use crate::error::{Result, bail};
use crate::host::heed_stop;
use crate::pattern::Sequence;
use crate::rules::Outcome;
use crate::rules::coordinates::Cell;
use crate::solve::engine::Id;
use crate::solve::{RESULT_COLUMNS, Solution, Solved};
use crate::text::grouped;
use polars::prelude::DataFrame;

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

fn table(solved: &Solved) -> Result<DataFrame> {
    let rows: Vec<Id> = solved.rows_within(MOST_ROWS, "a table")?.collect();
    if solved.table_work() > MOST_WORK {
        bail!(
            "A table of {} positions with so many steps would pass the limit of {} steps looked at; solve a smaller game, or ask for losing().",
            grouped(rows.len()),
            grouped(MOST_WORK)
        );
    }
    // The start is the costliest, so a limit is met at once.
    solved.remoteness(solved.start())?;
    let mut columns = coordinates(solved, &rows)?;
    let kind = position_kind(solved);
    let mut listed = 0;
    let winning_moves = rows.iter().map(|&id| {
        heed_stop();
        let moves = solved.winning_moves(id)?;
        listed += moves.len();
        if listed > MOST_WINNING_MOVES {
            let most = grouped(MOST_WINNING_MOVES);
            bail!("This table would list more than {most} winning moves; solve a smaller game, or ask for losing().");
        }
        let cells: Result<_> = moves.into_iter().map(|next| position_cell(solved, next, kind)).collect();
        cells.map(Cell::List)
    });
    let results = [
        (rows.iter().map(|&id| word(solved.outcome(id).name())).collect(), Kind::Text),
        (rows.iter().map(|&id| remoteness_cell(solved, id)).collect::<Result<_>>()?, Kind::Unsigned),
        (winning_moves.collect::<Result<_>>()?, kind),
    ];
    columns.extend(RESULT_COLUMNS.into_iter().zip(results).map(|(name, (cells, kind))| (name, cells, kind)));
    if solved.wording.idiom.holding.is_some() {
        let [first, second] = solved.wording.players();
        let winner = |&id: &Id| word(if solved.outcome(id) == Outcome::Win { first } else { second });
        columns.push(("winner", rows.iter().map(winner).collect(), Kind::Text));
    }
    frame(columns)
}

fn moves_table(solved: &Solved, from: Id) -> Result<DataFrame> {
    let forfeits = solved.forfeits(from, MOST_MOVE_ROWS + 1);
    if solved.move_count(from)?.saturating_add(forfeits.len() as u64) > MOST_MOVE_ROWS as u64 {
        bail!(
            "There are more than {} moves from {}, too many for a table; ask for its winning_moves.",
            grouped(MOST_MOVE_ROWS),
            solved.name(from)
        );
    }
    let kind = position_kind(solved);
    let names = [
        ("move", Kind::Text),
        ("to", kind),
        ("worth", Kind::Text),
        ("remoteness", Kind::Unsigned),
        ("reply", kind),
    ];
    let mut rows = Vec::new();
    for next in solved.moves(from)? {
        let worth = solved.outcome_of_moving_to(next);
        // A game too large for remoteness still has its moves judged.
        let remoteness = remoteness_cell(solved, next);
        let reply = match worth {
            Outcome::Loss if remoteness.is_ok() => solved.best_move(next)?,
            Outcome::Loss => solved.winning_moves(next)?.first().copied(),
            _ => None,
        };
        let reply = reply.map_or(Ok(Cell::Null), |reply| position_cell(solved, reply, kind))?;
        rows.push([
            Cell::Text(solved.move_in_words(from, next)?),
            position_cell(solved, next, kind)?,
            word(worth.name()),
            remoteness.unwrap_or(Cell::Null),
            reply,
        ]);
    }
    for forfeit in forfeits {
        rows.push([Cell::Text(forfeit), Cell::Null, word(Outcome::Loss.name()), Cell::Null, Cell::Null]);
    }
    from_rows(names, rows)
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
