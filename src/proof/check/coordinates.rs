//! The same game in other coordinates, in which a remainder by a parameter is a number of the position.
//!
//! No automaton can say that m + 1 divides n. But with n = q·(m + 1) + r, the moves are linear in q, r and m, and the
//! statement is r = 0. The period is at least 1 and no move changes it, so positions and moves correspond one to one.

use super::automaton::Automaton;
use super::certificate::{Rejection, require};
use super::division::{Division, Expansion, extended, pairs};
use crate::base::{Limited, Work};
use crate::language::condition::{Condition, Order};
use crate::language::nonlinear::Nonlinear;
use crate::language::numeration::Numeration;
use crate::language::range::MOST_LETTERS;
use crate::language::rulebook::{MOST_NUMBERS, MoveRule, Rulebook};
use crate::language::term::{Letter, Operation, Term};

/// A letter that stays below this many periods is not divided. Stored automata depend on it.
const FEW_PERIODS: i128 = 4;

#[derive(Clone)]
pub(crate) struct Coordinates {
    pub book: Rulebook,
    /// Each number of a position, as a term of the original position. Quotients follow all the original numbers.
    pub numbers: Vec<Term>,
    original_size: usize,
    /// The allowed positions, in binary.
    allowed: Automaton,
    /// Each division so far, with its context. The first divides nothing, but drops what the case rules out.
    divisions: Vec<(Division, Automaton)>,
}

pub(crate) fn allowed_positions(book: &Rulebook, work: &mut Work) -> Limited<Automaton> {
    Automaton::everything(Numeration::BINARY, &Vec::from_iter(0..book.size()), work)?
        .meeting(&book.allowed, work)
}

/// A part of a game that play never leaves, and the periods to divide it by in turn.
#[derive(Clone, PartialEq)]
pub(crate) struct Plan {
    pub case: Condition,
    pub periods: Vec<Term>,
    /// Letters that are not divided, however large they are.
    pub spared: Vec<Letter>,
}

impl Plan {
    pub const WHOLE: Self = Self { case: Condition::ALWAYS, periods: Vec::new(), spared: Vec::new() };

    /// The rules must be linear.
    pub fn coordinates(&self, book: &Rulebook, work: &mut Work) -> Result<Coordinates, Rejection> {
        let is_closed = self.case.is_linear() && !self.case.mentions(|letter| !book.is_fixed(letter));
        require(is_closed, "a move may lead out of one of its cases")?;
        let mut book = book.clone();
        book.allowed = Condition::all([book.allowed, self.case.clone()]);
        let allowed = allowed_positions(&book, work)?;
        let divisible = Vec::from_iter((0..book.size()).filter(|letter| !self.spared.contains(letter)));
        let undivided = Coordinates {
            numbers: (0..book.size()).map(Term::letter).collect(),
            original_size: book.size(),
            book,
            divisions: vec![(Division { period: Term::number(1), quotients: Vec::new() }, allowed.clone())],
            allowed,
        };
        self.periods
            .iter()
            .try_fold(undivided, |coordinates, period| coordinates.divided_by(period, &divisible, work))
    }
}

impl Coordinates {
    /// A condition on the original position, as one on these numbers.
    pub fn condition(&self, condition: &Condition, work: &mut Work) -> Result<Condition, Rejection> {
        let rewrite =
            |condition, (division, context): &(Division, _)| division.condition(&condition, context, work);
        self.divisions.iter().try_fold(condition.clone(), rewrite)
    }

    pub fn of(&self, position: &[i128]) -> Vec<i128> {
        self.numbers.iter().map(|number| number.value(position)).collect()
    }

    /// The position that has these numbers, unless that is vast.
    pub fn position(&self, numbers: &[i128]) -> Option<Vec<i128>> {
        let mut numbers = numbers.to_vec();
        for (Division { period, quotients }, _) in self.divisions.iter().rev() {
            for &(letter, quotient) in quotients {
                numbers[letter] =
                    numbers[quotient].checked_mul(period.value(&numbers))?.checked_add(numbers[letter])?;
            }
        }
        Some(numbers[..self.original_size].to_vec())
    }

