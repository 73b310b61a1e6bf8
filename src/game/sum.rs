//! Several games side by side, by the Sprague–Grundy theorem.
//!
//! Each part plays as a Nim heap of its Grundy value, so the sum is lost exactly when the values' exclusive or
//! is 0. A winning move is one that makes it 0.

use super::{Id, MOST_LISTED, Outcome, Solution, Solved};
use crate::base::{Result, abridged, bail, debug_as_display, grouped, heed_stop, listed};
use std::collections::hash_map::{Entry, HashMap};
use std::fmt;

const MOST_PARTS: usize = 1_000_000;
const MOST_MOVES: u64 = 50_000_000;

/// Positions of one game played side by side: a move is made in any one of them, and whoever
/// has no move at all loses. Made by [`Solution::sum`].
///
/// ```
/// # use backsolve::prelude::*;
/// let heaps = subtraction(7, 1..=7).solve()?.sum([2, 2])?;
/// assert!(heaps.to_string().ends_with("the player to move loses."));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Sum<P> {
    solution: Solution<P>,
    found: Addends,
}

#[derive(Clone)]
struct Addends {
    parts: Vec<Id>,
    values: Vec<u64>,
    total: u64,
    /// Which part to move in, and to where.
    winning: Vec<(usize, Id)>,
}

impl<P> Solution<P> {
    /// Plays `positions` side by side.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let nim = subtraction(7, 1..=7).solve()?.sum([3, 4, 5])?;
    /// assert_eq!((nim.outcome(), nim.winning_moves()), (Outcome::Win, vec![vec![1, 4, 5]]));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Wherever [`grundy`](Self::grundy) is refused; past a million parts; or if the winning moves,
    /// each a whole list, would hold over 20 million positions.
    pub fn sum(&self, positions: impl IntoIterator<Item = P>) -> Result<Sum<P>> {
        let parts = positions.into_iter().take(MOST_PARTS + 1).map(|position| self.id(&position));
        Ok(Sum { solution: self.clone(), found: add(&self.solved, parts.collect::<Result<_>>()?)? })
    }
}

fn add(solved: &Solved, parts: Vec<Id>) -> Result<Addends> {
    if parts.len() > MOST_PARTS {
        bail!("A sum of more than {} positions is past the limit; give fewer.", grouped(MOST_PARTS));
    }
    let values: Vec<u64> = parts.iter().map(|&id| solved.grundy(id)).collect::<Result<_>>()?;
    let total = values.iter().fold(0, |total, value| total ^ value);
    let mut winning = Vec::new();
    // Equal parts have the same winning moves.
    let mut targets: HashMap<Id, Vec<Id>> = HashMap::new();
    let mut moves_seen = 0;
    for (index, (&id, value)) in parts.iter().zip(&values).enumerate() {
        if total == 0 {
            break;
        }
        if let Entry::Vacant(entry) = targets.entry(id) {
            moves_seen += solved.move_count(id)?;
            if moves_seen > MOST_MOVES {
                bail!(
                    "The parts of this sum pass the limit of {} moves; give fewer, or smaller ones.",
                    grouped(MOST_MOVES)
                );
            }
            entry.insert(moves_to_value(solved, id, value ^ total)?);
        }
        winning.extend(targets[&id].iter().map(|&next| (index, next)));
        if winning.len() * parts.len() > MOST_LISTED {
            bail!(
                "Listing the winning moves of {} parts would pass the limit of {} positions; leave out pairs of equal parts, which cancel.",
                grouped(parts.len()),
                grouped(MOST_LISTED)
            );
        }
    }
    Ok(Addends { parts, values, total, winning })
}

fn moves_to_value(solved: &Solved, from: Id, value: u64) -> Result<Vec<Id>> {
    let mut found = Vec::new();
    for next in solved.moves(from)? {
        heed_stop();
        if solved.grundy(next)? == value {
            found.push(next);
        }
    }
    Ok(found)
}

impl Addends {
    fn after(&self, &(index, next): &(usize, Id)) -> Vec<Id> {
        let mut parts = self.parts.clone();
        parts[index] = next;
        parts
    }
}

impl<P> Sum<P> {
    /// Returns the sum's outcome for the player about to move.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let heaps = subtraction(7, 1..=7).solve()?.sum([1, 2, 3])?;
    /// assert_eq!(heaps.outcome(), Outcome::Loss);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn outcome(&self) -> Outcome {
        Outcome::won_if(self.found.total != 0)
    }

    /// The exclusive or of the parts' Grundy values.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let heaps = subtraction(7, 1..=7).solve()?.sum([3, 4, 5])?;
    /// assert_eq!(heaps.grundy(), 3 ^ 4 ^ 5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn grundy(&self) -> u64 {
        self.found.total
    }

    /// Every winning move, as the whole list of positions after it.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let heaps = subtraction(7, 1..=7).solve()?.sum([2, 7])?;
    /// assert_eq!(heaps.winning_moves(), [[2, 2]]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn winning_moves(&self) -> Vec<Vec<P>> {
        self.found
            .winning
            .iter()
            .map(|change| self.solution.positions_of(&self.found.after(change)))
            .collect()
    }
}

impl<P> fmt::Display for Sum<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Addends { parts, values, total, winning } = &self.found;
        let told =
            |parts: &[Id]| format!("[{}]", abridged(parts, 12, ", ", |&id| self.solution.solved.name(id)));
        write!(
            f,
            "{} has Grundy values [{}], whose exclusive or is {total}: ",
            told(parts),
            abridged(values, 12, ", ", u64::to_string)
        )?;
        if *total == 0 {
            return f.write_str("the player to move loses.");
        }
        let shown = winning.iter().take(10).map(|change| told(&self.found.after(change)));
        let moves = listed(shown.chain(winning.iter().skip(10).map(|_| String::new())), "or");
        write!(f, "the player to move wins by moving to {moves}.")
    }
}

debug_as_display!(Sum<P>);
