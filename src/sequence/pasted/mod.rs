//! Splitting pasted text into numbers, for step sets and sequences alike.

mod doubts;
mod line;
mod printouts;

use crate::base::{Result, bail, grouped};
use line::is_separator;
pub(crate) use line::{PastedLine, is_too_large};

const MOST_BYTES: usize = 1 << 24;

/// Pasted text without its comments, brackets and trailing ellipsis.
pub(crate) struct Pasted {
    /// The lines that have any words.
    pub lines: Vec<PastedLine>,
    /// Whether the text ended in an ellipsis.
    pub goes_on: bool,
    /// The first index, if the text is a printout that is known to be one list.
    pub first_index: Option<u64>,
}

impl Pasted {
    pub fn read(text: &str) -> Result<Self> {
        if text.len() > MOST_BYTES {
            bail!(
                "This text has {} bytes and the limit is {}; paste fewer numbers.",
                grouped(text.len()),
                grouped(MOST_BYTES)
            );
        }
        let text = text.replace("\r\n", "\n").replace(['\u{feff}', '\u{200b}', '\u{2060}'], "");
        let mut raw_lines: Vec<&str> = text.split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']).collect();
        let first_index = printouts::unwrap(&mut raw_lines)?;
        let mut lines: Vec<PastedLine> =
            (1..).zip(raw_lines).filter_map(|(number, raw)| PastedLine::new(number, raw)).collect();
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
fn trim_ending(lines: &mut [PastedLine]) -> bool {
    let Some(last) = lines.last_mut() else { return false };
    let body = last.text.trim_end_matches(|c: char| is_separator(c) || c == '.');
    let goes_on = body.ends_with('…');
    let has_stop = last.text[body.len()..].contains('.');
    if goes_on || has_stop {
        last.text = body.trim_end_matches('…').trim_end_matches(is_separator).to_owned();
    }
    goes_on
}
