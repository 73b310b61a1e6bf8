//! Explaining a total that does not exist, by the cycle that play is caught in.
//!
//! Best play is followed to a component that it cannot leave. Some edge there must pay, or the total would exist,
//! and a breadth-first search gives the shortest way from its end back to it.

use super::components::for_each_component;
use super::values::{FloatValues, chooser};
use crate::base::{Error, abridged, clipped, error};
use crate::contest::Edge;
use crate::contest::explore::Explored;
use foldhash::{HashMap, HashSet};
use std::collections::VecDeque;

/// The error for a node whose course is unbounded.
pub(crate) fn unbounded(game: &Explored, values: &FloatValues, node: u32) -> Error {
    let arena = &game.arena;
    let taken = |node: u32| match values.played(node).filter(|_| chooser(arena, node).is_some()) {
        Some(played) => &arena.edges(node)[played..=played],
        None => arena.edges(node),
    };
    let successor = |node, index| {
        let edge: &Edge = taken(node).get(index)?;
        Some(if values.courses[edge.to as usize].is_unbounded { edge.to } else { node })
    };
    // The first component to be finished is one that play cannot leave.
    let trap = for_each_component(arena.len(), [node], successor, |members| Err(members.to_vec()))
        .err()
        .unwrap_or_default();
    let cycle = paying_cycle(&trap, taken);
    let step = |&(from, edge): &(u32, &Edge)| match arena.name(edge) {
        "" => game.place(from),
        name if game.is_position(from) => format!("{} (\"{}\")", game.place(from), clipped(name, 40)),
        name => format!("(\"{}\")", clipped(name, 40)),
    };
    let shown: Vec<_> = cycle
        .iter()
        .copied()
        .filter(|&(from, edge)| game.is_position(from) || !arena.name(edge).is_empty())
        .collect();
    let back = game.place(shown.first().map_or(node, |&(from, _)| from));
    let trouble = match values.totals(node).iter().position(|total| total.is_infinite()) {
        Some(seat) => format!("{}'s total is unbounded", clipped(&game.players[seat], 40)),
        None => "the totals are unbounded or never settle".to_owned(),
    };
    error!(
        "From {} {trouble} under best play, which keeps paying round the cycle {} → {back}; give the cycle a way to end, or take its gains away.",
        game.place(node),
        abridged(&shown, 6, " → ", step)
    )
}

/// A shortest cycle through an edge that pays, as each node with the edge taken from it.
fn paying_cycle<'a>(trap: &[u32], taken: impl Fn(u32) -> &'a [Edge]) -> Vec<(u32, &'a Edge)> {
    let inside: HashSet<u32> = trap.iter().copied().collect();
    let steps =
        |node: u32| taken(node).iter().filter(|edge| inside.contains(&edge.to)).map(move |edge| (node, edge));
    let Some((first, paying)) = trap.iter().flat_map(|&node| steps(node)).find(|(_, edge)| edge.gains != 0)
    else {
        return Vec::new();
    };
    let mut arrivals = HashMap::from_iter([(paying.to, (first, paying))]);
    let mut queue = VecDeque::from([paying.to]);
    while let Some(node) = queue.pop_front() {
        for step in steps(node) {
            arrivals.entry(step.1.to).or_insert_with(|| {
                queue.push_back(step.1.to);
                step
            });
        }
    }
    let earlier = |&(from, _): &(u32, &Edge)| arrivals.get(&from).copied().filter(|_| from != first);
    let mut cycle: Vec<_> = std::iter::successors(arrivals.get(&first).copied(), earlier).collect();
    cycle.reverse();
    // A position has a lower number than the nodes nested in it.
    let lowest = (0..cycle.len()).min_by_key(|&index| cycle[index].0).unwrap_or(0);
    cycle.rotate_left(lowest);
    cycle
}
