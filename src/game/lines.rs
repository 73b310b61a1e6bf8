//! Counting lines of play without listing them.
//!
//! The ways to reach a position are the sum of the ways to reach those that move to it. Positions are taken in
//! the reverse of a depth-first finishing order, so each has its whole count before it passes that on.

use super::{Count, Id, Solution, Solved};
use crate::base::{Error, Progress, Result, bail, error, grouped, heed_stop};
use dashu_int::UBig;
use dashu_int::ops::BitTest;
use foldhash::{HashMap, HashMapExt};

const MOST_STOPS: usize = 5_000_000;
const MOST_MOVES: usize = 50_000_000;
/// Counts can have millions of digits, and adding them is then the whole cost.
const MOST_BITS_ADDED: u64 = 1 << 39;

/// A position, and a flag for whoever needs to know whose turn it is.
pub(super) type Stop = (Id, bool);

/// Decides where lines go. `line` is the play so far, and ends at the position in question.
pub(super) trait Guide {
    /// Called once for each distinct stop.
    fn next(&mut self, line: &[Stop]) -> Result<Vec<Stop>>;
    /// The line has come back to one of its own stops, where it is counted as ending.
    fn repeats(&mut self, line: &[Stop]) -> Result<()>;
}

/// Stands in a list of moves for one that closes a cycle.
const REPEAT: u32 = u32::MAX;

fn too_large() -> Error {
    error!(
        "Following every line would pass the limit of {} positions or {} moves; ask about a smaller game.",
        grouped(MOST_STOPS),
        grouped(MOST_MOVES)
    )
}

fn too_long() -> Error {
    error!(
        "The count is so long that adding it up would pass the limit of {} bits added; ask about a smaller game.",
        grouped(MOST_BITS_ADDED)
    )
}

pub(super) fn count_lines(solved: &Solved, start: Stop, guide: &mut dyn Guide) -> Result<Count> {
    if solved.shortest_play(start.0) > MOST_STOPS as u64 {
        return Err(too_large());
    }
    let (moves, finish_order) = survey(start, guide)?;
    // Counting forwards lets each count be dropped as soon as it is passed on.
    let mut ways = vec![UBig::ZERO; moves.len()];
    ways[0] = 1_u8.into();
    let (mut total, mut bits_added) = (UBig::ZERO, 0);
    for index in finish_order.into_iter().rev() {
        heed_stop();
        let (here, moves) = (std::mem::take(&mut ways[index]), &moves[index]);
        if moves.is_empty() {
            total += &here;
        }
        for &next in moves {
            *ways.get_mut(next as usize).unwrap_or(&mut total) += &here;
        }
        bits_added += here.bit_len() as u64 * moves.len() as u64;
        if bits_added > MOST_BITS_ADDED {
            return Err(too_long());
        }
    }
    Ok(Count(total))
}

/// Numbers the stops depth first. Returns their moves, and the order in which they were finished.
fn survey(start: Stop, guide: &mut dyn Guide) -> Result<(Vec<Vec<u32>>, Vec<usize>)> {
    let mut numbers = HashMap::new();
    numbers.insert(start, 0);
    let (mut moves, mut finished, mut finish_order) = (vec![Vec::new()], vec![false], Vec::new());
    let mut line = vec![start];
    let mut stack = vec![(0, guide.next(&line)?.into_iter())];
    let (mut moves_seen, mut progress) = (0, Progress::new("positions followed"));
    while let Some((index, untried)) = stack.last_mut() {
        let index = *index;
        heed_stop();
        let Some(stop) = untried.next() else {
            finished[index] = true;
            finish_order.push(index);
            stack.pop();
            line.pop();
            continue;
        };
        line.push(stop);
        let number = *numbers.entry(stop).or_insert(moves.len());
        let repeats = finished.get(number) == Some(&false);
        moves[index].push(if repeats { REPEAT } else { number as u32 });
        if repeats {
            guide.repeats(&line)?;
        }
        if number < moves.len() {
            line.pop();
            continue;
        }
        let next = guide.next(&line)?;
        moves_seen += next.len();
        if moves.len() >= MOST_STOPS || moves_seen > MOST_MOVES {
            return Err(too_large());
        }
        if number % 1024 == 0 {
            progress.report(number as u64);
        }
        moves.push(Vec::with_capacity(next.len()));
        finished.push(false);
        stack.push((number, next.into_iter()));
    }
    Ok((moves, finish_order))
}

struct EveryPlay<'a>(&'a Solved);

impl Guide for EveryPlay<'_> {
    fn next(&mut self, line: &[Stop]) -> Result<Vec<Stop>> {
        let (id, _) = line[line.len() - 1];
        if self.0.is_outside(id) {
            bail!(
                "Play can leave .within(…) at {}, so its plays cannot be counted; widen or remove the cut-off.",
                self.0.name(id)
            );
        }
        Ok(self.0.moves(id)?.into_iter().map(|next| (next, false)).collect())
    }

    fn repeats(&mut self, line: &[Stop]) -> Result<()> {
        bail!(
            "Play can return to {} for ever, so there is no end to the plays; ask from a position that reaches no cycle.",
            self.0.name(line[line.len() - 1].0)
        )
    }
}

impl Solved {
    pub(crate) fn plays(&self, start: Id) -> Result<Count> {
        let least = self.least_effort(start);
        if least.positions > MOST_STOPS as f64 || least.moves > MOST_MOVES as f64 {
            return Err(too_large());
        } else if least.bits_added > MOST_BITS_ADDED as f64 {
            return Err(too_long());
        }
        count_lines(self, (start, false), &mut EveryPlay(self))
    }
}

impl<P> Solution<P> {
    /// How many complete games, good or bad, can be played from `position`.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(tic_tac_toe().solve()?.plays(['.'; 9])?, 255_168);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If play from there can cycle or leave the cut-off, or reaches over 5 million positions.
    pub fn plays(&self, position: P) -> Result<Count> {
        self.solved.plays(self.id(&position)?)
    }
}