    fn divided_by(mut self, period: &Term, divisible: &[Letter], work: &mut Work) -> Result<Self, Rejection> {
        let is_fixed =
            period.functions().count() == 0 && period.letters().all(|letter| self.book.is_fixed(letter));
        require(is_fixed, "its period is not a sum of numbers that no move changes")?;
        let empty_periods = self.allowed.meeting(&Condition::Compare(period.clone(), Order::AtMost), work)?;
        require(empty_periods.is_empty(), "its period may be below 1")?;

        let size = self.book.size();
        let letters = large_letters(divisible.iter().copied(), &self.allowed, period, work)?;
        require(size + letters.len() <= MOST_NUMBERS, "it has too many numbers to divide by its period")?;
        let division =
            Division { period: period.clone(), quotients: letters.into_iter().zip(size..).collect() };
        let context = division.context(&self.allowed, work)?;

        let lines = self.book.moves.iter().map(|line| self.lines(line, &division, work));
        self.book.moves = lines.collect::<Result<Vec<_>, _>>()?.concat();
        let allowed = division.condition(&self.book.allowed, &context, work)?;
        self.book.allowed = Condition::all([allowed, division.remainders_are_small()]);
        for ending in &mut self.book.endings {
            ending.condition = division.condition(&ending.condition, &context, work)?;
        }
        let period = period.substituted(&|letter| self.numbers[letter].clone());
        for &(letter, _) in &division.quotients {
            let pair = [self.numbers[letter].clone(), period.clone()];
            self.numbers[letter] = Operation::Nonlinear(Nonlinear::Remainder).of(pair.clone());
            self.numbers.push(Operation::Nonlinear(Nonlinear::Quotient).of(pair));
            self.book.names.push(String::new());
        }
        self.allowed = allowed_positions(&self.book, work)?;
        self.divisions.push((division, context));
        Ok(self)
    }

    /// A line for each way in which the numbers reached may carry.
    fn lines(
        &self,
        line: &MoveRule,
        division: &Division,
        work: &mut Work,
    ) -> Result<Vec<MoveRule>, Rejection> {
        let (size, added) = (self.book.size(), division.quotients.len());
        let make_room = |letter| Term::letter(if letter < size { letter } else { letter + added });
        let condition = line.condition.substituted(&make_room);
        let moves = self.allowed.meeting(&condition, work)?;
        let choices = size + added..line.names.len() + added;
        let mut division = division.clone();
        let is_divided = |letter| division.quotient(letter).is_some();
        let meets_divided = |&choice: &Letter| {
            let typed = choice - added;
            let mut meets =
                (0..size).any(|letter| is_divided(letter) && line.targets[letter].mentions(typed));
            let mut look = |term: &Term| {
                meets |= term.mentions(typed)
                    && (0..size).any(|letter| is_divided(letter) && term.mentions(letter))
            };
            line.condition.walk_terms(&mut look);
            meets
        };
        let large_choices =
            large_letters(choices.clone().filter(meets_divided), &moves, &division.period, work)?;
        let letter_count = choices.end + large_choices.len();
        require(letter_count <= MOST_LETTERS, "a move has too many letters to divide by its period")?;
        division.quotients.extend(large_choices.into_iter().zip(choices.end..));
        let context = division.context(&moves, work)?;

        let legal = Condition::all([
            division.condition(&condition, &context, work)?,
            division.remainders_are_small(),
        ]);
        let mut outcomes = vec![(legal, Vec::<Expansion>::new())];
        for (letter, target) in line.targets.iter().enumerate() {
            let target = target.substituted(&make_room);
            let values = match division.quotient(letter) {
                Some(_) => division.divided(&target, &context, work)?,
                None => division.expanded(&target, &context, work)?,
            };
            let fits = division.quotient(letter).is_some() || values.iter().all(Expansion::is_plain);
            require(fits, "a move puts a large number in the place of a small one")?;
            outcomes = pairs(&outcomes, &values, work, |outcome, value| {
                extended(outcome, &value.guard, value.clone())
            })?;
        }
        let rewritten = |(condition, values): (Condition, Vec<Expansion>)| {
            let quotients = division.quotients[..added].iter().map(|pair| values[pair.0].high.clone());
            let mut line = line.clone();
            line.names.resize(letter_count, String::new());
            line.targets = values.iter().map(|value| value.low.clone()).chain(quotients).collect();
            line.condition = condition;
            line
        };
        Ok(outcomes.into_iter().map(rewritten).collect())
    }
}

