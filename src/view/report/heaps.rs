//! The parts of the report on heaps that split.

use super::{Section, Shown, Subject};
use crate::base::Result;
use crate::game::Solution;
use crate::language::moves::MoveLister;
use crate::language::rules::Rules;
use crate::proof::theorem::Theorem;
use crate::view::display::theorem::{grounds, headline};
use crate::view::widget::{play_to_win, reveal_wins};

const USUAL_START: u64 = 20;
/// With no period to fold them by, so many values are drawn.
const DRAWN: u64 = 200;

pub(super) struct HeapsReport {
    rules: Rules,
    has_start: bool,
    solution: Solution<Vec<u64>>,
    /// The same from the usual start, for a page that cannot hold the stated one.
    smaller: Solution<Vec<u64>>,
    theorem: Theorem,
}

impl HeapsReport {
    pub fn new(rules: &Rules, mover: &MoveLister) -> Result<Self> {
        let solve = |start: Vec<u64>| rules.splitting(start).briefly().solve();
        let smaller = solve(vec![USUAL_START])?;
        let solution = mover.book.start.clone().map_or(Ok(smaller.clone()), solve)?;
        let theorem = Theorem::of_heaps(mover, || solution.grundy_pattern())?;
        Ok(Self { rules: rules.clone(), has_start: mover.book.start.is_some(), solution, smaller, theorem })
    }
}

impl Subject for HeapsReport {
    fn answer(&self) -> Result<[String; 2]> {
        let advice =
            if self.has_start { "" } else { "To begin elsewhere, add a line like “start 5, 7”." };
        Ok([self.solution.solved.verdict(), advice.to_owned()])
    }

    fn picture(&self) -> Option<Result<Shown>> {
        let unfolded = || {
            self.rules
                .splitting([DRAWN])
                .briefly()
                .solve()?
                .grundy_chart()
                .map(|chart| chart.title("").subtitle(""))
        };
        let chart = if self.theorem.is_proved() { self.theorem.chart() } else { unfolded() };
        self.solution.solved.refuse_misere().ok().map(|()| chart.and_then(|chart| Shown::chart(&chart)))
    }

    fn seeks_theorem(&self) -> bool {
        true
    }

    fn theorem(&self) -> Option<Section> {
        let heading = if self.theorem.is_proved() { "The theorem" } else { "No theorem" };
        Some(Section {
            heading,
            plain: self.theorem.to_string(),
            markup: headline(&self.theorem) + &grounds(&self.theorem),
        })
    }

    fn play(&self) -> Option<Result<Shown>> {
        let view = |solution: &Solution<_>| play_to_win(&solution.solved).map(Shown::panel);
        let note = format!("That start is too large to show, so here is a heap of {USUAL_START}.");
        Some(view(&self.solution).or_else(|_| Ok(view(&self.smaller)?.after(&note))))
    }

    fn reveal(&self) -> Option<Result<Shown>> {
        Some(reveal_wins(&self.solution.solved).map(Shown::panel))
    }
}
