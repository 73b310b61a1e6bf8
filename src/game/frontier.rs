//! The sequences of a solved two-number game.

use super::{Outcome, Plane, Solution, Solved};
use crate::base::{Error, Result, error, grouped};
use crate::sequence::{MOST_TERMS, Sequence};
use std::collections::HashSet;

impl<P> Solution<P> {
    /// For each first coordinate of a two-number game, the greatest second coordinate that wins.
    ///
    /// It stops at the first column that has no win or that the grid's edge cuts off, and says so
    /// when shown, as it does if the game has no frontier. Leading columns in which the game is already over are left out.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(attrition(5, 9).solve()?.frontier()?.terms(), [1, 3, 4, 6, 8]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn frontier(&self) -> Result<Sequence> {
        frontier(&self.solved)
    }

    /// The smaller and the larger numbers of a two-number game's losing pairs, in order and indexed
    /// from 1. A pair and its mirror image count once, and (0, 0) is left out. If the order
    /// within a pair matters in this game, the sequences say so when shown.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let (smaller, larger) = wythoff(7).solve()?.losing_sequences()?;
    /// assert_eq!((smaller.terms(), larger.terms()), (vec![1, 3, 4], vec![2, 5, 7]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn losing_sequences(&self) -> Result<(Sequence, Sequence)> {
        losing_sequences(&self.solved)
    }
}

/// The greatest second coordinate that wins in each column, or why there is none to give.
pub(crate) fn column_edges<'a>(plane: &'a Plane) -> impl Iterator<Item = Result<i128, &'static str>> + 'a {
    (0..plane.size[0]).map(|column| {
        let from_top = (0..plane.size[1]).rev().filter_map(|row| Some((row, plane.outcome(column, row)?)));
        match from_top
            .enumerate()
            .find(|(_, (_, outcome))| matches!(outcome, Outcome::Win | Outcome::Unknown))
        {
            None => Err(NO_WIN),
            Some((_, (_, Outcome::Unknown))) => Err("the cut-off leaves the column unknown"),
            Some((0, _)) => Err(CUT_OFF),
            Some((_, (row, _))) => Ok(plane.origin[1] + row as i128),
        }
    })
}

const NO_WIN: &str = "the column has no win";
const CUT_OFF: &str = "the grid's edge cuts the column off";

fn frontier(solved: &Solved) -> Result<Sequence> {
    if let Some(known) = solved.edges() {
        if known.least_columns > MOST_TERMS as u64 {
            return Err(too_many_columns());
        }
        let edges = known.heights.map(|edge| edge.map(i128::from).ok_or(CUT_OFF));
        return edge_sequence(solved, 1, edges);
    }
    let plane = Plane::new(solved, "A frontier")?;
    let mut over = 0;
    for column in 0..plane.size[0] {
        let mut in_play = (0..plane.size[1])
            .filter_map(|row| plane.id(column, row))
            .map(|id| solved.move_count(id).map(|moves| moves > 0));
        if in_play.find(|in_play| *in_play != Ok(false)).transpose()?.is_some() {
            break;
        }
        over += 1;
    }
    let mut sequence =
        edge_sequence(solved, plane.origin[0] + over as i128, column_edges(&plane).skip(over))?;
    // A larger grid would not help if losses are scattered among the wins.
    if sequence.terms.is_empty() && has_wins_above_losses(solved, &plane)? {
        sequence.note = Some(
            "This game has no frontier, as its wins lie above losses as well as below; use losing_sequences() or staircase()."
                .to_owned(),
        );
    }
    Ok(sequence)
}

/// Whether any column ends in a win, above a loss at which the game is still in play.
fn has_wins_above_losses(solved: &Solved, plane: &Plane) -> Result<bool> {
    for column in 0..plane.size[0] {
        let mut from_top = (0..plane.size[1]).rev().filter_map(|row| plane.id(column, row));
        if from_top.next().is_some_and(|top| solved.outcome(top) == Outcome::Win)
            && let Some(lost) = from_top.find(|&id| solved.outcome(id) == Outcome::Loss)
            && solved.move_count(lost)? > 0
        {
            return Ok(true);
        }
    }
    Ok(false)
}

