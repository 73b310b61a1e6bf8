//! Grundy values as a picture.

use super::{
    ACCENT, Axis, Chart, Drawing, FAINT, Heat, HeatKey, Key, LOST, Look, MOST_SIDE, Numbers, Scene, Side,
};
use crate::base::{Result, bail};
use crate::game::{Plane, Solution, Solved};

const MOST_POSITIONS: usize = 10_001;

impl<P> Solution<P> {
    /// The Grundy values: as points for a one-number game of up to 10,001 positions, and as a
    /// heat map for a two-number game of up to 300 by 300.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert!(subtraction(20, [1, 3, 4]).solve()?.grundy_chart()?.to_string().contains("from 0 to 3"));
    /// # Ok::<(), Error>(())
    /// ```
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
    let highest = cells.iter().flatten().copied().max().unwrap_or(0);
    let values = Vec::from_iter((0..=highest as i128).map(Some));
    Ok(Chart::of(Heat {
        title: title.to_owned(),
        description: format!("{title}, as a heat map."),
        sides: [0, 1].map(|axis| Side::counting(&solved.axes()[axis], plane.origin[axis], plane.size[axis])),
        values: HeatKey {
            blank: "no value",
            labels: (0..=highest).map(|value| value.to_string()).collect(),
            numbers: Some(Numbers::whole(&values)),
        },
        panels: vec![(String::new(), cells)],
    }))
}

struct Stems {
    title: String,
    rules: String,
    axis: String,
    /// Positions in order, each with its value.
    points: Vec<(i128, u64)>,
}

fn points(solved: &Solved, title: &str) -> Result<Chart> {
    let point = |id| {
        let number = match solved.as_heaps() {
            Some(_) => id as i128,
            None => solved.require_numbers::<1>(id, "A Grundy chart that is not a grid")?[0],
        };
        Ok((number, solved.grundy(id)?))
    };
    let points: Vec<(i128, u64)> =
        solved.rows_within(MOST_POSITIONS, "a Grundy chart")?.map(point).collect::<Result<_>>()?;
    let rules = solved.wording.rules.clone();
    let axis = if solved.as_heaps().is_some() { "heap".to_owned() } else { solved.columns[0].clone() };
    Ok(Chart::of(Stems { title: title.to_owned(), rules, axis, points }))
}

impl Drawing for Stems {
    fn scene(&self, look: &Look) -> Result<Scene> {
        let first = self.points[0].0;
        let count = usize::try_from(self.points[self.points.len() - 1].0 - first + 1).unwrap_or(usize::MAX);
        let highest = self.points.iter().map(|point| point.1).max().unwrap_or(0);
        let mut scene = look.canvas((1000.0, 400.0), format!("{}, from 0 to {highest}.", self.title));
        let legend_top = look.heading(&mut scene, &self.title, &self.rules);
        let zero = Key::Drawn(|scene, (x, y)| scene.rect((x - 5.0, y - 5.0), (x + 5.0, y + 5.0), ACCENT));
        let entries = [
            (zero, "0: the player to move loses"),
            (Key::Drawn(|scene, at| scene.dot(at, 5.0, LOST)), "above 0: the player to move wins"),
        ];
        let mut legend = Scene::new(scene.width, 0.0, String::new());
        let top = legend_top + 30.0 + legend.legend_rows((scene.width / 2.0, legend_top + 16.0), &entries);

        let x = Axis::integers_within(&self.axis, first, count, scene.width / 640.0);
        let y = Axis::integers_within("Grundy value", 0, highest as usize + 1, (scene.height - top) / 280.0);
        let x = look.cropped(&scene, 0, x, first, true)?;
        let y = look.cropped(&scene, 1, y, 0, true)?;
        let frame = look.frame(&mut scene, top, x, y);
        let radius = (frame.cell().0 * 0.4).clamp(1.25, 5.0);
        let first_mark = scene.shapes.len();
        for &(number, value) in &self.points {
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
        look.clip(&mut scene, first_mark, &frame);
        scene.place(&legend, (0.0, 0.0));
        scene.recolour(&[ACCENT, LOST], &look.colours);
        frame.draw(&mut scene);
        Ok(scene)
    }
}
