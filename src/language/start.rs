//! Where play begins when nobody has said: a race at its least numbers, and any other game at a modest size.

use super::moves::MoveLister;
use super::range::{MOST_LETTERS, Range, narrow, range_of};
use super::region::Region;
use super::rulebook::{MoveRule, widened};
use crate::base::{Result, bail};

/// How many positions, and moves from each, are looked at to tell a race.
const SAMPLES: u64 = 500;
/// How many positions are searched for one that is in play.
const MOST_SEARCHED: u64 = 2_000_000;
/// Any race is over before this.
const FAR: u64 = u64::MAX / 4;

impl MoveLister {
    /// A value that this number never passes after a move, as when it only remembers the last one.
    pub fn highest_reached(&self, axis: usize) -> u64 {
        let highest = |line: &MoveRule| {
            let mut ranges = [Range::ANY; MOST_LETTERS];
            let is_possible = narrow(&line.condition, &mut ranges);
            if is_possible { range_of(&line.targets[axis], &ranges).high } else { 0 }
        };
        self.book.moves.iter().map(highest).fold(0, i128::max).try_into().unwrap_or(u64::MAX)
    }

    /// A start from which the game draws well.
    pub fn usual_start(&self) -> Result<Vec<u64>> {
        let mut corner = match self.book.size() {
            1 => vec![30],
            2 => vec![14, 20],
            3 => vec![3, 4, 5],
            size => Vec::from_iter(1..=size as u64),
        };
        loop {
            let region = Region::up_to(self, &corner);
            corner.iter_mut().for_each(|number| *number *= 2);
            let is_last_try = corner.iter().product::<u64>() > MOST_SEARCHED;
            match region {
                Ok(region) if is_last_try || region.is_in_play(&region.start) => {
                    return Ok(region.true_start());
                }
                Err(_) if is_last_try => {
                    bail!(
                        "`where` allows no small position; say where play begins, in a line such as `start 1000000`."
                    )
                }
                _ => {}
            }
        }
    }
}

impl Region {
    /// The start of the race, if this is a part of one.
    fn true_start(self) -> Vec<u64> {
        let rising = self.rising();
        let far = self.start.iter().zip(&rising).map(|(&number, &rises)| if rises { FAR } else { number });
        let is_race = !self.is_in_play(&Vec::from_iter(far));
        self.start_of_race(&rising).filter(|_| is_race).unwrap_or(self.start)
    }

    /// The first position in play as the numbers that rise are counted up from 0.
    pub(super) fn start_of_race(&self, rising: &[bool]) -> Option<Vec<u64>> {
        let with = |least: u64| {
            let numbers = self.start.iter().zip(rising);
            Vec::from_iter(numbers.map(|(&last, &rises)| if rises { least.min(last) } else { last }))
        };
        (0..SAMPLES).map(with).find(|position| self.is_in_play(position))
    }

    /// For each number, whether some move raises it, and either none lowers it or no other number changes.
    pub(super) fn rising(&self) -> Vec<bool> {
        let mut raised = vec![false; self.corner.len()];
        let mut lowered = raised.clone();
        // A large prime scatters the samples, and reaches every position of a small board.
        let samples =
            (0..SAMPLES).filter_map(|index| self.allowed(u128::from(index) * 4_294_967_291 % self.count));
        for from in samples.filter(|from| self.ending(from, false).is_none()) {
            let mut seen = 0;
            // A mistake in the rules is the solver's to report.
            let _ = self.mover.each(&from, &mut |_, to| {
                for axis in 0..from.len() {
                    raised[axis] |= to[axis] > from[axis];
                    lowered[axis] |= to[axis] < from[axis];
                }
                seen += 1;
                seen < SAMPLES
            });
        }
        let changing = raised.iter().zip(&lowered).filter(|(raised, lowered)| **raised || **lowered).count();
        raised.iter().zip(&lowered).map(|(&raised, &lowered)| raised && (!lowered || changing == 1)).collect()
    }

    /// Whether the position is allowed, and has a move to another.
    pub(super) fn is_in_play(&self, position: &[u64]) -> bool {
        let mut has_move = false;
        if self.mover.book.allows(&widened(position)) && self.ending(position, false).is_none() {
            let listed = self.mover.each(position, &mut |_, to| {
                has_move |= to != position;
                !has_move
            });
            has_move |= listed.is_err();
        }
        has_move
    }
}