/// Those that are no part of the period, and may be many times as large.
fn large_letters(
    letters: impl Iterator<Item = Letter>,
    set: &Automaton,
    period: &Term,
    work: &mut Work,
) -> Limited<Vec<Letter>> {
    let mut large = Vec::new();
    for letter in letters.filter(|&letter| !period.mentions(letter)) {
        if !set
            .meeting(&Order::AtLeast.between(&Term::letter(letter), &period.times(FEW_PERIODS)), work)?
            .is_empty()
        {
            large.push(letter);
        }
    }
    Ok(large)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;
    use crate::language::moves::MoveLister;
    use crate::language::rulebook::widened;
    use std::collections::BTreeSet;

    fn moves(mover: &MoveLister, from: &[i128]) -> BTreeSet<Vec<i128>> {
        let mut reached = BTreeSet::new();
        let from = Vec::from_iter(from.iter().map(|&number| number as u64));
        let mut visit = |_, to: &[u64]| {
            reached.insert(widened(to));
            true
        };
        mover.each(&from, &mut visit).unwrap();
        reached
    }

    #[test]
    fn random_games_have_the_same_moves_and_endings_in_new_coordinates() {
        let mut random = fastrand::Rng::with_seed(28);
        let mut pick = |choices: &[&'static str]| choices[random.usize(..choices.len())];
        let mut compared = 0;
        for _ in 0..120 {
            let mut line = || {
                let x = pick(&[
                    "x - k",
                    "x + k",
                    "x - 2k + 1",
                    "y - k",
                    "x - m + k",
                    "floor((x + k) / 2)",
                    "min(x, y) - k",
                ]);
                let y = pick(&["y", "y", "y - k", "y + 3", "abs(x - y)", "k"]);
                let bound =
                    pick(&["1 <= k <= m", "k <= min(x, 2m)", "k = m or k = 2", "k <= x", "m <= k <= m + 2"]);
                let test = pick(&[
                    "",
                    "",
                    "and x > y",
                    "and (x + k) % 3 != 1",
                    "and x in {2, 7}",
                    "and x + k <= y + m",
                ]);
                format!("x, y, m -> {x}, {y}, m if ({bound}) {test}")
            };
            let lines = [line(), line()].join("\n");
            let rules = Rules::new(format!(
                "{lines}\nwhere m >= 1\n{}",
                pick(&["", "where x >= y", "win if x < m + y"])
            ));
            let mover = rules.mover().unwrap();
            let period = mover.book.expression(pick(&["m", "m + 1", "2m - 1"])).unwrap();
            let work = &mut Work(1_000_000_000);
            let plan = Plan { periods: vec![period], ..Plan::WHOLE };
            let coordinates =
                plan.coordinates(&mover.book, work).unwrap_or_else(|why| panic!("{rules}: {}", why.0));
            let rewritten = MoveLister::new(coordinates.book.clone().into());
            let claim = pick(&[
                "x % (m + 1) < y % 2",
                "floor((x - y) / (2m)) = 1",
                "m divides x + 3",
                "x % (2m - 1) in {0, 2}",
            ]);
            let claim = mover.book.claim(claim).unwrap();
            let linear = coordinates.condition(&claim, work).ok();
            for position in (0..40).map(|index| [index * 7 % 23, index * 5 % 17, 1 + index % 6]) {
                let numbers = coordinates.of(&position);
                assert_eq!(coordinates.position(&numbers).unwrap(), position);
                assert_eq!(
                    rewritten.book.allows(&numbers),
                    mover.book.allows(&position),
                    "{rules} {position:?}"
                );
                if mover.book.allows(&position) {
                    let expected =
                        BTreeSet::from_iter(moves(mover, &position).iter().map(|to| coordinates.of(to)));
                    assert_eq!(moves(&rewritten, &numbers), expected, "{rules} {position:?}");
                    assert_eq!(rewritten.book.ending(&numbers), mover.book.ending(&position));
                    assert!(
                        linear.as_ref().is_none_or(|linear| linear.holds(&numbers) == claim.holds(&position))
                    );
                    compared += expected.len();
                }
            }
        }
        assert!(compared > 5000, "{compared}");
    }
}
