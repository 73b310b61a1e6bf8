//! Lists that are stored once, however often the rules repeat them.

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use std::hash::{BuildHasher, Hash};
use std::ops::Range;

/// Lists end to end, each with an id. The empty list has the id 0.
pub(super) struct Pool<T> {
    items: Vec<T>,
    /// Where each list begins, and then where the last one ends.
    bounds: Vec<usize>,
    ids: HashTable<u32>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), bounds: vec![0, 0], ids: HashTable::new() }
    }
}

impl<T: Clone + Eq + Hash> Pool<T> {
    /// The list's id, and whether it is new.
    pub fn add(&mut self, list: &[T]) -> (u32, bool) {
        if list.is_empty() {
            return (0, false);
        }
        let hash = |list: &[T]| FixedState::default().hash_one(list);
        if let Some(&id) = self.ids.find(hash(list), |&id| self.get(id) == list) {
            return (id, false);
        }
        let id = self.bounds.len() as u32 - 1;
        self.items.extend_from_slice(list);
        self.bounds.push(self.items.len());
        let (items, bounds) = (&self.items, &self.bounds);
        self.ids
            .insert_unique(hash(list), id, |&id| hash(&items[bounds[id as usize]..bounds[id as usize + 1]]));
        (id, true)
    }

    /// Where the list lies among all the items.
    #[inline]
    pub fn span(&self, id: u32) -> Range<usize> {
        self.bounds[id as usize]..self.bounds[id as usize + 1]
    }

    pub fn get(&self, id: u32) -> &[T] {
        &self.items[self.span(id)]
    }

    /// All the lists, end to end. No list may be added after a change to them.
    pub fn items(&mut self) -> &mut [T] {
        &mut self.items
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + 2 * size_of_val(&self.bounds[..])
    }
}
