//! A formula as a textbook would say it.

use super::print::{Printer, sides};
use crate::language::condition::{Condition, Order};
use crate::language::digits::DigitTest;
use crate::language::nonlinear::Nonlinear;
use crate::language::numeration::Numeration;
use crate::language::term::{Operation, Term};
use crate::language::words::position_label;

/// The sentence that says when the mover loses.
pub(crate) fn statement(formula: &Condition, names: &[String]) -> String {
    let speaker = Speaker(Printer { names, is_typed: false });
    let note = if counts_digits_of_zero(formula) { ", counting no digits in 0" } else { "" };
    let clauses = if let Condition::Any(clauses) = formula { clauses } else { std::slice::from_ref(formula) };
    if let Some(positions) =
        clauses.iter().map(|clause| as_position(clause, names.len())).collect::<Option<Vec<_>>>()
        && positions.len() > 1
    {
        let positions = series(positions.iter().map(|position| position_label(position)), "or");
        return format!("The mover loses exactly when {} is {positions}.", position_label(names));
    }
    match formula {
        Condition::Compare(term, order) if term.parts.is_empty() => {
            format!(
                "The mover {} from every position.",
                if order.holds(term.constant) { "loses" } else { "wins" }
            )
        }
        // An irrational multiple is met exactly only at 0.
        Condition::Ratio { left, order: order @ (Order::AtLeast | Order::AtMost), factor, right } => {
            let order = if *order == Order::AtLeast { Order::Above } else { Order::Below };
            let strict =
                Condition::Ratio { left: left.clone(), order, factor: *factor, right: right.clone() };
            format!("The mover loses exactly when {}, or both are 0.", speaker.condition(&strict))
        }
        Condition::All(inner)
            if inner.iter().any(|part| matches!(part, Condition::Any(_)) && as_list(part).is_none()) =>
        {
            format!("The mover wins exactly when {}{note}.", speaker.condition(&formula.negated()))
        }
        _ => format!("The mover loses exactly when {}{note}.", speaker.condition(formula)),
    }
}

/// `None` for the case that is the whole game.
pub(crate) fn case_in_words(condition: &Condition, names: &[String]) -> Option<String> {
    (*condition != Condition::ALWAYS)
        .then(|| Speaker(Printer { names, is_typed: false }).condition(condition))
}

/// The numbers, if the condition just gives each of several its value.
fn as_position(condition: &Condition, size: usize) -> Option<Vec<i128>> {
    let Condition::All(equations) = condition else { return None };
    let value = |(letter, equation): (usize, &Condition)| match equation {
        Condition::Compare(term, Order::Equal) => Term::letter(letter).minus(term).as_number(),
        _ => None,
    };
    equations
        .iter()
        .enumerate()
        .map(value)
        .collect::<Option<Vec<_>>>()
        .filter(|numbers| numbers.len() == size)
}

/// What is divided and by what, if the term is a remainder.
fn as_remainder(term: &Term) -> Option<(&Term, Term)> {
    match term.as_call()? {
        (Operation::Remainder(modulus), [inner]) => Some((inner, Term::number(modulus))),
        (Operation::Nonlinear(Nonlinear::Remainder), [inner, modulus]) => Some((inner, modulus.clone())),
        _ => None,
    }
}

/// The remainder and its values, if the condition is "n mod P is 0 or j".
fn as_list(condition: &Condition) -> Option<(Term, Vec<Term>)> {
    let Condition::Any(clauses) = condition else { return None };
    let equation = |clause: &Condition| match clause {
        Condition::Compare(term, Order::Equal) => Some(sides(term, Order::Equal)),
        _ => None,
    };
    let equations = clauses.iter().map(equation).collect::<Option<Vec<_>>>()?;
    let subject = equations.first()?.0.clone();
    let is_shared =
        as_remainder(&subject).is_some() && equations.iter().all(|equation| equation.0 == subject);
    let mut values = Vec::from_iter(equations.into_iter().map(|equation| equation.2));
    values.sort_by_key(|value| (value.parts.len(), value.constant));
    is_shared.then_some((subject, values))
}

