//! A chart as a list of shapes, in pixels from the top left.

use super::Metrics;
use crate::game::Outcome;
use std::ops::Range;
use std::sync::Arc;

pub(super) type Point = (f64, f64);
pub(crate) type Colour = [u8; 3];

pub(super) const PAPER: Colour = [0xff, 0xff, 0xff];
pub(super) const INK: Colour = [0x1b, 0x1f, 0x24];
pub(super) const MUTED: Colour = [0x57, 0x60, 0x6a];
pub(super) const FAINT: Colour = [0xc4, 0xcb, 0xd3];
// These four differ in lightness as well as in hue.
pub(super) const LOST: Colour = [0x12, 0x3f, 0x73];
pub(super) const WON: Colour = [0xdc, 0xe8, 0xf5];
pub(super) const DRAWN: Colour = [0xf0, 0xb4, 0x29];
pub(super) const UNKNOWN: Colour = [0x84, 0x84, 0x84];
pub(super) const ACCENT: Colour = [0xb8, 0x43, 0x0a];
pub(super) const ACCENT_WASH: Colour = [0xfd, 0xe6, 0xc8];

pub(super) const MARGIN: f64 = 24.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub size: f64,
    pub colour: Colour,
    pub bold: bool,
    pub align: Align,
    /// Reads from the bottom up.
    pub upright: bool,
}

