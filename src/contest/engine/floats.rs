//! Solving a part in floats, and proving as much of the result as can be proved.
//!
//! Policy iteration finds choices, and `certificate` bounds the error of their values. If every other choice is
//! worse by more than that bound, nobody can gain by changing. Otherwise the gain is bounded too, or the part is
//! reported as a close call, which `sweep` then tries in fractions.

use super::certificate::{LOOSE, most_gain, policy_error};
use super::estimate::{exactly, padded, sum};
use super::part::Part;
use super::policy::{Found, first_guess, middle, settle, stabilise};
use super::scalar::{Noise, Scalar, Stuck};
use super::values::{FloatValues, chooser};
use crate::base::Work;
use crate::contest::arena::Arena;

/// How far floats got.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Floats {
    Proved,
    /// Proved, but with a wide bound.
    Loose,
    /// The bound holds for the choices played, but at this node another may be better.
    CloseCall(u32),
    /// Choices were found, but no bound.
    Unproved,
    /// Play from this node seems to gain or lose without end.
    Unbounded(u32),
    Stuck(Stuck),
}

pub(crate) fn try_floats(
    arena: &Arena,
    values: &mut FloatValues,
    members: &[u32],
    work: &mut Work,
) -> Floats {
    let mut exit_error = 0.0_f64;
    let part = values.cut(
        arena,
        members,
        |node| arena.odds(node),
        |part, edge, is_exit| {
            let mut rounding = 0.0_f64;
            for seat in 0..values.seats {
                let mut reward = arena.amount(edge.gains, seat);
                if is_exit {
                    let beyond = values.beyond(edge, seat);
                    exit_error = exit_error.max(beyond.error);
                    reward = sum(reward, exactly(beyond.value));
                }
                part.rewards.push(reward.value);
                rounding = rounding.max(reward.error);
            }
            rounding
        },
    );
    if exit_error.is_infinite() {
        return Floats::Stuck(Stuck::TooCostly);
    }
    let guess = first_guess(&part, (values.seats > 1 && !values.are_opposed).then(|| middle(&part)));
    let found = if values.is_zero_sum {
        stabilise(&part, guess, work)
    } else {
        settle(&part, guess, values.are_opposed, work)
    };
    match found {
        Ok(found) => prove(arena, values, members, &part, &found, exit_error, work),
        Err(stuck) => Floats::Stuck(stuck),
    }
}

fn prove(
    arena: &Arena,
    values: &mut FloatValues,
    members: &[u32],
    part: &Part<f64>,
    found: &Found<f64>,
    exit_error: f64,
    work: &mut Work,
) -> Floats {
    // With a sum of 0, ties change no value, so they can be broken without valuing the policy again. With
    // another sum they can, by deciding whether play ends.
    let played = if values.is_zero_sum { found.preferred(part, true) } else { found.policy.clone() };
    values.adopt_policy(arena, members, part, &played);
    let noise = Noise { scale: 1e3 * found.worth.noise.scale, doubt: 0.0 };
    let drifts = |&share: &usize| found.worth.rates[share].abs().exceeds(&0.0, noise);
    if let Some(share) =
        (0..found.worth.rates.len()).filter(drifts).min_by_key(|&share| members[share / part.seats])
    {
        let node = members[share / part.seats];
        let rates = &found.worth.rates[share - share % part.seats..][..part.seats];
        values.set(node, &Vec::from_iter(rates.iter().map(|rate| rate * f64::INFINITY)), f64::INFINITY);
        return Floats::Unbounded(node);
    }
    let Some(mut error) = policy_error(part, found, work).filter(|error| error.is_finite()) else {
        return Floats::Unproved;
    };
    let store = |values: &mut FloatValues, error: f64| {
        for (&node, totals) in members.iter().zip(found.worth.totals.chunks(part.seats)) {
            values.set(node, totals, padded(error + exit_error));
        }
    };
    store(values, error);
    // If every other choice is certainly worse, no change of any number of them can gain.
    let is_close_call = |&(index, &node): &(usize, &u32)| {
        let edges = arena.edges(node);
        let played = || &edges[part.links[found.policy[index]].edge as usize];
        chooser(arena, node).is_some()
            && values.contenders(arena, node).any(|other| !edges[other].is_like(played()))
    };
    if let Some((_, &node)) = members.iter().enumerate().find(is_close_call) {
        let gain = if values.are_opposed { most_gain(part, found, error, work) } else { None };
        let Some(gain) = gain else { return Floats::CloseCall(node) };
        error = error.max(gain);
        store(values, error);
        if may_never_end(arena, values, members, part, &found.policy) {
            return Floats::CloseCall(node);
        }
    }
    if error > LOOSE { Floats::Loose } else { Floats::Proved }
}

/// Whether close choices could keep the game going for ever, where that changes the answer by more than a
/// hair: gains would swing, players who each want the other to move would get nothing, or a player with
/// nothing to lose would cost the other everything.
fn may_never_end(
    arena: &Arena,
    values: &FloatValues,
    members: &[u32],
    part: &Part<f64>,
    policy: &[usize],
) -> bool {
    let has_gains = part.links.iter().any(|link| link.pays && link.to.is_some());
    if values.is_zero_sum && !has_gains {
        return false;
    }
    let has_swaps = part.links.iter().any(|link| link.swaps && link.to.is_some());
    let would_take = |index: usize, link: usize| {
        let node = members[index];
        let may_get_nothing = |seat: usize| values.totals(node)[seat] <= values.errors[node as usize];
        (has_gains || has_swaps || chooser(arena, node).is_some_and(may_get_nothing))
            && values.contenders(arena, node).any(|edge| edge == part.links[link].edge as usize)
    };
    !part.lingering(policy, would_take).is_empty()
}
