//! Rows that are not what they stand in place of: data for a header, and headers or totals for data.
//! Each is known by its place and its numbers. Every column here begins with its name.

use super::entries::{is_missing, number};

const MOST_STRAYS: usize = 3;
const NO_HEADER: &str = "has numbers where the columns' names should be; put a line of names above it, or begin each name with a letter.";
const SECOND_HEADER: &str = "looks like a second header; take out any title, units or full marks, or if it is data, move it further down.";
const TOTALS: &str = "holds the totals or averages of the rows above, which would be counted twice; take it out, or if it is data, move it up.";

/// The index of the first doubtful row, and the rest of a sentence about it.
pub(super) fn stray(columns: &[Vec<&str>]) -> Option<(usize, &'static str)> {
    let height = columns.first()?.len();
    let repeats = |&row: &usize| columns.len() > 1 && columns.iter().all(|column| column[row] == column[0]);
    let is_summed = |&first: &usize| (first..height).all(|row| sums_up(columns, first, row));
    if let Some(row) = (1..height).find(repeats) {
        Some((row, "repeats the header; take it out."))
    } else if has_no_header(columns) {
        Some((0, NO_HEADER))
    } else if has_second_header(columns) || has_full_marks(columns) {
        Some((1, SECOND_HEADER))
    } else {
        Some(((height.saturating_sub(MOST_STRAYS).max(3)..height).find(is_summed)?, TOTALS))
    }
}

fn are_numbers(entries: &[&str]) -> bool {
    let mut present = entries.iter().filter(|entry| !is_missing(entry)).peekable();
    present.peek().is_some() && present.all(|entry| number(entry).is_some())
}

/// Numbers are names where they count up beside a name in words, as questions and years do.
fn has_no_header(columns: &[Vec<&str>]) -> bool {
    let numeric = columns.iter().filter(|column| are_numbers(column));
    let names: Vec<f64> = numeric.filter_map(|column| number(column[0])).collect();
    let [first, ..] = names[..] else { return false };
    let is_year = |name: &f64| name.fract() == 0.0 && (1900.0..2100.0).contains(name);
    let rises_evenly = |pair: &[f64]| pair[1] > pair[0] && pair[1] - pair[0] == names[1] - first;
    let counts_up = names.windows(2).all(rises_evenly) && (names.len() > 2 || names == [1.0, 2.0]);
    names.len() == columns.len() || !(counts_up || names.iter().all(is_year) || columns[0][0].is_empty())
}

/// Whether the first rows hold no number, and have a word above a column of numbers.
fn has_second_header(columns: &[Vec<&str>]) -> bool {
    let has_number = |&row: &usize| columns.iter().any(|column| number(column[row]).is_some());
    let Some(first) = (1..columns[0].len()).take(1 + MOST_STRAYS).find(has_number) else { return false };
    let has_word = |column: &&Vec<&str>| column[1..first].iter().any(|entry| !is_missing(entry));
    columns.iter().filter(has_word).any(|column| are_numbers(&column[first..]))
}

/// Whether the first row is labelled as full marks, or no score beats it and it is odd in two columns.
fn has_full_marks(columns: &[Vec<&str>]) -> bool {
    let [_, label, next, ..] = columns[0][..] else { return false };
    let says_so = ["possible", "maximum", "out of"].iter().any(|word| label.to_lowercase().contains(word));
    let is_top = |column: &Vec<&str>| column[2..].iter().all(|entry| number(entry) <= number(column[1]));
    let is_odd = |column: &&Vec<&str>| match is_missing(column[1]) {
        true => !column[2..].iter().any(|entry| is_missing(entry)),
        false => are_numbers(&column[2..]),
    };
    let (marks, others): (Vec<_>, Vec<_>) = columns.iter().partition(|column| number(column[1]).is_some());
    let is_indented = label.starts_with("  ") && !next.starts_with(' ');
    let stands_out = is_indented || others.into_iter().filter(is_odd).count() > 1;
    !marks.is_empty() && (says_so || (stands_out && marks.into_iter().all(is_top)))
}

/// Whether most of a row's numbers are the sum or the mean of those above the row `end`, and a cell of it
/// that is no number sets it apart from them.
fn sums_up(columns: &[Vec<&str>], end: usize, row: usize) -> bool {
    let has_digit = |text: &str| text.contains(|letter: char| letter.is_ascii_digit());
    let decimals = |entry: &str| entry.rsplit_once(['.', ',']).map_or(0, |(_, after)| after.len() as i32);
    let sets_apart = |column: &Vec<&str>| {
        let (above, entry) = (&column[1..end], column[row]);
        number(entry).is_none() && !(has_digit(entry) && has_digit(above[0])) && !above.contains(&entry)
    };
    if !columns.iter().any(sets_apart) {
        return false;
    }
    let (mut numbers, mut matches) = (0, 0);
    for column in columns {
        let (above, entry) = (&column[1..end], column[row]);
        let Some(value) = number(entry) else { continue };
        let terms: Vec<f64> = above.iter().filter_map(|entry| number(entry)).collect();
        let sum: f64 = terms.iter().sum();
        // A mean is shown to a few decimals, where the rows above may have none.
        let is_rounded = above.iter().all(|other| decimals(other) < decimals(entry)) || decimals(entry) > 1;
        let slack = if is_rounded { 0.51 / 10_f64.powi(decimals(entry)) } else { 1e-9 * value.abs() };
        let is_near = |result: f64| (result - value).abs() <= slack;
        let is_mean = is_near(sum / terms.len() as f64) && terms.iter().any(|&term| term != value);
        numbers += 1;
        matches += usize::from(is_mean || (is_near(sum) && !terms.contains(&value)));
    }
    2 * matches > numbers
}
