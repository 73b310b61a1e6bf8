//! The colours of a heat map's values, and the key to them.

use super::palette::outcomes;
use super::{
    Colour, INK, Key, Look, MARGIN, Numbers, PAPER, SCALE, Scene, Style, blend, outcome_colour, round_step,
};
use crate::base::rounded;

/// The most values that each get an entry in the key.
pub(super) const MOST_CATEGORIES: usize = 8;
const LABEL: Style = Style::new(14.0, INK);

/// The distinct values, ascending.
pub(super) struct HeatKey {
    pub labels: Vec<String>,
    pub numbers: Option<Numbers>,
    /// What an empty cell means.
    pub blank: &'static str,
}

impl HeatKey {
    /// A long fraction is cut to the digits that tell the values apart.
    pub fn label(&self, level: usize) -> String {
        let Some(Numbers { offsets, is_whole: false, .. }) = &self.numbers else {
            return self.labels[level].clone();
        };
        let (low, high) = (offsets[0], offsets[offsets.len() - 1]);
        // Entries in a key must all differ, but neighbours on a scale need not.
        let gap = match offsets.len() {
            ..=MOST_CATEGORIES if self.labels[level].len() <= 7 => return self.labels[level].clone(),
            ..=MOST_CATEGORIES => offsets.windows(2).map(|pair| pair[1] - pair[0]).fold(f64::MAX, f64::min),
            _ => high - low,
        };
        let shared = (low.abs().max(high.abs()) / gap).log10().clamp(0.0, 14.0) as usize;
        let before_point = offsets[level].abs().log10().clamp(0.0, 5.0) as usize + 1;
        rounded(offsets[level], (shared + 3).max(before_point))
    }

    /// Outcomes need no writing on their cells, as their colours are the same everywhere.
    pub fn are_outcomes(&self) -> bool {
        outcomes(&self.labels).is_some()
    }

    /// One for each value.
    pub fn colours(&self, look: &Look) -> Vec<Colour> {
        let count = self.labels.len();
        let share = |level: usize| match &self.numbers {
            _ if count == 1 => 0.5,
            Some(Numbers { offsets, .. }) => {
                (offsets[level] - offsets[0]) / (offsets[count - 1] - offsets[0])
            }
            None => level as f64 / (count - 1) as f64,
        };
        let is_scale = self.numbers.is_some() && (count > MOST_CATEGORIES || look.colours.len() < count);
        if is_scale {
            return (0..count).map(|level| blend(stops(look), share(level))).collect();
        }
        let outcomes = outcomes(&self.labels);
        let usual = |level: usize| match &outcomes {
            Some(outcomes) => outcome_colour(outcomes[level]),
            None => blend(&SCALE, share(level)),
        };
        (0..count).map(|level| look.colour(level, usual(level))).collect()
    }

    /// Draws the key with its first row at the height `y`, and returns the height of any more.
    pub fn draw_key(&self, scene: &mut Scene, look: &Look, y: f64, has_blanks: bool) -> f64 {
        let blank = has_blanks.then_some((Key::Swatch(PAPER), self.blank));
        let middle = scene.width / 2.0;
        if self.labels.len() <= MOST_CATEGORIES {
            let swatches = self.colours(look).into_iter().map(Key::Swatch);
            let entries = Vec::from_iter(swatches.zip(self.labels.iter().map(String::as_str)).chain(blank));
            return scene.legend_rows((middle, y), &entries);
        }
        let ends = [self.label(0), self.label(self.labels.len() - 1)];
        let beside =
            LABEL.width(&ends[0]).max(LABEL.width(&ends[1])) + 8.0 + if has_blanks { 110.0 } else { 0.0 };
        let half = (middle - MARGIN - beside).clamp(40.0, 150.0);
        let edge = |share: f64| middle - half + 2.0 * half * share;
        scene.legend((scene.width - 90.0, y), blank.as_slice());
        for slice in (0..50).map(f64::from) {
            scene.rect(
                (edge(slice / 50.0), y - 8.0),
                (edge((slice + 1.0) / 50.0), y + 8.0),
                blend(stops(look), slice / 49.0),
            );
        }
        scene.text((edge(0.0) - 8.0, y), &ends[0], LABEL.right());
        scene.text((edge(1.0) + 8.0, y), &ends[1], LABEL.left());
        let ticks = self.ticks(half);
        for (share, label) in &ticks {
            scene.line([(edge(*share), y + 8.0), (edge(*share), y + 12.0)], 1.0, INK);
            scene.text((edge(*share), y + 20.0), label, Style { size: 12.0, ..LABEL });
        }
        if ticks.is_empty() { 0.0 } else { 14.0 }
    }

    /// Round values inside the scale, each with how far along it lies.
    fn ticks(&self, half_width: f64) -> Vec<(f64, String)> {
        let Some(Numbers { origin: 0, offsets, .. }) = &self.numbers else { return Vec::new() };
        let (low, high) = (offsets[0], offsets[offsets.len() - 1]);
        let step = round_step(high - low, 5.0);
        let multiples = (1..=5).map(|index| ((low / step).floor() + f64::from(index)) * step);
        let inside = multiples.filter(|&tick| tick < high - step * 1e-9);
        let ticks = Vec::from_iter(inside.map(|tick| ((tick - low) / (high - low), rounded(tick, 12))));
        let pitch = 2.0 * half_width * step / (high - low);
        if ticks.iter().all(|(_, label)| LABEL.width(label) < pitch) { ticks } else { Vec::new() }
    }
}

fn stops(look: &Look) -> &[Colour] {
    if look.colours.is_empty() { &SCALE } else { &look.colours }
}
