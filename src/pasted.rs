//! Splitting pasted text into numbers, for step sets and sequences alike.

use crate::error::{Result, bail, error};
use crate::host::heed_stop;
use crate::text::{clipped, grouped};

const MOST_BYTES: usize = 1 << 24;

/// Pasted text without its comments, brackets and trailing ellipsis.
pub(crate) struct Pasted {
    /// The words of each line that has any.
    pub lines: Vec<Vec<String>>,
    /// Whether the text ended in an ellipsis.
    pub goes_on: bool,
}

impl Pasted {
    pub fn read(text: &str) -> Result<Self> {
        if text.len() > MOST_BYTES {
            let (size, most) = (grouped(text.len()), grouped(MOST_BYTES));
            bail!("This text has {size} bytes and the limit is {most}; paste fewer numbers.");
        }
        let plain = plain_text(text);
        let body = plain.trim_end_matches(|c: char| is_separator(c) || c == '.');
        let open = body.strip_suffix('…');
        let body = open.unwrap_or(body);
        refuse_doubtful_commas(body)?;
        let words = |line: &str| -> Vec<String> {
            heed_stop();
            line.split(is_separator).filter(|word| !word.is_empty()).map(str::to_owned).collect()
        };
        Ok(Self {
            lines: body.lines().map(words).filter(|line| !line.is_empty()).collect(),
            goes_on: open.is_some(),
        })
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|')
}

/// A spreadsheet's `#REF!` is a missing number and no comment, so it stays to be refused.
fn without_comment(line: &str) -> &str {
    const ERRORS: [&str; 6] = ["REF!", "N/A", "DIV/0!", "VALUE!", "NAME?", "NUM!"];
    match line.split_once('#') {
        _ if line.trim_start().starts_with("```") => "",
        Some((before, after)) if !ERRORS.iter().any(|error| after.starts_with(error)) => before,
        _ => line,
    }
}

fn plain_text(text: &str) -> String {
    let uncommented = text.split(['\n', '\r']).map(without_comment);
    let characters = uncommented.flat_map(|line| line.chars().chain(['\n']));
    let plain: String = characters
        .filter_map(|c| match c {
            '\u{feff}' | '\u{200b}' | '\u{2060}' | '"' | '\'' | '“' | '”' | '‘' | '’' => None,
            '[' | ']' | '(' | ')' | '{' | '}' => Some(' '),
            '–' | '—' | '−' => Some('-'),
            '，' | '、' => Some(','),
            // Typesetting puts these inside a long number, so they must not split it.
            '\u{2009}' | '\u{202f}' => Some('_'),
            _ => Some(c),
        })
        .collect();
    plain.replace(". . .", "…").replace("...", "…").replace("vec!", " ")
}

/// `1,000, 2,000` and `1,5; 2,5` use the comma inside a number as well as, or instead of, between.
fn refuse_doubtful_commas(text: &str) -> Result<()> {
    let is_grouped = |word: &str| {
        let mut groups = word.split(',');
        groups.next().is_some_and(|first| first.len() <= 3) && groups.all(|group| group.len() == 3)
    };
    let words_of = |text: &'_ str| -> Vec<String> {
        let words = text.split(|c: char| c.is_whitespace() || c == ';');
        words.map(|word| word.trim_matches(',').to_owned()).filter(|word| !word.is_empty()).collect()
    };
    let words = words_of(text);
    let tight: Vec<_> = words.iter().filter(|word| word.contains(',')).collect();
    let Some(first) = tight.first() else { return Ok(()) };
    let thousands = words.len() > 1 && tight.iter().all(|word| is_grouped(word) && word.len() < 28);
    let decimals = text.contains(';') && words.len() > 1;
    if thousands || decimals {
        let word = clipped(first, 30);
        bail!(
            "\"{word}\" could be one number or several; write each number without commas inside it, and separate all of them the same way."
        );
    }
    Ok(())
}

/// One pasted word as a whole number.
pub(crate) fn number(word: &str) -> Result<u64> {
    heed_stop();
    let shown = clipped(word, 30);
    let digits = word.strip_prefix('+').unwrap_or(word);
    if word.contains('…') {
        bail!("\"{shown}\" leaves numbers out in the middle; write them all.");
    }
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        bail!(
            "\"{shown}\" is not a whole number from 0 up; keep only digits, with commas, spaces or line ends between the numbers."
        );
    }
    if digits.len() > 1 && digits.starts_with('0') {
        bail!(
            "\"{shown}\" starts with a zero, like the tail of 1,000; write numbers without thousands separators or leading zeros."
        );
    }
    digits
        .parse()
        .map_err(|_| error!("{shown} is past the largest number allowed, {}; leave it out.", u64::MAX))
}
