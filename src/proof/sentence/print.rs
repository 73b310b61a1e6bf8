//! Writing terms and formulas: as they would be typed, and as they would be printed.

use crate::base::{Surd, joined};
use crate::language::condition::{Condition, Order};
use crate::language::digits::DigitTest;
use crate::language::nonlinear::Nonlinear;
use crate::language::numeration::Numeration;
use crate::language::term::{Operation, Summand, Term};

pub(crate) struct Printer<'a> {
    pub names: &'a [String],
    /// Whether the parser must be able to read the result.
    pub is_typed: bool,
}

/// A formula as a claim would state it.
pub(crate) fn typed(formula: &Condition, names: &[String]) -> String {
    Printer { names, is_typed: true }.typed_condition(formula)
}

pub(crate) fn typed_term(term: &Term, names: &[String]) -> String {
    Printer { names, is_typed: true }.term(term)
}

/// A comparison with 0 as one between two sides, on which nothing is subtracted but a constant.
pub(super) fn sides(term: &Term, order: Order) -> (Term, Order, Term) {
    let positive = Vec::from_iter(term.parts.iter().filter(|(coefficient, _)| *coefficient > 0).cloned());
    if positive.is_empty() && !term.parts.is_empty() {
        return sides(&term.times(-1), order.mirrored());
    }
    let left = Term { parts: positive, constant: 0 };
    let right = left.minus(term);
    (left, order, right)
}

fn numeration_argument(numeration: Numeration) -> String {
    let named = Numeration::NAMED.iter().find(|named| named.1 == numeration);
    named.map_or_else(|| numeration.radix().to_string(), |named| named.0.to_owned())
}

