//! Quoting a cell's lines in an error. There are no colours, so that every theme shows them well.

use crate::source::Source;
use std::ops::Range;

const MOST_LINES: usize = 6;

fn numbered(number: usize, line: &str) -> String {
    format!("{number:>4} | {}", line.trim_end())
}

/// The lines from `first` to `last`, without the middle if they are many.
pub fn lines(cell: &str, first: usize, last: usize) -> Vec<String> {
    let all = (1..).zip(cell.lines()).filter(|(number, _)| (first..=last).contains(number));
    let mut quoted: Vec<String> = all.map(|(number, line)| numbered(number, line)).collect();
    if quoted.len() > MOST_LINES {
        quoted.splice(MOST_LINES / 2..quoted.len() - MOST_LINES / 2, ["     | …".to_owned()]);
    }
    quoted
}

/// One line, with a mark and a label under these columns, which count characters from 1.
pub fn marked(cell: &str, number: usize, columns: Range<usize>, label: &str) -> Vec<String> {
    let line = cell.lines().nth(number.saturating_sub(1)).unwrap_or_default();
    let before = line.chars().take(columns.start.saturating_sub(1));
    let indent: String = before.map(|character| if character == '\t' { '\t' } else { ' ' }).collect();
    let end = columns.end.min(line.chars().count() + 1);
    let marks = "^".repeat(end.saturating_sub(columns.start).max(1));
    vec![numbered(number, line), format!("     | {indent}{marks} {label}").trim_end().to_owned()]
}

/// Like [`marked`], for a range of bytes within one line.
pub fn marked_at(source: &Source, range: Range<usize>) -> Vec<String> {
    let line_start = source.text[..range.start].rfind('\n').map_or(0, |offset| offset + 1);
    let column = 1 + source.text[line_start..range.start].chars().count();
    let width = source.text[range.clone()].chars().count();
    marked(&source.text, source.line_at(range.start), column..column + width, "")
}
