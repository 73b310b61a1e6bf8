//! Rows that are not what they stand in place of: data for a header, and headers or totals for data.
//! Each is known by its place and its numbers. Every column here begins with its name.

use super::entries::{is_missing, number};
use crate::base::words::clipped;

const MOST_STRAYS: usize = 3;

/// The index of the first doubtful row, and the rest of a sentence about it.
pub(super) fn stray(columns: &[Vec<&str>]) -> Option<(usize, String)> {
    let height = columns.first()?.len();
    let repeats = |&row: &usize| columns.len() > 1 && columns.iter().all(|column| column[row] == column[0]);
    if let Some(row) = (1..height).find(repeats) {
        return Some((row, "repeats the header; take it out.".to_owned()));
    }
    if has_no_header(columns) {
        let cure = "put a line with the columns' names above it, or begin each name with a letter";
        return Some((0, format!("has numbers where the columns' names should be; {cure}.")));
    }
    if let Some(word) = second_header(columns).or_else(|| full_marks(columns)) {
        let cure = "take out any title, units or full marks, or if it is data, move it further down";
        return Some((
            1,
            format!("looks like a second header, with \"{}\"; {cure}.", clipped(word.trim(), 30)),
        ));
    }
    let is_summed = |&first: &usize| (first..height).all(|row| sums_up(columns, first, row));
    let row = (height.saturating_sub(MOST_STRAYS).max(3)..height).find(is_summed)?;
    let cure = "take it out, or if it is data, move it further up";
    Some((
        row,
        format!("holds the totals or averages of the rows above, which would be counted twice; {cure}."),
    ))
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
    let are_years = names.iter().all(|name| name.fract() == 0.0 && (1900.0..2100.0).contains(name));
    let has_even_steps =
        names.windows(2).all(|pair| pair[1] - pair[0] == names[1] - first && pair[1] > pair[0]);
    let counts_up = has_even_steps && (names.len() > 2 || names == [0.0, 1.0] || names == [1.0, 2.0]);
    let has_years_below =
        columns.iter().any(|column| column.get(1).and_then(|entry| number(entry)) >= Some(1900.0));
    names.len() == columns.len()
        || !(counts_up || (are_years && !has_years_below) || columns[0][0].is_empty())
}

/// A word above a column of numbers, in first rows that hold no number.
fn second_header<'a>(columns: &[Vec<&'a str>]) -> Option<&'a str> {
    let has_number = |&row: &usize| columns.iter().any(|column| number(column[row]).is_some());
    let first = (1..columns[0].len()).take(1 + MOST_STRAYS).find(has_number)?;
    let numeric = columns.iter().filter(|column| are_numbers(&column[first..]));
    numeric.flat_map(|column| &column[1..first]).copied().find(|entry| !is_missing(entry))
}

/// The label of a first row that no score exceeds, and that is unlike the other rows in two ways.
fn full_marks<'a>(columns: &[Vec<&'a str>]) -> Option<&'a str> {
    let label = *columns[0].get(1).filter(|_| columns[0].len() > 2)?;
    let words = label.trim().to_lowercase();
    let says_so = ["possible", "maxim", "max ", "out of"].iter().any(|word| words.contains(word));
    let mut oddities =
        2 * usize::from(says_so || (label.starts_with("  ") && !columns[0][2].starts_with(' ')));
    let mut has_marks = false;
    for column in columns {
        match number(column[1]) {
            Some(top) if column[2..].iter().any(|entry| number(entry) > Some(top)) && !says_so => {
                return None;
            }
            Some(_) => has_marks = true,
            None if is_missing(column[1]) => {
                oddities += usize::from(!column[2..].iter().any(|entry| is_missing(entry)))
            }
            None => oddities += usize::from(are_numbers(&column[2..])),
        }
    }
    (has_marks && oddities >= 2).then_some(label)
}

/// Whether most numbers in a row are the sum or the mean of those above the row `end`, and it has no
/// label like theirs.
fn sums_up(columns: &[Vec<&str>], end: usize, row: usize) -> bool {
    let (mut numbers, mut matches, mut is_set_apart) = (0, 0, false);
    for column in columns {
        let (above, entry) = (&column[1..end], column[row]);
        let Some(value) = number(entry) else {
            let has_digit = |text: &str| text.contains(|letter: char| letter.is_ascii_digit());
            is_set_apart |= !(above.contains(&entry) || (has_digit(entry) && has_digit(above[0])));
            continue;
        };
        let terms: Vec<f64> = above.iter().filter_map(|entry| number(entry)).collect();
        let sum: f64 = terms.iter().sum();
        // A mean is shown to a few decimals, where the rows above may have none.
        let decimals =
            |entry: &str| entry.rsplit_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len() as i32);
        let is_rounded = above.iter().all(|other| decimals(other) < decimals(entry)) || decimals(entry) > 1;
        let slack = if is_rounded { 0.51 / 10_f64.powi(decimals(entry)) } else { 1e-9 * value.abs() };
        let is_mean =
            (sum / terms.len() as f64 - value).abs() <= slack && terms.iter().any(|&term| term != value);
        let is_sum = (sum - value).abs() <= slack && terms.iter().filter(|&&term| term != 0.0).count() > 1;
        numbers += 1;
        matches += usize::from(is_sum || is_mean);
    }
    is_set_apart && 2 * matches > numbers
}
