//! Reading a sequence from pasted text.

use super::Sequence;
use crate::error::{Error, Result, bail};
use crate::pasted::{Pasted, number};
use std::str::FromStr;

/// Reads a list of terms, indexed from 1, or lines of an index and a term, as in an OEIS b-file.
/// The text may hold up to 16 MiB.
impl FromStr for Sequence {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut lines = Pasted::read(text)?.lines;
        let headings = lines.iter().take_while(|line| line.iter().all(|word| is_heading(word))).count();
        if headings < lines.len() {
            lines.drain(..headings);
        }
        if let Some(first) = lines.first_mut().filter(|line| is_oeis_number(&line[0])) {
            first.remove(0);
        }
        lines.retain(|line| !line.is_empty());
        let numbers = |line: &Vec<String>| line.iter().map(|word| number(word)).collect::<Result<Vec<u64>>>();
        let rows: Vec<Vec<u64>> = lines.iter().map(numbers).collect::<Result<_>>()?;
        let is_counted = |pair: &[Vec<u64>]| {
            pair[0].len() == pair[1].len() && pair[0][0].checked_add(1) == Some(pair[1][0])
        };
        if rows.len() > 2 && rows[0].len() > 2 && rows.windows(2).all(is_counted) {
            bail!(
                "This looks like a table of {} columns with the index first; paste one column of terms, with or without the index.",
                rows[0].len()
            );
        }
        let pairs = rows.iter().filter(|row| row.len() == 2).count();
        if rows.is_empty() {
            bail!("This text holds no numbers; paste terms such as 1, 3, 4, 6, 8.");
        } else if pairs < 2 || 2 * pairs <= rows.len() {
            return Ok(Self::new(1, rows.concat()));
        }
        let first_index = rows[0][0];
        for (offset, row) in rows.iter().enumerate() {
            if row.len() != 2 || row[0].checked_sub(first_index) != Some(offset as u64) {
                let line = crate::text::clipped(&lines[offset].join(" "), 40);
                bail!(
                    "These lines look like an index and a term each, but \"{line}\" breaks the count; mend the indices, or paste the terms alone on one line."
                );
            }
        }
        Ok(Self::new(first_index, rows.iter().map(|row| row[1])))
    }
}

fn is_heading(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
}

fn is_oeis_number(word: &str) -> bool {
    let digits = word.trim_end_matches(':').strip_prefix('A');
    digits.is_some_and(|digits| digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_digit()))
}
