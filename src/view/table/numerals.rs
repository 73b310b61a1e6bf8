//! Columns of text that hold numbers, for a chart's axis.

use super::columns::named;
use super::csv::{is_missing, number};
use crate::base::{Result, bail, clipped, grouped};
use foldhash::HashSet;
use polars::prelude::{Column, DataFrame};

/// The table with those of the named columns that hold numbers as text turned into numbers. An axis of
/// texts would space them evenly, so a column that is only mostly numbers is refused.
pub(crate) fn with_numbers(table: &DataFrame, names: &[&str]) -> Result<DataFrame> {
    let mut columns = table.columns().to_vec();
    for name in names {
        let Ok(texts) = named(table, name)?.str() else { continue };
        let texts = || texts.downcast_iter().flat_map(|chunk| chunk.iter());
        // Most columns of text repeat a few words, so each is tried once.
        let mut tried = HashSet::default();
        if !texts().flatten().any(|text| tried.insert(text) && number(text).is_some()) {
            continue;
        }
        let texts = Vec::from_iter(texts().map(|text| text.filter(|text| !is_missing(text))));
        let numbers = Vec::from_iter(texts.iter().map(|text| text.and_then(number)));
        let count = numbers.iter().flatten().count();
        if 2 * count < texts.iter().flatten().count() {
            continue;
        }
        if let Some(row) = (0..texts.len()).find(|&row| texts[row].is_some() && numbers[row].is_none()) {
            bail!(
                "The column \"{name}\" holds numbers, but has \"{}\" in row {}; empty that cell, or leave such rows out with .lazy().with_column(col({name:?}).cast(DataType::Float64)).",
                clipped(texts[row].unwrap_or_default(), 30),
                grouped(row + 1)
            );
        }
        for column in columns.iter_mut().filter(|column| column.name() == name) {
            *column = Column::new((*name).into(), &numbers);
        }
    }
    Ok(DataFrame::new(table.height(), columns)?)
}
