//! The review of a played game, and its chart.

use super::pictures::strip;
use super::{ACCENT, Axis, Chart, Drawing, Frame, INK, LOST, Look, MUTED, PAPER, Scene, Style, WON};
use crate::base::{Result, bail, clipped, debug_as_display};
use crate::game::{Id, Judged, Outcome, Solution, Solved};
use crate::positions::Picture;
use std::fmt;
use std::sync::Arc;

/// A played game, judged move by move. Made by [`Solution::review`].
///
/// ```
/// # use backsolve::prelude::*;
/// let review = race(5, 1..=3).solve()?.review([0, 2, 5])?;
/// assert!(review.to_string().starts_with("One blunder: move 1"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Review {
    pub(crate) solved: Arc<Solved>,
    pub(crate) line: Vec<Id>,
    chart: Chart,
    blunders: Vec<u64>,
    sentence: String,
}

impl Review {
    /// Who was winning after each move. A blunder reaches or crosses the centre line.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let review = race(5, 1..=3).solve()?.review([0, 2, 5])?;
    /// assert!(review.chart().to_string().contains("who was winning"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn chart(&self) -> Chart {
        self.chart.clone()
    }

    /// The numbers, from 1, of the moves that made the mover's outcome worse.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let review = race(5, 1..=3).solve()?.review([0, 2, 5])?;
    /// assert_eq!(review.blunders(), [1]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn blunders(&self) -> Vec<u64> {
        self.blunders.clone()
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

debug_as_display!(Review);

impl<P> Solution<P> {
    /// Judges a played game, given as its positions from the first on.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let review = race(21, 1..=3).solve()?.review([0, 1, 3, 6, 9, 10, 13])?;
    /// assert_eq!(review.blunders(), [3]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a move is illegal, the error names it and the legal ones.
    pub fn review(&self, positions: impl IntoIterator<Item = P>) -> Result<Review> {
        review(&self.solved, self.judged(positions)?)
    }
}

fn review(solved: &Arc<Solved>, Judged { line, blunders, sentence }: Judged) -> Result<Review> {
    // The table is made later and cannot fail, so a label that panics must do so now.
    line.iter().try_for_each(|&id| solved.label(id).map(drop))?;
    let title = &solved.wording.title;
    let course = Fortunes {
        title: format!("{title}: who was winning"),
        description: format!("{title}: who was winning after each move. {sentence}"),
        winners: solved.wording.players().map(|name| crate::base::wins(&clipped(name, 14))),
        heights: heights(solved, &line),
        names: if solved.given.pictures {
            Vec::new()
        } else {
            line.iter().map(|&id| name(solved, id)).collect()
        },
        blunders: blunders.clone(),
        pictures: solved.scenes(&line)?,
    };
    Ok(Review { solved: solved.clone(), line, chart: Chart::of(course), blunders, sentence })
}

fn name(solved: &Solved, id: Id) -> String {
    if solved.outcome(id) == Outcome::Unknown { "?".to_owned() } else { solved.name(id) }
}

/// For each position, up to 1 if the first player wins and down to −1 if the second does.
fn heights(solved: &Solved, line: &[Id]) -> Vec<f64> {
    let remaining: Vec<Option<u64>> =
        line.iter().map(|&id| solved.exact_remoteness(id).ok().flatten()).collect();
    let longest = remaining.iter().flatten().copied().max().unwrap_or(0).max(1);
    let height = |index: usize| {
        let size = 1.0 - 0.7 * remaining[index].unwrap_or(longest) as f64 / longest as f64;
        match solved.winner(line[index], index) {
            Some(0) => size,
            Some(_) => -size,
            None => 0.0,
        }
    };
    (0..line.len()).map(height).collect()
}

/// How a game went.
struct Fortunes {
    title: String,
    description: String,
    winners: [String; 2],
    heights: Vec<f64>,
    /// Empty if the positions have pictures.
    names: Vec<String>,
    blunders: Vec<u64>,
    pictures: Vec<(Picture, String)>,
}

impl Drawing for Fortunes {
    fn scene(&self, look: &Look) -> Result<Scene> {
        if look.spans[1].is_some() {
            bail!(
                "A review's vertical axis holds no numbers, so y_range cannot crop it; crop its moves with x_range."
            );
        }
        let mut scene = look.canvas((860.0, 400.0), self.description.clone());
        let strip = strip(&self.pictures, &self.blunders, scene.width);
        if look.size.is_some() {
            scene.height = (scene.height - strip.height).max(300.0);
        }
        let top =
            look.heading(&mut scene, &self.title, "The further from the centre line, the sooner the win.");
        let [first, second] = self.winners.clone();
        let ticks = vec![(0.65, first), (0.0, "neither".to_owned()), (-0.65, second)];
        let y = Axis { name: "with best play from there".to_owned(), low: -1.25, high: 1.25, ticks };
        let x = Axis::integers("moves made", 0, self.heights.len());
        let x = look.cropped(&scene, 0, x, 0, true)?;
        let frame = look.frame(&mut scene, top, x, y);
        let first_mark = scene.shapes.len();
        self.draw_line(&mut scene, &frame);
        look.clip(&mut scene, first_mark, &frame);
        frame.draw(&mut scene);
        scene.place(&strip, (0.0, scene.height));
        scene.recolour(&[LOST, ACCENT, WON], &look.colours);
        Ok(scene)
    }
}

impl Fortunes {
    fn draw_line(&self, scene: &mut Scene, frame: &Frame) {
        let at = |index: usize| frame.at(index as f64, self.heights[index]);
        let pitch = frame.cell().0;
        scene.rect(frame.top_left, frame.at(frame.x.high, 0.0), WON);
        scene.line([frame.at(frame.x.low, 0.0), frame.at(frame.x.high, 0.0)], 1.5, MUTED);
        scene.line((0..self.heights.len()).map(at).collect::<Vec<_>>(), 2.0, LOST);
        for &number in &self.blunders {
            let (from, to) = (at(number as usize - 1), at(number as usize));
            scene.line([from, to], 4.5, ACCENT);
            if pitch > 30.0 {
                // Beside the start of the move, and so clear of the centre line that it reaches or crosses.
                let place = (from.0 + pitch * 0.25 + 6.0, from.1 + (from.1 - to.1).signum() * 12.0);
                scene.text(place, "blunder", Style::new(14.0, ACCENT).bold().left());
            }
        }
        let label = Style::new(13.0, INK);
        for (index, &height) in self.heights.iter().enumerate() {
            let (x, y) = at(index);
            scene.ring((x, y), (pitch * 0.3).clamp(1.5, 5.0), PAPER, LOST);
            if let Some(name) = self.names.get(index).filter(|name| label.width(name) + 4.0 <= pitch) {
                scene.text((x, y + if height < 0.0 { 16.0 } else { -16.0 }), name, label);
            }
        }
    }
}
