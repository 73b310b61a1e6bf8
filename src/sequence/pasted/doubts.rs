//! Separators that could be read in two ways.

use super::line::{PastedLine, is_digits, is_separator};
use crate::base::{Error, Result, clipped};

const NO_BREAK_SPACES: [char; 2] = ['\u{a0}', '\u{2007}'];

pub(super) fn refuse(lines: &[PastedLine]) -> Result<()> {
    let has_commas = lines.iter().any(|line| line.text.contains([',', ';']));
    // The last line of a wrapped list may hold one number, but no other does.
    let is_ragged_column =
        lines.iter().rev().skip(1).any(|line| line.words.len() == 1 && is_digits(&line.words[0]));
    for (index, line) in lines.iter().enumerate() {
        let follows_comma = index > 0 && lines[index - 1].ends_in_comma();
        refuse_empty_cells(line, follows_comma)?;
        refuse_spaced_thousands(line, has_commas || is_ragged_column)?;
    }
    refuse_commas_in_numbers(lines)
}

fn one_or_several(line: &PastedLine, word: &str, inside: &str) -> Error {
    line.fault(format!(
        "\"{}\" could be one number or several; write each number without {inside} inside it, and separate all of them the same way.",
        clipped(word, 30)
    ))
}

/// Whether `word` is groups of thousands with `separators` between them.
fn is_grouped(word: &str, separators: &[char]) -> bool {
    let groups: Vec<&str> = word.split(separators).collect();
    (2..=7).contains(&groups.len())
        && groups.iter().all(|group| is_digits(group))
        && groups[0].len() <= 3
        && groups[1..].iter().all(|group| group.len() == 3)
}

/// Skipping the hole in `1,,3` would give every later term the wrong index.
fn refuse_empty_cells(line: &PastedLine, follows_comma: bool) -> Result<()> {
    let cells: Vec<&str> = line.text.trim_end_matches([',', ';', ' ']).split([',', ';']).collect();
    let has_digits = line.text.contains(|c: char| c.is_ascii_digit());
    let first_checked = usize::from(!follows_comma && line.number > 1);
    let is_empty = |cell: &str| cell.trim().is_empty();
    let mut row = line.text.trim_matches('|').split(['\t', '|']);
    if has_digits && (cells.into_iter().skip(first_checked).any(is_empty) || row.any(is_empty)) {
        return Err(
            line.fault("A number is missing between two separators; fill it in, or take one of them out.")
        );
    }
    Ok(())
}

/// `1 500, 2 500` or `1 to 1 500`, or the same with no-break spaces however the numbers are separated.
fn refuse_spaced_thousands(line: &PastedLine, has_other_separators: bool) -> Result<()> {
    let text = line.text.replace("..=", "-").replace(" to ", "-");
    let is_break = |c: char| is_separator(c) && !NO_BREAK_SPACES.contains(&c);
    let unbroken = text.split(|c| is_break(c) || c == '-').map(str::trim);
    let cells =
        text.split([',', ';', '\t', '-']).filter(|_| has_other_separators || text.contains(['\t', '-']));
    let mut doubtful = unbroken.filter(|word| is_grouped(word, &NO_BREAK_SPACES));
    let mut spaced = cells.map(str::trim).filter(|cell| is_grouped(cell, &[' ']));
    match doubtful.next().or_else(|| spaced.next()) {
        Some(word) => Err(one_or_several(line, word, "spaces")),
        None => Ok(()),
    }
}

/// `1,000, 2,000`, `1-1,500` and `1,5; 2,5` use the comma inside a number as well as, or instead of, between.
fn refuse_commas_in_numbers(lines: &[PastedLine]) -> Result<()> {
    let mut words = Vec::new();
    for line in lines {
        let pieces = line.text.split(|c: char| c.is_whitespace() || matches!(c, ';' | '-' | '=' | '|'));
        let trimmed = pieces.map(|word| word.trim_matches([',', '.']));
        words.extend(trimmed.filter(|word| !word.is_empty()).map(|word| (line, word)));
    }
    let mut tight = words.iter().filter(|(_, word)| word.contains(',')).peekable();
    let Some(&&(line, first)) = tight.peek() else { return Ok(()) };
    let has_semicolons = lines.iter().any(|line| line.text.contains(';'));
    // Numbers joined by commas alone are a list.
    if words.len() > 1 && (has_semicolons || tight.all(|(_, word)| is_grouped(word, &[',']))) {
        return Err(one_or_several(line, first, "commas"));
    }
    Ok(())
}
