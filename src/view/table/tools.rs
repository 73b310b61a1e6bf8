//! What the prelude adds to polars' tables.

use super::columns::named;
use super::numerals::with_numbers;
use super::{csv, reshape};
use crate::base::Result;
use crate::view::chart::{Chart, PlotKind, heat_map, plot};
use polars::prelude::{DataFrame, DataType, Expr, LazyFrame};
use std::path::Path;
use std::sync::Arc;

/// The number of rows, as an `i64`. polars' own `len` is unsigned, so a difference of two would wrap round.
///
/// ```
/// use backsolve::prelude::*;
/// let short = df!("a" => [7, 8])?.lazy().select([len() - lit(3)]).collect()?;
/// assert_eq!(short["len"].i64()?.get(0), Some(-1));
/// # Ok::<(), Error>(())
/// ```
pub fn len() -> Expr {
    polars::prelude::len().cast(DataType::Int64)
}

/// Gives charts, `save_csv`, `signed` and `pivot_wider` to every polars `DataFrame`, and to a `LazyFrame`,
/// which is collected first. No other type can implement it.
///
/// A chart's columns may hold numbers or text. Rows with a null, a NaN or an infinity are left out, and the
/// chart says how many. [`Chart::by`] draws a series for each value of a third column.
///
/// ```
/// use backsolve::prelude::*;
/// let table = race(50, 1..=10).solve()?.table()?;
/// let chart = table.scatter_chart("position", "remoteness")?.by("outcome");
/// assert!(chart.to_string().contains("loss and win"));
/// # Ok::<(), Error>(())
/// ```
pub trait TableTools: Table {
    /// A line through the rows in the order of `x`. It breaks where `y` has no value.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let squares = df!("n" => [1, 2, 3], "square" => [1, 4, 9])?;
    /// assert_eq!(squares.line_chart("n", "square")?.to_string(), "A line chart of square by n.");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a column is unknown, or holds lists, a word among numbers, or more than 10,000 different texts.
    fn line_chart(&self, x: &str, y: &str) -> Result<Chart> {
        plot(Arc::new(with_numbers(&self.collected()?, &[x, y])?), PlotKind::Line, x, y)
    }

    /// A bar of height `y` at each `x`. Rows with the same `x` are added up. If only `y` holds text, the
    /// bars lie on their sides.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let scores = df!("pupil" => ["Ann", "Bo"], "wins" => [3, 5])?;
    /// assert_eq!(scores.bar_chart("pupil", "wins")?.to_string(), "A bar chart of wins by pupil.");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`line_chart`](Self::line_chart), and if neither column holds numbers.
    fn bar_chart(&self, x: &str, y: &str) -> Result<Chart> {
        plot(Arc::new(with_numbers(&self.collected()?, &[y])?), PlotKind::Bar, x, y)
    }

    /// A dot for each row. Where there are thousands, the colour deepens as they pile up.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let lost = df!("a" => [1, 3, 4], "b" => [2, 5, 7])?;
    /// assert_eq!(lost.scatter_chart("a", "b")?.to_string(), "A scatter chart of b by a.");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`line_chart`](Self::line_chart).
    fn scatter_chart(&self, x: &str, y: &str) -> Result<Chart> {
        plot(Arc::new(with_numbers(&self.collected()?, &[x, y])?), PlotKind::Scatter, x, y)
    }

    /// Colours a grid by the column `value`, with the columns `x` and `y` as its axes. It suits the
    /// table from a [`sweep`](crate::sweep) over two parameters, or over three with [`Chart::by`].
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let pairs = (1..=20).flat_map(|target| (1..=4).map(move |most| (target, most)));
    /// let table = sweep(pairs, |(target, most)| Ok((target, most, race(target, 1..=most).solve()?.outcome(0)?)))?;
    /// assert_eq!(table.heat_map("x0", "x1", "x2")?.to_string(), "A heat map of x2 by x0 and x1.");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If an axis has over 300 values, `value` over 8 different texts, or a pair several rows. Where
    /// `by` could part those rows, that error waits until the chart is shown or saved without it.
    fn heat_map(&self, x: &str, y: &str, value: &str) -> Result<Chart> {
        heat_map(Arc::new(self.collected()?), x, y, value)
    }

    /// Writes the table as CSV, whole or not at all. Text that a spreadsheet would run as a
    /// formula gets a leading apostrophe, and a list is one cell, as in `[6, 17]`.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("race.csv");
    /// race(2, [1, 2]).solve()?.table()?.save_csv(&path)?;
    /// assert_eq!(std::fs::read_to_string(path)?.lines().nth(1), Some("0,win,1,[2]"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the name does not end in `.csv` or `.txt`, or a subtraction has wrapped round in a column.
    fn save_csv(&self, path: impl AsRef<Path>) -> Result<()> {
        csv::save_csv(&self.collected()?, path.as_ref())
    }

    /// The table with every unsigned column as `i64`, so that a subtraction can go below 0. polars' ranks
    /// and counts are unsigned, and in them 1 − 2 is 4294967295.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let ranks = df!("rank" => [1_u32])?.signed()?;
    /// let gaps = ranks.lazy().select([col("rank") - lit(2)]).collect()?;
    /// assert_eq!(gaps["rank"].i64()?.get(0), Some(-1));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If an entry is too large for an `i64`.
    fn signed(&self) -> Result<DataFrame> {
        let table = self.collected()?;
        let columns = table.columns().iter().map(reshape::signed).collect::<Result<_>>()?;
        Ok(DataFrame::new(table.height(), columns)?)
    }

    /// A table with a row for each value of the column `rows` and a column for each value of `columns`,
    /// both in the order that they first appear. It is filled from `values`, with null for a missing pair.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let long = df!("pupil" => ["Ann", "Ann"], "game" => ["nim", "race"], "wins" => [3, 5])?;
    /// assert_eq!(long.pivot_wider("pupil", "game", "wins")?, df!("pupil" => ["Ann"], "nim" => [3], "race" => [5])?);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a pair has several rows, or there would be over 1,000 columns or 5 million entries.
    fn pivot_wider(&self, rows: &str, columns: &str, values: &str) -> Result<DataFrame> {
        let table = self.collected()?;
        reshape::pivot_wider(named(&table, rows)?, named(&table, columns)?, named(&table, values)?)
    }
}

impl TableTools for DataFrame {}
impl TableTools for LazyFrame {}

/// It is not exported, and so seals [`TableTools`].
pub trait Table {
    /// A copy that shares the table's buffers, so that nothing is cached in one that later cells will use.
    fn collected(&self) -> Result<DataFrame>;
}

impl Table for DataFrame {
    fn collected(&self) -> Result<DataFrame> {
        Ok(self.clone())
    }
}

impl Table for LazyFrame {
    fn collected(&self) -> Result<DataFrame> {
        Ok(self.clone().collect()?)
    }
}
