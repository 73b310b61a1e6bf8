//! What a user has asked of a chart's appearance, and what every kind of chart does with it.

use super::Overlay;
use super::{Axis, Colour, Crop, FOOT, Frame, LEAST_HEIGHT, MARGIN, Point, Scale, Scene};
use crate::base::{Result, bail};
use std::sync::Arc;

/// `None`, or no colours, leaves that part as the chart would have it. Pairs are x, then y.
#[derive(Clone, Default)]
pub(super) struct Look {
    pub title: Option<String>,
    pub subtitle: Option<String>,
    pub labels: [Option<String>; 2],
    pub size: Option<Point>,
    pub colours: Vec<Colour>,
    pub spans: [Option<Crop>; 2],
    pub is_logarithmic: [bool; 2],
}

/// One kind of chart, with its data. It is laid out afresh for each look.
pub(super) trait Drawing: 'static + Send + Sync {
    /// A scene that cannot take the look's size may have another, and is then scaled to fit.
    fn scene(&self, look: &Look) -> Result<Scene>;

    fn can_be_logarithmic(&self) -> bool {
        false
    }

    /// A `tikzpicture`.
    fn tikz(&self, _look: &Look) -> Result<String> {
        bail!("Only a tree can be saved as TikZ; end the name in .svg or .png.")
    }

    /// The same chart, split by a column of its table.
    fn by(&self, _column: &str) -> Result<Arc<dyn Drawing>> {
        bail!(
            "Only a table's chart can be split by a column; call by on a line_chart, bar_chart, scatter_chart or heat_map."
        )
    }

    /// The same chart, with a sequence drawn over it.
    fn overlaid(&self, _overlay: &Overlay) -> Result<Arc<dyn Drawing>> {
        bail!("Only a staircase can take an overlay; call overlay on the chart from staircase().")
    }
}

impl Look {
    /// An empty scene of the size that was asked for, or else of `usual`.
    pub fn canvas(&self, usual: Point, description: String) -> Scene {
        let (width, height) = self.size.unwrap_or(usual);
        Scene::new(width, height, description)
    }

    pub fn has_heading(&self) -> bool {
        self.title.is_some() || self.subtitle.is_some()
    }

    /// Writes the heading, with the chart's own words where none were given, and returns its height.
    pub fn heading(&self, scene: &mut Scene, title: &str, subtitle: &str) -> f64 {
        scene.heading(self.title.as_deref().unwrap_or(title), self.subtitle.as_deref().unwrap_or(subtitle))
    }

    pub fn label<'a>(&'a self, axis: usize, usual: &'a str) -> &'a str {
        self.labels[axis].as_deref().unwrap_or(usual)
    }

    /// The colour of the legend's entry at `index`.
    pub fn colour(&self, index: usize, usual: Colour) -> Colour {
        self.colours.get(index).copied().unwrap_or(usual)
    }

    /// A frame under `top`, with the labels that were asked for.
    pub fn frame(&self, scene: &mut Scene, top: f64, mut x: Axis, mut y: Axis) -> Frame {
        x.name = self.label(0, &x.name).to_owned();
        y.name = self.label(1, &y.name).to_owned();
        scene.height = scene.height.max(top + LEAST_HEIGHT + FOOT);
        Frame::new(scene, top, MARGIN, x, y)
    }

    /// `whole`, or the part of it that was asked for. Its coordinates are offsets from `origin`.
    pub fn cropped(
        &self,
        scene: &Scene,
        axis: usize,
        whole: Axis,
        origin: i128,
        is_whole: bool,
    ) -> Result<Axis> {
        let Some(span) = self.spans[axis] else { return Ok(whole) };
        let spare = if is_whole { 0.5 } else { 0.0 };
        let (low, high) = span.limits(origin, (whole.low, whole.high), spare)?;
        let scale = Scale { origin, low, high, is_whole };
        Ok(scale.axis(&whole.name, axis, scene))
    }

    /// Cuts the shapes from the one at `first` on to the frame, if that is cropped.
    pub fn clip(&self, scene: &mut Scene, first: usize, frame: &Frame) {
        if self.is_cropped() {
            scene.clip(first, frame.corners());
        }
    }

    pub fn is_cropped(&self) -> bool {
        self.spans.iter().any(Option::is_some)
    }

    /// For a chart that has no axes, or none that can be cropped.
    pub fn refuse_ranges(&self) -> Result<()> {
        if self.is_cropped() {
            bail!("This chart has no axis that x_range or y_range could crop; leave that out.");
        }
        Ok(())
    }

    pub fn refuse_labels(&self) -> Result<()> {
        if self.labels.iter().any(Option::is_some) {
            bail!("This chart has no axes for x_label or y_label to name; put the words in its subtitle.");
        }
        Ok(())
    }
}
