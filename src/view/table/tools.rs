//! Everyday steps that polars makes long or risky.

use super::columns::named;
use super::columns::{MOST_ROWS, text};
use crate::base::error::{Result, bail, error};
use crate::base::words::{clipped, counted, grouped};
use polars::prelude::{Column, DataFrame, DataType, Expr, IdxCa, IdxSize, NamedFrom};
use std::collections::HashMap;

const MOST_NEW_COLUMNS: usize = 1000;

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

/// Gives every polars `DataFrame` a `signed` and a `pivot_wider`.
pub trait TableTools {
    /// The table with every unsigned column as `i64`, so that a subtraction can go below 0. polars' ranks
    /// and counts are unsigned, and in them 1 − 2 is 4294967295.
    ///
    /// # Errors
    /// If an entry is too large for an `i64`.
    fn signed(&self) -> Result<DataFrame>;

    /// A table with a row for each value of the column `rows` and a column for each value of `columns`,
    /// both in the order that they first appear. It is filled from `values`, with null for a missing pair.
    ///
    /// # Errors
    /// If a pair has several rows, or there would be over 1,000 columns or 5 million entries.
    fn pivot_wider(&self, rows: &str, columns: &str, values: &str) -> Result<DataFrame>;
}

impl TableTools for DataFrame {
    fn signed(&self) -> Result<DataFrame> {
        let columns = self.columns().iter().map(signed).collect::<Result<_>>()?;
        Ok(DataFrame::new(self.height(), columns)?)
    }

    fn pivot_wider(&self, rows: &str, columns: &str, values: &str) -> Result<DataFrame> {
        pivot_wider(named(self, rows)?, named(self, columns)?, named(self, values)?)
    }
}

fn signed(column: &Column) -> Result<Column> {
    let wanted = match column.dtype() {
        DataType::List(item) if item.is_unsigned_integer() => DataType::List(Box::new(DataType::Int64)),
        other if other.is_unsigned_integer() => DataType::Int64,
        _ => return Ok(column.clone()),
    };
    column.strict_cast(&wanted).map_err(|_| {
        error!(
            "The column \"{}\" has a number past the largest i64, {}; if a subtraction made it, call signed() before subtracting, and otherwise leave the column out.",
            column.name(),
            i64::MAX
        )
    })
}

/// A column's distinct values, numbered in the order that they first appear.
struct Groups {
    first_rows: Vec<IdxSize>,
    of_row: Vec<usize>,
}

impl Groups {
    fn of(column: &Column) -> Result<Self> {
        let mut numbers = HashMap::new();
        let mut groups = Self { first_rows: Vec::new(), of_row: Vec::new() };
        for row in 0..column.len() {
            let value = column.get(row)?;
            let number = *numbers.entry((value.is_null(), text(&value))).or_insert(groups.first_rows.len());
            if number == groups.first_rows.len() {
                groups.first_rows.push(row as IdxSize);
            }
            groups.of_row.push(number);
        }
        Ok(groups)
    }
}

fn pivot_wider(rows: &Column, columns: &Column, values: &Column) -> Result<DataFrame> {
    let down = Groups::of(rows)?;
    let across = Groups::of(columns)?;
    let height = down.first_rows.len();
    let width = across.first_rows.len();
    if width > MOST_NEW_COLUMNS || width * height > MOST_ROWS {
        bail!(
            "The wide table would have {} and {}, and the limits are {} columns and {} entries; filter the table first.",
            counted(height, "row"),
            counted(width, "column"),
            grouped(MOST_NEW_COLUMNS),
            grouped(MOST_ROWS)
        );
    }
    let mut sources: Vec<Vec<Option<IdxSize>>> = vec![vec![None; height]; width];
    for (source, (&row, &column)) in down.of_row.iter().zip(&across.of_row).enumerate() {
        if sources[column][row].replace(source as IdxSize).is_some() {
            let pair = [entry(rows, source)?, entry(columns, source)?].map(|entry| clipped(&entry, 40));
            bail!(
                "Several rows have {} = {} and {} = {}; group the table by both columns first, so that each pair has one.",
                rows.name(),
                pair[0],
                columns.name(),
                pair[1]
            );
        }
    }
    let mut wide = vec![rows.take_slice(&down.first_rows)?];
    for (&first_row, sources) in across.first_rows.iter().zip(sources) {
        let name = entry(columns, first_row as usize)?;
        wide.push(values.take(&IdxCa::new("".into(), sources))?.with_name(name.into()));
    }
    Ok(DataFrame::new(height, wide)?)
}

fn entry(column: &Column, row: usize) -> Result<String> {
    let value = column.get(row)?;
    Ok(if value.is_null() { "null".to_owned() } else { text(&value) })
}
