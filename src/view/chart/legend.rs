//! Legends.

use super::{Colour, FAINT, INK, Key, MARGIN, Point, Scene, Shape, Style, WON};

const LABEL: Style = Style::new(14.0, INK).left();
const ROW_HEIGHT: f64 = 24.0;
/// After each entry.
const GAP: f64 = 18.0;

fn indent(key: &Key) -> f64 {
    if matches!(key, Key::Heading) { 0.0 } else { 28.0 }
}

fn width(key: &Key, label: &str) -> f64 {
    indent(key) + LABEL.width(label) + GAP
}

impl Scene {
    /// One row of entries, centred on `centre`. Labels are cut if they would not fit.
    pub fn legend(&mut self, centre: Point, entries: &[(Key, &str)]) {
        let share = (self.width - 2.0 * MARGIN) / entries.len().max(1) as f64;
        let is_crowded = entries.iter().map(|(_, label)| LABEL.width(label) + 46.0).sum::<f64>() > self.width;
        let room = if is_crowded { share - 46.0 } else { self.width };
        self.legend_row(
            centre,
            &Vec::from_iter(entries.iter().map(|(key, label)| (*key, LABEL.fit(label, room)))),
        );
    }

    /// The same in as many rows as it needs. Returns the height of those after the first.
    pub fn legend_rows(&mut self, centre: Point, entries: &[(Key, &str)]) -> f64 {
        let room = self.width - 2.0 * MARGIN + GAP;
        let entries = Vec::from_iter(entries.iter().map(|(key, label)| (*key, LABEL.fit(label, 340.0))));
        let total: f64 = entries.iter().map(|(key, label)| width(key, label)).sum();
        let even_share = total / (total / room).ceil();
        let mut rows: Vec<Vec<(Key, String)>> = Vec::new();
        let mut used = 0.0;
        for (key, label) in entries {
            let needed = width(&key, &label);
            match rows.last_mut() {
                Some(row) if used + needed <= room && used < even_share => row.push((key, label)),
                _ => {
                    used = 0.0;
                    rows.push(vec![(key, label)]);
                }
            }
            used += needed;
        }
        for (index, row) in rows.iter().enumerate() {
            self.legend_row((centre.0, centre.1 + ROW_HEIGHT * index as f64), row);
        }
        ROW_HEIGHT * rows.len().saturating_sub(1) as f64
    }

    fn legend_row(&mut self, (middle, y): Point, entries: &[(Key, String)]) {
        let total = entries.iter().map(|(key, label)| width(key, label)).sum::<f64>() - GAP;
        let mut x = (middle - total / 2.0).min(self.width - MARGIN / 2.0 - total).max(MARGIN);
        for (key, label) in entries {
            self.draw_key(*key, (x, y));
            self.text((x + indent(key), y), label, LABEL);
            x += width(key, label);
        }
    }

    fn draw_key(&mut self, key: Key, (x, y): Point) {
        match key {
            Key::Heading => return,
            Key::Swatch(colour) => {
                self.outlined_rect((x, y - 10.0), (x + 20.0, y + 10.0), colour, edge(colour))
            }
            Key::Drawn(draw) => draw(self, (x + 11.0, y)),
            Key::Tinted(draw, colour) => draw(self, (x + 11.0, y), colour),
        }
        // A key's last shape is its fill.
        if let Some((
            _,
            Shape::Rect(.., fill) | Shape::Line(.., fill) | Shape::Dot(.., fill) | Shape::Polygon(_, fill),
        )) = self.shapes.last()
        {
            self.offer_colour(*fill);
        }
    }
}

/// A pale swatch needs an outline.
fn edge(colour: Colour) -> Colour {
    if colour.iter().all(|&channel| channel >= WON[0]) { FAINT } else { colour }
}