/// Whether the answer could turn on how many digits 0 has, which a reader would take to be one.
fn counts_digits_of_zero(formula: &Condition) -> bool {
    let clauses = if let Condition::Any(clauses) = formula { &clauses[..] } else { &[] };
    let mut counts = false;
    formula.walk(&mut |atom| {
        if let Condition::Digits { test: DigitTest::OddZeros | DigitTest::OddLength, terms, .. } = atom {
            let is_positive = terms[0].shifted(-1).is_natural();
            counts |= !is_positive && !clauses.contains(&Condition::Compare(terms[0].clone(), Order::Equal));
        }
    });
    counts
}

/// `1, 3 or 4`, however long.
fn series(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let items = Vec::from_iter(items);
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The term and the word, if the condition says that a term is odd or even.
fn parity(condition: &Condition) -> Option<(Term, &'static str)> {
    let Condition::Compare(term, order @ (Order::Equal | Order::Unequal)) = condition else { return None };
    let (left, _, right) = sides(term, *order);
    let (Some((Operation::Remainder(2), [inner])), Some(remainder @ (0 | 1))) =
        (left.as_call(), right.as_number())
    else {
        return None;
    };
    Some((inner.clone(), if (remainder == 1) == (*order == Order::Equal) { "odd" } else { "even" }))
}

struct Speaker<'a>(Printer<'a>);

