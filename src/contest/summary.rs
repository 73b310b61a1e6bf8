//! A solved contest in words: the play, the payoffs, and whether a tie matters.

use super::engine::ties::TellingTie;
use super::fraction::Fraction;
use super::quantity::{IN_A_SENTENCE, Quantity};
use super::{Edge, SolvedContest, Turn};
use crate::base::{clipped, counted, grouped, joined, listed};
use foldhash::{HashMap, HashSet};

const MOST_STEPS_TOLD: usize = 8;
/// How much of best play is searched for a tie that lies on it.
const MOST_NODES_SEARCHED: usize = 100_000;

/// The sentences that follow the title.
pub(crate) fn summary(solved: &SolvedContest) -> Vec<String> {
    let mut sentences = findings(solved);
    if solved.position_nodes().len() > 1 {
        sentences.push(format!("{} solved.", counted(solved.position_nodes().len(), "position")));
    }
    sentences
}

/// The summary without its count of positions.
pub(crate) fn findings(solved: &SolvedContest) -> Vec<String> {
    let mut sentences = play_and_payoffs(solved);
    sentences.extend(ties(solved));
    sentences.extend(standing(solved));
    sentences
}

pub(crate) fn play_and_payoffs(solved: &SolvedContest) -> Vec<String> {
    play(solved).into_iter().chain([payoffs(solved)]).collect()
}

fn player(solved: &SolvedContest, seat: usize) -> String {
    clipped(&solved.players[seat], 40)
}

fn quoted(solved: &SolvedContest, node: u32, index: usize) -> String {
    format!("\"{}\"", clipped(solved.choice_name(node, index), 40))
}

/// Best play, up to the first throw of chance.
fn play(solved: &SolvedContest) -> Option<String> {
    let mut steps = Vec::new();
    let Edge { to: mut node, swaps: mut is_swapped, .. } = solved.opening;
    let mut seen = HashSet::default();
    let close = loop {
        if !seen.insert(node) {
            break "; then play goes round for ever";
        }
        let index = match solved.turn(node) {
            Turn::Over => break "",
            Turn::Chance if solved.arena.edges(node).len() == 1 => 0,
            Turn::Chance => break "; then chance decides",
            Turn::Seat(_) if steps.len() == MOST_STEPS_TOLD => break ", and so on",
            Turn::Seat(seat) => {
                let played = solved.played_edge(node)?;
                let chooser = player(solved, seat ^ usize::from(is_swapped));
                steps.push(format!("{chooser} chooses {}", quoted(solved, node, played)));
                played
            }
        };
        let edge = &solved.arena.edges(node)[index];
        node = edge.to;
        is_swapped ^= edge.swaps;
    };
    match solved.turn(node) {
        Turn::Chance if steps.is_empty() && solved.can_end(node) => Some("Chance moves first.".to_owned()),
        _ if steps.is_empty() => None,
        _ => Some(format!("In best play {}{close}.", joined(steps, ", "))),
    }
}

fn payoffs(solved: &SolvedContest) -> String {
    let exact = solved.cheap_exact_value(solved.opening.to).map(|totals| solved.by_player(totals));
    let floats = solved.by_player(solved.value(solved.opening.to));
    let verb = if solved.has_luck() { "expects" } else { "gets" };
    let share = |seat: usize| {
        let total = match &exact {
            Some(exact) => Quantity::exactly(exact[seat].clone()),
            None => Quantity::about(floats[seat]),
        };
        format!("{} {verb} {}", player(solved, seat), total.in_a_sentence())
    };
    let shares = listed((0..floats.len()).map(share), "and");
    match exact {
        Some(_) => format!("{shares}."),
        None if solved.notes.is_unsettled => format!("{shares}, by the choices found."),
        None => format!("{shares}; every value is within {:.0e}.", 2.0 * solved.error_bound),
    }
}

