//! Small pictures of positions.

use super::pieces::draw_piece;
use super::{ACCENT, ACCENT_WASH, Chart, FAINT, INK, LOST, MARGIN, MUTED, PAPER, Point, Scene, Style};
use crate::positions::{EMPTY, Picture, Row};

const SQUARE: f64 = 15.0;
const COUNTER: f64 = 9.0;
/// A larger heap is written as a number.
const MOST_COUNTERS: u64 = 12;

const LONG_MARK: Style = Style::new(11.0, INK);

fn square_width(rows: &[Row]) -> f64 {
    let long_marks = rows.iter().flat_map(|row| &row.0).filter(|mark| mark.chars().count() > 1);
    long_marks.map(|mark| (LONG_MARK.width(mark) + 4.0).min(4.0 * SQUARE)).fold(SQUARE, f64::max)
}

pub(super) fn size(picture: &Picture) -> Point {
    match picture {
        Picture::Board(rows) => {
            let columns = rows.first().map_or(0, |row| row.0.len());
            (columns as f64 * square_width(rows), rows.len() as f64 * SQUARE)
        }
        Picture::Heaps(heaps) => {
            let longest = heaps.iter().map(|&heap| heap.min(MOST_COUNTERS)).max().unwrap_or(0);
            ((longest as f64 + 2.5) * COUNTER, heaps.len() as f64 * (COUNTER + 3.0))
        }
    }
}

/// Squares that differ from those `before` are tinted.
pub(super) fn draw(scene: &mut Scene, picture: &Picture, before: Option<&Picture>, (left, top): Point) {
    match picture {
        Picture::Board(rows) => {
            let width = square_width(rows);
            for (row, marks) in rows.iter().enumerate() {
                for (column, mark) in marks.0.iter().enumerate() {
                    let (x, y) = (left + column as f64 * width, top + row as f64 * SQUARE);
                    let is_new = before.is_some_and(|old| old.mark((row, column)) != Some(mark));
                    let fill = if is_new { ACCENT_WASH } else { PAPER };
                    scene.outlined_rect((x, y), (x + width + 1.0, y + SQUARE + 1.0), fill, FAINT);
                    let middle = (x + width / 2.0 + 0.5, y + SQUARE / 2.0 + 0.5);
                    match mark.parse() {
                        _ if mark == EMPTY => {}
                        Ok(piece) => draw_piece(scene, middle, piece),
                        Err(_) => scene.text(middle, LONG_MARK.fit(mark, width), LONG_MARK),
                    }
                }
            }
        }
        Picture::Heaps(heaps) => {
            let (width, height) = size(picture);
            scene.rect((left, top), (left + width, top + height), PAPER);
            for (row, &heap) in heaps.iter().enumerate() {
                let y = top + (row as f64 + 0.5) * (COUNTER + 3.0);
                scene.text((left + 2.0 * COUNTER, y), heap, Style::new(10.0, INK).right());
                for index in (0..heap).filter(|_| heap <= MOST_COUNTERS) {
                    scene.dot((left + (index as f64 + 2.8) * COUNTER, y), COUNTER * 0.4, LOST);
                }
            }
        }
    }
}

/// Captioned pictures in rows, with those at the `marked` places called blunders. It has no height
/// if there are none.
pub(super) fn strip(scenes: &[(Picture, String)], marked: &[u64], width: f64) -> Scene {
    let sizes = scenes.iter().map(|(picture, _)| size(picture));
    let (widest, tallest) = sizes.fold((50.0, 0.0), |(x, y), size| (size.0.max(x), size.1.max(y)));
    let (across, down) = (widest + 22.0, tallest + 48.0);
    let per_row = (((width - 2.0 * MARGIN) / across) as usize).max(1);
    let mut scene = Scene::new(width, scenes.len().div_ceil(per_row) as f64 * down, String::new());
    for (index, (picture, caption)) in scenes.iter().enumerate() {
        let (x, y) = (MARGIN + (index % per_row) as f64 * across, 8.0 + (index / per_row) as f64 * down);
        let before = index.checked_sub(1).map(|earlier| &scenes[earlier].0);
        draw(&mut scene, picture, before, (x, y));
        let style = Style::new(13.0, MUTED).left();
        scene.text((x, y + tallest + 12.0), style.fit(caption, across - 6.0), style);
        if marked.contains(&(index as u64)) {
            scene.text((x, y + tallest + 27.0), "blunder", Style::new(13.0, ACCENT).bold().left());
        }
    }
    scene
}

/// The pictures of a replay, if it has any.
pub(crate) fn filmstrip(scenes: &[(Picture, String)]) -> Option<Chart> {
    let mut scene = strip(scenes, &[], 860.0);
    "The position after each move.".clone_into(&mut scene.description);
    (!scenes.is_empty()).then(|| scene.into())
}
