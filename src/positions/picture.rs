//! What a position looks like.

use crate::base::{counted, joined, listed};
use serde::{Serialize, Serializer};

const MOST_SIDE: usize = 20;
const MOST_HEAPS: usize = 20;
const MOST_COUNTERS: u64 = 100;
const MOST_CHANGES_NAMED: usize = 3;
pub(crate) const EMPTY: &str = ".";

/// What the user's closure gives.
pub(crate) enum Sketch {
    Board(String),
    Heaps(Vec<u64>),
}

/// What parts the squares of a row. It is read from the start's board, since a later one may have a bar as a piece.
#[derive(Clone, Copy)]
pub(crate) enum Parting {
    Nothing,
    Spaces,
    Bars,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub(crate) enum Picture {
    /// Rows of equal length, from the top.
    Board(Vec<Row>),
    Heaps(Vec<u64>),
}

/// The mark on each square.
#[derive(Clone)]
pub(crate) struct Row(pub Vec<String>);

impl Row {
    fn is_of_letters(&self) -> bool {
        self.0.iter().all(|mark| mark.chars().count() == 1)
    }
}

/// As one text where that can be taken apart again, which halves a page.
impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_of_letters() {
            serializer.serialize_str(&self.0.concat())
        } else {
            self.0.serialize(serializer)
        }
    }
}

fn is_ruling(line: &str) -> bool {
    line.contains("--") && line.chars().all(|letter| "-+| ".contains(letter))
        || line.contains('+') && line.chars().all(|letter| "-+ ".contains(letter))
}

impl Parting {
    pub fn of(start: &Sketch) -> Self {
        let Sketch::Board(text) = start else { return Self::Nothing };
        let rows = || text.lines().filter(|line| !line.trim().is_empty() && !is_ruling(line));
        let is_spaced = |line: &str| {
            let marks = Vec::from_iter(line.split_whitespace());
            let is_one_mark = |mark: &&str| mark.chars().count() == 1 || mark.parse::<f64>().is_ok();
            marks.len() > 2 || (marks.len() == 2 && marks.iter().all(is_one_mark))
        };
        match rows().next() {
            Some(_) if rows().all(|line| line.contains('|')) => Self::Bars,
            Some(_) if rows().all(is_spaced) => Self::Spaces,
            _ => Self::Nothing,
        }
    }

    fn row(self, line: &str) -> Option<Row> {
        // An emoji may be followed by a sign that only asks for colour.
        let line = line.replace('\u{fe0f}', "");
        let marks: Vec<&str> = match self {
            Self::Nothing => line.split_inclusive(|_| true).collect(),
            _ if is_ruling(&line) => return None,
            Self::Spaces => line.split_whitespace().collect(),
            Self::Bars => {
                let inside = line.strip_prefix('|').and_then(|rest| rest.trim_end().strip_suffix('|'));
                inside.unwrap_or(&line).split('|').collect()
            }
        };
        let mark = |mark: &str| if mark.trim().is_empty() { EMPTY } else { mark.trim() }.to_owned();
        Some(Row(marks.into_iter().take(MOST_SIDE + 1).map(mark).collect()))
    }
}

// Each error completes a sentence about the position.
impl Picture {
    pub fn new(sketch: Sketch, parting: Parting) -> Result<Self, String> {
        match sketch {
            Sketch::Board(text) => Self::board(&text, parting),
            Sketch::Heaps(heaps) => Self::heaps(heaps),
        }
    }

    fn board(text: &str, parting: Parting) -> Result<Self, String> {
        let lines = text.trim_matches(['\n', '\r']).lines();
        let rows: Vec<Row> = lines.filter_map(|line| parting.row(line)).take(MOST_SIDE + 1).collect();
        let widths: Vec<usize> = rows.iter().map(|row| row.0.len()).collect();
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
            Self::Board(rows) if !rows.is_empty() => {
                let gap = if rows.iter().all(Row::is_of_letters) { "" } else { " " };
                Some(joined(rows.iter().map(|row| row.0.join(gap)), "/"))
            }
            _ => None,
        }
    }

    /// The mark at a row and a column of a board.
    pub fn mark(&self, (row, column): (usize, usize)) -> Option<&str> {
        let Self::Board(rows) = self else { return None };
        rows.get(row)?.0.get(column).map(String::as_str)
    }

    /// A name for a move that has none, from what it changes.
    pub fn change_to(&self, after: &Self) -> String {
        let change = match (self, after) {
            (Self::Heaps(before), Self::Heaps(after)) => change_of_heaps(before, after),
            (Self::Board(rows), _) => self.change_of_squares(rows, after),
            _ => String::new(),
        };
        if change.is_empty() { "no change".to_owned() } else { change }
    }

    fn change_of_squares(&self, rows: &[Row], after: &Self) -> String {
        if let ([before], Self::Board(after)) = (rows, after)
            && let after = after.first().map_or(&[][..], |row| &row.0)
            && after.len() < before.0.len()
        {
            return if after.is_empty() {
                "take all".to_owned()
            } else {
                format!("leave {}", after.join(" "))
            };
        }
        let spots = (0..MOST_SIDE * MOST_SIDE).map(|index| (index / MOST_SIDE, index % MOST_SIDE));
        let changed = Vec::from_iter(spots.filter(|&spot| self.mark(spot) != after.mark(spot)));
        let square = |&(row, column): &(usize, usize)| match rows.len() {
            1 => format!("square {}", column + 1),
            _ => format!("row {}, column {}", row + 1, column + 1),
        };
        if let [one, other] = changed[..] {
            for (from, to) in [(one, other), (other, one)] {
                if after.mark(from) == Some(EMPTY) && after.mark(to) == self.mark(from) {
                    return format!("{} to {}", square(&from), square(&to));
                }
            }
        }
        let more = (changed.len() > MOST_CHANGES_NAMED)
            .then(|| format!("{} more", changed.len() - MOST_CHANGES_NAMED));
        joined(changed.iter().take(MOST_CHANGES_NAMED).map(square).chain(more), " and ")
    }
}

/// Heaps that split, vanish or are kept in order do not keep their rows, so they go by their sizes.
fn change_of_heaps(before: &[u64], after: &[u64]) -> String {
    let changed = Vec::from_iter((0..before.len()).filter(|&row| after.get(row) != Some(&before[row])));
    if let ([row], true) = (&changed[..], before.len() == after.len()) {
        return format!("heap {} to {}", row + 1, after[*row]);
    }
    let (mut taken, mut left) = (Vec::new(), after.to_vec());
    for heap in before {
        match left.iter().position(|twin| twin == heap) {
            Some(twin) => drop(left.remove(twin)),
            None => taken.push(*heap),
        }
    }
    let sizes = |heaps: &[u64]| match listed(heaps.iter().filter(|&&heap| heap > 0), "and") {
        none if none.is_empty() => "0".to_owned(),
        some => some,
    };
    if taken.is_empty() && left.is_empty() {
        String::new()
    } else {
        format!("{} becomes {}", sizes(&taken), sizes(&left))
    }
}
