//! A hash table of ids, by linear probing.
//!
//! In a large game nearly every look-up misses the cache. A general table takes those misses one at a
//! time. This one lets a batch of them be fetched at once.

use std::hint::black_box;

/// How many entries a guess looks at.
const NEARBY: usize = 4;

/// An entry holds one more than its id, or 0 if it is empty. The bits that no id needs hold part of the hash.
pub(crate) struct IdTable {
    /// Its length is a power of 2.
    entries: Vec<u32>,
    id_bits: u32,
    len: usize,
}

impl IdTable {
    /// A table that takes at least `count` ids, each below `ids_below`.
    pub fn new(count: usize, ids_below: usize) -> Self {
        let size = (count + count / 3 + 2).next_power_of_two().max(NEARBY);
        let id_bits = ((ids_below + 1).next_power_of_two() as u64 - 1).min(u32::MAX.into()) as u32;
        Self { entries: vec![0; size], id_bits, len: 0 }
    }

    #[inline]
    pub fn has_room_for(&self, id: u32) -> bool {
        self.len < self.entries.len() / 4 * 3 && id < self.id_bits
    }

    #[inline]
    fn tag(&self, hash: u64) -> u32 {
        (hash >> 32) as u32 & !self.id_bits
    }

    /// Starts fetching the entries of these hashes.
    #[inline]
    pub fn expect(&self, hashes: &[u64]) {
        let last = self.entries.len() - 1;
        black_box(hashes.iter().fold(0, |seen, &hash| seen ^ self.entries[hash as usize & last]));
    }

    /// A guess at the id with this hash. It takes no branch, so the next look-up need not wait for it.
    #[inline]
    pub fn likely(&self, hash: u64) -> u32 {
        let place = (hash as usize & (self.entries.len() - 1)).min(self.entries.len() - NEARBY);
        let tag = self.tag(hash);
        // Without the tag, a matching entry is one more than its id, and any other is larger.
        let nearby = self.entries[place..place + NEARBY].iter();
        nearby.fold(u32::MAX, |least, entry| least.min((entry ^ tag).wrapping_sub(1)))
    }

    #[inline]
    pub fn find(&self, hash: u64, is_wanted: impl Fn(u32) -> bool) -> Option<u32> {
        let last = self.entries.len() - 1;
        let mut place = hash as usize & last;
        loop {
            let entry = self.entries[place];
            if entry == 0 {
                return None;
            }
            let id = (entry & self.id_bits) - 1;
            if entry & !self.id_bits == self.tag(hash) && is_wanted(id) {
                return Some(id);
            }
            place = (place + 1) & last;
        }
    }

    /// There must be room for it.
    #[inline]
    pub fn insert(&mut self, hash: u64, id: u32) {
        let last = self.entries.len() - 1;
        let mut place = hash as usize & last;
        while self.entries[place] != 0 {
            place = (place + 1) & last;
        }
        self.entries[place] = self.tag(hash) | (id + 1);
        self.len += 1;
    }
}
