//! Listing the moves from a position, by branch and prune over the letters that the mover chooses.
//!
//! Each letter starts with a range that holds every value. A range is narrowed by the conditions, dropped
//! if they cannot hold in it, and otherwise halved, until it is short enough to try value by value.
//! Narrowing never loses a legal choice and the halves cover the whole, so every move is met.

use super::batch::{Batch, MOST_ROWS};
use super::meaning::Divisor;
use super::prepared::Prepared;
use super::range::{MOST_LETTERS, Range, narrow, range_of, verdict};
use super::rulebook::{MOST_NUMBERS, Rulebook};
use super::term::Letter;
use super::words::position_label;
use crate::base::{Result, bail, grouped, heed_stop};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

/// How many choices one line may try from one position.
const MOST_TRIES: u64 = 4_000_000;
/// A range this short is tried value by value.
const SHORT: i128 = 12;
/// Where a line is not linear, a range this short is tried in batches.
const BATCHED: i128 = 8192;
/// A letter that can pass this is bounded by no position.
const BOUNDLESS: i128 = 1 << 72;
/// How many operations one line may take from one position.
const MOST_OPERATIONS: u64 = 400_000_000;
/// Narrowing takes about as long as this many evaluations.
const NARROWING: u64 = 5;

/// Receives a line's index and the position reached, and says whether to go on.
pub(crate) type OnMove<'a> = dyn FnMut(usize, &[u64]) -> bool + 'a;

/// Why a listing ended early.
enum Interruption {
    Asked,
    Boundless(Letter),
    TooMany,
    TooLarge,
    Undefined,
}

/// Rules that are ready to be played.
#[derive(Clone)]
pub(crate) struct MoveLister {
    pub book: Arc<Rulebook>,
    lines: Arc<[Prepared]>,
}

impl MoveLister {
    pub fn new(book: Arc<Rulebook>) -> Self {
        Self { lines: book.moves.iter().map(|line| Prepared::new(line, &book)).collect(), book }
    }

    /// Visits every move, perhaps more than once, and returns roughly how many operations that took.
    /// Endings are not asked. The error says why the moves cannot be listed, and the cure.
    pub fn each(&self, from: &[u64], visit: &mut OnMove) -> Result<u64> {
        self.list(from, Range::ANY.high, false, visit)
    }

    /// What each move leaves of one heap, where a part of 0 is no heap.
    pub fn splits(&self, heap: u64) -> Result<Vec<Vec<u64>>> {
        let mut from = vec![0; self.book.size()];
        from[0] = heap;
        let mut moves = Vec::new();
        self.each(&from, &mut |_, parts| {
            moves.push(parts.to_vec());
            true
        })?;
        Ok(moves)
    }

    /// Like [`each`](Self::each), but the mover may choose no number above `most`.
    pub fn each_up_to(&self, from: &[u64], most: i128, visit: &mut OnMove) -> Result<u64> {
        self.list(from, most, false, visit)
    }

    /// Like [`each`](Self::each), but a visit may be given many positions, one after another.
    pub fn in_batches(&self, from: &[u64], visit: &mut OnMove) -> Result<u64> {
        self.list(from, Range::ANY.high, true, visit)
    }

    fn list(&self, from: &[u64], most: i128, takes_batches: bool, visit: &mut OnMove) -> Result<u64> {
        let mut operations = 0;
        let mut ranges = [Range::ANY; MOST_LETTERS];
        let mut values = [0; MOST_LETTERS];
        for (letter, &number) in from.iter().enumerate() {
            values[letter] = number.into();
        }
        self.book.refuse_undefined(&values[..from.len()])?;
        for (index, (line, prepared)) in self.book.moves.iter().zip(self.lines.iter()).enumerate() {
            let ranges = &mut ranges[..line.names.len()];
            for (letter, range) in ranges.iter_mut().enumerate() {
                *range = if letter < from.len() {
                    Range::point(values[letter])
                } else {
                    Range { low: 0, high: most }
                };
            }
            let mut listing = Listing {
                index,
                prepared,
                takes_batches,
                values: &mut values,
                visit,
                tries: 0,
                operations: 0,
                found: 0,
            };
            let flow =
                if ranges.len() == from.len() { listing.attempt(false) } else { listing.explore(ranges) };
            operations += listing.operations;
            let (trouble, cure) = match flow {
                Continue(()) => continue,
                Break(Interruption::Asked) => break,
                Break(Interruption::Boundless(letter)) => {
                    let name = &line.names[letter];
                    (
                        format!("infinitely many choices of {name}"),
                        format!("bound it, as in `if {name} <= 10`"),
                    )
                }
                Break(Interruption::TooMany) => (
                    format!("too many choices to list (the limit is {})", grouped(MOST_TRIES)),
                    "use smaller numbers".to_owned(),
                ),
                Break(Interruption::Undefined) => {
                    return Err(Divisor::blame(
                        &prepared.divisors,
                        &line.clause,
                        &values[..line.names.len()],
                        from.len(),
                    ));
                }
                Break(Interruption::TooLarge) => {
                    ("a number past 2^64".to_owned(), "bound the game with `where`".to_owned())
                }
            };
            let from = if self.book.splits { &from[..1] } else { from };
            bail!("{} gives {trouble} from {}; {cure}.", line.clause.line.place, position_label(from));
        }
        Ok(operations)
    }
}

