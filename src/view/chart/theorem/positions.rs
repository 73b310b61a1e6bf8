//! A theorem's small positions, so that the eye can check the sentence and the rules.

use crate::base::{Result, bail, joined};
use crate::game::Outcome;
use crate::proof::glimpse::{Glimpse, Slice, glimpse};
use crate::proof::theorem::Theorem;
use crate::view::chart::{
    ACCENT, Axis, Chart, Colour, FAINT, Frame, INK, Key, MARGIN, PAPER, Point, Scene, Style, outcome_colour,
    readable_on,
};

const TOP: f64 = 46.0;
const PER_ROW: usize = 30;
const LEAST_WIDTH: f64 = 520.0;
/// The room that a frame leaves for its axes.
const AXES: Point = (74.0, 62.0);

impl Theorem {
    /// The small positions, coloured by who wins, with any counterexample and its winning move marked. For heaps that split, their values.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let theorem = subtraction(9, 1..=3).prove()?;
    /// assert!(theorem.chart()?.to_string().contains("as proved"));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If nothing was proved, and no small position can be solved either.
    pub fn chart(&self) -> Result<Chart> {
        if let Some(pattern) = self.period() {
            return pattern.chart();
        } else if self.mover.book.splits {
            bail!(
                "No period was proved, so there is none to draw; use the grundy_chart() of .splitting(heaps).solve()?."
            );
        }
        let Glimpse { names, slices, marked } = glimpse(self);
        let cells = Vec::from_iter(slices.iter().flat_map(|slice| slice.columns.concat()));
        if !cells.iter().any(|cell| matches!(cell, Some(Outcome::Win | Outcome::Loss))) {
            bail!(
                "None of the small positions could be solved, so there is nothing to draw; check that play ends."
            );
        }
        let how = if self.is_proved() { "as proved" } else { "as solved one by one" };
        // A counterexample makes the legend wider than a lone grid.
        let mut left = if names.len() == 2 && !marked.is_empty() { 120.0 } else { 0.0 };
        let mut scene = Scene::new(
            LEAST_WIDTH + 2.0 * left,
            TOP,
            format!("The lost and the won positions in a small part of the game, {how}."),
        );
        let mut spots = vec![None; marked.len()];
        for slice in &slices {
            let (panel, own) =
                if names.len() == 1 { strip(slice, &marked) } else { grid(slice, &names, &marked) };
            scene.place(&panel, (left, TOP));
            for (spot, own) in spots.iter_mut().zip(own) {
                *spot = spot.or(own.map(|((x, y), half)| ((left + x, TOP + y), half)));
            }
            left += panel.width;
        }

        let mut keys = Vec::new();
        let kinds = [
            (Some(Outcome::Loss), "the mover loses"),
            (Some(Outcome::Win), "wins"),
            (Some(Outcome::Unknown), "not solved"),
            (None, "not allowed"),
        ];
        for (cell, label) in kinds.into_iter().filter(|(cell, _)| cells.contains(cell)) {
            keys.push((Key::Swatch(colour(cell)), label));
        }
        if let Some(&Some((centre, half))) = spots.first() {
            outline(&mut scene, centre, half);
            keys.push((Key::Drawn(|scene, centre| outline(scene, centre, 8.0)), "counterexample"));
            if let Some(&Some((reached, half))) = spots.get(1) {
                ring(&mut scene, reached, half);
                keys.push((Key::Drawn(|scene, centre| ring(scene, centre, 8.0)), "its winning move"));
            }
        }
        scene.legend((scene.width / 2.0, 24.0), &keys);
        Ok(scene.into())
    }
}

fn colour(cell: Option<Outcome>) -> Colour {
    cell.map_or(PAPER, outcome_colour)
}

fn outline(scene: &mut Scene, (x, y): Point, half: f64) {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
    scene.line(corners.map(|(across, down)| (x + across * half, y + down * half)), 3.0, ACCENT);
}

fn ring(scene: &mut Scene, (x, y): Point, radius: f64) {
    let angles = (0..=24).map(|step| f64::from(step) * std::f64::consts::TAU / 24.0);
    scene.line(
        Vec::from_iter(angles.map(|angle| (x + radius * angle.cos(), y + radius * angle.sin()))),
        3.0,
        ACCENT,
    );
}

