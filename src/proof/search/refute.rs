//! Finding a position at which a claim is really false.
//!
//! A solved table gives the truth about small positions. Beyond it, the least position that breaks the rule
//! of backward induction is a counterexample, since the claim is right after each of its moves.

use crate::base::{Exhausted, Limited, Work};
use crate::language::condition::{Condition, Order};
use crate::language::moves::MoveLister;
use crate::language::rulebook::widened;
use crate::language::term::{Operation, Term};
use crate::proof::check::automaton::Automaton;
use crate::proof::check::game::RuleAutomata;
use crate::proof::members::by_size;
use crate::proof::table::{Tableau, each_position};

/// The steps of work for asking a short claim about one position.
const ASK: usize = 30;

/// A position at which a claim is false.
#[derive(Clone)]
pub(crate) struct Refutation {
    pub position: Vec<u64>,
    /// The truth, which the claim denies.
    pub is_lost: bool,
    pub winning_move: Option<Vec<u64>>,
}

impl Refutation {
    /// For a position at which the claim is false, though it is true after every move; unless that is past `u64`.
    pub fn of(mover: &MoveLister, claim: &Condition, values: &[i128]) -> Option<Self> {
        let position: Vec<u64> = values.iter().map(|&value| value.try_into().ok()).collect::<Option<_>>()?;
        let mut winning_move = None;
        if mover.book.ending(values).is_none() {
            // There may be too many moves to list.
            let _ = mover.each(&position, &mut |_, to| {
                winning_move = claim.holds(&widened(to)).then(|| to.to_vec());
                winning_move.is_none()
            });
        }
        Some(Self { position, is_lost: !claim.holds(values), winning_move })
    }

    fn at(position: Vec<u64>, table: &Tableau) -> Self {
        let is_lost = table.is_lost(&position) == Some(true);
        Self { is_lost, winning_move: table.winning_move(&position), position }
    }
}

fn is_denied(claim: &Condition, position: &[u64], is_lost: bool) -> bool {
    let values = widened(position);
    claim.holds(&values) != is_lost && claim.is_defined(&values)
}

/// The least counterexample in tables of up to `most_cells`, for as long as the work lasts.
/// `solved` is left with the sides of the last table in which the claim held.
pub(crate) fn in_tables(
    mover: &MoveLister,
    claim: &Condition,
    most_cells: u64,
    solved: &mut Option<Vec<u64>>,
    work: &mut Work,
) -> Option<Refutation> {
    let mut table = Tableau::new(mover);
    let asking = ASK * claim.length().div_ceil(4);
    let mut cells = 16;
    while cells <= most_cells {
        // Whatever was solved before any trouble is still true.
        let is_whole = table.grow(cells, work).is_ok();
        let mut least: Option<Vec<u64>> = None;
        let compared = each_position(&table.sides, |position| {
            let is_false = table.is_lost(position).is_some_and(|is_lost| is_denied(claim, position, is_lost));
            if is_false && least.as_ref().is_none_or(|least| by_size(position) < by_size(least)) {
                least = Some(position.to_vec());
            }
            work.spend(asking)
        });
        if least.is_some() || compared.is_err() || !is_whole {
            return least.map(|position| Refutation::at(position, &table));
        }
        *solved = Some(table.sides.clone());
        cells *= 4;
    }
    None
}

/// Solves one allowed position. `Ok(None)` if the claim is right about it.
pub(crate) fn at_position(
    mover: &MoveLister,
    claim: &Condition,
    position: &[u64],
    work: &mut Work,
) -> Limited<Option<Refutation>> {
    let mut table = Tableau::new(mover);
    let is_lost = table.solve(position, work).map_err(|_| Exhausted)?;
    Ok(is_denied(claim, position, is_lost).then(|| Refutation::at(position.to_vec(), &table)))
}

/// A counterexample among the `flaws`, where a claim breaks the rule of backward induction.
///
/// The claim may be right at a flaw, and wrong one move later. But play from a flaw of the lowest
/// rank meets no other, so the claim is right after every move, and therefore wrong at the flaw.
pub(crate) fn among_flaws(
    arena: &RuleAutomata,
    flaws: &Automaton,
    ranking: &[Term],
    work: &mut Work,
) -> Limited<Option<Vec<i128>>> {
    let letters = Vec::from_iter(flaws.letters.iter().copied().map(Term::letter));
    let largest = (letters.len() > 1).then(|| Operation::Max.of(letters.clone()));
    let mut lowest = flaws.clone();
    for measure in ranking.iter().chain(&largest).chain(&letters) {
        let Some(example) = lowest.example() else { return Ok(None) };
        let mut low = 0;
        let mut high = measure.value(&example).max(0);
        let mut at_most = |bound: i128, set: &Automaton| {
            arena
                .allowed
                .meeting(&Condition::Compare(measure.shifted(-bound), Order::AtMost), work)?
                .and(set, work)
        };
        // The example is often the lowest already, so the first probe is just below it.
        let mut probe = high - 1;
        while low < high {
            if at_most(probe, &lowest)?.is_empty() {
                low = probe + 1
            } else {
                high = probe
            }
            probe = low.midpoint(high);
        }
        lowest = at_most(high, &lowest)?;
    }
    Ok(lowest.example())
}
