//! The parts of the report on a game that is won or lost.

use super::numbers::{AnyNumbers, solve};
use super::theorem::{answer_by_proof, theorem_or_pattern};
use super::{Section, Shown, Subject};
use crate::base::{Error, Result, joined};
use crate::game::Solution;
use crate::language::moves::MoveLister;
use crate::language::region::Region;
use crate::language::rules::Rules;
use crate::language::tokens::is_marked;
use crate::language::words::position_label;
use crate::proof::theorem::{Standing, Theorem};
use crate::view::chart::Chart;
use crate::view::widget::{play_to_win, reveal_wins};
use std::cell::OnceCell;

/// Up to this many positions below the start are solved too, so that the views have no gaps.
const MOST_FILLED: u64 = 25_000;
/// A staircase reaches the start if it can, within these.
const SIDES: [u64; 2] = [40, 200];

pub(super) struct MovesReport {
    rules: Rules,
    mover: MoveLister,
    start: Vec<u64>,
    solution: Result<Solution<AnyNumbers>>,
    /// The game from its usual start, for a view that cannot hold the stated one.
    smaller: OnceCell<Option<(Vec<u64>, Solution<AnyNumbers>)>>,
    theorem: OnceCell<Option<Theorem>>,
}

impl MovesReport {
    pub fn new(rules: &Rules, mover: &MoveLister) -> Result<Self> {
        let start = mover.book.start.clone().map_or_else(|| mover.usual_start(), Ok)?;
        let solution = solve_from(rules, mover, &start);
        let moves = Self {
            rules: rules.clone(),
            mover: mover.clone(),
            start,
            solution,
            smaller: OnceCell::new(),
            theorem: OnceCell::new(),
        };
        match &moves.solution {
            Err(error) if is_marked(error) || (moves.smaller().is_none() && moves.proved().is_none()) => {
                Err(error.clone())
            }
            _ => Ok(moves),
        }
    }

    fn smaller(&self) -> Option<&(Vec<u64>, Solution<AnyNumbers>)> {
        let solved = || {
            let start = self.mover.usual_start().ok().filter(|usual| *usual != self.start)?;
            solve_from(&self.rules, &self.mover, &start).ok().map(|solution| (start, solution))
        };
        self.smaller.get_or_init(solved).as_ref()
    }

    /// The outcome of a search for a proof, if the rules are linear.
    fn attempt(&self) -> Option<&Theorem> {
        let is_linear = self.mover.book.nonlinear_line().is_none();
        self.theorem.get_or_init(|| is_linear.then(|| self.rules.prove().ok()).flatten()).as_ref()
    }

    fn proved(&self) -> Option<&Theorem> {
        self.attempt().filter(|theorem| theorem.is_proved())
    }

    /// A view from the start, or failing that from a smaller one.
    fn view(&self, view: impl Fn(&Solution<AnyNumbers>) -> Result<Shown>) -> Result<Shown> {
        self.solution.as_ref().map_err(Error::clone).and_then(&view).or_else(|error| {
            let (start, solution) = self.smaller().ok_or(error.clone())?;
            let [stated, usual] = [&self.start, start].map(|position| position_label(position));
            let note = format!("The game from {stated} is too large to show, so here it is from {usual}.");
            Ok(view(solution).map_err(|_| error)?.after(&note))
        })
    }

    fn staircase(&self) -> Result<Chart> {
        let side = |axis| self.mover.highest_reached(axis).min(SIDES[0]).max(self.start[axis]).min(SIDES[1]);
        let corner = [side(0), side(1)];
        let solution = solve(&self.rules, Region::up_to(&self.mover, &corner)?)?;
        let mut chart = solution.staircase()?.title("").size(600, 560);
        // Play may stray past the corner, but only a race, which starts low, is worth following there.
        if self.start.iter().any(|&number| number > 1) {
            chart = chart.x_range(..=corner[0]).y_range(..=corner[1]);
        }
        let pattern = solution.frontier().map(|frontier| frontier.pattern());
        Ok(match pattern {
            Ok(pattern) if pattern.slope().is_some() => chart.overlay(&pattern),
            _ => chart,
        })
    }

    /// The smallest positions, in a strip or in slices. It waits for no proof.
    fn glimpse(&self) -> Result<Shown> {
        Shown::chart(&Theorem::new(&self.mover, None, Standing::Unproved(String::new())).chart()?)
    }
}

/// Of the finished positions beyond all play, only the first is drawn.
fn ladder(solution: &Solution<AnyNumbers>) -> Result<Shown> {
    let mut chart = solution.ladder()?.title("").subtitle("");
    let solved = &solution.solved;
    let rows = Vec::from_iter(solved.rows()?);
    let last_in_play = rows.iter().rposition(|&id| solved.move_count(id).is_ok_and(|moves| moves > 0));
    if let Some(&[finish, _, ..]) = last_in_play.map(|last| &rows[last + 1..]) {
        chart = chart.x_range(..=solution.position(finish).as_ref()[0]);
    }
    Shown::chart(&chart)
}

fn solve_from(rules: &Rules, mover: &MoveLister, start: &[u64]) -> Result<Solution<AnyNumbers>> {
    let below = start.iter().fold(1_u64, |count, number| count.saturating_mul(number.saturating_add(1)));
    let region = if start.len() <= 2 && below <= MOST_FILLED {
        Region::up_to(mover, start)?.starting_at(start)
    } else {
        Region::reached_from(mover, start)
    };
    solve(rules, region)
}

impl Subject for MovesReport {
    fn answer(&self) -> Result<[String; 2]> {
        let [verdict, mut details] = match &self.solution {
            Ok(solution) => {
                let summary = solution.solved.summary();
                [summary[0].clone(), summary[1..].join(" ")]
            }
            Err(error) => answer_by_proof(self.proved().ok_or(error.clone())?, &self.start, error)?,
        };
        if self.mover.book.start.is_none() {
            details +=
                &format!(" To begin elsewhere, add a line like “start {}”.", joined(&self.start, ", "));
        }
        Ok([verdict, details])
    }

    fn picture(&self) -> Option<Result<Shown>> {
        Some(match self.start.len() {
            1 => self.view(ladder).or_else(|_| self.glimpse()),
            2 => self.staircase().and_then(|chart| Shown::chart(&chart)).or_else(|_| self.glimpse()),
            _ => self.glimpse(),
        })
    }

    fn seeks_theorem(&self) -> bool {
        true
    }

    fn theorem(&self) -> Option<Section> {
        Some(theorem_or_pattern(&self.rules, &self.mover, self.attempt()))
    }

    fn play(&self) -> Option<Result<Shown>> {
        Some(self.view(|solution| play_to_win(&solution.solved).map(Shown::panel)))
    }

    fn reveal(&self) -> Option<Result<Shown>> {
        Some(self.view(|solution| reveal_wins(&solution.solved).map(Shown::panel)))
    }
}
