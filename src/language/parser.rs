//! The one parser of expressions and conditions, by recursive descent.

mod worded;

use super::condition::Order;
use super::digits::DigitTest;
use super::exact::Exact;
use super::operand::Complaint;
use super::syntax::{Builtin, Expression, Syntax};
use super::tokens::{Excerpt, Lexeme, Line, Token};
use crate::base::{Error, Result};

const MOST_NESTING: usize = 20;
const MOST_ARGUMENTS: usize = 16;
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

/// Who wrote the text. What could be misread is refused when it is typed. A stored theorem was proved
/// for the plain reading, so it keeps that.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    Typed,
    StoredTheorem,
}

pub(super) struct Parser<'a> {
    line: &'a Line,
    tokens: Vec<Token>,
    /// Where the text ends.
    end: usize,
    next: usize,
    depth: usize,
    /// The names that have been given values, which may have spaces in them.
    known: Vec<String>,
    origin: Origin,
}

impl<'a> Parser<'a> {
    pub fn new(line: &'a Line, span: Excerpt, known: Vec<String>, origin: Origin) -> Result<Self> {
        let end = line.trimmed(span).end;
        Ok(Self { line, tokens: line.tokens(span)?, end, next: 0, depth: 0, known, origin })
    }

    /// Reads all of the text with `read`.
    pub fn all<T>(mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let result = read(&mut self)?;
        self.finish()?;
        Ok(result)
    }

    fn is_next(&self, sign: &str) -> bool {
        self.tokens.get(self.next).is_some_and(|token| token.is(sign))
    }

    /// Passes over `sign` if it comes next.
    pub fn take(&mut self, sign: &str) -> bool {
        let found = self.is_next(sign);
        self.next += usize::from(found);
        found
    }

    /// Passes over these words, which have a meaning only here, if they come next.
    pub fn take_words(&mut self, words: &str) -> bool {
        let mut ahead = self.tokens[self.next..].iter();
        let found = words.split(' ').all(|word| ahead.next().is_some_and(|token| token.is_word(word)));
        self.next += if found { words.split(' ').count() } else { 0 };
        found
    }

    /// The next token's place, or the place just after the last.
    pub fn here(&self) -> Excerpt {
        self.tokens.get(self.next).map_or(Excerpt { start: self.end, end: self.end + 1 }, |token| token.span)
    }

    /// From `start` to the last token that was read.
    fn since(&self, start: Excerpt) -> Excerpt {
        start.to(self.tokens[self.next - 1].span)
    }

    fn made(&self, start: Excerpt, syntax: Syntax) -> Expression {
        Expression { syntax, span: self.since(start) }
    }

    pub fn unexpected(&self, cure: &str) -> Error {
        let sentence = match self.tokens.get(self.next) {
            Some(token) => format!("{} is not expected here; {cure}", self.line.quoted(token.span)),
            None => format!("something is missing at the end; {cure}"),
        };
        self.line.mistake(self.here(), sentence)
    }

    pub fn expect(&mut self, sign: &str) -> Result<()> {
        match self.take(sign) {
            true => Ok(()),
            false if sign == "}" && self.tokens[self.next..].iter().any(|token| token.is(sign)) => {
                Err(self.unexpected("put a comma before it"))
            }
            false => Err(self.unexpected(&format!("put `{sign}` here"))),
        }
    }

    fn finish(&self) -> Result<()> {
        let cure = match self.tokens.get(self.next).map(|token| &token.kind) {
            None => return Ok(()),
            Some(Lexeme::Sign(",")) if self.next + 1 == self.tokens.len() => return Ok(()),
            Some(Lexeme::Sign("where")) => "write `if` for a condition, and give `where` a line of its own",
            Some(Lexeme::Sign("if")) => {
                "put the condition first, as in `if n = 0: …`, or join two with `and`"
            }
            Some(Lexeme::Sign(",")) => {
                "write several values as `k in {1, 3, 4}`, join conditions with `and` or `or`, and write numbers without commas"
            }
            Some(Lexeme::Sign(")")) => "remove it, or open its bracket",
            Some(Lexeme::Sign("->" | "or")) => "give each move a line of its own",
            Some(_) => {
                "put a comma or a sign such as * before it, `if` before a condition, or `and` between two"
            }
        };
        Err(self.unexpected(cure))
    }

