//! Guessing an automaton from a table, by the method of Trakhtenbrot and Barzdin: two beginnings of
//! a position are taken for one state if the table cannot tell them apart by any ending.

use crate::base::{Exhausted, Limited, Work};
use crate::language::numeration::Numeration;
use crate::proof::check::automaton::{Automaton, all_columns};
use crate::proof::table::{Tableau, each_position};

const MOST_STATES: usize = 1200;
const DEAD: u32 = 1;

/// The first columns of a position.
#[derive(Clone)]
struct Prefix {
    length: usize,
    /// For each number, the α and β for which it is worth α·U(m) + β·U(m + 1) before m more digits.
    worth: Vec<(u64, u64)>,
    /// For each number, whether its next digit must be 0.
    forced: Vec<bool>,
}

struct Learner<'a> {
    table: &'a Tableau,
    numeration: Numeration,
    places: Vec<u64>,
    /// The table holds every position of this many digits.
    depth: usize,
}

/// How many digits the numbers below `side` fill completely.
pub(super) fn depth(numeration: Numeration, side: u64) -> usize {
    numeration.places().take_while(|&place| place <= i128::from(side)).count() - 1
}

/// A guess at the lost positions, unless the table is plainly too small for one.
pub(super) fn learn(
    table: &Tableau,
    numeration: Numeration,
    depth: usize,
    work: &mut Work,
) -> Limited<Option<Automaton>> {
    let size = table.sides.len();
    let places = numeration.places().take(depth + 2).map(|place| place as u64).collect();
    let learner = Learner { table, numeration, places, depth };
    let columns = all_columns(numeration, size)?;
    let mut guess = Automaton::blank(numeration, &Vec::from_iter(0..size))?;
    let empty = Prefix { length: 0, worth: vec![(0, 0); size], forced: vec![false; size] };
    let mut states = vec![Some(empty), None];
    while let Some(state) = states.get(guess.len()).cloned() {
        let Some(prefix) = state else {
            guess.accepting.push(false);
            guess.arrows.extend(columns.iter().map(|_| DEAD));
            continue;
        };
        if prefix.length == depth || states.len() > MOST_STATES {
            return Ok(None);
        }
        guess.accepting.push(learner.is_lost(&prefix));
        for digits in &columns {
            let next = match learner.extended(&prefix, digits) {
                Some(longer) => learner.state_for(longer, &mut states, work)?,
                None => DEAD,
            };
            guess.arrows.push(next);
        }
    }
    guess.minimal(work).map(Some)
}

impl Learner<'_> {
    fn extended(&self, prefix: &Prefix, digits: &[usize]) -> Option<Prefix> {
        if prefix.forced.iter().zip(digits).any(|(&forced, &digit)| forced && digit > 0) {
            return None;
        }
        let advance = |(&(alpha, beta), &digit): (&(u64, u64), &usize)| match self.numeration {
            Numeration::Base(base) => (u64::from(base) * alpha + digit as u64, 0),
            Numeration::Metallic(p) => (beta + digit as u64, alpha + u64::from(p) * beta),
        };
        Some(Prefix {
            length: prefix.length + 1,
            worth: prefix.worth.iter().zip(digits).map(advance).collect(),
            forced: digits.iter().map(|&digit| self.numeration.forces_zero(digit)).collect(),
        })
    }

    fn state_for(&self, prefix: Prefix, states: &mut Vec<Option<Prefix>>, work: &mut Work) -> Limited<u32> {
        work.spend(states.len() + 16)?;
        for (number, known) in states.iter().enumerate() {
            if let Some(known) = known
                && known.forced == prefix.forced
                && self.are_alike(known, &prefix, work)?
            {
                return Ok(number as u32);
            }
        }
        states.push(Some(prefix));
        Ok(states.len() as u32 - 1)
    }

    /// The least position that begins so and has `left` more digits.
    fn corner(&self, prefix: &Prefix, left: usize) -> Vec<u64> {
        prefix
            .worth
            .iter()
            .map(|(alpha, beta)| alpha * self.places[left] + beta * self.places[left + 1])
            .collect()
    }

    /// How many values `left` more digits can add to a number.
    fn endings(&self, is_forced: bool, left: usize) -> u64 {
        match (is_forced, left) {
            (false, _) => self.places[left],
            (true, 0) => self.numeration.may_end_forcing().into(),
            (true, _) => self.places[left - 1],
        }
    }

    fn is_lost(&self, prefix: &Prefix) -> bool {
        let may_end = prefix.forced.iter().all(|&forced| self.endings(forced, 0) > 0);
        may_end && self.table.is_lost_inside(&self.corner(prefix, 0))
    }

    fn are_alike(&self, known: &Prefix, longer: &Prefix, work: &mut Work) -> Limited<bool> {
        let size = known.worth.len();
        let mut moved = [vec![0; size], vec![0; size]];
        for left in 0..=self.depth - longer.length {
            work.spend(24)?;
            let corners = [self.corner(known, left), self.corner(longer, left)];
            let side = |axis: usize| {
                let inside = self.table.sides[axis].saturating_sub(corners[0][axis].min(corners[1][axis]));
                self.endings(known.forced[axis], left).min(inside)
            };
            // The error is `None` where the two differ.
            let compared = each_position(&Vec::from_iter((0..size).map(side)), |ending| {
                for axis in 0..size {
                    moved[0][axis] = corners[0][axis] + ending[axis];
                    moved[1][axis] = corners[1][axis] + ending[axis];
                }
                work.spend(3).map_err(Some)?;
                if self.table.is_lost_inside(&moved[0]) == self.table.is_lost_inside(&moved[1]) {
                    Ok(())
                } else {
                    Err(None)
                }
            });
            match compared {
                Ok(()) => {}
                Err(None) => return Ok(false),
                Err(Some(Exhausted)) => return Err(Exhausted),
            }
        }
        Ok(true)
    }
}
