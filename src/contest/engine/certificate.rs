//! Proofs that the floats found for a part are close to the truth, rounding included.
//!
//! Neither proof trusts the search or the elimination. Each checks inequalities link by link, in
//! arithmetic that bounds its own error. Both take the values beyond the exits as exact; an error there
//! moves the values here by no more than itself.

use super::components::component_numbers;
use super::estimate::{at_most, distance, exactly, expectation, padded, sum};
use super::part::{Link, Part};
use super::policy::{Found, first_guess, stabilise};
use crate::base::Work;
use crate::contest::arena::Estimate;
use std::ops::Range;

/// An error beyond this is worth more work.
pub(crate) const LOOSE: f64 = 1e-11;

/// How far the totals can be from what the policy is truly worth: the most by which any share fails its
/// equation, times the most steps that play can be expected to take. `None` if that cannot be bounded.
pub(crate) fn policy_error(part: &Part<f64>, found: &Found<f64>, work: &mut Work) -> Option<f64> {
    let totals = &found.worth.totals;
    let active = part.active(&found.policy);
    let is_active = |share: usize| active[share / part.seats];
    let one_each: Vec<f64> = (0..part.shares()).map(|share| f64::from(is_active(share))).collect();
    let steps = found.chain.accumulate(&one_each, work).ok()?;
    let mut most_residual = 0.0_f64;
    let mut least_descent = 1.0_f64;
    for (node, &is_active) in active.iter().enumerate() {
        let links = part.taken(node, &found.policy);
        for seat in 0..part.seats {
            let share = node * part.seats + seat;
            if !(totals[share].is_finite() && steps[share].is_finite() && steps[share] >= 0.0) {
                return None;
            }
            if is_active {
                let steps_after = onward(part, links.clone(), seat, &steps, |_| exactly(0.0));
                least_descent = least_descent.min((steps[share] - at_most(steps_after)).next_down());
                most_residual =
                    most_residual.max(distance(offered(part, links.clone(), seat, totals), totals[share]));
            } else if totals[share] != 0.0 {
                return None;
            }
        }
    }
    // If `steps` falls by at least d in each step, play cannot be expected to last more than steps / d.
    let most_steps = steps.iter().copied().fold(0.0, f64::max);
    let most_steps = (least_descent > 0.0).then(|| padded(most_steps / least_descent))?;
    let error = padded(most_residual * most_steps);
    let closer = if error > LOOSE { corrected_error(part, found, &active, most_steps, work) } else { None };
    Some(closer.map_or(error, |closer| closer.min(error)))
}

/// A closer bound for play that lasts long, where even the best floats fail their equations by too much.
/// It solves for the totals' own error, and bounds what that correction leaves over.
fn corrected_error(
    part: &Part<f64>,
    found: &Found<f64>,
    active: &[bool],
    most_steps: f64,
    work: &mut Work,
) -> Option<f64> {
    // Probabilities add to 1, so a residual is an expected change. Changes are small, and so is their rounding.
    let change = |values: &[f64], share: usize, with_rewards: bool| {
        let seat = share % part.seats;
        expectation(part.taken(share / part.seats, &found.policy).map(|link| {
            let after = part.share_after(link, seat).map_or(0.0, |next| values[next]);
            let reward = if with_rewards { reward(part, link, seat) } else { exactly(0.0) };
            (part.links[link].odds, sum(sum(exactly(after), exactly(-values[share])), reward))
        }))
    };
    let residuals: Vec<Estimate> =
        (0..part.shares()).map(|share| change(&found.worth.totals, share, true)).collect();
    let amounts: Vec<f64> = residuals.iter().map(|residual| residual.value).collect();
    let corrections = found.chain.accumulate(&amounts, work).ok()?;
    let mut most_left = 0.0_f64;
    for (share, &correction) in corrections.iter().enumerate() {
        if !correction.is_finite() || (!active[share / part.seats] && correction != 0.0) {
            return None;
        }
        most_left = most_left.max(distance(sum(residuals[share], change(&corrections, share, false)), 0.0));
    }
    let most_correction = corrections.iter().fold(0.0, |most: f64, correction| most.max(correction.abs()));
    Some(padded(most_correction + most_left * most_steps))
}

#[inline]
fn reward(part: &Part<f64>, link: usize, seat: usize) -> Estimate {
    Estimate { value: part.rewards[link * part.seats + seat], error: part.links[link].rounding }
}

