//! A table as HTML. It needs no style sheet, since untrusted notebooks and GitHub strip those.

use super::columns::text;
use super::wrapped::warning;
use crate::base::{clipped, counted, escaped, grouped, rounded};
use polars::prelude::{AnyValue, Column, DataFrame};

const MOST_ROWS: usize = 101;
const HEAD: usize = 20;
const TAIL: usize = 10;
const MOST_COLUMNS: usize = 40;

/// Seventeen digits of a float would crowd out the other columns.
fn shown(value: &AnyValue) -> String {
    match value {
        AnyValue::Float64(number) if number.abs() < 1e7 => rounded(*number, 9),
        _ => text(value),
    }
}

pub(crate) fn html(table: &DataFrame) -> String {
    let height = table.height();
    let columns = &table.columns()[..table.width().min(MOST_COLUMNS)];
    let row = |index: usize| {
        let entry = |column: &Column| column.get(index).map(|value| shown(&value)).unwrap_or_default();
        let cells: String = columns
            .iter()
            .map(|column| format!("<td>{}</td>", escaped(&clipped(&entry(column), 300))))
            .collect();
        format!("<tr>{cells}</tr>")
    };
    let heading = |column: &Column| {
        format!(
            "<th>{}<br><small>{}</small></th>",
            escaped(column.name()),
            escaped(&column.dtype().to_string())
        )
    };
    let headings: String = columns.iter().map(heading).collect();
    let body: String = if height <= MOST_ROWS {
        (0..height).map(row).collect()
    } else {
        let left_out = grouped(height - HEAD - TAIL);
        let gap = format!(
            "<tr><td colspan=\"{}\" style=\"text-align:center\"><em>… {left_out} rows left out …</em></td></tr>",
            columns.len()
        );
        (0..HEAD).map(row).chain([gap]).chain((height - TAIL..height).map(row)).collect()
    };
    let mut size = format!("{}, {}", counted(height, "row"), counted(table.width(), "column"));
    if table.width() > MOST_COLUMNS {
        size += &format!(" ({} left out)", counted(table.width() - MOST_COLUMNS, "column"));
    }
    let warning = warning(table).map(|text| format!("<p><strong>Warning.</strong> {}</p>", escaped(&text)));
    let warning = warning.unwrap_or_default();
    format!(
        "{warning}<table style=\"margin-left:0\"><thead><tr>{headings}</tr></thead><tbody>{body}</tbody></table><p><small>{size}</small></p>"
    )
}
