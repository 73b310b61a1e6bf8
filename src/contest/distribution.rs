//! How likely each total is under best play.

use super::totals::{TotalId, Totals};
use super::{Edge, SolvedContest, Turn};
use crate::base::{Progress, Result, Work, error};
use dashu_ratio::RBig;
use foldhash::HashMap;

/// In machine words of the probabilities that are added.
const MOST_WORK: u64 = 30_000_000;

/// The payoffs by player, ascending, each with its probability.
pub(crate) fn distribution(solved: &SolvedContest) -> Result<Vec<(Vec<f64>, f64)>> {
    let arena = &solved.arena;
    let taken = |node: u32| match solved.played_edge(node) {
        Some(played) => &arena.edges(node)[played..=played],
        None => arena.edges(node),
    };
    let order = solved.bottom_up(taken, "best play may go on for any length of time; use simulate(…)")?;
    let mut totals = Totals::new(arena);
    // For each node, how likely play is to come there with each seating and with each list of gains, by player.
    let mut arrivals: HashMap<u32, HashMap<(bool, TotalId), RBig>> = HashMap::default();
    arrivals.entry(solved.opening.to).or_default().insert((solved.opening.swaps, totals.paid(0)), RBig::ONE);
    let mut endings: HashMap<TotalId, RBig> = HashMap::default();
    let mut work = Work(MOST_WORK);
    let mut progress = Progress::new("choices, chances and endings followed");
    for (done, &node) in order.iter().rev().enumerate() {
        progress.count(done);
        let odds = arena.exact_odds(node);
        for ((is_swapped, gains), chance) in arrivals.remove(&node).unwrap_or_default() {
            work.spend((1 + taken(node).len()) * (4 + super::fraction::bits(&chance) / 64)).map_err(|_| {
                error!("Best play has too many different totals to list exactly; use simulate(…), or make the game smaller.")
            })?;
            let mut with = |amounts: u32| {
                if amounts == 0 {
                    return gains;
                }
                let by_seat = totals.paid(amounts);
                let by_player = totals.across(&Edge::entering(node, is_swapped), by_seat);
                totals.plus_share(gains, &RBig::ONE, by_player)
            };
            if arena.turn(node) == Turn::Over {
                *endings.entry(with(arena.payment(node))).or_default() += &chance;
            }
            for (index, edge) in taken(node).iter().enumerate() {
                let state = (is_swapped != edge.swaps, with(edge.gains));
                *arrivals.entry(edge.to).or_default().entry(state).or_default() +=
                    &chance * odds.get(index).unwrap_or(&RBig::ONE);
            }
        }
    }
    let mut endings = Vec::from_iter(endings);
    endings.sort_by(|one, other| totals.compare_all(one.0, other.0));
    Ok(endings
        .into_iter()
        .map(|(id, chance)| (totals.floats(id).to_vec(), chance.to_f64().value()))
        .collect())
}