fn too_many_columns() -> Error {
    error!("This frontier has more than the limit of {} columns; solve a smaller grid.", grouped(MOST_TERMS))
}

fn edge_sequence(
    solved: &Solved,
    first: i128,
    edges: impl Iterator<Item = Result<i128, &'static str>>,
) -> Result<Sequence> {
    let mut terms = Vec::new();
    let mut note = None;
    for (column, edge) in (first..).zip(edges) {
        match edge {
            Ok(_) if terms.len() == MOST_TERMS => return Err(too_many_columns()),
            Ok(edge) => terms.push(unsigned(edge)?),
            Err(reason) => {
                note = Some(format!("It stops before {} = {column}, where {reason}.", solved.columns[0]));
                break;
            }
        }
    }
    let mut sequence = Sequence::new(unsigned(first)?, terms);
    sequence.note = note;
    Ok(sequence)
}

fn unsigned(number: i128) -> Result<u64> {
    number.try_into().map_err(|_| error!("A sequence holds no negative numbers, and this one would need {number}; shift the game's numbers to start at 0."))
}

fn losing_sequences(solved: &Solved) -> Result<(Sequence, Sequence)> {
    const SUBJECT: &str = "A list of losing pairs";
    solved.require_numbers::<2>(solved.start(), SUBJECT)?;
    let mut lost = Vec::new();
    for id in solved.losing()? {
        let [x, y] = solved.require_numbers(id, SUBJECT)?;
        lost.push((unsigned(x)?, unsigned(y)?));
    }
    let mut pairs: Vec<(u64, u64)> = lost.iter().map(|&(x, y)| (x.min(y), x.max(y))).collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs.retain(|&pair| pair != (0, 0));
    let mut smaller = Sequence::new(1, pairs.iter().map(|pair| pair.0));
    let mut larger = Sequence::new(1, pairs.iter().map(|pair| pair.1));
    larger.complete_up_to = fully_solved_square(solved).filter(|_| larger.gaps().all(|gap| gap > 0));

    let mut caveats = Vec::new();
    if let Some((x, y)) = lopsided_pair(solved, &lost)? {
        caveats.push(format!(
            "Each pair is sorted here, but order matters in this game: ({x}, {y}) is lost and ({y}, {x}) is not; use losing() for the pairs as they are."
        ));
    }
    if solved.has_unknowns() {
        caveats.push("Pairs whose outcome is unknown are left out; widen .within(…).".to_owned());
    }
    smaller.caveat = Some(caveats.join(" ")).filter(|text| !text.is_empty());
    larger.caveat.clone_from(&smaller.caveat);
    Ok((smaller, larger))
}

/// A lost pair whose mirror image is in the game, and is won or drawn.
fn lopsided_pair(solved: &Solved, lost: &[(u64, u64)]) -> Result<Option<(u64, u64)>> {
    let mut unmatched: HashSet<(u64, u64)> = lost.iter().copied().collect();
    for &(x, y) in lost {
        unmatched.remove(&(y, x));
    }
    if unmatched.is_empty() {
        return Ok(None);
    }
    for id in solved.rows()?.filter(|&id| matches!(solved.outcome(id), Outcome::Win | Outcome::Draw)) {
        let Some([Ok(x), Ok(y)]) = solved.numbers(id).map(|pair| pair.map(u64::try_from)) else { continue };
        if unmatched.contains(&(y, x)) {
            return Ok(Some((y, x)));
        }
    }
    Ok(None)
}

/// The start's smaller number, if the table is exactly the rectangle between (0, 0) and the start.
fn fully_solved_square(solved: &Solved) -> Option<u64> {
    let [x, y] = solved.numbers(solved.start())?;
    let cut_off = solved.is_cut_off();
    let cells = u128::try_from((x + 1).checked_mul(y + 1)?).ok()?;
    (cells == solved.positions() && !cut_off).then(|| x.min(y).try_into().ok())?
}
