//! A theorem's small positions, so that the eye can check the sentence and the rules.

use crate::base::{Result, bail, joined};
use crate::game::Outcome;
use crate::proof::glimpse::{Slice, glimpse};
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
    /// The small positions, coloured by who wins, with any counterexample ringed. For heaps that split, their values.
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
        let slices = glimpse(self);
        let cells = Vec::from_iter(slices.iter().flat_map(|slice| slice.columns.concat()));
        if !cells.iter().any(|cell| matches!(cell, Some(Outcome::Win | Outcome::Loss))) {
            bail!(
                "None of the small positions could be solved, so there is nothing to draw; check that play ends."
            );
        }
        let names = &self.mover.book.names;
        let marked = self.counterexample();
        let how = if self.is_proved() { "as proved" } else { "as solved one by one" };
        let mut scene = Scene::new(
            LEAST_WIDTH,
            TOP,
            format!("The lost and the won positions in a small part of the game, {how}."),
        );
        let mut left = 0.0;
        for slice in &slices {
            let panel = if names.len() == 1 {
                strip(slice, marked.as_deref())
            } else {
                grid(slice, names, marked.as_deref())
            };
            scene.place(&panel, (left, TOP));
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
        if marked.is_some() {
            keys.push((Key::Drawn(|scene, centre| outline(scene, centre, 8.0)), "counterexample"));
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

/// Positions of one number, in rows, each with its number on it.
fn strip(slice: &Slice, marked: Option<&[u64]>) -> Scene {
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
    if let Some(position) = marked {
        outline(&mut scene, centre((position[0] - first) as usize), width.max(height) / 2.0);
    }
    scene
}

fn grid(slice: &Slice, names: &[String], marked: Option<&[u64]>) -> Scene {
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
    if let Some(position) = marked.filter(|position| position[2..] == slice.origin[2..]) {
        let offset = |axis: usize| (position[axis] - slice.origin[axis]) as f64;
        outline(&mut scene, frame.at(offset(0), offset(1)), cell / 2.0 + 1.0);
    }
    scene
}

/// The axis with fewer ticks, if it belongs to one of several small panels.
fn thinned(mut axis: Axis, numbers: usize) -> Axis {
    if numbers > 2 {
        let step = axis.ticks.len().div_ceil(4).max(1);
        axis.ticks = axis.ticks.into_iter().step_by(step).collect();
    }
    axis
}
