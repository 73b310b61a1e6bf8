//! Saving a table for a spreadsheet.

use super::formulas::guarded;
use super::read::{AS_WRITTEN, table_of};
use super::rows::{SEPARATORS, quoted};
use crate::base::error::{Result, bail};
use crate::base::save::{extension, save};
use crate::base::words::joined;
use crate::view::table::columns::text;
use crate::view::table::wrapped::refuse_wrapped;
use polars::prelude::{AnyValue, DataFrame};
use std::path::Path;

pub(crate) fn save_csv(table: &DataFrame, path: &Path) -> Result<()> {
    if !["csv", "txt"].contains(&&*extension(path)) {
        bail!("The name {} does not end in .csv; choose one that does.", path.display());
    }
    table.columns().iter().try_for_each(refuse_wrapped)?;
    // The plain form is kept unless it could be taken for something else, such as a row of totals.
    let mut text = csv(table, false)? + "\n";
    let insistent = csv(table, true)? + AS_WRITTEN;
    let is_same =
        |one: DataFrame, other: &DataFrame| one.dtypes() == other.dtypes() && one.equals_missing(other);
    if table_of(&insistent).is_ok_and(|meant| !table_of(&text).is_ok_and(|read| is_same(read, &meant))) {
        text = insistent;
    }
    // Excel reads UTF-8 only after a byte order mark, which other programs are better off without.
    let mark = if text.is_ascii() { "" } else { "\u{feff}" };
    save(path, format!("{mark}{}", if table.width() == 0 { "" } else { &text }).as_bytes())
}

fn csv(table: &DataFrame, quotes_all_text: bool) -> Result<String> {
    let field = |text: &str| {
        let text = guarded(text);
        let is_special = |byte: u8| b"\"\n\r".contains(&byte) || SEPARATORS.contains(&byte);
        let is_plain = !quotes_all_text && !text.bytes().any(is_special) && text.trim() == text;
        if is_plain { text } else { quoted(&text) }
    };
    let entry = |value: AnyValue| match value {
        // `Debug` keeps the point in 1.0, so that it reads back as a float.
        AnyValue::Float64(number) => format!("{number:?}"),
        AnyValue::Float32(number) => format!("{number:?}"),
        _ if value.is_integer() || value.is_boolean() || value.is_null() => text(&value),
        _ => field(&text(&value)),
    };
    let mut csv = joined(table.columns().iter().map(|column| field(column.name())), ",");
    for row in 0..table.height() {
        let entries = table.columns().iter().map(|column| Ok(entry(column.get(row)?)));
        let line = entries.collect::<Result<Vec<_>>>()?.join(",");
        csv.push('\n');
        // A blank line would be no row at all.
        csv += if line.is_empty() { "\"\"" } else { &line };
    }
    Ok(csv)
}
