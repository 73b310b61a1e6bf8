//! Cutting a line into words, numbers and signs, and pointing at a mistake in it.

use super::clause::Clause;
use crate::base::{Error, Result, error};
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Lexeme {
    Number(i128),
    /// Such as 0.9.
    Decimal,
    Name(String),
    /// A sign or a keyword, in its plain spelling.
    Sign(&'static str),
}

/// Characters of a line, from `start` to just before `end`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Excerpt {
    pub start: usize,
    pub end: usize,
}

impl Excerpt {
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Lexeme,
    pub span: Excerpt,
}

impl Token {
    pub fn is(&self, sign: &str) -> bool {
        matches!(self.kind, Lexeme::Sign(own) if own == sign)
    }

    pub fn is_word(&self, word: &str) -> bool {
        matches!(&self.kind, Lexeme::Name(name) if name.eq_ignore_ascii_case(word))
    }

    pub fn touches(&self, next: &Self) -> bool {
        self.span.end == next.span.start
    }

    pub fn begins_a_number(&self) -> bool {
        !matches!(self.kind, Lexeme::Sign(_)) || self.is("(") || self.is("phi")
    }

    /// Whether one pair of brackets goes round them all, as in `(a, b)`.
    pub fn are_bracketed(tokens: &[Self]) -> bool {
        let [first, inner @ .., last] = tokens else { return false };
        let mut depth = 0;
        let stays_open = inner.iter().all(|token| {
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            depth >= 0
        });
        first.is("(") && last.is(")") && stays_open && depth == 0
    }
}

/// Each sign, with its other spellings. One that begins another comes after it.
const SIGNS: [(&str, &[&str]); 24] = [
    ("->", &["-->", "−>", "–>", "—>", "→", "⟶", "↦", "➔", "⇒"]),
    ("<=", &["≤", "⩽", "≦"]),
    (">=", &["≥", "⩾", "≧"]),
    ("!=", &["≠", "<>"]),
    ("=", &["=="]),
    ("≡", &[]),
    ("<", &[]),
    (">", &[]),
    ("+", &[]),
    ("-", &["−", "–", "—", "‐", "‑"]),
    ("^", &["**"]),
    ("*", &["×", "·", "⋅", "∗"]),
    ("/", &["÷", "∕"]),
    ("%", &[]),
    ("(", &[]),
    (")", &[]),
    ("{", &[]),
    ("}", &[]),
    (",", &[]),
    ("and", &["&&", "∧"]),
    ("or", &["||", "∨"]),
    ("not", &["!", "¬"]),
    ("in", &["∈"]),
    ("xor", &["⊕"]),
];

const KEYWORDS: [&str; 11] =
    ["if", "where", "misere", "and", "or", "not", "in", "xor", "is", "divides", "phi"];

/// Characters that pasting brings along, and that mean nothing.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}')
}

fn is_phi(character: char) -> bool {
    matches!(character, 'φ' | 'ϕ')
}

/// A line's characters as they are read, each with the bytes that it came from.
pub(super) fn cleaned(text: &str) -> Vec<(Range<usize>, char)> {
    let is_blank = |character: char| character.is_whitespace() || is_invisible(character);
    let code = text.split('#').next().unwrap_or_default().trim_end_matches(is_blank);
    let mut characters = Vec::new();
    for (offset, typed) in code.char_indices().skip_while(|&(_, typed)| is_blank(typed)) {
        let read: &[char] = match typed {
            '²' => &['^', '2'],
            '³' => &['^', '3'],
            _ if is_invisible(typed) => &[],
            _ if typed.is_whitespace() => &[' '],
            _ => &[typed],
        };
        characters.extend(read.iter().map(|&character| (offset..offset + typed.len_utf8(), character)));
    }
    characters
}

/// One line of text, without its indent and its comment.
#[derive(Clone)]
pub(super) struct Line {
    /// What an error calls it, such as "Line 2".
    pub place: Arc<str>,
    /// Which line of the text it is, from 0.
    pub index: usize,
    /// In spaces. A tab goes on to a multiple of 4.
    pub indent: usize,
    characters: Arc<[char]>,
}

