//! A solved game's positions as entries of a table.

use super::columns::{Kind, frame};
use crate::base::{Result, heed_stop};
use crate::game::{Id, Solved};
use crate::positions::{Cell, coordinate_columns};
use polars::prelude::DataFrame;

/// A table from each column's name and kind, and the cells of each row.
pub(super) fn from_rows<Name: AsRef<str>>(
    heads: impl IntoIterator<Item = (Name, Kind)>,
    rows: Vec<impl IntoIterator<Item = Cell>>,
) -> Result<DataFrame> {
    let mut columns = Vec::from_iter(heads.into_iter().map(|(name, kind)| (name, Vec::new(), kind)));
    for row in rows {
        for (column, cell) in columns.iter_mut().zip(row) {
            column.1.push(cell);
        }
    }
    frame(columns)
}

/// The kind of a column of whole positions: numbers in a one-number game, otherwise text.
pub(super) fn position_kind(solved: &Solved) -> Kind {
    let start = solved.numbers::<1>(solved.start()).and_then(|_| solved.cells(solved.start()).ok());
    start.filter(|_| !solved.given.labels).and_then(|cells| Kind::of(&cells[0])).unwrap_or(Kind::Text)
}

pub(super) fn position_cell(solved: &Solved, id: Id, kind: Kind) -> Result<Cell> {
    let number = if kind == Kind::Text { None } else { solved.cells(id)?.pop() };
    number.map_or_else(|| solved.label(id).map(Cell::Text), Ok)
}

pub(super) fn remoteness_cell(solved: &Solved, id: Id) -> Result<Cell> {
    let exact = solved.remoteness(id)?.filter(|found| found.exact);
    Ok(exact.map_or(Cell::Null, |found| Cell::Unsigned(found.moves)))
}

pub(super) fn word(text: &str) -> Cell {
    heed_stop();
    Cell::Text(text.to_owned())
}

pub(super) fn coordinates<'a>(solved: &'a Solved, rows: &[Id]) -> Result<Vec<(&'a str, Vec<Cell>, Kind)>> {
    let columns = coordinate_columns(&solved.columns, rows, |id| solved.cells(id), |id| solved.label(id))?;
    Ok(columns.into_iter().map(|(name, cells)| (name, cells, Kind::Text)).collect())
}
