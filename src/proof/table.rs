//! Backward induction on a box of small positions, and on all that they reach.
//!
//! It is a depth-first search with its own stack. A position is won once a move to a lost one is seen, and
//! lost only when all its moves are known to be won. A move back to a position on the stack is reported as
//! a cycle, so no mark rests on a guess.

use crate::base::{Error, Exhausted, Work};
use crate::language::condition::{Condition, Order};
use crate::language::moves::MoveLister;
use crate::language::range::ceilings;
use crate::language::rulebook::{MOST_NUMBERS, Rulebook};
use crate::language::term::Term;
use foldhash::{HashMap, HashMapExt};

const MOST_CELLS: u64 = 1 << 24;
const MOST_OUTSIDE: usize = 1_800_000;
const MOST_WAITING: usize = 1 << 23;
/// The steps of work for judging a position, apart from its moves, and for looking outside the box.
const JUDGE: usize = 24;
const LOOK_OUTSIDE: usize = 24;
/// A sieve's marks lie all over a large table, so each of its steps counts as so many.
const SCATTERING: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum EntryState {
    Unknown,
    /// Waiting for the positions that it leads to.
    Open,
    Won,
    Lost,
}

/// Why a table could not be filled.
pub(super) enum Trouble {
    Exhausted,
    /// Play can go round these positions. The first is repeated at the end.
    Cycle(Vec<Vec<u64>>),
    /// The moves from some position cannot be listed, as this says.
    Unlistable(Error),
}

impl From<Exhausted> for Trouble {
    fn from(_: Exhausted) -> Self {
        Self::Exhausted
    }
}

/// After any trouble, what is known stays true, but nothing more may be solved.
pub(super) struct Tableau {
    mover: MoveLister,
    ceilings: Vec<u64>,
    /// How many values each number takes in the box.
    pub sides: Vec<u64>,
    cells: Vec<EntryState>,
    outside: HashMap<[u64; MOST_NUMBERS], EntryState>,
    /// The most that the mover may choose. With such a limit the table is good only for guessing.
    most_choice: Option<u64>,
    /// The steps of work for judging a position, with its endings.
    judging: usize,
    sieves: bool,
}

/// Every position in a box, in dictionary order, until `visit` fails.
pub(super) fn each_position<E>(
    sides: &[u64],
    mut visit: impl FnMut(&[u64]) -> Result<(), E>,
) -> Result<(), E> {
    if sides.contains(&0) {
        return Ok(());
    }
    let mut position = vec![0; sides.len()];
    loop {
        visit(&position)?;
        let Some(last) = (0..sides.len()).rfind(|&index| position[index] + 1 < sides[index]) else {
            return Ok(());
        };
        position[last] += 1;
        position[last + 1..].fill(0);
    }
}

/// The box of about `cells` positions that is as nearly a cube as the ceilings allow, and its side.
pub(super) fn box_of(ceilings: &[u64], cells: u64) -> (u64, Vec<u64>) {
    let sides =
        |side: u64| Vec::from_iter(ceilings.iter().map(|ceiling| ceiling.saturating_add(1).min(side)));
    let fits = |side: u64| sides(side).iter().fold(1_u64, |total, &side| total.saturating_mul(side)) <= cells;
    let side = (0..32).rev().fold(0, |side, bit| if fits(side | 1 << bit) { side | 1 << bit } else { side });
    let side = side.min(cells).max(2);
    (side, sides(side))
}

/// The moves within a box, reversed; if some line offers a choice, and each only adds to the numbers or takes from them.
fn backwards(book: &Rulebook, sides: &[u64]) -> Option<MoveLister> {
    let size = book.size();
    let mut book = book.moves.iter().any(|line| line.names.len() > size).then(|| book.clone())?;
    for line in &mut book.moves {
        let changes =
            Vec::from_iter((0..size).map(|letter| line.targets[letter].minus(&Term::letter(letter))));
        if changes.iter().any(|change| (0..size).any(|letter| change.mentions(letter))) {
            return None;
        }
        let before = |letter| Term::letter(letter).minus(changes.get(letter).unwrap_or(&Term::default()));
        line.targets = (0..size).map(before).collect();
        line.condition = line.condition.substituted(&before);
    }
    let is_inside = (0..size)
        .map(|letter| Order::Below.between(&Term::letter(letter), &Term::number(sides[letter].into())));
    book.allowed = Condition::all(is_inside.chain([book.allowed]));
    Some(MoveLister::new(book.into()))
}

