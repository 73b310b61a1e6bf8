//! A chart, and how charts combine into a figure.

use super::heading::EMPTY_HEIGHT;
use super::{Drawing, Look, MARGIN, Point, Scene};
use crate::base::{Error, Result, bail, error, heed_stop, stopped};
use std::fmt;
use std::sync::Arc;

/// A notebook shrinks a chart that is wider than about this.
pub(super) const WIDTH_OF_A_CELL: f64 = 1000.0;
const MOST_PANELS: usize = 64;
/// A chart smaller than the first size, or larger both ways than the second, is laid out at that size
/// and scaled, so that its writing stays in proportion.
const LAYOUT_SIZES: [Point; 2] = [(460.0, 320.0), (1300.0, 700.0)];
/// How much larger a figure's heading is than those of its charts.
const FIGURE_HEADING: f64 = 1.2;

/// A figure. It shows itself at the end of a cell, saves as SVG or PNG, can be restyled, and combines
/// with others.
///
/// ```
/// use backsolve::prelude::*;
/// let plot = attrition(69, 99).solve()?.staircase()?;
/// let figure = plot.beside(&plot.overlay(&Sequence::beatty(Surd::PHI, 69))).title("The golden frontier");
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("riddler.svg");
/// figure.save(&path)?;
/// assert!(std::fs::read_to_string(path)?.contains("61 of 61 columns agree"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use = "an option makes a new chart, and leaves this one as it was"]
pub struct Chart {
    pub(super) layout: Arrangement,
    /// A pair has only a heading and a size of its own. Its charts hold the rest.
    pub(super) look: Look,
}

#[derive(Clone)]
pub(super) enum Arrangement {
    Single(Arc<dyn Drawing>),
    Pair(Direction, Arc<[Chart; 2]>),
    /// Options cannot fail, so a mistake waits here until the chart is shown or saved.
    Mistake(Error),
}

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Across,
    Down,
}

/// Makes a chart from the parts of another.
pub(super) type Change<'a> = &'a dyn Fn(&Arc<dyn Drawing>, &Look) -> Result<Chart>;

impl Chart {
    /// One figure with `other` to the right of this chart.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let ladder = race(21, 1..=3).solve()?.ladder()?;
    /// let both = ladder.beside(&race(50, 1..=10).solve()?.ladder()?).to_string();
    /// assert!(both.contains("Race to 21") && both.contains("Race to 50"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn beside(&self, other: &Self) -> Self {
        self.joined(other, Direction::Across)
    }

    /// One figure with `other` under this chart.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let ladder = race(21, 1..=3).solve()?.ladder()?;
    /// let both = ladder.above(&race(50, 1..=10).solve()?.ladder()?).to_string();
    /// assert!(both.contains("Race to 21") && both.contains("Race to 50"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn above(&self, other: &Self) -> Self {
        self.joined(other, Direction::Down)
    }

    pub(super) fn of(drawing: impl Drawing) -> Self {
        Self::single(Arc::new(drawing), &Look::default())
    }

    pub(super) fn single(drawing: Arc<dyn Drawing>, look: &Look) -> Self {
        Self { layout: Arrangement::Single(drawing), look: look.clone() }
    }

    pub(super) fn mistaken(mistake: Error) -> Self {
        Self { layout: Arrangement::Mistake(mistake), look: Look::default() }
    }

    fn joined(&self, other: &Self, direction: Direction) -> Self {
        if self.panels() + other.panels() > MOST_PANELS {
            return Self::mistaken(error!("A figure holds at most {MOST_PANELS} charts; split this one up."));
        }
        Self {
            layout: Arrangement::Pair(direction, Arc::new([self.clone(), other.clone()])),
            look: Look::default(),
        }
    }

    fn panels(&self) -> usize {
        match &self.layout {
            Arrangement::Pair(_, pair) => pair.iter().map(Self::panels).sum(),
            _ => 1,
        }
    }

    /// Changes each chart of the figure that can take the change. It is a mistake if none can.
    pub(super) fn with_each(&self, change: Change) -> Self {
        let drawable = |drawing: &Arc<dyn Drawing>, look: &Look| {
            let changed = change(drawing, look)?;
            changed.scene().map(|_| changed)
        };
        let is_pair = matches!(self.layout, Arrangement::Pair(..));
        self.changed(if is_pair { &drawable } else { change }).unwrap_or_else(Self::mistaken)
    }

    fn changed(&self, change: Change) -> Result<Self> {
        match &self.layout {
            Arrangement::Single(drawing) => change(drawing, &self.look),
            Arrangement::Pair(direction, pair) => match pair.each_ref().map(|chart| chart.changed(change)) {
                [Err(mistake), Err(_)] => Err(mistake),
                [first, second] => {
                    let first = first.unwrap_or_else(|_| pair[0].clone());
                    let second = second.unwrap_or_else(|_| pair[1].clone());
                    Ok(Self {
                        layout: Arrangement::Pair(*direction, Arc::new([first, second])),
                        look: self.look.clone(),
                    })
                }
            },
            Arrangement::Mistake(mistake) => Err(mistake.clone()),
        }
    }

    /// Whether a user chose the size, for the whole or for every part.
    pub(super) fn is_sized(&self) -> bool {
        self.look.size.is_some()
            || matches!(&self.layout, Arrangement::Pair(_, pair) if pair.iter().all(Self::is_sized))
    }

    pub(super) fn scene(&self) -> Result<Scene> {
        self.scene_at(self.look.size)
    }

    /// Charts side by side are laid out afresh to fit a cell, which would otherwise shrink their writing.
    pub(super) fn scene_in_a_cell(&self) -> Result<Scene> {
        let scene = self.scene()?;
        let is_across = matches!(self.layout, Arrangement::Pair(Direction::Across, _));
        if !is_across || self.is_sized() || scene.width <= WIDTH_OF_A_CELL {
            return Ok(scene);
        }
        self.scene_at(Some((
            WIDTH_OF_A_CELL,
            (scene.height * (WIDTH_OF_A_CELL / scene.width).sqrt()).round(),
        )))
    }

    /// The pictures of the figure's trees, each in a box.
    pub(super) fn tikz(&self) -> Result<String> {
        match &self.layout {
            Arrangement::Single(drawing) => drawing.tikz(&self.look),
            Arrangement::Pair(Direction::Across, pair) => {
                Ok(format!("{}\\qquad\n{}", pair[0].tikz()?, pair[1].tikz()?))
            }
            Arrangement::Pair(Direction::Down, pair) => Ok(format!(
                "\\begin{{tabular}}{{l}}\n{}\\\\[5mm]\n{}\\end{{tabular}}%\n",
                pair[0].tikz()?,
                pair[1].tikz()?
            )),
            Arrangement::Mistake(mistake) => Err(mistake.clone()),
        }
    }

    fn scene_at(&self, size: Option<Point>) -> Result<Scene> {
        heed_stop();
        let look = Look { size: size.map(|size| divided(size, zoom(size))), ..self.look.clone() };
        let mut scene = match &self.layout {
            Arrangement::Single(drawing)
                if look.is_logarithmic.contains(&true) && !drawing.can_be_logarithmic() =>
            {
                bail!(
                    "Only a line, bar or scatter chart can have a logarithmic axis; leave out log_x and log_y."
                )
            }
            Arrangement::Single(drawing) => drawing.scene(&look)?,
            Arrangement::Pair(direction, pair) => pair_scene(*direction, pair, &look)?,
            Arrangement::Mistake(mistake) => return Err(mistake.clone()),
        };
        for words in
            [&look.subtitle, &look.title].into_iter().flatten().filter(|words| !words.trim().is_empty())
        {
            scene.description = format!("{} {}", stopped(words.trim()), scene.description);
        }
        Ok(match size {
            Some(size) => scene.fitted(size),
            None => scene,
        })
    }

    /// The size that it has when a figure leaves it alone.
    fn extent(&self) -> Result<Point> {
        self.look.size.map_or_else(|| self.scene().map(|scene| (scene.width, scene.height)), Ok)
    }
}

