//! Reading a sequence from pasted text.

use super::pasted::{Pasted, PastedLine, is_too_large};
use super::terms::Sequence;
use crate::base::{Error, Result, bail, counted};
use std::str::FromStr;

/// What spreadsheets and other languages write for a missing number. They look like headings.
const MISSING: [&str; 12] =
    ["na", "n/a", "nan", "null", "none", "nil", "inf", "infinity", "missing", "undefined", "true", "false"];

/// Reads a list of terms, indexed from 1, or lines of an index and a term, as in an OEIS b-file.
/// The text may hold up to 16 MiB.
impl FromStr for Sequence {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Pasted { mut lines, first_index, .. } = Pasted::read(text)?;
        let headings = lines.iter().take_while(|line| line.words.iter().all(|word| is_heading(word))).count();
        let mut columns_named = 0;
        if headings < lines.len() {
            columns_named = lines.drain(..headings).next_back().map_or(0, |line| line.words.len());
        }
        if let Some(first) = lines.first_mut().filter(|line| is_oeis_number(&line.words[0])) {
            first.words.remove(0);
        }
        lines.retain(|line| !line.words.is_empty());
        if lines.is_empty() {
            bail!("This text holds no numbers; paste terms such as 1, 3, 4, 6, 8.");
        }
        if let Some(first_index) = first_index {
            return leading_terms(first_index, every_word(&lines));
        }
        if is_b_file(&lines, columns_named)? {
            return b_file(&lines);
        }
        refuse_several_lists(&lines)?;
        let terms: Vec<u64> =
            every_word(&lines).map(|(line, word)| line.number_in(word)).collect::<Result<_>>()?;
        Ok(Self::new(1, terms))
    }
}

fn every_word(lines: &[PastedLine]) -> impl Iterator<Item = (&PastedLine, &str)> {
    lines.iter().flat_map(|line| line.words.iter().map(move |word| (line, word.as_str())))
}

/// Whether each line is an index and a term, and not a piece of one list. A table is an error.
fn is_b_file(lines: &[PastedLine], columns_named: usize) -> Result<bool> {
    let [first, second, ..] = lines else { return Ok(false) };
    let (last, earlier) = lines.split_last().expect("there are two lines");
    let leading = |line: &PastedLine| line.words[0].parse::<u64>().ok();
    let is_indexed = counts_up(lines.iter().map(leading));
    let widest = lines.iter().map(|line| line.words.len()).max().unwrap_or(0);
    if earlier.iter().all(PastedLine::ends_in_comma) && !(is_indexed && last.ends_in_comma() && widest > 1) {
        return Ok(false);
    }
    let is_even = lines.iter().all(|line| line.words.len() == widest);
    let pairs = lines.iter().filter(|line| line.words.len() == 2).count();
    if widest <= 2 {
        let is_wrapped_once = lines.len() == 2 && pairs == 1 && last.words.len() == 1 && !is_indexed;
        return Ok(pairs > 0 && !is_wrapped_once);
    }
    let top_row =
        || first.words.iter().skip_while(|word| is_heading(word)).map(|word| word.parse::<u64>().ok());
    let goes_on_upwards = leading(second) > top_row().last().flatten();
    let is_level = is_even && lines.len() == 2 && !counts_up(top_row().chain([leading(second)]));
    if top_row().count() > 2 && counts_up(top_row()) && (!goes_on_upwards || is_level) {
        return Err(first.fault("This looks like a table laid out across, with the indices in this row; paste the row of terms alone."));
    }
    if (is_indexed && (is_even || lines.len() > 2))
        || (is_even && (columns_named == widest || is_sheet(lines)))
    {
        return Err(first.fault(format!(
            "This looks like a table of {widest} columns; paste one column of terms, with or without the index, or put the terms on one line."
        )));
    }
    Ok(false)
}

/// Whether the lines are rows of cells, which make no one rising list when they are read in turn.
fn is_sheet(lines: &[PastedLine]) -> bool {
    let has_cells = |line: &PastedLine| line.text.contains(['\t', '|', ',', ';']) && line.lists_closed == 0;
    lines.iter().all(has_cells) && !every_word(lines).map(|(_, word)| word.parse::<u64>().ok()).is_sorted()
}

fn counts_up(numbers: impl Iterator<Item = Option<u64>>) -> bool {
    let numbers: Vec<Option<u64>> = numbers.collect();
    numbers.windows(2).all(|pair| pair[1].is_some() && pair[0].and_then(|n| n.checked_add(1)) == pair[1])
}

fn b_file(lines: &[PastedLine]) -> Result<Sequence> {
    let first_index = lines[0].number_in(&lines[0].words[0])?;
    for (offset, line) in (0..).zip(lines) {
        let index = line.number_in(&line.words[0])?;
        for word in line.words.iter().filter(|word| !is_too_large(word)) {
            line.number_in(word)?;
        }
        let slip = if line.words.len() != 2 {
            "has a term missing"
        } else if index.checked_sub(first_index) != Some(offset) {
            "breaks the count"
        } else {
            continue;
        };
        return Err(line.fault(format!(
            "These lines look like an index and a term each, but \"{}\" {slip}; mend it, or paste the terms alone on one line.",
            line.quoted()
        )));
    }
    leading_terms(first_index, lines.iter().map(|line| (line, line.words[1].as_str())))
}

/// The terms before the first that is too large, since published lists often run on past that.
fn leading_terms<'a>(
    first_index: u64,
    words: impl Iterator<Item = (&'a PastedLine, &'a str)>,
) -> Result<Sequence> {
    let mut terms = Vec::new();
    let mut stopped_at = None;
    let mut left_out = 0;
    for (line, word) in words {
        if is_too_large(word) && !terms.is_empty() {
            stopped_at.get_or_insert(line.number);
        } else if stopped_at.is_none() {
            terms.push(line.number_in(word)?);
            continue;
        } else {
            line.number_in(word)?;
        }
        left_out += 1;
    }
    let mut sequence = Sequence::new(first_index, terms);
    sequence.caveat = stopped_at.map(|line| {
        let left_out = counted(left_out, "term");
        format!(
            "It leaves out {left_out} from line {line} on, where they pass the largest allowed, {}.",
            u64::MAX
        )
    });
    Ok(sequence)
}

/// `(1, 2), (3, 5)` is a list of pairs, and no one sequence.
fn refuse_several_lists(lines: &[PastedLine]) -> Result<()> {
    let mut lists = 0;
    for line in lines {
        lists += line.lists_closed;
        if lists > 1 {
            return Err(line.fault("This text holds several lists in brackets; paste one list of terms."));
        }
    }
    Ok(())
}

fn is_heading(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && !MISSING.contains(&word.to_lowercase().as_str())
}

fn is_oeis_number(word: &str) -> bool {
    let digits = word.trim_end_matches(':').strip_prefix('A');
    digits.is_some_and(|digits| digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_digit()))
}
