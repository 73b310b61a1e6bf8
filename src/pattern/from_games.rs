//! The sequences and patterns of a solved game.

use super::certificate::{Block, Quadratic, Window};
use super::finding::Finding;
use super::sequence::MOST_TERMS;
use super::{Pattern, Sequence, guess};
use crate::error::{Result, bail, error};
use crate::rules::Outcome;
use crate::solve::engine::Id;
use crate::solve::heaps::Heaps;
use crate::solve::heaps::cycle::Cycle;
use crate::solve::plane::Plane;
use crate::solve::{Solution, Solved, Solver};
use crate::text::grouped;

impl<P> Solution<P> {
    /// For each first coordinate of a two-number game, the greatest second coordinate that wins.
    ///
    /// It stops at the first column that has no win or that the grid's edge cuts off, and says so
    /// when shown. Leading columns in which the game is already over are left out.
    pub fn frontier(&self) -> Result<Sequence> {
        frontier(&self.solved)
    }

    /// The smaller and the larger numbers of a two-number game's losing pairs, in order and indexed
    /// from 1. A pair and its mirror image count once, and (0, 0) is left out.
    pub fn losing_sequences(&self) -> Result<(Sequence, Sequence)> {
        losing_sequences(&self.solved)
    }

    /// The Grundy values of a one-number game, indexed as its [`pattern`](Self::pattern) is.
    pub fn grundy_values(&self) -> Result<Sequence> {
        Ok(by_number(&self.solved, "A list of Grundy values", &|id| self.solved.grundy(id).map(Some))?.0)
    }

    /// The pattern of a one-number game's outcomes: 1 where the mover wins and otherwise 0, by the
    /// number itself, or in a race by the distance from the target. For Attrition, the frontier's.
    ///
    /// A finite step set and Attrition give a proved pattern; any other game an observed one.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let pattern = subtraction(30, [2, 4, 7]).solve()?.pattern()?;
    /// assert_eq!((pattern.period(), pattern.is_proved()), (Some((4, 3)), true));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a finite step set shows no period within the limit, or positions are not single numbers.
    pub fn pattern(&self) -> Result<Pattern> {
        outcome_pattern(&self.solved)
    }

    /// Like [`pattern`](Self::pattern), for the Grundy values.
    pub fn grundy_pattern(&self) -> Result<Pattern> {
        grundy_pattern(&self.solved)
    }
}

fn outcome_pattern(solved: &Solved) -> Result<Pattern> {
    if let Solver::Duel(duel) = &solved.solver {
        return Ok(Finding::Frontier(Quadratic::new(duel.rules.multiplier)).into());
    }
    match solved.heaps().and_then(|heaps| Some((heaps, heaps.outcome_cycle()?))) {
        Some((heaps, found)) => found.map(|(bits, cycle)| proved(heaps, Block::Outcomes(bits), cycle)),
        None => observed(solved, &|id| {
            Ok(Some(solved.outcome(id))
                .filter(|&outcome| outcome != Outcome::Unknown)
                .map(|outcome| (outcome == Outcome::Win).into()))
        }),
    }
}

fn grundy_pattern(solved: &Solved) -> Result<Pattern> {
    match solved.heaps().and_then(|heaps| Some((heaps, heaps.grundy_cycle()?))) {
        Some((heaps, found)) => found.map(|(values, cycle)| proved(heaps, Block::Grundy(values), cycle)),
        None => observed(solved, &|id| solved.grundy(id).map(Some)),
    }
}

fn proved(heaps: &Heaps, block: Block, cycle: Cycle) -> Pattern {
    let target = heaps.is_race().then_some(heaps.rules.size);
    Finding::Period { certificate: Window::new(&heaps.rules, &block, cycle), block, target }.into()
}

type Measure<'a> = &'a dyn Fn(Id) -> Result<Option<u64>>;

fn observed(solved: &Solved, measure: Measure) -> Result<Pattern> {
    let (sequence, later) = by_number(solved, "A pattern", measure)?;
    let predicts = |form: &super::form::Form| {
        later
            .iter()
            .all(|&(number, value)| form.term(&sequence, number - sequence.first_index) == Some(value.into()))
    };
    let form = guess::guess(&sequence).filter(predicts);
    Ok(Pattern::observed(sequence, form))
}

