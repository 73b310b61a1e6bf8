//! Reading expressions and conditions, by recursive descent.

mod calls;
mod worded;

use super::condition::{Condition, Order};
use super::operand::{Complaint, Operand};
use super::term::Term;
use super::tokens::{Excerpt, Lexeme, Line, Token};
use crate::base::{Error, Result, Surd, listed};

const MOST_NESTING: usize = 20;
const ORDERS: [(&str, Order); 6] = [
    ("=", Order::Equal),
    ("!=", Order::Unequal),
    ("<", Order::Below),
    ("<=", Order::AtMost),
    (">", Order::Above),
    (">=", Order::AtLeast),
];
/// The signs of arithmetic, from the loosest to the tightest.
const LEVELS: [&[&str]; 3] = [&["xor"], &["+", "-"], &["*", "/", "%"]];

/// What is being read, which decides the names and functions that it may use.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Context {
    /// Any new name is a number of the mover's choice.
    Move,
    Rule,
    Claim,
}

/// Who wrote the text. What could be misread is refused when it is typed. A stored theorem was proved
/// for the plain reading, so it keeps that.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    Typed,
    StoredTheorem,
}

pub(super) struct Parser<'a> {
    line: &'a Line,
    tokens: &'a [Token],
    next: usize,
    depth: usize,
    context: Context,
    origin: Origin,
    /// The name of each letter.
    pub names: Vec<String>,
}

impl<'a> Parser<'a> {
    /// `tokens` must not be empty.
    pub fn new(
        line: &'a Line,
        tokens: &'a [Token],
        names: &[String],
        context: Context,
        origin: Origin,
    ) -> Self {
        Self { line, tokens, next: 0, depth: 0, context, origin, names: names.to_vec() }
    }

    /// Passes over `sign` if it comes next.
    pub fn take(&mut self, sign: &str) -> bool {
        let found = self.tokens.get(self.next).is_some_and(|token| token.is(sign));
        self.next += usize::from(found);
        found
    }

    /// The next token's place, or the place just after the last.
    fn here(&self) -> Excerpt {
        let end = self.tokens.last().map_or(0, |last| last.span.end);
        self.tokens.get(self.next).map_or(Excerpt { start: end, end: end + 1 }, |token| token.span)
    }

    /// From `start` to the last token that was read.
    fn since(&self, start: Excerpt) -> Excerpt {
        start.to(self.tokens[self.next - 1].span)
    }

    fn unexpected(&self, cure: &str) -> Error {
        let sentence = match self.tokens.get(self.next) {
            Some(token) => format!("{} is not expected here; {cure}", self.line.quoted(token.span)),
            None => format!("something is missing at the end; {cure}"),
        };
        self.line.mistake(self.here(), sentence)
    }

    pub fn expect(&mut self, sign: &str) -> Result<()> {
        if self.take(sign) { Ok(()) } else { Err(self.unexpected(&format!("put `{sign}` here"))) }
    }

    pub fn finish(&self) -> Result<()> {
        let cure = match self.tokens.get(self.next).map(|token| &token.kind) {
            None => return Ok(()),
            Some(Lexeme::Sign("where")) => {
                "write `if` for a move's condition, and give `where` a line of its own"
            }
            Some(Lexeme::Sign(",")) => "join conditions with `and`, and write numbers without commas",
            Some(Lexeme::Sign(")")) => "remove it, or open its bracket",
            Some(Lexeme::Sign("->" | "or")) => "give each move a line of its own",
            Some(_) => "put a sign such as + or * before it, `if` before a condition, or `and` between two",
        };
        Err(self.unexpected(cure))
    }

    /// Turns a complaint about all that was read since `start` into an error.
    fn about<T>(&self, start: Excerpt, result: Result<T, Complaint>) -> Result<T> {
        let span = self.since(start);
        result.map_err(|complaint| self.line.mistake(span, format!("{} {complaint}", self.line.quoted(span))))
    }

