//! A formula for a game on one number whose lost positions come in a few unbroken stretches.

use crate::base::{Limited, Work};
use crate::language::condition::{Condition, Order};
use crate::language::term::Term;
use crate::proof::check::automaton::Automaton;
use crate::proof::members::Members;

const MOST_STRETCHES: usize = 10;

pub(super) fn in_stretches(
    allowed: &Automaton,
    lost: &Automaton,
    work: &mut Work,
) -> Limited<Option<Condition>> {
    let won = allowed.without(lost, work)?;
    let against = |order: Order, bound: i128| Condition::Compare(Term::letter(0).shifted(-bound), order);
    let mut least = |set: &Automaton, from: i128| -> Limited<Option<i128>> {
        let later = allowed.meeting(&against(Order::AtLeast, from), work)?.and(set, work)?;
        Ok(Members::new(&later).first(1).first().map(|position| position[0]))
    };
    let mut stretches = Vec::new();
    let mut from = 0;
    while let Some(first) = least(lost, from)? {
        if stretches.len() == MOST_STRETCHES {
            return Ok(None);
        }
        let Some(after) = least(&won, first)? else {
            stretches.push(against(Order::AtLeast, first));
            break;
        };
        stretches.push(match after - first {
            1 => against(Order::Equal, first),
            _ => Condition::all([against(Order::AtLeast, first), against(Order::AtMost, after - 1)]),
        });
        from = after;
    }
    let formula = Condition::any(stretches);
    // The listing of members stops at numbers of a certain length.
    let is_exact = allowed.meeting(&formula, work)?.differences(lost, work)?.is_empty();
    Ok(is_exact.then_some(formula))
}
