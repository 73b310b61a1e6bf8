//! One side of a grid of cells: what each is called, and which get a tick.

use super::{Axis, Crop, Levels, Numbers, TICK, round_step};
use crate::base::Result;
use std::ops::Range;

#[derive(Clone)]
pub(super) struct Side {
    pub name: String,
    pub labels: Vec<String>,
    /// Ascending, one for each label.
    numbers: Option<Numbers>,
}

impl Side {
    pub fn of(name: &str, levels: &Levels) -> Self {
        Self { name: name.to_owned(), labels: levels.labels.clone(), numbers: levels.numbers.clone() }
    }

    /// `count` whole numbers from `first`.
    pub fn counting(name: &str, first: i128, count: usize) -> Self {
        let wholes = Vec::from_iter((first..).take(count).map(Some));
        let labels = wholes.iter().flatten().map(i128::to_string).collect();
        Self { name: name.to_owned(), labels, numbers: Some(Numbers::whole(&wholes)) }
    }

    /// The cells that `span` holds.
    pub fn window(&self, span: Option<Crop>) -> Result<Range<usize>> {
        let Some(span) = span else { return Ok(0..self.labels.len()) };
        let numbers = self.numbers.as_ref().ok_or_else(|| span.needs_numbers(&self.name))?;
        span.cells(numbers.origin, &numbers.offsets, [&self.labels[0], &self.labels[self.labels.len() - 1]])
    }

    /// The cells of `window` on an axis `length` pixels long, which is axis 0, across, or axis 1, up.
    pub fn axis(&self, window: Range<usize>, axis: usize, length: f64) -> Axis {
        let labels = &self.labels[window.clone()];
        let widest = labels.iter().map(|label| TICK.width(label)).fold(0.0, f64::max).min(110.0);
        let pitch = match (axis, &self.numbers) {
            (0, _) => widest + 12.0,
            (_, Some(_)) => 21.0,
            (_, None) => 16.0,
        };
        let most = (length / pitch) as usize;
        if labels.len() <= most {
            return Axis::labelled(&self.name, labels, most);
        }
        let sparse = (most * 2 / 3).clamp(2, 12);
        let ticks = self.round_ticks(window, sparse);
        let plain = Axis::labelled(&self.name, labels, if self.numbers.is_some() { sparse } else { most });
        Axis { ticks: ticks.unwrap_or(plain.ticks), ..plain }
    }

    /// The cells at multiples of a round number, if they are about evenly spread.
    fn round_ticks(&self, window: Range<usize>, most: usize) -> Option<Vec<(f64, String)>> {
        let numbers = self.numbers.as_ref()?;
        let offsets = &numbers.offsets[window.clone()];
        let span = offsets[offsets.len() - 1] - offsets[0];
        let step = round_step(span * (1.0 + 1.0 / offsets.len() as f64), most as f64);
        let shift = numbers.origin.rem_euclid((step as i128).max(1)) as f64;
        let is_round = |cell: &usize| {
            let steps = (offsets[*cell] + shift) / step;
            (steps - steps.round()).abs() < 1e-9
        };
        let cells = Vec::from_iter((0..offsets.len()).filter(is_round));
        let gaps = || cells.windows(2).map(|pair| pair[1] - pair[0]);
        let is_even = gaps().max()? * 4 <= gaps().min()? * 5;
        let is_spread = gaps().max()? * (most + 1) >= offsets.len();
        let tick = |&cell: &usize| (cell as f64, self.labels[window.start + cell].clone());
        (is_even && is_spread).then(|| cells.iter().map(tick).collect())
    }
}
