//! Giving each distinct position an id.

use super::budget::{Budget, Spent, weight};
use foldhash::fast::FixedState;
use hashbrown::HashTable;
use std::any::Any;
use std::hash::{BuildHasher, Hash};

/// The side of the grid that holds small numbers and pairs. Full, it takes 64 MB.
const SIDE: u64 = 1 << 12;
const ABSENT: u32 = u32::MAX;
/// The index, and the solver's own notes on a position.
const OVERHEAD: u64 = 16;

pub(super) struct Numbering<P> {
    pub positions: Vec<P>,
    /// Most games are on small numbers, whose ids a plain array finds several times as fast.
    grid: Vec<Vec<u32>>,
    hashed: HashTable<u32>,
    /// Roughly the memory held.
    pub bytes: u64,
    pub budget: Budget,
}

/// Where a small number or pair lives in the grid. The type tests vanish when optimised.
fn cell<P: Any>(position: &P) -> Option<(usize, usize)> {
    let position: &dyn Any = position;
    // A negative number becomes a huge one, and so is hashed.
    let small = |x: u64, y: u64| (x | y < SIDE).then_some((x as usize, y as usize));
    macro_rules! try_as {
        ($($integer:ty),+) => {$(
            if let Some(&(x, y)) = position.downcast_ref::<($integer, $integer)>() {
                return small(x as u64, y as u64);
            } else if let Some(&n) = position.downcast_ref::<$integer>() {
                return small(n as u64 / SIDE, n as u64 % SIDE);
            }
        )+};
    }
    try_as!(u64, i32, u32, i64, usize);
    None
}

fn hash<P: Hash>(position: &P) -> u64 {
    FixedState::default().hash_one(position)
}

impl<P: Any + Eq + Hash> Numbering<P> {
    pub fn new(budget: Budget) -> Self {
        Self { positions: Vec::new(), grid: Vec::new(), hashed: HashTable::new(), bytes: 0, budget }
    }

    /// Gives each position's id, or `ABSENT`. A loop over it reads the grid's address only once.
    #[inline]
    fn finder(&self) -> impl Fn(&P) -> u32 {
        let grid = &self.grid[..];
        move |position| match cell(position) {
            Some((x, y)) => grid.get(x).and_then(|column| column.get(y)).copied().unwrap_or(ABSENT),
            None => self.hashed_id(position),
        }
    }

    // Inlined, it would crowd the grid's loop out of the registers.
    #[inline(never)]
    fn hashed_id(&self, position: &P) -> u32 {
        let found = self.hashed.find(hash(position), |&id| self.positions[id as usize] == *position);
        found.copied().unwrap_or(ABSENT)
    }

    pub fn id(&self, position: &P) -> Option<u32> {
        Some(self.finder()(position)).filter(|&id| id != ABSENT)
    }

    /// Appends an id for each position, a placeholder if it has none. Returns whether all had one.
    pub fn look_up(&self, batch: &[P], ids: &mut Vec<u32>) -> bool {
        let first = ids.len();
        ids.extend(batch.iter().map(self.finder()));
        !ids[first..].contains(&ABSENT)
    }

    /// Empties `batch`, appending an id for each position and numbering those that are new.
    pub fn number_all(&mut self, batch: &mut Vec<P>, ids: &mut Vec<u32>) -> Result<(), Spent> {
        let first = ids.len();
        if self.look_up(batch, ids) {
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
        match cell(&position) {
            Some(cell) => place(&mut self.grid, cell, id),
            None => self.index(hash(&position), id),
        }
        self.positions.push(position);
        Ok(id)
    }

    fn index(&mut self, new_hash: u64, new_id: u32) {
        let rehash = |&id: &u32| hash(&self.positions[id as usize]);
        let full = self.hashed.len();
        if full == self.hashed.capacity() {
            // Growing by hand reads the positions in order, and never holds two indexes at once.
            self.hashed = HashTable::new();
            self.hashed.reserve(full + 1, rehash);
            for id in (0..new_id).filter(|&id| cell(&self.positions[id as usize]).is_none()) {
                self.hashed.insert_unique(rehash(&id), id, rehash);
            }
        }
        self.hashed.insert_unique(new_hash, new_id, rehash);
    }
}

fn place(grid: &mut Vec<Vec<u32>>, (x, y): (usize, usize), id: u32) {
    grid.resize_with(grid.len().max(x + 1), Vec::new);
    let column = &mut grid[x];
    column.resize(column.len().max((y + 1).next_power_of_two()), ABSENT);
    column[y] = id;
}
