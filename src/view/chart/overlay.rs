//! A sequence or a pattern drawn over a staircase, and how far the two agree.

use super::staircase::Staircase;
use super::{Chart, Colour, Frame, INK, Key, Look, PAPER, Point, Scene, UNKNOWN};
use crate::base::{Result, bail, grouped, joined};
use crate::sequence::{Pattern, Sequence, Surd};
use std::sync::Arc;

/// What [`Chart::overlay`] accepts: a `&Sequence` or a `&Pattern`.
///
/// ```
/// # use backsolve::prelude::*;
/// let duel = attrition(9, 20).solve()?;
/// let frontier = Overlay::from(&duel.pattern()?);
/// assert!(duel.staircase()?.overlay(frontier).to_string().contains("9 of 9 columns agree"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Overlay(Arc<Overlaying>);

enum Overlaying {
    Sequence(Sequence),
    Pattern(Pattern),
}

impl From<&Sequence> for Overlay {
    fn from(sequence: &Sequence) -> Self {
        Self(Overlaying::Sequence(sequence.clone()).into())
    }
}

impl From<&Pattern> for Overlay {
    fn from(pattern: &Pattern) -> Self {
        Self(Overlaying::Pattern(pattern.clone()).into())
    }
}

impl Chart {
    /// This staircase with a sequence or a found pattern drawn on it as steps and points, its line
    /// if it has a slope, and a statement of how many columns agree with the solver.
    ///
    /// On any other kind of chart it is an error when the result is shown, saved or drawn.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let plot = attrition(9, 20).solve()?.staircase()?;
    /// assert!(plot.overlay(&Sequence::beatty(Surd::PHI, 9)).to_string().contains("9 of 9 columns agree"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn overlay(&self, what: impl Into<Overlay>) -> Self {
        let overlay = what.into();
        self.with_each(&|drawing, look| Ok(Self::single(drawing.overlaid(&overlay)?, look)))
    }
}

impl Staircase {
    pub fn with_overlay(&self, overlay: &Overlay) -> Result<Self> {
        if self.overlays.len() == MARKERS.len() {
            bail!("A staircase holds at most {} overlays; put another beside it.", MARKERS.len())
        }
        let mut staircase = self.clone();
        staircase.overlays.push(overlay.clone());
        Ok(staircase)
    }

    /// The grid as it stands, with its overlays.
    pub fn overlaid_scene(&self, look: &Look) -> Result<Scene> {
        let curves: Vec<Curve> =
            self.overlays.iter().map(|overlay| Curve::new(&overlay.0, self)).collect::<Result<_>>()?;
        let subtitle = joined(curves.iter().map(|curve| curve.agreement(self)), " ");
        let draw_curves = |scene: &mut Scene, frame: &Frame, colours_before: usize| {
            let mut entries = Vec::new();
            for (curve, marker) in curves.iter().zip(MARKERS) {
                let first = colours_before + entries.len();
                let colours = [look.colour(first, INK), look.colour(first + 1, PAPER)];
                entries.extend(curve.draw(scene, frame, self, marker, colours));
            }
            entries
        };
        Ok(self.drawn(look, &subtitle, Some(&draw_curves)))
    }
}

struct Curve {
    name: String,
    slope: Option<Surd>,
    /// One for each column of the staircase.
    terms: Vec<Option<i128>>,
}

type Marker = (fn(&mut Scene, Point, f64, Colour), fn(&mut Scene, Point, Colour));

/// How each overlay's points are drawn, on the grid and in the legend.
const MARKERS: [Marker; 3] = [
    (solid, |scene, at, colour| solid(scene, at, 4.5, colour)),
    (hollow, |scene, at, colour| hollow(scene, at, 4.5, colour)),
    (square, |scene, at, colour| square(scene, at, 4.5, colour)),
];

fn hollow(scene: &mut Scene, at: Point, radius: f64, colour: Colour) {
    scene.ring(at, radius, PAPER, colour);
}

fn solid(scene: &mut Scene, at: Point, radius: f64, colour: Colour) {
    scene.dot(at, radius * 0.75, colour);
}

fn square(scene: &mut Scene, (x, y): Point, radius: f64, colour: Colour) {
    scene.outlined_rect((x - radius, y - radius), (x + radius, y + radius), PAPER, colour);
}

/// The line may be white, so it has a backdrop here too.
fn line_key(scene: &mut Scene, (x, y): Point, colour: Colour) {
    scene.rect((x - 11.0, y - 10.0), (x + 9.0, y + 10.0), UNKNOWN);
    scene.line([(x - 9.0, y + 8.0), (x + 7.0, y - 8.0)], 2.5, colour);
}