/// How much a chart of this size is scaled after it has been laid out.
fn zoom((width, height): Point) -> f64 {
    let [small, large] = LAYOUT_SIZES.map(|limit| (width / limit.0).min(height / limit.1));
    small.min(large.max(1.0))
}

fn divided((width, height): Point, divisor: f64) -> Point {
    (width / divisor, height / divisor)
}

fn pair_scene(direction: Direction, pair: &[Chart; 2], look: &Look) -> Result<Scene> {
    let [mut charts, second] = match look.size {
        Some((width, height)) => {
            let under_heading = (height - figure_heading(width, look).height).max(height / 2.0);
            let sizes = shares(direction, pair, (width, under_heading))?;
            // Both are scaled alike, so that their writing matches.
            let zoom = zoom(sizes[0]).min(zoom(sizes[1]));
            let scene = |index: usize| pair[index].scene_at(Some(divided(sizes[index], zoom)));
            [scene(0)?.scaled(zoom), scene(1)?.scaled(zoom)]
        }
        None => [pair[0].scene()?, pair[1].scene()?],
    };
    let corner = match direction {
        Direction::Across => (charts.width, 0.0),
        Direction::Down => (0.0, charts.height),
    };
    charts.place(&second, corner);
    let mut scene = figure_heading(charts.width, look);
    scene.place(&charts, (0.0, scene.height));
    Ok(scene)
}

fn figure_heading(width: f64, look: &Look) -> Scene {
    let mut words = Scene::new(width / FIGURE_HEADING, 0.0, String::new());
    words.height = look.heading(&mut words, "", "") - EMPTY_HEIGHT;
    let mut scene = Scene::new(width, 0.0, String::new());
    scene.place(&words.scaled(FIGURE_HEADING), (MARGIN * (1.0 - FIGURE_HEADING), 0.0));
    scene
}

/// Divides a size between two charts, in proportion to their own.
fn shares(direction: Direction, pair: &[Chart; 2], (width, height): Point) -> Result<[Point; 2]> {
    let extents = [pair[0].extent()?, pair[1].extent()?];
    Ok(extents.map(|extent| match direction {
        Direction::Across => (width * extent.0 / (extents[0].0 + extents[1].0), height),
        Direction::Down => (width, height * extent.1 / (extents[0].1 + extents[1].1)),
    }))
}

/// What the chart shows, in words.
impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.scene().map_or_else(|error| error.to_string(), |scene| scene.description))
    }
}

crate::base::debug_as_display!(Chart);
