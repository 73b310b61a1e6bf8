//! Grids of values as colours: one, or several panels that share their axes and their key.

use super::pivot::Cells;
use super::{
    Colour, Cutout, Drawing, FOOT, Frame, HeatKey, INK, LEAST_HEIGHT, Look, PAPER, Point, Raster, Scene,
    Shape, Side, Style, readable_on,
};
use crate::base::Result;
use std::sync::Arc;

const CAPTION: Style = Style::new(14.0, INK).bold();
/// Above each panel, for its caption.
const CAPTION_HEIGHT: f64 = 24.0;
/// Between panels, across and down.
const GAP: Point = (22.0, 14.0);
/// Writing on more cells than this would swell the file, and nobody would read it.
const MOST_WRITTEN_CELLS: usize = 4000;

pub(super) struct Heat {
    pub title: String,
    pub description: String,
    pub sides: [Side; 2],
    pub values: HeatKey,
    /// Each with its caption. A lone grid has an empty one.
    pub panels: Vec<(String, Cells)>,
}

impl Drawing for Heat {
    fn scene(&self, look: &Look) -> Result<Scene> {
        let window = [self.sides[0].window(look.spans[0])?, self.sides[1].window(look.spans[1])?];
        let grids = Vec::from_iter(self.panels.iter().map(|(_, cells)| self.within(cells, &window)));
        let [columns, rows] = self.arrangement(look);
        let mut scene = look.canvas(self.usual_size(&window, [columns, rows]), self.description.clone());
        let key_top = look.heading(&mut scene, &self.title, "");

        // The key is drawn last, but its height is needed now.
        let mut key = Scene::new(scene.width, 0.0, String::new());
        let has_blanks = grids.iter().any(|cells| cells.contains(&None));
        let top = key_top + 40.0 + self.values.draw_key(&mut key, look, key_top + 18.0, has_blanks);

        let caption_height = self.caption_height();
        scene.height = scene.height.max(top + FOOT + rows as f64 * (LEAST_HEIGHT + caption_height));
        let height = (scene.height - top - FOOT + GAP.1) / rows as f64 - GAP.1 - caption_height;
        let axis = |axis: usize, length: f64| self.sides[axis].axis(window[axis].clone(), axis, length);
        let outer = look.frame(&mut scene, top, axis(0, 0.0), axis(1, height));
        let width = (outer.bottom_right.0 - outer.top_left.0 + GAP.0) / columns as f64 - GAP.0;

        let colours = self.values.colours(look);
        let mut frames = Vec::new();
        for (index, cells) in grids.iter().enumerate() {
            let left = outer.top_left.0 + (index % columns) as f64 * (width + GAP.0);
            let top = top + caption_height + (index / columns) as f64 * (height + GAP.1 + caption_height);
            let frame = Frame {
                top_left: (left, top),
                bottom_right: (left + width, top + height),
                x: axis(0, width),
                y: axis(1, height),
            };
            draw_cells(&mut scene, &frame, cells, window[1].len(), &colours);
            frames.push(frame);
        }
        self.write_values(&mut scene, &frames, &grids, window[1].len(), &colours);
        scene.place(&key, (0.0, 0.0));
        self.draw_frames(&mut scene, &frames, columns);
        outer.draw_names(&mut scene, outer.bottom_right.1 + 41.0);
        Ok(scene)
    }
}

impl Heat {
    fn within(&self, cells: &Cells, [columns, rows]: &Cutout) -> Cells {
        let whole_columns = cells.chunks(self.sides[1].labels.len());
        whole_columns
            .take(columns.end)
            .skip(columns.start)
            .flat_map(|column| &column[rows.clone()])
            .copied()
            .collect()
    }

    fn caption_height(&self) -> f64 {
        if self.panels[0].0.is_empty() { 0.0 } else { CAPTION_HEIGHT }
    }

    /// The columns and rows of panels that leave each of them largest and nearest to square.
    fn arrangement(&self, look: &Look) -> [usize; 2] {
        let count = self.panels.len();
        let columns = match look.size {
            Some((width, height)) => {
                let side = |&columns: &usize| {
                    let across = (width - 100.0) / columns as f64 - GAP.0;
                    let down = (height - 150.0) / count.div_ceil(columns) as f64 - GAP.1 - CAPTION_HEIGHT;
                    (across.min(down * 1.4) as i64, std::cmp::Reverse(columns))
                };
                (1..=count).max_by_key(side).unwrap_or(1)
            }
            None if count <= 3 => count,
            None => (count as f64).sqrt().ceil() as usize,
        };
        [columns, count.div_ceil(columns)]
    }

    fn usual_size(&self, window: &Cutout, [columns, rows]: [usize; 2]) -> Point {
        let natural = window[1].len() as f64 * 30.0;
        if self.caption_height() == 0.0 {
            return (860.0, natural.clamp(90.0, 520.0) + 150.0);
        }
        let width = if columns <= 2 { 860.0 } else { 1000.0 };
        let square = (width - 100.0) / columns as f64 - GAP.0;
        let height = natural.min(square).clamp(90.0, if rows == 1 { 420.0 } else { 270.0 });
        (width, (150.0 + rows as f64 * (height + CAPTION_HEIGHT + GAP.1)).round())
    }

    /// Writes each value on its cell, if they all fit.
    fn write_values(
        &self,
        scene: &mut Scene,
        frames: &[Frame],
        grids: &[Cells],
        rows: usize,
        colours: &[Colour],
    ) {
        let (width, height) = frames[0].cell();
        if self.values.are_outcomes() || grids.len() * grids[0].len() > MOST_WRITTEN_CELLS {
            return;
        }
        let ems = |&level: &usize| Style::new(1.0, INK).width(&self.values.label(level));
        let widest = grids.iter().flatten().flatten().map(ems).fold(0.1, f64::max);
        let size = (height * 0.6).min(13.0).min((width - 2.0).min(width * 0.87) / widest);
        if size < 9.0 {
            return;
        }
        for (frame, cells) in frames.iter().zip(grids) {
            for (index, level) in cells.iter().enumerate() {
                let Some(level) = *level else { continue };
                let at = frame.at((index / rows) as f64, (index % rows) as f64);
                scene.text(at, self.values.label(level), Style::new(size, readable_on(colours[level])));
            }
        }
    }

    /// Ticks are written out only down the left and along the bottom.
    fn draw_frames(&self, scene: &mut Scene, frames: &[Frame], columns: usize) {
        for (index, (frame, (caption, _))) in frames.iter().zip(&self.panels).enumerate() {
            frame.draw_ticks(scene, [index + columns >= frames.len(), index % columns == 0]);
            let ((left, top), (right, _)) = frame.corners();
            if !caption.is_empty() {
                scene.text(
                    ((left + right) / 2.0, top - 12.0),
                    CAPTION.fit(caption, right - left + 12.0),
                    CAPTION,
                );
            }
        }
    }
}

fn draw_cells(scene: &mut Scene, frame: &Frame, cells: &Cells, rows: usize, colours: &[Colour]) {
    let colours = cells.iter().map(|level| level.map_or(PAPER, |level| colours[level])).collect();
    let raster = Raster { size: [cells.len() / rows, rows], colours };
    scene.add(Shape::Raster(frame.top_left, frame.bottom_right, Arc::new(raster)));
}
