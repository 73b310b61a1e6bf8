//! Tests that are put in words, or as a congruence.

use super::{Origin, Parser};
use crate::base::Result;
use crate::language::condition::{Condition, Order};
use crate::language::operand::{Complaint, Operand};
use crate::language::term::{Operation, Term};
use crate::language::tokens::{Excerpt, Lexeme, Token};

pub(super) const RANGE_OR_DIFFERENCE: Complaint = "could be a range or a subtraction; write a range as \
    k in {1 to 3} or 1 <= k <= 3, and a subtraction in brackets with spaces, as in (5 - 3)";

impl Parser<'_> {
    /// What may follow `left`: `in {…}`, `not in {…}`, `is …` or `divides n`.
    pub(super) fn worded_test(&mut self, start: Excerpt, left: &Operand) -> Result<Option<Condition>> {
        let Some(word) = ["in", "not", "is", "divides"].into_iter().find(|word| self.take(word)) else {
            return Ok(None);
        };
        let term = self.about(start, left.clone().into_exact())?;
        let condition = match word {
            "in" => self.membership(term)?,
            "not" => {
                self.expect("in")?;
                self.membership(term)?.negated()
            }
            "is" if self.take("not") => self.description(start, term)?.negated(),
            "is" => self.description(start, term)?,
            _ => {
                let multiple = self.arithmetic(0)?;
                self.divisibility(start, multiple, left.clone())?
            }
        };
        Ok(Some(condition))
    }

    /// What follows `is`: `even`, `odd`, `a multiple of 4`, `divisible by 4`, or `0, 2 or 5`.
    fn description(&mut self, start: Excerpt, term: Term) -> Result<Condition> {
        if let Some(remainder) = ["even", "odd"].iter().position(|word| self.take_words(&[word])) {
            return Ok(Condition::among(Operation::Remainder(2).of([term]), [remainder as i128]));
        }
        if self.take_words(&["a", "multiple", "of"]) || self.take_words(&["divisible", "by"]) {
            let divisor = self.arithmetic(0)?;
            return self.divisibility(start, Operand::Whole(term), divisor);
        }
        let Some(first) = self.lone_number(self.next) else {
            return Err(self.unexpected(
                "after `is` write even, odd, `a multiple of 4` or numbers, and otherwise use =",
            ));
        };
        let mut numbers = vec![first];
        self.next += 1;
        while let Some(number) = self.lone_number(self.next + 1)
            && (self.take(",") || self.take("or"))
        {
            numbers.push(number);
            self.next += 1;
        }
        Ok(Condition::among(term, numbers))
    }

    /// The number at this token, unless it begins something longer.
    fn lone_number(&self, index: usize) -> Option<i128> {
        let Lexeme::Number(number) = self.tokens.get(index)?.kind else { return None };
        self.tokens.get(index + 1).is_none_or(ends_a_comparison).then_some(number)
    }

    fn take_words(&mut self, words: &[&str]) -> bool {
        let mut ahead = self.tokens[self.next..].iter().map(|token| &token.kind);
        let found = words.iter().all(|word| matches!(ahead.next(), Some(Lexeme::Name(name)) if name == word));
        self.next += if found { words.len() } else { 0 };
        found
    }

    fn divisibility(&self, start: Excerpt, multiple: Operand, divisor: Operand) -> Result<Condition> {
        let remainder = multiple.combined("%", divisor).and_then(Operand::into_exact);
        Ok(Condition::among(self.about(start, remainder)?, [0]))
    }

    fn membership(&mut self, term: Term) -> Result<Condition> {
        if !self.take("{") {
            return Err(self.unexpected("write a set as {1, 3, 4}, and a range as 1 <= k <= 10"));
        }
        let mut members = Vec::new();
        let mut ranges = Vec::new();
        for (first, last) in self.list(Self::member)? {
            match last {
                None => members.push(first),
                Some(last) => ranges.push(Condition::all([
                    Order::AtLeast.between(&term, &first),
                    Order::AtMost.between(&term, &last),
                ])),
            }
        }
        self.expect("}")?;
        let listed = match members.iter().map(Term::as_number).collect::<Option<Vec<_>>>() {
            Some(numbers) => Condition::among(term, numbers),
            None => Condition::any(members.iter().map(|member| Order::Equal.between(&term, member))),
        };
        Ok(Condition::any([listed].into_iter().chain(ranges)))
    }

    /// A member of a set, or the two ends of a range such as `1 to 3`.
    fn member(&mut self) -> Result<(Term, Option<Term>)> {
        let from = self.next;
        let first = self.exact_term()?;
        if let [low, dash, ..] = &self.tokens[from..self.next]
            && let Lexeme::Number(number) = low.kind
            && dash.is("-")
            && self.origin == Origin::Typed
            && (number <= 1 || low.span.end == dash.span.start || first.as_number().is_some())
        {
            return self.about(low.span, Err(RANGE_OR_DIFFERENCE));
        }
        let last = if self.take_words(&["to"]) { Some(self.exact_term()?) } else { None };
        Ok((first, last))
    }

    /// Reads `a ≡ b (mod 4)` or `n = 1 mod 4`, if that is what follows `left`. As arithmetic, the second would
    /// silently mean `n = 1`.
    pub(super) fn congruence(&mut self, start: Excerpt, left: &Operand) -> Result<Option<Condition>> {
        let all = self.tokens;
        let Some(sign) =
            ["≡", "=", "!="].into_iter().find(|sign| all.get(self.next).is_some_and(|token| token.is(sign)))
        else {
            return Ok(None);
        };
        let end = self.end_of_comparison();
        let (right, modulus, is_plainly_meant) = match &all[self.next + 1..end] {
            [right @ .., open, word, modulus, close]
                if open.is("(") && self.is_mod(word) && close.is(")") =>
            {
                (right, modulus, true)
            }
            [right @ .., word, modulus] if self.is_mod(word) => {
                (right, modulus, sign == "≡" || right.iter().all(is_constant))
            }
            _ if sign == "≡" => return Err(self.unexpected("write a congruence as n ≡ 1 (mod 4)")),
            _ => return Ok(None),
        };
        if !is_plainly_meant {
            if left.clone().into_term().is_ok_and(|term| can_only_meet_a_remainder(&term)) {
                return Ok(None);
            }
            self.next = end;
            return self.about(start, Err("could be a congruence or a remainder; write (mod 4) in brackets for the one, or % for the other"));
        }
        let Lexeme::Number(modulus) = modulus.kind else {
            return Err(self
                .line
                .mistake(modulus.span, "a congruence needs a number here, as in n ≡ 1 (mod 4)"));
        };
        self.next += 1;
        self.tokens = &all[..self.next + right.len()];
        let right = self.arithmetic(0)?;
        self.finish()?;
        self.tokens = all;
        self.next = end;
        let difference = self.about(start, left.clone().combined("-", right))?;
        let condition = self.divisibility(start, difference, Operand::Whole(Term::number(modulus)))?;
        Ok(Some(if sign == "!=" { condition.negated() } else { condition }))
    }

    /// The index of the first token that is no part of the comparison being read.
    fn end_of_comparison(&self) -> usize {
        let mut depth = 0;
        let length = self.tokens[self.next..].iter().take_while(|token| {
            let is_inside = depth > 0 || !ends_a_comparison(token);
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            is_inside
        });
        self.next + length.count()
    }
}

fn ends_a_comparison(token: &Token) -> bool {
    [",", ")", "and", "or"].iter().any(|sign| token.is(sign))
}

fn is_constant(token: &Token) -> bool {
    !matches!(token.kind, Lexeme::Name(_))
}

/// As the left sides of `0 = n mod 4` and `a mod 3 = b mod 5` do.
fn can_only_meet_a_remainder(left: &Term) -> bool {
    left.as_number().is_some() || matches!(left.as_call(), Some((Operation::Remainder(_), _)))
}
