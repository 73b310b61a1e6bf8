//! The words of an `.efg` file. Each error is a sentence that names its line.

use crate::base::{Error, Result, bail, clipped, error, grouped, heed_stop};
use crate::contest::Fraction;

pub(super) struct Tokens<'a> {
    /// Begins with the next token.
    rest: &'a str,
    /// The line of the next token, from 1.
    pub line: usize,
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Self { rest: text, line: 1 };
        tokens.advance(0);
        tokens
    }

    fn advance(&mut self, length: usize) {
        heed_stop();
        let rest = self.rest[length..].trim_start_matches(is_gap);
        let passed = if rest.is_empty() { length } else { self.rest.len() - rest.len() };
        self.line += self.rest[..passed].matches('\n').count();
        self.rest = rest;
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    /// Whether a string or a brace comes next.
    pub fn is_at(&self, opening: char) -> bool {
        self.rest.starts_with(opening)
    }

    fn word(&self) -> &'a str {
        self.rest.split(|letter| is_gap(letter) || "\"{}".contains(letter)).next().unwrap_or_default()
    }

    pub fn expected(&self, wanted: &str) -> Error {
        let line = grouped(self.line);
        match self.rest.lines().next() {
            Some(found) => {
                error!("line {line} has `{}` where it needs {wanted}; mend that line.", clipped(found, 30))
            }
            None => error!("it ends at line {line}, where it needs {wanted}; see that the file is whole."),
        }
    }

    /// The next word, as `read` understands it.
    pub fn read<T>(&mut self, wanted: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Result<T> {
        let word = self.word();
        let meaning = read(word).ok_or_else(|| self.expected(wanted))?;
        self.advance(word.len());
        Ok(meaning)
    }

    pub fn whole_number(&mut self, wanted: &str) -> Result<u64> {
        self.read(wanted, |word| word.parse().ok())
    }

    pub fn fraction(&mut self, wanted: &str) -> Result<Fraction> {
        self.read(wanted, |word| word.parse().ok())
    }

    /// Text in double quotes, in which a backslash escapes a quote or another backslash.
    pub fn string(&mut self, wanted: &str) -> Result<String> {
        if !self.is_at('"') {
            return Err(self.expected(&format!("{wanted} in straight double quotes")));
        }
        let mut text = String::new();
        let mut letters = self.rest.char_indices().skip(1).peekable();
        while let Some((index, letter)) = letters.next() {
            match letter {
                '"' => {
                    self.advance(index + 1);
                    return Ok(super::labels::spelt_out(&text));
                }
                '\\' => text.push(
                    letters.next_if(|(_, next)| matches!(next, '"' | '\\')).map_or('\\', |(_, next)| next),
                ),
                _ => text.push(letter),
            }
        }
        bail!("the quotes that open on line {} never close; close them.", grouped(self.line))
    }

    /// Items between braces.
    pub fn list<T>(&mut self, wanted: &str, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        if !self.is_at('{') {
            return Err(self.expected(&format!("{wanted} between {{ and }}")));
        }
        self.advance(1);
        let mut items = Vec::new();
        while !self.is_at('}') {
            items.push(item(self)?);
        }
        self.advance(1);
        Ok(items)
    }
}
