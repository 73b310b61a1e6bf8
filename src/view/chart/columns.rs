//! Named columns as plain vectors, which is all that plots and heat maps know of a table.

use crate::base::{Result, heed_stop, rounded};
use std::borrow::Cow;
use std::hash::Hash;

/// The level of a row that has no value.
pub(super) const MISSING: u32 = u32::MAX;
/// Past this size a float counts as infinite, so that the difference of two is always finite.
pub(super) const LARGEST: f64 = 1e300;
/// Up to here, a float holds every whole number and every half.
const EXACT: i128 = 1 << 50;

/// Numbers as offsets from an exact origin, so that neighbours near `u64::MAX` stay apart.
#[derive(Clone)]
pub(super) struct Numbers {
    pub origin: i128,
    /// NaN stands for a null or an infinity too.
    pub offsets: Vec<f64>,
    pub is_whole: bool,
}

/// A column's distinct values, and which of them each row has.
#[derive(Clone)]
pub(super) struct Levels {
    pub labels: Vec<String>,
    /// One for each label, if the column holds numbers.
    pub numbers: Option<Numbers>,
    /// Each an index into `labels`, or [`MISSING`].
    pub of_row: Vec<u32>,
}

/// A column's entries, each `None` where a row has no value.
pub(crate) enum Entries<'a> {
    Wholes(Vec<Option<i128>>),
    Reals(Vec<Option<f64>>),
    Truths(Vec<Option<bool>>),
    Texts(Texts<'a>),
    /// Lists or records, as they print.
    Nested(Texts<'a>),
}

/// They are read one by one, so that a column with too many is refused early.
pub(crate) type Texts<'a> = Box<dyn Iterator<Item = Option<Cow<'a, str>>> + 'a>;

/// The columns that a chart keeps, so that `by` can read another later.
pub(crate) trait Columns: Send + Sync {
    fn height(&self) -> usize;
    fn names(&self) -> Vec<&str>;
    fn entries(&self, name: &str) -> Result<Entries<'_>>;

    /// What it means that a heat map has no row for a cell.
    fn blank(&self) -> &'static str {
        "no value"
    }
}

impl Entries<'_> {
    /// The values in ascending order, or `None` if there are more than `most`.
    pub(super) fn levels(self, most: usize) -> Option<Levels> {
        Some(match self {
            Self::Wholes(wholes) => whole_levels(distinct(wholes.into_iter(), most)?),
            Self::Reals(reals) => {
                let keys = reals.into_iter().map(|real| finite(real).map(f64::to_bits));
                real_levels(distinct(keys, most)?)
            }
            Self::Truths(truths) => distinct(truths.into_iter(), most)?.sorted_by(Ord::cmp).into_words(),
            Self::Texts(texts) | Self::Nested(texts) => {
                distinct(texts, most)?.sorted_by(|a, b| natural_key(a).cmp(&natural_key(b))).into_words()
            }
        })
    }

    /// The same, but with texts in the order that they first appear.
    pub(super) fn levels_as_they_come(self, most: usize) -> Option<Levels> {
        match self {
            Self::Texts(texts) => distinct(texts, most).map(Distinct::into_words),
            other => other.levels(most),
        }
    }
}

fn finite(entry: Option<f64>) -> Option<f64> {
    // Adding zero makes −0 the same value as 0.
    entry.filter(|real| real.abs() <= LARGEST).map(|real| real + 0.0)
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

    pub fn real(entries: impl IntoIterator<Item = Option<f64>>) -> Self {
        let offsets = entries.into_iter().map(|entry| finite(entry).unwrap_or(f64::NAN)).collect();
        Self { origin: 0, offsets, is_whole: false }
    }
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
    Levels { labels, numbers: Some(Numbers::real(reals.into_iter().map(Some))), of_row: found.of_row }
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
