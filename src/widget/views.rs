//! `play` and `reveal`: their data, and what stands in for them where no script runs.

use super::board::{Board, Layout};
use super::page::Widget;
use super::reasons::{Step, steps};
use crate::error::Result;
use crate::solve::{Solution, Solved};
use crate::text::{abridged, escaped};
use serde::Serialize;

const MOST_ON_A_WORKSHEET: usize = 130;
const MOST_REASONS_IN_FALLBACK: usize = 40;

#[derive(Serialize)]
struct Data<'a> {
    title: &'a str,
    rules: &'a str,
    #[serde(flatten)]
    board: &'a Board,
    #[serde(flatten)]
    view: &'a View,
}

#[derive(Serialize)]
#[serde(tag = "view", rename_all = "lowercase")]
enum View {
    /// `verbs` say a move as "you" and as "the machine" make it. `verdicts` has a letter for each move.
    Play { best: Vec<Option<usize>>, verdicts: Vec<String>, verbs: [&'static str; 2] },
    /// `points` are what the attack from each position leaves the defender.
    Duel { points: Vec<Option<String>> },
    /// `quarry` is what the quiz asks for.
    Reveal { steps: Vec<Step>, quarry: &'static str },
}

impl<P> Solution<P> {
    /// A perfect opponent to play in the browser. It wins fast and loses slowly, and afterwards
    /// names the move that threw the game away. For Attrition: pick a start and watch the duel.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("play.html");
    /// race(21, 1..=3).solve()?.play()?.save(&path)?;
    /// assert!(std::fs::read_to_string(path)?.contains("<title>Race to 21</title>"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Past 25,000 positions or 1.5 million moves.
    pub fn play(&self) -> Result<Widget> {
        play(&self.solved)
    }

    /// The backward pass, a step at a time with the reason for each, and a quiz.
    ///
    /// # Errors
    /// Past 25,000 positions or 1.5 million moves.
    pub fn reveal(&self) -> Result<Widget> {
        reveal(&self.solved)
    }
}

fn play(solved: &Solved) -> Result<Widget> {
    let board = Board::new(solved)?;
    let verbs = match solved.heaps() {
        Some(heaps) if heaps.is_race() => ["say", "says"],
        Some(_) => ["leave", "leaves"],
        None => ["move to", "moves to"],
    };
    let view = if solved.is_duel() {
        View::Duel { points: board.ids.iter().map(|&id| solved.points_left(id)).collect() }
    } else {
        View::Play { best: board.best_moves(solved)?, verdicts: board.verdicts(solved), verbs }
    };
    widget(solved, &board, &view, &solved.summary())
}

fn reveal(solved: &Solved) -> Result<Widget> {
    let board = Board::new(solved)?;
    let steps = steps(solved, &board);
    let reasons = abridged(&steps, MOST_REASONS_IN_FALLBACK, "\n", |step| step.reason.replace('\n', " "));
    let quarry = if solved.is_race() { "station" } else { "lost position" };
    widget(
        solved,
        &board,
        &View::Reveal { steps, quarry },
        &reasons.lines().map(str::to_owned).collect::<Vec<_>>(),
    )
}

/// Each sentence of `answer` is folded away separately if the view goes step by step.
fn widget(solved: &Solved, board: &Board, view: &View, answer: &[String]) -> Result<Widget> {
    let (title, rules) = (&solved.title, &solved.rules);
    let mut fallback = if matches!(board.layout, Layout::Line) && board.rows <= MOST_ON_A_WORKSHEET {
        solved.worksheet()?.html()?
    } else {
        let openings = solved.moves(solved.start())?;
        let choice = if openings.len() > 1 {
            format!(" The first player may {}.", solved.moving(solved.start(), &openings))
        } else {
            String::new()
        };
        format!("<p><strong>{}</strong></p><p>{}{}</p>", escaped(title), escaped(rules), escaped(&choice))
    };
    let folded = |summary: &str, text: &str| {
        format!("<details><summary>{summary}</summary><p>{}</p></details>", escaped(text))
    };
    match view {
        View::Reveal { .. } => fallback.extend(answer.iter().enumerate().map(|(index, reason)| {
            folded(if index == 0 { "Show the first step" } else { "Show the next step" }, reason)
        })),
        _ => fallback += &folded("Show the answer", &answer.join(" ")),
    }
    Widget::new(title, rules, &fallback, &Data { title, rules, board, view })
}
