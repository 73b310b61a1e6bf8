//! What to tell someone whose rules ran away.

use crate::error::{Error, Result, error};
use crate::rules::budget::{Budget, Spent};
use crate::rules::coordinates::{Value, label};
use crate::rules::graph::Graph;
use crate::text::{abridged, clipped, grouped};

pub(super) fn label_of(value: Result<Value>) -> String {
    value.map_or_else(|_| "a position that cannot be shown".to_owned(), |value| clipped(&label(&value), 60))
}

pub(super) fn name(graph: &dyn Graph, id: u32) -> String {
    label_of(graph.value(id))
}

fn raise(budget: Budget) -> String {
    format!("raise the limit, as in .limit({})", grouped((budget.positions * 5).max(1000)).replace(',', "_"))
}

/// `path` is the play so far, and `moves` those found from its last position.
pub(super) fn ran_out(graph: &dyn Graph, budget: Budget, spent: Spent, path: &[u32], moves: &[u32]) -> Error {
    let show = |&id: &u32| name(graph, id);
    let excess = match spent {
        Spent::Positions => format!("The game has more than {} positions", grouped(budget.positions)),
        Spent::Moves => format!("One position has more than {} moves", grouped(budget.moves_from_one)),
        Spent::Bytes => format!("The game outgrew its memory limit after {} positions", grouped(graph.len())),
        Spent::Time => {
            format!("The game was still growing when its time ran out, at {} positions", grouped(graph.len()))
        }
    };
    let mut heading = format!("play was heading {}", abridged(path, 6, " → ", show));
    if moves.len() > 100 {
        heading += &format!(", with moves to {}", abridged(moves, 6, ", ", show));
    }
    error!(
        "{excess}, and {heading}; if that is a slip, filter the moves or add .ending(…) or .within(…), and if not, {}.",
        raise(budget)
    )
}

pub(super) fn too_many_starts(budget: Budget) -> Error {
    error!(
        "The starts alone pass the limit of {} positions, or its share of memory; give fewer, or {}.",
        grouped(budget.positions),
        raise(budget)
    )
}

pub(super) fn too_many_edges(moves: u64, budget: Budget) -> Error {
    error!(
        "Cycles and cut-offs need all {} moves held at once, which passes the limit on memory or time; make the game smaller, or {}.",
        grouped(moves),
        raise(budget)
    )
}

pub(super) fn panicked(position: &str, why: &str) -> Error {
    error!(
        "The rules panicked at position {position} ({why}); guard the move that fails there, for instance by filtering on k <= n before n - k."
    )
}

pub(super) fn stalled(position: &str) -> Error {
    error!(
        "The rules never finished listing the moves from {position}; end any open range with take_while instead of filter (no .limit(n) helps here), and restart the kernel when convenient, as that loop still runs."
    )
}

pub(super) fn changed(graph: &dyn Graph, id: u32) -> Error {
    error!(
        "The rules gave different moves from {} when asked again; make them depend on the position alone.",
        name(graph, id)
    )
}
