//! Round ticks for a scale of any size, as many as there is room for.

use super::{Axis, Scene, TICK, round_step};
use crate::base::{grouped, rounded};

/// A stretch of numbers, as offsets from an exact origin.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub origin: i128,
    pub low: f64,
    pub high: f64,
    /// Whether only whole numbers should be ticked.
    pub is_whole: bool,
}

impl Scale {
    /// With this share to spare at each end. A single value gets room round it.
    pub fn padded(self, share: f64) -> Self {
        let size = self.low.abs().max(self.high.abs());
        let spare = match self.high - self.low {
            span if span > (size * 1e-12).max(1e-280) => span * share,
            _ if size < 1e-280 || (self.is_whole && size < 1e11) => 1.0,
            _ => size * 0.1,
        };
        Self { low: self.low - spare, high: self.high + spare, ..self }
    }

    /// As axis 0, across `scene`, or as axis 1, up it.
    pub fn axis(&self, name: &str, axis: usize, scene: &Scene) -> Axis {
        let room = if axis == 0 { scene.width - 130.0 } else { scene.height - 150.0 };
        let spacing = match axis {
            0 if self.is_whole && self.high - self.low <= 25.0 => 28.0,
            0 => 64.0,
            _ => 40.0,
        };
        let mut most = (room / spacing).clamp(4.0, 25.0);
        let mut ticks = self.ticks(most);
        let fits = |ticks: &[(f64, String)]| {
            let widest = ticks.iter().map(|(_, label)| TICK.width(label)).fold(0.0, f64::max);
            axis == 1 || (widest + 14.0) * ticks.len() as f64 <= room
        };
        while !fits(&ticks) && most > 2.5 {
            most -= 1.0;
            ticks = self.ticks(most);
        }
        Axis { name: name.to_owned(), low: self.low, high: self.high, ticks }
    }

    fn ticks(&self, most: f64) -> Vec<(f64, String)> {
        let step = round_step(self.high - self.low, most);
        let is_wide = self.high - self.low >= 1.0;
        let step = if self.is_whole && (is_wide || self.origin != 0) { step.max(1.0) } else { step };
        // From the origin back to the last multiple of the step.
        let shift = self.origin.rem_euclid((step as i128).max(1)) as f64;
        let first = ((self.low + shift) / step - 1e-9).ceil();
        let offsets = (0..=most as u32 + 1).map(|index| (first + f64::from(index)) * step - shift);
        let shown = offsets.take_while(|&offset| offset <= self.high + step * 1e-9);
        shown.map(|offset| (offset, self.label(offset, step))).collect()
    }

    fn label(&self, offset: f64, step: f64) -> String {
        let size = self.low.abs().max(self.high.abs());
        let text = if self.origin != 0 {
            self.origin.saturating_add(offset as i128).to_string()
        } else if offset == 0.0 && !(1e-4..1e12).contains(&size) {
            "0".to_owned()
        } else if !(1e-4..1e12).contains(&size) {
            let digits = ((size / step).log10().ceil() as usize + 1).min(17);
            format!("{:e}", rounded(offset, digits).parse().unwrap_or(offset))
        } else if step >= 1.0 && size >= 1e4 {
            format!("{}{}", if offset < 0.0 { "-" } else { "" }, grouped(offset.abs().round()))
        } else {
            format!("{:.*}", (-step.log10() - 1e-9).ceil().max(0.0) as usize, offset + 0.0)
        };
        text.replace('-', "−")
    }
}
