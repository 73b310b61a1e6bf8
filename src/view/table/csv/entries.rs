//! Giving a column of text its type. polars' own choice would turn the code 007 into 7, take NA for
//! text, and fail on the largest numbers that our tables hold.

use super::formulas::unguarded;
use crate::base::host::heed_stop;
use polars::prelude::{Column, NamedFrom, Series};

/// What R, pandas and spreadsheets write for a missing number.
const MISSING: [&str; 7] = ["", "NA", "N/A", "n/a", "#N/A", "null", "NULL"];

/// Whole numbers, floats or truth values if every entry is one or is missing, and otherwise text.
pub(super) fn typed(name: &str, entries: &[&str]) -> Column {
    let name = name.into();
    let series = if let Some(numbers) = all(entries, whole::<i64>) {
        Series::new(name, numbers)
    } else if let Some(numbers) = all(entries, whole::<u64>) {
        Series::new(name, numbers)
    } else if let Some(numbers) = all(entries, float) {
        Series::new(name, numbers)
    } else if let Some(truths) = all(entries, |entry| entry.to_lowercase().parse::<bool>().ok()) {
        Series::new(name, truths)
    } else {
        let texts = entries.iter().map(|entry| (!entry.is_empty()).then(|| unguarded(entry)));
        Series::new(name, Vec::from_iter(texts))
    };
    series.into()
}

/// Whether there is text at the top, and only numbers below it.
pub(super) fn is_headed(entries: &[&str]) -> bool {
    let [first, rest @ ..] = entries else { return false };
    !MISSING.contains(&first.trim()) && !is_number(first) && all(rest, float).is_some()
}

pub(super) fn is_number(entry: &str) -> bool {
    float(entry.trim()).is_some()
}

/// The place of an entry such as 1,050, if all the others are like it or are numbers.
pub(super) fn grouped_number(entries: &[&str]) -> Option<usize> {
    let is_grouped = |entry: &str| {
        let whole_part = entry.split('.').next().unwrap_or_default();
        let Some((_, groups)) = whole_part.split_once(',') else { return false };
        groups.split(',').all(|group| group.len() == 3) && is_number(&entry.replace(',', ""))
    };
    let is_numeric = |entry: &&str| MISSING.contains(&entry.trim()) || is_number(entry) || is_grouped(entry);
    let place = entries.iter().position(|entry| is_grouped(entry))?;
    entries.iter().all(is_numeric).then_some(place)
}

/// Whether the last entry is the sum of two or more above it.
pub(super) fn ends_in_total(entries: &[&str]) -> bool {
    let numbers = all(entries, float).unwrap_or_default();
    let [above @ .., Some(last)] = &numbers[..] else { return false };
    let sum: f64 = above.iter().flatten().sum();
    above.len() > 1 && (sum - last).abs() <= 1e-9 * last.abs()
}

/// Every entry as `read` takes it, if at least one is there and none is anything else.
fn all<T>(entries: &[&str], read: fn(&str) -> Option<T>) -> Option<Vec<Option<T>>> {
    let mut values = Vec::new();
    for entry in entries {
        heed_stop();
        let entry = entry.trim();
        values.push(if MISSING.contains(&entry) { None } else { Some(read(entry)?) });
    }
    values.iter().any(Option::is_some).then_some(values)
}

/// The entry with a plain minus sign, unless it is a code such as 007, which is not the number 7.
fn numeral(entry: &str) -> Option<std::borrow::Cow<'_, str>> {
    let digits = entry.trim_start_matches(['+', '-', '−']);
    if matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    Some(entry.strip_prefix('−').map_or(entry.into(), |size| format!("-{size}").into()))
}

fn whole<T: std::str::FromStr>(entry: &str) -> Option<T> {
    numeral(entry)?.parse().ok()
}

/// A whole number that a float would round is not one.
fn float(entry: &str) -> Option<f64> {
    let numeral = numeral(entry)?;
    let number: f64 = numeral.parse().ok()?;
    let size = numeral.trim_start_matches(['+', '-']);
    let is_rounded = size.len() > 15
        && size.bytes().all(|byte| byte.is_ascii_digit())
        && format!("{:.0}", number.abs()) != size;
    let is_spelled = ["NaN", "nan", "inf", "Inf"].contains(&size);
    (is_spelled || (number.is_finite() && !is_rounded)).then_some(number)
}