impl Speaker<'_> {
    fn condition(&self, condition: &Condition) -> String {
        let printer = &self.0;
        if let Some((term, word)) = parity(condition) {
            return format!("{} is {word}", self.subject(&term));
        }
        if let Some((subject, values)) = as_list(condition) {
            return format!(
                "{} is {}",
                printer.term(&subject),
                series(values.iter().map(|value| printer.term(value)), "or")
            );
        }
        match condition {
            Condition::Compare(term, order) => self.comparison(term, *order),
            Condition::Among { term, set, wanted } => {
                let members = series(set.iter().map(|&member| printer.number(member)), "or");
                format!("{} is {}{members}", self.subject(term), if *wanted { "" } else { "not " })
            }
            Condition::Ratio { left, order, factor, right } => {
                format!(
                    "{} {} {}·{}",
                    printer.term(left),
                    printer.order(*order),
                    printer.operand(right),
                    printer.factor(*factor)
                )
            }
            Condition::Digits { test, numeration, terms, wanted } => {
                self.digits(*test, *numeration, terms, *wanted)
            }
            Condition::All(inner) => self.conjunction(inner),
            Condition::Any(inner) => {
                let clauses = Vec::from_iter(inner.iter().map(|clause| self.condition(clause)));
                let is_intricate = inner.len() > 2
                    || clauses.iter().any(|clause| clause.contains(" or ") || clause.contains(", and "));
                clauses.join(if is_intricate { "; or " } else { ", or " })
            }
        }
    }

    fn conjunction(&self, parts: &[Condition]) -> String {
        if let [first, second] = parts
            && let Some(words) = self.multiple_with_exceptions(first, second)
        {
            return words;
        }
        let mut said = Vec::new();
        let mut rest = Vec::from_iter(parts);
        while !rest.is_empty() {
            let part = rest.remove(0);
            if let Some((term, word)) = parity(part) {
                let mut terms = vec![term];
                rest.retain(|other| {
                    let alike = parity(other).filter(|found| found.1 == word);
                    terms.extend(alike.iter().map(|found| found.0.clone()));
                    alike.is_none()
                });
                said.push(self.all_are(&terms, word));
            } else if let Some((index, range)) =
                rest.iter().enumerate().find_map(|(index, other)| Some((index, self.range(part, other)?)))
            {
                rest.remove(index);
                said.push(range);
            } else if matches!(part, Condition::Any(_)) && as_list(part).is_none() {
                said.push(format!("({})", self.condition(part)));
            } else {
                said.push(self.condition(part));
            }
        }
        // An "and" or an "or" within a part must not seem to join it to the next.
        let has_list = said.iter().enumerate().any(|(index, part)| {
            part.contains(" of ") && part.contains(" and ") || part.contains(" or ") && index + 1 < said.len()
        });
        said.join(if has_list { ", and " } else { " and " })
    }

    /// "n is a multiple of 3 other than 3".
    fn multiple_with_exceptions(&self, first: &Condition, second: &Condition) -> Option<String> {
        let Condition::Compare(remainder, Order::Equal) = first else { return None };
        let Some((Operation::Remainder(modulus @ 3..), [inner])) = remainder.as_call() else { return None };
        let exceptions = match second {
            Condition::Compare(term, Order::Unequal) => vec![inner.minus(term).as_number()?],
            Condition::Among { term, set, wanted: false } if term == inner => set.clone(),
            _ => return None,
        };
        let exceptions = series(exceptions.into_iter().map(|number| self.0.number(number)), "and");
        Some(format!("{} is a multiple of {modulus} other than {exceptions}", self.subject(inner)))
    }

    /// "a is odd", "a and b are both odd".
    fn all_are(&self, terms: &[Term], word: &str) -> String {
        let subjects = series(terms.iter().map(|term| self.0.term(term)), "and");
        match terms.len() {
            1 => format!("{} is {word}", self.subject(&terms[0])),
            2 if self.0.names.len() == 2 && terms.iter().all(|term| term.as_letter().is_some()) => {
                format!("both are {word}")
            }
            2 => format!("{subjects} are both {word}"),
            _ => format!("{subjects} are all {word}"),
        }
    }

    /// Two comparisons as one chain: "3 ≤ n < 7", or "a = b = c".
    fn range(&self, first: &Condition, second: &Condition) -> Option<String> {
        let printer = &self.0;
        let [(left, order, right), (other_left, other_order, other_right)] =
            [first, second].map(|part| match part {
                Condition::Compare(term, order) => sides(term, *order),
                _ => (Term::default(), Order::Unequal, Term::default()),
            });
        let chain = |terms: [&Term; 3], orders: [Order; 2]| {
            let [low, middle, high] = terms.map(|term| printer.term(term));
            Some(format!("{low} {} {middle} {} {high}", printer.order(orders[0]), printer.order(orders[1])))
        };
        let are_letters = left.as_letter().is_some() && other_left.as_letter().is_some();
        match (order, other_order) {
            (Order::Above | Order::AtLeast, Order::Below | Order::AtMost) if left == other_left => {
                chain([&right, &left, &other_right], [order.mirrored(), other_order])
            }
            (Order::Below | Order::AtMost, Order::Above | Order::AtLeast) if left == other_left => {
                self.range(second, first)
            }
            (Order::Equal, Order::Equal) if are_letters && right == other_right => {
                chain([&left, &other_left, &right], [order; 2])
            }
            (Order::Equal, Order::Equal) if are_letters && (right == other_left || left == other_left) => {
                chain([&left, &right, &other_right], [order; 2])
            }
            _ => None,
        }
    }

    /// A term as the subject of a verb.
    fn subject(&self, term: &Term) -> String {
        let (function, arguments) = match term.as_call() {
            Some((function @ (Operation::Min | Operation::Max), arguments)) => (function, arguments),
            _ => return self.0.term(term),
        };
        let word = match (function, arguments.len()) {
            (Operation::Min, 2) => "smaller",
            (Operation::Min, _) => "smallest",
            (_, 2) => "larger",
            _ => "largest",
        };
        format!("the {word} of {}", series(arguments.iter().map(|argument| self.0.term(argument)), "and"))
    }

    /// "All three are equal", for a comparison of the largest of some terms with the smallest.
    fn all_equal(&self, left: &Term, order: Order, right: &Term) -> Option<String> {
        let (terms, order) = match (left.as_call()?, right.as_call()?) {
            ((Operation::Max, terms), (Operation::Min, same)) if terms == same => (terms, order),
            ((Operation::Min, terms), (Operation::Max, same)) if terms == same => (terms, order.mirrored()),
            _ => return None,
        };
        let is_everything =
            terms.len() == self.0.names.len() && terms.iter().all(|term| term.as_letter().is_some());
        let subject = match ["three", "four", "five", "six"].get(terms.len().wrapping_sub(3)) {
            Some(count) if is_everything => format!("all {count}"),
            _ => series(terms.iter().map(|term| self.0.term(term)), "and"),
        };
        match order {
            Order::Equal | Order::AtMost => Some(format!("{subject} are equal")),
            Order::Unequal | Order::Above if subject.starts_with("all ") => {
                Some(format!("not {subject} are equal"))
            }
            _ => None,
        }
    }

    fn comparison(&self, term: &Term, order: Order) -> String {
        let printer = &self.0;
        let (left, order, right) = sides(term, order);
        let is_total = left.functions().next().is_none() && left.parts.len() > 1;
        if let (Some((inner, modulus)), Some(0), Order::Equal | Order::Unequal | Order::Above) =
            (as_remainder(&left), right.as_number(), order)
        {
            let verb = if order == Order::Equal { "divides" } else { "does not divide" };
            return format!("{} {verb} {}", printer.term(&modulus), self.subject(inner));
        }
        if let Some(words) = self.all_equal(&left, order, &right) {
            return words;
        }
        match (left.as_call(), order, right.as_number()) {
            (None, Order::Equal | Order::AtMost, Some(0)) if is_total => {
                return self.all_are(&Vec::from_iter(left.letters().map(Term::letter)), "0");
            }
            (Some((Operation::Min, pair @ [first, second])), Order::Equal, None) => {
                if let Some((Operation::Floor(factor), [inner])) = right.as_call()
                    && *inner == Operation::Abs.of([first.minus(second)])
                {
                    let smaller = self.subject(&Operation::Min.of(pair));
                    return format!("{smaller} is floor({} × their difference)", printer.factor(factor));
                }
            }
            _ => {}
        }
        if ![&left, &right]
            .iter()
            .any(|side| side.functions().any(|function| matches!(function, Operation::Lowest(_))))
        {
            // Without brackets, "a = b mod 4" would read as a congruence.
            let is_remainder = |side: &Term| as_remainder(side).is_some();
            let right = if is_remainder(&right) && !is_remainder(&left) {
                printer.operand(&right)
            } else {
                printer.term(&right)
            };
            return format!("{} {} {right}", printer.term(&left), printer.order(order));
        }
        let verb = match order {
            Order::Equal => "is",
            Order::Unequal => "is not",
            Order::Below => "is below",
            Order::AtMost => "is at most",
            Order::Above => "is above",
            Order::AtLeast => "is at least",
        };
        // A constant after the words would seem to belong to them.
        let constant = right.constant;
        format!(
            "{} {verb} {}",
            printer.term(&left.shifted(-constant)),
            printer.term(&right.shifted(-constant))
        )
    }

    fn digits(&self, test: DigitTest, numeration: Numeration, terms: &[Term], wanted: bool) -> String {
        let subject = series(terms.iter().map(|term| self.subject(&term.unsigned())), "and");
        let digits = numeration.name();
        let parity = if wanted { "odd" } else { "even" };
        match test {
            DigitTest::Power => {
                let kind = match numeration {
                    Numeration::Base(base) => format!("a power of {base}"),
                    Numeration::ZECKENDORF => "a positive Fibonacci number".to_owned(),
                    Numeration::Metallic(2) => "a positive Pell number".to_owned(),
                    Numeration::Metallic(_) => format!("a place value in {digits}"),
                };
                format!("{subject} is {}{kind}", if wanted { "" } else { "not " })
            }
            DigitTest::OddZeros => format!("{subject} ends in an {parity} number of zeros in {digits}"),
            DigitTest::OddLength => format!("{subject} has an {parity} number of digits in {digits}"),
            DigitTest::OddDigitSum => format!("{subject} has an {parity} digit sum in {digits}"),
            DigitTest::Columns(modulus) => {
                let each = if wanted { "each" } else { "not every" };
                format!("{each} column of {subject}, written in {digits}, adds to a multiple of {modulus}")
            }
        }
    }
}
