//! From a condition to the automaton of the values that meet it.
//!
//! A linear comparison and a remainder have automata of their own. Any other function is taken out of its
//! term: by cases, as for `min`, or by a new letter that an automaton ties to its value and that is then
//! hidden. Each step keeps the meaning and leaves one call fewer.

pub(crate) use super::arithmetic::Builder;
use super::automaton::Automaton;
use crate::base::{Exhausted, Limited, Surd, Work};
use crate::language::condition::{Condition, Order};
use crate::language::digits::DigitTest;
use crate::language::term::{Letter, Operation, Summand, Term};

/// Letters from here up are the compiler's own, and never appear in a result.
const FIRST_SPARE: Letter = 100;
/// A larger constant is read from its digits, and not counted up to.
const SMALL: i128 = 16;
/// No automaton with a larger coefficient could be built, and its arithmetic might overflow.
const MOST_COEFFICIENT: i128 = 1 << 32;

/// What is asked of a term's value.
#[derive(Clone, Copy)]
enum Test<'a> {
    Sign(Order),
    /// The remainder by this number passes.
    Remainder(i128, &'a dyn Fn(i128) -> bool),
}

const IS_ZERO: Test = Test::Sign(Order::Equal);

impl Automaton {
    /// The members that meet a condition, which may bring letters of its own.
    pub fn meeting(&self, condition: &Condition, work: &mut Work) -> Limited<Self> {
        Builder { numeration: self.numeration, work }.compile(condition)?.and(self, work)
    }
}

