//! Having plotters draw a scene onto any drawing area.

use super::{Align, Colour, FAMILY, Metrics, PAPER, Point, Raster, Scene, Shape, Style, register_fonts};
use crate::base::{Error, Result, bail, error, heed_stop};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// From the middle of a line of digits down to its baseline, in ems.
const BASELINE_DROP: f64 = 0.35;

/// One call on plotters, in the area's own pixels.
enum Stroke {
    Rect([(i32, i32); 2], RGBColor),
    Line(Vec<(i32, i32)>, ShapeStyle),
    Polygon(Vec<(i32, i32)>, RGBColor),
    Dot((i32, i32), i32, RGBColor),
    Text((i32, i32), String, Box<TextStyle<'static>>),
}

pub(super) fn failed(cause: impl std::fmt::Display) -> Error {
    error!("The chart could not be drawn ({cause}); check the drawing area and where it writes to.")
}

/// Draws the scene as large as fits, centred. A raster of more than `most_rectangles` is left out.
pub(super) fn draw<B: DrawingBackend>(
    scene: &Scene,
    area: &DrawingArea<B, Shift>,
    most_rectangles: usize,
) -> Result<()> {
    area.fill(&rgb(PAPER)).map_err(failed)?;
    draw_on_paper(scene, area, most_rectangles)
}

/// The same on an area that is already white.
pub(super) fn draw_on_paper<B: DrawingBackend>(
    scene: &Scene,
    area: &DrawingArea<B, Shift>,
    most_rectangles: usize,
) -> Result<()> {
    // Plotters sizes and anchors text differently in SVG. `Chart::draw` takes any backend, whose trait
    // says nothing of its kind, and which borrows, so that `TypeId` cannot tell either.
    let is_svg = std::any::type_name::<B>().contains("SVGBackend");
    let marks = marks(scene, area.dim_in_pixel(), is_svg, most_rectangles)?;
    let drawn = marks.into_iter().inspect(|_| heed_stop()).try_for_each(|mark| match mark {
        Stroke::Rect(corners, colour) => area.draw(&Rectangle::new(corners, colour.filled())),
        Stroke::Line(points, style) => area.draw(&PathElement::new(points, style)),
        Stroke::Polygon(points, colour) => area.draw(&Polygon::new(points, colour)),
        Stroke::Dot(centre, radius, colour) => area.draw(&Circle::new(centre, radius, colour.filled())),
        Stroke::Text(at, text, style) => area.draw_text(&text, &style, at),
    });
    drawn.map_err(failed)
}

/// XML has no way to write control characters.
pub(super) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

fn rgb([red, green, blue]: Colour) -> RGBColor {
    RGBColor(red, green, blue)
}

fn marks(
    scene: &Scene,
    (width, height): (u32, u32),
    is_svg: bool,
    most_rectangles: usize,
) -> Result<Vec<Stroke>> {
    if width.min(height) < 16 || width.max(height) > 1 << 20 {
        bail!(
            "A drawing area of {width} by {height} pixels cannot hold a chart; make it about {} by {}.",
            scene.width,
            scene.height
        );
    }
    register_fonts();
    let scale = (f64::from(width) / scene.width).min(f64::from(height) / scene.height);
    let spare =
        ((f64::from(width) - scene.width * scale) / 2.0, (f64::from(height) - scene.height * scale) / 2.0);
    let mut marks = Vec::new();
    for (offset, shape) in &scene.shapes {
        let pixel = |(x, y): Point| {
            (
                ((x + offset.0) * scale + spare.0).round() as i32,
                ((y + offset.1) * scale + spare.1).round() as i32,
            )
        };
        let pixels = |points: &[Point]| points.iter().map(|&point| pixel(point)).collect::<Vec<_>>();
        match shape {
            Shape::Rect(from, to, colour) => {
                marks.push(Stroke::Rect([pixel(*from), pixel(*to)], rgb(*colour)))
            }
            Shape::Line(points, width, colour) => {
                let (mut points, style) =
                    (pixels(points), rgb(*colour).stroke_width((width * scale).round().max(1.0) as u32));
                points.dedup();
                if is_svg {
                    marks.push(Stroke::Line(points, style));
                } else {
                    // Plotters' mitres spike on a bitmap where segments are shorter than they are wide.
                    marks.extend(points.windows(2).map(|ends| Stroke::Line(ends.to_vec(), style)));
                    marks.extend(
                        points
                            .windows(3)
                            .map(|bend| Stroke::Dot(bend[1], style.stroke_width as i32 / 2, rgb(*colour))),
                    );
                }
            }
            Shape::Polygon(points, colour) => marks.push(Stroke::Polygon(pixels(points), rgb(*colour))),
            Shape::Dot(centre, radius, colour) => {
                marks.push(Stroke::Dot(pixel(*centre), (radius * scale).round() as i32, rgb(*colour)))
            }
            Shape::Text(at, text, style) => text_marks(
                &mut marks,
                pixel(*at),
                &printable(text),
                Style { size: style.size * scale, ..*style },
                is_svg,
            ),
            Shape::Raster(from, to, raster) => {
                let rectangles = rectangles(*from, *to, raster);
                if rectangles.len() <= most_rectangles {
                    marks.extend(
                        rectangles
                            .into_iter()
                            .map(|(from, to, colour)| Stroke::Rect([pixel(from), pixel(to)], rgb(colour))),
                    );
                }
            }
        }
    }
    Ok(marks)
}

fn text_marks(marks: &mut Vec<Stroke>, (x, y): (i32, i32), text: &str, style: Style, is_svg: bool) {
    let font = |size: f64, anchor: HPos| {
        let font =
            FontDesc::new(FAMILY.into(), size, if style.bold { FontStyle::Bold } else { FontStyle::Normal });
        let font = font.transform(if style.upright { FontTransform::Rotate270 } else { FontTransform::None });
        Box::new(font.color(&rgb(style.colour)).pos(Pos::new(anchor, VPos::Top)))
    };
    let moved = |along: f64, down: f64| {
        let (along, down) = ((along * style.size).round() as i32, (down * style.size).round() as i32);
        if style.upright { (x + down, y - along) } else { (x + along, y + down) }
    };
    let (anchor, share) = match style.align {
        Align::Left => (HPos::Left, 0.0),
        Align::Centre => (HPos::Center, 0.5),
        Align::Right => (HPos::Right, 1.0),
    };
    if is_svg {
        // The SVG backend divides sizes by 1.24, and drops the baseline 0.76 em from the anchor.
        return marks.push(Stroke::Text(
            moved(0.0, BASELINE_DROP - 0.76),
            text.to_owned(),
            font(style.size * 1.24, anchor),
        ));
    }
    // On a bitmap plotters ignores side bearings, so each letter is placed here. Its size is the
    // line's height, and its baseline is half that below the anchor.
    let metrics = Metrics::new(style.bold);
    let (mut along, line) = (-metrics.width(text) * share, metrics.line_height());
    for letter in text.chars() {
        let at = moved(along + metrics.left_bearing(letter), BASELINE_DROP - line / 2.0);
        marks.push(Stroke::Text(at, letter.to_string(), font(style.size * line, HPos::Left)));
        along += metrics.advance(letter);
    }
}

/// The first cell's colour as a backdrop, then each column's runs of any other.
pub(super) fn rectangles(from: Point, to: Point, raster: &Raster) -> Vec<(Point, Point, Colour)> {
    let [columns, rows] = raster.size;
    let x = |column: usize| from.0 + (to.0 - from.0) * column as f64 / columns as f64;
    let y = |row: usize| to.1 - (to.1 - from.1) * row as f64 / rows as f64;
    let backdrop = raster.colours[raster.colours.len() - rows];
    let mut rectangles = vec![(from, to, backdrop)];
    for (column, colours) in raster.colours.chunks(rows).enumerate() {
        let mut row = 0;
        for run in colours.chunk_by(|a, b| a == b) {
            if run[0] != backdrop {
                rectangles.push(((x(column), y(row + run.len())), (x(column + 1), y(row)), run[0]));
            }
            row += run.len();
        }
    }
    rectangles
}
