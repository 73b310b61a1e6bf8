//! Grundy values as a picture.

use super::axes::{Axis, Frame};
use super::figure::Chart;
use super::heat_map::Heat;
use super::scene::{ACCENT, FAINT, Key, LOST, MARGIN, Scene};
use crate::error::{Result, bail};
use crate::solve::plane::Plane;
use crate::solve::{Solution, Solved};
use crate::table::pivot::MOST_SIDE;

const MOST_POSITIONS: usize = 10_001;

impl<P> Solution<P> {
    /// The Grundy values: as points for a one-number game of up to 10,001 positions, and as a
    /// heat map for a two-number game of up to 300 by 300.
    pub fn grundy_chart(&self) -> Result<Chart> {
        let solved = &*self.solved;
        let title = format!("{}: Grundy values", solved.wording.title);
        if solved.numbers::<2>(solved.start()).is_some() {
            grid(solved, &title)
        } else {
            points(solved, &title)
        }
    }
}

fn grid(solved: &Solved, title: &str) -> Result<Chart> {
    let plane = Plane::new(solved, "A Grundy chart")?;
    let [width, height] = plane.size;
    if width.max(height) > MOST_SIDE {
        bail!(
            "A Grundy chart of {width} by {height} cells is past the limit of {MOST_SIDE} a side; solve a smaller grid."
        );
    }
    let value = |index: usize| {
        plane
            .id(index / height, index % height)
            .map(|id| solved.grundy(id).map(|value| value as usize))
            .transpose()
    };
    let cells: Vec<Option<usize>> = (0..width * height).map(value).collect::<Result<_>>()?;
    let values = 0..=cells.iter().flatten().copied().max().unwrap_or(0);
    let heat = Heat {
        size: plane.size,
        cells,
        labels: values.clone().map(|value| value.to_string()).collect(),
        numbers: Some(values.map(|value| value as f64).collect()),
    };
    Ok(heat.chart(
        title,
        format!("{title}, as a heat map."),
        [0, 1].map(|axis| Axis::integers(&solved.axes()[axis], plane.origin[axis], plane.size[axis])),
    ))
}

fn points(solved: &Solved, title: &str) -> Result<Chart> {
    let point = |id| {
        Ok((solved.require_numbers::<1>(id, "A Grundy chart that is not a grid")?[0], solved.grundy(id)?))
    };
    let points: Vec<(i128, u64)> =
        solved.rows_within(MOST_POSITIONS, "a Grundy chart")?.map(point).collect::<Result<_>>()?;
    let (first, last) = (points[0].0, points[points.len() - 1].0);
    let highest = points.iter().map(|point| point.1).max().unwrap_or(0);
    let mut scene = Scene::new(1000.0, 400.0, format!("{title}, from 0 to {highest}."));
    let top = scene.heading(title, &solved.wording.rules) + 30.0;
    let x =
        Axis::integers(&solved.columns[0], first, usize::try_from(last - first + 1).unwrap_or(usize::MAX));
    let frame = Frame::new(&scene, top, MARGIN, x, Axis::integers("Grundy value", 0, highest as usize + 1));
    let radius = (frame.cell().0 * 0.4).clamp(1.25, 5.0);
    for (number, value) in points {
        let (x, y) = frame.at((number - first) as f64, value as f64);
        if value == 0 {
            scene.rect((x - radius, y - radius), (x + radius, y + radius), ACCENT);
            continue;
        }
        if radius > 2.0 {
            scene.line([(x, frame.at(0.0, 0.0).1), (x, y)], 1.0, FAINT);
        }
        scene.dot((x, y), radius, LOST);
    }
    let zero = Key::Drawn(|scene, (x, y)| scene.rect((x - 5.0, y - 5.0), (x + 5.0, y + 5.0), ACCENT));
    scene.legend(
        (500.0, top - 14.0),
        &[
            (zero, "0: the player to move loses"),
            (Key::Drawn(|scene, at| scene.dot(at, 5.0, LOST)), "above 0: the player to move wins"),
        ],
    );
    frame.draw(&mut scene);
    Ok(scene.into())
}
