//! The small positions of a theorem's game, for a picture.

use super::members::Members;
use super::table::Tableau;
use super::theorem::{Standing, Theorem};
use crate::base::Work;
use crate::game::Outcome;
use crate::language::range::ceilings;
use crate::language::rulebook::widened;

const STEPS: u64 = 20_000_000;
const STRIP: u64 = 120;
const GRID: u64 = 32;
const SLICE: u64 = 12;
const SLICES: u64 = 4;

/// A rectangle of positions, in which only the first two numbers vary.
pub(crate) struct Slice {
    /// The position at the bottom left.
    pub origin: Vec<u64>,
    /// A list for each value of the first number. A position that is not allowed is `None`.
    pub columns: Vec<Vec<Option<Outcome>>>,
}

/// One slice if a position has one or two numbers, and else one for each of a few values of the third.
/// The outcomes come from the proof if there is one, and otherwise from solving.
pub(crate) fn glimpse(theorem: &Theorem) -> Vec<Slice> {
    let book = &theorem.mover.book;
    let ceilings = ceilings(book);
    let side = match book.size() {
        1 => STRIP,
        2 => GRID,
        _ => SLICE,
    };
    let mut origin = vec![0; book.size()];
    if let Ok(proof) = theorem.proof()
        && let Some(first) = Members::new(proof.allowed()).first(1).first()
    {
        // The picture begins at 0 unless that would leave little or nothing in it.
        for (axis, &number) in
            first.iter().enumerate().filter(|&(axis, &number)| axis >= 2 || number > i128::from(side / 2))
        {
            origin[axis] = number.min((u64::MAX - STRIP).into()) as u64;
        }
    }
    if let Standing::Refuted(refutation) = &*theorem.standing {
        for (axis, &number) in refutation.position.iter().enumerate() {
            let shown = if axis < 2 {
                side
            } else if axis == 2 {
                SLICES
            } else {
                1
            };
            origin[axis] = (number / shown * shown).min(u64::MAX - STRIP);
        }
    }
    let values = |axis: usize, count: u64| match origin.get(axis) {
        Some(&first) => first..=(first + count - 1).min(ceilings[axis]).max(first),
        None => 0..=0,
    };

    let mut table = Some(Tableau::new(&theorem.mover));
    let work = &mut Work(STEPS);
    let mut outcome = |position: &[u64]| {
        if !book.allows(&widened(position)) {
            return None;
        }
        let is_lost = match &*theorem.standing {
            Standing::Proved(proof) => Some(proof.certificate.lost.accepts(&widened(position))),
            Standing::Refuted(refutation) if refutation.position == position => Some(refutation.is_lost),
            _ => table.as_mut().and_then(|table| table.solve(position, work).ok()),
        };
        if is_lost.is_none() {
            table = None;
        }
        Some(is_lost.map_or(Outcome::Unknown, |is_lost| Outcome::won_if(!is_lost)))
    };
    let mut slices = Vec::new();
    for third in values(2, SLICES) {
        let at = |first: u64, second: u64| {
            Vec::from_iter(
                [first, second, third].into_iter().chain(origin.iter().copied().skip(3)).take(book.size()),
            )
        };
        let column = |first| values(1, side).map(|second| outcome(&at(first, second))).collect();
        let columns = values(0, side).map(column).collect();
        slices.push(Slice { origin: at(origin[0], *values(1, side).start()), columns });
    }
    slices
}
