//! The data of `reveal`: steps, each with its reason and perhaps a question.

use super::{Badge, Layout, Panel, Sheet, Still, folded};
use crate::base::{Result, abridged};
use crate::view::seam::SolvedGame;
use serde::Serialize;

const MOST_REASONS_IN_FALLBACK: usize = 40;

#[derive(Serialize)]
pub(super) struct LessonStep {
    pub reason: String,
    pub decided: Vec<usize>,
    /// Asked before the step is shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quiz: Option<Quiz>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Quiz {
    pub question: String,
    /// Said of a wrong `{guess}`.
    pub refusal: String,
    /// Said of a `{guess}` that names nothing.
    pub unheard_of: &'static str,
    pub answers: Vec<Pick>,
    /// Offered as buttons, where the layout has nothing else to pick.
    pub candidates: Vec<Pick>,
}

#[derive(Serialize)]
pub(super) struct Pick {
    pub position: usize,
    /// Stands in place of the position's label.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

pub(super) struct Lesson {
    pub sheet: Sheet,
    pub layout: Layout,
    pub steps: Vec<LessonStep>,
    /// Follows the last step.
    pub conclusion: String,
}

#[derive(Serialize)]
#[serde(tag = "view", rename = "reveal")]
struct Reveal<'a> {
    steps: &'a [LessonStep],
    conclusion: &'a str,
    legend: Vec<Badge>,
}

/// Stands on each side of the index of a position that a sentence shows as its picture.
pub(super) const PICTURED: char = '\u{e000}';

impl Lesson {
    fn without_pictures(&self, sentence: &str) -> String {
        let label = |piece: &str| self.sheet.labels.get(piece.parse::<usize>().ok()?).map(String::as_str);
        let pieces = sentence.split(PICTURED).enumerate();
        pieces
            .map(|(index, piece)| if index % 2 == 1 { label(piece).unwrap_or(piece) } else { piece })
            .collect()
    }

    /// Where no script runs, the `opening` markup is followed by the steps, each folded away.
    pub fn panel(&self, game: &dyn SolvedGame, opening: String) -> Result<Panel> {
        let reasons = abridged(&self.steps, MOST_REASONS_IN_FALLBACK, "\n", |step| {
            self.without_pictures(&step.reason).replace('\n', " ")
        });
        let mut steps = String::new();
        for (index, reason) in reasons.lines().chain([self.conclusion.as_str()]).enumerate() {
            steps += &folded(if index == 0 { "Show the first step" } else { "Show the next step" }, reason);
        }
        let view = Reveal { steps: &self.steps, conclusion: &self.conclusion, legend: self.sheet.legend() };
        Panel::new(game, Still { opening, steps }, &self.sheet, &self.layout, &view)
    }
}