    /// A complaint about all that was read since `start`.
    fn refuse<T>(&self, start: Excerpt, complaint: Complaint) -> Result<T> {
        Err(self.line.complaint(self.since(start), complaint))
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

    pub fn number(&mut self) -> Result<Expression> {
        self.arithmetic(0)
    }

    /// One or more items with commas between them.
    pub fn list<T>(&mut self, read: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.joined_by(",", read)
    }

    pub fn joined_by<T>(&mut self, sign: &str, read: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![read(self)?];
        // A list may end in a comma.
        while self.take(sign) && !(sign == "," && self.is_at_end_of_list()) {
            items.push(read(self)?);
        }
        Ok(items)
    }

    fn is_at_end_of_list(&self) -> bool {
        self.next == self.tokens.len() || self.is_next("}") || self.is_next(")")
    }

    /// The rest of the text as numbers, perhaps with brackets round them all.
    pub fn numbers(&mut self) -> Result<Vec<Expression>> {
        let is_bracketed = Token::are_bracketed(&self.tokens[self.next..]) && self.take("(");
        let numbers = self.list(Self::number)?;
        if is_bracketed {
            self.expect(")")?;
        }
        Ok(numbers)
    }

    pub fn condition(&mut self) -> Result<Expression> {
        self.joined("or", Syntax::Any, |parser| parser.joined("and", Syntax::All, Self::negation))
    }

    fn joined(
        &mut self,
        word: &str,
        join: fn(Vec<Expression>) -> Syntax,
        read: fn(&mut Self) -> Result<Expression>,
    ) -> Result<Expression> {
        let start = self.here();
        let mut parts = vec![read(self)?];
        while self.take(word) {
            parts.push(read(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { self.made(start, join(parts)) })
    }

    fn negation(&mut self) -> Result<Expression> {
        let start = self.here();
        if !self.take("not") {
            return self.comparison();
        }
        let inner = self.nested(Self::negation)?;
        Ok(self.made(start, Syntax::Not(Box::new(inner))))
    }

    fn comparison(&mut self) -> Result<Expression> {
        let start = self.here();
        let left = self.number()?;
        if ["in", "not", "is", "divides"].iter().any(|word| self.is_next(word)) {
            return self.worded_test(left);
        }
        if let Some(congruence) = self.congruence(&left)? {
            return Ok(congruence);
        }
        let mut rest = Vec::new();
        while let Some((_, order)) = ORDERS.into_iter().find(|(sign, _)| self.take(sign)) {
            rest.push((order, self.number()?));
        }
        Ok(if rest.is_empty() { left } else { self.made(start, Syntax::Comparisons(Box::new(left), rest)) })
    }

    fn arithmetic(&mut self, level: usize) -> Result<Expression> {
        let Some(signs) = LEVELS.get(level) else { return self.signed() };
        let start = self.here();
        let follows_a_sum =
            self.tokens[..self.next].last().is_some_and(|token| token.is("+") || token.is("-"));
        let first = self.arithmetic(level + 1)?;
        let mut rest = Vec::new();
        while let Some(&sign) = signs.iter().find(|sign| self.take(sign)) {
            let is_mod = self.is_mod(&self.tokens[self.next - 1]);
            let has_coefficient = self.is_coefficient(self.next);
            rest.push((sign, self.arithmetic(level + 1)?));
            if is_mod && follows_a_sum {
                return self.refuse(
                    start,
                    "follows a sum, so mod could apply to all of it or to its last part; \
                    add brackets, as in (a + b) mod 3 or a + (b mod 3)",
                );
            }
            if sign == "/" && has_coefficient && self.origin == Origin::Typed {
                return self.refuse(start, "could be read in two ways; write n / (2k), or n / 2 * k");
            }
            if sign == "-" && self.is_dashed_range() {
                return self.refuse(self.tokens[self.next - 3].span, worded::RANGE_OR_DIFFERENCE);
            }
        }
        Ok(if rest.is_empty() { first } else { self.made(start, Syntax::Chain(Box::new(first), rest)) })
    }

    /// Whoever has just written `1-3` does not mean −2.
    fn is_dashed_range(&self) -> bool {
        let [before @ .., low, dash, high] = &self.tokens[..self.next] else { return false };
        let is_factor =
            before.last().is_some_and(|token| ["*", "/", "%", "^"].iter().any(|sign| token.is(sign)));
        let rises =
            matches!((&low.kind, &high.kind), (Lexeme::Number(low), Lexeme::Number(high)) if low < high);
        let is_tight = low.touches(dash) && dash.touches(high);
        self.origin == Origin::Typed && dash.is("-") && is_tight && rises && !is_factor
    }

    /// Whether it is the word, and not the sign `%`.
    fn is_mod(&self, token: &Token) -> bool {
        self.line.text(token.span).eq_ignore_ascii_case("mod")
    }

    /// Whether the token at this index is the 2 of `2k`.
    fn is_coefficient(&self, index: usize) -> bool {
        let [number, next, ..] = &self.tokens[index..] else { return false };
        matches!(number.kind, Lexeme::Number(_) | Lexeme::Decimal)
            && matches!(next.kind, Lexeme::Name(_) | Lexeme::Sign("(" | "phi"))
            && number.touches(next)
    }

    fn signed(&mut self) -> Result<Expression> {
        let start = self.here();
        if self.take("-") {
            return Ok(Expression::whole(-1, start).joined("*", self.nested(Self::signed)?));
        }
        if self.take("+") {
            return self.nested(Self::signed);
        }
        let is_coefficient = self.is_coefficient(self.next);
        let base = self.primary()?;
        let sign = if is_coefficient {
            "*"
        } else if self.take("^") {
            "^"
        } else {
            return Ok(base);
        };
        Ok(base.joined(sign, self.nested(Self::signed)?))
    }

    fn primary(&mut self) -> Result<Expression> {
        let start = self.here();
        let Some(kind) = self
            .tokens
            .get(self.next)
            .filter(|token| token.begins_a_number())
            .map(|token| token.kind.clone())
        else {
            return Err(self.unexpected("put a number, a name or a bracket here"));
        };
        self.next += 1;
        let syntax = match kind {
            Lexeme::Number(_) | Lexeme::Decimal => self.literal(start)?,
            Lexeme::Name(name) if self.take("(") => {
                let arguments = self.nested(|parser| parser.list(Self::number))?;
                self.expect(")")?;
                self.call(&name, arguments, start)?
            }
            Lexeme::Name(first) => Syntax::Name(self.name(first)),
            Lexeme::Sign("phi") => Syntax::Phi,
            Lexeme::Sign(_) => {
                let inner = self.nested(Self::condition)?;
                self.expect(")")?;
                inner.syntax
            }
        };
        Ok(self.made(start, syntax))
    }

    /// The number that has just been passed, which may be a percentage.
    fn literal(&mut self, span: Excerpt) -> Result<Syntax> {
        let digits = self.line.text(span).replace('_', "");
        let after_sign = self.tokens.get(self.next + 1);
        let is_remainder = after_sign.is_some_and(|token| {
            token.begins_a_number() && !["from", "to", "by"].iter().any(|word| token.is_word(word))
        });
        let is_percentage = self.line.text(self.here()) == "%" && !is_remainder && self.take("%");
        match Exact::parse(&if is_percentage { format!("{digits}/100") } else { digits }) {
            Some(number) => Ok(Syntax::Number(number)),
            None => self.refuse(span, "has too many digits; round it"),
        }
    }

    /// The longest known name that begins with the word just passed, or else that word.
    fn name(&mut self, first: String) -> String {
        let mut longest = first.clone();
        let mut words = first;
        let from = self.next;
        for (index, token) in self.tokens.iter().enumerate().skip(from) {
            words = format!("{words} {}", self.line.text(token.span));
            if !self.known.iter().any(|known| known.starts_with(&words)) {
                break;
            }
            if self.known.contains(&words) {
                longest.clone_from(&words);
                self.next = index + 1;
            }
        }
        longest
    }

    fn call(&self, name: &str, arguments: Vec<Expression>, start: Excerpt) -> Result<Syntax> {
        let name = name.to_lowercase();
        if name == "lowest" || name == "columns" || DigitTest::NAMED.iter().any(|(known, _)| *known == name) {
            return Ok(Syntax::Digits(name, arguments));
        }
        let Some((_, builtin)) = Builtin::NAMED.into_iter().find(|(known, _)| *known == name) else {
            let complaint =
                "is not a function; write * for a product, or use min, max, abs, gcd, floor, ceil or sqrt";
            return Err(self.line.complaint(start, complaint));
        };
        match (matches!(builtin, Builtin::Min | Builtin::Max | Builtin::Gcd), arguments.len()) {
            (true, 2..=MOST_ARGUMENTS) | (false, 1) => Ok(Syntax::Call(builtin, arguments)),
            (true, _) => self.refuse(start, "needs from 2 to 16 arguments; put commas between them"),
            (false, _) => self.refuse(start, "takes one number; give it no more"),
        }
    }
}
