//! A stretch of one line, and the ways to cut it up before it is read as expressions. Titles and the
//! names of players, options and stages are free text, so they never become tokens.

use super::tokens::{Excerpt, Lexeme, Line, Token};
use crate::base::{Error, Result, joined};

/// It has no space at either end.
#[derive(Clone)]
pub(super) struct Clause {
    pub line: Line,
    pub span: Excerpt,
}

fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”' | '„' | '«' | '»')
}

impl Clause {
    pub fn part(&self, span: Excerpt) -> Self {
        Self { line: self.line.clone(), span: self.line.trimmed(span) }
    }

    pub fn before(&self, end: usize) -> Self {
        self.part(Excerpt { end, ..self.span })
    }

    pub fn from(&self, start: usize) -> Self {
        self.part(Excerpt { start, ..self.span })
    }

    pub fn is_empty(&self) -> bool {
        self.span.start >= self.span.end
    }

    pub fn text(&self) -> String {
        self.line.text(self.span)
    }

    /// The text as a name, with single spaces and no quotes round it.
    pub fn unquoted(&self) -> String {
        let text = joined(self.text().split_whitespace(), " ");
        let is_mark = |character| is_quote(character) || matches!(character, '\'' | '‘' | '’');
        let inner = text.strip_prefix(is_mark).and_then(|rest| rest.strip_suffix(is_mark));
        inner.filter(|inner| !inner.contains(is_quote)).unwrap_or(&text).trim().to_owned()
    }

    pub fn mistake(&self, sentence: impl std::fmt::Display) -> Error {
        self.line.mistake(self.span, sentence)
    }

    pub fn complaint(&self, complaint: impl std::fmt::Display) -> Error {
        self.line.complaint(self.span, complaint)
    }

    /// The places that are not between double quotes.
    fn open_places(&self) -> impl Iterator<Item = usize> {
        let mut is_quoted = false;
        (self.span.start..self.span.end).filter(move |&place| {
            is_quoted ^= self.line.at(place).is_some_and(is_quote);
            !is_quoted
        })
    }

    pub fn find(&self, character: char) -> Option<usize> {
        self.open_places().find(|&place| self.line.at(place) == Some(character))
    }

    pub fn split_once(&self, character: char) -> Option<(Self, Self)> {
        self.find(character).map(|place| (self.before(place), self.from(place + 1)))
    }

    pub fn split(&self, character: char) -> Vec<Self> {
        let mut parts = Vec::new();
        let mut rest = self.clone();
        while let Some((first, others)) = rest.split_once(character) {
            parts.push(first);
            rest = others;
        }
        parts.push(rest);
        parts
    }

    fn has_word_at(&self, place: usize, word: &str) -> bool {
        let end = place + word.len();
        let is_letter =
            |place| self.line.at(place).is_some_and(|next| next.is_alphanumeric() || "_'’".contains(next));
        end <= self.span.end
            && word
                .chars()
                .zip(place..)
                .all(|(letter, at)| self.line.at(at).is_some_and(|own| own.eq_ignore_ascii_case(&letter)))
            && !is_letter(end)
            && (place == 0 || !is_letter(place - 1))
    }

    /// What stands before and after the first use of a word, which may have capitals.
    pub fn split_at_word(&self, word: &str) -> Option<(Self, Self)> {
        let place = self.open_places().find(|&place| self.has_word_at(place, word))?;
        Some((self.before(place), self.from(place + word.len())))
    }

    /// What follows this word, if the clause begins with it.
    pub fn after(&self, word: &str) -> Option<Self> {
        self.has_word_at(self.span.start, word).then(|| self.from(self.span.start + word.len()))
    }

    /// What follows a word such as `title`, and perhaps a colon. In a move that word is just a name.
    pub fn heading(&self, word: &str) -> Option<Self> {
        let rest = self.after(word)?;
        if rest.is_empty()
            || self.line.token(rest.span.start).is_ok_and(|token| token.is("->") || token.is(","))
        {
            return None;
        }
        let has_colon = self.line.at(rest.span.start) == Some(':');
        Some(if has_colon { rest.from(rest.span.start + 1) } else { rest })
    }

    /// The parts between semicolons. All that follows a colon belongs to the part that has it.
    pub fn statements(&self) -> Vec<Self> {
        let mut parts = self.before(self.find(':').unwrap_or(self.span.end)).split(';');
        if let Some(last) = parts.last_mut() {
            *last = self.from(last.span.start);
        }
        parts.retain(|part| !part.is_empty());
        parts
    }

    /// What stands before a closing pair of brackets, and what stands in them.
    pub fn split_at_brackets(&self) -> Option<(Self, Self)> {
        let last = self
            .span
            .end
            .checked_sub(1)
            .filter(|&last| !self.is_empty() && self.line.at(last) == Some(')'))?;
        let mut depth = 0;
        let open = (self.span.start..=last).rev().find(|&place| {
            depth +=
                i32::from(self.line.at(place) == Some(')')) - i32::from(self.line.at(place) == Some('('));
            depth == 0
        })?;
        Some((self.before(open), self.part(Excerpt { start: open + 1, end: last })))
    }

    /// Whether this is like `turn(mine, yours):`, and not a step of play.
    pub fn is_stage_heading(&self) -> bool {
        let Some((head, _)) = self.split_once(':') else { return false };
        let is_step = ["if", "else", "otherwise", "elif", "chance", "pay", "gain"]
            .iter()
            .any(|word| head.after(word).is_some());
        !is_step && ["chooses", "choose"].iter().all(|word| head.split_at_word(word).is_none())
    }

    /// The clause as a name for a number: one word or several.
    pub fn name(&self) -> Result<String> {
        let tokens = self.line.tokens(self.span)?;
        let is_word = |token: &Token| matches!(token.kind, Lexeme::Name(_));
        let stray = tokens.iter().enumerate().find(|(index, token)| match token.kind {
            Lexeme::Number(_) => *index == 0,
            _ => !is_word(token),
        });
        match stray {
            _ if tokens.is_empty() => Err(self.mistake("a name is missing here; put one, such as n")),
            Some((_, token)) => Err(self.line.complaint(
                token.span,
                "has a meaning of its own, so it cannot be in a name; choose another",
            )),
            None => Ok(joined(tokens.iter().map(|token| self.line.text(token.span)), " ")),
        }
    }

    /// The name and the value of what follows `let`.
    pub fn definition(&self) -> Result<(String, Self)> {
        let (name, value) = self
            .split_once('=')
            .ok_or_else(|| self.mistake("this has no `=`; write it as `let most = 3`"))?;
        Ok((name.name()?, value))
    }

    /// The names that a `let` anywhere in the clause gives a value.
    pub fn declared_names(&self) -> Vec<String> {
        let lets = self.open_places().filter(|&place| self.has_word_at(place, "let"));
        lets.filter_map(|place| Some(self.from(place + 3).definition().ok()?.0)).collect()
    }
}
