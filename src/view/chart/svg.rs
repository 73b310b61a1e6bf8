//! A scene as SVG.

use super::bitmap::raster_png;
use super::figure::WIDTH_OF_A_CELL;
use super::render::{draw, printable, rectangles};
use super::{Metrics, Scene, Shape, failed};
use crate::base::{Result, escaped, joined};
use base64::prelude::{BASE64_STANDARD, Engine};
use plotters::prelude::{IntoDrawingArea, SVGBackend};

/// Plotters places things on whole pixels, so the picture is drawn this much larger and scaled down.
const FINENESS: f64 = 4.0;
/// Past its share of this many rectangles, or half of them, a raster is embedded as an image.
const MOST_RECTANGLES: usize = 6000;
/// Texts of so few letters have room to spare.
const LONGEST_LOOSE_TEXT: usize = 10;

pub(super) fn svg(scene: &Scene) -> Result<String> {
    let [shown_width, shown_height] = [scene.width, scene.height].map(f64::ceil);
    let [width, height] = [shown_width, shown_height].map(|side| (side * FINENESS) as u32);
    let rasters = scene.shapes.iter().filter(|(_, shape)| matches!(shape, Shape::Raster(..))).count();
    let most_rectangles = MOST_RECTANGLES / rasters.max(2);

    let mut drawn = String::new();
    let area = SVGBackend::with_string(&mut drawn, (width, height)).into_drawing_area();
    draw(scene, &area, most_rectangles)?;
    area.present().map_err(failed)?;
    drop(area);

    // Plotters cannot write a viewBox, a title, or any attribute of our own, so its text is edited.
    // Its first two lines are the root element and the background.
    let mut lines = drawn.splitn(3, '\n').skip(1);
    let background = lines.next().unwrap_or_default();
    let rest = lines.next().unwrap_or_default();
    let mut rest = with_lengths(scene, &rest.replace(" opacity=\"1\"", ""));
    // Smoothed edges would show as seams between a raster's rectangles, but crisp ones lose thin outlines.
    let is_shrunk = scene.parts.is_shrunk || scene.width > WIDTH_OF_A_CELL;
    if rasters > 0 || !is_shrunk {
        rest = rest.replace("<rect ", "<rect shape-rendering=\"crispEdges\" ");
    }
    let images = images(scene, most_rectangles)?;
    let title = escaped(&printable(&scene.description));
    Ok(format!(
        "<svg width=\"{shown_width}\" height=\"{shown_height}\" viewBox=\"0 0 {width} {height}\" xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" stroke-linejoin=\"round\">\n<title>{title}</title>\n{background}\n{images}{rest}"
    ))
}

/// Holds each long text to the length that was measured, so that it keeps its place in whatever font it is shown.
fn with_lengths(scene: &Scene, drawn: &str) -> String {
    let mut texts = scene.shapes.iter().filter_map(|(_, shape)| match shape {
        Shape::Text(_, text, style) => Some((text, style)),
        _ => None,
    });
    let mut pieces = drawn.split("<text ");
    let mut written = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        written += "<text ";
        if let Some((text, style)) = texts.next()
            && text.chars().count() > LONGEST_LOOSE_TEXT
            && text.chars().all(|letter| Metrics::new(style.bold).has(letter))
        {
            let length = style.width(&joined(text.split_whitespace(), " ")) * FINENESS;
            written += &format!("textLength=\"{length:.0}\" lengthAdjust=\"spacingAndGlyphs\" ");
        }
        written += piece;
    }
    written
}

/// The rasters that plotters left out. SVG 1.1, which editors and converters read, needs `xlink`.
fn images(scene: &Scene, most_rectangles: usize) -> Result<String> {
    let mut images = String::new();
    for (offset, shape) in &scene.shapes {
        if let Shape::Raster(from, to, raster) = shape
            && rectangles(*from, *to, raster).len() > most_rectangles
        {
            let [x, y, width, height] = [from.0 + offset.0, from.1 + offset.1, to.0 - from.0, to.1 - from.1]
                .map(|length| (length * FINENESS).round());
            let data = BASE64_STANDARD.encode(raster_png(raster)?);
            images += &format!(
                "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" xlink:href=\"data:image/png;base64,{data}\"/>\n"
            );
        }
    }
    Ok(images)
}
