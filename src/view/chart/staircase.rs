//! Who wins each start of a two-number game.

use super::Overlay;
use super::{
    Axis, Chart, Colour, Cutout, Drawing, Frame, INK, Key, LOST, Look, PAPER, Raster, Scene, Shape, Style,
    WON, outcome_colour,
};
use crate::base::{Result, clipped};
use crate::game::{Outcome, Plane, Solution, Solved, WinnerGrid, column_edges};
use std::sync::Arc;

const SUBJECT: &str = "A staircase";
/// No more cells a side are drawn than there are pixels to show them.
const MOST_BINS: usize = 600;
/// Coarser, so that a lone lost cell stays visible.
const MOST_SPARSE_BINS: usize = 250;

#[derive(Clone)]
pub(super) struct Staircase {
    /// A crop looks at the game again, as the raster holds only a sample of a large grid.
    solved: Arc<Solved>,
    /// Only if the cells are coloured by their winner.
    winner_grid: Option<WinnerGrid>,
    pub names: [String; 2],
    pub origin: [i128; 2],
    pub size: [usize; 2],
    /// For each column, the greatest second coordinate that wins, where the grid shows it.
    pub edges: Vec<Option<i128>>,
    pub overlays: Vec<Overlay>,
    raster: Arc<Raster>,
}

impl<P> Solution<P> {
    /// A grid of who wins each start of a two-number game.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert!(wythoff(20).solve()?.staircase()?.to_string().contains("second heap by first heap"));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If positions are not pairs of numbers, or the grid is larger than 6,000 by 6,000.
    pub fn staircase(&self) -> Result<Chart> {
        Staircase::new(&self.solved).map(Chart::of)
    }
}

/// Draws on the grid, and returns its legend entries. It is told how many colours come before its own.
pub(super) type Addition<'a> = &'a dyn Fn(&mut Scene, &Frame, usize) -> Vec<(Key, String)>;

/// Whether each column is wins below losses, and nothing else.
fn is_split_in_two(raster: &Raster) -> bool {
    let mut columns = raster.colours.chunks(raster.size[1]);
    columns.all(|column| column.iter().skip_while(|&&colour| colour == WON).all(|&colour| colour == LOST))
}

fn sampled(plane: &Plane, window: &Cutout, most: usize) -> Raster {
    let size = window.each_ref().map(|side| side.len().min(most));
    let middle =
        |axis: usize, bin: usize| window[axis].start + (2 * bin + 1) * window[axis].len() / (2 * size[axis]);
    let colour =
        |(column, row)| plane.outcome(middle(0, column), middle(1, row)).map_or(PAPER, outcome_colour);
    let bins = (0..size[0]).flat_map(|column| (0..size[1]).map(move |row| (column, row)));
    Raster { size, colours: bins.map(colour).collect() }
}

/// Where lost cells are rare, none of them may fall between the samples.
fn with_rare_losses(plane: &Plane, window: &Cutout, fine: Raster) -> Raster {
    let lost = fine.colours.iter().filter(|&&colour| colour == LOST).count();
    if window.iter().all(|side| side.len() <= MOST_SPARSE_BINS) || lost * 50 > fine.colours.len() {
        return fine;
    }
    let mut coarse = sampled(plane, window, MOST_SPARSE_BINS);
    let size = coarse.size;
    let bin = |axis: usize, cell: usize| (cell - window[axis].start) * size[axis] / window[axis].len();
    for column in window[0].clone() {
        for row in window[1].clone().filter(|&row| plane.outcome(column, row) == Some(Outcome::Loss)) {
            coarse.colours[bin(0, column) * size[1] + bin(1, row)] = LOST;
        }
    }
    coarse
}

