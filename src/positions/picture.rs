//! What a position looks like.

use crate::base::{counted, joined};
use serde::Serialize;

const MOST_SIDE: usize = 20;
const MOST_HEAPS: usize = 20;
const MOST_COUNTERS: u64 = 100;
pub(crate) const EMPTY: char = '.';

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub(crate) enum Picture {
    /// Rows of equal length, from the top, with a character for each square.
    Board(Vec<String>),
    Heaps(Vec<u64>),
}

// Each error completes a sentence about the position.
impl Picture {
    pub fn board(text: &str) -> Result<Self, String> {
        // An emoji may be followed by a sign that only asks for colour.
        let row = |line: &str| line.replace('\u{fe0f}', "").replace(' ', ".");
        let rows: Vec<String> =
            text.trim_matches(['\n', '\r']).lines().take(MOST_SIDE + 1).map(row).collect();
        let widths: Vec<usize> = rows.iter().map(|row| row.chars().count()).collect();
        if rows.len() > MOST_SIDE || widths.iter().any(|&width| width > MOST_SIDE) {
            return Err(format!(
                "is larger than {MOST_SIDE} by {MOST_SIDE}; draw it smaller, with a line for each row"
            ));
        }
        if let Some(odd) = widths.iter().position(|&width| width != widths[0]) {
            return Err(format!(
                "has {} in row 1 and {} in row {}; make the rows equally long, with '.' for an empty square",
                counted(widths[0], "square"),
                widths[odd],
                odd + 1
            ));
        }
        Ok(Self::Board(rows))
    }

    pub fn heaps(heaps: Vec<u64>) -> Result<Self, String> {
        if heaps.len() > MOST_HEAPS || heaps.iter().any(|&heap| heap > MOST_COUNTERS) {
            return Err(format!(
                "has more than {MOST_HEAPS} heaps, or a heap of more than {MOST_COUNTERS}; leave .heaps(…) out for a game this large"
            ));
        }
        Ok(Self::Heaps(heaps))
    }

    /// A board on one line, for sentences.
    pub fn label(&self) -> Option<String> {
        match self {
            Self::Board(rows) if !rows.is_empty() => Some(joined(rows, "/")),
            _ => None,
        }
    }
}
