//! One line of pasted text, and the numbers in it.

use crate::base::{Error, Result, clipped, error, heed_stop};
use std::fmt::Display;

pub(crate) struct PastedLine {
    /// From 1, in the text as it was pasted.
    pub number: usize,
    /// With plain signs, and its separators still in place.
    pub text: String,
    pub words: Vec<String>,
    /// How many lists in brackets end on this line.
    pub lists_closed: usize,
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|')
}

/// A spreadsheet's `#REF!` is a missing number and no comment, so it stays to be refused.
fn without_comment(line: &str) -> &str {
    const ERRORS: [&str; 9] =
        ["REF!", "N/A", "DIV/0!", "VALUE!", "NAME?", "NUM!", "NULL!", "SPILL!", "ERROR!"];
    match line.split_once('#') {
        _ if line.trim_start().starts_with("```") => "",
        Some((before, after)) if !ERRORS.iter().any(|error| after.starts_with(error)) => before,
        _ => line,
    }
}

impl PastedLine {
    /// `None` for a blank line.
    pub(super) fn new(number: usize, raw: &str) -> Option<Self> {
        heed_stop();
        let characters: Vec<char> = without_comment(raw).chars().collect();
        let mut text = String::new();
        let mut lists_closed = 0;
        for (index, &character) in characters.iter().enumerate() {
            let after_digit = index > 0 && characters[index - 1].is_ascii_digit();
            let between_digits = after_digit && characters.get(index + 1).is_some_and(char::is_ascii_digit);
            match character {
                '"' | '\'' | '“' | '”' | '‘' | '’' if !between_digits => text.push(' '),
                ']' | ')' | '}' => {
                    let last_sign =
                        characters[..index].iter().rfind(|sign| !sign.is_whitespace() && **sign != ',');
                    lists_closed += usize::from(last_sign.is_some_and(char::is_ascii_digit));
                    text.push(' ');
                }
                '[' | '(' | '{' => text.push(' '),
                '–' | '—' | '−' => text.push('-'),
                '，' | '、' => text.push(','),
                // Typesetting puts these inside a long number, so they must not split it.
                '\u{2009}' | '\u{202f}' if between_digits => text.push('_'),
                _ => text.push(character),
            }
        }
        let text = text.replace(". . .", "…").replace("...", "…").replace("vec!", " ").trim().to_owned();
        (!text.is_empty()).then_some(Self { number, text, words: Vec::new(), lists_closed })
    }

    pub fn fault(&self, sentence: impl Display) -> Error {
        fault_at(self.number, sentence)
    }

    pub fn quoted(&self) -> String {
        clipped(&self.words.join(" "), 40)
    }

    pub fn ends_in_comma(&self) -> bool {
        self.text.ends_with([',', ';'])
    }

    /// One of this line's words as a whole number.
    pub fn number_in(&self, word: &str) -> Result<u64> {
        heed_stop();
        let digits = word.strip_prefix('+').unwrap_or(word);
        let shown = || clipped(word, 30);
        let slip = if word.contains('…') {
            "leaves numbers out in the middle; write them all"
        } else if word.strip_prefix('-').is_some_and(is_digits) {
            "is negative; give only whole numbers from 0 up"
        } else if !is_digits(digits) {
            "is not a whole number from 0 up; keep only digits, with commas, spaces or line ends between the numbers"
        } else if digits.len() > 1 && digits.starts_with('0') {
            "starts with a zero, like the tail of 1,000; write numbers without thousands separators or leading zeros"
        } else {
            let too_large =
                || format!("{} is past the largest number allowed, {}; leave it out.", shown(), u64::MAX);
            return digits.parse().map_err(|_| self.fault(too_large()));
        };
        Err(self.fault(format!("\"{}\" {slip}.", shown())))
    }
}

pub(super) fn fault_at(line: usize, sentence: impl Display) -> Error {
    error!("Pasted text, line {line}: {sentence}")
}

pub(super) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the word is a whole number that does not fit a `u64`.
pub(crate) fn is_too_large(word: &str) -> bool {
    is_digits(word) && word.parse::<u64>().is_err()
}
