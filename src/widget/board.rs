//! A solved game as plain data for the script. `Data` in `script/dom.js` is its other half.

use crate::error::{Result, bail};
use crate::rules::Outcome;
use crate::rules::picture::Picture;
use crate::solve::engine::Id;
use crate::solve::{Solved, Verdict};
use crate::text::grouped;
use serde::Serialize;
use std::collections::{HashMap, HashSet};

const MOST_POSITIONS: usize = 25_000;
const MOST_POSITIONS_IN_PLAY: usize = 60_000;
const MOST_MOVES: usize = 1_500_000;
const MOST_TEXT_BYTES: usize = 5_000_000;
const MOST_ON_A_LINE: usize = 2_001;
const MOST_GRID_SIDE: i128 = 200;

/// Positions are indices: the rows come first, then whatever else they reach. Numbers travel as
/// text or as small offsets, since JavaScript rounds integers past 2^53.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Board {
    #[serde(skip)]
    pub ids: Vec<Id>,
    pub rows: usize,
    pub start: usize,
    pub labels: Vec<String>,
    /// Empty if the game has none.
    pub pictures: Vec<Picture>,
    pub outcomes: Vec<Outcome>,
    pub moves: Vec<Vec<usize>>,
    /// Each name of a move, once.
    pub names: Vec<String>,
    /// For each of `moves`, its index in `names`. Empty if moves have no names.
    pub move_names: Vec<Vec<usize>>,
    pub layout: Layout,
}

#[derive(Default, Serialize)]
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
    #[default]
    List,
}

/// Gives each value the index at which it was first met.
fn index_of<T: Clone + Eq + std::hash::Hash>(
    value: T,
    indices: &mut HashMap<T, usize>,
    all: &mut Vec<T>,
) -> usize {
    *indices.entry(value).or_insert_with_key(|value| {
        all.push(value.clone());
        all.len() - 1
    })
}

fn refuse_too_many_moves(count: u64) -> Result<()> {
    if count > MOST_MOVES as u64 {
        bail!("This game passes a widget's limit of {} moves; solve a smaller game.", grouped(MOST_MOVES));
    }
    Ok(())
}

impl Board {
    /// Every row of the table, with all its moves.
    pub fn whole(solved: &Solved) -> Result<Self> {
        let rows = solved.rows_within(MOST_POSITIONS, "a widget")?.collect();
        let mut board = Self::new(solved, rows, |id| solved.moves(id))?;
        board.layout = layout(solved, &board.ids, board.rows);
        Ok(board)
    }

    /// What a game against the machine needs: everything where all positions are in sight at once,
    /// and otherwise only what can arise against its moves.
    pub fn for_play(solved: &Solved) -> Result<Self> {
        let start = solved.start();
        let is_numbers = solved.numbers::<1>(start).is_some() || solved.numbers::<2>(start).is_some();
        if is_numbers && !solved.given.pictures {
            return Self::whole(solved);
        }
        let (mut users, mut machines) = (HashSet::new(), HashSet::new());
        let mut waiting = vec![(start, true), (start, false)];
        let mut move_count = 0;
        while let Some((id, is_users)) = waiting.pop() {
            if is_users && users.insert(id) {
                move_count += solved.move_count(id)?;
                refuse_too_many_moves(move_count)?;
                waiting.extend(solved.moves(id)?.into_iter().map(|next| (next, false)));
            } else if !is_users && machines.insert(id) {
                waiting.extend(solved.best_move(id)?.map(|next| (next, true)));
            }
            if users.len() + machines.len() > MOST_POSITIONS_IN_PLAY {
                bail!(
                    "Over {} positions can arise against best play, which is the limit for a widget; solve a smaller game.",
                    grouped(MOST_POSITIONS_IN_PLAY)
                );
            }
        }
        let moves = |id| {
            if users.contains(&id) { solved.moves(id) } else { solved.best_move(id).map(Vec::from_iter) }
        };
        Self::new(solved, vec![start], moves)
    }

    fn new(solved: &Solved, rows: Vec<Id>, moves_from: impl Fn(Id) -> Result<Vec<Id>>) -> Result<Self> {
        let mut indices: HashMap<Id, usize> = rows.iter().copied().zip(0..).collect();
        let mut name_indices = HashMap::new();
        let mut board =
            Self { rows: rows.len(), start: indices[&solved.start()], ids: rows, ..Self::default() };
        let (mut move_count, mut text_bytes) = (0, 0);
        while let Some(&id) = board.ids.get(board.moves.len()) {
            let moves = moves_from(id)?;
            move_count += moves.len() as u64;
            refuse_too_many_moves(move_count)?;
            let known_names = board.names.len();
            if solved.given.move_names {
                let mut names = Vec::new();
                for &to in &moves {
                    let name = solved.move_name(id, to)?.unwrap_or_default();
                    names.push(index_of(name, &mut name_indices, &mut board.names));
                }
                board.move_names.push(names);
            }
            let label = solved.label(id)?;
            text_bytes += label.len() + board.names[known_names..].iter().map(String::len).sum::<usize>();
            if text_bytes > MOST_TEXT_BYTES {
                let most = grouped(MOST_TEXT_BYTES);
                bail!(
                    "This game passes a widget's limit of {most} bytes of labels; give a shorter .label(…)."
                );
            }
            let moves = moves.into_iter().map(|to| index_of(to, &mut indices, &mut board.ids)).collect();
            board.moves.push(moves);
            board.labels.push(label);
            board.pictures.extend(solved.picture(id)?);
            board.outcomes.push(solved.outcome(id));
        }
        Ok(board)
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
    if solved.given.pictures {
        return Layout::List;
    }
    if ids.len() <= MOST_ON_A_LINE && ids.iter().all(|&id| solved.numbers::<1>(id).is_some()) {
        let mut order = Vec::from_iter(0..ids.len());
        order.sort_by_cached_key(|&index| solved.numbers::<1>(ids[index]));
        return Layout::Line { order };
    }
    grid(solved, ids, rows).unwrap_or(Layout::List)
}

fn grid(solved: &Solved, ids: &[Id], rows: usize) -> Option<Layout> {
    let points: Vec<[i128; 2]> = ids.iter().map(|&id| solved.numbers(id)).collect::<Option<_>>()?;
    let holding = solved.wording.idiom.holding;
    let span = |axis: usize| {
        let along = || points[..rows].iter().map(|point| point[axis]);
        Some(along().min()?..=along().max()?)
            .filter(|span| span.end() - span.start() < MOST_GRID_SIDE || holding.is_some())
    };
    let spans = [span(0)?, span(1)?];
    // Anything off the grid need only stay off it.
    let offset = |point: &[i128; 2], axis: usize| {
        (point[axis] - spans[axis].start()).clamp(-1, i32::MAX.into()) as i32
    };
    Some(Layout::Grid {
        names: match holding {
            Some(holding) => solved.wording.players().map(|player| format!("{player}'s {holding}")),
            None => solved.axes(),
        },
        cells: points.iter().map(|point| [offset(point, 0), offset(point, 1)]).collect(),
        ticks: spans.map(|span| span.map(|number| number.to_string()).collect()),
    })
}
