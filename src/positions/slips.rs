//! What to tell someone whose rules ran away.

use super::{Budget, Numbered, Spent, Value, label};
use crate::base::{Error, Result, abridged, clipped, error, grouped};
use std::time::Duration;

pub(crate) fn label_of(value: Result<Value>) -> String {
    value.map_or_else(|_| "a position that cannot be shown".to_owned(), |value| clipped(&label(&value), 60))
}

pub(crate) fn name(graph: &dyn Numbered, id: u32) -> String {
    label_of(graph.value(id))
}

pub(crate) fn raise(budget: Budget) -> String {
    format!("raise the limit, as in .limit({})", grouped((budget.positions * 5).max(1000)).replace(',', "_"))
}

/// `path` is the play so far, `moves` those found from its last position, and `cure` the advice for a slip.
pub(crate) fn ran_away(
    graph: &dyn Numbered,
    budget: Budget,
    spent: Spent,
    path: &[u32],
    moves: &[u32],
    cure: &str,
) -> Error {
    let show = |&id: &u32| name(graph, id);
    let excess = match spent {
        Spent::Positions => format!("The game has more than {} positions", grouped(budget.positions)),
        Spent::Moves => format!("One position has more than {} moves", grouped(budget.moves_from_one)),
        Spent::Bytes => format!(
            "The game outgrew its memory limit of {} MiB after {} positions",
            grouped(budget.bytes >> 20),
            grouped(graph.len())
        ),
        Spent::BytesOfOne => {
            format!("One position outgrew its memory limit of {} KiB", grouped(budget.bytes_of_one >> 10))
        }
        Spent::Time => {
            let seconds = budget.time.unwrap_or_default().as_secs();
            format!(
                "The game was still growing after its time limit of {seconds} seconds, at {} positions",
                grouped(graph.len())
            )
        }
    };
    let mut heading = format!("play was heading {}", abridged(path, 6, " → ", show));
    if moves.len() > 100 {
        heading += &format!(", with moves to {}", abridged(moves, 6, ", ", show));
    }
    let cure = budget.cure.unwrap_or(cure);
    error!("{excess}, and {heading}; if that is a slip, {cure}, and if not, {}.", raise(budget))
}

pub(crate) fn too_many_starts(budget: Budget) -> Error {
    error!(
        "The starts alone pass the limit of {} positions or {} MiB; give fewer, or {}.",
        grouped(budget.positions),
        grouped(budget.bytes >> 20),
        raise(budget)
    )
}

/// Refuses a built-in game that is known to be too large, before any of it is listed.
pub(crate) fn refuse_own_starts(count: u128, budget: Budget) -> Result<()> {
    if count <= u128::from(budget.positions) {
        return Ok(());
    }
    let raising = match u32::try_from(count.saturating_mul(2)) {
        Ok(enough) => format!("raise it, as in .limit({}), or ", grouped(enough).replace(',', "_")),
        Err(_) => String::new(),
    };
    let cure = if budget.cure.is_some() {
        "solve up to a smaller corner"
    } else {
        "solve the rules without .game()"
    };
    Err(error!(
        "This game has {} starts, more than the limit of {} positions; {raising}{cure}.",
        grouped(count),
        grouped(budget.positions)
    ))
}

pub(crate) fn too_many_edges(moves: u64, most: u64, budget: Budget) -> Error {
    error!(
        "Cycles and cut-offs need all {} moves held at once, and the limit is {}; make the game smaller, or {}.",
        grouped(moves),
        grouped(most),
        raise(budget)
    )
}

pub(crate) fn panicked(position: &str, why: &str) -> Error {
    error!(
        "The rules panicked at position {position} ({why}); guard the move that fails there, for instance by filtering on k <= n before n - k."
    )
}

pub(crate) fn stalled(position: &str, limit: Duration) -> Error {
    error!(
        "The rules did not finish listing the moves from {position} within the limit of {} seconds; end any open range with take_while instead of filter (no .limit(n) helps here), and restart the kernel when convenient, as that loop may still run.",
        limit.as_secs()
    )
}

pub(crate) fn changed(graph: &dyn Numbered, id: u32) -> Error {
    changed_at(&name(graph, id))
}

pub(crate) fn changed_at(position: &str) -> Error {
    error!(
        "The rules gave different moves from {position} when asked again; make them depend on the position alone."
    )
}

pub(crate) fn refuse_rows_past(positions: u128, most: usize, subject: &str) -> Result<()> {
    if positions > most as u128 {
        return Err(error!(
            "This game has {} positions, and the limit for {subject} is {}; solve a smaller game, or ask about single positions.",
            grouped(positions),
            grouped(most)
        ));
    }
    Ok(())
}
