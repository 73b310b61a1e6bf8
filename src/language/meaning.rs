//! What an expression means in a move or a claim, where numbers are whole: a [`Term`] or a [`Condition`].

use super::clause::Clause;
use super::condition::{Condition, Order};
use super::digits::DigitTest;
use super::doubts::skeleton;
use super::exact::Exact;
use super::free::Variable;
use super::nonlinear::Nonlinear;
use super::numeration::Numeration;
use super::operand::{Complaint, Operand, ROUNDS};
use super::outline::Parameter;
use super::parser::Origin;
use super::range::{Range, range_of};
use super::rounding::Rounding;
use super::syntax::{Builtin, Expression, Member, Syntax};
use super::term::{Letter, Operation, Term};
use super::tokens::{Excerpt, Line};
use super::words::position_label;
use crate::base::{Error, Result, Surd, listed};

/// What is being read, which decides the names and functions that it may use.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Context {
    /// Any new name is a number of the mover's choice.
    Move,
    Rule,
    /// It may divide by a sum of the letters that no move changes, of which this has a bit for each.
    Claim(u32),
}

/// Something that the rules divide by, which may turn out to be 0.
#[derive(Clone)]
pub(crate) struct Divisor {
    pub term: Term,
    division: Clause,
}

impl Divisor {
    pub(super) fn substituted(&self, replacement: &dyn Fn(Letter) -> Term) -> Self {
        Self { term: self.term.substituted(replacement), division: self.division.clone() }
    }

    /// Why a rule has no value at these letters, of which the first `size` are the position.
    pub(super) fn blame(divisors: &[Self], rule: &Clause, letters: &[i128], size: usize) -> Error {
        let points = Vec::from_iter(letters.iter().map(|&value| Range::point(value)));
        let position = position_label(&letters[..size]);
        let values = divisors.iter().map(|divisor| (divisor, range_of(&divisor.term, &points)));
        match values.into_iter().find(|(_, value)| value.width() == 0 && value.low <= 0) {
            Some((divisor, value)) => divisor.division.complaint(format!(
                "divides by {} at {position}; add a condition that keeps the divisor at 1 or more, as in `k >= 1`",
                value.low
            )),
            None => rule.mistake(format!(
                "at {position} this needs a number past the limit of 2^122, a division by 0, or a negative power or \
                 root; add a condition that rules it out, as in `1 <= k <= 10`"
            )),
        }
    }
}

pub(super) struct Interpreter<'a> {
    pub line: &'a Line,
    pub context: Context,
    pub origin: Origin,
    pub parameters: &'a [Parameter],
    pub variables: &'a [Variable],
    /// The name of each letter.
    pub names: Vec<String>,
    pub divisors: Vec<Divisor>,
}

