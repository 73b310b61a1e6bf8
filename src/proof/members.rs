//! Members of the set that an automaton stands for: the first few, or some at random.
//!
//! A table says which states can still accept after exactly so many more columns. A walk that keeps to
//! those states never meets a dead end, so each member costs only its own length.

use super::check::automaton::Automaton;

/// How many members of one length are looked at to find the first.
const MOST_LISTED: usize = 4096;
/// Every `u64` has fewer digits than this, in every numeration.
const MOST_DIGITS: usize = 96;

/// The order in which positions are called least: by their largest number, then as in a dictionary.
pub(super) fn by_size<T: Ord + Copy>(position: &[T]) -> (Option<T>, Vec<T>) {
    (position.iter().copied().max(), position.to_vec())
}

/// Knuth's linear congruential generator, so that every run makes the same choices.
#[derive(Default)]
pub(super) struct Dice(u64);

impl Dice {
    pub fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) % bound
    }
}

pub(super) struct Members<'a> {
    set: &'a Automaton,
    /// For each number of columns, the states that can accept after exactly that many.
    hopeful: Vec<Vec<bool>>,
}

impl<'a> Members<'a> {
    pub fn new(set: &'a Automaton) -> Self {
        Self { set, hopeful: vec![set.accepting.clone()] }
    }

    fn has_any_of_length(&mut self, length: usize) -> bool {
        while self.hopeful.len() <= length {
            let shorter = &self.hopeful[self.hopeful.len() - 1];
            let is_hopeful = |state| self.set.row(state).iter().any(|&next| shorter[next as usize]);
            self.hopeful.push((0..self.set.len()).map(is_hopeful).collect());
        }
        self.hopeful[length][0]
    }

    /// The columns after which `state` can still accept, with `left` more to come, and where they lead.
    fn ways_on(&self, state: usize, left: usize) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        let arrows = self.set.row(state).iter().map(|&next| next as usize).enumerate();
        arrows.filter(move |&(_, next)| self.hopeful[left][next])
    }

    /// A member of at most `length` digits, if there is one.
    pub fn random(&mut self, length: usize, dice: &mut Dice) -> Option<Vec<i128>> {
        if !self.has_any_of_length(length) {
            return None;
        }
        let mut state = 0;
        let mut columns = Vec::new();
        for left in (0..length).rev() {
            let ways = Vec::from_iter(self.ways_on(state, left));
            let (column, next) = ways[dice.below(ways.len() as u64) as usize];
            columns.push(column);
            state = next;
        }
        self.set.values(&columns)
    }

    /// The least members, up to `count` of them.
    pub fn first(&mut self, count: usize) -> Vec<Vec<i128>> {
        let mut found = Vec::new();
        for length in 0..MOST_DIGITS {
            if found.len() < count && self.has_any_of_length(length) {
                found = self.of_length(length);
            }
        }
        found.sort_by_key(|position| by_size(position));
        found.truncate(count);
        found
    }

    fn of_length(&self, length: usize) -> Vec<Vec<i128>> {
        let mut found = Vec::new();
        let mut waiting = vec![(0, Vec::new())];
        while let Some((state, columns)) = waiting.pop().filter(|_| found.len() < MOST_LISTED) {
            if columns.len() == length {
                found.extend(self.set.values(&columns));
                continue;
            }
            for (column, next) in self.ways_on(state, length - columns.len() - 1).rev() {
                waiting.push((next, [&columns[..], &[column]].concat()));
            }
        }
        found
    }
}