impl Line {
    pub fn new(place: String, text: &str) -> Self {
        let characters = cleaned(text).into_iter().map(|(_, character)| character).collect();
        let blanks = text.chars().filter(|&c| !is_invisible(c)).take_while(|c| c.is_whitespace());
        let indent = blanks.fold(0, |width, blank| if blank == '\t' { width / 4 * 4 + 4 } else { width + 1 });
        Self { place: place.into(), index: 0, indent, characters }
    }

    pub fn numbered(index: usize, text: &str) -> Self {
        Self { index, ..Self::new(format!("Line {}", index + 1), text) }
    }

    pub fn whole(&self) -> Clause {
        Clause { line: self.clone(), span: Excerpt { start: 0, end: self.characters.len() } }
    }

    pub fn at(&self, place: usize) -> Option<char> {
        self.characters.get(place).copied()
    }

    /// Without the spaces at its ends.
    pub fn trimmed(&self, span: Excerpt) -> Excerpt {
        let is_inked = |&place: &usize| self.at(place).is_some_and(|character| character != ' ');
        let start = (span.start..span.end).find(is_inked).unwrap_or(span.start.min(span.end));
        Excerpt { start, end: (start..span.end).rfind(is_inked).map_or(start, |last| last + 1) }
    }

    pub fn text(&self, span: Excerpt) -> String {
        let end = span.end.min(self.characters.len());
        let printable = |&c: &char| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c };
        self.characters[span.start.min(end)..end].iter().map(printable).collect()
    }

    /// The text at `span`, as a sentence quotes it.
    pub fn quoted(&self, span: Excerpt) -> String {
        format!("`{}`", crate::base::clipped(&self.text(span), 40))
    }

    /// The sentence, then the line with a mark under the place.
    pub fn mistake(&self, span: Excerpt, sentence: impl std::fmt::Display) -> Error {
        let from = span.start.saturating_sub(60);
        let end = span.end.min(span.start + 60);
        let excerpt = self.text(Excerpt { start: from, end: end + 30 });
        let indent = " ".repeat(span.start - from);
        let mark = "^".repeat((end - span.start).max(1));
        error!("{}: {sentence}.\n    {excerpt}\n    {indent}{mark}", self.place)
    }

    /// A mistake whose sentence begins by quoting the place.
    pub fn complaint(&self, span: Excerpt, complaint: impl std::fmt::Display) -> Error {
        self.mistake(span, format!("{} {complaint}", self.quoted(span)))
    }

    pub fn tokens(&self, span: Excerpt) -> Result<Vec<Token>> {
        let mut tokens = Vec::new();
        let mut start = span.start;
        while start < span.end {
            if self.at(start) == Some(' ') {
                start += 1;
                continue;
            }
            let token = self.token(start)?;
            start = token.span.end;
            tokens.push(token);
        }
        Ok(tokens)
    }

    /// The token that begins at this character.
    pub fn token(&self, start: usize) -> Result<Token> {
        let first = self.characters[start];
        if first.is_ascii_digit() || self.has_decimals_at(start) {
            self.number(start)
        } else if is_phi(first) {
            Ok(Token { kind: Lexeme::Sign("phi"), span: Excerpt { start, end: start + 1 } })
        } else if first.is_alphabetic() {
            Ok(self.word(start))
        } else {
            self.sign(start)
        }
    }

    fn has_decimals_at(&self, place: usize) -> bool {
        matches!(self.characters[place..], ['.', digit, ..] if digit.is_ascii_digit())
    }

    fn run(&self, start: usize, belongs: impl Fn(char) -> bool) -> Excerpt {
        let length = self.characters[start..].iter().take_while(|&&character| belongs(character)).count();
        Excerpt { start, end: start + length }
    }

    fn number(&self, start: usize) -> Result<Token> {
        let span = self.run(start, |c| c.is_ascii_digit() || c == '_');
        let digits = self.text(span).replace('_', "");
        let whole_word = self.run(start, |c| c.is_ascii_alphanumeric() || c == '_');
        let is_odd_notation = match self.characters[span.end..] {
            ['e' | 'E', next, ..] if next.is_ascii_digit() => true,
            _ => digits.starts_with('0') && whole_word.end > start + 1,
        };
        if is_odd_notation {
            let cure = "write it in plain digits with no commas, as in 1000000, 1_000_000 or 10^6";
            let sentence = format!("{} is not a number that rules can read; {cure}", self.quoted(whole_word));
            return Err(self.mistake(whole_word, sentence));
        }
        if self.has_decimals_at(span.end) {
            let decimals = self.run(span.end + 1, |c| c.is_ascii_digit());
            return Ok(Token { kind: Lexeme::Decimal, span: span.to(decimals) });
        }
        match digits.parse::<u64>() {
            Ok(number) => Ok(Token { kind: Lexeme::Number(number.into()), span }),
            Err(_) => Err(self.mistake(span, "this number is too large; keep it below 2^64")),
        }
    }

    fn word(&self, start: usize) -> Token {
        let is_accent = |c: char| matches!(c, '\u{300}'..='\u{36f}');
        let is_index = |c: char| c.is_ascii_digit() || matches!(c, '_' | '\'' | '₀'..='₉');
        let span = self.run(start, |c| (c.is_alphabetic() && !is_phi(c)) || is_index(c) || is_accent(c));
        let word = self.text(span);
        let kind = match word.to_lowercase().as_str() {
            "misère" | "mise\u{300}re" => Lexeme::Sign("misere"),
            "mod" => Lexeme::Sign("%"),
            lower => {
                KEYWORDS.into_iter().find(|&known| known == lower).map_or(Lexeme::Name(word), Lexeme::Sign)
            }
        };
        Token { kind, span }
    }

    fn sign(&self, start: usize) -> Result<Token> {
        let ahead = self.text(Excerpt { start, end: start + 3 });
        if let Some(cure) = cure_for_sign(&ahead) {
            let span = self.run(start, |c| c.is_ascii_punctuation());
            return Err(self.mistake(span, format!("{} cannot be read; {cure}", self.quoted(span))));
        }
        for (plain, others) in SIGNS {
            if let Some(spelling) = others.iter().chain([&plain]).find(|&sign| ahead.starts_with(sign)) {
                let span = Excerpt { start, end: start + spelling.chars().count() };
                return Ok(Token { kind: Lexeme::Sign(plain), span });
            }
        }
        let span = Excerpt { start, end: start + 1 };
        let cure = match self.characters[start] {
            '.' => "remove the full stop",
            ':' => {
                "remove it; a colon belongs after an option, an `if` or a stage, in a text that has `players`"
            }
            '|' => "write abs(a - b) for a distance, `3 divides n` for a multiple, or the word `or`",
            '&' => "write the word `and`",
            '[' | ']' => "use round brackets, or curly ones for a set such as {1, 3, 4}",
            '√' => "write sqrt(n)",
            '⌊' | '⌋' => "write floor(n/2)",
            _ => "remove it, or put # before a comment",
        };
        Err(self.mistake(span, format!("{} cannot be read; {cure}", self.quoted(span))))
    }
}

/// Whether the error points into the text, as [`Line::mistake`] does. No other takes more than one line.
pub(crate) fn is_marked(error: &Error) -> bool {
    error.to_string().contains('\n')
}

/// The cure for a sign from another language that would otherwise be read as two of ours.
fn cure_for_sign(ahead: &str) -> Option<&'static str> {
    let cures = [
        ("=>", "write -> for a move, or >= for a comparison"),
        ("=<", "write <="),
        ("//", "begin a comment with #, or divide with a single /"),
        ("..", "write a range as {1 to 10} or 1 <= k <= 10"),
    ];
    cures.into_iter().find(|(sign, _)| ahead.starts_with(sign)).map(|(_, cure)| cure)
}
