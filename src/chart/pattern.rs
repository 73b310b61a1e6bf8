//! The chart that lets the eye check a pattern.

use super::axes::{Axis, Frame};
use super::figure::Chart;
use super::heat_map::shade;
use super::scene::{INK, LOST, MARGIN, MUTED, Scene, Style, WON, readable_on};
use crate::error::{Result, bail};
use crate::pattern::Pattern;
use crate::pattern::evidence::Evidence;

const WIDTH: f64 = 820.0;
const CAPTION: Style = Style::new(15.0, INK).left();

type Row = (i128, Vec<i128>);

impl Pattern {
    /// Values folded at the period, residuals from a Beatty sequence's line, or else the terms.
    pub fn chart(&self) -> Result<Chart> {
        match self.evidence()? {
            Evidence::Folded { caption, lead, rows } => Ok(folded(caption, lead.as_ref(), &rows).into()),
            Evidence::Points { points, .. } if points.is_empty() => {
                bail!("There are no terms to draw; give the sequence at least one.")
            }
            Evidence::Points { caption, axis, points, banded } => {
                Ok(scatter(caption, axis, &points, banded).into())
            }
        }
    }
}

fn captioned(height: f64, caption: String) -> Scene {
    let mut scene = Scene::new(WIDTH, height, format!("{caption}."));
    scene.text((MARGIN, 22.0), CAPTION.fit(&caption, WIDTH - 2.0 * MARGIN), CAPTION);
    scene
}

fn folded(caption: String, lead: Option<&Row>, rows: &[Row]) -> Scene {
    let mut scene = captioned(0.0, caption);
    let all = || lead.into_iter().chain(rows);
    let values = || all().flat_map(|(_, values)| values.iter().copied());
    let (low, high) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
    let heading = Style::new(13.0, MUTED).right();
    let left = MARGIN
        + 8.0
        + all().map(|(first, _)| heading.width(&format!("from n = {first}"))).fold(0.0, f64::max);
    let longest = all().map(|(_, values)| values.len()).max().unwrap_or(1);
    let width = ((WIDTH - MARGIN - left) / longest as f64).min(44.0);
    let digits = low.to_string().len().max(high.to_string().len());
    let size = ((width - 3.0) / (0.56 * digits as f64)).min(13.0);
    let mut y = 42.0;
    for (order, (first, values)) in all().enumerate() {
        scene.text((left - 8.0, y + 11.0), format!("from n = {first}"), heading);
        for (column, &value) in values.iter().enumerate() {
            let (x, colour) =
                (left + width * column as f64, shade((value - low) as f64 / (high - low).max(1) as f64));
            scene.rect((x, y), (x + width - if width > 8.0 { 1.0 } else { 0.0 }, y + 22.0), colour);
            if size >= 8.0 {
                scene.text((x + width / 2.0 - 0.5, y + 11.0), value, Style::new(size, readable_on(colour)));
            }
        }
        y += 24.0;
        if order == 0 && lead.is_some() {
            scene.text((left, y + 8.0), "The row above comes before the repeat begins.", heading.left());
            y += 24.0;
        }
    }
    scene.height = y + 14.0;
    scene
}

fn scatter(caption: String, axis: &str, points: &[(i128, f64)], banded: bool) -> Scene {
    let mut scene = captioned(290.0, caption);
    let heights = || points.iter().map(|point| point.1);
    let (low, high) = if banded {
        (-1.0, 0.0)
    } else {
        (heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max))
    };
    let first = points[0].0;
    let frame = Frame::new(
        &scene,
        42.0,
        MARGIN,
        Axis::integers("n", first, points.len()),
        Axis::continuous(axis, low, high),
    );
    if banded {
        scene.rect(frame.at(frame.x.low, 0.0), frame.at(frame.x.high, -1.0), WON);
    }
    for &(n, height) in points {
        scene.dot(frame.at((n - first) as f64, height), (frame.cell().0 * 0.4).clamp(1.75, 3.5), LOST);
    }
    frame.draw(&mut scene);
    scene
}