fn padded<T: Copy + Default + From<u64>>(position: &[u64]) -> [T; MOST_NUMBERS] {
    let mut numbers = [T::default(); MOST_NUMBERS];
    for (padded, &number) in numbers.iter_mut().zip(position) {
        *padded = number.into();
    }
    numbers
}

impl Tableau {
    pub fn new(mover: &MoveLister) -> Self {
        Self {
            mover: mover.clone(),
            ceilings: ceilings(&mover.book),
            sides: vec![0; mover.book.size()],
            cells: Vec::new(),
            outside: HashMap::new(),
            most_choice: None,
            sieves: false,
            judging: JUDGE + mover.book.endings.iter().map(|ending| ending.condition.length()).sum::<usize>(),
        }
    }

    /// A table in which each lost position marks those that can move to it as won. Where few are lost, as in Wythoff's
    /// game, it grows many times larger for the same work. Play must be known to end.
    pub fn sieved(mover: &MoveLister) -> Self {
        Self { sieves: true, ..Self::new(mover) }
    }

    /// The table of the game in which no choice passes `most`.
    pub fn with_choices_up_to(mover: &MoveLister, most: u64) -> Self {
        Self { most_choice: Some(most), ..Self::new(mover) }
    }

    /// Solves the box of about `cells` positions, which must be no smaller than the last, and
    /// returns the side below which every position is now known.
    pub fn grow(&mut self, cells: u64, work: &mut Work) -> Result<u64, Trouble> {
        if cells > MOST_CELLS {
            return Err(Trouble::Exhausted);
        }
        let (side, sides) = box_of(&self.ceilings, cells);
        if sides == self.sides {
            return Ok(side);
        }
        let mut marks = Vec::new();
        let steps = 8 + self.mover.book.allowed.length();
        each_position(&sides, |position| work.spend(steps).map(|()| marks.push(self.mark(position))))?;
        self.cells = marks;
        self.sides.clone_from(&sides);
        let backwards = backwards(&self.mover.book, &sides).filter(|_| self.sieves);
        if backwards.is_some() {
            // A position that is marked is never judged, yet it takes time here and in what is guessed from the table.
            work.spend(2 * JUDGE * self.cells.len())?;
        }
        let mut waiting = Vec::new();
        each_position(&sides, |position| {
            if self.mark(position) == EntryState::Unknown && self.mover.book.allows(&padded::<i128>(position))
            {
                waiting.extend_from_slice(position);
            }
            self.settle(&mut waiting, work)?;
            match &backwards {
                Some(backwards) if self.is_lost_inside(position) => self.sieve(backwards, position, work),
                _ => Ok(()),
            }
        })?;
        Ok(side)
    }

    fn sieve(&mut self, backwards: &MoveLister, lost: &[u64], work: &mut Work) -> Result<(), Trouble> {
        let mut steps = 0;
        let listed = backwards.each(lost, &mut |_, from| {
            if self.mark(from) == EntryState::Unknown {
                steps += self.judging - JUDGE;
                if self.mover.book.ending(&padded::<i128>(from)).is_none() {
                    self.set(from, EntryState::Won);
                }
            }
            true
        });
        Ok(work.spend(SCATTERING * (steps + listed.map_err(Trouble::Unlistable)? as usize))?)
    }

    /// Solves one allowed position, and says whether it is lost.
    pub fn solve(&mut self, position: &[u64], work: &mut Work) -> Result<bool, Trouble> {
        self.settle(&mut position.to_vec(), work)?;
        Ok(self.mark(position) == EntryState::Lost)
    }

    /// Whether the position is lost, if it is allowed and has been solved.
    pub fn is_lost(&self, position: &[u64]) -> Option<bool> {
        match self.mark(position) {
            EntryState::Lost => Some(true),
            EntryState::Won => Some(false),
            EntryState::Unknown | EntryState::Open => None,
        }
    }

    /// Like [`is_lost`](Self::is_lost), but whatever is outside the box counts as not lost.
    pub fn is_lost_inside(&self, position: &[u64]) -> bool {
        self.index(position).is_some_and(|index| self.cells[index] == EntryState::Lost)
    }

    /// Raises the last number a little, if that reaches a lost position. Those may be too rare to meet by chance.
    pub fn slide_to_lost(&self, position: &mut [u64]) {
        let last = position.len() - 1;
        let end = (position[last] + 256).min(self.sides[last] - 1);
        while position[last] < end && !self.is_lost_inside(position) {
            position[last] += 1;
        }
    }