impl Builder<'_> {
    /// The automaton reads only the letters that the condition needs.
    pub fn compile(&mut self, condition: &Condition) -> Limited<Automaton> {
        if condition.numerations().iter().any(|&needed| needed != self.numeration) {
            return Err(Exhausted);
        }
        self.condition(condition, FIRST_SPARE)
    }

    /// Here and below, `spare` and the letters after it are not in use.
    fn condition(&mut self, condition: &Condition, spare: Letter) -> Limited<Automaton> {
        match condition {
            Condition::Compare(term, order) => self.test(term, Test::Sign(*order), spare),
            Condition::Among { term, set, wanted } => match term.as_call() {
                Some((Operation::Remainder(modulus), [inner])) => {
                    let passes = |remainder| set.binary_search(&remainder).is_ok() == *wanted;
                    self.test(inner, Test::Remainder(modulus, &passes), spare)
                }
                _ => self.among(term, set, *wanted, spare),
            },
            Condition::Ratio { left, order, factor, right } => {
                self.condition(&Condition::ratio_by_floors(left, *order, *factor, right), spare)
            }
            Condition::Digits { test, terms, wanted, .. } => self.digits(*test, terms, *wanted, spare),
            Condition::All(inner) | Condition::Any(inner) => {
                let is_all = matches!(condition, Condition::All(_));
                let mut result = self.truth(is_all)?;
                for condition in inner {
                    let next = self.condition(condition, spare)?;
                    result =
                        if is_all { result.and(&next, self.work)? } else { result.or(&next, self.work)? };
                }
                Ok(result)
            }
        }
    }

    fn among(&mut self, term: &Term, set: &[i128], wanted: bool, spare: Letter) -> Limited<Automaton> {
        let least = set.first().map_or(0, |&least| least.min(0));
        let mut members = self.truth(false)?.widened(&[spare], self.work)?;
        for member in set {
            members = members.or(&self.constant(spare, member - least)?, self.work)?;
        }
        let inside = self.given(members, &[term.shifted(-least)], spare, spare + 1)?;
        if wanted { Ok(inside) } else { self.truth(true)?.without(&inside, self.work) }
    }

    fn digits(&mut self, test: DigitTest, terms: &[Term], wanted: bool, spare: Letter) -> Limited<Automaton> {
        let letters = Vec::from_iter(spare..spare + terms.len());
        let step = |&state: &u8, digits: &[usize]| test.step(state, digits.iter().sum());
        let machine = self.machine(&letters, 0, step, |&state| test.accepts(state) == wanted)?;
        self.given(machine, &Vec::from_iter(terms.iter().map(Term::unsigned)), spare, spare + terms.len())
    }

    /// Puts `terms` in the place of a relation's letters from `first`. A negative term meets no relation.
    fn given(
        &mut self,
        mut relation: Automaton,
        terms: &[Term],
        first: Letter,
        spare: Letter,
    ) -> Limited<Automaton> {
        for (letter, term) in (first..).zip(terms) {
            relation = match term.as_letter() {
                Some(own) => relation.renamed(|old| if old == letter { own } else { old }, self.work)?,
                None => {
                    let equal = self.test(&term.minus(&Term::letter(letter)), IS_ZERO, spare)?;
                    self.both_for_some(letter, &relation, &equal)?
                }
            };
        }
        Ok(relation)
    }

    fn both_for_some(&mut self, letter: Letter, first: &Automaton, second: &Automaton) -> Limited<Automaton> {
        first.and(second, self.work)?.keeping(|other| other != letter, self.work)
    }

    /// Removes one call from the term, by cases or by giving its value a letter, until it is linear.
    fn test(&mut self, term: &Term, test: Test, spare: Letter) -> Limited<Automaton> {
        if term.parts.iter().any(|(coefficient, _)| coefficient.abs() > MOST_COEFFICIENT) {
            return Err(Exhausted);
        }
        let call = term.parts.iter().find_map(|(coefficient, part)| match part {
            Summand::Call(function, arguments) => Some((*coefficient, part, *function, arguments)),
            Summand::Letter(_) => None,
        });
        let Some((coefficient, part, function, arguments)) = call else {
            return self.linear(term, test, spare);
        };
        let rest = term.plus_times(-coefficient, &part.clone().into());
        let with = |value: &Term| rest.plus_times(coefficient, value);
        let first = &arguments[0];
        let own = Term::letter(spare);
        let definition = match (function, test) {
            (Operation::Min | Operation::Max, _) => {
                let others = if let [_, other] = &arguments[..] {
                    other.clone()
                } else {
                    function.of(&arguments[1..])
                };
                let excess = first.minus(&others).times(if function == Operation::Max { 1 } else { -1 });
                return self.by_sign(&excess, [with(first), with(&others)], test, spare);
            }
            (Operation::Abs, _) => {
                return self.by_sign(first, [with(first), with(&first.times(-1))], test, spare);
            }
            (Operation::Remainder(modulus), Test::Sign(order)) if rest.parts.is_empty() => {
                let passes = |remainder| order.holds(coefficient * remainder + rest.constant);
                return self.test(first, Test::Remainder(modulus, &passes), spare);
            }
            (Operation::Remainder(modulus), _) => {
                let congruent =
                    self.test(&first.minus(&own), Test::Remainder(modulus, &|left| left == 0), spare + 1)?;
                congruent.and(
                    &self.test(&own.shifted(-modulus), Test::Sign(Order::Below), spare + 1)?,
                    self.work,
                )?
            }
            (Operation::Quotient(divisor), _) => return self.quotient(first, divisor, &with, test, spare),
            (Operation::Floor(factor), _) => return self.floor(first, factor, &with, test, spare),
            (Operation::Nonlinear(_), _) => return Err(Exhausted),
            (Operation::Xor, _) => {
                let end = spare + 1 + arguments.len();
                let relation = self.even_columns(&Vec::from_iter(spare..end))?;
                self.given(relation, &Vec::from_iter(arguments.iter().map(Term::unsigned)), spare + 1, end)?
            }
            (Operation::Lowest(_), _) => {
                let relation =
                    self.lowest([spare, spare + 1])?.renamed(|letter| 2 * spare + 1 - letter, self.work)?;
                self.given(relation, &[first.unsigned()], spare + 1, spare + 2)?
            }
        };
        self.test_defined(&definition, &with(&own), test, spare)
    }

    /// Tests a term that uses the letter `spare`, whose value `definition` gives.
    fn test_defined(
        &mut self,
        definition: &Automaton,
        term: &Term,
        test: Test,
        spare: Letter,
    ) -> Limited<Automaton> {
        let passes = self.test(term, test, spare + 1)?;
        self.both_for_some(spare, definition, &passes)
    }

    /// Tests the first term where `decider` is at least 0, and the second elsewhere.
    fn by_sign(&mut self, decider: &Term, terms: [Term; 2], test: Test, spare: Letter) -> Limited<Automaton> {
        let first_applies = self.test(decider, Test::Sign(Order::AtLeast), spare)?;
        let first = self.test(&terms[0], test, spare)?.and(&first_applies, self.work)?;
        let second = self.test(&terms[1], test, spare)?.without(&first_applies, self.work)?;
        first.or(&second, self.work)
    }

    fn quotient(
        &mut self,
        top: &Term,
        divisor: i128,
        with: &dyn Fn(&Term) -> Term,
        test: Test,
        spare: Letter,
    ) -> Limited<Automaton> {
        let mut result = self.truth(false)?;
        let signs: &[i128] = if top.is_natural() { &[1] } else { &[1, -1] };
        for &sign in signs {
            let quotient = Term::letter(spare).times(sign);
            let left_over = top.plus_times(-divisor, &quotient);
            let is_remainder = Condition::all([
                Condition::Compare(left_over.clone(), Order::AtLeast),
                Condition::Compare(left_over.shifted(-divisor), Order::Below),
            ]);
            let definition = self.condition(&is_remainder, spare + 1)?;
            result = result.or(&self.test_defined(&definition, &with(&quotient), test, spare)?, self.work)?;
        }
        Ok(result)
    }

    /// Writes the factor as (u + v·θ)/w for the numeration's own root θ. Then all rests on the fact
    /// that, for y ≥ 1, floor(θ·y) is p more than y − 1 with a 0 put after its digits.
    fn floor(
        &mut self,
        term: &Term,
        factor: Surd,
        with: &dyn Fn(&Term) -> Term,
        test: Test,
        spare: Letter,
    ) -> Limited<Automaton> {
        let p = self.numeration.recurrence().0;
        let root = Surd::metallic(p as u64);
        let scaled = term.times(factor.roots * root.denominator);
        let whole = term.times(factor.whole - factor.roots * root.whole);
        let value = |floor: &Term| match factor.denominator {
            1 => whole.plus_times(1, floor),
            divisor => Operation::Quotient(divisor).of([whole.plus_times(1, floor)]),
        };
        // Where the factor is θ plus a whole number, as it mostly is, the denominators cancel.
        let excess = factor.signed_floor(1) - root.signed_floor(1);
        let is_plain = root.plus(excess) == Some(factor);
        let scaled = if is_plain { term.clone() } else { scaled };
        let with_floor =
            |floor: &Term| with(&if is_plain { floor.plus_times(excess, term) } else { value(floor) });

        let is_zero = self.test(term, IS_ZERO, spare)?;
        let mut result = self.test(&with(&Term::number(0)), test, spare)?.and(&is_zero, self.work)?;
        let positive = Term::letter(spare).shifted(p);
        let mut cases = vec![(scaled.clone(), positive.clone())];
        if !scaled.is_natural() {
            cases.push((scaled.times(-1), positive.times(-1).shifted(-1)));
        }
        for (size, floor) in cases {
            let shift =
                self.shift([spare, spare + 1])?.renamed(|letter| 2 * spare + 1 - letter, self.work)?;
            let definition = self.given(shift, &[size.shifted(-1)], spare + 1, spare + 2)?;
            result =
                result.or(&self.test_defined(&definition, &with_floor(&floor), test, spare)?, self.work)?;
        }
        Ok(result)
    }

    fn linear(&mut self, term: &Term, test: Test, spare: Letter) -> Limited<Automaton> {
        let mut sum = Vec::new();
        for (coefficient, part) in &term.parts {
            if let Summand::Letter(letter) = part {
                sum.push((*coefficient, *letter));
            }
        }
        sum.sort_by_key(|&(_, letter)| letter);
        let constant = term.constant;
        match test {
            Test::Remainder(modulus, passes) => {
                self.remainder(&sum, modulus, |remainder| passes((remainder + constant).rem_euclid(modulus)))
            }
            Test::Sign(order) if constant.abs() <= SMALL => {
                self.sign(&sum, constant, |value| order.holds(value))
            }
            Test::Sign(order) => {
                sum.push((constant.signum(), spare));
                let comparison = self.sign(&sum, 0, |value| order.holds(value))?;
                let constant = self.constant(spare, constant.abs())?;
                self.both_for_some(spare, &constant, &comparison)
            }
        }
    }
}
