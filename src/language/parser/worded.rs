//! Tests that are put in words or as a congruence, sets, and ranges.

use super::{Origin, Parser};
use crate::base::Result;
use crate::language::nonlinear::Nonlinear;
use crate::language::operand::Complaint;
use crate::language::syntax::{Expression, Member, Syntax};
use crate::language::tokens::{Lexeme, Token};

pub(super) const RANGE_OR_DIFFERENCE: Complaint = "could be a range or a subtraction; write a range as \
    k in {1 to 3} or 1 <= k <= 3, and a subtraction in brackets with spaces, as in (5 - 3)";

/// What may follow `is`, and whether another number follows that.
const DESCRIPTIONS: [(&str, Nonlinear, bool); 9] = [
    ("a multiple of", Nonlinear::IsMultiple, true),
    ("divisible by", Nonlinear::IsMultiple, true),
    ("a power of", Nonlinear::IsPower, true),
    ("a digit of", Nonlinear::IsDigit, true),
    ("prime", Nonlinear::IsPrime, false),
    ("a prime", Nonlinear::IsPrime, false),
    ("square", Nonlinear::IsSquare, false),
    ("a square", Nonlinear::IsSquare, false),
    ("a perfect square", Nonlinear::IsSquare, false),
];

impl Parser<'_> {
    /// What follows `left`: `in {…}`, `not in {…}`, `is …` or `divides n`.
    pub(super) fn worded_test(&mut self, left: Expression) -> Result<Expression> {
        let start = left.span;
        let has_is = self.take("is");
        let is_denied = self.take("not");
        let syntax = if self.take("in") {
            Syntax::In(Box::new(left), self.set()?)
        } else if has_is {
            self.description(left)?
        } else if self.take("divides") {
            Syntax::Test(Nonlinear::IsMultiple, vec![self.number()?, left])
        } else {
            return Err(self.unexpected("put `in` here"));
        };
        let test = self.made(start, syntax);
        Ok(if is_denied { self.made(start, Syntax::Not(Box::new(test))) } else { test })
    }

    /// What follows `is`: `even`, `a multiple of 4` and the like, or `0, 2 or 5`.
    fn description(&mut self, subject: Expression) -> Result<Syntax> {
        let span = subject.span;
        let lone = |first| Member { first, last: None };
        if let Some(remainder) = ["even", "odd"].iter().position(|word| self.take_words(word)) {
            let parity = subject.joined("%", Expression::whole(2, span));
            return Ok(Syntax::In(Box::new(parity), vec![lone(Expression::whole(remainder as i64, span))]));
        }
        if self.take_words("a divisor of") || self.take_words("a factor of") {
            return Ok(Syntax::Test(Nonlinear::IsMultiple, vec![self.number()?, subject]));
        }
        if let Some((_, test, has_object)) =
            DESCRIPTIONS.into_iter().find(|(words, ..)| self.take_words(words))
        {
            let object = has_object.then(|| self.number()).transpose()?;
            return Ok(Syntax::Test(test, [subject].into_iter().chain(object).collect()));
        }
        if !self.is_lone_number(self.next) {
            return Err(self.unexpected(
                "after `is` write even, odd, prime, `a square`, `a power of 2`, `a multiple of 4`, `a digit of n` \
                 or numbers, and otherwise use =",
            ));
        }
        let mut members = vec![lone(self.primary()?)];
        while self.is_lone_number(self.next + 1) && (self.take(",") || self.take("or")) {
            members.push(lone(self.primary()?));
        }
        Ok(Syntax::In(Box::new(subject), members))
    }

    /// Whether this token is a number that does not begin something longer.
    fn is_lone_number(&self, index: usize) -> bool {
        self.tokens.get(index).is_some_and(|token| matches!(token.kind, Lexeme::Number(_)))
            && self.tokens.get(index + 1).is_none_or(ends_a_comparison)
    }

    pub(in crate::language) fn set(&mut self) -> Result<Vec<Member>> {
        if !self.take("{") {
            return Err(self.unexpected("write a set as {1, 3, 4}, and a range as {1 to 10}"));
        }
        let members = self.list(Self::member)?;
        self.expect("}")?;
        Ok(members)
    }

    fn member(&mut self) -> Result<Member> {
        let from = self.next;
        let first = self.number()?;
        if let [low, dash, high, ..] = &self.tokens[from..self.next]
            && dash.is("-")
            && self.origin == Origin::Typed
        {
            let is_doubtful = match &low.kind {
                Lexeme::Number(..=1) => true,
                Lexeme::Number(_) => low.touches(dash) || matches!(high.kind, Lexeme::Number(_)),
                Lexeme::Name(name) => low.touches(dash) && self.known.contains(name),
                _ => false,
            };
            if is_doubtful {
                return self.refuse(low.span, RANGE_OR_DIFFERENCE);
            }
        }
        let last = self.take_words("to").then(|| self.number()).transpose()?;
        Ok(Member { first, last })
    }

    /// What follows `from`, as in `0 to 9` or `0 to 1 by 0.1`. The step is 1 unless it is given.
    pub(in crate::language) fn steps(&mut self) -> Result<[Expression; 3]> {
        let first = self.number()?;
        if !self.take_words("to") {
            return Err(self.unexpected("write a range as `from 1 to 10`"));
        }
        let last = self.number()?;
        let step = if self.take_words("by") { self.number()? } else { Expression::whole(1, last.span) };
        Ok([first, last, step])
    }

    /// Reads `a ≡ b (mod 4)` or `n = 1 mod 4`, if that is what follows `left`. As arithmetic, the second would
    /// silently mean `n = 1`.
    pub(super) fn congruence(&mut self, left: &Expression) -> Result<Option<Expression>> {
        let Some(sign) = ["≡", "=", "!="].into_iter().find(|sign| self.is_next(sign)) else {
            return Ok(None);
        };
        let end = self.end_of_comparison();
        let rest = &self.tokens[self.next + 1..end];
        let word = rest.iter().rposition(|token| self.is_mod(token));
        let (right, modulus, is_plainly_meant) = match word.map(|at| (&rest[..at], &rest[at + 1..])) {
            Some(([right @ .., open], [modulus @ .., close]))
                if open.is("(") && close.is(")") && !modulus.is_empty() =>
            {
                (right, modulus, true)
            }
            Some((right, modulus @ [_])) => (right, modulus, sign == "≡" || right.iter().all(is_constant)),
            Some((right, modulus))
                if Token::are_bracketed(modulus)
                    && self.origin == Origin::Typed
                    && (sign == "≡" || right.iter().all(is_constant)) =>
            {
                (right, modulus, true)
            }
            _ if sign == "≡" => return Err(self.unexpected("write a congruence as n ≡ 1 (mod 4)")),
            _ => return Ok(None),
        };
        if !is_plainly_meant {
            if self.origin == Origin::StoredTheorem || self.can_only_meet_a_remainder(left) {
                return Ok(None);
            }
            self.next = end;
            return self.refuse(
                left.span,
                "could be a congruence or a remainder; write (mod 4) in brackets for \
                the one, or % for the other",
            );
        }
        let right = self.within(right, self.tokens[self.next + 1 + right.len()].span.start)?;
        let modulus = self.within(modulus, modulus[modulus.len() - 1].span.end)?;
        self.next = end;
        let difference = left.clone().joined("-", right);
        let test = self.made(left.span, Syntax::Test(Nonlinear::IsMultiple, vec![difference, modulus]));
        Ok(Some(if sign == "!=" { self.made(left.span, Syntax::Not(Box::new(test))) } else { test }))
    }

    /// Some of the tokens as a number.
    fn within(&self, tokens: &[Token], end: usize) -> Result<Expression> {
        let parser = Self { tokens: tokens.to_vec(), end, next: 0, known: self.known.clone(), ..*self };
        parser.all(|parser| parser.nested(Self::number))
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

    /// As the left sides of `0 = n mod 4` and `a mod 3 = b mod 5` do.
    fn can_only_meet_a_remainder(&self, left: &Expression) -> bool {
        let mut own = self.tokens[..self.next].iter().filter(|token| token.span.start >= left.span.start);
        own.all(is_constant)
            || matches!(&left.syntax, Syntax::Chain(_, rest) if matches!(rest[..], [.., ("%", _)]))
    }
}

fn ends_a_comparison(token: &Token) -> bool {
    [",", ")", "and", "or"].iter().any(|sign| token.is(sign))
}

fn is_constant(token: &Token) -> bool {
    !matches!(token.kind, Lexeme::Name(_))
}