/// The centre of a marked position and half its width, if it is in the panel.
type Spot = Option<(Point, f64)>;

/// Positions of one number, in rows, each with its number on it.
fn strip(slice: &Slice, marked: &[Vec<u64>]) -> (Scene, Vec<Spot>) {
    let first = slice.origin[0];
    let style = Style::new(12.0, INK);
    let width = style.width(&(first + slice.columns.len() as u64).to_string()).max(20.0).round() + 6.0;
    let per_row = if width > 30.0 { (PER_ROW * 30 / width as usize / 5).max(1) * 5 } else { PER_ROW };
    let height = 26.0;
    let rows = slice.columns.len().div_ceil(per_row);
    let mut scene =
        Scene::new(2.0 * MARGIN + width * per_row as f64, height * rows as f64 + 16.0, String::new());
    let centre = |index: usize| {
        (MARGIN + width * ((index % per_row) as f64 + 0.5), height * ((index / per_row) as f64 + 0.5))
    };
    for (index, column) in slice.columns.iter().enumerate() {
        let (x, y) = centre(index);
        let fill = colour(column[0]);
        scene.rect(
            (x - width / 2.0, y - height / 2.0),
            (x + width / 2.0 - 1.0, y + height / 2.0 - 1.0),
            fill,
        );
        let ink = if column[0].is_some() { readable_on(fill) } else { FAINT };
        scene.text((x - 0.5, y), first + index as u64, Style::new(style.size, ink));
    }
    let spots =
        marked.iter().map(|position| Some((centre(slice.place(position)?.0), width.max(height) / 2.0)));
    (scene, spots.collect())
}

fn grid(slice: &Slice, names: &[String], marked: &[Vec<u64>]) -> (Scene, Vec<Spot>) {
    let across = slice.columns.len();
    let up = slice.columns[0].len();
    let cell = if names.len() == 2 { (400 / across.max(up)).clamp(13, 30) as f64 } else { 13.0 };
    let top = if names.len() == 2 { 4.0 } else { 24.0 };
    let x_axis = Axis::integers(&names[0], slice.origin[0].into(), across);
    let y_axis = Axis::integers(&names[1], slice.origin[1].into(), up);
    let width = (AXES.0 + cell * across as f64 + 12.0).max(if names.len() == 2 { LEAST_WIDTH } else { 0.0 });
    let mut scene = Scene::new(width, top + cell * up as f64 + AXES.1, String::new());
    let frame = Frame::new(
        &scene,
        top,
        width - AXES.0 - cell * across as f64,
        thinned(x_axis, names.len()),
        thinned(y_axis, names.len()),
    );
    for (x, column) in slice.columns.iter().enumerate() {
        for (y, &outcome) in column.iter().enumerate().filter(|(_, outcome)| outcome.is_some()) {
            let (left, top) = frame.at(x as f64 - 0.5, y as f64 + 0.5);
            let (right, bottom) = frame.at(x as f64 + 0.5, y as f64 - 0.5);
            scene.rect((left + 1.0, top), (right, bottom - 1.0), colour(outcome));
        }
    }
    frame.draw(&mut scene);
    if names.len() > 2 {
        let fixed = names.iter().zip(&slice.origin).skip(2).map(|(name, value)| format!("{name} = {value}"));
        let style = Style::new(14.0, INK);
        let middle = frame.top_left.0.midpoint(frame.bottom_right.0);
        scene.text((middle, 10.0), style.fit(&joined(fixed, ", "), width - 40.0), style);
    }
    let places = marked.iter().map(|position| slice.place(position));
    (
        scene,
        places.map(|place| place.map(|(x, y)| (frame.at(x as f64, y as f64), cell / 2.0 + 1.0))).collect(),
    )
}

/// The axis with fewer ticks, if it belongs to one of several small panels.
fn thinned(mut axis: Axis, numbers: usize) -> Axis {
    if numbers > 2 {
        let step = axis.ticks.len().div_ceil(4).max(1);
        axis.ticks = axis.ticks.into_iter().step_by(step).collect();
    }
    axis
}
