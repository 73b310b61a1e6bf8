//! The rows of a CSV file and their shape. polars would fill in a short row, take a title for the
//! header or read semicolons as one column, and its errors name no line.

use crate::base::error::{Error, Result, bail, error};
use crate::base::host::heed_stop;
use crate::base::words::{counted, grouped};
use crate::view::table::columns::MOST_ROWS;

pub(super) const OTHER_SEPARATORS: [(char, &str); 3] = [(';', "semicolons"), ('\t', "tabs"), ('|', "bars")];
const MOST_COLUMNS: usize = 10_000;
/// The header is looked for among this many rows, when naming a file's separator.
const ROWS_SAMPLED: usize = 20;
/// Stands for quoted text in a row's [`bare`](Row::bare) form.
const QUOTED: char = '\0';

/// One row, which is several lines if a quoted cell has line breaks.
pub(super) struct Row<'a> {
    /// The line that it begins on, from 1.
    pub line: usize,
    pub text: &'a str,
}

impl Row<'_> {
    pub fn fault(&self, sentence: impl std::fmt::Display) -> Error {
        error!("line {} {sentence}", grouped(self.line))
    }

    /// The text with marks in place of whatever is quoted.
    pub fn bare(&self) -> String {
        let mut bare = String::new();
        let mut is_inside = false;
        let mut previous = None;
        for character in self.text.chars() {
            if character == '"' {
                is_inside = !is_inside;
                if is_inside && previous == Some('"') {
                    bare.push(QUOTED);
                }
            } else {
                bare.push(if is_inside { QUOTED } else { character });
            }
            previous = Some(character);
        }
        bare
    }

    /// Whether every quote opens a cell, closes one, or is doubled within one.
    fn has_sound_quotes(&self) -> bool {
        let pieces: Vec<&str> = self.text.split('"').collect();
        let is_sound = |(index, outside): (usize, &&str)| {
            let follows_cell = index == 0 || outside.starts_with(',');
            let precedes_cell = index + 1 == pieces.len() || outside.ends_with(',');
            outside.is_empty() || (follows_cell && precedes_cell)
        };
        pieces.len() % 2 == 1 && pieces.iter().enumerate().step_by(2).all(is_sound)
    }

    /// How many cells it has, and how many up to the last that is not empty.
    fn cells(&self) -> (usize, usize) {
        let bare = self.bare();
        let filled = bare.trim_end_matches(|c: char| c == ',' || c.is_whitespace());
        (bare.split(',').count(), if filled.is_empty() { 0 } else { filled.split(',').count() })
    }
}

/// A file whose rows all have the same cells.
pub(super) struct Outline<'a> {
    /// The header and then the data, without empty rows.
    pub rows: Vec<Row<'a>>,
    pub width: usize,
}

impl<'a> Outline<'a> {
    /// The text's lines must end in `\n` alone. An error is a clause to follow the file's name.
    pub fn of(text: &'a str) -> Result<Self> {
        let mut rows = split_rows(text)?;
        let Some(header) = rows.iter().position(|row| row.cells().1 > 0) else {
            bail!("it is empty; give it a first line with the columns' names.");
        };
        rows.drain(..header);
        let (header_cells, width) = rows[0].cells();
        // A table of one column writes a missing value as a pair of quotes.
        rows.retain(|row| row.cells().1 > 0 || (width == 1 && row.text == "\"\""));
        refuse_other_separators(&rows)?;
        if width > MOST_COLUMNS {
            bail!(
                "it has {} and the limit is {}; keep fewer.",
                counted(width, "column"),
                grouped(MOST_COLUMNS)
            );
        }
        for (index, row) in rows.iter().enumerate() {
            heed_stop();
            if !row.has_sound_quotes() {
                return Err(row.fault(
                    "has a quotation mark that does not enclose a whole cell; put the marks right beside the commas, and double any within the cell.",
                ));
            }
            let (cells, filled) = row.cells();
            if filled > width || (cells != width && cells != header_cells) {
                let cure = if index == 1 && cells > width {
                    "take out any title or note above the header, name every column, and quote text that holds a comma"
                } else {
                    "give every row one cell for each column, quote text that holds a comma, and take out any title or notes"
                };
                let cells = counted(cells, "cell");
                let columns = counted(width, "column");
                return Err(
                    row.fault(format!("has {cells}, but line {} names {columns}; {cure}.", rows[0].line))
                );
            }
        }
        Ok(Self { rows, width })
    }
}

fn split_rows(text: &str) -> Result<Vec<Row<'_>>> {
    let mut rows = Vec::new();
    let mut rest = text;
    let mut line = 1;
    while !rest.is_empty() {
        heed_stop();
        let end = row_end(rest);
        let text = &rest[..end];
        if !text.trim().is_empty() {
            rows.push(Row { line, text });
        }
        if rows.len() > MOST_ROWS + 1 {
            bail!("it has more than the limit of {} rows; split it.", grouped(MOST_ROWS));
        }
        line += 1 + text.matches('\n').count();
        rest = rest.get(end + 1..).unwrap_or_default();
    }
    Ok(rows)
}

/// The place of the first line break outside quotes.
fn row_end(text: &str) -> usize {
    let mut is_quoted = false;
    for (place, byte) in text.bytes().enumerate() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            b'\n' if !is_quoted => return place,
            _ => {}
        }
    }
    text.len()
}

fn refuse_other_separators(rows: &[Row]) -> Result<()> {
    let sample: Vec<String> = rows.iter().take(ROWS_SAMPLED).map(Row::bare).collect();
    let header = &sample[0];
    let commas = header.matches(',').count();
    let refusal =
        |name: &str| error!("its cells are separated by {name}; save it as CSV with commas between them.");
    for (separator, name) in OTHER_SEPARATORS {
        let in_header = header.matches(separator).count();
        let rows_with_it = sample.iter().filter(|row| row.contains(separator)).count();
        // A title hides the header, and then makes all that follows look like one column.
        let is_under_title = commas == 0 && sample.len() > 2 && 2 * rows_with_it >= sample.len();
        if (in_header >= commas.max(1) && 2 * rows_with_it > sample.len()) || is_under_title {
            return Err(refusal(name));
        }
    }
    let has_words = |row: &String| row.split_whitespace().count() > 1;
    let has_number = |row: &String| row.split_whitespace().any(|word| word.parse::<f64>().is_ok());
    if commas == 0
        && sample.len() > 1
        && sample.iter().all(has_words)
        && sample.iter().skip(1).any(has_number)
    {
        bail!(
            "its cells seem to be separated by spaces; save it as CSV with commas between them, or if it has one column, put that column's name in quotes."
        );
    }
    Ok(())
}
