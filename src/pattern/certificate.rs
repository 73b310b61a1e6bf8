//! What makes a pattern true for every n.

use crate::rules::take_away::TakeAway;
use crate::rules::{Overshoot, Steps};
use crate::solve::heaps::bits::Bits;
use crate::solve::heaps::cycle::Cycle;
use crate::solve::heaps::grundy::Nimbers;
use serde::{Deserialize, Serialize};

/// Every field is a claim that `verify` checks.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Certificate {
    RepeatedWindow(Window),
    QuadraticForm(Quadratic),
}

/// A heap's value depends only on the largest step's worth of heaps below it. That many values
/// from `preperiod` on are `window`, and so are those `period` heaps later.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Window {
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
pub(super) enum Quantity {
    Outcomes,
    Grundy,
}

/// A move in Attrition flips the sign of the form with these coefficients of b², ab and a².
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Quadratic {
    pub multiplier: u64,
    pub coefficients: [i128; 3],
}

/// The values of the first heaps, at least once round their cycle.
pub(super) enum Block {
    Outcomes(Bits),
    Grundy(Nimbers),
}

impl Block {
    pub fn get(&self, heap: u64) -> u32 {
        match self {
            Self::Outcomes(bits) => bits.is_won(heap as usize).into(),
            Self::Grundy(values) => values.get(heap as usize),
        }
    }

    /// `count` values from `first` on, in the encoding of [`Window::window`].
    pub fn runs(&self, first: u64, count: u64) -> Vec<(u32, u64)> {
        let mut runs: Vec<(u32, u64)> = Vec::new();
        for value in (first..first + count).map(|heap| self.get(heap)) {
            match runs.last_mut() {
                Some((last, times)) if *last == value => *times += 1,
                _ => runs.push((value, 1)),
            }
        }
        runs
    }
}

impl Window {
    pub fn new(rules: &TakeAway, block: &Block, Cycle { preperiod, period }: Cycle) -> Self {
        let values = if matches!(block, Block::Outcomes(_)) { Quantity::Outcomes } else { Quantity::Grundy };
        let TakeAway { misere, overshoot, .. } = *rules;
        let claim = Self {
            steps: rules.steps.clone(),
            misere,
            overshoot,
            values,
            preperiod,
            period,
            window: Vec::new(),
        };
        Self { window: block.runs(preperiod, claim.reach()), ..claim }
    }

    /// The largest step.
    pub fn reach(&self) -> u64 {
        self.steps.finite().and_then(<[_]>::last).map_or(0, |run| run.1)
    }

    pub fn cycle(&self) -> Cycle {
        Cycle { preperiod: self.preperiod, period: self.period }
    }
}

impl Quadratic {
    pub fn new(multiplier: u64) -> Self {
        Self { multiplier, coefficients: [1, -i128::from(multiplier), -1] }
    }
}
