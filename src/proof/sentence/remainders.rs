//! A formula in the user's own letters, for lost positions that were found as quotients and remainders.
//!
//! A formula is fitted to the fewest numbers that decide the outcome, and their meanings are then put back.

use super::cost::cost;
use super::fit::describe;
use super::hints::Hints;
use crate::base::{Limited, Work};
use crate::language::condition::{Condition, Order};
use crate::language::nonlinear::Nonlinear;
use crate::language::numeration::Numeration;
use crate::language::rulebook::Rulebook;
use crate::language::term::{Letter, Operation, Summand, Term};
use crate::proof::check::automaton::Automaton;
use crate::proof::check::coordinates::Coordinates;
use crate::proof::check::game::RuleAutomata;

/// Some of the numbers, perhaps with a new one.
struct Aspect {
    /// Each letter that is kept, in ascending order, and its meaning in the original position.
    kept: Vec<(Letter, Term)>,
    /// What ties the new number to the others.
    definition: Condition,
}

pub(crate) fn in_own_letters(
    book: &Rulebook,
    coordinates: &Coordinates,
    arena: &RuleAutomata,
    lost: &Automaton,
    work: &mut Work,
) -> Option<Condition> {
    let numbers = Vec::from_iter(coordinates.numbers.iter().cloned().enumerate());
    let first = |count: usize| Aspect { kept: numbers[..count].to_vec(), definition: Condition::ALWAYS };
    let remainders = first(book.size());
    let few = Vec::from_iter(difference(book, &remainders, numbers.len()).into_iter().chain([remainders]));
    // A finished game may be the only exception to a pattern. Each ending has whether it is lost.
    let formula = |aspect: &Aspect, endings: &[(Condition, bool)], work: &mut Work| {
        let in_play = coordinates
            .condition(&Condition::all(endings.iter().map(|ending| ending.0.negated())), work)
            .ok()?;
        let pattern =
            aspect.formula(book, &arena.allowed.meeting(&in_play, work).ok()?, lost, work).ok()??;
        Some(endings.iter().rev().fold(pattern, |otherwise, (ending, is_lost)| match is_lost {
            true => Condition::any([ending.clone(), otherwise]),
            false => Condition::all([ending.negated(), otherwise]),
        }))
    };
    let mut endings = Vec::from_iter(
        book.endings.iter().map(|ending| (ending.condition.clone(), ending.is_win == book.misere)),
    );
    let mut choices = vec![&[][..], &endings];
    choices.dedup();
    let plain = few.iter().find_map(|aspect| {
        choices.iter().filter_map(|endings| formula(aspect, endings, work)).min_by_key(cost)
    });
    plain.or_else(|| {
        endings.extend(stuck(book, work).ok()?.map(|condition| (condition, !book.misere)));
        few.iter().chain([&first(numbers.len())]).find_map(|aspect| formula(aspect, &endings, work))
    })
}

/// When the game is not over by its own lines, and yet there is no move.
fn stuck(book: &Rulebook, work: &mut Work) -> Limited<Option<Condition>> {
    let arena = RuleAutomata::new(book, Numeration::BINARY, work)?;
    let mut stuck = arena.open.clone();
    for step in &arena.steps {
        stuck =
            stuck.without(&arena.legal(step, work)?.keeping(|letter| letter < book.size(), work)?, work)?;
    }
    Ok((!stuck.is_empty()).then(|| describe(&arena.open, &stuck, &Hints::new(book), None, work)).flatten())
}

/// If just two numbers are divided, the remainder of their difference in the place of theirs.
fn difference(book: &Rulebook, remainders: &Aspect, letter: Letter) -> Option<Aspect> {
    let (divided, mut kept): (Vec<_>, Vec<_>) =
        remainders.kept.iter().cloned().partition(|number| number.1.as_letter().is_none());
    let [(first, remainder), (second, _)] = &divided[..] else { return None };
    let [_, period] = remainder.divisions().next()?;
    // In a race, it is what is left to go.
    let [from, to] = if book.is_fixed(*second) { [first, second] } else { [second, first] }
        .map(|&letter| Term::letter(letter));
    let (gap, own) = (to.minus(&from), Term::letter(letter));
    let is_congruent =
        Condition::any([0, 1].map(|carry| Order::Equal.between(&own, &gap.plus_times(carry, period))));
    kept.push((letter, Operation::Nonlinear(Nonlinear::Remainder).of([gap, period.clone()])));
    Some(Aspect { kept, definition: Condition::all([is_congruent, Order::Below.between(&own, period)]) })
}

impl Aspect {
    /// A formula that is right at these positions, if the numbers that are kept decide them.
    fn formula(
        &self,
        book: &Rulebook,
        positions: &Automaton,
        lost: &Automaton,
        work: &mut Work,
    ) -> Limited<Option<Condition>> {
        let index = |letter| self.kept.iter().position(|kept| kept.0 == letter);
        let [lost, won] = [positions.and(lost, work)?, positions.without(lost, work)?].map(|set| {
            let kept =
                set.meeting(&self.definition, work)?.keeping(|letter| index(letter).is_some(), work)?;
            kept.renamed(|letter| index(letter).unwrap_or_default(), work)
        });
        let (lost, won) = (lost?, won?);
        if !lost.and(&won, work)?.is_empty() {
            return Ok(None);
        }
        let hints = Hints { ceilings: vec![u64::MAX; self.kept.len()], ..Hints::new(book) };
        let formula = describe(&lost.or(&won, work)?, &lost, &hints, None, work);
        Ok(formula.map(|formula| tidied(formula.substituted(&|index| self.kept[index].1.clone()))))
    }
}

/// Multiplies out `floor(r/2) < a`, and turns `m > n mod 2m` round.
pub(crate) fn tidied(formula: Condition) -> Condition {
    let call = |term: &Term| term.parts.iter().find(|part| matches!(part.1, Summand::Call(..))).cloned();
    match formula {
        Condition::Compare(term, order) => match (call(&term), order) {
            (Some((..=0, _)), _) => tidied(Condition::Compare(term.times(-1), order.mirrored())),
            (_, Order::Equal | Order::Unequal) => Condition::Compare(term, order),
            (Some((1, Summand::Call(Operation::Quotient(divisor), top))), _) => {
                let rest = term.minus(&Operation::Quotient(divisor).of(top.clone()));
                let slack = if matches!(order, Order::Below | Order::AtLeast) { 0 } else { divisor - 1 };
                Condition::Compare(top[0].plus_times(divisor, &rest).shifted(-slack), order)
            }
            _ => Condition::Compare(term, order),
        },
        Condition::All(parts) => Condition::All(parts.into_iter().map(tidied).collect()),
        Condition::Any(parts) => Condition::Any(parts.into_iter().map(tidied).collect()),
        other => other,
    }
}
