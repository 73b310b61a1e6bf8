//! Saving a table for a spreadsheet.

use super::DataFrame;
use super::columns::text;
use crate::error::{Result, error};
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
        crate::save::save(path.as_ref(), &csv(self)?)
    }
}

fn csv(table: &DataFrame) -> Result<Vec<u8>> {
    let failed = |cause: &dyn std::error::Error| {
        error!("The table cannot be written as CSV ({cause}); give it at least one column.")
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer
        .write_record(table.columns().iter().map(|column| inert(column.name().to_string())))
        .map_err(|cause| failed(&cause))?;
    for row in 0..table.height() {
        for column in table.columns() {
            let entry = text(&column.get(row)?);
            let entry = if column.dtype().is_primitive_numeric() { entry } else { inert(entry) };
            writer.write_field(entry).map_err(|cause| failed(&cause))?;
        }
        writer.write_record(None::<&[u8]>).map_err(|cause| failed(&cause))?;
    }
    let bytes = writer.into_inner().map_err(|cause| failed(&cause))?;
    // Excel reads UTF-8 only after a byte order mark, which other programs are better off without.
    Ok(if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() })
}

fn inert(text: String) -> String {
    let risky = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if risky { format!("'{text}") } else { text }
}
