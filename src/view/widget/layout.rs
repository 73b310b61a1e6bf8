//! Where the script puts the positions.

use super::Sheet;
use crate::game::Solved;
use serde::Serialize;

const MOST_ON_A_LINE: usize = 2_001;
const MOST_GRID_SIDE: i128 = 200;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Layout {
    Line {
        order: Vec<usize>,
    },
    Grid {
        names: [String; 2],
        ticks: [Vec<String>; 2],
        cells: Vec<[i32; 2]>,
    },
    /// Each position has a column and a row.
    Tree {
        places: Vec<(f64, f64)>,
    },
    List,
}

fn points<const N: usize>(game: &Solved, sheet: &Sheet) -> Option<Vec<[i128; N]>> {
    sheet.ids.iter().map(|&id| game.numbers(id).filter(|_| !game.given.pictures)).collect()
}

impl Layout {
    pub fn new(game: &Solved, sheet: &Sheet) -> Self {
        Self::line(game, sheet).or_else(|| Self::grid(game, sheet)).unwrap_or(Self::List)
    }

    fn line(game: &Solved, sheet: &Sheet) -> Option<Self> {
        if sheet.ids.len() > MOST_ON_A_LINE {
            return None;
        }
        let numbers = points::<1>(game, sheet)?;
        let mut order = Vec::from_iter(0..numbers.len());
        order.sort_by_key(|&index| numbers[index]);
        Some(Self::Line { order })
    }

    fn grid(game: &Solved, sheet: &Sheet) -> Option<Self> {
        let points = points::<2>(game, sheet)?;
        // A game that is watched has no other way to pick a start.
        let is_needed = game.wording.idiom.spectacle.is_some();
        let span = |axis: usize| {
            let along = || points[..sheet.rows].iter().map(|point| point[axis]);
            let span = along().min()?..=along().max()?;
            (is_needed || span.end() - span.start() < MOST_GRID_SIDE).then_some(span)
        };
        let spans = [span(0)?, span(1)?];
        // Anything off the grid need only stay off it.
        let offset = |point: &[i128; 2], axis: usize| {
            (point[axis] - spans[axis].start()).clamp(-1, i32::MAX.into()) as i32
        };
        Some(Self::Grid {
            names: match game.wording.idiom.spectacle {
                Some(words) => game.wording.players().map(|player| format!("{player}'s {}", words.unit)),
                None => game.axes(),
            },
            cells: points.iter().map(|point| [offset(point, 0), offset(point, 1)]).collect(),
            ticks: spans.map(|span| span.map(|number| number.to_string()).collect()),
        })
    }
}
