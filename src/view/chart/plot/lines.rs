//! The lines of a line chart.

use super::data::Series;
use crate::base::heed_stop;
use crate::view::chart::axes::Frame;
use crate::view::chart::scene::{Point, Scene};

/// The strips into which all the lines together are cut. This bounds the size of an SVG.
const MOST_STRIPS: usize = 12_000;
/// Rows closer together than this get no dots.
const DOT_PITCH: f64 = 12.0;

/// Sorts each series by x, and says whether any has an x twice.
pub(super) fn put_in_order(series: &mut [Series]) -> bool {
    for one in series.iter_mut() {
        heed_stop();
        one.points.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
    series.iter().any(|one| one.points.windows(2).any(|pair| pair[0].0 == pair[1].0))
}

pub(super) fn draw(scene: &mut Scene, frame: &Frame, series: &[Series]) {
    let width = frame.bottom_right.0 - frame.top_left.0;
    let strips = (2.0 * width).min((MOST_STRIPS / series.len().max(1)) as f64);
    let most_shown = series.iter().map(|one| shown(frame, &one.points).len()).max().unwrap_or(0) as f64;
    let thickness = if most_shown > width { 1.0 } else { 2.0 };
    for one in series {
        let points = thinned(frame, shown(frame, &one.points), strips);
        for run in points.split(|point| point.1.is_nan()) {
            let pixels = Vec::from_iter(run.iter().map(|&(x, y)| frame.at(x, y)));
            if most_shown * DOT_PITCH <= width {
                pixels.iter().for_each(|&at| scene.dot(at, 3.25, one.colour));
            } else if let [alone] = pixels[..] {
                scene.dot(alone, thickness + 0.5, one.colour);
            }
            if pixels.len() > 1 {
                scene.line(pixels, thickness, one.colour);
            }
        }
    }
}

/// Those over the axis, and the next one each side, to which the line runs on.
fn shown<'a>(frame: &Frame, points: &'a [Point]) -> &'a [Point] {
    let first = points.partition_point(|point| point.0 < frame.x.low);
    let beyond = points.partition_point(|point| point.0 <= frame.x.high);
    &points[first.saturating_sub(1)..points.len().min(beyond + 1)]
}

/// Keeps the first, lowest, highest and last point of each upright strip, so that no spike is lost. This is
/// M4 aggregation. A gap is kept where it reaches a strip's edge.
fn thinned(frame: &Frame, points: &[Point], strips: f64) -> Vec<Point> {
    let strip = |point: &Point| ((point.0 - frame.x.low) / (frame.x.high - frame.x.low) * strips).floor();
    let mut kept = Vec::new();
    for points in points.chunk_by(|a, b| strip(a) == strip(b)) {
        heed_stop();
        let present = || (0..points.len()).filter(|&index| !points[index].1.is_nan());
        let by_height = |a: &usize, b: &usize| points[*a].1.total_cmp(&points[*b].1);
        let extremes = [
            present().next(),
            present().min_by(by_height),
            present().max_by(by_height),
            present().next_back(),
        ];
        let mut indices = Vec::from_iter(extremes.into_iter().flatten().chain([0, points.len() - 1]));
        indices.sort_unstable();
        indices.dedup();
        kept.extend(indices.into_iter().map(|index| points[index]));
    }
    kept
}
