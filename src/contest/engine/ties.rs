//! Finding the ties that decide another player's payoff.
//!
//! Each choice that is as good as the one played is compared with it for every other seat. Floats settle the
//! comparison if their error bounds do not overlap, and otherwise fractions do, so rounding invents no difference.

use super::estimate::{at_least, at_most};
use super::exact::{ExactValues, InFloats};
use super::part::{Part, Policy};
use super::scalar::Stuck;
use super::values::chooser;
use crate::base::Work;
use dashu_ratio::RBig;

/// A choice that does as well for its chooser as the one played, and not as well, or better, for `seat`.
#[derive(Clone, Copy)]
pub(crate) struct TellingTie {
    pub node: u32,
    /// The index of its edge.
    pub rival: usize,
    pub seat: usize,
    /// The difference is that play would go round for ever.
    pub never_ends: bool,
}

/// Of the `best` choices at a node, the one that differs most from the one played, if any differs.
pub(super) fn telling_tie(
    game: InFloats,
    exact: &mut ExactValues,
    node: u32,
    best: &[usize],
    work: &mut Work,
) -> Result<Option<TellingTie>, Stuck> {
    let edges = game.arena.edges(node);
    let in_part = game.values.played(node).filter(|played| best.contains(played));
    let played = &edges[in_part.unwrap_or_else(|| game.values.first_that_ends(game.arena, node, best))];
    let others = (0..game.values.seats).filter(|&seat| chooser(game.arena, node) != Some(seat));
    let rivals = best.iter().copied().filter(|&rival| !edges[rival].is_like(played));
    let mut widest = None;
    let mut too_close = Vec::new();
    for (rival, seat) in rivals.flat_map(|rival| others.clone().map(move |seat| (rival, seat))) {
        let [one, other] = [played, &edges[rival]].map(|edge| game.values.offer(game.arena, edge, seat));
        let tie = TellingTie { node, rival, seat, never_ends: false };
        let gap = (one.value - other.value).abs();
        if at_most(one) < at_least(other) || at_most(other) < at_least(one) {
            widest = widest.filter(|&(_, most)| most >= gap).or(Some((tie, gap)));
        } else if one.error > 0.0 || other.error > 0.0 {
            too_close.push(tie);
        }
    }
    if let Some((tie, _)) = widest {
        return Ok(Some(tie));
    }
    for tie in too_close {
        let pair = [played, &edges[tie.rival]];
        pair.iter().try_for_each(|edge| exact.require(game, edge.to, work))?;
        if exact.compare(game, pair, tie.seat).is_ne() {
            return Ok(Some(tie));
        }
    }
    Ok(None)
}

/// The ties by which players who get nothing anyway could keep a part going for ever, at another's cost.
/// No single step shows that cost, since each leads to a value that counts on play ending.
pub(super) fn endless_ties(
    game: InFloats,
    exact: &ExactValues,
    members: &[u32],
    part: &Part<RBig>,
    policy: &Policy,
) -> Vec<TellingTie> {
    let gets_nothing = |node: u32, seat: usize| {
        exact.total(game, node, seat).to_f64().value().abs() <= exact.doubt(game, node)
    };
    let edge = |node: u32, link: usize| &game.arena.edges(node)[part.links[link].edge as usize];
    let would_take = |index: usize, link: usize| {
        let node = members[index];
        let pair = [edge(node, link), edge(node, policy[index])];
        part.choosers[index]
            .is_some_and(|seat| gets_nothing(node, seat) && exact.compare(game, pair, seat).is_eq())
    };
    let telling = |(index, link): (usize, usize)| {
        let node = members[index];
        let seat = (0..part.seats).find(|&seat| !gets_nothing(node, seat))?;
        Some(TellingTie { node, rival: part.links[link].edge as usize, seat, never_ends: true })
    };
    part.lingering(policy, would_take).into_iter().filter_map(telling).collect()
}
