//! The dots of a scatter chart: drawn one by one, or painted as a cloud when there are too many.

use super::data::Series;
use crate::base::heed_stop;
use crate::view::chart::axes::Frame;
use crate::view::chart::palette::blend;
use crate::view::chart::scene::{Colour, PAPER, Point, Raster, Scene, Shape};
use crate::view::chart::transform::holds;
use foldhash::HashSet;
use std::cmp::Reverse;
use std::sync::Arc;

const MOST_DOTS: usize = 4000;
/// Even as pure noise, a cloud of this many pixels leaves an SVG under 2 MB.
const MOST_PIXELS: f64 = 400_000.0;
/// How many depths of colour a cloud has.
const DEPTHS: f64 = 8.0;

fn inside<'a>(frame: &'a Frame, series: &'a Series) -> impl Iterator<Item = Point> + 'a {
    let pixels = series.points.iter().map(|&(x, y)| frame.at(x, y));
    pixels.inspect(|_| heed_stop()).filter(|&at| holds(frame.corners(), at))
}

/// Leaves out dots that fall within half a pixel of another in their series.
fn distinct<'a>(frame: &'a Frame, series: &'a [Series]) -> impl Iterator<Item = (Point, Colour)> + 'a {
    // The rarest come last, and so lie on top.
    let mut series = Vec::from_iter(series);
    series.sort_by_key(|one| Reverse(one.points.len()));
    series.into_iter().flat_map(|one| {
        let mut seen = HashSet::default();
        let is_new = move |&(x, y): &Point| seen.insert(((2.0 * x) as u32, (2.0 * y) as u32));
        inside(frame, one).filter(is_new).map(|at| (at, one.colour))
    })
}

pub(super) fn are_crowded(frame: &Frame, series: &[Series]) -> bool {
    distinct(frame, series).nth(MOST_DOTS).is_some()
}

pub(super) fn draw(scene: &mut Scene, frame: &Frame, series: &[Series]) {
    let dots = Vec::from_iter(distinct(frame, series));
    let radius = (45.0 / (dots.len() as f64).sqrt()).clamp(1.75, 4.0);
    for (at, colour) in dots {
        scene.dot(at, radius, colour);
    }
}

/// The dots that cover a pixel.
#[derive(Clone, Copy, Default)]
struct Pile {
    count: u32,
    /// The colour of the dot on top, after the lot that put it there.
    top: (u32, Colour),
}

impl Pile {
    fn add(&mut self, other: Self) {
        self.count += other.count;
        self.top = self.top.max(other.top);
    }
}

/// Each pixel has the colour of one of its dots, picked by lot, and is deeper the more there are. A mean
/// colour would be none of those in the legend.
pub(super) fn draw_cloud(scene: &mut Scene, frame: &Frame, series: &[Series]) {
    let ((left, top), (right, bottom)) = frame.corners();
    let density = (MOST_PIXELS / ((right - left) * (bottom - top))).sqrt().min(1.0);
    let [columns, rows] = [right - left, bottom - top].map(|side| ((side * density) as usize).max(1));
    let mut centres = vec![Pile::default(); columns * rows];
    let mut lot = 0_u32;
    for one in series {
        for (x, y) in inside(frame, one) {
            let column = (((x - left) / (right - left) * columns as f64) as usize).min(columns - 1);
            let row = (((bottom - y) / (bottom - top) * rows as f64) as usize).min(rows - 1);
            // A linear congruential generator, so that the picture is the same on every run.
            lot = lot.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            centres[column * rows + row].add(Pile { count: 1, top: (lot, one.colour) });
        }
    }
    let piles = widened(&centres, [columns, rows]);
    let tallest = piles.iter().map(|pile| pile.count).max().unwrap_or(0) as f64;
    let colour = |pile: &Pile| {
        if pile.count == 0 {
            return PAPER;
        }
        let depth = ((pile.count as f64).ln() / tallest.max(2.0).ln() * DEPTHS).round() / DEPTHS;
        blend(&[PAPER, pile.top.1], 0.45 + 0.55 * depth)
    };
    let raster = Raster { size: [columns, rows], colours: piles.iter().map(colour).collect() };
    scene.add(Shape::Raster(frame.top_left, frame.bottom_right, Arc::new(raster)));
}

/// Spreads each dot over the three by three pixels round it, so that a lone one can be seen.
fn widened(centres: &[Pile], [columns, rows]: [usize; 2]) -> Vec<Pile> {
    let around = |index: usize, count: usize| index.saturating_sub(1)..count.min(index + 2);
    let mut piles = vec![Pile::default(); centres.len()];
    for (index, centre) in centres.iter().enumerate().filter(|(_, centre)| centre.count > 0) {
        for column in around(index / rows, columns) {
            for row in around(index % rows, rows) {
                piles[column * rows + row].add(*centre);
            }
        }
    }
    piles
}
