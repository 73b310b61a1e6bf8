//! Steps that polars makes long or risky: signed columns, and a wide table from a long one.

use super::MOST_ROWS;
use super::columns::text;
use crate::base::{Result, bail, clipped, counted, error, grouped};
use polars::prelude::{Column, DataFrame, DataType, IdxCa, IdxSize, NamedFrom};
use std::collections::HashMap;

const MOST_NEW_COLUMNS: usize = 1000;

pub(super) fn signed(column: &Column) -> Result<Column> {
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

pub(super) fn pivot_wider(rows: &Column, columns: &Column, values: &Column) -> Result<DataFrame> {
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
