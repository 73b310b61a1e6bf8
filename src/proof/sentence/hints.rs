//! The numbers that stand in the rules, which are likely to stand in the theorem too.

use crate::language::condition::Condition;
use crate::language::range::ceilings;
use crate::language::rulebook::Rulebook;
use crate::language::term::{Operation, Term};
use std::collections::BTreeSet;

/// Each list is in ascending order, and holds only numbers above 1.
pub(crate) struct Hints {
    pub ceilings: Vec<u64>,
    pub constants: Vec<i128>,
    pub multiples: Vec<i128>,
    pub divisors: Vec<i128>,
}

impl Hints {
    pub fn new(book: &Rulebook) -> Self {
        let mut constants = BTreeSet::new();
        let mut multiples = BTreeSet::new();
        let mut divisors = BTreeSet::new();
        let mut members = Vec::new();
        let mut note = |term: &Term| {
            constants.insert(term.constant.abs());
            multiples.extend(term.parts.iter().map(|(coefficient, _)| coefficient.abs()));
            for function in term.functions() {
                if let Operation::Quotient(divisor) | Operation::Remainder(divisor) = function {
                    divisors.insert(divisor);
                }
            }
        };
        let of_moves = book.moves.iter().map(|line| &line.condition);
        for condition in
            of_moves.chain(book.endings.iter().map(|ending| &ending.condition)).chain([&book.allowed])
        {
            condition.walk(&mut |atom| {
                if let Condition::Among { set, .. } = atom {
                    members.extend(set.last().map(|member| member.abs()));
                }
            });
        }
        book.walk_terms(&mut note);
        constants.extend(members);
        let above_one = |numbers: BTreeSet<i128>| numbers.range(2..).copied().collect();
        Self {
            ceilings: ceilings(book),
            constants: above_one(constants),
            multiples: above_one(multiples),
            divisors: above_one(divisors),
        }
    }

    /// How many numbers a position has.
    pub fn size(&self) -> usize {
        self.ceilings.len()
    }

    /// The few largest constants, at which a game's pattern may change.
    pub fn landmarks(&self) -> &[i128] {
        &self.constants[self.constants.len().saturating_sub(4)..]
    }
}

/// Every list of `size` coefficients from `least` to `most` but all zeros, the smallest first.
pub(crate) fn coefficient_lists(size: usize, least: i128, most: i128) -> Vec<Vec<i128>> {
    let mut lists = vec![Vec::new()];
    for _ in 0..size {
        lists = lists
            .iter()
            .flat_map(|list| (least..=most).rev().map(move |last| [&list[..], &[last]].concat()))
            .collect();
    }
    lists.retain(|list| list.iter().any(|&coefficient| coefficient != 0));
    lists.sort_by_key(|list| list.iter().map(|coefficient| coefficient.abs()).sum::<i128>());
    lists
}
