//! Reading a table that a spreadsheet or a person has saved.

use super::entries::{number, texts, typed};
use super::formulas::unguarded;
use super::rows::{ROWS_SAMPLED, Row, commonest, rows, separator};
use super::strays::stray;
use crate::base::error::{Result, bail, error};
use crate::base::save::{open, with_plain_line_ends};
use crate::base::words::{counted, grouped};
use crate::view::table::MOST_ROWS;
use polars::prelude::{Column, DataFrame};
use std::collections::HashSet;
use std::path::Path;

const MOST_BYTES: usize = 50_000_000;
const MOST_COLUMNS: usize = 10_000;
/// Ends a file of ours that is to be taken at its word. Other programs see an empty line, and skip it.
pub(super) const AS_WRITTEN: &str = "\n\r\n";

/// Reads a CSV file of up to 50 MB, as people and spreadsheets save one: with commas, semicolons or tabs,
/// and perhaps a title above the columns' names.
///
/// A column is `i64`, `f64` or `bool` if all of its entries are, and otherwise text. An empty cell is
/// null, and so is `NA` among numbers.
///
/// ```
/// use backsolve::prelude::*;
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("class.csv");
/// std::fs::write(&path, "Class 7\n\nname;score\nAnn;7,5\nBo;6\n")?;
/// assert_eq!(read_csv(&path)?, df!("name" => ["Ann", "Bo"], "score" => [7.5, 6.0])?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the file could be read in two ways, as with a row of totals. The error names the line and the cause.
pub fn read_csv(path: impl AsRef<Path>) -> Result<DataFrame> {
    let path = path.as_ref();
    let table = open(path, "a CSV file", MOST_BYTES).and_then(|text| table_of(&text));
    table.map_err(|cause| error!("Cannot read {}: {cause}", path.display()))
}

/// An error is a clause to follow the file's name.
pub(super) fn table_of(text: &str) -> Result<DataFrame> {
    if text.starts_with('"') && text.ends_with(AS_WRITTEN) && !text.ends_with("\r\n\r\n") {
        return table(&Vec::from_iter(rows(text, b',')), None);
    }
    let text = with_plain_line_ends(text.trim_end_matches('\u{1a}'));
    let declared = text.strip_prefix("sep=").and_then(|rest| rest.bytes().next()).filter(u8::is_ascii);
    let separator = declared.unwrap_or_else(|| separator(&text));
    let all = rows(&text, separator).skip(declared.iter().count());
    let rows: Vec<Row> = all.filter(|row| row.extent() > 0).take(MOST_ROWS + ROWS_SAMPLED).collect();
    if rows.is_empty() {
        bail!("it is empty; give it a first line with the columns' names.");
    }
    table(&rows[header(&rows)..], Some(separator))
}

/// Titles are shorter than most rows. One of several cells is known only if numbers show up the header.
fn header(rows: &[Row]) -> usize {
    let extents: Vec<usize> = rows.iter().take(ROWS_SAMPLED).map(Row::extent).collect();
    let (usual, count) = commonest(&extents);
    let header = extents.iter().position(|&extent| extent >= usual).filter(|_| count > 1).unwrap_or(0);
    let has_number = |row: &Row| row.cells.iter().any(|cell| number(cell).is_some());
    let is_lone = |row: &Row| row.cells.iter().filter(|cell| !cell.trim().is_empty()).count() == 1;
    let is_shown_up = !has_number(&rows[header]) && rows[header..extents.len()].iter().any(has_number);
    if is_shown_up || rows[..header].iter().all(is_lone) { header } else { 0 }
}

/// `rows` begin with the header. There is no `separator` to go by in a file that is taken at its word.
fn table(rows: &[Row], separator: Option<u8>) -> Result<DataFrame> {
    let has_quotes = checked_shape(rows)?;
    // People type a space after each separator, or line their columns up.
    let is_padded = rows[0].cells.iter().any(|name| name.trim() != name) && separator.is_some();
    let column = |place: usize| {
        let entries = rows.iter().map(|row| &row.cells[place]);
        (entries.map(|entry| if is_padded { entry.trim() } else { entry }).collect(), has_quotes[place])
    };
    let is_used = |(column, _): &(Vec<&str>, bool)| column.iter().any(|entry| !entry.trim().is_empty());
    let (columns, has_quotes): (Vec<_>, Vec<_>) = (0..has_quotes.len()).map(column).filter(is_used).unzip();
    if let Some((row, sentence)) = separator.and_then(|_| stray(&columns)) {
        return Err(rows[row].fault(sentence));
    }
    let mut names = HashSet::new();
    let mut table = Vec::new();
    for (column, has_quotes) in columns.iter().zip(has_quotes) {
        // R and pandas write their row labels first, under no name.
        let name = unguarded(if column[0].is_empty() && table.is_empty() { "row" } else { column[0] });
        if name.is_empty() || !names.insert(name.clone()) {
            let fault = format!("has no name, or one used before, for column {}", table.len() + 1);
            return Err(rows[0].fault(fault + "; give each column its own, and take out any title."));
        }
        let series = match separator {
            None if has_quotes => texts(&column[1..]),
            _ => typed(&column[1..], separator.unwrap_or(b',')).map_err(|place| {
                let entry = column[place + 1];
                rows[place + 1].fault(format!("has \"{entry}\", whose mark could be for thousands or decimals; write it with no such mark, or with a fourth decimal."))
            })?,
        };
        table.push(Column::from(series.with_name(name.into())));
    }
    Ok(DataFrame::new(rows.len() - 1, table)?)
}

/// Refuses rows that do not fit the header, and tells for each column whether any entry is text in quotes.
fn checked_shape(rows: &[Row]) -> Result<Vec<bool>> {
    let width = rows[0].extent();
    if width > MOST_COLUMNS || rows.len() > MOST_ROWS + 1 {
        let [rows, columns] = [MOST_ROWS, MOST_COLUMNS].map(grouped);
        bail!("it passes the limit of {rows} rows and {columns} columns; split it.");
    }
    let mut has_quotes = vec![false; width];
    for (index, row) in rows.iter().enumerate() {
        let Some(quoting) = row.quoting() else {
            return Err(row.fault("has a quotation mark that does not enclose a whole cell; close it, and double any within the cell."));
        };
        if row.extent() > width || ![width, rows[0].cells.len()].contains(&row.cells.len()) {
            let [cells, columns] = [counted(row.cells.len(), "cell"), counted(width, "column")];
            return Err(row.fault(format!("has {cells}, but line {} names {columns}; give every row one cell for each column, quote text that holds the separator, and take out any title or notes.", rows[0].line)));
        }
        for ((has_quotes, is_quoted), cell) in has_quotes.iter_mut().zip(quoting).zip(&row.cells) {
            *has_quotes |= is_quoted && index > 0 && !cell.is_empty();
        }
    }
    let is_spaced = |row: &Row| row.cells[0].split(' ').skip(1).any(|word| number(word).is_some());
    if has_quotes == [false] && rows[0].cells[0].contains(' ') && rows.last().is_some_and(is_spaced) {
        bail!(
            "its cells seem to be separated by spaces; put commas between them, or name a lone column in one word."
        );
    }
    Ok(has_quotes)
}
