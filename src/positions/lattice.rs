//! Packing a small position into an index, so that neighbours in a game are neighbours in memory.
//!
//! A position is read as the numbers that it feeds a hasher. Equal positions get equal indices, but
//! unequal ones may share one too, so whatever is found by an index must still be compared.

use std::hash::{Hash, Hasher};

const MOST_FIELDS: usize = 8;

/// A hasher that hands each number to a closure, with its place among them.
struct Fields<F> {
    count: usize,
    last: i64,
    take: F,
}

macro_rules! as_one_field {
    ($($method:ident: $number:ty),+) => {$(
        #[inline(always)]
        fn $method(&mut self, number: $number) {
            if self.count < MOST_FIELDS {
                (self.take)(self.count, number as i64);
            }
            self.count += 1;
            self.last = number as i64;
        }
    )+};
}

impl<F: FnMut(usize, i64)> Hasher for Fields<F> {
    fn finish(&self) -> u64 {
        self.count as u64
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        // An array of 64-bit numbers comes as its length, and then all its bytes at once.
        if let (words, []) = bytes.as_chunks()
            && words.len() as i64 == self.last
        {
            return words.iter().for_each(|&word| self.write_i64(i64::from_ne_bytes(word)));
        }
        if bytes.len() > MOST_FIELDS {
            self.count += bytes.len();
            return;
        }
        for &byte in bytes {
            self.write_u8(byte);
        }
    }

    as_one_field!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_usize: usize);
    as_one_field!(write_i8: i8, write_i16: i16, write_i32: i32, write_i64: i64, write_isize: isize);
}

/// The smallest box around some positions, with an index for each point in it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lattice {
    strides: [i64; MOST_FIELDS],
    /// What the strides give for the box's least corner.
    origin: i64,
    pub points: usize,
}

impl Lattice {
    /// `None` if it would have more than `most` points.
    pub fn around<P: Hash>(positions: &[P], most: usize) -> Option<Self> {
        let mut spans = [(i64::MAX, i64::MIN); MOST_FIELDS];
        for position in positions {
            let take = |field: usize, number: i64| {
                spans[field] = (spans[field].0.min(number), spans[field].1.max(number));
            };
            let mut fields = Fields { count: 0, last: 0, take };
            position.hash(&mut fields);
            if fields.count > MOST_FIELDS {
                return None;
            }
        }
        Self::spanning(spans, most)
    }

    fn spanning(spans: [(i64, i64); MOST_FIELDS], most: usize) -> Option<Self> {
        let mut lattice = Self { points: 1, ..Self::default() };
        for (field, (low, high)) in spans.into_iter().enumerate().rev().filter(|(_, span)| span.0 < span.1) {
            lattice.strides[field] = lattice.points as i64;
            lattice.origin = lattice.origin.wrapping_add(low.wrapping_mul(lattice.strides[field]));
            let span = usize::try_from(high.abs_diff(low)).ok()?.checked_add(1)?;
            lattice.points = lattice.points.checked_mul(span).filter(|&points| points <= most)?;
        }
        Some(lattice)
    }

    /// For a position outside the box this may be any number.
    #[inline(always)]
    pub fn index<P: Hash>(&self, position: &P) -> usize {
        let mut index = self.origin.wrapping_neg();
        let take =
            |field: usize, number: i64| index = index.wrapping_add(number.wrapping_mul(self.strides[field]));
        position.hash(&mut Fields { count: 0, last: 0, take });
        index as usize
    }
}
