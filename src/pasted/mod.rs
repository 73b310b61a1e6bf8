//! Splitting pasted text into numbers, for step sets and sequences alike.

mod doubts;
mod printouts;

use crate::error::{Error, Result, bail, error};
use crate::host::heed_stop;
use crate::text::{clipped, grouped};
use std::fmt::Display;

const MOST_BYTES: usize = 1 << 24;

/// Pasted text without its comments, brackets and trailing ellipsis.
pub(crate) struct Pasted {
    /// The lines that have any words.
    pub lines: Vec<Line>,
    /// Whether the text ended in an ellipsis.
    pub goes_on: bool,
    /// The first index, if the text is a printout that is known to be one list.
    pub first_index: Option<u64>,
}

pub(crate) struct Line {
    /// From 1, in the text as it was pasted.
    pub number: usize,
    /// With plain signs, and its separators still in place.
    pub text: String,
    pub words: Vec<String>,
    /// How many lists in brackets end on this line.
    pub lists_closed: usize,
}

impl Pasted {
    pub fn read(text: &str) -> Result<Self> {
        if text.len() > MOST_BYTES {
            let (size, most) = (grouped(text.len()), grouped(MOST_BYTES));
            bail!("This text has {size} bytes and the limit is {most}; paste fewer numbers.");
        }
        let text = text.replace("\r\n", "\n").replace(['\u{feff}', '\u{200b}', '\u{2060}'], "");
        let mut raw_lines: Vec<&str> = text.split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']).collect();
        let first_index = printouts::unwrap(&mut raw_lines)?;
        let mut lines: Vec<Line> =
            (1..).zip(raw_lines).filter_map(|(number, raw)| Line::new(number, raw)).collect();
        let goes_on = trim_ending(&mut lines);
        for line in &mut lines {
            line.words =
                line.text.split(is_separator).filter(|word| !word.is_empty()).map(str::to_owned).collect();
        }
        doubts::refuse(&lines)?;
        lines.retain(|line| !line.words.is_empty());
        Ok(Self { lines, goes_on, first_index })
    }
}

/// Takes off a closing full stop or ellipsis. Returns whether it was an ellipsis.
fn trim_ending(lines: &mut [Line]) -> bool {
    let Some(last) = lines.last_mut() else { return false };
    let body = last.text.trim_end_matches(|c: char| is_separator(c) || c == '.');
    let goes_on = body.ends_with('…');
    let has_stop = last.text[body.len()..].contains('.');
    if goes_on || has_stop {
        last.text = body.trim_end_matches('…').trim_end_matches(is_separator).to_owned();
    }
    goes_on
}

fn is_separator(c: char) -> bool {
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

impl Line {
    /// `None` for a blank line.
    fn new(number: usize, raw: &str) -> Option<Self> {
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

fn fault_at(line: usize, sentence: impl Display) -> Error {
    error!("Pasted text, line {line}: {sentence}")
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the word is a whole number that does not fit a `u64`.
pub(crate) fn is_too_large(word: &str) -> bool {
    is_digits(word) && word.parse::<u64>().is_err()
}
