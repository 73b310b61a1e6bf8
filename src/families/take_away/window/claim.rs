//! What a certificate of a period states.

use crate::families::take_away::engine::bits::Outcomes;
use crate::families::take_away::engine::cycle::Cycle;
use crate::families::take_away::engine::grundy::Nimbers;
use crate::families::take_away::{Overshoot, Steps, TakeAway};
use serde::{Deserialize, Serialize};

/// A heap's value depends only on the largest step's worth of heaps below it. That many values
/// from `preperiod` on are `window`, and so are those `period` heaps later.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Window {
    pub steps: Steps,
    pub misere: bool,
    pub overshoot: Overshoot,
    pub values: ValueKind,
    pub preperiod: u64,
    pub period: u64,
    /// Each value, and how many times in a row it stands.
    pub window: Vec<(u32, u64)>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ValueKind {
    Outcomes,
    Grundy,
}

/// The values of the first heaps, at least once round their cycle.
pub(crate) enum Block {
    Outcomes(Outcomes),
    Grundy(Nimbers),
}

impl Block {
    /// The heap's Grundy value; or 1 if the mover wins, and 0 if not.
    pub fn get(&self, heap: u64) -> u32 {
        match self {
            Self::Outcomes(bits) => bits.is_won(heap as usize).into(),
            Self::Grundy(values) => values.get(heap as usize),
        }
    }
}

impl Window {
    pub(in crate::families::take_away) fn new(rules: &TakeAway, block: &Block, cycle: Cycle) -> Self {
        let claim = Self {
            steps: rules.steps.clone(),
            misere: rules.misere,
            overshoot: rules.overshoot,
            values: if matches!(block, Block::Outcomes(_)) { ValueKind::Outcomes } else { ValueKind::Grundy },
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