/// The expectation, over `links`, of the `first` amount on each and the value of the share after it.
#[inline]
fn onward(
    part: &Part<f64>,
    links: Range<usize>,
    seat: usize,
    values: &[f64],
    first: impl Fn(usize) -> Estimate,
) -> Estimate {
    expectation(links.map(|link| {
        let first = first(link);
        let total = match part.share_after(link, seat) {
            Some(next) if first.value == 0.0 => Estimate { value: values[next], error: first.error },
            Some(next) => sum(first, exactly(values[next])),
            None => first,
        };
        (part.links[link].odds, total)
    }))
}

#[inline]
fn offered(part: &Part<f64>, links: Range<usize>, seat: usize, totals: &[f64]) -> Estimate {
    onward(part, links, seat, totals, |link| reward(part, link, seat))
}

/// How much any player could gain over the totals by any change of their own choices, for a part in which
/// some choices are too close to tell apart.
///
/// It builds a *ceiling*: values that no move can be expected to raise, and that are at least 0 wherever
/// play can go on for ever. The ceiling is level on each *plateau*, a set of shares among which close
/// choices can keep play for ever, and rises by a little for each step that play can take outside them.
pub(crate) fn most_gain(part: &Part<f64>, found: &Found<f64>, error: f64, work: &mut Work) -> Option<f64> {
    let totals = &found.worth.totals;
    let all_moves = moves(part, &found.policy);
    let scale = totals.iter().fold(0.0, |most: f64, total| most.max(total.abs()));
    let closeness = 1e-9 * scale + 1e3 * error;
    let is_close = |step: &&Move| step.offers(part, totals) >= totals[step.share] - closeness;
    let close: Vec<&Move> = all_moves.iter().filter(is_close).collect();
    let (plateaus, level_moves) = plateaus(part, &close, work)?;

    let mut heights = vec![0.0_f64; part.shares()];
    let mut is_on_plateau = vec![false; part.shares()];
    level_moves.iter().for_each(|step| is_on_plateau[step.share] = true);
    for share in 0..part.shares() {
        let height = &mut heights[plateaus[share] as usize];
        *height = if is_on_plateau[share] { height.max(totals[share]) } else { totals[share] };
    }
    let level: Vec<f64> = plateaus.iter().map(|&plateau| heights[plateau as usize]).collect();

    let sloping: Vec<&Move> = close.into_iter().filter(|step| !step.stays_in(part, &plateaus)).collect();
    let most_rise =
        sloping.iter().map(|step| step.offers(part, &level) - level[step.share]).fold(0.0, f64::max);
    let slope = 2.0 * most_rise + 8.0 * f64::EPSILON * scale + f64::MIN_POSITIVE;
    let steps = most_steps(part, &sloping, &plateaus, work)?;
    let ceiling: Vec<f64> =
        (0..part.shares()).map(|share| level[share] + slope * steps[plateaus[share] as usize]).collect();

    // Every move off a plateau must fall strictly, so play that never ends stays on one or loses without bound.
    let holds = |step: &Move| match step.stays_in(part, &plateaus) {
        true => ceiling[step.share] >= 0.0,
        false => step.offers(part, &ceiling) < ceiling[step.share],
    };
    let gaps = ceiling.iter().zip(totals).map(|(ceiling, total)| padded(ceiling - total));
    all_moves.iter().all(holds).then(|| gaps.fold(0.0, f64::max))
}

/// What can happen from a share: one of its own choices, the other player's, or a throw of chance.
struct Move {
    share: usize,
    links: Range<usize>,
}

impl Move {
    fn offers(&self, part: &Part<f64>, totals: &[f64]) -> f64 {
        at_most(offered(part, self.links.clone(), self.share % part.seats, totals))
    }

    fn ends<'a>(&self, part: &'a Part<f64>) -> impl Iterator<Item = Option<usize>> + use<'a> {
        let seat = self.share % part.seats;
        self.links.clone().map(move |link| part.share_after(link, seat))
    }

    /// Whether it pays nothing and cannot leave its share's group.
    fn stays_in(&self, part: &Part<f64>, groups: &[u32]) -> bool {
        !part.links[self.links.clone()].iter().any(|link| link.pays)
            && self.ends(part).all(|end| end.is_some_and(|end| groups[end] == groups[self.share]))
    }
}

/// In order of their shares.
fn moves(part: &Part<f64>, policy: &[usize]) -> Vec<Move> {
    let mut moves = Vec::new();
    for share in 0..part.shares() {
        let node = share / part.seats;
        if part.choosers[node] == Some(share % part.seats) {
            moves.extend(part.links_of(node).map(|link| Move { share, links: link..link + 1 }));
        } else {
            moves.push(Move { share, links: part.taken(node, policy) });
        }
    }
    moves
}

