//! The tables of a solution and of a sequence.

use super::MOST_ROWS;
use super::cells::{coordinates, position_cell, position_kind, remoteness_cell, word};
use super::columns::{Kind, frame};
use super::marking::review_table;
use crate::base::{Result, bail, grouped, heed_stop};
use crate::game::{Id, Solution, Solved};
use crate::positions::Cell;
use crate::positions::statement::RESULT_COLUMNS;
use crate::sequence::Sequence;
use crate::view::chart::Review;
use polars::prelude::DataFrame;

/// Rows times the work of finding one row's winning moves.
const MOST_WORK: u128 = 1 << 31;
const MOST_WINNING_MOVES: usize = 50_000_000;

impl<P> Solution<P> {
    /// One row a position: its coordinates, then `outcome`, `remoteness` and `winning_moves`.
    /// A remoteness is null for a draw, or if a cut-off could change it.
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
    columns
        .extend(solved.own_columns(solved, &rows).into_iter().map(|(name, cells)| (name, cells, Kind::Text)));
    frame(columns)
}

impl Review {
    /// One row a move: its `number`, the `player`, `from`, `to`, the mover's outcome `before` and
    /// `after` it, and a `verdict`.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let review = race(5, 1..=3).solve()?.review([0, 2, 5])?;
    /// assert_eq!(review.table()["verdict"].str()?.get(0), Some("blunder"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn table(&self) -> DataFrame {
        review_table(&self.solved, &self.line).expect("its labels were tried when it was made")
    }
}

impl Sequence {
    /// One row a term: its index `n`, and the `term`.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(Sequence::new(1, [1, 4]).table()?, df!("n" => [1_i64, 2], "term" => [1_i64, 4])?);
    /// # Ok::<(), Error>(())
    /// ```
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
