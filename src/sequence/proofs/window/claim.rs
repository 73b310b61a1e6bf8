//! What a certificate of a period states.

use crate::families::take_away::engine::cycle::Cycle;
use crate::families::take_away::rules::Overshoot;
use crate::families::take_away::steps::Steps;
use crate::game::theory::{Block, Repeat};
use serde::{Deserialize, Serialize};

/// A heap's value depends only on the largest step's worth of heaps below it. That many values
/// from `preperiod` on are `window`, and so are those `period` heaps later.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::sequence) struct Window {
    pub steps: Steps,
    pub misere: bool,
    pub overshoot: Overshoot,
    pub values: Quantity,
    pub preperiod: u64,
    pub period: u64,
    /// Each value, and how many times in a row it stands.
    pub window: Vec<(u32, u64)>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::sequence) enum Quantity {
    Outcomes,
    Grundy,
}

impl Window {
    pub fn new(repeat: &Repeat) -> Self {
        let Repeat { rules, block, cycle, .. } = repeat;
        let claim = Self {
            steps: rules.steps.clone(),
            misere: rules.misere,
            overshoot: rules.overshoot,
            values: if matches!(block, Block::Outcomes(_)) { Quantity::Outcomes } else { Quantity::Grundy },
            preperiod: cycle.preperiod,
            period: cycle.period,
            window: Vec::new(),
        };
        Self { window: claim.window_in(block), ..claim }
    }

    /// What [`window`](Self::window) must be, if these are the values.
    pub fn window_in(&self, block: &Block) -> Vec<(u32, u64)> {
        let mut runs: Vec<(u32, u64)> = Vec::new();
        for heap in self.preperiod..self.preperiod + self.reach() {
            let value = block.get(heap);
            match runs.last_mut() {
                Some((last, times)) if *last == value => *times += 1,
                _ => runs.push((value, 1)),
            }
        }
        runs
    }

    /// The largest step.
    pub fn reach(&self) -> u64 {
        self.steps.finite().and_then(<[_]>::last).map_or(0, |run| run.1)
    }

    pub fn cycle(&self) -> Cycle {
        Cycle { preperiod: self.preperiod, period: self.period }
    }
}
