//! A grid of values as colours.

use super::axes::{Axis, Frame};
use super::figure::Chart;
use super::scene::{
    Colour, INK, Key, MARGIN, PAPER, Raster, Scene, Shape, Style, outcome_colour, readable_on,
};
use crate::error::{Result, bail};
use crate::rules::Outcome;
use crate::table::DataFrame;
use crate::table::pivot::pivot;
use std::sync::Arc;

const MOST_CATEGORIES: usize = 8;

/// Gives every polars `DataFrame` a `heat_map`.
pub trait HeatMap {
    /// Colours a grid by the column `value`, with the columns `x` and `y` as its axes. It suits the
    /// table from a [`sweep`](crate::sweep) over two parameters.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let pairs = (1..=20).flat_map(|target| (1..=4).map(move |most| (target, most)));
    /// let table = sweep(pairs, |(target, most)| Ok((target, most, race(target, 1..=most).solve()?.outcome(0)?)))?;
    /// assert_eq!(table.heat_map("x0", "x1", "x2")?.to_string(), "A heat map of x2 by x0 and x1.");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a pair has several rows, an axis over 300 values, or `value` over 8 different texts.
    fn heat_map(&self, x: &str, y: &str, value: &str) -> Result<Chart>;
}

impl HeatMap for DataFrame {
    fn heat_map(&self, x: &str, y: &str, value: &str) -> Result<Chart> {
        let grid = pivot(self, x, y, value)?;
        let labels = grid.value.labels;
        if grid.value.numbers.is_none() && labels.len() > MOST_CATEGORIES {
            bail!(
                "The column \"{value}\" has {} different texts, and a heat map can tell {MOST_CATEGORIES} apart; choose a column of numbers.",
                labels.len()
            );
        }
        let longest = grid.x.labels.iter().map(|label| label.chars().count()).max().unwrap_or(1).min(16);
        let axes = [axis(x, &grid.x.labels, 66 / (longest + 1)), axis(y, &grid.y.labels, 22)];
        let heat = Heat {
            size: [grid.x.labels.len(), grid.y.labels.len()],
            cells: grid.cells,
            labels,
            numbers: grid.value.numbers,
        };
        let left_out = match grid.unplaced {
            0 => String::new(),
            rows => format!(", less {} with no {x} or no {y}", crate::text::counted(rows, "row")),
        };
        Ok(heat.chart(
            &format!("{value} by {x} and {y}{left_out}"),
            format!("A heat map of {value} by {x} and {y}{left_out}."),
            axes,
        ))
    }
}

/// Consecutive numbers get round ticks, if there is no room to name them all.
fn axis(name: &str, labels: &[String], most_ticks: usize) -> Axis {
    let first = labels.first().and_then(|label| label.parse::<i64>().ok()).map(i128::from);
    let counts_up = |&first: &i128| (first..).zip(labels).all(|(number, label)| number.to_string() == *label);
    match first.filter(counts_up) {
        Some(first) if labels.len() > most_ticks => Axis::integers(name, first, labels.len()),
        _ => Axis::labelled(name, labels, most_ticks),
    }
}

fn outcome_named(label: &str) -> Option<Outcome> {
    [Outcome::Win, Outcome::Loss, Outcome::Draw, Outcome::Unknown]
        .into_iter()
        .find(|outcome| outcome.name() == label)
}

pub(super) struct Heat {
    pub size: [usize; 2],
    /// Column by column, each an index into `labels`.
    pub cells: Vec<Option<usize>>,
    /// The distinct values, ascending.
    pub labels: Vec<String>,
    pub numbers: Option<Vec<f64>>,
}

/// From dark to light without turning back, so that it reads in grey too.
pub(super) fn shade(share: f64) -> Colour {
    const STOPS: [[f64; 3]; 4] =
        [[18.0, 45.0, 95.0], [38.0, 122.0, 150.0], [134.0, 196.0, 140.0], [253.0, 240.0, 170.0]];
    let along = share.clamp(0.0, 1.0) * 3.0;
    let stop = (along as usize).min(2);
    [0, 1, 2].map(|channel| {
        (STOPS[stop][channel] + (STOPS[stop + 1][channel] - STOPS[stop][channel]) * (along - stop as f64))
            as u8
    })
}

impl Heat {
    fn holds_outcomes(&self) -> bool {
        self.labels.iter().all(|label| outcome_named(label).is_some())
    }

    fn colour(&self, level: usize) -> Colour {
        if let Some(outcome) = outcome_named(&self.labels[level]).filter(|_| self.holds_outcomes()) {
            return outcome_colour(outcome);
        }
        let last = self.labels.len() - 1;
        match &self.numbers {
            _ if last == 0 => shade(0.5),
            Some(numbers) => shade((numbers[level] - numbers[0]) / (numbers[last] - numbers[0])),
            None => shade(level as f64 / last as f64),
        }
    }

    pub fn chart(&self, title: &str, description: String, [x, y]: [Axis; 2]) -> Chart {
        let mut scene =
            Scene::new(860.0, (self.size[1] as f64 * 30.0).clamp(90.0, 520.0) + 150.0, description);
        let top = scene.heading(title, "") + 40.0;
        let frame = Frame::new(&scene, top, MARGIN, x, y);
        let colours =
            self.cells.iter().map(|level| level.map_or(PAPER, |level| self.colour(level))).collect();
        scene.add(Shape::Raster(
            frame.top_left,
            frame.bottom_right,
            Arc::new(Raster { size: self.size, colours }),
        ));
        let (width, height) = frame.cell();
        let style = Style::new((height * 0.6).min(13.0), INK);
        let style = Style {
            size: style.size.min(
                (width - 2.0)
                    / self
                        .labels
                        .iter()
                        .map(|label| Style { size: 1.0, ..style }.width(label))
                        .fold(0.1, f64::max),
            ),
            ..style
        };
        for (index, level) in
            self.cells.iter().enumerate().filter(|_| style.size >= 9.0 && !self.holds_outcomes())
        {
            let Some(level) = *level else { continue };
            let at = frame.at((index / self.size[1]) as f64, (index % self.size[1]) as f64);
            scene.text(at, &self.labels[level], Style { colour: readable_on(self.colour(level)), ..style });
        }
        self.draw_key(&mut scene, top - 22.0);
        frame.draw(&mut scene);
        scene.into()
    }

    fn draw_key(&self, scene: &mut Scene, y: f64) {
        let middle = scene.width / 2.0;
        let blank = self.cells.contains(&None).then_some((Key::Swatch(PAPER), "no value"));
        if self.labels.len() <= MOST_CATEGORIES {
            let entries: Vec<_> = self
                .labels
                .iter()
                .enumerate()
                .map(|(level, label)| (Key::Swatch(self.colour(level)), label.as_str()))
                .chain(blank)
                .collect();
            return scene.legend((middle, y), &entries);
        }
        scene.legend((scene.width - 90.0, y), blank.as_slice());
        for slice in 0..50 {
            let left = middle - 150.0 + f64::from(slice) * 6.0;
            scene.rect((left, y - 8.0), (left + 6.0, y + 8.0), shade(f64::from(slice) / 49.0));
        }
        scene.text((middle - 158.0, y), &self.labels[0], Style::new(14.0, INK).right());
        scene.text((middle + 158.0, y), &self.labels[self.labels.len() - 1], Style::new(14.0, INK).left());
    }
}