    /// A move to a position that is known to be lost.
    pub fn winning_move(&self, from: &[u64]) -> Option<Vec<u64>> {
        if self.mover.book.ending(&padded::<i128>(from)).is_some() {
            return None;
        }
        let mut found = None;
        let mut look = |_, to: &[u64]| {
            found = (self.mark(to) == EntryState::Lost).then(|| to.to_vec());
            found.is_none()
        };
        self.mover.each(from, &mut look).ok()?;
        found
    }

    #[inline]
    fn index(&self, position: &[u64]) -> Option<usize> {
        let mut index = 0;
        for (&number, &side) in position.iter().zip(&self.sides) {
            if number >= side {
                return None;
            }
            index = index * side + number;
        }
        Some(index as usize)
    }

    fn mark(&self, position: &[u64]) -> EntryState {
        match self.index(position) {
            Some(index) => self.cells[index],
            None if self.outside.is_empty() => EntryState::Unknown,
            None => self.outside.get(&padded(position)).copied().unwrap_or(EntryState::Unknown),
        }
    }

    fn set(&mut self, position: &[u64], mark: EntryState) {
        match self.index(position) {
            Some(index) => self.cells[index] = mark,
            None => drop(self.outside.insert(padded(position), mark)),
        }
    }

    /// Depth-first search, until no position is `waiting`. Their numbers follow each other in one list.
    fn settle(&mut self, waiting: &mut Vec<u64>, work: &mut Work) -> Result<(), Trouble> {
        let size = self.sides.len();
        while let Some(top) = waiting.len().checked_sub(size) {
            if waiting.len() > MOST_WAITING || self.outside.len() > MOST_OUTSIDE {
                return Err(Trouble::Exhausted);
            }
            let position: [u64; MOST_NUMBERS] = padded(&waiting[top..]);
            let position = &position[..size];
            if self.is_lost(position).is_none() {
                self.set(position, EntryState::Open);
                let Some(is_won) = self.judge(position, waiting, work)? else { continue };
                self.set(position, if is_won { EntryState::Won } else { EntryState::Lost });
            }
            waiting.truncate(top);
        }
        Ok(())
    }

    /// Whether the position is won; or `None`, after adding the positions that must be solved first.
    fn judge(
        &self,
        position: &[u64],
        waiting: &mut Vec<u64>,
        work: &mut Work,
    ) -> Result<Option<bool>, Trouble> {
        let book = &self.mover.book;
        work.spend(self.judging + if self.index(position).is_none() { 3 * LOOK_OUTSIDE } else { 0 })?;
        if let Some(is_win) = book.ending(&padded::<i128>(position)) {
            return Ok(Some(is_win != book.misere));
        }
        let already_waiting = waiting.len();
        let mut has_move = false;
        let mut is_won = false;
        let mut returns_to = None;
        let mut steps = 0;
        let mut look = |_, to: &[u64]| {
            has_move = true;
            if !self.outside.is_empty() && self.index(to).is_none() {
                steps += LOOK_OUTSIDE;
            }
            match self.mark(to) {
                EntryState::Lost => is_won = true,
                EntryState::Won => {}
                EntryState::Open => returns_to = Some(to.to_vec()),
                EntryState::Unknown if waiting.len() > MOST_WAITING => {}
                EntryState::Unknown => waiting.extend_from_slice(to),
            }
            !is_won
        };
        let listed = match self.most_choice {
            Some(most) => self.mover.each_up_to(position, most.into(), &mut look),
            None => self.mover.each(position, &mut look),
        };
        work.spend(steps + listed.map_err(Trouble::Unlistable)? as usize)?;
        match returns_to {
            _ if is_won => Ok(Some(true)),
            _ if waiting.len() > MOST_WAITING => Err(Trouble::Exhausted),
            _ if waiting.len() > already_waiting => Ok(None),
            Some(first) => Err(Trouble::Cycle(self.cycle(&first, waiting))),
            None => Ok(Some(book.misere && !has_move)),
        }
    }

    /// The open positions from `first` on. A position may wait twice, and is opened where it waits last.
    fn cycle(&self, first: &[u64], waiting: &[u64]) -> Vec<Vec<u64>> {
        let mut seen = foldhash::HashSet::default();
        let open =
            waiting.chunks(first.len()).rev().filter(|position| self.mark(position) == EntryState::Open);
        let later = open.filter(|position| seen.insert(*position)).take_while(|&position| position != first);
        let mut cycle = Vec::from_iter([first].into_iter().chain(later).chain([first]).map(<[u64]>::to_vec));
        cycle.reverse();
        cycle
    }
}
