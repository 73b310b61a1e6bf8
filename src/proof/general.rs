//! Theorems for every value of a parameter: guess its periods, change coordinates, and search each case.

use super::check::certificate::Case;
use super::check::coordinates::{Plan, allowed_positions};
use super::check::game::RuleAutomata;
use super::search::lift::lifted;
use super::search::lost::LossSearch;
use super::search::periods::{SMALL, guessed};
use super::sentence::fit::describe;
use super::sentence::hints::Hints;
use super::sentence::remainders::{in_own_letters, tidied};
use crate::base::Work;
use crate::language::condition::Condition;
use crate::language::moves::MoveLister;
use crate::language::numeration::Numeration;
use crate::language::rulebook::{MOST_NUMBERS, Rulebook};
use crate::language::term::Term;
use std::sync::Arc;

const GUESSING_STEPS: u64 = 100_000_000;

/// The cases of a proof, and a formula for them all if one was found. Formulas are paid for by `wording`.
pub(super) fn by_periods(
    mover: &MoveLister,
    work: &mut Work,
    wording: &mut Work,
) -> Option<(Vec<Case>, Option<Condition>)> {
    let guesses = work.within(GUESSING_STEPS, |work| guessed(mover, work));
    let share = work.0 / guesses.len().max(1) as u64;
    guesses
        .into_iter()
        .find_map(|plans| work.within(share, |work| searched(&mover.book, plans, work, wording)))
}

/// A formula for a race to 50, say, which is found for the race to every target.
pub(super) fn for_every_constant(book: &Rulebook, work: &mut Work, wording: &mut Work) -> Option<Condition> {
    let size = book.size();
    let constant = Hints::new(book).constants.pop().filter(|&largest| largest > SMALL)?;
    if size == MOST_NUMBERS || !(0..size).any(|letter| book.is_fixed(letter)) {
        return None;
    }
    let formula = by_periods(&MoveLister::new(Arc::new(lifted(book, constant))), work, wording)?.1?;
    Some(formula.substituted(&|letter| {
        if letter == size { Term::number(constant) } else { Term::letter(letter) }
    }))
}

fn searched(
    book: &Rulebook,
    plans: Vec<Plan>,
    work: &mut Work,
    wording: &mut Work,
) -> Option<(Vec<Case>, Option<Condition>)> {
    let allowed = allowed_positions(book, work).ok()?;
    let mut cases = Vec::new();
    let mut clauses = Some(Vec::new());
    for plan in plans {
        let inside = allowed.meeting(&plan.case, work).ok()?;
        if inside.is_empty() {
            continue;
        }
        let coordinates = plan.coordinates(book, work).ok()?;
        let mover = MoveLister::new(Arc::new(coordinates.book.clone()));
        let hints = Hints::new(&mover.book);
        let mut search =
            LossSearch::new(&mover, &hints, RuleAutomata::new(&mover.book, Numeration::BINARY, work).ok()?);
        let found = search.run(work).ok()?;
        let arena = search.into_arena(&found);

        let condition = match allowed.without(&inside, work).ok()?.is_empty() {
            true => Condition::ALWAYS,
            false => {
                tidied(describe(&allowed, &inside, &Hints::new(book), Some(plan.case.clone()), wording)?)
            }
        };
        clauses = clauses.and_then(|mut clauses| {
            if arena.allowed.without(&found.lost, wording).ok()?.is_empty() {
                clauses.push(condition.clone());
            } else if !found.lost.is_empty() {
                let formula = in_own_letters(book, &coordinates, &arena, &found.lost, wording)?;
                clauses.push(Condition::all([condition.clone(), formula]));
            }
            Some(clauses)
        });
        let is_of_parameters = !condition.mentions(|letter| !book.is_fixed(letter));
        let plan = if is_of_parameters { Plan { case: condition, ..plan } } else { plan };
        cases.push(Case { plan, lost: found.lost });
    }
    Some((cases, clauses.map(Condition::any)))
}
