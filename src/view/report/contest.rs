//! The parts of a contest's report.

use super::{Section, Shown, Subject};
use crate::base::{Error, Result, error, grouped};
use crate::contest::solution::ContestSolution;
use crate::contest::{SolvedContest, findings};
use crate::language::Stage;
use crate::language::rules::Rules;
use crate::language::tokens::is_marked;
use crate::view::chart::{Chart, Plays};
use crate::view::seam;
use crate::view::widget::{play_for_payoffs, reveal_payoffs};

/// A report is read at once, so it gives up sooner than `solve` does.
const MOST_POSITIONS: u64 = 1_000_000;
/// A larger tree says less than a policy chart.
const MOST_TREE_NODES: usize = 60;
const LEAST_IN_A_POLICY: usize = 5;
const POSITIONS_SAMPLED: usize = 100;

pub(super) struct ContestReport<P>(pub Result<ContestSolution<P>>);

impl ContestReport<Stage> {
    pub fn new(rules: &Rules) -> Result<Self> {
        let mut contest = rules.contest().limit(MOST_POSITIONS);
        contest.blame = too_large;
        match contest.solve() {
            Err(mistake) if is_marked(&mistake) => Err(mistake),
            solution => Ok(Self(solution)),
        }
    }
}

/// A stage that grows for ever is a mistake, and one that is only large is not.
fn too_large(stage: &Stage, _: Error) -> Error {
    let excess =
        format!("This contest outgrows a report, whose limit is {} positions", grouped(MOST_POSITIONS));
    if stage.has_run_away() {
        return stage
            .blame(error!("{excess}, and play was still going on at {stage}; {}.", Stage::RUNAWAY_CURE));
    }
    error!("{excess}; use smaller numbers, or solve it with .contest().solve()?.")
}

/// The whole tree if it is small; or else the policy; or else the first moves.
fn best_picture<P>(solution: &ContestSolution<P>) -> Result<Chart> {
    let plays = Plays::for_a_figure(&seam::Payoffs::new(&solution.solved));
    let mut depths =
        Vec::from_iter(plays.iter().flat_map(|plays| &plays.nodes).map(|node| node.place.0 as u64));
    depths.sort_unstable();
    let too_deep = depths.get(MOST_TREE_NODES);
    let tree = || too_deep.map_or_else(|| solution.tree(), |depth| solution.tree_to((depth - 1).max(1)));
    let is_small = too_deep.is_none() && plays.is_ok_and(|plays| !plays.is_cut);
    let solved = &solution.solved;
    if is_small || solved.position_nodes().len() < LEAST_IN_A_POLICY || waits_on_chance(solved) {
        return tree();
    }
    solution.policy_chart().or_else(|_| tree())
}

/// Whether a best choice turns on a throw that is no part of its position, which a policy chart cannot show.
fn waits_on_chance(solved: &SolvedContest) -> bool {
    solved.position_nodes().iter().take(POSITIONS_SAMPLED).any(|&position| {
        let played = |node| solved.played_edge(node).map(|index| solved.choice_name(node, index));
        let choices = Vec::from_iter(solved.first_choices(position).into_iter().map(played));
        choices.iter().any(|choice| *choice != choices[0])
    })
}

impl<P> Subject for ContestReport<P> {
    fn answer(&self) -> Result<[String; 2]> {
        // A count of stages would mislead, as most of the choices may be nested in them.
        let sentences = findings(&self.0.as_ref().map_err(Error::clone)?.solved);
        let (play_and_payoffs, rest) = sentences.split_at(sentences.len().min(2));
        Ok([play_and_payoffs.join(" "), rest.join(" ")])
    }

    fn picture(&self) -> Option<Result<Shown>> {
        Some(best_picture(self.0.as_ref().ok()?).and_then(|chart| Shown::chart(&chart)))
    }

    fn seeks_theorem(&self) -> bool {
        false
    }

    fn theorem(&self) -> Option<Section> {
        None
    }

    fn play(&self) -> Option<Result<Shown>> {
        Some(play_for_payoffs(&self.0.as_ref().ok()?.solved).map(Shown::panel))
    }

    fn reveal(&self) -> Option<Result<Shown>> {
        Some(reveal_payoffs(&self.0.as_ref().ok()?.solved).map(Shown::panel))
    }
}
