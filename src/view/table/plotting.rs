//! A table's columns as plain vectors, for charts.
//!
//! Polars is not optimised in any of our builds, so the common types are read from its buffers here.

#[cfg(not(target_arch = "wasm32"))]
use super::DataFrame;
#[cfg(not(target_arch = "wasm32"))]
use super::columns::named;
#[cfg(not(target_arch = "wasm32"))]
use super::columns::text;
use crate::base::error::Result;
use crate::base::host::heed_stop;
#[cfg(not(target_arch = "wasm32"))]
use polars::prelude::{ChunkedArray, DataType, PolarsNumericType, Series};
use std::hash::Hash;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// The level of a row that has no value.
pub(crate) const MISSING: u32 = u32::MAX;
/// Past this size a float counts as infinite, so that the difference of two is always finite.
pub(crate) const LARGEST: f64 = 1e300;
/// Up to here, a float holds every whole number and every half.
const EXACT: i128 = 1 << 50;

/// Numbers as offsets from an exact origin, so that neighbours near `u64::MAX` stay apart.
#[derive(Clone)]
pub(crate) struct Numbers {
    pub origin: i128,
    /// NaN stands for a null or an infinity too.
    pub offsets: Vec<f64>,
    pub is_whole: bool,
}

/// A column's distinct values, and which of them each row has.
#[derive(Clone)]
pub(crate) struct Levels {
    pub labels: Vec<String>,
    /// One for each label, if the column holds numbers.
    pub numbers: Option<Numbers>,
    /// Each an index into `labels`, or [`MISSING`].
    pub of_row: Vec<u32>,
}

/// A table that a chart keeps, so that `by` can read another column later. It is only ever read.
#[derive(Clone)]
#[cfg(not(target_arch = "wasm32"))]
pub(crate) struct Source(Arc<AssertUnwindSafe<DataFrame>>);

#[cfg(not(target_arch = "wasm32"))]
impl Source {
    pub fn new(table: &DataFrame) -> Self {
        Self(AssertUnwindSafe(table.clone()).into())
    }

    pub fn height(&self) -> usize {
        self.0.height()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.columns().iter().map(|column| column.name().as_str())
    }

    fn series(&self, name: &str) -> Result<&Series> {
        let column = named(&self.0, name)?;
        super::wrapped::refuse_wrapped(column)?;
        Ok(column.as_materialized_series())
    }

    /// Whether each entry is a list or a record.
    pub fn is_nested(&self, name: &str) -> Result<bool> {
        Ok(self.series(name)?.dtype().is_nested())
    }

    /// The column's numbers, or `None` if it holds something else.
    pub fn numbers(&self, name: &str) -> Result<Option<Numbers>> {
        let series = self.series(name)?;
        if series.dtype().is_integer() {
            return Ok(Some(Numbers::whole(&wholes(series)?)));
        }
        if series.dtype().is_float() {
            return Ok(Some(Numbers::real(reals(series)?)));
        }
        Ok(None)
    }

    /// The column's values as they first appear, or `None` if there are more than `most`.
    pub fn levels_as_they_come(&self, name: &str, most: usize) -> Result<Option<Levels>> {
        let series = self.series(name)?;
        if let Ok(texts) = series.str() {
            let entries = texts.downcast_iter().flat_map(|chunk| chunk.iter());
            return Ok(distinct(entries, most).map(Distinct::into_words));
        }
        if let Ok(flags) = series.bool() {
            let entries = flags.downcast_iter().flat_map(|chunk| chunk.iter());
            return Ok(distinct(entries, most).map(|found| found.sorted_by(Ord::cmp).into_words()));
        }
        let series = series.rechunk();
        let entries = series.iter().map(|value| (!value.is_null()).then(|| text(&value)));
        Ok(distinct(entries, most).map(Distinct::into_words))
    }

    /// The column's values in ascending order, or `None` if there are more than `most`.
    pub fn levels(&self, name: &str, most: usize) -> Result<Option<Levels>> {
        let series = self.series(name)?;
        if series.dtype().is_integer() {
            return Ok(distinct(wholes(series)?.into_iter(), most).map(whole_levels));
        }
        if series.dtype().is_float() {
            let keys = reals(series)?.into_iter().map(|real| (!real.is_nan()).then_some(real.to_bits()));
            return Ok(distinct(keys, most).map(real_levels));
        }
        Ok(self.levels_as_they_come(name, most)?.map(|levels| {
            let found = Distinct { values: levels.labels, of_row: levels.of_row };
            found.sorted_by(|a, b| natural_key(a).cmp(&natural_key(b))).into_words()
        }))
    }
}

impl Numbers {
    pub fn whole(entries: &[Option<i128>]) -> Self {
        let least = entries.iter().flatten().copied().min().unwrap_or(0);
        let greatest = entries.iter().flatten().copied().max().unwrap_or(0);
        let is_far_from_zero = least > EXACT || greatest < -EXACT;
        let origin = if is_far_from_zero && greatest - least < EXACT { least } else { 0 };
        let offset = |entry: &Option<i128>| entry.map_or(f64::NAN, |whole| (whole - origin) as f64);
        Self { origin, offsets: entries.iter().map(offset).collect(), is_whole: true }
    }

