//! Recognising an octal game in a text, for every size.
//!
//! The code is guessed from the moves of small heaps. Automata then compare the text's moves with the code's.

use super::check::automaton::Automaton;
use super::check::compile::Builder;
use crate::base::{Limited, Work, joined};
use crate::language::condition::{Condition, Order};
use crate::language::moves::MoveLister;
use crate::language::numeration::Numeration;
use crate::language::rulebook::{MOST_TAKEN, Rulebook};
use crate::language::term::{Letter, Term};

const STEPS: u64 = 100_000_000;
/// The letters for the two heaps that are left, after any that a line uses.
const LEFT: [Letter; 2] = [32, 33];

pub(crate) fn octal_code(mover: &MoveLister) -> Option<String> {
    if mover.book.size() > 2 || mover.book.nonlinear_line().is_some() {
        return None;
    }
    let mut digits = [0_u8; MOST_TAKEN + 1];
    for heap in 1..=MOST_TAKEN as u64 + 2 {
        for parts in mover.splits(heap).ok()? {
            let taken = parts.iter().try_fold(heap, |rest, &part| rest.checked_sub(part))?;
            *digits.get_mut(usize::try_from(taken).ok()?)? |=
                1 << parts.iter().filter(|&&part| part > 0).count();
        }
    }
    let is_sound = [0, 4].contains(&digits[0]) && digits.iter().any(|&digit| digit > 0);
    (is_sound && has_same_moves(&mover.book, &digits).ok()?).then(|| {
        let last = digits.iter().rposition(|&digit| digit > 0).unwrap_or(0).max(1);
        format!("{}.{}", digits[0], joined(&digits[1..=last], ""))
    })
}

/// Compares the triples of a heap and the two that it leaves, in either order.
fn has_same_moves(book: &Rulebook, digits: &[u8]) -> Limited<bool> {
    let builder = &mut Builder { numeration: Numeration::BINARY, work: &mut Work(STEPS) };
    let (heap, [first, second]) = (Term::letter(0), LEFT.map(Term::letter));
    let is_heap = |term: &Term| Condition::Compare(term.clone(), Order::Above);
    let mut triples = |condition: Condition| -> Limited<Automaton> {
        let relation = builder.compile(&Condition::all([is_heap(&heap), condition]))?;
        relation.keeping(|letter| letter == 0 || LEFT.contains(&letter), builder.work)
    };

    let left = [
        Condition::all([is_heap(&first).negated(), is_heap(&second).negated()]),
        Condition::any(
            [[&first, &second], [&second, &first]]
                .map(|[one, none]| Condition::all([is_heap(one), is_heap(none).negated()])),
        ),
        Condition::all([is_heap(&first), is_heap(&second)]),
    ];
    let of_code = triples(Condition::any(left.into_iter().enumerate().map(|(count, left)| {
        let takes = (0..).zip(digits).filter(|(_, digit)| *digit >> count & 1 == 1).map(|(taken, _)| taken);
        Condition::all([left, Condition::among(heap.minus(&first).minus(&second), takes)])
    })))?;

    let mut of_text = triples(Condition::NEVER)?;
    for line in &book.moves {
        let target = |index: usize| line.targets.get(index).cloned().unwrap_or_default();
        for [one, other] in [[0, 1], [1, 0]] {
            let leaves =
                [Order::Equal.between(&first, &target(one)), Order::Equal.between(&second, &target(other))];
            let moves = triples(Condition::all(leaves.into_iter().chain([line.condition.clone()])))?;
            of_text = of_text.or(&moves, &mut Work(STEPS))?;
        }
    }
    Ok(of_text.differences(&of_code, builder.work)?.is_empty())
}
