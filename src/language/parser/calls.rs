//! Reading a call of a function.

use super::Parser;
use crate::base::{Result, Surd};
use crate::language::condition::Condition;
use crate::language::digits::DigitTest;
use crate::language::numeration::Numeration;
use crate::language::operand::{Operand, ROUNDS};
use crate::language::rounding::Rounding;
use crate::language::term::Operation;
use crate::language::tokens::{Excerpt, Lexeme};

impl Parser<'_> {
    /// Reads a function's arguments, up to its closing bracket.
    pub(super) fn call(&mut self, name: &str, start: Excerpt) -> Result<Operand> {
        let (function, arguments) = match name {
            "abs" | "min" | "max" => return self.extreme(name, start),
            "floor" => match self.arithmetic(0)? {
                Operand::Real(factor, term) => (Operation::Floor(factor), vec![term]),
                Operand::Rounded(_, Rounding::Up | Rounding::Unknown) => {
                    return self.about(start, Err(ROUNDS));
                }
                other => return Ok(other.settled()),
            },
            "sqrt" => {
                self.for_claims_only(start)?;
                let root = self.exact_term()?.as_number().filter(|radicand| matches!(radicand, 2 | 5 | 13));
                let root = root.map(|radicand| Surd::sqrt(radicand as u64));
                let complaint = "is a root that cannot be checked; use sqrt(2), sqrt(5), sqrt(13) or phi";
                return self.about(start, root.map(Operand::irrational).ok_or(complaint));
            }
            "lowest" => (Operation::Lowest(self.numeration(start)?), vec![self.exact_term()?]),
            _ => return self.digit_test(name, start).map(Operand::Truth),
        };
        Ok(Operand::Whole(function.of(arguments)))
    }

    fn extreme(&mut self, name: &str, start: Excerpt) -> Result<Operand> {
        let mut operands = vec![self.arithmetic(0)?];
        if name != "abs" {
            self.expect(",")?;
            operands.extend(self.list(|parser| parser.arithmetic(0))?);
        }
        if operands.len() > 16 {
            return self.about(start, Err("has more than 16 arguments; give fewer"));
        }
        let rounding = operands.iter().map(Operand::rounding).fold(Rounding::Exact, Rounding::extreme);
        let terms: Vec<_> = self.about(start, operands.into_iter().map(Operand::into_term).collect())?;
        Ok(match name {
            "abs" => Operand::rounded(Operation::Abs.of(terms), rounding.blurred()),
            "min" => Operand::rounded(Operation::Min.of(terms), rounding),
            _ => Operand::rounded(Operation::Max.of(terms), rounding),
        })
    }

    fn digit_test(&mut self, name: &str, start: Excerpt) -> Result<Condition> {
        if let Some((_, test)) = DigitTest::NAMED.into_iter().find(|(known, _)| *known == name) {
            let numeration = self.numeration(start)?;
            return Ok(Condition::Digits { test, numeration, terms: vec![self.exact_term()?], wanted: true });
        }
        if name != "columns" {
            let cure = "use min, max or abs, write * for a product, or state the game with Game::new";
            return Err(self
                .line
                .mistake(start, format!("{} is not a function; {cure}", self.line.quoted(start))));
        }
        let numeration = self.numeration(start)?;
        let modulus = self.exact_term()?.as_number().filter(|modulus| (2..=100).contains(modulus));
        let modulus = self
            .about(start, modulus.ok_or("needs a number from 2 to 100 here, as in columns(2, 3, a, b, c)"))?;
        self.expect(",")?;
        let test = DigitTest::Columns(modulus as usize);
        Ok(Condition::Digits { test, numeration, terms: self.list(Self::exact_term)?, wanted: true })
    }

    /// The first argument of a function of digits, and its comma.
    fn numeration(&mut self, start: Excerpt) -> Result<Numeration> {
        self.for_claims_only(start)?;
        let numeration = match self.tokens.get(self.next).map(|token| &token.kind) {
            Some(Lexeme::Number(base @ 2..=10)) => Some(Numeration::Base(*base as u8)),
            Some(Lexeme::Name(name)) => {
                Numeration::NAMED.iter().find(|named| named.0 == name).map(|named| named.1)
            }
            _ => None,
        };
        let cure = "name the digits first, as a base from 2 to 10, fibonacci, pell or bronze";
        let numeration = numeration.ok_or_else(|| self.unexpected(cure))?;
        self.next += 1;
        self.expect(",")?;
        Ok(numeration)
    }
}
