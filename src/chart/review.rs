//! A played game, judged move by move.

use super::axes::{Axis, Frame};
use super::figure::Chart;
use super::scene::{ACCENT, INK, LOST, MARGIN, MUTED, PAPER, Scene, Style, WON};
use crate::error::{Result, bail, debug_as_display};
use crate::rules::Outcome;
use crate::rules::coordinates::Cell;
use crate::solve::engine::Id;
use crate::solve::{Solution, Solved, Verdict};
use crate::table::{DataFrame, Kind, frame};
use crate::text::{grouped, listed};
use std::fmt;

const MOST_POSITIONS: usize = 2001;
const PLAYERS: [&str; 2] = ["A", "B"];

/// A played game between A, who moved first, and B. Made by [`Solution::review`].
#[derive(Clone)]
pub struct Review {
    table: DataFrame,
    chart: Chart,
    blunders: Vec<u64>,
    sentence: String,
}

impl Review {
    /// One row a move: its `number`, the `player`, `from`, `to`, the mover's outcome `before` and
    /// `after` it, and a `verdict`.
    pub fn table(&self) -> DataFrame {
        self.table.clone()
    }

    /// Who was winning after each move. A blunder reaches or crosses the centre line.
    pub fn chart(&self) -> Chart {
        self.chart.clone()
    }

