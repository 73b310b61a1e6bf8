//! Laying out a table's chart: its heading, legend, axes and grid.

use super::data::{Plot, PlotKind, Series};
use super::{bars, dots, lines, logarithms};
use crate::base::{Result, joined};
use crate::view::chart::axes::{Axis, FOOT, Frame, TICK};
use crate::view::chart::look::{Drawing, Look};
use crate::view::chart::scene::{Colour, Key, Point, Scene, Style};
use crate::view::chart::ticks::Scale;
use std::sync::Arc;

const GRID: Colour = [0xe8, 0xeb, 0xef];
/// The least room that a line of ticks' text takes.
const TEXT_PITCH: f64 = 16.0;

impl Drawing for Plot {
    fn scene(&self, look: &Look) -> Result<Scene> {
        let mut series = self.series(look);
        let mut notes = Vec::from_iter(self.omission());
        let base = self.base_axis();
        let base_name = &self.variables[base].name;
        match self.kind {
            PlotKind::Line if lines::put_in_order(&mut series) => {
                notes.push(format!("The line passes through several rows with the same {base_name}."));
            }
            PlotKind::Bar if bars::add_up(&mut series, base) => {
                notes.push(format!("Rows with the same {base_name} are added up."));
            }
            _ => {}
        }
        notes.extend(self.cropping_note(look, &series).map(str::to_owned));
        for axis in (0..2).filter(|&axis| look.is_logarithmic[axis]) {
            notes.push(format!(
                "The scale of {} is logarithmic.",
                look.label(axis, &self.variables[axis].name)
            ));
            notes.extend(self.take_logarithms(&mut series, axis)?);
        }
        notes.extend(self.unnamed_bars(look, series.len()));
        let notes = joined(notes, " ");
        let description = format!("{} {notes}", self.description(&series)).trim_end().to_owned();
        let mut scene = look.canvas(self.usual_size(series.len()), description);
        let mut top = look.heading(&mut scene, &self.title(), &notes) + 10.0;
        top += self.draw_legend(&mut scene, top, &series);

        let slot = if self.kind == PlotKind::Bar { bars::slot(&series, base) } else { 0.0 };
        let [x, y] = self.axes(&scene, look, &series, slot)?;
        let (frame, turned_room) = self.frame(&mut scene, top, look, x, y);
        if self.kind == PlotKind::Scatter && dots::are_crowded(&frame, &series) {
            dots::draw_cloud(&mut scene, &frame, &series);
        } else {
            self.draw_grid(&mut scene, &frame);
            let first_mark = scene.shapes.len();
            match self.kind {
                PlotKind::Line => lines::draw(&mut scene, &frame, &series),
                PlotKind::Bar => {
                    let floor =
                        if look.is_logarithmic[1 - base] { [&frame.y, &frame.x][base].low } else { 0.0 };
                    bars::draw(&mut scene, &frame, &series, base, slot, floor);
                }
                PlotKind::Scatter => dots::draw(&mut scene, &frame, &series),
            }
            look.clip(&mut scene, first_mark, &frame);
        }
        draw_frame(&mut scene, &frame, turned_room);
        Ok(scene)
    }

    fn can_be_logarithmic(&self) -> bool {
        true
    }

    fn by(&self, column: &str) -> Result<Arc<dyn Drawing>> {
        Ok(Arc::new(self.grouped_by(column)?))
    }
}

impl Plot {
    fn usual_size(&self, series: usize) -> Point {
        let Some(texts) = &self.variables[1].texts else { return (860.0, 480.0) };
        let pitch = if self.kind == PlotKind::Bar { (10.0 * series as f64).max(24.0) } else { 24.0 };
        (860.0, (texts.len() as f64 * pitch + 160.0).clamp(280.0, 1200.0))
    }