    fn real(offsets: Vec<f64>) -> Self {
        Self { origin: 0, offsets, is_whole: false }
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn entries<T: PolarsNumericType, U>(
    column: &ChunkedArray<T>,
    read: impl Fn(Option<T::Native>) -> U,
) -> Vec<U> {
    let mut entries = Vec::with_capacity(column.len());
    for chunk in column.downcast_iter() {
        heed_stop();
        let values = chunk.values().as_slice().iter();
        match chunk.validity() {
            Some(present) => {
                entries.extend(values.zip(present).map(|(&value, is)| read(is.then_some(value))))
            }
            None => entries.extend(values.map(|&value| read(Some(value)))),
        }
    }
    entries
}

#[cfg(not(target_arch = "wasm32"))]
fn wholes(series: &Series) -> Result<Vec<Option<i128>>> {
    Ok(match series.dtype() {
        DataType::UInt64 => entries(series.u64()?, |entry| entry.map(i128::from)),
        DataType::UInt32 => entries(series.u32()?, |entry| entry.map(i128::from)),
        DataType::Int32 => entries(series.i32()?, |entry| entry.map(i128::from)),
        _ => entries(series.strict_cast(&DataType::Int64)?.i64()?, |entry| entry.map(i128::from)),
    })
}

#[cfg(not(target_arch = "wasm32"))]
fn reals(series: &Series) -> Result<Vec<f64>> {
    // Adding zero makes −0 the same value as 0.
    let finite = |entry: Option<f64>| entry.filter(|real| real.abs() <= LARGEST).unwrap_or(f64::NAN) + 0.0;
    Ok(match series.dtype() {
        // As it prints, so that 0.1 is 0.1.
        DataType::Float32 => {
            entries(series.f32()?, |entry| finite(entry.and_then(|real| real.to_string().parse().ok())))
        }
        _ => entries(series.cast(&DataType::Float64)?.f64()?, finite),
    })
}

struct Distinct<T> {
    values: Vec<T>,
    of_row: Vec<u32>,
}

fn distinct<T: Hash + Eq + Clone>(
    entries: impl Iterator<Item = Option<T>>,
    most: usize,
) -> Option<Distinct<T>> {
    let mut found = Distinct { values: Vec::new(), of_row: Vec::new() };
    let mut levels = foldhash::HashMap::default();
    for entry in entries {
        heed_stop();
        let level = entry.map_or(MISSING, |value| {
            *levels.entry(value).or_insert_with_key(|value| {
                found.values.push(value.clone());
                found.values.len() as u32 - 1
            })
        });
        found.of_row.push(level);
        if found.values.len() > most {
            return None;
        }
    }
    Some(found)
}

impl<T> Distinct<T> {
    fn sorted_by(mut self, order: impl Fn(&T, &T) -> std::cmp::Ordering) -> Self {
        let mut numbered: Vec<(usize, T)> = self.values.into_iter().enumerate().collect();
        numbered.sort_by(|a, b| order(&a.1, &b.1));
        let mut ranks = vec![0; numbered.len()];
        for (rank, (level, _)) in (0..).zip(&numbered) {
            ranks[*level] = rank;
        }
        for level in self.of_row.iter_mut().filter(|level| **level != MISSING) {
            *level = ranks[*level as usize];
        }
        Self { values: numbered.into_iter().map(|(_, value)| value).collect(), of_row: self.of_row }
    }
}

impl<T: ToString> Distinct<T> {
    fn into_words(self) -> Levels {
        Levels { labels: self.values.iter().map(T::to_string).collect(), numbers: None, of_row: self.of_row }
    }
}

fn whole_levels(found: Distinct<i128>) -> Levels {
    let found = found.sorted_by(Ord::cmp);
    let numbers = Numbers::whole(&Vec::from_iter(found.values.iter().copied().map(Some)));
    Levels { numbers: Some(numbers), ..found.into_words() }
}

fn real_levels(found: Distinct<u64>) -> Levels {
    let found = found.sorted_by(|a, b| f64::from_bits(*a).total_cmp(&f64::from_bits(*b)));
    let reals: Vec<f64> = found.values.into_iter().map(f64::from_bits).collect();
    // Twelve digits hide the dust of a sum such as 0.1 + 0.2.
    let labels = reals.iter().map(|&real| rounded(real, 12)).collect();
    Levels { labels, numbers: Some(Numbers::real(reals)), of_row: found.of_row }
}

/// `real` to at most this many significant digits, with an exponent only if it is very large or small.
pub(crate) fn rounded(real: f64, digits: usize) -> String {
    heed_stop();
    let real: f64 = format!("{real:.*e}", digits - 1).parse().unwrap_or(real);
    if real == 0.0 || (1e-5..1e15).contains(&real.abs()) { real.to_string() } else { format!("{real:e}") }
}

/// Orders texts with their runs of digits as numbers, so that "heap 2" comes before "heap 10".
fn natural_key(text: &str) -> Vec<(usize, &[u8])> {
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let mut is_fraction = false;
    let mut key = Vec::new();
    for run in runs {
        let length = match run[0].is_ascii_digit() {
            true if is_fraction => 0,
            true => run.len(),
            false => usize::MAX,
        };
        key.push((length, run));
        is_fraction = run == b".";
    }
    key
}
