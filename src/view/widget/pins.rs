//! `play` and `reveal` for heaps that split. Their positions are too many to list, so a page gets each single heap's
//! value and moves, and adds up a position itself.

use super::kinds::appraised;
use super::{Actor, Badge, Layout, Lesson, LessonStep, MoveNote, Pick, PositionNote, Quiz, Sheet};
use crate::base::{Result, abridged, bail, error, grouped, joined, listed};
use crate::game::{Judgement, Outcome, Solved, SumOfHeaps};
use serde::Serialize;
use std::collections::BTreeSet;

const MOST_PINS: u64 = 200;
const MOST_OPTIONS: usize = 100_000;
const MOST_REVEALED: u64 = 120;
const MOST_OPTIONS_TOLD: usize = 12;

/// `Pins` in `script/pins.js` is its other half.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Pins {
    rows: Vec<u64>,
    /// For each single heap.
    values: Vec<u64>,
    options: Vec<Vec<Vec<u64>>>,
    /// On a position that is won, lost and over.
    position_notes: [PositionNote; 3],
    /// On a move that keeps a win, throws it away, and is made when the game is lost.
    move_notes: [MoveNote; 3],
}

impl Pins {
    pub fn new(solved: &Solved, game: &dyn SumOfHeaps) -> Result<Self> {
        let rows = game.heaps(solved.start());
        let too_large = || {
            error!(
                "A page holds up to {MOST_PINS} pins, with {} moves among the single rows; start from fewer.",
                grouped(MOST_OPTIONS)
            )
        };
        if rows.iter().try_fold(MOST_PINS, |room, &row| room.checked_sub(row)).is_none() {
            return Err(too_large());
        }
        let heaps = 0..=rows.last().copied().unwrap_or(0);
        let options: Vec<_> = heaps.clone().map(|heap| game.options(heap)).collect::<Result<_>>()?;
        if options.iter().map(Vec::len).sum::<usize>() > MOST_OPTIONS {
            return Err(too_large());
        }
        let position_note = |(outcome, mover)| appraised(outcome, mover, solved.wording.idiom);
        let move_note = |judgement: Judgement| MoveNote {
            swaps: true,
            verdict: judgement.name(),
            is_good: judgement.is_good(),
            worth: Some(if judgement.is_good() { "wins" } else { "loses" }.to_owned()),
            ..MoveNote::default()
        };
        Ok(Self {
            values: heaps.map(|heap| solved.grundy(heap.into())).collect::<Result<_>>()?,
            rows,
            options,
            position_notes: [
                (Outcome::Win, Actor::Seat(0)),
                (Outcome::Loss, Actor::Seat(0)),
                (Outcome::Loss, Actor::Nobody),
            ]
            .map(position_note),
            move_notes: [Judgement::KeepsWin, Judgement::Blunder, Judgement::AlreadyLost].map(move_note),
        })
    }
}

/// A step for each single heap, whose value is the mex of its options' values.
pub(super) fn lesson(solved: &Solved, game: &dyn SumOfHeaps) -> Result<Lesson> {
    let last = game.heaps(solved.start()).last().copied().unwrap_or(0).min(MOST_REVEALED);
    let mut sheet = Sheet::default();
    (sheet.rows, sheet.start) = (last as usize + 1, last as usize);
    let mut steps = Vec::new();
    for heap in 0..=last {
        let (value, options) = (solved.grundy(heap.into())?, game.options(heap)?);
        if options.len() > MOST_OPTIONS {
            bail!("A heap of {heap} has too many moves to go through; use grundy_values().");
        }
        let worths =
            options.iter().map(|parts| parts.iter().map(|&part| solved.grundy(part.into())).collect());
        let worths: Vec<Vec<u64>> = worths.collect::<Result<_>>()?;
        let total = |worths: &Vec<u64>| worths.iter().fold(0, |total, worth| total ^ worth);
        let told = |(parts, worths): &(&Vec<u64>, &Vec<u64>)| match parts.len() {
            0 => "nothing (0)".to_owned(),
            1 => format!("{} ({})", parts[0], worths[0]),
            _ => format!("{} ({} = {})", listed(*parts, "and"), joined(*worths, " ⊕ "), total(worths)),
        };
        let moves = abridged(&Vec::from_iter(options.iter().zip(&worths)), MOST_OPTIONS_TOLD, "; ", told);
        let reached = joined(BTreeSet::from_iter(worths.iter().map(total)), ", ");
        let (opening, reason) = if options.is_empty() {
            (String::new(), format!("From {heap} there is no move, so its value is 0."))
        } else {
            let opening = format!("From {heap} you can leave these, with their values: {moves}.");
            (
                opening.clone(),
                format!("{opening} The least number missing from {{{reached}}}, their mex, is {value}."),
            )
        };
        let quiz = (!options.is_empty() && options.len() <= MOST_OPTIONS_TOLD).then(|| Quiz {
            question: format!("{opening} What is the value of {heap}? Type it."),
            refusal: format!(
                "No, it is not {{guess}}. {opening} Which is the least number that is not among them?"
            ),
            unheard_of: "No, it is not {guess}. Type the least number that no move gives.",
            answers: vec![Pick { position: heap as usize, name: Some(value.to_string()) }],
            candidates: Vec::new(),
        });
        let mark = Badge {
            tone: Outcome::won_if(value > 0).name(),
            badge: value.to_string(),
            meaning: reason.clone(),
        };
        let note = PositionNote { mark: Some(mark), detail: "{meaning}", ..PositionNote::default() };
        sheet.push(heap.to_string(), note, Vec::new())?;
        steps.push(LessonStep { reason, decided: vec![heap as usize], quiz });
    }
    let conclusion = format!(
        "Heaps side by side are worth their values added in binary with no carrying (⊕), and the mover loses where that gives 0. {}",
        solved.verdict()
    );
    Ok(Lesson { layout: Layout::Line { order: (0..sheet.rows).collect() }, sheet, steps, conclusion })
}
