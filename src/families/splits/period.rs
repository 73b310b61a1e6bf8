//! The period of an octal game, proved by Guy and Smith's theorem.
//!
//! Let t be the most that a move takes, and e ≥ 1. If G(n + p) = G(n) for every n with e ≤ n < 2e + p + t, it holds for
//! every n ≥ e: each later split has a part so large that p can be taken off it without changing its value.

use super::code::Code;
use super::sparse::Sparse;
use super::values::MOST_HEAPS;
use crate::base::{Progress, Result, grouped};
use crate::sequence::evidence::{Evidence, MOST_COLUMNS, folded};
use crate::sequence::formulas::{from_index, opening, residues};
use crate::sequence::proofs::{PatternProof, Setting, require};
use serde::{Deserialize, Serialize};

/// So many heaps are checked by the definition alone.
const MOST_CHECKED_PLAINLY: usize = 4000;
/// A table of the values from 0, as books print it, has at most this many rows.
const MOST_ROWS_FROM_ZERO: usize = 30;

/// The values repeat with the least period `length`, from `start` on and from no sooner.
#[derive(Clone, Copy)]
pub(super) struct Repeat {
    pub start: usize,
    pub length: usize,
}

impl Repeat {
    pub fn fold(self, heap: u64) -> usize {
        heap.checked_sub(self.start as u64)
            .map_or(heap as usize, |into| self.start + (into % self.length as u64) as usize)
    }

    /// How many values the theorem needs.
    fn needs(self, code: &Code) -> usize {
        2 * (self.start.max(1) + self.length) + code.most_taken()
    }

    /// The repeat that these values prove, or else how many the most promising one needs.
    pub fn seek(values: &[u16], code: &Code) -> Result<Self, usize> {
        let (mut length, mut least_needed) = (1, usize::MAX);
        while 2 * length <= values.len() {
            let pairs = values.iter().rev().zip(values[..values.len() - length].iter().rev());
            let matched = pairs.take_while(|(later, earlier)| later == earlier).count();
            let repeat = Self { start: values.len() - length - matched, length };
            if repeat.needs(code) <= values.len() {
                return Ok(repeat);
            }
            least_needed = least_needed.min(repeat.needs(code));
            // A true period within the stretch that matched would have carried the match further (Fine and Wilf).
            length = length.max(matched) + 1;
        }
        Err(least_needed)
    }

    /// The least repeat of something that has this one.
    fn least<T: PartialEq>(self, at: impl Fn(usize) -> T) -> Self {
        let lap = self.start..self.start + self.length;
        let fits = |&length: &usize| {
            self.length.is_multiple_of(length) && lap.clone().all(|heap| at(heap) == at(heap + length))
        };
        let length = (1..self.length).find(fits).unwrap_or(self.length);
        Self {
            start: (0..self.start).rfind(|&heap| at(heap) != at(heap + length)).map_or(0, |last| last + 1),
            length,
        }
    }
}

/// The stored certificate. Checking it means computing the values again.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct OctalPeriod {
    pub(super) code: String,
    /// Of the Grundy values.
    pub(super) preperiod: u32,
    pub(super) period: u32,
    /// Whether the pattern is only of who wins a single heap.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) outcomes: bool,
}

impl OctalPeriod {
    fn repeat(&self) -> Repeat {
        Repeat { start: self.preperiod as usize, length: self.period as usize }
    }

    pub fn verified(&self) -> Result<Box<dyn PatternProof>> {
        let code = Code::read(&self.code)?;
        let is_in_range =
            self.period > 0 && 2 * (u64::from(self.preperiod) + u64::from(self.period)) <= MOST_HEAPS;
        require(is_in_range, "its period is 0, or is too long to check")?;
        let count = self.repeat().needs(&code);
        if count <= MOST_CHECKED_PLAINLY {
            return self.borne_out_by(&by_definition(&code, count));
        }
        let mut sparse = Sparse::new(&code);
        let mut progress = Progress::new("heaps checked");
        while sparse.values.len() < count {
            progress.count(sparse.values.len());
            require(sparse.advance().is_ok(), "its values grow too large to check")?;
            // A false certificate is given up at its first false value.
            let last = sparse.values.len() - 1;
            require(
                sparse.values[last] == sparse.values[self.repeat().fold(last as u64)],
                "the values do not repeat as it says",
            )?;
            // So is a long one, once a shorter one is proved.
            if last.is_power_of_two() && Repeat::seek(&sparse.values, &code).is_ok() {
                break;
            }
        }
        self.borne_out_by(&sparse.values)
    }