/// The maximal end components of the `close` moves: a number for each share, which is its own if it is in
/// none, and the moves that stay inside them.
fn plateaus<'a>(part: &Part<f64>, close: &[&'a Move], work: &mut Work) -> Option<(Vec<u32>, Vec<&'a Move>)> {
    let mut groups = vec![0; part.shares()];
    let mut staying = close.to_vec();
    loop {
        work.spend(4 * (part.shares() + staying.len()) as u64).ok()?;
        drop_leaving_moves(part, &groups, &mut staying);
        let mut firsts = vec![0; part.shares() + 1];
        let mut ends = Vec::new();
        for step in &staying {
            ends.extend(step.ends(part).flatten().map(|end| end as u32));
            firsts[step.share + 1] = ends.len();
        }
        for share in 0..part.shares() {
            firsts[share + 1] = firsts[share + 1].max(firsts[share]);
        }
        groups = component_numbers(part.shares(), |share, index| {
            ends[firsts[share as usize]..firsts[share as usize + 1]].get(index).copied()
        });
        if staying.iter().all(|step| step.stays_in(part, &groups)) {
            return Some((groups, staying));
        }
    }
}

/// Drops the moves that can leave their group, and then those that can lead to a share with none left.
fn drop_leaving_moves(part: &Part<f64>, groups: &[u32], moves: &mut Vec<&Move>) {
    moves.retain(|step| step.stays_in(part, groups));
    let mut moves_left = vec![0_u32; part.shares()];
    let mut arrivals: Vec<(usize, usize)> = Vec::new();
    for (index, step) in moves.iter().enumerate() {
        moves_left[step.share] += 1;
        arrivals.extend(step.ends(part).flatten().map(|end| (end, index)));
    }
    arrivals.sort_unstable();
    let mut is_dropped = vec![false; moves.len()];
    let mut dead_ends: Vec<usize> = (0..part.shares()).filter(|&share| moves_left[share] == 0).collect();
    while let Some(share) = dead_ends.pop() {
        let first = arrivals.partition_point(|&(end, _)| end < share);
        for &(_, index) in arrivals[first..].iter().take_while(|&&(end, _)| end == share) {
            if !std::mem::replace(&mut is_dropped[index], true) {
                let from = moves[index].share;
                moves_left[from] -= 1;
                dead_ends.extend((moves_left[from] == 0).then_some(from));
            }
        }
    }
    let mut is_dropped = is_dropped.into_iter();
    moves.retain(|_| is_dropped.next() == Some(false));
}

/// For each plateau, the most `sloping` moves that play can be expected to make: itself a game for one.
fn most_steps(part: &Part<f64>, sloping: &[&Move], plateaus: &[u32], work: &mut Work) -> Option<Vec<f64>> {
    let plateau_count = plateaus.iter().max().map_or(0, |&last| last as usize + 1);
    let mut sloping = sloping.to_vec();
    sloping.sort_by_key(|step| plateaus[step.share]);
    let mut game = Part::new(1, plateau_count, sloping.len());
    let mut rest = &sloping[..];
    for plateau in 0..plateau_count as u32 {
        let own;
        (own, rest) = rest.split_at(rest.partition_point(|step| plateaus[step.share] == plateau));
        let mut add = |to: Option<usize>, odds| {
            let to = to.map(|share| plateaus[share]);
            game.links.push(Link {
                to,
                edge: 0,
                swaps: false,
                pays: true,
                can_end: true,
                odds,
                rounding: 0.0,
            });
            game.rewards.push(1.0);
        };
        for step in own {
            step.ends(part).zip(step.links.clone()).for_each(|(end, link)| add(end, part.links[link].odds));
        }
        if own.is_empty() {
            add(None, 1.0);
        }
        // Chance cannot slope off a plateau, so a throw is alone at its node.
        let is_throw = own.iter().any(|step| step.links.len() > 1);
        game.close_node((!is_throw).then_some(0));
    }
    let mut ranks = vec![0; plateau_count];
    for (rank, &node) in part.nearest_first.iter().enumerate() {
        plateaus[node as usize * part.seats..][..part.seats]
            .iter()
            .for_each(|&plateau| ranks[plateau as usize] = rank);
    }
    game.nearest_first.sort_by_key(|&plateau| ranks[plateau as usize]);
    Some(stabilise(&game, first_guess(&game, None), work).ok()?.worth.totals)
}
