//! Plain axes. Coordinates are offsets from an exact origin, so numbers near `u64::MAX` draw true.

use super::{AxisName, INK, Point, Scene, Style};

pub(super) const TICK: Style = Style::new(14.0, INK);
const NAME: Style = Style::new(15.0, INK);
/// Under a frame, for its ticks and its axis's name.
pub(super) const FOOT: f64 = 62.0;
/// The least height of a frame.
pub(super) const LEAST_HEIGHT: f64 = 60.0;

pub(super) struct Axis {
    pub name: String,
    pub low: f64,
    pub high: f64,
    pub ticks: Vec<(f64, String)>,
}

/// The least of 1, 2, 5, 10, 20, … that cuts `span` into at most `most` parts.
pub(crate) fn round_step(span: f64, most: f64) -> f64 {
    let power = 10_f64.powf((span / most).log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|multiple| multiple * power)
        .find(|step| span / step <= most)
        .unwrap_or(10.0 * power)
}

impl Axis {
    /// `count` whole numbers from `first`, each a cell wide. The first is at offset 0.
    pub fn integers(name: &str, first: i128, count: usize) -> Self {
        Self::integers_within(name, first, count, 1.0)
    }

    /// The same on an axis that is only `share` of the usual length.
    pub fn integers_within(name: &str, first: i128, count: usize, share: f64) -> Self {
        let last = first + count as i128 - 1;
        let digits = first.to_string().len().max(last.to_string().len());
        let most = ((48.0 / digits as f64).min(12.0) * share.min(1.0)).max(2.0);
        let step = round_step(count as f64, most).max(1.0) as i128;
        let multiples = (0..)
            .map(|index| (first + step - 1).div_euclid(step) * step + index * step)
            .take_while(|&tick| tick <= last);
        let ticks = multiples.map(|tick| ((tick - first) as f64, tick.to_string())).collect();
        Self { name: name.to_owned(), low: -0.5, high: count as f64 - 0.5, ticks }
    }

    /// One cell for each label, with as many of them named as there is room for.
    pub fn labelled(name: &str, labels: &[String], most: usize) -> Self {
        let named = labels.iter().enumerate().step_by(labels.len().div_ceil(most.max(1)).max(1));
        let ticks = named.map(|(index, label)| (index as f64, TICK.fit(label, 110.0))).collect();
        Self { name: name.to_owned(), low: -0.5, high: labels.len() as f64 - 0.5, ticks }
    }

    /// A scale that covers `low` to `high`, with a little to spare.
    pub fn continuous(name: &str, low: f64, high: f64) -> Self {
        let span = (high - low).max(high.abs() * 1e-9).max(1.0);
        let step = round_step(span, 6.0);
        let ticks = (0..=7)
            .map(|index| ((low / step).ceil() + f64::from(index)) * step)
            .filter(|&tick| tick <= low + span);
        let label = |tick: f64| {
            if tick.abs() >= 1e9 {
                format!("{tick:.3e}")
            } else {
                format!("{:.*}", usize::from(step < 1.0), tick + 0.0).replace('-', "−")
            }
        };
        Self {
            name: name.to_owned(),
            low: low - span * 0.06,
            high: low + span * 1.06,
            ticks: ticks.map(|tick| (tick, label(tick))).collect(),
        }
    }
}

/// The plotting area, in pixels.
pub(super) struct Frame {
    pub top_left: Point,
    pub bottom_right: Point,
    pub x: Axis,
    pub y: Axis,
}

impl Frame {
    /// Fills the scene below `top`, leaving room for the axes and `right` pixels beside it.
    pub fn new(scene: &Scene, top: f64, right: f64, x: Axis, y: Axis) -> Self {
        let widest = y.ticks.iter().map(|(_, label)| TICK.width(label)).fold(16.0, f64::max);
        Self {
            top_left: ((widest + 54.0).round(), top),
            bottom_right: (scene.width - right, scene.height - FOOT),
            x,
            y,
        }
    }

    pub fn corners(&self) -> (Point, Point) {
        (self.top_left, self.bottom_right)
    }

    pub fn at(&self, x: f64, y: f64) -> Point {
        let ((left, top), (right, bottom)) = (self.top_left, self.bottom_right);
        // What lies far outside a cropped frame must still have a finite place.
        let share =
            |axis: &Axis, value: f64| ((value - axis.low) / (axis.high - axis.low)).clamp(-1e12, 1e12);
        (left + (right - left) * share(&self.x, x), bottom - (bottom - top) * share(&self.y, y))
    }

    /// The width and height of one unit.
    pub fn cell(&self) -> Point {
        let (origin, next) = (self.at(0.0, 0.0), self.at(1.0, 1.0));
        (next.0 - origin.0, origin.1 - next.1)
    }

    pub fn draw(&self, scene: &mut Scene) {
        self.draw_ticks(scene, [true, true]);
        self.draw_names(scene, self.bottom_right.1 + 41.0);
    }

    /// The two lines and their ticks. An axis's ticks are written out only if it `is_labelled`.
    pub fn draw_ticks(&self, scene: &mut Scene, is_labelled: [bool; 2]) {
        let ((left, top), (right, bottom)) = self.corners();
        scene.line([(left, top), (left, bottom), (right, bottom)], 1.5, INK);
        for (value, label) in &self.x.ticks {
            let x = self.at(*value, 0.0).0;
            scene.line([(x, bottom), (x, bottom + 5.0)], 1.5, INK);
            if is_labelled[0] {
                scene.text((x.min(scene.width - TICK.width(label) / 2.0 - 2.0), bottom + 17.0), label, TICK);
            }
        }
        for (value, label) in &self.y.ticks {
            let y = self.at(0.0, *value).1;
            scene.line([(left - 5.0, y), (left, y)], 1.5, INK);
            if is_labelled[1] {
                scene.text((left - 9.0, y), label, TICK.right());
            }
        }
    }

    /// The name of x is written at the height `line`.
    pub fn draw_names(&self, scene: &mut Scene, line: f64) {
        let ((left, top), (right, bottom)) = self.corners();
        let middle = (top + bottom) / 2.0;
        // On a low frame the name of y may reach a little past it.
        let upright_room = (bottom - top).max((2.0 * middle - 16.0).min(bottom - top + 80.0).min(220.0));
        let names = [
            (&self.x.name, ((left + right) / 2.0, line), right - left, NAME),
            (&self.y.name, (28.0, middle), upright_room, Style { upright: true, ..NAME }),
        ];
        for (axis, (name, at, room, style)) in names.into_iter().enumerate() {
            scene.parts.axis_names.push(AxisName { axis, shape: scene.shapes.len(), room });
            scene.text(at, style.fit(name, room), style);
        }
    }
}