impl Curve {
    fn new(source: &Overlaying, staircase: &Staircase) -> Result<Self> {
        let columns =
            (0..staircase.size[0]).map(|column| u64::try_from(staircase.origin[0] + column as i128).ok());
        let (slope, unnamed, terms) = match source {
            Overlaying::Sequence(sequence) => {
                let term =
                    |n: u64| sequence.terms.get(usize::try_from(n.checked_sub(sequence.first_index)?).ok()?);
                (
                    sequence.slope,
                    "the sequence".to_owned(),
                    columns.map(|n| term(n?).map(|&term| term.into())).collect(),
                )
            }
            Overlaying::Pattern(pattern) if pattern.is_found() => (
                pattern.slope(),
                pattern.formula(),
                columns.map(|n| pattern.term(n?).ok()?.try_into().ok()).collect(),
            ),
            Overlaying::Pattern(_) => {
                bail!("No pattern was found, so there is none to overlay; overlay the sequence itself.")
            }
        };
        Ok(Self {
            name: slope.map_or(unnamed, |slope| format!("floor(N·{})", slope.symbol())), slope, terms
        })
    }

    fn agreement(&self, staircase: &Staircase) -> String {
        let pairs = || {
            self.terms
                .iter()
                .zip(&staircase.edges)
                .enumerate()
                .filter_map(|(column, (term, edge))| Some((column, (*term)?, *edge)))
        };
        let compared = pairs().filter(|(_, _, edge)| edge.is_some()).count();
        let differing: Vec<usize> = pairs()
            .filter(|&(_, term, edge)| edge.is_some_and(|edge| edge != term))
            .map(|(column, ..)| column)
            .collect();
        if compared == 0 {
            return format!("No column shows a greatest win to compare with {}.", self.name);
        }
        let mut sentence = format!(
            "{} of {} columns agree with {}",
            grouped(compared - differing.len()),
            grouped(compared),
            self.name
        );
        if let Some(&column) = differing.first() {
            sentence += &format!(
                ", the first miss at {} = {}",
                staircase.names[0],
                staircase.origin[0] + column as i128
            );
        }
        match pairs().count() - compared {
            0 => sentence + ".",
            hidden if staircase.is_by_winner() => {
                format!("{sentence}; the grid's edge cuts off {} more.", grouped(hidden))
            }
            hidden => format!("{sentence}; {} more show no greatest win.", grouped(hidden)),
        }
    }

    /// Returns its legend entries.
    fn draw(
        &self,
        scene: &mut Scene,
        frame: &Frame,
        staircase: &Staircase,
        (marker, key): Marker,
        [colour, line_colour]: [Colour; 2],
    ) -> Vec<(Key, String)> {
        let mut legend = vec![(Key::Tinted(key, colour), self.name.clone())];
        let [x0, y0] = staircase.origin;
        if let Some(slope) = self.slope.filter(|slope| slope.to_f64() > 0.0) {
            let (rise, [x_name, y_name]) = (slope.to_f64(), &staircase.names);
            let column_at = |row: f64| (row + y0 as f64) / rise - x0 as f64;
            let (first, last) =
                (frame.x.low.max(column_at(frame.y.low)), frame.x.high.min(column_at(frame.y.high)));
            if first < last {
                let [from, to] =
                    [first, last].map(|column| frame.at(column, (column + x0 as f64) * rise - y0 as f64));
                scene.line([from, to], 2.0, line_colour);
                let times = if slope == Surd::PHI { "" } else { "·" };
                legend.push((
                    Key::Tinted(line_key, line_colour),
                    format!("{y_name} = {}{times}{x_name}", slope.symbol()),
                ));
            }
        }
        let stride = self.terms.len().div_ceil(600);
        let on_grid = |(column, term): (usize, &Option<i128>)| {
            Some((
                column,
                usize::try_from(term.as_ref()?.checked_sub(y0)?)
                    .ok()
                    .filter(|&row| row < staircase.size[1])?,
            ))
        };
        let cells: Vec<(usize, usize)> =
            self.terms.iter().enumerate().step_by(stride).filter_map(on_grid).collect();
        // Steps under three pixels wide would only hide the line.
        for run in cells
            .chunk_by(|a, b| a.0 + stride == b.0)
            .filter(|_| self.slope.is_none() || frame.cell().0 >= 3.0)
        {
            let treads = run.iter().flat_map(|&(column, row)| {
                [-0.5, 0.5].map(|side| frame.at(column as f64 + side, row as f64 + 0.5))
            });
            scene.line(treads.collect::<Vec<_>>(), 0.75, colour);
        }
        let every = (7.0 / (frame.cell().0 * stride as f64)).ceil().max(1.0) as usize;
        for &(column, row) in cells.iter().step_by(every) {
            marker(
                scene,
                frame.at(column as f64, row as f64),
                (frame.cell().0 * 0.32).clamp(2.75, 6.0),
                colour,
            );
        }
        legend
    }
}