    /// Says so if the bars' names do not all have room.
    fn unnamed_bars(&self, look: &Look, series: usize) -> Option<String> {
        let base = self.base_axis();
        let texts = self.variables[base].texts.as_ref().filter(|_| self.kind == PlotKind::Bar)?;
        let canvas = look.canvas(self.usual_size(series), String::new());
        let named = text_axis(&canvas, "", texts, base, true).ticks.len();
        let cure = if base == 0 { "exchange x and y" } else { "make it taller with size(…)" };
        (named < texts.len()).then(|| {
            format!("Only {named} of the {} names have room; {cure}, or filter the table.", texts.len())
        })
    }

    /// Warns where a crop could mislead.
    fn cropping_note(&self, look: &Look, series: &[Series]) -> Option<&'static str> {
        if !look.is_cropped() {
            return None;
        }
        let [across, up] = [0, 1].map(|axis| {
            let whole = (f64::MIN, f64::MAX);
            let (low, high) =
                look.spans[axis].map_or(whole, |span| span.ends(self.variables[axis].numbers.origin, whole));
            low..=high
        });
        let points = || series.iter().flat_map(|one| &one.points);
        if self.kind == PlotKind::Bar {
            let is_cut = |&(x, y): &Point| match self.base_axis() {
                0 => across.contains(&x) && !up.contains(&y),
                _ => !across.contains(&x),
            };
            return points().any(is_cut).then_some("Some bars end outside the range shown.");
        }
        let is_empty = !points().any(|(x, y)| across.contains(x) && up.contains(y));
        is_empty.then_some("No row lies in the range shown.")
    }

    /// Returns its height.
    fn draw_legend(&self, scene: &mut Scene, top: f64, series: &[Series]) -> f64 {
        let Some(groups) = &self.groups else { return 0.0 };
        let key = |colour| match self.kind {
            PlotKind::Line => Key::Tinted(
                |scene, (x, y), colour| scene.line([(x - 10.0, y), (x + 11.0, y)], 3.0, colour),
                colour,
            ),
            PlotKind::Bar => Key::Swatch(colour),
            PlotKind::Scatter => {
                Key::Tinted(|scene, (x, y), colour| scene.dot((x + 5.0, y), 5.0, colour), colour)
            }
        };
        let mut entries = vec![(Key::Heading, groups.0.as_str())];
        entries.extend(series.iter().map(|one| (key(one.colour), one.label.as_str())));
        30.0 + scene.legend_rows((scene.width / 2.0 + 24.0, top + 8.0), &entries)
    }

    /// The other axis is fitted to what a crop of the base axis leaves.
    fn axes(&self, scene: &Scene, look: &Look, series: &[Series], slot: f64) -> Result<[Axis; 2]> {
        let points = || series.iter().flat_map(|one| &one.points).map(|&point| <[f64; 2]>::from(point));
        let base = self.base_axis();
        let across = 1 - base;
        let along = self.axis(scene, look, base, extent(points().map(|point| point[base])), slot / 2.0)?;
        let shown = along.low.min(along.high)..=along.low.max(along.high);
        let values = points().filter(|point| shown.contains(&point[base])).map(|point| point[across]);
        let zero = (self.kind == PlotKind::Bar && !look.is_logarithmic[across]).then_some(0.0);
        let other = self.axis(scene, look, across, extent(values.chain(zero)), 0.0)?;
        Ok(if base == 0 { [along, other] } else { [other, along] })
    }

    /// `spare` is kept beyond the first and last values, for the width of a bar.
    fn axis(
        &self,
        scene: &Scene,
        look: &Look,
        axis: usize,
        extent: Option<Point>,
        spare: f64,
    ) -> Result<Axis> {
        let variable = &self.variables[axis];
        let span = look.spans[axis];
        if let Some(texts) = &variable.texts {
            let axis = text_axis(scene, &variable.name, texts, axis, self.kind == PlotKind::Bar);
            return span.map_or(Ok(axis), |span| Err(span.needs_numbers(&variable.name)));
        }
        let (low, high) = extent.unwrap_or((0.0, 1.0));
        if look.is_logarithmic[axis] {
            return logarithms::axis(
                scene,
                &variable.name,
                axis,
                (low, high),
                span,
                self.kind == PlotKind::Bar,
            );
        }
        let origin = variable.numbers.origin;
        let mut scale =
            Scale { origin, low: low - spare, high: high + spare, is_whole: variable.numbers.is_whole };
        scale = scale.padded(if spare > 0.0 { 0.01 } else { 0.04 });
        if self.kind == PlotKind::Bar && axis != self.base_axis() && low == 0.0 {
            scale.low = 0.0;
        }
        if let Some(span) = span {
            (scale.low, scale.high) = span.limits(origin, (scale.low, scale.high), spare)?;
        }
        let mut axis = scale.axis(&variable.name, axis, scene);
        if extent.is_none() && span.is_none() {
            axis.ticks.clear();
        }
        Ok(axis)
    }

    /// Also gives the room under it for texts that must be turned on end, or 0.
    fn frame(&self, scene: &mut Scene, top: f64, look: &Look, x: Axis, y: Axis) -> (Frame, f64) {
        let mut frame = look.frame(scene, top, x, y);
        let widest = frame.x.ticks.iter().map(|(_, label)| TICK.width(label)).fold(0.0, f64::max);
        let pitch = (frame.bottom_right.0 - frame.top_left.0) / frame.x.ticks.len().max(1) as f64;
        if self.variables[0].texts.is_none() || widest + 8.0 <= pitch {
            return (frame, 0.0);
        }
        let room = (widest - 10.0).max(1.0).ceil();
        if look.size.is_some() && frame.bottom_right.1 - room > top + FOOT {
            frame.bottom_right.1 -= room;
        } else {
            scene.height += room;
        }
        (frame, room)
    }

    fn draw_grid(&self, scene: &mut Scene, frame: &Frame) {
        let ((left, top), (right, bottom)) = frame.corners();
        let is_ruled = |axis: usize| self.kind != PlotKind::Bar || axis != self.base_axis();
        if is_ruled(0) {
            for (value, _) in &frame.x.ticks {
                let x = frame.at(*value, 0.0).0;
                scene.line([(x, top), (x, bottom)], 1.0, GRID);
            }
        }
        if is_ruled(1) {
            for (value, _) in &frame.y.ticks {
                let y = frame.at(0.0, *value).1;
                scene.line([(left, y), (right, y)], 1.0, GRID);
            }
        }
    }
}

