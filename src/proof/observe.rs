//! What a table suggests about rules that cannot be proved. A pattern is given only if it fits every position solved.

use super::members::by_size;
use super::prove::corner;
use super::sentence::fit::guess_from_table;
use super::sentence::hints::Hints;
use super::sentence::words::statement;
use super::table::{Tableau, Trouble, each_position};
use crate::base::{Work, joined, listed};
use crate::language::moves::MoveLister;
use crate::language::numeration::Numeration;
use crate::language::rulebook::widened;
use crate::language::words::position_label;
use crate::sequence::Sequence;
use std::fmt;

const CELLS: [u64; 4] = [64, 256, 1024, 4096];
const TABLE_STEPS: u64 = 200_000_000;
const FORMULA_STEPS: u64 = 120_000_000;
const FIRST_SHOWN: usize = 12;
const MOST_STRETCHES: usize = 6;

/// What was seen in a table. It proves nothing about larger positions.
pub(crate) struct Observation {
    /// The largest position solved.
    pub corner: String,
    /// Such as "the mover always wins".
    pub finding: String,
    pub is_pattern: bool,
}

impl fmt::Display for Observation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Observed up to {}: {}", self.corner, self.finding)
    }
}

/// The error is a sentence, with no closing stop, on why there is no table.
pub(crate) fn observed(mover: &MoveLister) -> Result<Observation, String> {
    let mut table = Tableau::new(mover);
    let mut sides = Vec::new();
    let work = &mut Work(TABLE_STEPS);
    for cells in CELLS {
        match table.grow(cells, work) {
            Ok(_) => sides.clone_from(&table.sides),
            Err(Trouble::Unlistable(why)) if sides.is_empty() => {
                return Err(why.to_string().trim_end_matches('.').to_owned());
            }
            Err(Trouble::Cycle(cycle)) if sides.is_empty() => {
                return Err(format!("Play can return to {} for ever", position_label(&cycle[0])));
            }
            Err(_) => break,
        }
    }
    if sides.is_empty() {
        return Err("Play runs too far from the smallest positions to observe anything".to_owned());
    }
    let mut solved = Vec::new();
    let _ = each_position::<()>(&sides, |position| {
        solved.extend(table.is_lost(position).map(|is_lost| (position.to_vec(), is_lost)));
        Ok(())
    });
    let seen = |finding: &str, is_pattern| {
        Ok(Observation {
            corner: corner(&sides),
            finding: finding.trim_end_matches('.').to_owned(),
            is_pattern,
        })
    };

    if let Some(stretches) = in_stretches(&solved) {
        return seen(&format!("the mover loses exactly at {stretches}"), true);
    }

    let numerations = [Numeration::BINARY, Numeration::ZECKENDORF];
    let guess = guess_from_table(&table, &Hints::new(&mover.book), &numerations, &mut Work(FORMULA_STEPS));
    if let Ok(Some(formula)) = guess
        && solved.iter().all(|(position, is_lost)| formula.holds(&widened(position)) == *is_lost)
    {
        return seen(&statement(&formula, &mover.book.names).replacen("The", "the", 1), true);
    }
    let mut lost =
        Vec::from_iter(solved.into_iter().filter(|(_, is_lost)| *is_lost).map(|(position, _)| position));
    lost.sort_by_key(|position| by_size(position));
    let first = joined(lost.iter().take(FIRST_SHOWN).map(|position| position_label(position)), ", ");
    let more = if lost.len() > FIRST_SHOWN { ", …" } else { "" };
    let pattern =
        (sides.len() == 1).then(|| Sequence::new(1, lost.concat()).complete_up_to(sides[0] - 1).pattern());
    match pattern.filter(|pattern| pattern.is_found()) {
        _ if lost.is_empty() => seen("the mover always wins", true),
        Some(pattern) => seen(&format!("the mover loses at {first}{more}, where {pattern}"), true),
        None => seen(&format!("the mover loses at {first}{more}, and no pattern was found"), false),
    }
}

/// Such as "4 to 6 and 56 to 111", if one number is lost in a few stretches. A formula could only obscure that.
fn in_stretches(solved: &[(Vec<u64>, bool)]) -> Option<String> {
    let lost = Vec::from_iter(solved.chunk_by(|one, next| one.1 == next.1).filter(|run| run[0].1));
    let in_words = |run: &&[(Vec<u64>, bool)]| match run {
        [(first, _), .., (last, _)] => format!("{} to {}", first[0], last[0]),
        _ => run[0].0[0].to_string(),
    };
    let is_plain = (1..=MOST_STRETCHES).contains(&lost.len()) && solved[0].0.len() == 1;
    is_plain.then(|| listed(lost.iter().map(in_words), "and"))
}
