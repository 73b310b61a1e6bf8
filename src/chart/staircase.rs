//! Who wins each start of a two-number game.

use super::axes::{Axis, Frame};
use super::figure::{Chart, Layout};
use super::overlay::Curve;
use super::scene::{Colour, INK, Key, LOST, MARGIN, PAPER, Raster, Scene, Shape, Style, WON, outcome_colour};
use crate::error::Result;
use crate::pattern::column_edges;
use crate::rules::Outcome;
use crate::solve::plane::Plane;
use crate::solve::{Solution, Solved};
use crate::text::clipped;
use std::sync::Arc;

/// The pair that ggplot2 gave the Riddler's plot.
const A_WINS: Colour = [0xf8, 0x76, 0x6d];
const B_WINS: Colour = [0x00, 0xbf, 0xc4];
/// No more cells a side are drawn than there are pixels to show them.
const MOST_BINS: usize = 600;
/// Coarser, so that a lone lost cell stays visible.
const MOST_SPARSE_BINS: usize = 250;

pub(super) struct Staircase {
    title: String,
    /// What follows each player's name on the axes, if the cells are coloured by their winner.
    player_axis: Option<&'static str>,
    pub names: [String; 2],
    pub origin: [i128; 2],
    pub size: [usize; 2],
    /// For each column, the greatest second coordinate that wins, where the grid shows it.
    pub edges: Vec<Option<i128>>,
    raster: Arc<Raster>,
}

impl<P> Solution<P> {
    /// A grid of who wins each start of a two-number game. For Attrition it is the Riddler's plot.
    ///
    /// # Errors
    /// If positions are not pairs of numbers, or the grid is larger than 6,000 by 6,000.
    pub fn staircase(&self) -> Result<Chart> {
        staircase(&self.solved)
    }
}

pub(super) fn staircase(solved: &Solved) -> Result<Chart> {
    let plane = Plane::of_starts(solved, "A staircase")?;
    let mut raster = sampled(&plane, MOST_BINS);
    let player_axis = solved.wording.idiom.player_axis.filter(|_| is_split_in_two(&raster));
    let names = match player_axis {
        Some(_) => {
            raster
                .colours
                .iter_mut()
                .for_each(|colour| *colour = if *colour == WON { A_WINS } else { B_WINS });
            solved.wording.players().map(str::to_owned)
        }
        None => {
            raster = with_rare_losses(&plane, raster);
            solved.axes()
        }
    };
    let staircase = Staircase {
        title: solved.wording.title.clone(),
        player_axis,
        names,
        origin: plane.origin,
        size: plane.size,
        edges: column_edges(&plane).map(Result::ok).collect(),
        raster: Arc::new(raster),
    };
    Ok(Chart(Layout::Staircase(Arc::new(staircase), Vec::new())))
}

/// Whether each column is wins below losses, and nothing else.
fn is_split_in_two(raster: &Raster) -> bool {
    let mut columns = raster.colours.chunks(raster.size[1]);
    columns.all(|column| column.iter().skip_while(|&&colour| colour == WON).all(|&colour| colour == LOST))
}

fn sampled(plane: &Plane, most: usize) -> Raster {
    let size = plane.size.map(|side| side.min(most));
    let middle = |axis: usize, bin: usize| (2 * bin + 1) * plane.size[axis] / (2 * size[axis]);
    let colour =
        |(column, row)| plane.outcome(middle(0, column), middle(1, row)).map_or(PAPER, outcome_colour);
    let bins = (0..size[0]).flat_map(|column| (0..size[1]).map(move |row| (column, row)));
    Raster { size, colours: bins.map(colour).collect() }
}