impl Style {
    pub const fn new(size: f64, colour: Colour) -> Self {
        Self { size, colour, bold: false, align: Align::Centre, upright: false }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn left(self) -> Self {
        Self { align: Align::Left, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub fn width(self, text: &str) -> f64 {
        Metrics::new(self.bold).width(text) * self.size
    }

    /// As much of `text` as fits in `room`.
    pub fn fit(self, text: &str, room: f64) -> String {
        if self.width(text) <= room {
            return text.to_owned();
        }
        let (metrics, mut used) = (Metrics::new(self.bold), self.size);
        let fits = |letter: &char| {
            used += metrics.advance(*letter) * self.size;
            used <= room
        };
        text.chars().take_while(fits).chain(['…']).collect()
    }
}

/// A grid of colours, column by column from the bottom left.
pub(crate) struct Raster {
    pub size: [usize; 2],
    pub colours: Vec<Colour>,
}

#[derive(Clone)]
pub(crate) enum Shape {
    Rect(Point, Point, Colour),
    Line(Vec<Point>, f64, Colour),
    Polygon(Vec<Point>, Colour),
    Dot(Point, f64, Colour),
    /// Centred vertically on its point.
    Text(Point, String, Style),
    /// Always the bottom layer of its part of the scene.
    Raster(Point, Point, Arc<Raster>),
}

/// How a legend entry is marked.
#[derive(Clone, Copy)]
pub(crate) enum Key {
    Heading,
    Swatch(Colour),
    Drawn(fn(&mut Scene, Point)),
    /// Drawn in a colour that is known only when the chart is.
    Tinted(fn(&mut Scene, Point, Colour), Colour),
}

#[derive(Clone, Default)]
pub(crate) struct Heading {
    pub title: String,
    pub subtitle: String,
    pub shapes: Range<usize>,
    pub height: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct AxisName {
    /// 0 for x, and 1 for y.
    pub axis: usize,
    pub shape: usize,
    pub room: f64,
}

/// What a scene notes as it is drawn, so that it can be restyled afterwards.
#[derive(Clone, Default)]
pub(crate) struct Restylable {
    pub heading: Option<Heading>,
    pub axis_names: Vec<AxisName>,
    /// Those that a user may replace, in the legend's order.
    pub colours: Vec<Colour>,
    /// Whether some of it has been scaled down, so that its outlines are under a pixel wide.
    pub is_shrunk: bool,
}

#[derive(Clone)]
pub(crate) struct Scene {
    pub width: f64,
    pub height: f64,
    /// Each with the offset of the panel that it belongs to.
    pub shapes: Vec<(Point, Shape)>,
    /// For readers who cannot see the picture.
    pub description: String,
    pub parts: Restylable,
}

impl Scene {
    pub fn new(width: f64, height: f64, description: String) -> Self {
        Self { width, height, shapes: Vec::new(), description, parts: Restylable::default() }
    }

    pub fn add(&mut self, shape: Shape) {
        self.shapes.push(((0.0, 0.0), shape));
    }

    /// Copies `panel` in with its top left corner at `at`, growing to hold it.
    pub fn place(&mut self, panel: &Self, at: Point) {
        let moved = |name: &AxisName| AxisName { shape: name.shape + self.shapes.len(), ..*name };
        self.parts.axis_names.extend(panel.parts.axis_names.iter().map(moved));
        panel.parts.colours.iter().for_each(|&colour| self.offer_colour(colour));
        self.parts.is_shrunk |= panel.parts.is_shrunk;
        self.shapes.extend(panel.shapes.iter().map(|((x, y), shape)| ((x + at.0, y + at.1), shape.clone())));
        (self.width, self.height) =
            (self.width.max(at.0 + panel.width), self.height.max(at.1 + panel.height));
        self.description = format!("{} {}", self.description, panel.description).trim().to_owned();
    }

    /// Lets a user replace `colour`, unless it is one that text and outlines need.
    pub fn offer_colour(&mut self, colour: Colour) {
        if ![INK, MUTED, FAINT].contains(&colour) && !self.parts.colours.contains(&colour) {
            self.parts.colours.push(colour);
        }
    }

    pub fn rect(&mut self, from: Point, to: Point, colour: Colour) {
        self.add(Shape::Rect(from, to, colour));
    }

    pub fn outlined_rect(&mut self, (left, top): Point, (right, bottom): Point, fill: Colour, edge: Colour) {
        self.rect((left, top), (right, bottom), edge);
        self.rect((left + 1.0, top + 1.0), (right - 1.0, bottom - 1.0), fill);
    }

    pub fn line(&mut self, points: impl Into<Vec<Point>>, width: f64, colour: Colour) {
        self.add(Shape::Line(points.into(), width, colour));
    }

    pub fn dot(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.add(Shape::Dot(centre, radius, colour));
    }

    pub fn ring(&mut self, centre: Point, radius: f64, fill: Colour, edge: Colour) {
        self.dot(centre, radius, edge);
        self.dot(centre, radius - (radius / 3.0).min(1.25), fill);
    }

    pub fn text(&mut self, at: Point, text: impl ToString, style: Style) {
        self.add(Shape::Text(at, text.to_string(), style));
    }

    /// Centres `text` on `at`, but moves it in from the scene's edges.
    pub fn caption(&mut self, (x, y): Point, text: &str, style: Style) {
        let text = style.fit(text, self.width - 2.0 * MARGIN);
        let half = style.width(&text) / 2.0 + MARGIN;
        self.text((x.min(self.width - half).max(half), y), text, style);
    }

    pub fn arrow_head(&mut self, from: Point, tip: Point, size: f64, colour: Colour) {
        let length = (tip.0 - from.0).hypot(tip.1 - from.1).max(1e-9);
        let (dx, dy) = ((tip.0 - from.0) / length * size, (tip.1 - from.1) / length * size);
        let wing = |side: f64| (tip.0 - dx + side * dy * 0.45, tip.1 - dy - side * dx * 0.45);
        self.add(Shape::Polygon(vec![tip, wing(1.0), wing(-1.0)], colour));
    }
}

/// A curve from `from` to `to` that bows `rise` pixels upwards.
pub(super) fn arc(from: Point, to: Point, rise: f64) -> Vec<Point> {
    let along =
        |t: f64| (from.0 + (to.0 - from.0) * t, from.1 + (to.1 - from.1) * t - 4.0 * rise * t * (1.0 - t));
    (0..=16).map(|step| along(f64::from(step) / 16.0)).collect()
}

/// Black or white, whichever reads on `background`.
pub(super) fn readable_on([red, green, blue]: Colour) -> Colour {
    if 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1350 { INK } else { PAPER }
}

pub(super) fn outcome_colour(outcome: Outcome) -> Colour {
    match outcome {
        Outcome::Win => WON,
        Outcome::Loss => LOST,
        Outcome::Draw => DRAWN,
        Outcome::Unknown => UNKNOWN,
    }
}
