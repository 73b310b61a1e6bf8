//! Giving each distinct position an id.
//!
//! A position is looked for first by its index in a [`Lattice`], and then by its hash. Either only suggests an id:
//! the position stored there is always compared, so a clash costs time and never gives a wrong answer.

use super::id_table::IdTable;
use super::lattice::Lattice;
use super::{Budget, Spent, weight};
use foldhash::quality::FixedState;
use std::hash::{BuildHasher, Hash};

const ABSENT: u32 = u32::MAX;
/// The index, and the solver's own notes on a position.
const OVERHEAD: u64 = 16;
/// A lattice may have this many points for each position.
const POINTS_EACH: usize = 3;
/// A search fills its box late, so a lattice may be far emptier while it is this small: 16 MB.
const SMALL_LATTICE: usize = 1 << 22;
const POINTS_EACH_WHILE_SMALL: usize = 512;
/// How many entries of a new table are fetched from memory together.
const AT_ONCE: usize = 32;

/// Each position is in `slots` if it was the first to have its index there, and otherwise in `hashed`.
pub(crate) struct Numbering<P> {
    pub positions: Vec<P>,
    lattice: Lattice,
    /// One more than an id, so that an empty slot is 0 and takes no memory until its page is used.
    slots: Vec<u32>,
    hashed: IdTable,
    /// Roughly the memory held.
    pub bytes: u64,
    pub budget: Budget,
}

fn hash<P: Hash>(position: &P) -> u64 {
    FixedState::default().hash_one(position)
}

impl<P: Eq + Hash> Numbering<P> {
    pub fn new(budget: Budget) -> Self {
        let lattice = Lattice::default();
        Self {
            positions: Vec::new(),
            lattice,
            slots: Vec::new(),
            hashed: IdTable::new(0, 0),
            bytes: 0,
            budget,
        }
    }

    /// Gives each position's id, or `ABSENT`. A loop over it reads the lattice only once.
    #[inline]
    fn finder(&self) -> impl Fn(&P) -> u32 {
        let lattice = self.lattice;
        let slots = &self.slots[..];
        let positions = &self.positions[..];
        move |position| {
            let id = slots.get(lattice.index(position)).map_or(ABSENT, |slot| slot.wrapping_sub(1));
            if positions.get(id as usize) == Some(position) { id } else { self.displaced_id(position) }
        }
    }

    // Inlined, it would crowd the lattice's loop out of the registers.
    #[inline(never)]
    fn displaced_id(&self, position: &P) -> u32 {
        self.hashed.find(hash(position), |id| self.positions[id as usize] == *position).unwrap_or(ABSENT)
    }

    pub fn id(&self, position: &P) -> Option<u32> {
        let id = if self.slots.is_empty() { self.displaced_id(position) } else { self.finder()(position) };
        Some(id).filter(|&id| id != ABSENT)
    }

    /// Appends each position's id, or `ABSENT` if it has none or a quick look misses it. Returns whether all were found.
    fn glance(&self, batch: &[P], ids: &mut Vec<u32>) -> bool {
        let first = ids.len();
        if self.slots.is_empty() {
            // Comparing in a loop of its own lets the entries, and then the positions, be fetched together.
            ids.extend(batch.iter().map(|position| self.hashed.likely(hash(position))));
            for (id, position) in ids[first..].iter_mut().zip(batch) {
                *id = if self.positions.get(*id as usize) == Some(position) { *id } else { ABSENT };
            }
        } else {
            ids.extend(batch.iter().map(self.finder()));
        }
        !ids[first..].contains(&ABSENT)
    }

    /// Appends an id for each position, a placeholder if it has none. Returns whether all had one.
    pub fn look_up(&self, batch: &[P], ids: &mut Vec<u32>) -> bool {
        let first = ids.len();
        if self.glance(batch, ids) {
            return true;
        }
        for (id, position) in ids[first..].iter_mut().zip(batch).filter(|(id, _)| **id == ABSENT) {
            let Some(found) = self.id(position) else { return false };
            *id = found;
        }
        true
    }

    /// Empties `batch`, appending an id for each position and numbering those that are new.
    pub fn number_all(&mut self, batch: &mut Vec<P>, ids: &mut Vec<u32>) -> Result<(), Spent> {
        let first = ids.len();
        if self.glance(batch, ids) {
            batch.clear();
        }
        for (index, position) in (first..).zip(batch.drain(..)) {
            if ids[index] == ABSENT {
                ids[index] = self.number(position).inspect_err(|_| ids.truncate(index))?;
            }
        }
        Ok(())
    }

    /// The position's id, which is the next free one if it has none yet.
    pub fn number(&mut self, position: P) -> Result<u32, Spent> {
        self.id(&position).map_or_else(|| self.add(position), Ok)
    }

    #[inline(never)]
    fn add(&mut self, position: P) -> Result<u32, Spent> {
        if self.positions.len() as u64 >= self.budget.positions {
            return Err(Spent::Positions);
        }
        let bytes = weight(&position);
        self.bytes += bytes + OVERHEAD;
        if bytes > self.budget.bytes_of_one {
            return Err(Spent::BytesOfOne);
        } else if self.bytes > self.budget.bytes {
            return Err(Spent::Bytes);
        }
        let id = self.positions.len() as u32;
        if !self.hashed.has_room_for(id) {
            self.index_afresh();
        }
        self.positions.push(position);
        if !self.takes_slot(id) {
            self.hashed.insert(hash(&self.positions[id as usize]), id);
        }
        Ok(id)
    }

    #[inline]
    fn takes_slot(&mut self, id: u32) -> bool {
        if self.slots.is_empty() {
            return false;
        }
        let index = self.lattice.index(&self.positions[id as usize]);
        let Some(slot @ 0) = self.slots.get_mut(index) else { return false };
        *slot = id + 1;
        true
    }

    /// Fits a new lattice if one will do. Growing so reads the positions in order, and never holds two indexes.
    #[inline(never)]
    fn index_afresh(&mut self) {
        let count = self.positions.len();
        let most = (POINTS_EACH * count).max(SMALL_LATTICE.min(POINTS_EACH_WHILE_SMALL * count));
        self.lattice = Lattice::around(&self.positions, most).unwrap_or_default();
        self.slots = Vec::new();
        self.hashed = IdTable::new(0, 0);
        if self.lattice.points == 0 {
            return self.hash_all();
        }
        self.slots = vec![0; self.lattice.points];
        let displaced: Vec<u32> = (0..count as u32).filter(|&id| !self.takes_slot(id)).collect();
        // The room that is left decides how soon this is done again.
        let room = count / 8 + 16;
        self.hashed = IdTable::new(displaced.len() + room, count + self.lattice.points + room);
        for id in displaced {
            self.hashed.insert(hash(&self.positions[id as usize]), id);
        }
    }

    fn hash_all(&mut self) {
        let count = self.positions.len();
        self.hashed = IdTable::new(count + 1, 2 * count + 2);
        for (first, some) in (0..count).step_by(AT_ONCE).zip(self.positions.chunks(AT_ONCE)) {
            let mut hashes = [0; AT_ONCE];
            for (hashed, position) in hashes.iter_mut().zip(some) {
                *hashed = hash(position);
            }
            self.hashed.expect(&hashes[..some.len()]);
            for (id, &hash) in (first as u32..).zip(&hashes[..some.len()]) {
                self.hashed.insert(hash, id);
            }
        }
    }
}
