//! The bars of a bar chart. `base` is the axis that they stand on: 0 for x, and 1 for y.

use super::data::Series;
use crate::base::heed_stop;
use crate::view::chart::axes::Frame;
use crate::view::chart::scene::{Colour, MUTED, Point, Scene};

/// How much of its slot a group of bars fills.
const FILL: f64 = 0.8;
/// In pixels. Thinner bars are merged.
const THINNEST: f64 = 1.5;
/// This bounds the size of an SVG.
const MOST_BARS: f64 = 10_000.0;

/// From x and y to place and length, or back.
fn turned((x, y): Point, base: usize) -> Point {
    if base == 0 { (x, y) } else { (y, x) }
}

/// Leaves each series with one point a place, in order, and says whether any had to be added.
pub(super) fn add_up(series: &mut [Series], base: usize) -> bool {
    let place = |point: &Point| turned(*point, base).0;
    let mut has_sums = false;
    for one in series {
        heed_stop();
        one.points.sort_by(|a, b| place(a).total_cmp(&place(b)));
        let total = |rows: &[Point]| {
            turned((place(&rows[0]), rows.iter().map(|row| turned(*row, base).1).sum()), base)
        };
        let totals = Vec::from_iter(one.points.chunk_by(|a, b| place(a) == place(b)).map(total));
        has_sums |= totals.len() < one.points.len();
        one.points = totals;
    }
    has_sums
}

/// Ascending, with a place repeated for each series that has a bar there.
fn places(series: &[Series], base: usize) -> Vec<f64> {
    let mut places =
        Vec::from_iter(series.iter().flat_map(|one| &one.points).map(|&point| turned(point, base).0));
    places.sort_by(f64::total_cmp);
    places
}

/// The least distance between two places.
pub(super) fn slot(series: &[Series], base: usize) -> f64 {
    let places = places(series, base);
    let gaps = places.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 0.0);
    gaps.min_by(f64::total_cmp).unwrap_or(1.0)
}

/// In pixels: its two sides along the base, and its two ends.
struct Bar {
    sides: Point,
    ends: Point,
    colour: Colour,
}

/// The bars rise from the length `floor`.
pub(super) fn draw(scene: &mut Scene, frame: &Frame, series: &[Series], base: usize, slot: f64, floor: f64) {
    let pixel = |place: f64, length: f64| {
        let (x, y) = turned((place, length), base);
        turned(frame.at(x, y), base)
    };
    let axis = [&frame.x, &frame.y][base];
    let (near, far) = (turned(frame.top_left, base).0, turned(frame.bottom_right, base).0);
    let slot = slot / (axis.high - axis.low).abs() * (far - near);
    // Series stand side by side only if they ever share a place.
    let lanes = if places(series, base).windows(2).any(|pair| pair[0] == pair[1]) { series.len() } else { 1 };
    let thickness = slot.min((far - near) / 2.0) * FILL / lanes as f64;
    let strip = THINNEST.max((far - near) * series.len() as f64 / MOST_BARS);
    let zero = pixel(0.0, floor).1;

    let mut layers: Vec<Vec<Bar>> = Vec::new();
    for (index, one) in series.iter().enumerate() {
        heed_stop();
        let tips =
            one.points.iter().map(|&point| turned(point, base)).map(|(place, length)| pixel(place, length));
        let tips = Vec::from_iter(tips.filter(|tip| (near..=far).contains(&tip.0)));
        let ends = |tips: &[Point]| {
            tips.iter().fold((zero, zero), |(low, high), tip| (low.min(tip.1), high.max(tip.1)))
        };
        if thickness >= THINNEST {
            let shift = ((index % lanes) as f64 - lanes as f64 / 2.0) * thickness;
            let bar = |tip: &Point| Bar {
                sides: (tip.0 + shift, tip.0 + shift + thickness),
                ends: ends(&[*tip]),
                colour: one.colour,
            };
            layers.push(tips.iter().map(bar).collect());
        } else {
            let start = |tip: &Point| (tip.0 / strip).floor() * strip;
            let bar = |tips: &[Point]| Bar {
                sides: (start(&tips[0]), start(&tips[0]) + strip),
                ends: ends(tips),
                colour: one.colour,
            };
            layers.push(tips.chunk_by(|a, b| start(a) == start(b)).map(bar).collect());
        }
    }
    // Merged bars of different series overlap, and the smaller must stay in sight.
    let area = |bars: &[Bar]| bars.iter().map(|bar| bar.ends.1 - bar.ends.0).sum::<f64>();
    layers.sort_by(|a, b| area(b).total_cmp(&area(a)));
    for Bar { sides, ends, colour } in layers.into_iter().flatten().filter(|bar| bar.ends.0 < bar.ends.1) {
        scene.rect(turned((sides.0, ends.0), base), turned((sides.1, ends.1), base), colour);
    }
    scene.line([turned((near, zero), base), turned((far, zero), base)], 1.0, MUTED);
}
