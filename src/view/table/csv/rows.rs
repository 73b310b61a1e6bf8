//! The rows of a file, split at whichever separator gives them one length.

use crate::base::error::{Error, error};
use crate::base::host::heed_stop;
use crate::base::words::grouped;
use csv::StringRecord;

/// On a tie the last wins, since a comma is the likeliest to be part of a cell.
pub(super) const SEPARATORS: [u8; 4] = [b',', b'|', b'\t', b';'];
/// The separator and the header are looked for among this many rows.
pub(super) const ROWS_SAMPLED: usize = 30;

pub(super) struct Row<'a> {
    /// The line that it begins on, from 1.
    pub line: u64,
    pub cells: StringRecord,
    text: &'a str,
}

impl Row<'_> {
    pub fn fault(&self, sentence: impl std::fmt::Display) -> Error {
        error!("line {} {sentence}", grouped(self.line))
    }

    /// How many cells it has, up to the last that is not empty.
    pub fn extent(&self) -> usize {
        self.cells.len() - self.cells.iter().rev().take_while(|cell| cell.trim().is_empty()).count()
    }

    /// Whether each cell is in quotes, or `None` if a quote is stray: the parser would swallow text with it.
    pub fn quoting(&self) -> Option<Vec<bool>> {
        let mut rest = self.text;
        let is_quoted = |cell: &str| {
            let is_quoted = rest.starts_with('"');
            let after = if is_quoted { rest.strip_prefix(&quoted(cell)) } else { rest.strip_prefix(cell) };
            rest = after?.get(1..).unwrap_or_default();
            Some(is_quoted)
        };
        self.cells.iter().map(is_quoted).collect()
    }
}

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

pub(super) fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row<'_>> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    reader.into_records().map(move |cells| {
        heed_stop();
        let cells = cells.expect("text in memory, with rows of any length, always parses");
        let start = cells.position().expect("a parsed row has a position");
        let rest = &text[start.byte() as usize..];
        let text = rest.trim_start_matches('\n');
        Row { line: start.line() + (rest.len() - text.len()) as u64, text, cells }
    })
}

/// The commonest length above 1, and how many have it.
pub(super) fn commonest(lengths: &[usize]) -> (usize, usize) {
    let count = |length| lengths.iter().filter(|&&other| other == length).count();
    let lengths = lengths.iter().copied().filter(|&length| length > 1);
    lengths.map(|length| (count(length), length)).max().map_or((1, 0), |(count, length)| (length, count))
}

pub(super) fn separator(text: &str) -> u8 {
    let alike = |&separator: &u8| {
        let sound = rows(text, separator).take(ROWS_SAMPLED).filter(|row| row.quoting().is_some());
        let lengths: Vec<usize> = sound.map(|row| row.cells.len()).collect();
        let (_, count) = commonest(&lengths);
        // A rarer separator in a few rows is only text.
        (separator == b',' || 3 * count > lengths.len()).then_some(count)
    };
    SEPARATORS.into_iter().max_by_key(alike).unwrap_or(b',')
}