/// The sample as it is shown.
fn finished(
    plane: &Plane,
    window: &Cutout,
    mut sample: Raster,
    winner_grid: Option<WinnerGrid>,
) -> Arc<Raster> {
    let Some(grid) = winner_grid else { return Arc::new(with_rare_losses(plane, window, sample)) };
    for colour in &mut sample.colours {
        *colour = grid.colours[usize::from(*colour != WON)];
    }
    Arc::new(sample)
}

impl Drawing for Staircase {
    fn scene(&self, look: &Look) -> Result<Scene> {
        if !self.overlays.is_empty() {
            return self.cropped(look)?.overlaid_scene(look);
        }
        let subtitle = match self.winner_grid {
            Some(grid) => grid.subtitle.replace("{first}", &self.names[0]),
            None => "Who wins from each position.".to_owned(),
        };
        Ok(self.cropped(look)?.drawn(look, &subtitle, None))
    }

    fn overlaid(&self, overlay: &Overlay) -> Result<Arc<dyn Drawing>> {
        Ok(Arc::new(self.with_overlay(overlay)?))
    }
}

impl Staircase {
    fn new(solved: &Arc<Solved>) -> Result<Self> {
        let plane = Plane::of_starts(solved, SUBJECT)?;
        let window = plane.size.map(|side| 0..side);
        let sample = sampled(&plane, &window, MOST_BINS);
        let winner_grid = solved.wording.idiom.winner_grid.filter(|_| is_split_in_two(&sample));
        Ok(Self {
            solved: solved.clone(),
            winner_grid,
            names: if winner_grid.is_some() {
                solved.wording.players().map(str::to_owned)
            } else {
                solved.axes()
            },
            overlays: Vec::new(),
            origin: plane.origin,
            size: plane.size,
            edges: column_edges(&plane).map(Result::ok).collect(),
            raster: finished(&plane, &window, sample, winner_grid),
        })
    }

    pub fn cropped(&self, look: &Look) -> Result<Self> {
        if !look.is_cropped() {
            return Ok(self.clone());
        }
        let side = |axis: usize| match look.spans[axis] {
            Some(span) => span.whole_cells(self.origin[axis], self.size[axis]),
            None => Ok(0..self.size[axis]),
        };
        let window = [side(0)?, side(1)?];
        let plane = Plane::of_starts(&self.solved, SUBJECT)?;
        Ok(Self {
            origin: [0, 1].map(|axis| self.origin[axis] + window[axis].start as i128),
            size: window.each_ref().map(|side| side.len()),
            edges: self.edges[window[0].clone()].to_vec(),
            raster: finished(&plane, &window, sampled(&plane, &window, MOST_BINS), self.winner_grid),
            ..self.clone()
        })
    }

    pub fn is_by_winner(&self) -> bool {
        self.winner_grid.is_some()
    }

    /// The grid as it stands, uncropped.
    pub fn drawn(&self, look: &Look, subtitle: &str, addition: Option<Addition>) -> Scene {
        let title = &self.solved.wording.title;
        let description = format!("{title}: a grid of {} by {}. {subtitle}", self.names[1], self.names[0]);
        let mut scene = look.canvas((740.0, 660.0), description);
        let legend_top = look.heading(&mut scene, title, subtitle);
        let mut top = legend_top + 40.0;
        // The legend's height is known only once the addition has been drawn, so it may take two tries.
        loop {
            let mut attempt = scene.clone();
            let (frame, entries) = self.draw_grid(&mut attempt, look, top, addition);
            let entries = Vec::from_iter(entries.iter().map(|(key, label)| (*key, label.as_str())));
            let middle = (frame.top_left.0 + frame.bottom_right.0) / 2.0;
            let needed = legend_top + 40.0 + attempt.legend_rows((middle, legend_top + 19.0), &entries);
            if needed <= top {
                frame.draw(&mut attempt);
                return attempt;
            }
            top = needed;
        }
    }

