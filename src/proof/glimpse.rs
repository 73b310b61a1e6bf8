//! The small positions of a theorem's game, for a picture.

use super::check::coordinates::allowed_positions;
use super::members::Members;
use super::table::Tableau;
use super::theorem::{Standing, Theorem};
use crate::base::Work;
use crate::game::Outcome;
use crate::language::range::ceilings;
use crate::language::rulebook::widened;
use crate::language::term::Letter;

const STEPS: u64 = 20_000_000;
const STRIP: u64 = 120;
const GRID: u64 = 32;
const SLICE: u64 = 12;
const SLICES: u64 = 4;

/// Small positions, in rectangles. All that follows has its numbers in the order of `names`.
pub(crate) struct Glimpse {
    /// The numbers that run across, up and from slice to slice, and then the rest.
    pub names: Vec<String>,
    /// One if a position has one or two numbers, and else one for each of a few values of the third.
    pub slices: Vec<Slice>,
    /// A counterexample, and the move that wins there.
    pub marked: Vec<Vec<u64>>,
}

/// A rectangle of positions, in which only the first two numbers vary.
pub(crate) struct Slice {
    /// The position at the bottom left.
    pub origin: Vec<u64>,
    /// A list for each value of the first number. A position that is not allowed is `None`.
    pub columns: Vec<Vec<Option<Outcome>>>,
}

impl Slice {
    /// The column and the row of a position, if it is here.
    pub fn place(&self, position: &[u64]) -> Option<(usize, usize)> {
        let offset = |axis: usize| {
            position
                .get(axis)
                .map_or(Some(0), |number| number.checked_sub(self.origin[axis])?.try_into().ok())
        };
        let (x, y) = (offset(0)?, offset(1)?);
        let is_in_plane = position.iter().zip(&self.origin).skip(2).all(|(number, own)| number == own);
        (is_in_plane && y < self.columns.get(x).map_or(0, Vec::len)).then_some((x, y))
    }
}

/// The letters in the order of the picture, which shows a period's parameters if there is room.
fn axes(theorem: &Theorem) -> Vec<Letter> {
    let cases = theorem.proof().map_or(&[][..], |proof| &proof.certificate.cases);
    let is_parameter = |&letter: &Letter| {
        cases.iter().flat_map(|case| &case.plan.periods).any(|period| period.mentions(letter))
    };
    let (parameters, mut axes): (Vec<_>, Vec<_>) = (0..theorem.mover.book.size()).partition(is_parameter);
    let after = axes.len().min(2);
    axes.splice(after..after, parameters.into_iter().rev());
    axes
}

/// The outcomes come from the proof if there is one, and otherwise from solving.
pub(crate) fn glimpse(theorem: &Theorem) -> Glimpse {
    let book = &theorem.mover.book;
    let axes = axes(theorem);
    let arranged = |position: &Vec<u64>| Vec::from_iter(axes.iter().map(|&letter| position[letter]));
    let ceilings = arranged(&ceilings(book));
    let side = match book.size() {
        1 => STRIP,
        2 => GRID,
        _ => SLICE,
    };
    let shown = |axis: usize| [side, side, SLICES].get(axis).copied().unwrap_or(1);
    let marked = match &*theorem.standing {
        Standing::Refuted(found) => {
            [&found.position].into_iter().chain(&found.winning_move).map(arranged).collect()
        }
        _ => Vec::new(),
    };
    let mut origin = vec![0; book.size()];
    if theorem.proof().is_ok()
        && let Ok(allowed) = allowed_positions(book, &mut Work(STEPS))
        && let Some(first) = Members::new(&allowed).first(1).first()
    {
        // The picture begins at 0 unless that would leave little or nothing in it.
        let numbers = axes.iter().map(|&letter| first[letter]).enumerate();
        for (axis, number) in numbers.filter(|&(axis, number)| axis >= 2 || number > i128::from(side / 2)) {
            origin[axis] = number.min((u64::MAX - STRIP).into()) as u64;
        }
    }
    if let Some((position, reached)) = marked.first().zip(marked.last()) {
        for (axis, first) in origin.iter_mut().enumerate() {
            let (low, high) = (position[axis].min(reached[axis]), position[axis].max(reached[axis]));
            let rounded = position[axis] / shown(axis) * shown(axis);
            let misses_move = (low < rounded || high - rounded >= shown(axis)) && high - low < shown(axis);
            *first = if misses_move { low } else { rounded }.min(u64::MAX - STRIP);
        }
    }
    let values = |axis: usize| match origin.get(axis) {
        Some(&first) => first..=(first + shown(axis) - 1).min(ceilings[axis]).max(first),
        None => 0..=0,
    };

    let mut table = Some(Tableau::new(&theorem.mover));
    let work = &mut Work(STEPS);
    let mut outcome = |numbers: &[u64]| {
        let mut position = numbers.to_vec();
        axes.iter().zip(numbers).for_each(|(&letter, &number)| position[letter] = number);
        if !book.allows(&widened(&position)) {
            return None;
        }
        let is_lost = match &*theorem.standing {
            Standing::Proved(proof) => Some(proof.is_lost(&widened(&position))),
            Standing::Refuted(found) if found.position == position => Some(found.is_lost),
            Standing::Refuted(found) if found.winning_move.as_ref() == Some(&position) => Some(true),
            _ => {
                let is_lost = table.as_mut().and_then(|table| table.solve(&position, work).ok());
                table.take_if(|_| is_lost.is_none());
                is_lost
            }
        };
        Some(is_lost.map_or(Outcome::Unknown, |is_lost| Outcome::won_if(!is_lost)))
    };

    let mut slices = Vec::new();
    for third in values(2) {
        let at = |first: u64, second: u64| {
            Vec::from_iter(
                [first, second, third].into_iter().chain(origin.iter().copied().skip(3)).take(book.size()),
            )
        };
        let column = |first| values(1).map(|second| outcome(&at(first, second))).collect();
        let columns = values(0).map(column).collect();
        slices.push(Slice { origin: at(origin[0], *values(1).start()), columns });
    }
    Glimpse { names: axes.iter().map(|&letter| book.names[letter].clone()).collect(), slices, marked }
}
