//! A contest's best choices, by the coordinates of its positions.

use super::policy_table::{CHOICE, PolicyTable};
use super::{Chart, PlotKind, heat_map, plot};
use crate::base::Result;
use crate::contest::{ContestSolution, SolvedContest};
use std::sync::Arc;

impl<P> ContestSolution<P> {
    /// The best choice at each position: as dots along one coordinate, as a grid over two, and as a panel
    /// for each value of a third. Where chance comes first in a rule, it shows the choice that follows.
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
    let table = Arc::new(PolicyTable::new(solved)?);
    let PolicyTable { axes, remarks, .. } = &*table;
    let x = &axes[0];
    let chart = match &axes[1..] {
        [] => plot(table.clone(), PlotKind::Scatter, x, CHOICE)?,
        [y] => heat_map(table.clone(), x, y, CHOICE)?,
        [y, panels, ..] => heat_map(table.clone(), x, y, CHOICE)?.by(panels),
    };
    let chart = chart.title(format!("{}: the best choice", solved.title));
    Ok(if remarks.is_empty() { chart } else { chart.subtitle(remarks.join(" ")) })
}