struct Listing<'a, 'v> {
    index: usize,
    takes_batches: bool,
    prepared: &'a Prepared,
    values: &'a mut [i128; MOST_LETTERS],
    visit: &'a mut OnMove<'v>,
    tries: u64,
    operations: u64,
    found: u64,
}

impl Listing<'_, '_> {
    /// Makes the move that the present values choose, if it is legal.
    fn attempt(&mut self, is_known_legal: bool) -> ControlFlow<Interruption> {
        self.tries += 1;
        if !self.prepared.is_linear {
            return self.attempt_by_ranges();
        }
        if !is_known_legal {
            self.operations += self.prepared.test_length;
            if !self.prepared.legal.holds(self.values) {
                return Continue(());
            }
        }
        self.operations += self.prepared.move_length;
        if self.operations > MOST_OPERATIONS {
            return Break(Interruption::TooMany);
        }
        let mut to = [0; MOST_NUMBERS];
        for (number, target) in to.iter_mut().zip(&self.prepared.targets) {
            let Ok(value) = target.value(self.values).try_into() else {
                return Break(Interruption::TooLarge);
            };
            *number = value;
        }
        self.reach(&to[..self.prepared.targets.len()])
    }

    /// The same where a value may be huge or missing. A range of one number is exact, and a wider one is neither.
    fn attempt_by_ranges(&mut self) -> ControlFlow<Interruption> {
        self.operations += NARROWING * self.prepared.test_length;
        let points = self.values.map(Range::point);
        match verdict(&self.prepared.legal, &points) {
            Some(true) => {}
            Some(false) => return Continue(()),
            None => return Break(Interruption::Undefined),
        }
        let mut to = [0; MOST_NUMBERS];
        for (number, target) in to.iter_mut().zip(&self.prepared.targets) {
            let range = range_of(target, &points);
            match range.low.try_into() {
                Ok(value) if range.width() == 0 => *number = value,
                Ok(_) => return Break(Interruption::Undefined),
                Err(_) => return Break(Interruption::TooLarge),
            }
        }
        self.reach(&to[..self.prepared.targets.len()])
    }

    /// The positions reached by the next `count` values of a letter, if machine integers can hold them.
    fn batch(&self, letter: Letter, count: usize, all_legal: bool) -> Option<Vec<u64>> {
        let batch = Batch { values: self.values, letter };
        let size = self.prepared.targets.len();
        let mut rows = vec![0; count * size];
        let column = &mut [0; MOST_ROWS][..count];
        for (axis, target) in self.prepared.targets.iter().enumerate() {
            batch.fill(target, column)?;
            // Only an illegal move has a negative number. A plain copy is much quicker than one with a stride.
            let numbers = column.iter().map(|&number| number as u64);
            if size == 1 {
                rows.iter_mut().zip(numbers).for_each(|(cell, number)| *cell = number);
            } else {
                rows[axis..].iter_mut().step_by(size).zip(numbers).for_each(|(cell, number)| *cell = number);
            }
        }
        if !all_legal {
            let flags = &mut [true; MOST_ROWS][..count];
            batch.sift(&self.prepared.legal, flags)?;
            let mut kept = 0;
            for row in (0..count).filter(|&row| flags[row]) {
                for axis in 0..size {
                    rows[kept + axis] = rows[row * size + axis];
                }
                kept += size;
            }
            rows.truncate(kept);
        }
        Some(rows)
    }

