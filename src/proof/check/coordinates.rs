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
    pub allowed: Automaton,
    /// Each division so far, with its context. The first divides nothing, but drops what the case rules out.
    divisions: Vec<(Division, Automaton)>,
}

pub(crate) fn allowed_positions(book: &Rulebook, work: &mut Work) -> Limited<Automaton> {
    Automaton::everything(Numeration::BINARY, &Vec::from_iter(0..book.size()), work)?
        .meeting(&book.allowed, work)
}

impl Coordinates {
    /// The positions of linear rules that meet `case`, divided by each period in turn.
    pub fn new(
        book: &Rulebook,
        case: &Condition,
        periods: &[Term],
        work: &mut Work,
    ) -> Result<Self, Rejection> {
        let is_closed = case.is_linear() && !case.mentions(|letter| !book.is_fixed(letter));
        require(is_closed, "a move may lead out of one of its cases")?;
        let mut book = book.clone();
        book.allowed = Condition::all([book.allowed, case.clone()]);
        let allowed = allowed_positions(&book, work)?;
        let undivided = Self {
            numbers: (0..book.size()).map(Term::letter).collect(),
            original_size: book.size(),
            book,
            divisions: vec![(Division { period: Term::number(1), quotients: Vec::new() }, allowed.clone())],
            allowed,
        };
        periods.iter().try_fold(undivided, |coordinates, period| coordinates.divided_by(period, work))
    }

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

    fn divided_by(mut self, period: &Term, work: &mut Work) -> Result<Self, Rejection> {
        let is_fixed =
            period.functions().count() == 0 && period.letters().all(|letter| self.book.is_fixed(letter));
        require(is_fixed, "its period is not a sum of numbers that no move changes")?;
        let empty_periods = self.allowed.meeting(&Condition::Compare(period.clone(), Order::AtMost), work)?;
        require(empty_periods.is_empty(), "its period may be below 1")?;

        let size = self.book.size();
        let letters = large_letters(0..self.original_size, &self.allowed, period, work)?;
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
        let large_choices = large_letters(choices.clone(), &moves, &division.period, work)?;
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
    letters: std::ops::Range<Letter>,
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
