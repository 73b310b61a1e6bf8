//! Saving a table for a spreadsheet.

use super::formulas::guarded;
use super::outline::OTHER_SEPARATORS;
use crate::base::error::Result;
use crate::view::table::columns::text;
use polars::prelude::{AnyValue, Column, DataFrame};
use std::path::Path;

/// Gives every polars `DataFrame` a `save_csv`.
pub trait SaveCsv {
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
    fn save_csv(&self, path: impl AsRef<Path>) -> Result<()>;
}

impl SaveCsv for DataFrame {
    fn save_csv(&self, path: impl AsRef<Path>) -> Result<()> {
        crate::base::save::save(path.as_ref(), csv(self)?.as_bytes())
    }
}

fn csv(table: &DataFrame) -> Result<String> {
    if table.width() == 0 {
        return Ok(String::new());
    }
    let is_alone = table.width() == 1;
    let heading = |column: &Column| {
        let name = guarded(column.name());
        // Bare, these would look like a row of data, or like names with spaces between them.
        let is_doubtful = name.parse::<f64>().is_ok() || (is_alone && name.contains(' '));
        if is_doubtful { quoted(&name) } else { field(name) }
    };
    let mut csv = line(table.columns().iter().map(heading).collect());
    for row in 0..table.height() {
        let entries = table.columns().iter().map(|column| Ok(entry(&column.get(row)?)));
        csv += &line(entries.collect::<Result<_>>()?);
    }
    // Excel reads UTF-8 only after a byte order mark, which other programs are better off without.
    Ok(if csv.is_ascii() { csv } else { format!("\u{feff}{csv}") })
}

fn entry(value: &AnyValue) -> String {
    match value {
        // `Debug` keeps the point in 1.0, so that it reads back as a float.
        AnyValue::Float64(number) => format!("{number:?}"),
        AnyValue::Float32(number) => format!("{number:?}"),
        _ if value.is_integer() => text(value),
        _ => field(guarded(&text(value))),
    }
}

fn field(text: String) -> String {
    let is_special = |c: char| ",\"\n\r".contains(c) || OTHER_SEPARATORS.iter().any(|other| other.0 == c);
    if text.contains(is_special) || text.trim() != text { quoted(&text) } else { text }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

fn line(fields: Vec<String>) -> String {
    let line = fields.join(",");
    // A blank line would be no row at all.
    if line.is_empty() { "\"\"\n".to_owned() } else { line + "\n" }
}