    /// The numbers, from 1, of the moves that made the mover's outcome worse.
    pub fn blunders(&self) -> Vec<u64> {
        self.blunders.clone()
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

debug_as_display!(Review);

impl<P> Solution<P> {
    /// Judges a played game, given as its positions from the first on.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let review = race(21, 1..=3).solve()?.review([0, 1, 3, 6, 9, 10, 13])?;
    /// assert_eq!(review.blunders(), [3]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a move is illegal, the error names it and the legal ones.
    pub fn review(&self, positions: impl IntoIterator<Item = P>) -> Result<Review> {
        let found = positions.into_iter().take(MOST_POSITIONS + 1).map(|position| self.find(&position));
        review(&self.solved, &legal_line(&self.solved, found.collect())?)
    }
}

fn legal_line(solved: &Solved, found: Vec<Result<Id, String>>) -> Result<Vec<Id>> {
    if !(2..=MOST_POSITIONS).contains(&found.len()) {
        bail!(
            "A review needs 2 to {} positions; list the game's first position, then each one moved to.",
            grouped(MOST_POSITIONS)
        );
    }
    let mut line = vec![found[0].clone().map_err(|label| solved.outside(&label))?];
    for (number, next) in found.into_iter().enumerate().skip(1) {
        let from = line[number - 1];
        match next {
            Ok(next) if solved.can_move(from, next)? => line.push(next),
            illegal => {
                let legal = solved.moves(from)?;
                let to = illegal.map_or_else(|label| label, |next| solved.name(next));
                let cure = if legal.is_empty() {
                    "play stops there, so end the list with it".to_owned()
                } else {
                    format!("{} could only {}", PLAYERS[(number - 1) % 2], solved.entering(from, &legal))
                };
                bail!("Move {number}, from {} to {to}, is illegal; {cure}.", solved.name(from));
            }
        }
    }
    Ok(line)
}

fn review(solved: &Solved, line: &[Id]) -> Result<Review> {
    let kind = solved.position_kind();
    let names = [
        ("number", Kind::Unsigned),
        ("player", Kind::Text),
        ("from", kind),
        ("to", kind),
        ("before", Kind::Text),
        ("after", Kind::Text),
        ("verdict", Kind::Text),
    ];
    let mut columns = Vec::from(names.map(|(name, kind)| (name, Vec::new(), kind)));
    let mut blunders = Vec::new();
    let mut told = Vec::new();
    let mut unjudged = Vec::new();
    for (index, step) in line.windows(2).enumerate() {
        let (number, player) = (index as u64 + 1, PLAYERS[index % 2]);
        let (before, after) = (solved.outcome(step[0]), solved.outcome(step[1]).flipped());
        let verdict = solved.judge(step[0], step[1]);
        if verdict == Verdict::Blunder {
            blunders.push(number);
            told.push(format!(
                "move {number} ({player} went to {}, but could {} and {before})",
                solved.name(step[1]),
                solved.moving(step[0], &solved.good_moves(step[0])?)
            ));
        } else if verdict == Verdict::Unknown {
            unjudged.push(number);
        }
        let word = |text: &str| Cell::Text(text.to_owned());
        let row = [
            Cell::Unsigned(number),
            word(player),
            solved.position_cell(step[0], kind)?,
            solved.position_cell(step[1], kind)?,
            word(before.name()),
            word(after.name()),
            word(verdict.name()),
        ];
        columns.iter_mut().zip(row).for_each(|(column, cell)| column.1.push(cell));
    }
    let mut sentence = match told.len() {
        0 if unjudged.is_empty() => "Neither player threw anything away.".to_owned(),
        0 => "No move is known to be a blunder.".to_owned(),
        1 => format!("One blunder: {}.", told[0]),
        count => format!("{count} blunders: {}.", listed(told, "and")),
    };
    for remark in gaps_in_record(solved, line, &unjudged)? {
        sentence += &format!(" {remark}");
    }
    Ok(Review {
        table: frame(columns)?,
        chart: chart(solved, line, &blunders, &sentence),
        blunders,
        sentence,
    })
}

/// What the review does not cover of a whole game.
fn gaps_in_record(solved: &Solved, line: &[Id], unjudged: &[u64]) -> Result<Vec<String>> {
    let mut remarks = Vec::new();
    if !unjudged.is_empty() {
        let moves = if unjudged.len() == 1 { "Move" } else { "Moves" };
        remarks.push(format!("{moves} {} cannot be judged; widen .within(…).", listed(unjudged, "and")));
    }
    let first = line[0];
    // Attrition is played from any start on its grid.
    if first != solved.start() && !solved.is_duel() {
        remarks.push(format!(
            "The game began at {}, not at the start; if that was the first move, put {} in front.",
            solved.name(first),
            solved.name(solved.start())
        ));
    }
    let last = line[line.len() - 1];
    if solved.is_outside(last) || solved.move_count(last)? > 0 {
        remarks.push(format!("It is unfinished, at {}.", solved.name(last)));
    }
    Ok(remarks)
}

fn chart(solved: &Solved, line: &[Id], blunders: &[u64], sentence: &str) -> Chart {
    let mut scene =
        Scene::new(860.0, 400.0, format!("{}: who was winning after each move. {sentence}", solved.title));
    let top = scene.heading(
        &format!("{}: who was winning", solved.title),
        "The further from the centre line, the sooner the win.",
    );
    let ticks = vec![(0.65, "A wins".to_owned()), (0.0, "neither".to_owned()), (-0.65, "B wins".to_owned())];
    let y = Axis { name: "with best play from there".to_owned(), low: -1.25, high: 1.25, ticks };
    let frame = Frame::new(&scene, top, MARGIN, Axis::integers("moves made", 0, line.len()), y);
    let remaining: Vec<Option<u64>> =
        line.iter().map(|&id| solved.exact_remoteness(id).ok().flatten()).collect();
    let longest = remaining.iter().flatten().copied().max().unwrap_or(0).max(1);
    let height = |index: usize| {
        let size = 1.0 - 0.7 * remaining[index].unwrap_or(longest) as f64 / longest as f64;
        match (solved.outcome(line[index]), index % 2) {
            (Outcome::Win, 0) | (Outcome::Loss, 1) => size,
            (Outcome::Win | Outcome::Loss, _) => -size,
            _ => 0.0,
        }
    };
    let at = |index: usize| frame.at(index as f64, height(index));
    scene.rect(frame.top_left, frame.at(frame.x.high, 0.0), WON);
    scene.line([frame.at(frame.x.low, 0.0), frame.at(frame.x.high, 0.0)], 1.5, MUTED);
    scene.line((0..line.len()).map(at).collect::<Vec<_>>(), 2.0, LOST);
    for &number in blunders {
        let (from, to) = (at(number as usize - 1), at(number as usize));
        scene.line([from, to], 4.5, ACCENT);
        if frame.cell().0 > 30.0 {
            scene.text(
                ((from.0 + to.0) / 2.0 + 12.0, (from.1 + to.1) / 2.0 + (from.1 - to.1).signum() * 18.0),
                "blunder",
                Style::new(14.0, ACCENT).bold().left(),
            );
        }
    }
    let label = Style::new(13.0, INK);
    for (index, &id) in line.iter().enumerate() {
        let ((x, y), name) = (
            at(index),
            if solved.outcome(id) == Outcome::Unknown { "?".to_owned() } else { solved.name(id) },
        );
        scene.ring((x, y), (frame.cell().0 * 0.3).clamp(1.5, 5.0), PAPER, LOST);
        if label.width(&name) + 4.0 <= frame.cell().0 {
            scene.text((x, y + if height(index) < 0.0 { 16.0 } else { -16.0 }), name, label);
        }
    }
    frame.draw(&mut scene);
    scene.into()
}
