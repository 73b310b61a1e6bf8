//! Reading a table that a spreadsheet or a person has saved.

use super::entries::{ends_in_total, grouped_number, is_headed, is_number, typed};
use super::formulas::unguarded;
use super::outline::{Outline, Row};
use crate::base::error::{Error, Result, bail, error};
use crate::base::words::{clipped, grouped};
use polars::prelude::DataFrame;
use std::collections::HashSet;
use std::path::Path;

const MOST_BYTES: u64 = 50_000_000;
const TITLE_CURE: &str = "take out any title or note above the header";

/// Reads a CSV file: UTF-8 text of up to 50 MB, with commas between cells and the columns' names first.
///
/// A column is `i64`, `f64` or `bool` if all of its entries are, and otherwise text. An empty cell is
/// null, and so is `NA` among numbers. Empty rows are skipped.
///
/// ```no_run
/// use backsolve::prelude::*;
/// read_csv("class.csv")?.bar_chart("name", "score")?.show();
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// If the file is in any other form, such as with semicolons or a title. The error names the cause.
pub fn read_csv(path: impl AsRef<Path>) -> Result<DataFrame> {
    read(path.as_ref())
}

fn read(path: &Path) -> Result<DataFrame> {
    let table = text_of(path).and_then(|text| table_of(&text));
    table.map_err(|cause| error!("Cannot read {}: {cause}", path.display()))
}

/// The file's text, with no byte order mark and with plain line ends.
fn text_of(path: &Path) -> Result<String> {
    let unreadable = |cause: std::io::Error| {
        error!("{cause}; give the path of a CSV file, whole or from the folder of the notebook or program.")
    };
    let file = std::fs::metadata(path).map_err(unreadable)?;
    if !file.is_file() {
        bail!("it is not an ordinary file; give the path of a CSV file.");
    }
    if file.len() > MOST_BYTES {
        bail!("it has {} bytes and the limit is {}; split it.", grouped(file.len()), grouped(MOST_BYTES));
    }
    let bytes = std::fs::read(path).map_err(unreadable)?;
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        bail!("it is a workbook or an archive, not text; save the sheet as \"CSV UTF-8\".");
    }
    // UTF-16 can pass for UTF-8, but for its zero bytes.
    let Some(text) = str::from_utf8(&bytes).ok().filter(|text| !text.contains('\0')) else {
        bail!("its encoding is not UTF-8; save it as \"CSV UTF-8\".");
    };
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn table_of(text: &str) -> Result<DataFrame> {
    let outline = Outline::of(text)?;
    let cells = cells_of(&outline)?;
    let rows = &outline.rows;
    let column = |place| cells.iter().map(|row| row.get(place).unwrap_or_default()).collect();
    let mut columns: Vec<Vec<&str>> = (0..outline.width).map(column).collect();
    // People type a space after each comma, or line their columns up.
    if rows[0].bare().split(',').any(|name| name.trim() != name) {
        columns.iter_mut().flatten().for_each(|entry| *entry = entry.trim());
    }
    columns.retain(|column| column.iter().any(|entry| !entry.is_empty()));
    refuse_misplaced_header(rows, &columns)?;
    refuse_spreadsheet_formats(rows, &columns)?;
    let names = names(&rows[0], &columns)?;
    let columns = names.iter().zip(&columns).map(|(name, column)| typed(name, &column[1..]));
    Ok(DataFrame::new(rows.len() - 1, columns.collect())?)
}

/// Every cell as text, with the header as the first row.
fn cells_of(outline: &Outline) -> Result<Vec<csv::StringRecord>> {
    let text: String = outline.rows.iter().flat_map(|row| [row.text, "\n"]).collect();
    let reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().map(|record| record.map_err(|cause| error!("{cause}."))).collect()
}

fn refuse_misplaced_header(rows: &[Row], columns: &[Vec<&str>]) -> Result<()> {
    if rows[0].bare().split(',').all(is_number) {
        return Err(rows[0].fault("has only numbers; put a line with the columns' names above it."));
    }
    let repeats_header = |index: usize| columns.iter().all(|column| column[index] == column[0]);
    if let Some(index) = (1..rows.len()).find(|&index| columns.len() > 1 && repeats_header(index)) {
        return Err(rows[index].fault("repeats the header; take it out."));
    }
    let has_numbers = |index: usize| columns.iter().any(|column| is_number(column[index]));
    if let Some(column) = columns.iter().find(|column| is_headed(&column[1..]))
        && !has_numbers(1)
    {
        return Err(second_header(&rows[1], column[1]));
    }
    Ok(())
}

fn refuse_spreadsheet_formats(rows: &[Row], columns: &[Vec<&str>]) -> Result<()> {
    let last = rows.len() - 1;
    let says_total = columns.iter().any(|column| column[last].to_lowercase().contains("total"));
    if says_total && columns.iter().any(|column| ends_in_total(&column[1..])) {
        return Err(rows[last].fault("is a row of totals, which would be counted twice; take it out."));
    }
    for column in columns {
        if let Some(place) = grouped_number(&column[1..]) {
            return Err(rows[place + 1].fault(format!(
                "has \"{}\", whose comma could mark thousands or decimals; write numbers with no commas, and a point for decimals.",
                clipped(column[place + 1], 30)
            )));
        }
    }
    Ok(())
}

fn second_header(row: &Row, word: &str) -> Error {
    row.fault(format!(
        "looks like a second header, with \"{}\" above a column of numbers; {TITLE_CURE} and any row of units, or if that is a missing number, leave its cell empty.",
        clipped(word, 30)
    ))
}

fn names(header: &Row, columns: &[Vec<&str>]) -> Result<Vec<String>> {
    let mut names: Vec<String> = columns.iter().map(|column| unguarded(column[0])).collect();
    // R and pandas write their row labels first, under no name.
    if let Some(first) = names.first_mut().filter(|name| name.is_empty()) {
        "row".clone_into(first);
    }
    let mut taken = HashSet::new();
    for (name, column) in names.iter().zip(columns) {
        if name.is_empty() {
            let entry = clipped(column.iter().find(|entry| !entry.is_empty()).unwrap_or(&""), 30);
            return Err(header
                .fault(format!("has no name for the column with \"{entry}\"; name it, or {TITLE_CURE}.")));
        }
        if !taken.insert(name) {
            return Err(header.fault(format!("names two columns \"{}\"; rename one.", clipped(name, 30))));
        }
    }
    Ok(names)
}
