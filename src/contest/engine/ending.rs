//! Choosing among equal choices, where the choice decides whether play ever ends.
//!
//! Each step of a loop may tie with the way out, and yet going round for ever pays nothing. So the nodes are
//! taken backwards from the exits, and each is given a tie that leads to a node already taken. Every such step
//! comes nearer to an exit, so play can leave; and only ties are changed, so no player loses by the change.

use super::components::component_numbers;
use super::part::{Part, Policy};
use super::scalar::Scalar;
use super::worth::Worth;
use std::collections::VecDeque;

/// In a policy, stands for a choice that has not been made.
pub(crate) const UNDECIDED: usize = usize::MAX - 1;
const LOOP_BREAKING_ROUNDS: usize = 8;

/// Changes ties so that a player who stands to lose keeps the game going for ever, if any can.
/// No single change shows that gain, since each step of the loop only ties.
pub(crate) fn stall<N: Scalar>(part: &Part<N>, worth: &Worth<N>, ties: &[bool], policy: &mut Policy) -> bool {
    let mut can_stall: Vec<bool> = (0..part.shares()).map(|share| worth.is_a_loss(share)).collect();
    let stays = |can_stall: &[bool], link, seat| {
        ties[link] && part.share_after(link, seat).is_some_and(|next| can_stall[next])
    };
    let mut doubtful: Vec<usize> = (0..part.shares()).filter(|&share| can_stall[share]).collect();
    while let Some(share) = doubtful.pop() {
        let node = share / part.seats;
        let seat = share % part.seats;
        let holds = if part.choosers[node] == Some(seat) {
            part.links_of(node).any(|link| stays(&can_stall, link, seat))
        } else {
            part.taken(node, policy).all(|link| stays(&can_stall, link, seat))
        };
        if !holds && std::mem::take(&mut can_stall[share]) {
            let before = part
                .arrivals(node)
                .map(|(from, link)| from * part.seats + (seat ^ usize::from(part.links[link].swaps)));
            doubtful.extend(before.filter(|&share| can_stall[share]));
        }
    }
    let mut changed = false;
    for (node, chooser) in part.choosers.iter().enumerate() {
        let Some(seat) = *chooser else { continue };
        if can_stall[node * part.seats + seat] && !stays(&can_stall, policy[node], seat) {
            policy[node] =
                part.links_of(node).find(|&link| stays(&can_stall, link, seat)).unwrap_or(policy[node]);
            changed = true;
        }
    }
    changed
}

/// The policy that plays the first of equal choices, unless that would never end. Where no equal choice
/// can leave the part, it is `stable`. Against an opponent it also ends however that one breaks ties.
pub(crate) fn first_that_ends<N: Scalar>(
    part: &Part<N>,
    worth: &Worth<N>,
    ties: &[bool],
    stable: &Policy,
    are_opposed: bool,
) -> Policy {
    let first_tie = |node| part.links_of(node).find(|&link| ties[link]).unwrap_or(stable[node]);
    let mut policy: Policy = (0..part.len()).map(first_tie).collect();
    for _ in 0..LOOP_BREAKING_ROUNDS {
        if !break_loops(part, ties, &mut policy) {
            break;
        }
    }
    let would_linger = |node: usize| {
        let is_behind = |seat: usize| {
            worth.totals[2 * node + 1 - seat].exceeds(&worth.totals[2 * node + seat], worth.noise)
        };
        are_opposed && part.seats == 2 && part.choosers[node].is_some_and(is_behind)
    };
    let leaves = steer_out(part, ties, would_linger, &mut policy);
    for node in (0..part.len()).filter(|&node| !leaves[node]) {
        policy[node] = stable[node];
    }
    policy
}

/// In each loop that play cannot leave, changes one choice to the first of its equals that leads out.
fn break_loops<N: Scalar>(part: &Part<N>, ties: &[bool], policy: &mut Policy) -> bool {
    let loops = component_numbers(part.len(), |node, index| {
        part.taken(node as usize, policy).nth(index).map(|link| part.links[link].to.unwrap_or(node))
    });
    let leads_out = |node: usize, link: usize| match part.links[link].to {
        Some(to) => loops[to as usize] != loops[node],
        None => part.links[link].can_end,
    };
    let mut is_open = vec![false; part.len()];
    for node in 0..part.len() {
        is_open[loops[node] as usize] |= part.taken(node, policy).any(|link| leads_out(node, link));
    }
    let mut changed = false;
    for node in 0..part.len() {
        if !is_open[loops[node] as usize]
            && let Some(link) = part.links_of(node).find(|&link| ties[link] && leads_out(node, link))
        {
            policy[node] = link;
            is_open[loops[node] as usize] = true;
            changed = true;
        }
    }
    changed
}

/// Changes choices, to `allowed` links and only where it must, so that play can leave from every node
/// where that is possible. Returns those nodes. A node that `would_linger` is relied on only once all its
/// allowed links lead out, or as a last resort.
pub(crate) fn steer_out<N: Scalar>(
    part: &Part<N>,
    allowed: &[bool],
    would_linger: impl Fn(usize) -> bool,
    policy: &mut Policy,
) -> Vec<bool> {
    let mut leaves = vec![false; part.len()];
    let mut leads_out = vec![false; part.links.len()];
    let mut links_left: Vec<usize> =
        (0..part.len()).map(|node| part.links_of(node).filter(|&link| allowed[link]).count()).collect();
    for can_end in [true, false] {
        let is_exit = |link: usize| part.links[link].to.is_none() && part.links[link].can_end == can_end;
        let mut found: Vec<(usize, usize)> = (0..part.len())
            .flat_map(|node| part.links_of(node).filter(|&link| is_exit(link)).map(move |link| (node, link)))
            .collect();
        // Nodes that lead out as they are, those that need a change, and those that would linger.
        let mut queues: [VecDeque<usize>; 3] = Default::default();
        loop {
            for (node, link) in found.drain(..).filter(|&(node, link)| allowed[link] && !leaves[node]) {
                leads_out[link] = true;
                links_left[node] -= 1;
                let needs_change = !part.taken(node, policy).contains(&link) && links_left[node] > 0;
                let lingers = would_linger(node) && links_left[node] > 0;
                queues[if lingers { 2 } else { usize::from(needs_change) }].push_back(node);
            }
            let Some(node) = queues.iter_mut().find_map(VecDeque::pop_front) else { break };
            if !std::mem::replace(&mut leaves[node], true) {
                if leads_out.get(policy[node]) != Some(&true) {
                    policy[node] = part.links_of(node).find(|&link| leads_out[link]).unwrap_or(policy[node]);
                }
                found.extend(part.arrivals(node));
            }
        }
    }
    leaves
}