fn ties(solved: &SolvedContest) -> Option<String> {
    let telling: HashMap<u32, TellingTie> = solved
        .notes
        .telling_ties
        .iter()
        .filter(|tie| solved.can_arise(tie.node))
        .map(|&tie| (tie.node, tie))
        .collect();
    let Some(&earliest) = telling.keys().min() else {
        let has_choices = (0..solved.arena.len())
            .any(|node| solved.can_arise(node) && matches!(solved.turn(node), Turn::Seat(_)));
        let is_unsure = solved.notes.has_unchecked_ties || solved.notes.is_unsettled;
        let is_plain = !has_choices || solved.players.len() == 1 || is_unsure;
        return (!is_plain).then(|| "No tie decides another player's payoff.".to_owned());
    };
    let on_the_line = first_on_the_line(solved, |node| telling.contains_key(&node));
    let (node, is_swapped) = on_the_line.unwrap_or((earliest, false));
    let Turn::Seat(seat) = solved.turn(node) else { return None };
    let tie = telling[&node];
    let played = solved.played_edge(node)?;
    let [chooser, affected] = [seat, tie.seat].map(|seat| player(solved, seat ^ usize::from(is_swapped)));
    let [mut instead, as_played] = told_apart(solved, tie, played);
    let mut consequence = "";
    if tie.never_ends {
        instead = "0".to_owned();
        consequence = "play could then go round for ever, and ";
    }
    let example = format!(
        "at {}, {chooser} does as well by {} as by {}, which is played, but {consequence}{affected} would get {instead} from there in place of {as_played}",
        solved.place(node),
        quoted(solved, node, tie.rival),
        quoted(solved, node, played),
    );
    Some(match (on_the_line, telling.len()) {
        (Some(_), _) => format!("A tie matters: {example}."),
        (None, 1) => format!(
            "A tie matters off the line of play, and breaking it otherwise might change the play: {example}."
        ),
        (None, count) => format!(
            "{} ties matter off the line of play, and breaking them otherwise might change the play: {example}.",
            grouped(count)
        ),
    })
}

/// What a tie's rival and the choice played give its seat: as decimals, or in full if those look alike.
fn told_apart(solved: &SolvedContest, tie: TellingTie, played: usize) -> [String; 2] {
    let edges = [tie.rival, played].map(|index| &solved.arena.edges(tie.node)[index]);
    let rounded =
        edges.map(|edge| IN_A_SENTENCE.decimal(solved.values.offer(&solved.arena, edge, tie.seat).value));
    if rounded[0] != rounded[1] || tie.never_ends {
        return rounded;
    }
    edges.map(|edge| match solved.cheap_exact_value(edge.to) {
        Some(totals) => {
            let gain = Fraction::of(solved.arena.exact_amount(edge.gains, tie.seat));
            clipped(&(gain + &totals[edge.seat_after(tie.seat)]).to_string(), 60)
        }
        None => solved.values.offer(&solved.arena, edge, tie.seat).value.to_string(),
    })
}

/// The first of the `wanted` nodes that best play can reach, and whether the seats are then exchanged.
fn first_on_the_line(solved: &SolvedContest, wanted: impl Fn(u32) -> bool) -> Option<(u32, bool)> {
    let mut reached = vec![(solved.opening.to, solved.opening.swaps)];
    let mut seen = HashSet::from_iter([solved.opening.to]);
    for index in 0..MOST_NODES_SEARCHED {
        let &(node, is_swapped) = reached.get(index)?;
        if wanted(node) {
            return Some((node, is_swapped));
        }
        let edges = solved.arena.edges(node);
        let taken = solved.played_edge(node).map_or(edges, |played| &edges[played..=played]);
        reached.extend(
            taken.iter().filter(|edge| seen.insert(edge.to)).map(|edge| (edge.to, is_swapped ^ edge.swaps)),
        );
    }
    None
}

/// What the values are, where that needs saying.
fn standing(solved: &SolvedContest) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(&node) = solved.notes.close_calls.iter().filter(|&&node| solved.can_arise(node)).min() {
        sentences.push(format!(
            "Some choices, as at {}, are too close to tell apart without fractions that cost too much, so they are best only as far as rounding can show.",
            solved.place(node)
        ));
    } else if solved.notes.has_cycles && !solved.values.are_opposed {
        sentences.push(
            "The game has cycles, so this is an equilibrium, checked against every change of one choice; there may be others.".to_owned(),
        );
    }
    if solved.arena.has_twins {
        sentences.push("None was found in which both players choose alike from the same seat.".to_owned());
    }
    if !solved.can_end(solved.opening.to) {
        sentences.push("Best play never ends, so there is no final payment.".to_owned());
    }
    if let Some(node) = (0..solved.arena.len())
        .find(|&node| solved.can_arise(node) && solved.values.courses[node as usize].is_unbounded)
    {
        let place = solved.place(node);
        sentences.push(format!("Best play avoids {place}, from which gains or losses would go on for ever."));
    }
    sentences
}
