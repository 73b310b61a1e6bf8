//! Three columns of a table as a grid, for a heat map.

use super::DataFrame;
use super::columns::text;
use crate::error::{Result, bail, error};
use crate::text::{grouped, listed};
use std::collections::HashMap;

pub(crate) const MOST_SIDE: usize = 300;

/// One column's distinct values in order, and which of them each row has.
pub(crate) struct Levels {
    pub labels: Vec<String>,
    /// The values, if the column holds numbers.
    pub numbers: Option<Vec<f64>>,
    of_row: Vec<Option<usize>>,
}

pub(crate) struct Pivot {
    pub x: Levels,
    pub y: Levels,
    pub value: Levels,
    /// Column by column, each the index of a level of `value`.
    pub cells: Vec<Option<usize>>,
    /// How many rows have no place on the grid, for want of an x or a y.
    pub unplaced: usize,
}

fn levels(table: &DataFrame, name: &str) -> Result<Levels> {
    // Not `DataFrame::column`: it caches a hash map whose seed differs from cell to cell in a stock
    // kernel, and the table would then lose its columns in the next cell.
    let column = table.columns().iter().find(|column| column.name() == name).ok_or_else(|| {
        error!("The table has no column \"{name}\"; choose from {}.", listed(table.get_column_names(), "or"))
    })?;
    let numeric = column.dtype().is_primitive_numeric();
    let entries =
        (0..column.len()).map(|row| column.get(row).map(|value| (!value.is_null()).then(|| text(&value))));
    let entries: Vec<Option<String>> = entries.collect::<Result<_, _>>()?;
    let number = |label: &String| label.parse::<f64>().ok().filter(|number| numeric && number.is_finite());
    let mut labels: Vec<String> =
        entries.iter().flatten().filter(|label| !numeric || number(label).is_some()).cloned().collect();
    labels.sort_by(|a, b| {
        number(a).partial_cmp(&number(b)).unwrap_or(std::cmp::Ordering::Equal).then_with(|| a.cmp(b))
    });
    labels.dedup();
    let index: HashMap<&String, usize> = labels.iter().zip(0..).collect();
    let of_row = entries.iter().map(|entry| index.get(entry.as_ref()?).copied()).collect();
    Ok(Levels { numbers: labels.iter().map(number).collect(), labels, of_row })
}

pub(crate) fn pivot(table: &DataFrame, x_name: &str, y_name: &str, value_name: &str) -> Result<Pivot> {
    if !(1..=MOST_SIDE * MOST_SIDE).contains(&table.height()) {
        bail!(
            "A heat map needs 1 to {} rows, and this table has {}; filter it, or sweep another range.",
            grouped(MOST_SIDE * MOST_SIDE),
            grouped(table.height())
        );
    }
    let (x, y, value) = (levels(table, x_name)?, levels(table, y_name)?, levels(table, value_name)?);
    for (name, axis) in [(x_name, &x), (y_name, &y)] {
        if !(1..=MOST_SIDE).contains(&axis.labels.len()) {
            bail!(
                "An axis of a heat map needs 1 to {MOST_SIDE} values, and \"{name}\" has {}; filter the table, or choose another column.",
                grouped(axis.labels.len())
            );
        }
    }
    let mut cells = vec![None; x.labels.len() * y.labels.len()];
    for ((column, row), &level) in x.of_row.iter().zip(&y.of_row).zip(&value.of_row) {
        let Some((column, row)) = column.zip(*row) else { continue };
        if cells[column * y.labels.len() + row].replace(level).is_some() {
            bail!(
                "Several rows have {x_name} = {} and {y_name} = {}; filter or group the table so that each pair has one.",
                x.labels[column],
                y.labels[row]
            );
        }
    }
    let unplaced = table.height() - cells.iter().flatten().count();
    Ok(Pivot { x, y, value, unplaced, cells: cells.into_iter().map(Option::flatten).collect() })
}
