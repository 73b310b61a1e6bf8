//! A race to 10^9 is too long for any table, but the race to every target is not. So a large constant
//! is made one more number of the position, and the lost positions of that game are cut back to it.

use super::lost::{LossSearch, LostSet};
use crate::base::{Limited, Work};
use crate::language::condition::Condition;
use crate::language::moves::MoveLister;
use crate::language::numeration::Numeration;
use crate::language::rulebook::{MOST_NUMBERS, Rulebook};
use crate::language::term::{Summand, Term};
use crate::proof::check::compile::Builder;
use crate::proof::check::game::RuleAutomata;
use crate::proof::sentence::hints::Hints;
use std::sync::Arc;

const LARGE: i128 = 500;
/// A constant this near to the largest is taken for the largest plus a little.
const NEAR: i128 = 16;

/// The lost positions and the arena in which they were checked, if the rules have a large constant and this finds them.
pub(crate) fn find(
    book: &Rulebook,
    hints: &Hints,
    work: &mut Work,
) -> Limited<Option<(LostSet, RuleAutomata)>> {
    let size = book.size();
    let Some(&constant) = hints.constants.last().filter(|&&largest| largest >= LARGE && size < MOST_NUMBERS)
    else {
        return Ok(None);
    };
    let mover = MoveLister::new(Arc::new(lifted(book, constant)));
    let hints = Hints::new(&mover.book);
    let mut search =
        LossSearch::new(&mover, &hints, RuleAutomata::new(&mover.book, Numeration::BINARY, work)?);
    let Ok(general) = search.run(work) else { return Ok(None) };

    let numeration = general.lost.numeration;
    let fixed = Builder { numeration, work }.compile(&Condition::among(Term::letter(size), [constant]))?;
    let lost = general.lost.and(&fixed, work)?.keeping(|letter| letter < size, work)?;
    let arena = RuleAutomata::new(book, numeration, work)?;
    Ok(arena.flaws(&lost, work)?.is_empty().then_some((LostSet { lost, formula: None }, arena)))
}

/// The same rules, with a last number that no move changes in the place of `constant`.
pub(crate) fn lifted(book: &Rulebook, constant: i128) -> Rulebook {
    let size = book.size();
    let make_room = |letter| Term::letter(if letter < size { letter } else { letter + 1 });
    let lift = |term: &Term| lifted_term(&term.substituted(&make_room), constant, size);
    let mut book = book.clone();
    book.names.push(constant.to_string());
    book.allowed = book.allowed.mapped(&lift);
    book.endings.iter_mut().for_each(|ending| ending.condition = ending.condition.mapped(&lift));
    for line in &mut book.moves {
        line.names.insert(size, constant.to_string());
        line.condition = line.condition.mapped(&lift);
        line.targets = line.targets.iter().map(lift).chain([Term::letter(size)]).collect();
    }
    book
}

fn lifted_term(term: &Term, constant: i128, letter: usize) -> Term {
    let mut lifted = term.clone();
    for (_, part) in &mut lifted.parts {
        if let Summand::Call(_, arguments) = part {
            arguments.iter_mut().for_each(|argument| *argument = lifted_term(argument, constant, letter));
        }
    }
    if constant - term.constant.abs() > NEAR.min(constant / 4) {
        return lifted;
    }
    lifted.plus_times(term.constant.signum(), &Term::letter(letter).shifted(-constant))
}