    fn draw_grid(
        &self,
        scene: &mut Scene,
        look: &Look,
        top: f64,
        addition: Option<Addition>,
    ) -> (Frame, Vec<(Key, String)>) {
        let shares = [scene.width / 640.0, (scene.height - top) / 360.0];
        let [x, y] = [0, 1].map(|axis| {
            let name = &self.names[axis];
            let name = self.winner_grid.map_or_else(|| name.clone(), |grid| format!("{name} {}", grid.axis));
            Axis::integers_within(&name, self.origin[axis], self.size[axis], shares[axis])
        });
        let frame = look.frame(scene, top, x, y);
        scene.add(Shape::Raster(frame.top_left, frame.bottom_right, self.raster.clone()));
        if let Some(grid) = self.winner_grid {
            self.mark_regions(scene, &frame, grid.colours[0], addition.is_none());
        }
        let mut entries = Vec::from_iter(self.key().into_iter().map(|(key, label)| (key, label.to_owned())));
        let mut usual = Vec::new();
        for (key, _) in &mut entries {
            if let Key::Swatch(colour) = key {
                usual.push(*colour);
                *colour = look.colour(usual.len() - 1, *colour);
            }
        }
        scene.recolour(&usual, &look.colours);
        entries.extend(addition.map(|draw| draw(scene, &frame, usual.len())).unwrap_or_default());
        (frame, entries)
    }

    fn key(&self) -> Vec<(Key, &str)> {
        if let Some(WinnerGrid { colours: [first, second], .. }) = self.winner_grid {
            return vec![
                (Key::Heading, "Winner"),
                (Key::Swatch(first), &self.names[0]),
                (Key::Swatch(second), &self.names[1]),
            ];
        }
        let shown = Outcome::ALL
            .into_iter()
            .filter(|&outcome| self.raster.colours.contains(&outcome_colour(outcome)));
        [(Key::Heading, "The player to move")]
            .into_iter()
            .chain(shown.map(|outcome| (Key::Swatch(outcome_colour(outcome)), outcome.verb())))
            .chain(self.raster.colours.contains(&PAPER).then_some((Key::Swatch(PAPER), "not reached")))
            .collect()
    }

    /// The two colours may be equally light, so an edge and two labels tell them apart too.
    fn mark_regions(&self, scene: &mut Scene, frame: &Frame, first_wins: Colour, with_edge: bool) {
        let ((left, top), (right, bottom), [columns, rows]) =
            (frame.top_left, frame.bottom_right, self.raster.size);
        let height = |colours: &[Colour]| {
            bottom
                - (bottom - top) * colours.partition_point(|&colour| colour == first_wins) as f64
                    / rows as f64
        };
        let heights: Vec<f64> = self.raster.colours.chunks(rows).map(height).collect();
        let x = |column: usize| left + (right - left) * column as f64 / columns as f64;
        let open = heights.partition_point(|&y| y > top + 1e-6);
        if with_edge && open > 0 {
            let treads = heights[..open]
                .iter()
                .enumerate()
                .flat_map(|(column, &y)| [(x(column), y), (x(column + 1), y)]);
            scene.line(treads.chain((open < columns).then(|| (x(open), top))).collect::<Vec<_>>(), 1.25, INK);
        }
        let style = Style::new(20.0, INK).bold();
        let edge_at =
            |at: f64| heights[(((at - left) / (right - left) * columns as f64) as usize).min(columns - 1)];
        let (a, b) = (left + (right - left) * 0.78, left + (right - left) * 0.2);
        let (above_a, under_b) = (edge_at(a - 40.0), edge_at(b + 40.0));
        if bottom - above_a > 40.0 {
            scene.text(
                (a, bottom - (bottom - above_a) * 0.35),
                crate::base::wins(&clipped(&self.names[0], 12)),
                style,
            );
        }
        if under_b - top > 40.0 {
            scene.text(
                (b, top + (under_b - top) * 0.35),
                crate::base::wins(&clipped(&self.names[1], 12)),
                style,
            );
        }
    }
}