impl Interpreter<'_> {
    pub fn condition(&mut self, expression: &Expression) -> Result<Condition> {
        let operand = self.operand(expression)?;
        self.about(expression.span, operand.into_condition())
    }

    pub fn term(&mut self, expression: &Expression) -> Result<Term> {
        let operand = self.operand(expression)?;
        self.about(expression.span, operand.into_term())
    }

    /// A term whose value decides a condition.
    pub fn exact_term(&mut self, expression: &Expression) -> Result<Term> {
        let operand = self.operand(expression)?;
        self.about(expression.span, operand.into_exact())
    }

    fn each<T>(
        &mut self,
        all: &[Expression],
        read: fn(&mut Self, &Expression) -> Result<T>,
    ) -> Result<Vec<T>> {
        all.iter().map(|expression| read(self, expression)).collect()
    }

    fn is_claim(&self) -> bool {
        matches!(self.context, Context::Claim(_))
    }

    fn about<T>(&self, span: Excerpt, result: Result<T, Complaint>) -> Result<T> {
        result.map_err(|complaint| self.line.complaint(span, complaint))
    }

    fn for_claims_only(&self, span: Excerpt) -> Result<()> {
        let complaint =
            "may be used in a claim, but not in rules; say it with whole numbers, as in b*b > a*b + a*a";
        self.about(span, if self.is_claim() { Ok(()) } else { Err(complaint) })
    }

    fn operand(&mut self, expression: &Expression) -> Result<Operand> {
        let span = expression.span;
        let operand = match &expression.syntax {
            Syntax::Number(number) => self.number(number, span)?,
            Syntax::Name(name) => self.letter(name, span)?,
            Syntax::Slot(slot) => Operand::Whole(Term::letter(*slot)),
            Syntax::Phi => self.for_claims_only(span).map(|()| Operand::irrational(Surd::PHI))?,
            Syntax::Chain(first, rest) => self.chain(first, rest)?,
            Syntax::Call(builtin, arguments) => self.call(*builtin, arguments, span)?,
            Syntax::Digits(name, arguments) => self.digits(name, arguments, span)?,
            Syntax::Comparisons(first, rest) => Operand::Truth(self.comparisons(first, rest)?),
            Syntax::In(subject, members) => Operand::Truth(self.membership(subject, members)?),
            Syntax::Test(test, numbers) => Operand::Truth(self.test(*test, numbers, span)?),
            Syntax::Not(inner) => Operand::Truth(self.condition(inner)?.negated()),
            Syntax::All(parts) => Operand::Truth(Condition::all(self.each(parts, Self::condition)?)),
            Syntax::Any(parts) => Operand::Truth(Condition::any(self.each(parts, Self::condition)?)),
        };
        if let Context::Claim(fixed) = self.context
            && !operand.is_linear_but_for(|letter| fixed >> letter & 1 == 1)
        {
            let complaint = "is not linear, so it cannot be proved; keep a constant on one side of *, divide only by \
                numbers that no move changes, write `xor` if you meant that by ^, or test a guess on a solved game with check_rule";
            return self.about(span, Err(complaint));
        }
        self.about(span, operand.checked())
    }

    fn number(&self, number: &Exact, span: Excerpt) -> Result<Operand> {
        let whole = number.whole().map(|whole| Operand::Whole(Term::number(whole)));
        let complaint = || match self.line.text(span) {
            typed
                if self.is_claim()
                    && ["1.61", "0.61", "2.61", "1.62"].iter().any(|start| typed.starts_with(start)) =>
            {
                let exact = ["(phi - 1)", "phi", "(phi + 1)"][usize::from(typed.as_bytes()[0] - b'0')];
                format!("is rounded, and a proof needs the exact number; write {exact}")
            }
            _ if self.is_claim() => {
                "is not whole; multiply out, as in 2b = 3a, or write a root exactly, as in sqrt(2)".to_owned()
            }
            _ => format!("is {number}, but moves use whole numbers only; multiply out, as in 2k <= 3n"),
        };
        whole.ok_or_else(|| self.line.complaint(span, crate::base::clipped(&complaint(), 120)))
    }

    fn letter(&mut self, name: &str, span: Excerpt) -> Result<Operand> {
        if let Some(letter) = self.names.iter().position(|known| known == name) {
            return Ok(Operand::Whole(Term::letter(letter)));
        }
        if let Some(variable) = self.variables.iter().find(|variable| variable.name == name) {
            return Ok(Operand::Whole(variable.term.clone()));
        }
        if let Some(parameter) = self.parameters.iter().find(|parameter| parameter.name == name) {
            return self.number(&parameter.value, span);
        }
        if let Some(twin) =
            self.parameters.iter().find(|parameter| skeleton(&parameter.name) == skeleton(name))
        {
            let complaint = format!("differs from `{}` only in case or alphabet; type both alike", twin.name);
            return Err(self.line.complaint(span, complaint));
        }
        if self.context != Context::Move {
            let complaint = format!(
                "is not part of a position; use {}, give it a value with `let`, or say a multiple as `4 divides {}`",
                listed(&self.names, "or"),
                self.names[0]
            );
            return Err(self.line.complaint(span, complaint));
        }
        self.names.push(name.to_owned());
        Ok(Operand::Whole(Term::letter(self.names.len() - 1)))
    }

    fn chain(&mut self, first: &Expression, rest: &[(&'static str, Expression)]) -> Result<Operand> {
        let mut left = self.operand(first)?;
        for (sign, next) in rest {
            let span = first.span.to(next.span);
            let right = self.operand(next)?;
            if let Ok(term) = right.clone().into_term()
                && matches!(*sign, "/" | "%")
                && term.as_number().is_none()
            {
                self.divisors.push(Divisor { term, division: self.line.whole().part(span) });
            }
            let combined = match *sign {
                "xor" if !self.is_claim() => left.nonlinear(Nonlinear::Xor, right),
                _ => left.combined(sign, right),
            };
            left = self.about(span, combined)?;
            if self.origin == Origin::StoredTheorem {
                left = left.settled();
            }
            // Whoever writes `1/2 * n` does not mean 0.
            if left.is_rounded_constant() && !self.line.text(span).contains(char::is_alphabetic) {
                return self.about(
                    span,
                    Err("is a fraction, and would be rounded down at once; divide last, as in \
                    2 * n / 3, or write a whole number"),
                );
            }
        }
        Ok(left)
    }

    fn comparisons(&mut self, first: &Expression, rest: &[(Order, Expression)]) -> Result<Condition> {
        let mut left = self.operand(first)?;
        let mut chain = Vec::new();
        for (order, next) in rest {
            let right = self.operand(next)?;
            chain.push(self.about(first.span.to(next.span), left.compared(*order, right.clone()))?);
            left = right;
        }
        Ok(Condition::all(chain))
    }

    fn membership(&mut self, subject: &Expression, members: &[Member]) -> Result<Condition> {
        let term = self.exact_term(subject)?;
        let mut lone = Vec::new();
        let mut ranges = Vec::new();
        for member in members {
            let first = self.exact_term(&member.first)?;
            match &member.last {
                None => lone.push(first),
                Some(last) => ranges.push(Condition::all([
                    Order::AtLeast.between(&term, &first),
                    Order::AtMost.between(&term, &self.exact_term(last)?),
                ])),
            }
        }
        let listed = match lone.iter().map(Term::as_number).collect::<Option<Vec<_>>>() {
            Some(numbers) => Condition::among(term, numbers),
            None => Condition::any(lone.iter().map(|member| Order::Equal.between(&term, member))),
        };
        Ok(Condition::any([listed].into_iter().chain(ranges)))
    }

    fn test(&mut self, test: Nonlinear, numbers: &[Expression], span: Excerpt) -> Result<Condition> {
        let terms = self.each(numbers, Self::exact_term)?;
        let first = terms[0].clone();
        match (test, terms.get(1).and_then(Term::as_number)) {
            (Nonlinear::IsMultiple, divisor) if divisor.is_some() || self.is_claim() => {
                let remainder = Operand::Whole(first).combined("%", Operand::Whole(terms[1].clone()));
                Ok(Condition::among(self.about(span, remainder.and_then(Operand::into_term))?, [0]))
            }
            (Nonlinear::IsPower, Some(base @ 2..=10)) if self.is_claim() => {
                let is_natural = Condition::Compare(first.clone(), Order::AtLeast);
                let numeration = Numeration::Base(base as u8);
                let digits = Condition::Digits {
                    test: DigitTest::Power,
                    numeration,
                    terms: vec![first],
                    wanted: true,
                };
                Ok(Condition::all([is_natural, digits]))
            }
            _ => Ok(Condition::among(Operation::Nonlinear(test).of(terms), [1])),
        }
    }

    fn call(&mut self, builtin: Builtin, arguments: &[Expression], span: Excerpt) -> Result<Operand> {
        let own = if builtin == Builtin::Ceiling { &[] } else { arguments };
        let mut operands = self.each(own, Self::operand)?;
        let rounding = operands.iter().map(Operand::rounding).fold(Rounding::Exact, Rounding::extreme);
        let of_all = |operation: Operation, operands: Vec<Operand>, rounding| {
            let terms: Result<Vec<_>, _> = operands.into_iter().map(Operand::into_term).collect();
            terms.map(|terms| Operand::rounded(operation.of(terms), rounding))
        };
        let result = match builtin {
            Builtin::Min => of_all(Operation::Min, operands, rounding),
            Builtin::Max => of_all(Operation::Max, operands, rounding),
            Builtin::Abs => of_all(Operation::Abs, operands, rounding.blurred()),
            Builtin::Gcd => {
                let first = operands.remove(0);
                operands.into_iter().try_fold(first, |left, right| left.nonlinear(Nonlinear::Gcd, right))
            }
            Builtin::Floor => match operands.remove(0) {
                Operand::Real(factor, term) => Ok(Operand::Whole(Operation::Floor(factor).of([term]))),
                Operand::Rounded(_, Rounding::Up | Rounding::Unknown) => Err(ROUNDS),
                other => Ok(other.settled()),
            },
            Builtin::Ceiling => return self.ceiling(&arguments[0]),
            Builtin::Root if self.is_claim() => {
                match operands.remove(0).into_exact().map(|term| term.as_number()) {
                    Ok(Some(radicand @ (2 | 5 | 13))) => Ok(Operand::irrational(Surd::sqrt(radicand as u64))),
                    _ => Err("is a root that cannot be checked; use sqrt(2), sqrt(5), sqrt(13) or phi"),
                }
            }
            Builtin::Root => of_all(Operation::Nonlinear(Nonlinear::Root), operands, rounding.divided()),
        };
        self.about(span, result)
    }

    /// The ceiling of a / b is the floor of (a + b − 1) / b.
    fn ceiling(&mut self, quotient: &Expression) -> Result<Operand> {
        if let Syntax::Chain(first, rest) = &quotient.syntax
            && let [before @ .., ("/", divisor)] = &rest[..]
        {
            let top = self.chain(first, before)?.into_exact();
            let bottom = self.exact_term(divisor)?;
            let raised = top.map(|top| Operand::Whole(top.plus_times(1, &bottom).shifted(-1)));
            let result = raised.and_then(|raised| raised.combined("/", Operand::Whole(bottom)));
            return self.about(quotient.span, result.map(Operand::settled));
        }
        self.about(quotient.span, Err("is not a division; in moves, put ceil round one, as in ceil(n/2)"))
    }

    fn digits(&mut self, name: &str, arguments: &[Expression], span: Excerpt) -> Result<Operand> {
        self.for_claims_only(span)?;
        let numeration = match &arguments[0].syntax {
            Syntax::Number(Exact::Whole(base @ 2..=10)) => Some(Numeration::Base(*base as u8)),
            Syntax::Name(name) => Numeration::NAMED.iter().find(|named| named.0 == name).map(|named| named.1),
            _ => None,
        };
        let cure = "does not name digits; put a base from 2 to 10, fibonacci, pell or bronze first";
        let numeration = self.about(arguments[0].span, numeration.ok_or(cure))?;
        let mut terms = self.each(&arguments[1..], Self::exact_term)?;
        let test = if name == "columns" {
            let modulus = terms.first().and_then(Term::as_number);
            let modulus = modulus.filter(|modulus| (2..=100).contains(modulus) && terms.len() > 1);
            let cure = "needs a number from 2 to 100 and then the rows, as in columns(2, 3, a, b, c)";
            let modulus = self.about(span, modulus.ok_or(cure))?;
            terms.remove(0);
            DigitTest::Columns(modulus as usize)
        } else if terms.len() != 1 {
            return self.about(span, Err("takes its digits and one number, as in power(2, n)"));
        } else if let Some((_, test)) = DigitTest::NAMED.into_iter().find(|(known, _)| *known == name) {
            test
        } else {
            return Ok(Operand::Whole(Operation::Lowest(numeration).of(terms)));
        };
        Ok(Operand::Truth(Condition::Digits { test, numeration, terms, wanted: true }))
    }
}
