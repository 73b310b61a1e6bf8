//! Typed columns from cells.

use crate::base::{Result, bail, clipped, heed_stop, joined, listed};
use crate::positions::Cell;
use polars::chunked_array::builder::{
    ListBuilderTrait, ListPrimitiveChunkedBuilder, ListStringChunkedBuilder,
};
use polars::prelude::*;
use std::collections::HashSet;

/// The type of a column, or of the items in a column of lists.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Bool,
    Signed,
    Unsigned,
    Float,
    Text,
}

impl Kind {
    pub fn of(cell: &Cell) -> Option<Self> {
        heed_stop();
        match cell {
            Cell::Null => None,
            Cell::Bool(_) => Some(Self::Bool),
            Cell::Signed(_) => Some(Self::Signed),
            Cell::Unsigned(_) => Some(Self::Unsigned),
            Cell::Float(_) => Some(Self::Float),
            Cell::Text(_) | Cell::List(_) => Some(Self::Text),
        }
    }

    /// The kind that all the cells share: text if they differ, and `otherwise` if all are null.
    fn shared<'a>(cells: impl Iterator<Item = &'a Cell>, otherwise: Self) -> Self {
        let mut kinds = cells.filter_map(Self::of);
        let first = kinds.next().unwrap_or(otherwise);
        if kinds.all(|kind| kind == first) { first } else { Self::Text }
    }
}

/// A table from each column's name, its cells, and its kind should the cells not show one.
pub(crate) fn frame<N: AsRef<str>>(columns: Vec<(N, Vec<Cell>, Kind)>) -> Result<DataFrame> {
    let mut taken = HashSet::new();
    if let Some(clash) = columns.iter().map(|column| column.0.as_ref()).find(|name| !taken.insert(*name)) {
        bail!(
            "The table would have two columns named \"{clash}\"; rename the field, or name a game's coordinates with .columns([…])."
        );
    }
    let height = columns.first().map_or(0, |column| column.1.len());
    let columns = columns
        .into_iter()
        .map(|(name, cells, kind)| column(name.as_ref().into(), &cells, kind).into_column());
    Ok(DataFrame::new(height, columns.collect())?)
}

/// `DataFrame::column` would cache a hash map in the table. Its seed differs from cell to cell in a stock
/// kernel, so the table would lose its columns in the next cell.
pub(super) fn named<'a>(table: &'a DataFrame, name: &str) -> Result<&'a Column> {
    if let Some(column) = table.columns().iter().find(|column| column.name() == name) {
        return Ok(column);
    }
    if table.width() == 0 {
        bail!("The table has no column \"{name}\", nor any other; fill it first.");
    }
    let known = listed(table.columns().iter().map(|column| clipped(column.name(), 60)), "or");
    bail!("The table has no column \"{name}\"; choose from {known}.")
}

/// Only a number past `i64` makes a column unsigned, since a subtraction would wrap round in it.
fn is_huge(cell: &Cell) -> bool {
    cell.integer().is_some_and(|number| number > i128::from(i64::MAX))
}

fn signed(cell: &Cell) -> Option<i64> {
    cell.integer().map(|number| number as i64)
}

fn unsigned(cell: &Cell) -> Option<u64> {
    cell.integer().map(|number| number as u64)
}

fn items(cell: &Cell) -> Option<&[Cell]> {
    if let Cell::List(items) = cell { Some(items) } else { None }
}

fn column(name: PlSmallStr, cells: &[Cell], otherwise: Kind) -> Series {
    let present = || cells.iter().filter(|cell| **cell != Cell::Null);
    if present().next().is_some() && present().all(|cell| items(cell).is_some()) {
        let all_items = || cells.iter().filter_map(items).flatten();
        return match Kind::shared(all_items(), otherwise) {
            Kind::Unsigned if all_items().any(is_huge) => number_lists::<UInt64Type>(name, cells, unsigned),
            Kind::Signed | Kind::Unsigned => number_lists::<Int64Type>(name, cells, signed),
            Kind::Float => number_lists::<Float64Type>(name, cells, Cell::float),
            Kind::Bool | Kind::Text => text_lists(name, cells),
        };
    }
    match Kind::shared(cells.iter(), otherwise) {
        Kind::Bool => BooleanChunked::from_iter_options(name, cells.iter().map(Cell::truth)).into_series(),
        Kind::Unsigned if cells.iter().any(is_huge) => {
            UInt64Chunked::from_iter_options(name, cells.iter().map(unsigned)).into_series()
        }
        Kind::Signed | Kind::Unsigned => {
            Int64Chunked::from_iter_options(name, cells.iter().map(signed)).into_series()
        }
        Kind::Float => Float64Chunked::from_iter_options(name, cells.iter().map(Cell::float)).into_series(),
        Kind::Text => StringChunked::from_iter_options(
            name,
            cells.iter().map(|cell| Kind::of(cell).map(|_| cell.to_string())),
        )
        .into_series(),
    }
}

fn number_lists<T: PolarsNumericType>(
    name: PlSmallStr,
    cells: &[Cell],
    read: fn(&Cell) -> Option<T::Native>,
) -> Series {
    let mut lists =
        ListPrimitiveChunkedBuilder::<T>::new(name, cells.len(), cells.len(), T::get_static_dtype());
    for cell in cells {
        match items(cell) {
            Some(items) => lists.append_values_iter(items.iter().filter_map(read)),
            None => lists.append_null(),
        }
    }
    lists.finish().into_series()
}

fn text_lists(name: PlSmallStr, cells: &[Cell]) -> Series {
    let mut lists = ListStringChunkedBuilder::new(name, cells.len(), cells.len());
    for cell in cells {
        match items(cell).map(|items| items.iter().map(Cell::to_string).collect::<Vec<_>>()) {
            Some(texts) => lists.append_values_iter(texts.iter().map(String::as_str)),
            None => lists.append_null(),
        }
    }
    lists.finish().into_series()
}

/// An entry as plain text: strings unquoted, lists whole, and nothing for a null.
pub(super) fn text(value: &AnyValue) -> String {
    heed_stop();
    match value {
        AnyValue::Null => String::new(),
        AnyValue::List(items) => {
            format!("[{}]", joined(items.rechunk().iter().map(|item| text(&item)), ", "))
        }
        AnyValue::Float64(number) => number.to_string(),
        AnyValue::Float32(number) => number.to_string(),
        other => other.str_value().into_owned(),
    }
}