/// The least and the greatest, leaving out NaN.
fn extent(values: impl Iterator<Item = f64>) -> Option<Point> {
    let (low, high) =
        values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    (low <= high).then_some((low, high))
}

/// A place for each text, with as many of them named as there is room for.
fn text_axis(scene: &Scene, name: &str, texts: &[String], axis: usize, reads_down: bool) -> Axis {
    let length = if axis == 0 { scene.width - 130.0 } else { scene.height - 160.0 };
    let mut every = texts.len().div_ceil(((length / TEXT_PITCH) as usize).max(1));
    if axis == 0 && every > 1 {
        // Since they cannot all be named, few enough are named to be read without turning.
        every = texts.len().div_ceil(((length / 110.0) as usize).max(2));
    }
    let room = if axis == 0 {
        (scene.height / 3.0).max(length / texts.len() as f64 - 10.0)
    } else {
        scene.width / 3.5
    };
    let named = texts.iter().enumerate().step_by(every);
    let ticks = named.map(|(index, text)| (index as f64, TICK.fit(text, room))).collect();
    let (first, last) = (-0.6, texts.len() as f64 - 0.4);
    let (low, high) = if axis == 1 && reads_down { (last, first) } else { (first, last) };
    Axis { name: name.to_owned(), low, high, ticks }
}

fn draw_frame(scene: &mut Scene, frame: &Frame, turned_room: f64) {
    let bottom = frame.bottom_right.1;
    frame.draw_ticks(scene, [turned_room == 0.0, true]);
    if turned_room > 0.0 {
        for (value, label) in &frame.x.ticks {
            scene.text(
                (frame.at(*value, 0.0).0, bottom + 9.0),
                label,
                Style { upright: true, ..TICK.right() },
            );
        }
    }
    frame.draw_names(scene, bottom + turned_room + 41.0);
}
