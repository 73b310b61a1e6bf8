//! A line of moves, rewritten once so that its moves are quick to list.

use super::condition::{Condition, Order};
use super::meaning::Divisor;
use super::nonlinear::Nonlinear;
use super::range::{MOST_LETTERS, Range, narrow, verdict};
use super::rulebook::{MoveRule, Rulebook};
use super::term::{Letter, Operation, Term};

pub(super) struct Prepared {
    pub targets: Vec<Term>,
    pub is_linear: bool,
    /// All that makes a choice of the line's letters legal.
    pub legal: Condition,
    /// The operations that it takes to test a choice, and to make the move.
    pub test_length: u64,
    pub move_length: u64,
    pub divisors: Vec<Divisor>,
}

impl Prepared {
    pub fn new(line: &MoveRule, book: &Rulebook) -> Self {
        let mut condition = line.condition.clone();
        let mut targets = line.targets.clone();
        let mut divisors = line.divisors.clone();
        if line.must_change() {
            let changes =
                targets.iter().enumerate().filter(|(axis, target)| target.as_letter() != Some(*axis));
            let changes = changes.map(|(axis, target)| Order::Unequal.between(target, &Term::letter(axis)));
            condition = Condition::all([condition, Condition::any(changes)]);
        }
        for letter in targets.len()..line.names.len() {
            let Some((rest, value)) = counted_off(&condition, letter) else { continue };
            let replace = |other| if other == letter { value.clone() } else { Term::letter(other) };
            condition = rest.substituted(&replace);
            let terms = targets.iter_mut().chain(divisors.iter_mut().map(|divisor| &mut divisor.term));
            terms.for_each(|term| *term = term.substituted(&replace));
        }
        let reached = |letter: Letter| targets[letter].clone();
        divisors.extend(book.divisors.iter().map(|divisor| divisor.substituted(&reached)));
        let may_be_negative = targets.iter().filter(|target| target.as_letter().is_none());
        let natural = may_be_negative.map(|target| Condition::Compare(target.clone(), Order::AtLeast));
        let legal = Condition::all(
            [condition].into_iter().chain(natural).chain([book.allowed.substituted(&reached)]),
        );
        let legal = without_zeros(legal, targets.len()..line.names.len());
        let mut move_length = 2;
        for target in &targets {
            target.walk(&mut |term| move_length += term.length_here() as u64);
        }
        Self {
            is_linear: legal.is_linear(),
            test_length: legal.length() as u64 + 1,
            move_length,
            legal,
            targets,
            divisors,
        }
    }
}

/// Says outright which of the chosen letters cannot be 0. A whole range of choices may then be seen to be legal.
fn without_zeros(legal: Condition, choices: std::ops::Range<Letter>) -> Condition {
    let is_never_zero = |&letter: &Letter| {
        let mut ranges = [Range::ANY; MOST_LETTERS];
        narrow(&legal, &mut ranges) && ranges[letter].low == 0 && {
            ranges[letter] = Range::point(0);
            verdict(&legal, &ranges) == Some(false)
        }
    };
    let bounds =
        choices.filter(is_never_zero).map(|letter| Condition::Compare(Term::letter(letter), Order::Above));
    Condition::all(bounds.chain([legal.clone()]))
}

/// If the letter must be a square or a power, it is quicker to choose its root or its exponent. This gives the
/// rest of the condition, and the letter's old value in terms of its new one.
fn counted_off(condition: &Condition, letter: Letter) -> Option<(Condition, Term)> {
    let Condition::All(parts) = condition else { return None };
    let own = Term::letter(letter);
    parts.iter().enumerate().find_map(|(index, part)| {
        let Condition::Compare(test, Order::Equal) = part else { return None };
        let value = match test.shifted(1).as_call()? {
            (Operation::Nonlinear(Nonlinear::IsSquare), [subject]) if *subject == own => {
                Operation::Nonlinear(Nonlinear::Square).of([own.clone()])
            }
            (Operation::Nonlinear(Nonlinear::IsPower), [subject, base])
                if *subject == own && base.as_number()? > 1 =>
            {
                Operation::Nonlinear(Nonlinear::Power).of([base.clone(), own.clone()])
            }
            _ => return None,
        };
        Some((Condition::all([&parts[..index], &parts[index + 1..]].concat()), value))
    })
}
