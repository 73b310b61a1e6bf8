//! The period of a finite step set, proved by a window of values that comes again.
//!
//! A heap's value is fixed by as many values below it as the largest step. If that many come round again, so by
//! induction does every value after them.

mod claim;
mod verify;

use crate::base::{Result, grouped};
use crate::sequence::evidence::{Evidence, MOST_COLUMNS, folded};
use crate::sequence::formulas::{SHOWN, from_index, opening, residues};
use crate::sequence::proofs::{PatternProof, Setting};
use claim::ValueKind;
pub(crate) use claim::{Block, Window};

/// Heaps times runs of steps, past which fewer rows are drawn.
const MOST_WORK: u64 = 1 << 24;

impl Window {
    pub fn verified(&self) -> Result<Box<dyn PatternProof>> {
        Ok(Box::new(Period { block: verify::window(self)?, claim: self.clone() }))
    }
}

struct Period {
    claim: Window,
    /// The values that the verification computed.
    block: Block,
}

impl Period {
    fn value(&self, heap: u64) -> u32 {
        self.block.get(self.claim.cycle().fold(heap))
    }

    /// The lost positions of a race to `target`: all of them, or the last few.
    fn stations(&self, target: u64) -> Vec<String> {
        // Each period holds a station, so this many distances hold all that will be shown.
        let furthest = target.min(self.claim.preperiod + self.claim.period * SHOWN as u64);
        let lost = (0..=furthest).filter(|&distance| self.value(distance) == 0);
        let mut stations: Vec<String> =
            lost.take(SHOWN + 1).map(|distance| (target - distance).to_string()).collect();
        if stations.len() > SHOWN || (furthest < target && !stations.is_empty()) {
            stations.truncate(8);
            stations.push("…".to_owned());
        }
        stations.reverse();
        stations
    }
}

impl PatternProof for Period {
    fn first_index(&self) -> u64 {
        0
    }

    fn term(&self, n: u64) -> Result<u128> {
        Ok(self.value(n).into())
    }

    fn period(&self) -> Option<(u64, u64)> {
        Some((self.claim.preperiod, self.claim.period))
    }

    fn sentence(&self, setting: &Setting) -> String {
        let Window { preperiod, period, .. } = self.claim;
        let lap = preperiod..preperiod + period;
        let n = if setting.target.is_some() { "the distance n from the target" } else { "the heap n" };
        let repeat =
            format!("in {n} with period {}{}", grouped(period), from_index(preperiod, preperiod.into()));
        if self.claim.values == ValueKind::Grundy {
            return format!(
                "Grundy values repeat {repeat} ({})",
                opening(lap.map(|heap| self.block.get(heap)))
            );
        }
        let lost = lap.filter(|&heap| self.block.get(heap) == 0).map(i128::from);
        let rule =
            format!("Outcomes repeat {repeat}: the player to move loses when {}", residues(lost, period));
        let stations = setting.target.map(|target| self.stations(target)).unwrap_or_default();
        if stations.is_empty() {
            return rule;
        }
        format!("{rule}, which makes the stations {}", stations.join(", "))
    }

    fn grounds(&self) -> String {
        let Window { preperiod, period, .. } = self.claim;
        let reach = self.claim.reach();
        let span = |from: u64| format!("n = {} to {}", grouped(from), grouped(from + reach - 1));
        format!(
            "no step is larger than {0}, so each value is fixed by the {0} before it. The values for {1} come again for {2}, so all that follows repeats too. No shorter period and no earlier start fits.",
            grouped(reach),
            span(preperiod),
            span(preperiod + period)
        )
    }

    fn evidence(&self) -> Result<Evidence> {
        let Window { preperiod, period, .. } = self.claim;
        let runs = self.claim.steps.finite().unwrap_or_default().len() as u64;
        let laps = (MOST_WORK / (period * runs)).clamp(2, 5);
        let len = preperiod + (laps - 1) * period + period.min(MOST_COLUMNS);
        let block = verify::values(&self.claim, len);
        let what = match self.claim.values {
            ValueKind::Grundy => "Grundy values",
            ValueKind::Outcomes => "Outcomes (1: the mover wins)",
        };
        Ok(folded(what, 0, preperiod, period, len, |heap| block.get(heap).into()))
    }
}
