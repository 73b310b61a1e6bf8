//! A solved game as plain data for the script. `Data` in `script/dom.js` is its other half.

use crate::error::{Result, bail};
use crate::rules::Outcome;
use crate::solve::engine::Id;
use crate::solve::{Solved, Verdict};
use crate::text::grouped;
use serde::Serialize;
use std::collections::HashMap;

const MOST_POSITIONS: usize = 25_000;
const MOST_MOVES: usize = 1_500_000;
const MOST_LABEL_BYTES: usize = 5_000_000;
const MOST_ON_A_LINE: usize = 2_001;
const MOST_GRID_SIDE: i128 = 200;

/// Positions are indices: the table's rows come first, then whatever else they reach. Numbers
/// travel as text or as small offsets, since JavaScript rounds integers past 2^53.
#[derive(Serialize)]
pub(super) struct Board {
    #[serde(skip)]
    pub ids: Vec<Id>,
    pub rows: usize,
    pub start: usize,
    pub labels: Vec<String>,
    pub outcomes: Vec<Outcome>,
    pub moves: Vec<Vec<usize>>,
    pub layout: Layout,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Layout {
    Line,
    Grid { names: [String; 2], ticks: [Vec<String>; 2], cells: Vec<[i32; 2]> },
    List,
}

impl Board {
    pub fn new(solved: &Solved) -> Result<Self> {
        let mut ids: Vec<Id> = solved.rows_within(MOST_POSITIONS, "a widget")?.collect();
        let rows = ids.len();
        let mut indices: HashMap<Id, usize> = ids.iter().copied().zip(0..).collect();
        let (mut moves, mut labels) = (Vec::new(), Vec::new());
        let (mut move_count, mut label_bytes) = (0, 0);
        while let Some(&id) = ids.get(moves.len()) {
            let index_of = |next| {
                let index = *indices.entry(next).or_insert(ids.len());
                ids.resize(indices.len(), next);
                index
            };
            let own: Vec<usize> = solved.moves(id)?.into_iter().map(index_of).collect();
            let label = solved.label(id)?;
            (move_count, label_bytes) = (move_count + own.len(), label_bytes + label.len());
            if move_count > MOST_MOVES || label_bytes > MOST_LABEL_BYTES {
                let (moves, bytes) = (grouped(MOST_MOVES), grouped(MOST_LABEL_BYTES));
                bail!(
                    "This game passes a widget's limit of {moves} moves or {bytes} bytes of labels; solve a smaller game."
                );
            }
            moves.push(own);
            labels.push(label);
        }
        let outcomes = ids.iter().map(|&id| solved.outcome(id)).collect();
        let layout = layout(solved, &ids, rows);
        Ok(Self { start: indices[&solved.start()], ids, rows, labels, outcomes, moves, layout })
    }

    /// For each position, a letter for the verdict on each of its moves.
    pub fn verdicts(&self, solved: &Solved) -> Vec<String> {
        let letter = |from: Id, next: usize| match solved.judge(from, self.ids[next]) {
            Verdict::KeepsWin | Verdict::KeepsDraw => 'g',
            Verdict::AlreadyLost => 'l',
            Verdict::Blunder => 'b',
            Verdict::Unknown => 'u',
        };
        let letters = |(&id, moves): (&Id, &Vec<usize>)| moves.iter().map(|&next| letter(id, next)).collect();
        self.ids.iter().zip(&self.moves).map(letters).collect()
    }

    /// The machine's move from each position.
    pub fn best_moves(&self, solved: &Solved) -> Result<Vec<Option<usize>>> {
        let best = |(&id, moves): (&Id, &Vec<usize>)| {
            let best = solved.best_move(id)?;
            Ok(moves.iter().copied().find(|&next| Some(self.ids[next]) == best))
        };
        self.ids.iter().zip(&self.moves).map(best).collect()
    }
}

fn layout(solved: &Solved, ids: &[Id], rows: usize) -> Layout {
    if ids.len() <= MOST_ON_A_LINE && ids.iter().all(|&id| solved.numbers::<1>(id).is_some()) {
        return Layout::Line;
    }
    grid(solved, ids, rows).unwrap_or(Layout::List)
}

fn grid(solved: &Solved, ids: &[Id], rows: usize) -> Option<Layout> {
    let points: Vec<[i128; 2]> = ids.iter().map(|&id| solved.numbers(id)).collect::<Option<_>>()?;
    let span = |axis: usize| {
        let along = || points[..rows].iter().map(|point| point[axis]);
        Some(along().min()?..=along().max()?)
            .filter(|span| span.end() - span.start() < MOST_GRID_SIDE || solved.is_duel())
    };
    let spans = [span(0)?, span(1)?];
    // Anything off the grid need only stay off it.
    let offset = |point: &[i128; 2], axis: usize| {
        (point[axis] - spans[axis].start()).clamp(-1, i32::MAX.into()) as i32
    };
    Some(Layout::Grid {
        names: if solved.is_duel() {
            ["A's points", "B's points"].map(str::to_owned)
        } else {
            [0, 1].map(|axis| solved.columns[axis].clone())
        },
        cells: points.iter().map(|point| [offset(point, 0), offset(point, 1)]).collect(),
        ticks: spans.map(|span| span.map(|number| number.to_string()).collect()),
    })
}