    fn attempt_in_batches(
        &mut self,
        letter: Letter,
        range: Range,
        all_legal: bool,
    ) -> ControlFlow<Interruption> {
        let mut low = range.low;
        while low <= range.high {
            let high = range.high.min(low + MOST_ROWS as i128 - 1);
            let count = (high - low + 1) as u64;
            self.values[letter] = low;
            if let Some(rows) = self.batch(letter, count as usize, all_legal) {
                self.tries += count;
                self.operations += count * self.prepared.test_length;
                let at_once = if self.takes_batches { usize::MAX } else { self.prepared.targets.len() };
                rows.chunks(at_once).try_for_each(|rows| self.reach(rows))?;
            } else {
                self.attempt_each(letter, Range { low, high }, all_legal)?;
            }
            low = high + 1;
        }
        Continue(())
    }

    fn reach(&mut self, to: &[u64]) -> ControlFlow<Interruption> {
        self.found += 1;
        if (self.visit)(self.index, to) { Continue(()) } else { Break(Interruption::Asked) }
    }

    /// Lists the moves whose letters lie in `ranges`. Each call halves a range or fixes a letter.
    fn explore(&mut self, ranges: &mut [Range]) -> ControlFlow<Interruption> {
        heed_stop();
        self.tries += NARROWING;
        self.operations += NARROWING * self.prepared.test_length;
        if self.tries > MOST_TRIES || self.operations > MOST_OPERATIONS {
            return Break(Interruption::TooMany);
        }
        if !narrow(&self.prepared.legal, ranges) {
            return Continue(());
        }
        let choices = self.prepared.targets.len()..ranges.len();
        for letter in choices.clone() {
            self.values[letter] = ranges[letter].low;
        }
        let open = choices.filter(|&letter| ranges[letter].width() > 0);
        let Some(letter) = open.clone().min_by_key(|&letter| ranges[letter].width()) else {
            return self.attempt(false);
        };
        let is_last = open.count() == 1;
        let range = ranges[letter];
        let all_legal = match verdict(&self.prepared.legal, ranges) {
            Some(false) => return Continue(()),
            certain => certain.is_some(),
        };
        if self.takes_batches && all_legal && is_last && self.leads_ever_further(letter, ranges) {
            return Break(Interruption::Boundless(letter));
        }
        if is_last && !self.prepared.is_linear && range.width() < BATCHED {
            return self.attempt_in_batches(letter, range, all_legal);
        }
        if is_last && range.width() <= SHORT {
            return self.attempt_each(letter, range, all_legal);
        }
        let has_one_result = self.prepared.targets.iter().all(|target| range_of(target, ranges).width() == 0);
        if all_legal && has_one_result {
            return self.attempt(true);
        }
        if all_legal && is_last && self.prepared.is_linear && range.width() < i128::from(MOST_TRIES) {
            return self.attempt_each(letter, range, true);
        }
        let flow = self.split(letter, ranges, has_one_result);
        match flow {
            Break(Interruption::TooMany | Interruption::TooLarge) if range.high > BOUNDLESS => {
                Break(Interruption::Boundless(letter))
            }
            _ => flow,
        }
    }

    /// Whether the letter has no bound, and takes some number of the position up with it.
    fn leads_ever_further(&self, letter: Letter, ranges: &[Range]) -> bool {
        ranges[letter].high > BOUNDLESS && {
            let mut far = ranges.to_vec();
            far[letter].low = BOUNDLESS;
            self.prepared.targets.iter().any(|target| range_of(target, &far).low > i128::from(u64::MAX))
        }
    }

    fn attempt_each(&mut self, letter: Letter, range: Range, all_legal: bool) -> ControlFlow<Interruption> {
        for value in range.low..range.high + 1 {
            self.values[letter] = value;
            self.attempt(all_legal)?;
        }
        Continue(())
    }

    /// Explores a letter's range in two pieces, the small values first.
    fn split(&mut self, letter: Letter, ranges: &[Range], has_one_result: bool) -> ControlFlow<Interruption> {
        let Range { low, high } = ranges[letter];
        let middle = low + ((high - low) / 2).min(low + SHORT);
        let found_before = self.found;
        for piece in [Range { low, high: middle }, Range { low: middle + 1, high }] {
            let mut copy = [Range::ANY; MOST_LETTERS];
            let copy = &mut copy[..ranges.len()];
            copy.copy_from_slice(ranges);
            copy[letter] = piece;
            self.explore(copy)?;
            if has_one_result && self.found > found_before {
                break;
            }
        }
        Continue(())
    }
}