/// The longest run of consecutive numbers that have a value, and the values known beyond it.
fn by_number(solved: &Solved, subject: &str, measure: Measure) -> Result<(Sequence, Vec<(u64, u64)>)> {
    let mut points: Vec<(u64, u64)> = Vec::new();
    for id in solved.rows_within(MOST_TERMS, "a sequence")? {
        let number = match solved.heaps() {
            Some(heaps) => Some(heaps.rules.mirror(id as u64)),
            None => solved.require_numbers::<1>(id, subject)?[0].try_into().ok(),
        };
        points.extend(number.zip(measure(id)?));
    }
    points.sort_unstable();
    let longest = points
        .chunk_by(|a, b| a.0.checked_add(1) == Some(b.0))
        .rev()
        .max_by_key(|run| run.len())
        .unwrap_or_default();
    let later = &points[longest.last().map_or(0, |last| points.partition_point(|point| point <= last))..];
    Ok((
        Sequence::new(longest.first().map_or(0, |first| first.0), longest.iter().map(|point| point.1)),
        later.to_vec(),
    ))
}

/// The greatest second coordinate that wins in each column, or why there is none to give.
pub(crate) fn column_edges<'a>(plane: &'a Plane) -> impl Iterator<Item = Result<i128, &'static str>> + 'a {
    (0..plane.size[0]).map(|column| {
        let from_top = (0..plane.size[1]).rev().filter_map(|row| Some((row, plane.outcome(column, row)?)));
        match from_top
            .enumerate()
            .find(|(_, (_, outcome))| matches!(outcome, Outcome::Win | Outcome::Unknown))
        {
            None => Err(NO_WIN),
            Some((_, (_, Outcome::Unknown))) => Err("the cut-off leaves the column unknown"),
            Some((0, _)) => Err(CUT_OFF),
            Some((_, (row, _))) => Ok(plane.origin[1] + row as i128),
        }
    })
}

const NO_WIN: &str = "the column has no win";
const CUT_OFF: &str = "the grid's edge cuts the column off";

fn frontier(solved: &Solved) -> Result<Sequence> {
    if let Solver::Duel(duel) = &solved.solver {
        let edges =
            duel.edge().map(|beaten| if beaten < duel.rules.b { Ok(beaten.into()) } else { Err(CUT_OFF) });
        return edge_sequence(solved, 1, edges);
    }
    let plane = Plane::new(solved, "A frontier")?;
    let mut over = 0;
    for column in 0..plane.size[0] {
        let mut in_play = (0..plane.size[1])
            .filter_map(|row| plane.id(column, row))
            .map(|id| solved.moves(id).map(|moves| !moves.is_empty()));
        if in_play.find(|in_play| *in_play != Ok(false)).transpose()?.is_some() {
            break;
        }
        over += 1;
    }
    edge_sequence(solved, plane.origin[0] + over as i128, column_edges(&plane).skip(over))
}

fn edge_sequence(
    solved: &Solved,
    first: i128,
    edges: impl Iterator<Item = Result<i128, &'static str>>,
) -> Result<Sequence> {
    let (mut terms, mut note) = (Vec::new(), None);
    for (column, edge) in (first..).zip(edges) {
        match edge {
            Ok(_) if terms.len() == MOST_TERMS => bail!(
                "This frontier has more than the limit of {} columns; solve a smaller grid.",
                grouped(MOST_TERMS)
            ),
            Ok(edge) => terms.push(unsigned(edge)?),
            Err(reason) => {
                note = Some(format!("It stops before {} = {column}, where {reason}.", solved.columns[0]));
                break;
            }
        }
    }
    let mut sequence = Sequence::new(unsigned(first)?, terms);
    sequence.note = note;
    Ok(sequence)
}

fn unsigned(number: i128) -> Result<u64> {
    number.try_into().map_err(|_| error!("A sequence holds no negative numbers, and this one would need {number}; shift the game's numbers to start at 0."))
}

fn losing_sequences(solved: &Solved) -> Result<(Sequence, Sequence)> {
    const SUBJECT: &str = "A list of losing pairs";
    solved.require_numbers::<2>(solved.start(), SUBJECT)?;
    let mut pairs = Vec::new();
    for id in solved.losing()? {
        let [x, y] = solved.require_numbers(id, SUBJECT)?;
        pairs.push((unsigned(x.min(y))?, unsigned(x.max(y))?));
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs.retain(|&pair| pair != (0, 0));
    let (smaller, mut larger) = (
        Sequence::new(1, pairs.iter().map(|pair| pair.0)),
        Sequence::new(1, pairs.iter().map(|pair| pair.1)),
    );
    larger.complete_up_to = fully_solved_square(solved).filter(|_| larger.gaps().all(|gap| gap > 0));
    Ok((smaller, larger))
}

/// The start's smaller number, if the table is exactly the rectangle between (0, 0) and the start.
fn fully_solved_square(solved: &Solved) -> Option<u64> {
    let [x, y] = solved.numbers(solved.start())?;
    let cut_off = matches!(&solved.solver, Solver::Plain(plain) if plain.is_cut_off());
    let cells = u128::try_from((x + 1).checked_mul(y + 1)?).ok()?;
    (cells == solved.positions() && !cut_off).then(|| x.min(y).try_into().ok())?
}
