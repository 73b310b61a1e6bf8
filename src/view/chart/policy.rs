//! A contest's best choices, by the coordinates of its positions.

use super::policy_table::{CHOICE, PolicyTable};
use super::{Chart, PlotKind, heat_map, plot};
use crate::base::{Result, bail};
use crate::contest::{ContestSolution, SolvedContest, play_and_payoffs};
use std::sync::Arc;

impl<P> ContestSolution<P> {
    /// The best choice at each position: as dots along one coordinate, as a grid over two, and as a panel
    /// for each value of a third. A choice that follows another in one rule, or depends on a throw before
    /// it, has a chart of its own, with what it comes `after` as a coordinate.
    ///
    /// A grid shows up to 300 values of an axis and 12 panels, evenly spaced, and says what it left out.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let offers = Contest::new(0_u64, |n| match n {
    ///     4 => pay([2]),
    ///     _ => choose(0, [("stop", pay([n])), ("wait", goto(n + 1))]),
    /// });
    /// assert!(offers.solve()?.policy_chart()?.to_string().contains("best choice by position"));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the positions with a choice vary in no coordinate, or in more than three.
    pub fn policy_chart(&self) -> Result<Chart> {
        policy_chart(&self.solved)
    }
}

fn policy_chart(solved: &SolvedContest) -> Result<Chart> {
    solved.rows("a policy chart")?;
    let decisions = solved.decisions();
    if decisions.is_empty() {
        bail!(
            "Nobody has a choice in this game, so there is no policy to chart; use table() for its values."
        );
    }
    let drawn = |table: Result<Option<PolicyTable>>, title: &str| {
        table?.map(|table| chart(Arc::new(table), format!("{}: {title}", solved.title))).transpose()
    };
    let first = drawn(PolicyTable::of_first_choices(solved, &decisions), "the best choice");
    let later =
        drawn(PolicyTable::of_later_choices(solved, &decisions), "the best reply to what came before");
    match (first, later) {
        (Ok(Some(first)), Ok(Some(later))) => Ok(first.above(&later)),
        (Ok(Some(first)), Ok(None)) => Ok(first),
        (Ok(Some(first)), Err(_)) => {
            Ok(first.noted("Later choices are too varied to chart; see decisions()."))
        }
        (Err(_), Ok(Some(later))) if solved.position_nodes().len() == 1 => {
            Ok(later.noted(&play_and_payoffs(solved)[0]))
        }
        (_, Ok(Some(later))) => Ok(later),
        (Ok(None), Err(error)) | (Err(error), Ok(None)) => Err(error),
        (Err(error), Err(later)) => Err(if solved.position_nodes().len() > 1 { error } else { later }),
        (Ok(None), Ok(None)) => unreachable!("a choice that depends on a throw is among the later ones"),
    }
}

impl Chart {
    fn noted(&self, sentence: &str) -> Self {
        self.subtitle(format!("{} {sentence}", self.look.subtitle.as_deref().unwrap_or_default()).trim())
    }
}

fn chart(table: Arc<PolicyTable>, title: String) -> Result<Chart> {
    let PolicyTable { axes, remarks, .. } = &*table;
    let x = &axes[0];
    let chart = match &axes[1..] {
        [] => plot(table.clone(), PlotKind::Scatter, x, CHOICE)?,
        [y] => heat_map(table.clone(), x, y, CHOICE)?,
        [y, panels, ..] => heat_map(table.clone(), x, y, CHOICE)?.by(panels),
    };
    let chart = chart.title(title);
    Ok(if remarks.is_empty() { chart } else { chart.subtitle(remarks.join(" ")) })
}