impl Printer<'_> {
    fn choose<'s>(&self, typed: &'s str, printed: &'s str) -> &'s str {
        if self.is_typed { typed } else { printed }
    }

    pub fn order(&self, order: Order) -> &'static str {
        match order {
            Order::Equal => "=",
            Order::Unequal => self.choose("!=", "≠"),
            Order::Below => "<",
            Order::AtMost => self.choose("<=", "≤"),
            Order::Above => ">",
            Order::AtLeast => self.choose(">=", "≥"),
        }
    }

    pub fn number(&self, number: i128) -> String {
        number.to_string().replace('-', self.choose("-", "−"))
    }

    /// What is added comes before what is subtracted.
    pub fn term(&self, term: &Term) -> String {
        let is_alone = term.parts.len() == 1 && term.constant == 0;
        let mut pieces = Vec::new();
        for (coefficient, part) in &term.parts {
            let is_bare = *coefficient == 1 && is_alone;
            let is_open = matches!(part, Summand::Call(function, _) if !self.is_closed(*function));
            let text = if is_open && !is_bare { format!("({})", self.part(part)) } else { self.part(part) };
            let multiple = match (coefficient.abs(), part) {
                (1, _) => String::new(),
                (size, Summand::Letter(letter))
                    if !self.is_typed && self.names[*letter].chars().count() == 1 =>
                {
                    size.to_string()
                }
                (size, _) => format!("{size}{}", self.choose(" * ", " × ")),
            };
            pieces.push((*coefficient < 0, multiple + &text));
        }
        if term.constant != 0 || pieces.is_empty() {
            pieces.push((term.constant < 0, term.constant.abs().to_string()));
        }
        if term.parts.iter().all(|(coefficient, _)| *coefficient < 0) {
            pieces.sort_by_key(|(is_negative, _)| *is_negative);
        } else {
            pieces[..term.parts.len()].sort_by_key(|(is_negative, _)| *is_negative);
        }
        let mut text = String::new();
        for (is_negative, piece) in pieces {
            text += match (text.is_empty(), is_negative) {
                (true, false) => "",
                (true, true) => self.choose("-", "−"),
                (false, false) => " + ",
                (false, true) => self.choose(" - ", " − "),
            };
            text += &piece;
        }
        text
    }

    /// Whether a call is written so that nothing beside it could seem part of it.
    fn is_closed(&self, function: Operation) -> bool {
        match function {
            Operation::Lowest(_) => self.is_typed,
            _ => !matches!(
                function,
                Operation::Xor | Operation::Remainder(_) | Operation::Nonlinear(Nonlinear::Remainder)
            ),
        }
    }

    /// The term, in brackets unless it is plainly one thing.
    pub fn operand(&self, term: &Term) -> String {
        let is_closed = match term.as_call() {
            Some((function, _)) => self.is_closed(function),
            None => term.as_letter().is_some() || term.as_number().is_some_and(|number| number >= 0),
        };
        if is_closed { self.term(term) } else { format!("({})", self.term(term)) }
    }

    fn part(&self, part: &Summand) -> String {
        let (function, arguments) = match part {
            Summand::Letter(letter) => return self.names[*letter].clone(),
            Summand::Call(function, arguments) => (*function, arguments),
        };
        let ignores_sign = !self.is_typed && matches!(function, Operation::Xor | Operation::Lowest(_));
        let arguments =
            if ignores_sign { &arguments.iter().map(Term::unsigned).collect() } else { arguments };
        let all = joined(arguments.iter().map(|argument| self.term(argument)), ", ");
        let first = self.operand(&arguments[0]);
        match (function, self.is_typed) {
            (Operation::Nonlinear(Nonlinear::Quotient), _) => {
                format!("floor({first}{}{})", self.choose(" / ", "/"), self.operand(&arguments[1]))
            }
            // Nothing else that is not linear stands in a claim.
            (Operation::Nonlinear(_), _) => {
                format!("{first} {} {}", self.choose("%", "mod"), self.operand(&arguments[1]))
            }
            (Operation::Min, _) => format!("min({all})"),
            (Operation::Max, _) => format!("max({all})"),
            (Operation::Abs, true) => format!("abs({all})"),
            (Operation::Abs, false) => format!("|{all}|"),
            (Operation::Quotient(divisor), true) => format!("floor({first} / {divisor})"),
            (Operation::Quotient(divisor), false) => format!("floor({first}/{divisor})"),
            (Operation::Remainder(divisor), _) => format!("{first} {} {divisor}", self.choose("%", "mod")),
            (Operation::Xor, _) => joined(arguments.iter().map(|argument| self.operand(argument)), " xor "),
            (Operation::Floor(factor), _) => {
                format!("floor({} {} {first})", self.factor(factor), self.choose("*", "×"))
            }
            (Operation::Lowest(numeration), true) => {
                format!("lowest({}, {all})", numeration_argument(numeration))
            }
            (Operation::Lowest(Numeration::ZECKENDORF), false) => {
                format!("the least Zeckendorf term of {first}")
            }
            (Operation::Lowest(Numeration::Base(base)), false) => {
                format!("the largest power of {base} that divides {first}")
            }
            (Operation::Lowest(other), false) => {
                format!("the least place value that {first} uses in {}", other.name())
            }
        }
    }

    pub fn factor(&self, factor: Surd) -> String {
        if factor == Surd::PHI {
            return self.choose("phi", "φ").to_owned();
        }
        if Surd::PHI.plus(1) == Some(factor) {
            return self.choose("phi^2", "φ²").to_owned();
        }
        let Surd { whole, roots, radicand, denominator } = factor;
        let root = if self.is_typed { format!("sqrt({radicand})") } else { format!("√{radicand}") };
        let sum = Term::letter(0).times(roots).shifted(whole);
        let printer = Printer { names: &[root], is_typed: self.is_typed };
        let top = match (whole, roots) {
            (1.., 1) => format!("({whole} + {})", printer.names[0]),
            _ => printer.operand(&sum),
        };
        match (denominator, self.is_typed) {
            (1, _) => top,
            (_, true) => format!("({top} / {denominator})"),
            (_, false) => format!("{top}/{denominator}"),
        }
    }

    fn typed_condition(&self, condition: &Condition) -> String {
        match condition {
            Condition::Compare(term, order) => {
                let (left, order, right) = sides(term, *order);
                format!("{} {} {}", self.term(&left), self.order(order), self.term(&right))
            }
            Condition::Among { term, set, wanted } => {
                format!(
                    "{} {}in {{{}}}",
                    self.term(term),
                    if *wanted { "" } else { "not " },
                    joined(set, ", ")
                )
            }
            Condition::Ratio { left, order, factor, right } => {
                format!(
                    "{} {} {} * {}",
                    self.term(left),
                    self.order(*order),
                    self.factor(*factor),
                    self.operand(right)
                )
            }
            Condition::Digits { test, numeration, terms, wanted } => {
                let digits = numeration_argument(*numeration);
                let terms = joined(terms.iter().map(|term| self.term(term)), ", ");
                let call = match test {
                    DigitTest::Columns(modulus) => format!("columns({digits}, {modulus}, {terms})"),
                    _ => {
                        let name = DigitTest::NAMED
                            .iter()
                            .find(|named| named.1 == *test)
                            .map_or("", |named| named.0);
                        format!("{name}({digits}, {terms})")
                    }
                };
                if *wanted { call } else { format!("not {call}") }
            }
            Condition::All(inner) if inner.is_empty() => "0 = 0".to_owned(),
            Condition::Any(inner) if inner.is_empty() => "0 = 1".to_owned(),
            Condition::All(inner) => {
                let bracketed = |part: &Condition| match part {
                    Condition::Any(_) => format!("({})", self.typed_condition(part)),
                    _ => self.typed_condition(part),
                };
                joined(inner.iter().map(bracketed), " and ")
            }
            Condition::Any(inner) => joined(inner.iter().map(|part| self.typed_condition(part)), " or "),
        }
    }
}
