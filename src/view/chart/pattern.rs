//! The chart that lets the eye check a pattern.

use super::{
    ACCENT, Axis, Chart, Drawing, INK, LOST, Look, MARGIN, MUTED, SCALE, Scene, Style, WON, blend,
    readable_on,
};
use crate::base::{Result, bail};
use crate::sequence::Pattern;
use crate::sequence::evidence::Evidence;

const WIDTH: f64 = 820.0;
const CAPTION: Style = Style::new(15.0, INK).left();

type Lap = (i128, Vec<i128>);

impl Pattern {
    /// Draws the values folded at the period, the residuals from a Beatty sequence's line, or else the terms.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert!(race(50, 1..=10).solve()?.pattern()?.chart()?.to_string().contains("folded at 11"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn chart(&self) -> Result<Chart> {
        let evidence = self.evidence()?;
        if matches!(&evidence, Evidence::Points { points, .. } if points.is_empty()) {
            bail!("There are no terms to draw; give the sequence at least one.");
        }
        Ok(Chart::of(evidence))
    }
}

impl Drawing for Evidence {
    fn scene(&self, look: &Look) -> Result<Scene> {
        match self {
            Self::Folded { caption, lead, rows } => folded(look, caption, lead, rows),
            Self::Points { caption, axis, points, banded } => dots(look, caption, axis, points, *banded),
        }
    }
}

/// A scene with its caption written, and the height under that. The caption serves as the subtitle.
fn captioned(look: &Look, height: f64, caption: &str) -> (Scene, f64) {
    let mut scene = look.canvas((WIDTH, height), format!("{caption}."));
    if look.has_heading() || CAPTION.width(caption) > scene.width - 2.0 * MARGIN {
        let top = look.heading(&mut scene, "", caption);
        return (scene, top + 6.0);
    }
    scene.text((MARGIN, 22.0), caption, CAPTION);
    (scene, 42.0)
}

/// `lead` comes before the repeat begins.
fn folded(look: &Look, caption: &str, lead: &Option<Lap>, rows: &[Lap]) -> Result<Scene> {
    look.refuse_labels()?;
    look.refuse_ranges()?;
    let (mut scene, mut y) = captioned(look, 0.0, caption);
    let all = || lead.iter().chain(rows);
    let values = || all().flat_map(|(_, values)| values.iter().copied());
    let low = values().min().unwrap_or(0);
    let high = values().max().unwrap_or(0);
    let stops = if look.colours.is_empty() { &SCALE[..] } else { &look.colours };

    let heading = Style::new(13.0, MUTED).right();
    let widest_heading =
        all().map(|(first, _)| heading.width(&format!("from n = {first}"))).fold(0.0, f64::max);
    let left = MARGIN + 8.0 + widest_heading;
    let longest = all().map(|(_, values)| values.len()).max().unwrap_or(1);
    let widest_cell = if look.size.is_some() { 120.0 } else { 44.0 };
    let width = ((scene.width - MARGIN - left) / longest as f64).min(widest_cell);
    let notes = if lead.is_some() { 24.0 } else { 0.0 };
    let height = ((scene.height - y - notes - 14.0) / all().count() as f64 - 2.0).clamp(22.0, 120.0);
    let digits = low.to_string().len().max(high.to_string().len());
    let size = ((width - 3.0) / (0.56 * digits as f64)).min((height * 0.4).clamp(13.0, 20.0));

    for (order, (first, values)) in all().enumerate() {
        let middle = y + height / 2.0;
        scene.text((left - 8.0, middle), format!("from n = {first}"), heading);
        for (column, &value) in values.iter().enumerate() {
            let x = left + width * column as f64;
            let colour = blend(stops, (value - low) as f64 / (high - low).max(1) as f64);
            scene.rect((x, y), (x + width - if width > 8.0 { 1.0 } else { 0.0 }, y + height), colour);
            if lead.is_none()
                && rows.last().and_then(|last| last.1.get(column)).is_some_and(|&usual| usual != value)
            {
                let (right, bottom) = (x + width - 2.0, y + height - 1.0);
                let corners = [
                    (x + 1.0, y + 1.0),
                    (right, y + 1.0),
                    (right, bottom),
                    (x + 1.0, bottom),
                    (x + 1.0, y + 1.0),
                ];
                scene.line(corners, 2.5, ACCENT);
            }
            if size >= 8.0 {
                scene.text((x + width / 2.0 - 0.5, middle), value, Style::new(size, readable_on(colour)));
            }
        }
        y += height + 2.0;
        if order == 0 && lead.is_some() {
            scene.text((left, y + 8.0), "The row above comes before the repeat begins.", heading.left());
            y += notes;
        }
    }
    scene.height = scene.height.max(y + 14.0);
    Ok(scene)
}

/// If `is_banded`, the pattern says that the points lie between −1 and 0.
fn dots(look: &Look, caption: &str, axis: &str, points: &[(i128, f64)], is_banded: bool) -> Result<Scene> {
    let (mut scene, top) = captioned(look, 290.0, caption);
    if look.size.is_none() {
        scene.height += top - 42.0;
    }
    let heights = || points.iter().map(|point| point.1);
    let (low, high) = if is_banded {
        (-1.0, 0.0)
    } else {
        (heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max))
    };
    let first = points[0].0;
    let x = Axis::integers_within("n", first, points.len(), scene.width / 640.0);
    let x = look.cropped(&scene, 0, x, first, true)?;
    let y = look.cropped(&scene, 1, Axis::continuous(axis, low, high), 0, false)?;
    let frame = look.frame(&mut scene, top, x, y);
    let first_mark = scene.shapes.len();
    if is_banded {
        scene.rect(frame.at(frame.x.low, 0.0), frame.at(frame.x.high, -1.0), look.colour(1, WON));
    }
    let radius = (frame.cell().0 * 0.4).clamp(1.75, 3.5);
    for &(n, height) in points {
        scene.dot(frame.at((n - first) as f64, height), radius, look.colour(0, LOST));
    }
    look.clip(&mut scene, first_mark, &frame);
    frame.draw(&mut scene);
    Ok(scene)
}
