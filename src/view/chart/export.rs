//! A chart as a file, on a drawing area, or in a cell.

use super::{Chart, Scene, bitmap, render, svg};
use crate::base::{Result, bail, escaped, extension, save, tex_document};
use base64::prelude::{BASE64_STANDARD, Engine};
use plotters::coord::Shift;
use plotters::prelude::{DrawingArea, DrawingBackend};
use std::path::Path;

impl Chart {
    /// Writes an SVG, a PNG or, of a tree, TikZ in a `.tex` file, whole or not at all. No system font is needed. Unless
    /// the chart was given a [`size`](Self::size), a PNG has twice its pixels each way, to be sharp on a slide.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = |name| folder.path().join(name);
    /// let ladder = race(21, 1..=3).solve()?.ladder()?;
    /// ladder.save(path("chart.svg"))?;
    /// assert!(std::fs::read_to_string(path("chart.svg"))?.contains("Race to 21"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the name ends otherwise, an option was mistaken, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        match extension(path).as_str() {
            "svg" => save(path, svg::svg(&self.scene()?)?.as_bytes()),
            "png" => save(path, &bitmap::png(&self.scene()?, if self.is_sized() { 1 } else { 2 })?),
            "tex" => save(path, tex_document("\\usepackage{tikz}\n", &self.tikz()?).as_bytes()),
            _ => bail!(
                "A chart cannot be saved as {}; end the name in .svg or .png, or for a tree, .tex.",
                path.display()
            ),
        }
    }

    /// Draws onto a plotters drawing area of your own, as large as fits.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let mut svg = String::new();
    /// let page = SVGBackend::with_string(&mut svg, (1000, 700)).into_drawing_area();
    /// race(21, 1..=3).solve()?.ladder()?.draw(&page.split_evenly((2, 1))[0])?;
    /// drop(page);
    /// assert!(svg.contains("Race to 21"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>) -> Result<()> {
        render::draw(&self.scene()?, area, usize::MAX)
    }

    pub(crate) fn html(&self) -> Result<String> {
        html(&self.scene()?)
    }

    /// The same, but on a narrow screen it scrolls before its writing gets too small to read.
    pub(crate) fn scrolling_html(&self) -> Result<String> {
        let scene = self.scene_in_a_cell()?;
        let least = (scene.width * 0.62).round();
        Ok(format!(
            "<div style=\"overflow-x:auto\"><div style=\"min-width:{least}px\">{}</div></div>",
            html(&scene)?
        ))
    }

    /// What a cell shows: the description, the markup, and a PNG in base64 for tools that cannot show that.
    pub(crate) fn cell_forms(&self) -> Result<[String; 3]> {
        let scene = self.scene_in_a_cell()?;
        Ok([scene.description.clone(), html(&scene)?, BASE64_STANDARD.encode(bitmap::small_png(&scene)?)])
    }
}

/// An `<img>`, since an untrusted notebook strips inline SVG.
fn html(scene: &Scene) -> Result<String> {
    let data = BASE64_STANDARD.encode(svg::svg(scene)?);
    let description = escaped(&scene.description);
    Ok(format!(
        "<img alt=\"{description}\" style=\"max-width:100%;height:auto\" src=\"data:image/svg+xml;base64,{data}\">"
    ))
}
