//! The parts of a contest's report.

use super::{Section, Shown, Subject};
use crate::base::{Error, Result, counted, error, grouped, listed};
use crate::contest::solution::ContestSolution;
use crate::contest::{MOST_WORK, Perfect, Quantity, SolvedContest, findings};
use crate::language::Stage;
use crate::language::rules::Rules;
use crate::language::tokens::is_marked;
use crate::language::words::{Bullet, in_one_paragraph};
use crate::view::chart::{Chart, Plays};
use crate::view::display::{paragraph, theorem::rule_list};
use crate::view::normal_form::NormalForm;
use crate::view::seam;
use crate::view::widget::{play_for_payoffs, reveal_payoffs};

/// A report is read at once, so it gives up sooner than `solve` does.
const MOST_POSITIONS: u64 = 1_000_000;
/// A larger tree says less than a policy chart.
const MOST_TREE_NODES: usize = 60;
const LEAST_IN_A_POLICY: usize = 5;
const MOST_PROFILES: usize = 64;
const MOST_OUTCOMES_TOLD: usize = 12;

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
    if is_small || solved.position_nodes().len() < LEAST_IN_A_POLICY {
        return tree();
    }
    solution.policy_chart().or_else(|_| tree())
}

/// With two players or more, where it is small enough to take in.
fn normal_form(solved: &SolvedContest) -> Option<Section> {
    let form = NormalForm::new(solved, MOST_PROFILES)
        .ok()
        .filter(|form| form.players.len() > 1 && form.profiles.len() > 2)?;
    Some(Section { heading: "The normal form", plain: String::new(), markup: form.html() })
}

/// Where ties decide among several.
fn perfect_outcomes(solved: &SolvedContest) -> Option<Section> {
    if solved.notes.telling_ties.is_empty() {
        return None;
    }
    let mut perfect = Perfect::new(solved, MOST_WORK / 20).ok()?;
    let outcomes = perfect.outcomes();
    if outcomes.len() < 2 {
        return None;
    }
    let told = outcomes.iter().take(MOST_OUTCOMES_TOLD).map(|(prospect, line)| {
        Bullet::plain(format!(
            "{}, by the line: {line}",
            Quantity::listed(&perfect.totals.quantities(prospect.total))
        ))
    });
    let points = Vec::from_iter(told);
    let shown = if outcomes.len() > points.len() {
        format!(" Here are the first {}.", points.len())
    } else {
        String::new()
    };
    let opening = format!(
        "As ties are broken in other ways, subgame-perfect play gives {} for {}.{shown}",
        counted(outcomes.len(), "different outcome"),
        listed(&solved.players, "and")
    );
    let plain = format!("{opening} {}", in_one_paragraph(&points));
    Some(Section {
        heading: "Other perfect outcomes",
        plain,
        markup: paragraph(opening) + &rule_list(&points),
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

    fn further_parts(&self) -> Vec<Section> {
        let Ok(ContestSolution { solved, .. }) = &self.0 else { return Vec::new() };
        normal_form(solved).into_iter().chain(perfect_outcomes(solved)).collect()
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
