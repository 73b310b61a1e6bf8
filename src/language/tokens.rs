//! Cutting a line into words, numbers and signs, and pointing at a mistake in it.

use crate::base::{Error, Result, error};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Lexeme {
    Number(i128),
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
}

/// Each sign, with its other spellings. One that begins another comes after it.
const SIGNS: [(&str, &[&str]); 25] = [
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
    (";", &[]),
    ("and", &["&&", "∧"]),
    ("or", &["||", "∨"]),
    ("not", &["!", "¬"]),
    ("in", &["∈"]),
    ("xor", &["⊕"]),
];

const KEYWORDS: [&str; 13] =
    ["if", "where", "win", "lose", "misere", "and", "or", "not", "in", "xor", "is", "divides", "phi"];

/// Characters that pasting brings along, and that mean nothing.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}')
}

fn is_phi(character: char) -> bool {
    matches!(character, 'φ' | 'ϕ')
}

/// One line of text, without its comment.
pub(super) struct Line {
    /// What an error calls it, such as "Line 2".
    pub place: String,
    characters: Vec<char>,
}

impl Line {
    pub fn new(place: String, text: &str) -> Self {
        let code = text.split('#').next().unwrap_or_default();
        let visible = code.chars().filter(|&character| !is_invisible(character));
        let spaced: String = visible.map(|c| if c.is_whitespace() { ' ' } else { c }).collect();
        Self { place, characters: spaced.trim().chars().collect() }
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

    pub fn tokens(&self) -> Result<Vec<Token>> {
        let mut tokens = Vec::new();
        let mut start = 0;
        while let Some(&first) = self.characters.get(start) {
            if first == ' ' {
                start += 1;
                continue;
            }
            let token = if first.is_ascii_digit() {
                self.number(start)?
            } else if is_phi(first) {
                Token { kind: Lexeme::Sign("phi"), span: Excerpt { start, end: start + 1 } }
            } else if first.is_alphabetic() {
                self.word(start)
            } else {
                self.sign(start)?
            };
            start = token.span.end;
            tokens.push(token);
        }
        Ok(tokens)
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
            '.' => "use whole numbers only, and no full stop",
            '|' => "write abs(a - b) for a distance, `3 divides n` for a multiple, or the word `or`",
            '&' => "write the word `and`",
            '[' | ']' => "use round brackets, or curly ones for a set such as {1, 3, 4}",
            '√' => "a claim may say sqrt(2)",
            '⌊' | '⌋' => "a claim may say floor(phi * a), and `/` rounds down by itself",
            '²' | '³' => "powers of a letter are not linear, so state such a game with Game::new",
            _ => "remove it, or put # before a comment",
        };
        Err(self.mistake(span, format!("{} cannot be read; {cure}", self.quoted(span))))
    }
}

/// The cure for a sign from another language that would otherwise be read as two of ours.
fn cure_for_sign(ahead: &str) -> Option<&'static str> {
    let cures = [
        ("=>", "write -> for a move, or >= for a comparison"),
        ("=<", "write <="),
        ("//", "begin a comment with #, or divide with a single /"),
        ("..", "write a range as 1 <= k <= 10"),
    ];
    cures.into_iter().find(|(sign, _)| ahead.starts_with(sign)).map(|(_, cure)| cure)
}
