//! Noticing that a position says whose turn it is, and that the two players have different moves.
//!
//! Such a game has no Grundy values: in a sum, a player may move twice running in one part. The turn is a
//! coordinate with two values that flips at every move. The rules cannot be asked about a position with
//! its turn flipped, as one cannot be built, so the turn counts as harmless only if the solved positions
//! show both players making the same changes, and the same moves wherever both can be to move.

use crate::base::{Result, bail, clipped};
use crate::game::{Engine, Id};
use crate::positions::{Cell, Value, Varying, cells, label};
use std::collections::{BTreeSet, HashMap, HashSet};

pub(super) fn refuse_unequal_players(game: &dyn Engine) -> Result<()> {
    let start = game.value(0)?;
    for (axis, first) in coordinates(&start).iter().enumerate() {
        if let Some(second) = alternates_with(game, axis, first)?
            && !have_same_moves(game, axis, first)?
        {
            bail!(
                "Grundy values and sums need both players to have the same moves, but in {} the turn passes between {first} and {second}, and the moves differ with it; ask for outcomes, or state all the parts as one Game with a single turn.",
                clipped(&label(&start), 60)
            );
        }
    }
    Ok(())
}

/// A table's cells, but with a list or an enum taken apart, since the turn may be inside.
fn coordinates(position: &Value) -> Vec<Cell> {
    match position {
        Value::Seq(items) => items.iter().flat_map(|item| cells(item, Varying::AsText)).collect(),
        Value::Enum(item) => {
            let fields = label(position).replacen(&*item.variant, "", 1);
            vec![Cell::Text(item.variant.to_string()), Cell::Text(fields)]
        }
        _ => cells(position, Varying::AsText),
    }
}

/// A position's coordinate on `axis`, and all its others.
fn split(game: &dyn Engine, id: Id, axis: usize) -> Result<(Cell, Vec<Cell>)> {
    let mut rest = coordinates(&game.value(id)?);
    let own = if axis < rest.len() { rest.remove(axis) } else { Cell::Null };
    Ok((own, rest))
}

/// The coordinate's other value, if it is a turn. In most games the first few moves show that it is not.
fn alternates_with(game: &dyn Engine, axis: usize, first: &Cell) -> Result<Option<Cell>> {
    let mut second = None;
    let (mut comes_back, mut moves_the_rest) = (false, false);
    for id in 0..game.positions() {
        let (from, rest) = split(game, id, axis)?;
        for next in game.moves(id)? {
            let (to, next_rest) = split(game, next, axis)?;
            let other = if from == *first { &to } else { &from };
            if (from == *first) == (to == *first) || other != second.get_or_insert_with(|| other.clone()) {
                return Ok(None);
            }
            comes_back |= to == *first;
            moves_the_rest |= rest != next_rest;
        }
    }
    // A heap of one that is taken has two values too.
    let is_a_heap = |second: &Cell| !comes_back && second.integer() < first.integer();
    Ok(second.filter(|second| moves_the_rest && !is_a_heap(second)))
}

fn have_same_moves(game: &dyn Engine, axis: usize, first: &Cell) -> Result<bool> {
    let mut moves_from = HashMap::new();
    let mut changes = [HashSet::new(), HashSet::new()];
    // Only the first player ever has the whole start to take from.
    let mut openings = HashSet::new();
    for id in 0..game.positions() {
        let (turn, rest) = split(game, id, axis)?;
        let made = if id == 0 { &mut openings } else { &mut changes[usize::from(turn != *first)] };
        let mut moves = BTreeSet::new();
        for next in game.moves(id)? {
            let (_, next_rest) = split(game, next, axis)?;
            made.insert(change(&rest, &next_rest));
            moves.insert(format!("{next_rest:?}"));
        }
        if moves_from.insert(format!("{rest:?}"), moves.clone()).is_some_and(|others| others != moves) {
            return Ok(false);
        }
    }
    let [firsts, seconds] = &changes;
    let is_shared = |change| firsts.contains(change) || openings.contains(change);
    Ok(!seconds.is_empty() && firsts.is_subset(seconds) && seconds.iter().all(is_shared))
}

/// What a move does wherever it is made: how far each number goes, and which letters of the rest change.
fn change(from: &[Cell], to: &[Cell]) -> Vec<String> {
    let of_one = |(from, to): (&Cell, &Cell)| match (from.integer(), to.integer()) {
        (Some(from), Some(to)) => (to - from).to_string(),
        _ => {
            let (from, to) = (from.to_string(), to.to_string());
            let letters = from.chars().zip(to.chars()).enumerate();
            format!("{:?}", Vec::from_iter(letters.filter(|(_, (old, new))| old != new)))
        }
    };
    from.iter().zip(to).map(of_one).collect()
}
