//! What a table suggests about rules that cannot be proved. A pattern is given only if it fits every position solved.

use super::members::by_size;
use super::prove::corner;
use super::sentence::fit::guess_from_table;
use super::sentence::hints::Hints;
use super::sentence::words::statement;
use super::table::{Tableau, Trouble, each_position};
use crate::base::{Work, joined};
use crate::language::moves::MoveLister;
use crate::language::numeration::Numeration;
use crate::language::rulebook::widened;
use crate::language::words::position_label;
use crate::sequence::Sequence;

const CELLS: [u64; 4] = [64, 256, 1024, 4096];
const TABLE_STEPS: u64 = 200_000_000;
const FORMULA_STEPS: u64 = 120_000_000;
const FIRST_SHOWN: usize = 12;

/// Sentences that follow "only linear rules can be proved", with no closing stop.
pub(super) fn observed(mover: &MoveLister) -> String {
    let mut table = Tableau::new(mover);
    let mut sides = Vec::new();
    let work = &mut Work(TABLE_STEPS);
    for cells in CELLS {
        match table.grow(cells, work) {
            Ok(_) => sides.clone_from(&table.sides),
            Err(Trouble::Unlistable(why)) if sides.is_empty() => {
                return format!(". {}", why.to_string().trim_end_matches('.'));
            }
            Err(Trouble::Cycle(cycle)) if sides.is_empty() => {
                return format!("; and play can return to {} for ever", position_label(&cycle[0]));
            }
            Err(_) => break,
        }
    }
    if sides.is_empty() {
        return "; and play runs too far from the smallest positions to observe anything".to_owned();
    }
    let mut solved = Vec::new();
    let _ = each_position::<()>(&sides, |position| {
        solved.extend(table.is_lost(position).map(|is_lost| (position.to_vec(), is_lost)));
        Ok(())
    });
    let opening = format!(". Observed up to {}:", corner(&sides));

    let numerations = [Numeration::BINARY, Numeration::ZECKENDORF];
    let guess = guess_from_table(&table, &Hints::new(&mover.book), &numerations, &mut Work(FORMULA_STEPS));
    if let Ok(Some(formula)) = guess
        && solved.iter().all(|(position, is_lost)| formula.holds(&widened(position)) == *is_lost)
    {
        return format!(
            "{opening} {}",
            statement(&formula, &mover.book.names).replacen("The", "the", 1).trim_end_matches('.')
        );
    }
    let mut lost =
        Vec::from_iter(solved.into_iter().filter(|(_, is_lost)| *is_lost).map(|(position, _)| position));
    lost.sort_by_key(|position| by_size(position));
    let first = joined(lost.iter().take(FIRST_SHOWN).map(|position| position_label(position)), ", ");
    let more = if lost.len() > FIRST_SHOWN { ", …" } else { "" };
    let pattern =
        (sides.len() == 1).then(|| Sequence::new(1, lost.concat()).complete_up_to(sides[0] - 1).pattern());
    match pattern.filter(|pattern| pattern.is_found()) {
        _ if lost.is_empty() => format!("{opening} the mover always wins"),
        Some(pattern) => format!(
            "{opening} the mover loses at {first}{more}, where {}",
            pattern.to_string().trim_end_matches('.')
        ),
        None => format!("{opening} the mover loses at {first}{more}, and no pattern was found"),
    }
}
