//! Giving a column of text its type. polars' own choice would turn the code 007 into 7, take NA for
//! text, and fail on the largest numbers that our tables hold.

use super::formulas::unguarded;
use crate::base::host::heed_stop;
use polars::prelude::{NamedFrom, Series};
use std::borrow::Cow;

/// What R, pandas and spreadsheets write for a missing number.
const MISSING: [&str; 7] = ["", "NA", "N/A", "n/a", "#N/A", "null", "NULL"];

/// The mark before the decimals, and the one between thousands.
type Marks = [char; 2];
const POINT: Marks = ['.', ','];
const COMMA: Marks = [',', '.'];

pub(crate) fn is_missing(entry: &str) -> bool {
    MISSING.contains(&entry.trim())
}

/// The entry as a number, with either decimal mark.
pub(crate) fn number(entry: &str) -> Option<f64> {
    float(entry, POINT).or_else(|| float(entry, COMMA))
}

/// Whole numbers, floats or truth values if every entry is one or is missing, and otherwise text. The error
/// is the place of an entry such as 1,050, which nothing in the column or the file's `separator` settles.
pub(super) fn typed(entries: &[&str], separator: u8) -> Result<Series, usize> {
    let marked = |mark: char| entries.iter().position(|entry| entry.contains(mark));
    let reads = |marks| all(entries, |entry| float(entry, marks)).is_some();
    // Semicolons are used where the comma marks decimals.
    let (usual, unusual) = if separator == b';' { (COMMA, POINT) } else { (POINT, COMMA) };
    let marks = match marked(usual[1]) {
        Some(place) if reads(usual) && reads(unusual) => return Err(place),
        Some(_) if !reads(usual) => unusual,
        _ => usual,
    };
    let name = "".into();
    Ok(if let Some(numbers) = all(entries, |entry| numeral(entry, marks)?.parse::<i64>().ok()) {
        Series::new(name, numbers)
    } else if let Some(numbers) = all(entries, |entry| numeral(entry, marks)?.parse::<u64>().ok()) {
        Series::new(name, numbers)
    } else if let Some(numbers) = all(entries, |entry| float(entry, marks)) {
        Series::new(name, numbers)
    } else if let Some(truths) = all(entries, |entry| entry.trim().to_lowercase().parse::<bool>().ok()) {
        Series::new(name, truths)
    } else {
        texts(entries)
    })
}

pub(super) fn texts(entries: &[&str]) -> Series {
    let texts = entries.iter().map(|entry| (!entry.is_empty()).then(|| unguarded(entry)));
    Series::new("".into(), Vec::from_iter(texts))
}

/// Every entry as `read` takes it, if at least one is there and none is anything else.
fn all<T>(entries: &[&str], read: impl Fn(&str) -> Option<T>) -> Option<Vec<Option<T>>> {
    let value = |entry: &&str| {
        heed_stop();
        if is_missing(entry) { Some(None) } else { read(entry).map(Some) }
    };
    let values: Vec<Option<T>> = entries.iter().map(value).collect::<Option<_>>()?;
    values.iter().any(Option::is_some).then_some(values)
}

/// The entry as Rust writes a number, unless it is a code such as 007, which is not the number 7.
fn numeral(entry: &str, [decimals, thousands]: Marks) -> Option<Cow<'_, str>> {
    let entry = entry.trim();
    let digits = entry.trim_start_matches(['+', '-', '−']);
    if matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    let gaps = [thousands, '\u{a0}', '\u{202f}', '’'];
    if entry.is_ascii() && !entry.contains([thousands, ',']) {
        return Some(entry.into());
    }
    let (whole, fraction) = digits.split_once(decimals).unwrap_or((digits, ""));
    let is_grouped = |(first, others): (&str, &str)| {
        (1..=3).contains(&first.len()) && first != "0" && others.split(gaps).all(|group| group.len() == 3)
    };
    (whole.split_once(gaps).is_none_or(is_grouped) && !fraction.contains(gaps))
        .then(|| entry.replace(gaps, "").replace(decimals, ".").replace('−', "-").into())
}

/// A whole number that a float would round is not one.
fn float(entry: &str, marks: Marks) -> Option<f64> {
    if let Some(percent) = entry.trim_end().strip_suffix('%') {
        return format!("{}e-2", numeral(percent, marks)?).parse().ok();
    }
    let numeral = numeral(entry, marks)?;
    let number: f64 = numeral.parse().ok()?;
    let size = numeral.trim_start_matches(['+', '-']);
    let is_rounded = size.len() > 15
        && size.bytes().all(|byte| byte.is_ascii_digit())
        && format!("{:.0}", number.abs()) != size;
    let is_spelled = ["NaN", "nan", "inf", "Inf"].contains(&size);
    (is_spelled || (number.is_finite() && !is_rounded)).then_some(number)
}
