//! `play` and `reveal`: their data, and what stands in for them where no script runs.

use super::board::{Board, Layout};
use super::page::Widget;
use super::reasons::{Step, steps};
use crate::chart::worksheet;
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
    players: [&'a str; 2],
    /// Where the players have holdings, what the move from each position leaves the other.
    points: Vec<Option<String>>,
    #[serde(flatten)]
    board: &'a Board,
    #[serde(flatten)]
    view: &'a View,
}

#[derive(Serialize)]
#[serde(tag = "view", rename_all = "lowercase")]
enum View {
    /// `verbs` say a move as "you" and as "the machine" make it. `verdicts` has a letter for each move.
    /// `sides` are the players' own names, if they have any.
    Play {
        best: Vec<Option<usize>>,
        verdicts: Vec<String>,
        verbs: [&'static str; 2],
        sides: Option<[String; 2]>,
    },
    Duel,
    /// `quarry` is what the quiz asks for, and `verdict` says who wins.
    Reveal {
        steps: Vec<Step>,
        quarry: &'static str,
        verdict: String,
    },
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
    /// Past 1.5 million moves, or 25,000 positions if they are laid out on a line or a grid. Any
    /// other game carries only what can arise against best play, up to 60,000 positions.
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
    let board = Board::for_play(solved)?;
    let wording = &solved.wording;
    let view = match wording.idiom.holding {
        Some(_) => View::Duel,
        None => View::Play {
            best: board.best_moves(solved)?,
            verdicts: board.verdicts(solved),
            verbs: wording.idiom.verbs,
            sides: wording.has_named_players().then(|| wording.players().map(str::to_owned)),
        },
    };
    widget(solved, &board, &view, &solved.summary())
}

fn reveal(solved: &Solved) -> Result<Widget> {
    let board = Board::whole(solved)?;
    let (steps, verdict) = (steps(solved, &board), solved.verdict());
    let reasons = abridged(&steps, MOST_REASONS_IN_FALLBACK, "\n", |step| step.reason.replace('\n', " "));
    let answer = Vec::from_iter(reasons.lines().map(str::to_owned).chain([verdict.clone()]));
    let quarry = solved.wording.idiom.lost_noun.unwrap_or("lost position");
    widget(solved, &board, &View::Reveal { steps, quarry, verdict }, &answer)
}

/// Each sentence of `answer` is folded away separately if the view goes step by step.
fn widget(solved: &Solved, board: &Board, view: &View, answer: &[String]) -> Result<Widget> {
    let (title, rules) = (&solved.wording.title, &solved.wording.rules);
    let mut fallback = if matches!(board.layout, Layout::Line { .. }) && board.rows <= MOST_ON_A_WORKSHEET {
        worksheet(solved)?.html()?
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
    let holders = board.ids.iter().filter(|_| solved.wording.idiom.holding.is_some());
    let points = holders.map(|&id| solved.points_left(id)).collect();
    Widget::new(
        title,
        rules,
        &fallback,
        &Data { title, rules, players: solved.wording.players(), points, board, view },
    )
}
