//! Changing a scene that is already drawn: its scale, its colours, and what lies outside a frame.

use super::{Colour, INK, PAPER, Point, Raster, Scene, Shape, Style};
use std::sync::Arc;

/// A top left corner and a bottom right one.
pub(super) type Corners = (Point, Point);

impl Scene {
    pub fn scaled(mut self, factor: f64) -> Self {
        self.parts.is_shrunk |= factor < 0.99;
        let scale = |point: &mut Point| *point = (point.0 * factor, point.1 * factor);
        for (offset, shape) in &mut self.shapes {
            scale(offset);
            match shape {
                Shape::Rect(from, to, _) | Shape::Raster(from, to, _) => {
                    [from, to].into_iter().for_each(scale)
                }
                Shape::Polygon(points, _) => points.iter_mut().for_each(scale),
                Shape::Line(points, width, _) => {
                    points.iter_mut().for_each(scale);
                    *width *= factor;
                }
                Shape::Dot(at, size, _) | Shape::Text(at, _, Style { size, .. }) => {
                    scale(at);
                    *size *= factor;
                }
            }
        }
        Self { width: self.width * factor, height: self.height * factor, ..self }
    }

    /// Exactly this large, with the picture as large as fits, and centred.
    pub fn fitted(self, (width, height): Point) -> Self {
        let factor = (width / self.width).min(height / self.height);
        let picture = self.scaled(factor);
        let mut scene = Self::new(width, height, String::new());
        scene.place(&picture, ((width - picture.width) / 2.0, (height - picture.height) / 2.0));
        Self { width, height, ..scene }
    }

    /// Replaces each of `old` by the colour at the same place in `new`. Writing on them stays readable.
    pub fn recolour(&mut self, old: &[Colour], new: &[Colour]) {
        if new.is_empty() {
            return;
        }
        let replacement =
            |colour: Colour| old.iter().zip(new).find(|(old, _)| **old == colour).map(|pair| *pair.1);
        let replaced = |colour: Colour| replacement(colour).unwrap_or(colour);
        // From the top down, so that what lies under a text still has its old colour.
        for index in (0..self.shapes.len()).rev() {
            let (under, rest) = self.shapes.split_at_mut(index);
            let (offset, shape) = &mut rest[0];
            match shape {
                Shape::Text(at, _, Style { colour: colour @ (INK | PAPER), .. }) => {
                    let background = under.iter().rev().find_map(|(other, shape)| {
                        fill_at(shape, (at.0 + offset.0 - other.0, at.1 + offset.1 - other.1))
                    });
                    *colour = background.and_then(replacement).map_or(*colour, best_contrast);
                }
                Shape::Rect(.., colour)
                | Shape::Line(.., colour)
                | Shape::Polygon(_, colour)
                | Shape::Dot(.., colour)
                | Shape::Text(.., Style { colour, .. }) => *colour = replaced(*colour),
                Shape::Raster(.., raster) => {
                    let colours = raster.colours.iter().copied().map(replaced).collect();
                    *raster = Arc::new(Raster { size: raster.size, colours });
                }
            }
        }
    }

    /// Cuts off whatever lies outside `corners`, among the shapes from the one at `first` on.
    pub fn clip(&mut self, first: usize, corners: Corners) {
        let ((left, top), (right, bottom)) = corners;
        let clamped = |(x, y): Point| (x.clamp(left, right), y.clamp(top, bottom));
        for (_, shape) in self.shapes.split_off(first) {
            match shape {
                Shape::Line(points, width, colour) => {
                    for piece in pieces_inside(&points, corners) {
                        self.line(piece, width, colour);
                    }
                }
                Shape::Rect(from, to, colour) => {
                    let (from, to) = (clamped(from), clamped(to));
                    if from.0 != to.0 && from.1 != to.1 {
                        self.rect(from, to, colour);
                    }
                }
                Shape::Dot(at, ..) | Shape::Text(at, ..) if !holds(corners, at) => {}
                other => self.add(other),
            }
        }
    }
}

pub(super) fn holds(((left, top), (right, bottom)): Corners, (x, y): Point) -> bool {
    const DUST: f64 = 1e-6;
    (left - DUST..=right + DUST).contains(&x) && (top - DUST..=bottom + DUST).contains(&y)
}

/// Black or white, by the relative luminance of the web's accessibility guidelines.
fn best_contrast(background: Colour) -> Colour {
    let [red, green, blue] = background.map(|channel| (f64::from(channel) / 255.0).powf(2.2));
    if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.2 { INK } else { PAPER }
}

/// The colour with which `shape` covers `point`.
fn fill_at(shape: &Shape, point: Point) -> Option<Colour> {
    match shape {
        Shape::Rect(from, to, colour) if holds((*from, *to), point) => Some(*colour),
        Shape::Dot(centre, radius, colour) if (centre.0 - point.0).hypot(centre.1 - point.1) < *radius => {
            Some(*colour)
        }
        Shape::Raster(from, to, raster) if holds((*from, *to), point) => {
            let [columns, rows] = raster.size;
            let column = ((point.0 - from.0) / (to.0 - from.0) * columns as f64) as usize;
            let row = ((to.1 - point.1) / (to.1 - from.1) * rows as f64) as usize;
            Some(raster.colours[column.min(columns - 1) * rows + row.min(rows - 1)])
        }
        _ => None,
    }
}

fn pieces_inside(points: &[Point], corners: Corners) -> Vec<Vec<Point>> {
    let mut pieces: Vec<Vec<Point>> = Vec::new();
    for (from, to) in points.windows(2).filter_map(|ends| segment_inside(ends[0], ends[1], corners)) {
        match pieces.last_mut().filter(|piece| piece.last() == Some(&from)) {
            Some(piece) => piece.push(to),
            None => pieces.push(vec![from, to]),
        }
    }
    pieces
}

/// Cuts the segment at each side in turn, as Sutherland and Hodgman do.
fn segment_inside(from: Point, to: Point, ((left, top), (right, bottom)): Corners) -> Option<(Point, Point)> {
    let mut ends = [[from.0, from.1], [to.0, to.1]];
    for (axis, edge, outwards) in [(0, left, -1.0), (0, right, 1.0), (1, top, -1.0), (1, bottom, 1.0)] {
        let [inner, outer] = match ends.map(|end| (end[axis] - edge) * outwards > 1e-6) {
            [true, true] => return None,
            [false, false] => continue,
            [false, true] => [0, 1],
            [true, false] => [1, 0],
        };
        let share = (edge - ends[inner][axis]) / (ends[outer][axis] - ends[inner][axis]);
        let along = 1 - axis;
        ends[outer][along] = ends[inner][along] + (ends[outer][along] - ends[inner][along]) * share;
        ends[outer][axis] = edge;
    }
    Some((ends[0].into(), ends[1].into()))
}