/// Where lost cells are rare, none of them may fall between the samples.
fn with_rare_losses(plane: &Plane, fine: Raster) -> Raster {
    let lost = fine.colours.iter().filter(|&&colour| colour == LOST).count();
    if plane.size.iter().all(|&side| side <= MOST_SPARSE_BINS) || lost * 50 > fine.colours.len() {
        return fine;
    }
    let mut coarse = sampled(plane, MOST_SPARSE_BINS);
    for column in 0..plane.size[0] {
        for row in (0..plane.size[1]).filter(|&row| plane.outcome(column, row) == Some(Outcome::Loss)) {
            let [columns, rows] = coarse.size;
            coarse.colours[column * columns / plane.size[0] * rows + row * rows / plane.size[1]] = LOST;
        }
    }
    coarse
}

impl Staircase {
    pub fn is_by_winner(&self) -> bool {
        self.player_axis.is_some()
    }

    pub fn scene(&self, curves: &[Arc<Curve>]) -> Scene {
        let subtitle = match curves {
            [] if self.is_by_winner() => {
                format!("Who wins from each start, with {} attacking first.", self.names[0])
            }
            [] => "Who wins from each position.".to_owned(),
            _ => crate::text::joined(curves.iter().map(|curve| curve.agreement(self)), " "),
        };
        let mut scene = Scene::new(
            740.0,
            660.0,
            format!("{}: a grid of {} by {}. {subtitle}", self.title, self.names[1], self.names[0]),
        );
        let top = scene.heading(&self.title, &subtitle) + 40.0;
        let axis = |index: usize| {
            let name = &self.names[index];
            let name = self.player_axis.map_or_else(|| name.clone(), |words| format!("{name} {words}"));
            Axis::integers(&name, self.origin[index], self.size[index])
        };
        let frame = Frame::new(&scene, top, MARGIN, axis(0), axis(1));
        scene.add(Shape::Raster(frame.top_left, frame.bottom_right, self.raster.clone()));
        if self.is_by_winner() {
            self.mark_regions(&mut scene, &frame, curves.is_empty());
        }
        let labels: Vec<(Key, String)> = curves
            .iter()
            .zip(0..)
            .flat_map(|(curve, index)| curve.draw(&mut scene, &frame, self, index))
            .collect();
        let entries: Vec<(Key, &str)> =
            self.key().into_iter().chain(labels.iter().map(|(key, label)| (*key, label.as_str()))).collect();
        scene.legend(((frame.top_left.0 + frame.bottom_right.0) / 2.0, top - 21.0), &entries);
        frame.draw(&mut scene);
        scene
    }

    fn key(&self) -> Vec<(Key, &str)> {
        if self.is_by_winner() {
            return vec![
                (Key::Heading, "Winner"),
                (Key::Swatch(A_WINS), &self.names[0]),
                (Key::Swatch(B_WINS), &self.names[1]),
            ];
        }
        let all = [
            (Outcome::Win, "wins"),
            (Outcome::Loss, "loses"),
            (Outcome::Draw, "draws"),
            (Outcome::Unknown, "unknown"),
        ];
        let shown =
            all.into_iter().filter(|&(outcome, _)| self.raster.colours.contains(&outcome_colour(outcome)));
        [(Key::Heading, "The player to move")]
            .into_iter()
            .chain(shown.map(|(outcome, label)| (Key::Swatch(outcome_colour(outcome)), label)))
            .chain(self.raster.colours.contains(&PAPER).then_some((Key::Swatch(PAPER), "not reached")))
            .collect()
    }

    /// The Riddler's two colours are equally light, so an edge and two labels tell them apart too.
    fn mark_regions(&self, scene: &mut Scene, frame: &Frame, with_edge: bool) {
        let ((left, top), (right, bottom), [columns, rows]) =
            (frame.top_left, frame.bottom_right, self.raster.size);
        let height = |colours: &[Colour]| {
            bottom - (bottom - top) * colours.partition_point(|&colour| colour == A_WINS) as f64 / rows as f64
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
                format!("{} wins", clipped(&self.names[0], 12)),
                style,
            );
        }
        if under_b - top > 40.0 {
            scene.text(
                (b, top + (under_b - top) * 0.35),
                format!("{} wins", clipped(&self.names[1], 12)),
                style,
            );
        }
    }
}