    /// Checks the theorem's condition on the game's values.
    pub(super) fn borne_out_by(&self, values: &[u16]) -> Result<Box<dyn PatternProof>> {
        let (code, repeat) = (Code::read(&self.code)?, self.repeat());
        let Repeat { start, length } = repeat;
        let count = repeat.needs(&code);
        let repeats = values.len() >= count && values[start..count - length] == values[start + length..count];
        require(repeats, "the values do not repeat as it says")?;
        let least = repeat.least(|heap| values[heap]);
        require(least.start == start && least.length == length, "a shorter period or an earlier start fits")?;
        let shown = if self.outcomes { repeat.least(|heap| values[heap] == 0) } else { repeat };
        let kept = values.len().min(start + length + (3 * length).min(4 * MOST_COLUMNS as usize));
        Ok(Box::new(ProvedPeriod {
            code,
            repeat,
            shown,
            of_outcomes: self.outcomes,
            values: values[..kept].to_vec(),
        }))
    }
}

fn by_definition(code: &Code, count: usize) -> Vec<u16> {
    let mut values: Vec<u16> = Vec::new();
    for heap in 0..count as u64 {
        crate::base::heed_stop();
        let mut is_reached = vec![false; count.next_power_of_two() + 1];
        for [small, large] in code.parts(heap, heap) {
            is_reached[usize::from(values[small as usize] ^ values[large as usize])] = true;
        }
        values.push(is_reached.iter().take_while(|&&is_reached| is_reached).count() as u16);
    }
    values
}

struct ProvedPeriod {
    code: Code,
    repeat: Repeat,
    /// The repeat of what the pattern is about.
    shown: Repeat,
    of_outcomes: bool,
    /// As they were computed, some way past the first period.
    values: Vec<u16>,
}

impl ProvedPeriod {
    fn measure(&self, heap: usize) -> u16 {
        if self.of_outcomes { self.values[heap].min(1) } else { self.values[heap] }
    }
}

impl PatternProof for ProvedPeriod {
    fn first_index(&self) -> u64 {
        0
    }

    fn term(&self, n: u64) -> Result<u128> {
        Ok(self.measure(self.repeat.fold(n)).into())
    }

    fn period(&self) -> Option<(u64, u64)> {
        Some((self.shown.start as u64, self.shown.length as u64))
    }

    fn sentence(&self, _: &Setting) -> String {
        let Repeat { start, length } = self.shown;
        let repeat = format!(
            "in the heap n with period {}{}",
            grouped(length),
            from_index(start as u64, start as i128)
        );
        let lap = start..start + length;
        let lost =
            Vec::from_iter(lap.clone().filter(|&heap| self.values[heap] == 0).map(|heap| heap as i128));
        match self.of_outcomes {
            false => {
                format!("Grundy values repeat {repeat} ({})", opening(lap.map(|heap| self.values[heap])))
            }
            true if lost.is_empty() => format!(
                "The player to move wins every single heap{}",
                from_index(start as u64, start as i128)
            ),
            true => format!(
                "Outcomes repeat {repeat}: the player to move loses when {}",
                residues(lost.into_iter(), length as u64)
            ),
        }
    }

    fn grounds(&self) -> String {
        let Repeat { start, length } = self.repeat;
        format!(
            "this is the octal game {}, in which a move takes at most {}. Each heap from {} to {} has the Grundy value of the heap {} larger. \
             By Guy and Smith's theorem so does every later one, since any split of it has a part from which a period can be taken off. \
             No shorter period and no earlier start fits.",
            self.code,
            self.code.most_taken(),
            grouped(start),
            grouped(self.repeat.needs(&self.code) - length - 1),
            grouped(length)
        )
    }

    fn evidence(&self) -> Result<Evidence> {
        let Repeat { start, length } = self.shown;
        let what = if self.of_outcomes { "Outcomes (1: the mover wins)" } else { "Grundy values" };
        let value = |heap: u64| i128::from(self.measure(heap as usize));
        let rows = start.div_ceil(length) + 1;
        if start == 0
            || rows > MOST_ROWS_FROM_ZERO
            || length as u64 > MOST_COLUMNS
            || rows * length > self.values.len()
        {
            return Ok(folded(what, 0, start as u64, length as u64, self.values.len() as u64, value));
        }
        let row =
            |first: usize| (first as i128, (first..first + length).map(|heap| value(heap as u64)).collect());
        Ok(Evidence::Folded {
            caption: format!(
                "{what}, folded at {length}: every later row is like the last, and the exceptions are ringed"
            ),
            lead: None,
            rows: (0..rows * length).step_by(length).map(row).collect(),
        })
    }

    fn octal_code(&self) -> Option<String> {
        (!self.of_outcomes).then(|| self.code.to_string())
    }

    fn winning_move(&self, heaps: &[u64]) -> Option<Vec<u64>> {
        let value = |heap: u64| self.values[self.repeat.fold(heap)];
        let total = heaps.iter().fold(0, |total, &heap| total ^ value(heap));
        heaps.iter().enumerate().find_map(|(index, &heap)| {
            let mut parts = self.code.parts(heap, (self.repeat.start + self.repeat.length) as u64);
            let parts = parts.find(|&[small, large]| value(small) ^ value(large) == total ^ value(heap))?;
            Some(super::engine::after(heaps, index, &parts))
        })
    }
}