    fn for_claims_only(&self, start: Excerpt) -> Result<()> {
        let complaint =
            "may be used in a claim, but rules as text must be linear; state such a game with Game::new";
        self.about(start, if self.context == Context::Claim { Ok(()) } else { Err(complaint) })
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MOST_NESTING {
            let sentence = format!("this is nested more than {MOST_NESTING} deep; use fewer brackets");
            return Err(self.line.mistake(self.here(), sentence));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    pub fn condition(&mut self) -> Result<Condition> {
        let start = self.here();
        let operand = self.disjunction()?;
        self.about(start, operand.into_condition())
    }

    pub fn term(&mut self) -> Result<Term> {
        let start = self.here();
        let operand = self.arithmetic(0)?;
        self.about(start, operand.into_term())
    }

    /// A term whose value decides a condition.
    fn exact_term(&mut self) -> Result<Term> {
        let start = self.here();
        let operand = self.arithmetic(0)?;
        self.about(start, operand.into_exact())
    }

    /// One or more items with commas between them.
    pub fn list<T>(&mut self, read: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![read(self)?];
        while self.take(",") {
            items.push(read(self)?);
        }
        Ok(items)
    }

    fn disjunction(&mut self) -> Result<Operand> {
        self.joined("or", Condition::any, |parser| parser.joined("and", Condition::all, Self::negation))
    }

    fn joined(
        &mut self,
        word: &str,
        join: fn(Vec<Condition>) -> Condition,
        read: fn(&mut Self) -> Result<Operand>,
    ) -> Result<Operand> {
        let mut conditions = Vec::new();
        loop {
            let start = self.here();
            let operand = read(self)?;
            let has_more = self.tokens.get(self.next).is_some_and(|token| token.is(word));
            if conditions.is_empty() && !has_more {
                return Ok(operand);
            }
            conditions.push(self.about(start, operand.into_condition())?);
            if !self.take(word) {
                return Ok(Operand::Truth(join(conditions)));
            }
        }
    }

    fn negation(&mut self) -> Result<Operand> {
        if !self.take("not") {
            return self.comparison();
        }
        let start = self.here();
        let operand = self.nested(Self::negation)?;
        Ok(Operand::Truth(self.about(start, operand.into_condition())?.negated()))
    }

    fn comparison(&mut self) -> Result<Operand> {
        let start = self.here();
        let mut left = self.arithmetic(0)?;
        if let Some(condition) = self.worded_test(start, &left)? {
            return Ok(Operand::Truth(condition));
        }
        if let Some(condition) = self.congruence(start, &left)? {
            return Ok(Operand::Truth(condition));
        }
        let mut chain = Vec::new();
        while let Some((_, order)) = ORDERS.into_iter().find(|(sign, _)| self.take(sign)) {
            let right = self.arithmetic(0)?;
            chain.push(self.about(start, left.compared(order, right.clone()))?);
            left = right;
        }
        Ok(if chain.is_empty() { left } else { Operand::Truth(Condition::all(chain)) })
    }

    fn arithmetic(&mut self, level: usize) -> Result<Operand> {
        let Some(signs) = LEVELS.get(level) else { return self.signed() };
        let start = self.here();
        let follows_a_sum =
            self.tokens[..self.next].last().is_some_and(|token| token.is("+") || token.is("-"));
        let mut left = self.arithmetic(level + 1)?;
        while let Some(&sign) = signs.iter().find(|sign| self.take(sign)) {
            if sign == "xor" {
                self.for_claims_only(self.tokens[self.next - 1].span)?;
            }
            let is_mod = self.is_mod(&self.tokens[self.next - 1]);
            let right = self.arithmetic(level + 1)?;
            if is_mod && follows_a_sum {
                let complaint = "follows a sum, so mod could apply to all of it or to its last part; add brackets, as in (a + b) mod 3";
                return self.about(start, Err(complaint));
            }
            if sign == "/" {
                self.refuse_fraction(start, &left, &right)?;
            }
            if sign == "-" {
                self.refuse_dashed_range()?;
            }
            left = self.about(start, left.combined(sign, right))?;
            if self.origin == Origin::StoredTheorem {
                left = left.settled();
            }
        }
        Ok(left)
    }

    /// Whoever has just written `1-3` does not mean −2.
    fn refuse_dashed_range(&self) -> Result<()> {
        let [.., low, dash, high] = &self.tokens[..self.next] else { return Ok(()) };
        let before = self.next.checked_sub(4).map(|index| &self.tokens[index]);
        let is_factor = before.is_some_and(|token| ["*", "/", "%", "^"].iter().any(|sign| token.is(sign)));
        let is_tight = low.span.end == dash.span.start && dash.span.end == high.span.start;
        let rises =
            matches!((&low.kind, &high.kind), (Lexeme::Number(low), Lexeme::Number(high)) if low < high);
        if self.origin == Origin::Typed && dash.is("-") && is_tight && rises && !is_factor {
            return self.about(low.span, Err(worded::RANGE_OR_DIFFERENCE));
        }
        Ok(())
    }

    /// Whether it is the word, and not the sign `%`.
    fn is_mod(&self, token: &Token) -> bool {
        self.line.text(token.span).eq_ignore_ascii_case("mod")
    }

    /// Whoever writes `1/2 * n` does not mean 0.
    fn refuse_fraction(&self, start: Excerpt, top: &Operand, bottom: &Operand) -> Result<()> {
        let number = |operand: &Operand| operand.clone().into_term().ok()?.as_number();
        match (number(top), number(bottom)) {
            (Some(top), Some(bottom @ 1..)) if top % bottom != 0 => self.about(
                start,
                Err("is a fraction, and would be rounded down at once; divide last, as in 2 * n / 3, or write a whole number"),
            ),
            _ => Ok(()),
        }
    }

    fn signed(&mut self) -> Result<Operand> {
        let start = self.here();
        if self.take("-") {
            let operand = self.nested(Self::signed)?;
            return self.about(start, operand.combined("*", Operand::Whole(Term::number(-1))));
        }
        let is_number = matches!(self.tokens.get(self.next), Some(Token { kind: Lexeme::Number(_), .. }));
        let base = self.primary()?;
        let following = self.tokens.get(self.next).filter(|token| token.span.start == self.since(start).end);
        let is_coefficient =
            following.is_some_and(|token| matches!(token.kind, Lexeme::Name(_) | Lexeme::Sign("(" | "phi")));
        let sign = if is_number && is_coefficient {
            "*"
        } else if self.take("^") {
            "^"
        } else {
            return Ok(base);
        };
        let right = self.nested(Self::signed)?;
        self.about(start, base.combined(sign, right))
    }

    fn primary(&mut self) -> Result<Operand> {
        let start = self.here();
        let kind = self.tokens.get(self.next).map(|token| &token.kind);
        let Some(kind @ (Lexeme::Number(_) | Lexeme::Name(_) | Lexeme::Sign("(" | "phi"))) = kind else {
            return Err(self.unexpected("put a number, a name or a bracket here"));
        };
        self.next += 1;
        match kind {
            Lexeme::Number(number) => Ok(Operand::Whole(Term::number(*number))),
            Lexeme::Name(name) if self.take("(") => {
                let result = self.nested(|parser| parser.call(name, start))?;
                self.expect(")")?;
                self.about(start, result.checked())
            }
            Lexeme::Name(name) => self.letter(name, start),
            Lexeme::Sign("phi") => self.for_claims_only(start).map(|()| Operand::irrational(Surd::PHI)),
            Lexeme::Sign(_) => {
                let inner = self.nested(Self::disjunction)?;
                self.expect(")")?;
                Ok(inner)
            }
        }
    }

    fn letter(&mut self, name: &str, span: Excerpt) -> Result<Operand> {
        if let Some(letter) = self.names.iter().position(|known| known == name) {
            return Ok(Operand::Whole(Term::letter(letter)));
        }
        if self.context != Context::Move {
            let known = listed(&self.names, "or");
            let sentence = format!(
                "{} is not part of a position; use {known}, and say a multiple as `4 divides {}`",
                self.line.quoted(span),
                self.names[0]
            );
            return Err(self.line.mistake(span, sentence));
        }
        self.names.push(name.to_owned());
        Ok(Operand::Whole(Term::letter(self.names.len() - 1)))
    }
}
