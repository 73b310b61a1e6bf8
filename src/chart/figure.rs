//! A chart, and what can be done with any.

use super::overlay::Curve;
use super::render;
use super::scene::Scene;
use super::staircase::Staircase;
use crate::error::{Error, Result, bail};
use crate::save::{extension, save};
use crate::text::escaped;
use base64::prelude::{BASE64_STANDARD, Engine};
use plotters::coord::Shift;
use plotters::prelude::{DrawingArea, DrawingBackend};
use std::fmt;
use std::path::Path;
use std::sync::Arc;

const MOST_PANELS: usize = 64;

/// A figure. It shows itself at the end of a cell, saves as SVG or PNG, and combines with others.
///
/// ```
/// use backsolve::prelude::*;
/// let plot = attrition(69, 99).solve()?.staircase()?;
/// let figure = plot.beside(&plot.overlay(&Sequence::beatty(Surd::PHI, 69)));
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("riddler.svg");
/// figure.save(&path)?;
/// assert!(std::fs::read_to_string(path)?.contains("61 of 61 columns agree"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Chart(pub(super) Layout);

#[derive(Clone)]
pub(super) enum Layout {
    Drawn(Arc<Scene>),
    Staircase(Arc<Staircase>, Vec<Arc<Curve>>),
    Beside(Arc<[Chart; 2]>),
    Above(Arc<[Chart; 2]>),
    /// Combining charts cannot fail, so a mistake waits here until the chart is shown or saved.
    Mistake(Error),
}

impl From<Scene> for Chart {
    fn from(scene: Scene) -> Self {
        Self(Layout::Drawn(Arc::new(scene)))
    }
}

impl Chart {
    /// One figure with `other` to the right of this chart.
    #[must_use = "this makes a new chart, and leaves this one as it was"]
    pub fn beside(&self, other: &Self) -> Self {
        self.joined(other, Layout::Beside)
    }

    /// One figure with `other` under this chart.
    #[must_use = "this makes a new chart, and leaves this one as it was"]
    pub fn above(&self, other: &Self) -> Self {
        self.joined(other, Layout::Above)
    }

    fn joined(&self, other: &Self, layout: fn(Arc<[Self; 2]>) -> Layout) -> Self {
        if self.panels() + other.panels() > MOST_PANELS {
            return Self(Layout::Mistake(Error::new(format!(
                "A figure holds at most {MOST_PANELS} charts; split this one up."
            ))));
        }
        Self(layout(Arc::new([self.clone(), other.clone()])))
    }

    fn panels(&self) -> usize {
        match &self.0 {
            Layout::Beside(pair) | Layout::Above(pair) => pair.iter().map(Self::panels).sum(),
            _ => 1,
        }
    }

    /// Writes an SVG or a PNG, as the name ends, whole or not at all. No system font is needed.
    ///
    /// # Errors
    /// If the name ends otherwise, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_to(path.as_ref())
    }

    fn save_to(&self, path: &Path) -> Result<()> {
        match extension(path).as_str() {
            "svg" => save(path, render::svg(&self.scene()?)?.as_bytes()),
            "png" => save(path, &render::png(&self.scene()?)?),
            _ => bail!("A chart cannot be saved as {}; end the name in .svg or .png.", path.display()),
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

    fn scene(&self) -> Result<Scene> {
        match &self.0 {
            Layout::Drawn(scene) => Ok((**scene).clone()),
            Layout::Staircase(staircase, curves) => Ok(staircase.scene(curves)),
            Layout::Beside(pair) | Layout::Above(pair) => {
                let mut scene = pair[0].scene()?;
                let at = if matches!(self.0, Layout::Beside(_)) {
                    (scene.width, 0.0)
                } else {
                    (0.0, scene.height)
                };
                scene.place(&pair[1].scene()?, at);
                Ok(scene)
            }
            Layout::Mistake(error) => Err(error.clone()),
        }
    }

    pub(crate) fn svg(&self) -> Result<String> {
        render::svg(&self.scene()?)
    }

    /// An `<img>`, since an untrusted notebook strips inline SVG.
    pub(crate) fn html(&self) -> Result<String> {
        let scene = self.scene()?;
        let (data, description) = (BASE64_STANDARD.encode(render::svg(&scene)?), escaped(&scene.description));
        Ok(format!(
            "<img alt=\"{description}\" style=\"max-width:100%;height:auto\" src=\"data:image/svg+xml;base64,{data}\">"
        ))
    }
}

/// What the chart shows, in words.
impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.scene().map_or_else(|error| error.to_string(), |scene| scene.description))
    }
}

crate::error::debug_as_display!(Chart);
