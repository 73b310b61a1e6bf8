//! `play` and `reveal`, and what stands in for them where no script runs.

use super::play::{as_list, play};
use super::{Layout, OnPage, Panel, Sheet, Widget, pins, reasons, rollup};
use crate::base::{Result, escaped};
use crate::contest::solution::ContestSolution;
use crate::contest::solved::SolvedContest;
use crate::game::{Solution, Solved};
use crate::view::chart::worksheet;
use crate::view::seam::Payoffs;

const MOST_ON_A_WORKSHEET: usize = 130;

impl<P> Solution<P> {
    /// The game to play in the browser, from any start, against a perfect opponent or another person. The machine
    /// wins fast and loses slowly. At the end come the moves that threw the game away, and a record to
    /// [`mark`](Self::mark). A game with no choices is watched from a start that you pick.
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
    /// other game may have 80,000 positions; past that, one person can play it if so few arise against best play.
    pub fn play(&self) -> Result<Widget> {
        Ok(play_to_win(&self.solved)?.alone())
    }

    /// The backward pass, a step at a time with the reason for each, and a quiz.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = |name| folder.path().join(name);
    /// let fifty = race(50, 1..=10).solve()?;
    /// fifty.reveal()?.save(path("page.html"))?;
    /// assert!(std::fs::read_to_string(path("page.html"))?.contains("39 is a station"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Past 25,000 positions or 1.5 million moves.
    pub fn reveal(&self) -> Result<Widget> {
        Ok(reveal_wins(&self.solved)?.alone())
    }
}

impl<P> ContestSolution<P> {
    /// The contest to play in the browser, with a person or the machine in each seat. The page rolls the dice.
    /// At the end it lists the choices that cost most, and offers a record to [`mark`](Self::mark).
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = |name| folder.path().join(name);
    /// let entry = Contest::tree(choose(0, [("out", pay([0, 2])), ("in", choose(1, [("share", pay([1, 1]))]))])).solve()?;
    /// entry.play()?.save(path("page.html"))?;
    /// assert!(std::fs::read_to_string(path("page.html"))?.contains("Play as B"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If more than 80,000 choices, throws and endings can arise; the error says what size would fit.
    pub fn play(&self) -> Result<Widget> {
        Ok(play_for_payoffs(&self.solved)?.alone())
    }

    /// The [`tree`](Self::tree) rolled up from its leaves, with the reason for each step, and a quiz.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = |name| folder.path().join(name);
    /// let entry = Contest::tree(choose(0, [("out", pay([0, 2])), ("in", choose(1, [("share", pay([1, 1]))]))])).solve()?;
    /// entry.reveal()?.save(path("page.html"))?;
    /// assert!(std::fs::read_to_string(path("page.html"))?.contains("A prefers \\\"in"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the first move has more than 120 branches.
    pub fn reveal(&self) -> Result<Widget> {
        Ok(reveal_payoffs(&self.solved)?.alone())
    }
}

pub(crate) fn play_for_payoffs(solved: &SolvedContest) -> Result<Panel> {
    let game = Payoffs::new(solved);
    as_list(&game, rules_in_markup(&game)?)
}

pub(crate) fn reveal_payoffs(solved: &SolvedContest) -> Result<Panel> {
    let game = Payoffs::new(solved);
    rollup::lesson(&game)?.panel(&game, rules_in_markup(&game)?)
}

pub(crate) fn reveal_wins(solved: &Solved) -> Result<Panel> {
    if let Some(game) = solved.as_heaps().filter(|_| solved.refuse_misere().is_ok()) {
        let opening = format!(
            "<p><strong>{}</strong></p><p>{}</p>",
            escaped(&solved.wording.title),
            escaped(&solved.wording.rules)
        );
        return pins::lesson(solved, game)?.panel(solved, opening);
    }
    let lesson = reasons::lesson(solved)?;
    lesson.panel(solved, static_view(solved, &lesson.sheet, &lesson.layout)?)
}

/// A game on one or two numbers is laid out whole.
pub(crate) fn play_to_win(solved: &Solved) -> Result<Panel> {
    if let Some(game) = solved.as_heaps().filter(|_| solved.refuse_misere().is_ok()) {
        let pins = pins::Pins::new(solved, game)?;
        return play(solved, rules_in_markup(solved)?, &Sheet::default(), &Layout::List, None, Some(pins));
    }
    let start = solved.start();
    if solved.given.pictures || (solved.numbers::<1>(start).is_none() && solved.numbers::<2>(start).is_none())
    {
        return as_list(solved, rules_in_markup(solved)?);
    }
    let sheet = Sheet::whole(solved)?;
    let layout = Layout::new(solved, &sheet);
    play(solved, static_view(solved, &sheet, &layout)?, &sheet, &layout, None, None)
}

/// A worksheet for a short line of numbers, and otherwise the rules.
fn static_view(solved: &Solved, sheet: &Sheet, layout: &Layout) -> Result<String> {
    if matches!(layout, Layout::Line { .. }) && sheet.rows <= MOST_ON_A_WORKSHEET {
        return worksheet(solved)?.html();
    }
    rules_in_markup(solved)
}

fn rules_in_markup(game: &dyn OnPage) -> Result<String> {
    let choice = game.openings_in_words()?.map(|sentence| format!(" {sentence}"));
    let rules = game.rules_text().to_owned() + &choice.unwrap_or_default();
    Ok(format!("<p><strong>{}</strong></p><p>{}</p>", escaped(game.title()), escaped(&rules)))
}
