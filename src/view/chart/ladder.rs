//! The station ladder: a one-number game's positions in order, with the lost ones as rungs.

use super::{
    ACCENT, ACCENT_WASH, Chart, Crop, DRAWN, Drawing, FAINT, INK, Key, LOST, Look, MUTED, PAPER, Point,
    Scene, Style, WON, arc, outcome_colour, readable_on,
};
use crate::base::{Result, abridged, bail};
use crate::game::{Id, Idiom, Outcome, Solution, Solved};
use std::sync::Arc;

const MOST_POSITIONS: usize = 2001;
const WIDTH: f64 = 1000.0;
const SIDE: f64 = 34.0;
/// From a row's middle to each rail.
const RAIL: f64 = 17.0;
const NOTE: Style = Style::new(15.0, ACCENT).bold();

impl<P> Solution<P> {
    /// The positions of a one-number game in order, with the lost ones standing out as rungs. It
    /// marks the gaps between them, the reach of one move, and the winning opening.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert!(race(50, 1..=10).solve()?.ladder()?.to_string().contains("loses from 6, 17, 28, 39, 50"));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If positions are not single numbers, or there are more than 2,001.
    pub fn ladder(&self) -> Result<Chart> {
        Rungs::chart(&self.solved, ladder)
    }

    /// The [`ladder`](Self::ladder) with its answers hidden, for a class to fill in.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert!(race(21, 1..=3).solve()?.worksheet()?.to_string().contains("an empty ladder"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn worksheet(&self) -> Result<Chart> {
        Rungs::chart(&self.solved, |solved, span| sheet(solved, span, false))
    }

    /// The [`worksheet`](Self::worksheet), filled in.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert!(race(21, 1..=3).solve()?.answer_key()?.to_string().contains("filled in"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn answer_key(&self) -> Result<Chart> {
        Rungs::chart(&self.solved, |solved, span| sheet(solved, span, true))
    }
}

/// Lays out the positions within a span, or all of them.
type LayOut = fn(&Solved, Option<Crop>) -> Result<Scene>;

/// A ladder or a worksheet.
struct Rungs(Arc<Solved>, LayOut);

impl Rungs {
    fn chart(solved: &Arc<Solved>, lay_out: LayOut) -> Result<Chart> {
        lay_out(solved, None).map(|_| Chart::of(Self(solved.clone(), lay_out)))
    }
}

impl Drawing for Rungs {
    fn scene(&self, look: &Look) -> Result<Scene> {
        if look.spans[1].is_some() {
            bail!("A ladder has no vertical axis for y_range to crop; crop its positions with x_range.");
        }
        self.1(&self.0, look.spans[0])?.scene(&Look { spans: [None; 2], ..look.clone() })
    }
}

struct Place {
    id: Id,
    number: i128,
    outcome: Outcome,
}

struct Ladder<'a> {
    solved: &'a Solved,
    steps: Vec<Place>,
    per_row: usize,
    /// The height of each row's middle.
    middles: Vec<f64>,
}

fn ladder(solved: &Solved, span: Option<Crop>) -> Result<Scene> {
    let mut ladder = Ladder::new(solved, span, "A ladder")?;
    let rungs: Vec<usize> =
        (0..ladder.steps.len()).filter(|&index| ladder.steps[index].outcome == Outcome::Loss).collect();
    ladder.align_rungs(&rungs);
    let lost = abridged(&rungs, 20, ", ", |&index| ladder.steps[index].number.to_string());
    let lost = if rungs.is_empty() { "no position".to_owned() } else { lost };
    let among = if span.is_some() { ", among those shown" } else { "" };
    let (title, verdict) = (&solved.wording.title, solved.verdict());
    let description = format!("{title}: a ladder. The player to move loses from {lost}{among}. {verdict}");
    let mut scene = Scene::new(WIDTH, 0.0, description);
    let top = scene.heading(&solved.wording.title, &solved.wording.rules);
    let (start, reach) = (ladder.index(solved.start()), ladder.reach(&rungs)?);
    let bottom = ladder.stack_rows(top, start, reach.as_ref().map(|(from, _)| *from));
    if let Some((from, reached)) = &reach {
        ladder.draw_reach(&mut scene, *from, reached);
    }
    ladder.draw_rails(&mut scene);
    for (index, step) in ladder.steps.iter().enumerate().filter(|(_, step)| step.outcome != Outcome::Loss) {
        mark(&mut scene, ladder.at(index), (ladder.pitch() * 0.27).clamp(2.5, 6.0), step.outcome);
    }
    ladder.draw_rungs(&mut scene, &rungs);
    ladder.draw_numerals(&mut scene, |step| step.outcome != Outcome::Loss);
    if let Some(start) = start {
        ladder.draw_opening(&mut scene, start)?;
    }
    let rung = match solved.wording.idiom {
        Idiom { lost_noun: Some(noun), verbs: [verb, _], .. } => {
            format!("{noun}: the player to move loses, so {verb} it")
        }
        _ => "the player to move loses, so move here".to_owned(),
    };
    scene.legend((WIDTH / 2.0, bottom + 14.0), &ladder.key(&rung));
    scene.height = bottom + 42.0;
    Ok(scene)
}

pub(crate) fn worksheet(solved: &Solved) -> Result<Chart> {
    sheet(solved, None, false).map(Chart::from)
}

fn sheet(solved: &Solved, span: Option<Crop>, has_answers: bool) -> Result<Scene> {
    let mut ladder = Ladder::new(solved, span, if has_answers { "An answer key" } else { "A worksheet" })?;
    let widest = ladder.steps.iter().map(|step| step.number.to_string().len()).max().unwrap_or(1);
    let most = (104 / widest.max(4)).max(1);
    ladder.per_row = ladder.steps.len().div_ceil(ladder.steps.len().div_ceil(most));
    let state = if has_answers { "the worksheet, filled in" } else { "an empty ladder to fill in" };
    let mut scene = Scene::new(WIDTH, 0.0, format!("{}: {state}.", solved.wording.title));
    let top = scene.heading(&solved.wording.title, &solved.wording.rules);
    let bottom = ladder.stack_rows(top, None, None);
    ladder.draw_rails(&mut scene);
    for (index, step) in ladder.steps.iter().enumerate() {
        let fill = if has_answers { outcome_colour(step.outcome) } else { PAPER };
        scene.ring(ladder.at(index), 12.0, fill, MUTED);
        if has_answers {
            scene.text(ladder.at(index), step.outcome.letter(), Style::new(14.0, readable_on(fill)).bold());
        }
    }
    if has_answers {
        for outcome in [Outcome::Loss, Outcome::Win, Outcome::Draw, Outcome::Unknown] {
            if ladder.has(outcome) {
                scene.offer_colour(outcome_colour(outcome));
            }
        }
    }
    ladder.draw_numerals(&mut scene, |_| true);
    let others = [(Outcome::Draw, " D is a draw."), (Outcome::Unknown, " ? is unknown.")];
    let present = others.iter().filter(|(outcome, _)| ladder.has(*outcome));
    let task = if has_answers {
        "L is where the player to move loses, and W where they win."
    } else {
        "Work back from the finish. Write L where the player to move loses, and W where they win."
    };
    scene.caption(
        (WIDTH / 2.0, bottom + 12.0),
        &present.fold(task.to_owned(), |caption, (_, more)| caption + more),
        Style::new(15.0, INK),
    );
    scene.height = bottom + 38.0;
    Ok(scene)
}

fn mark(scene: &mut Scene, at: Point, radius: f64, outcome: Outcome) {
    match outcome {
        Outcome::Win => scene.ring(at, radius, WON, MUTED),
        Outcome::Loss => scene.rect((at.0 - 3.5, at.1 - 11.0), (at.0 + 3.5, at.1 + 11.0), LOST),
        Outcome::Draw => {
            scene.outlined_rect((at.0 - radius, at.1 - radius), (at.0 + radius, at.1 + radius), DRAWN, INK)
        }
        Outcome::Unknown => scene.text(at, "?", Style::new(radius * 2.0 + 6.0, INK).bold()),
    }
}

impl<'a> Ladder<'a> {
    fn new(solved: &'a Solved, span: Option<Crop>, subject: &str) -> Result<Self> {
        solved.require_numbers::<1>(solved.start(), subject)?;
        let step = |id| {
            Ok(Place {
                id,
                number: solved.require_numbers::<1>(id, subject)?[0],
                outcome: solved.outcome(id),
            })
        };
        let mut steps: Vec<Place> =
            solved.rows_within(MOST_POSITIONS, &subject.to_lowercase())?.map(step).collect::<Result<_>>()?;
        if let Some(span) = span {
            let [first, last] = [0, steps.len() - 1].map(|index| steps[index].number);
            let offsets = Vec::from_iter(steps.iter().map(|step| (step.number - first) as f64));
            steps = steps.drain(span.cells(first, &offsets, [&first, &last])?).collect();
        }
        let most = if steps.len() <= 256 { 64 } else { 110 };
        let per_row = steps.len().div_ceil(steps.len().div_ceil(most));
        Ok(Self { solved, steps, per_row, middles: Vec::new() })
    }

    /// Makes evenly spaced rungs line up from row to row.
    fn align_rungs(&mut self, rungs: &[usize]) {
        if let [first, second, ..] = *rungs
            && second - first <= 16
        {
            let gap = second - first;
            self.per_row = self.per_row.next_multiple_of(gap).min(self.steps.len());
        }
    }

    /// Leaves room for a note above the row of `opening` and under that of `reach`. Returns the bottom.
    fn stack_rows(&mut self, mut y: f64, opening: Option<usize>, reach: Option<usize>) -> f64 {
        for row in 0..self.steps.len().div_ceil(self.per_row) {
            let holds = |index: Option<usize>| index.is_some_and(|index| index / self.per_row == row);
            y += if holds(opening) { 108.0 } else { 48.0 };
            self.middles.push(y);
            y += if holds(reach) { 90.0 } else { 46.0 };
        }
        y
    }

    fn has(&self, outcome: Outcome) -> bool {
        self.steps.iter().any(|step| step.outcome == outcome)
    }

    fn pitch(&self) -> f64 {
        (WIDTH - 2.0 * SIDE) / self.per_row as f64
    }

    fn at(&self, index: usize) -> Point {
        (SIDE + self.pitch() * ((index % self.per_row) as f64 + 0.5), self.middles[index / self.per_row])
    }

    fn index(&self, id: Id) -> Option<usize> {
        self.steps.iter().position(|step| step.id == id)
    }

    fn same_row(&self, a: usize, b: usize) -> bool {
        a / self.per_row == b / self.per_row
    }

    /// The rung nearest the start whose moves all land in its own row, and where they land.
    fn reach(&self, rungs: &[usize]) -> Result<Option<(usize, Vec<usize>)>> {
        let start = self.index(self.solved.start()).unwrap_or(0);
        let mut nearest = rungs.to_vec();
        nearest.sort_by_key(|rung| rung.abs_diff(start));
        for from in nearest.into_iter().take(40) {
            let in_row = |id| self.index(id).filter(|&index| self.same_row(from, index));
            let reached: Option<Vec<usize>> =
                self.solved.moves(self.steps[from].id)?.into_iter().map(in_row).collect();
            if let Some(mut reached) = reached.filter(|reached| !reached.is_empty()) {
                reached.sort_unstable();
                return Ok(Some((from, reached)));
            }
        }
        Ok(None)
    }

    fn draw_rails(&self, scene: &mut Scene) {
        for (row, steps) in self.steps.chunks(self.per_row).enumerate() {
            for side in [-RAIL, RAIL] {
                let y = self.middles[row] + side;
                scene.line([(SIDE, y), (SIDE + self.pitch() * steps.len() as f64, y)], 2.0, FAINT);
            }
        }
    }

    fn draw_rungs(&self, scene: &mut Scene, rungs: &[usize]) {
        let style = Style::new(if self.per_row <= 70 { 18.0 } else { 13.0 }, LOST).bold();
        let half = (self.pitch() * 0.3).clamp(2.5, 7.0);
        // The last rung that was numbered, and where its number ends.
        let mut numbered: Option<(usize, f64)> = None;
        let crowded = |style: Style| {
            rungs.windows(2).any(|pair| {
                (pair[1] - pair[0]) as f64 * self.pitch()
                    < style.width(&self.steps[pair[1]].number.to_string()) + 4.0
            })
        };
        let style = [style.size, 13.0, 11.0]
            .map(|size| Style { size, ..style })
            .into_iter()
            .find(|&style| !crowded(style))
            .unwrap_or(Style { size: 11.0, ..style });
        for (order, &index) in rungs.iter().enumerate() {
            let ((x, y), label) = (self.at(index), self.steps[index].number.to_string());
            scene.rect((x - half, y - RAIL - 4.0), (x + half, y + RAIL + 4.0), LOST);
            let (left, line) = (x - style.width(&label) / 2.0, y - RAIL - 16.0);
            let before = numbered.filter(|&(other, _)| self.same_row(index, rungs[other]));
            if before.is_some_and(|(_, end)| end + 2.0 > left) {
                continue;
            }
            if let Some((other, end)) = before.filter(|&(other, _)| other + 1 == order) {
                draw_gap(
                    scene,
                    (end + 4.0, left - 4.0),
                    line,
                    self.steps[index].number - self.steps[rungs[other]].number,
                );
            }
            scene.text((x, line), &label, style);
            numbered = Some((order, 2.0 * x - left));
        }
    }

    /// Every number that there is room for, under the bottom rail.
    fn draw_numerals(&self, scene: &mut Scene, wanted: impl Fn(&Place) -> bool) {
        let style = Style::new((self.pitch() * 0.5).clamp(11.0, 15.0), MUTED);
        let widest = self.steps.iter().map(|step| style.width(&step.number.to_string())).fold(0.0, f64::max);
        let every = [1, 5, 10, 20]
            .into_iter()
            .find(|&every| self.pitch() * every as f64 >= widest + 2.0)
            .unwrap_or(50);
        for (index, step) in self.steps.iter().enumerate().step_by(every).filter(|(_, step)| wanted(step)) {
            let (x, y) = self.at(index);
            scene.text((x, y + RAIL + 14.0), step.number, style);
        }
    }

    fn draw_reach(&self, scene: &mut Scene, from: usize, reached: &[usize]) {
        let ((origin, y), half) = (self.at(from), self.pitch() / 2.0);
        let line = y + RAIL + 32.0;
        let (mut left, mut right) = (origin, origin);
        for run in reached.chunk_by(|a, b| a + 1 == *b) {
            let (first, last) = (self.at(run[0]).0, self.at(run[run.len() - 1]).0);
            scene.rect((first - half + 1.0, y - RAIL), (last + half - 1.0, y + RAIL), ACCENT_WASH);
            (left, right) = (left.min(first), right.max(last));
        }
        for &index in reached {
            let x = self.at(index).0;
            scene.line([(x, line), (x, line - 5.0)], 1.5, ACCENT);
            scene.arrow_head((x, line), (x, line - 10.0), 6.0, ACCENT);
        }
        scene.line([(origin, y + RAIL + 4.0), (origin, line)], 1.5, ACCENT);
        scene.line([(left, line), (right, line)], 1.5, ACCENT);
        let beyond =
            if reached[0] > from { Some(reached[reached.len() - 1] + 1) } else { reached[0].checked_sub(1) };
        let ending =
            match beyond.and_then(|index| self.steps.get(index)).filter(|step| step.outcome == Outcome::Loss)
            {
                Some(rung) => format!("just short of {}", rung.number),
                None => "never a rung".to_owned(),
            };
        let ids: Vec<Id> = reached.iter().map(|&index| self.steps[index].id).collect();
        let note = format!(
            "One move from {} reaches {}: {ending}",
            self.steps[from].number,
            self.solved.set(&ids, "or")
        );
        scene.caption(((left + right) / 2.0, line + 16.0), &note, Style::new(14.0, ACCENT));
    }

    fn draw_opening(&self, scene: &mut Scene, start: usize) -> Result<()> {
        let openings = self.solved.winning_moves(self.steps[start].id)?;
        let (x, y) = self.at(start);
        let (foot, mut centre) = (y - RAIL - 29.0, x);
        let targets =
            openings.iter().filter_map(|&id| self.index(id)).filter(|&index| self.same_row(start, index));
        if self.steps[start].outcome != Outcome::Loss {
            scene.line([(x, y - 8.0), (x, foot)], 2.0, ACCENT);
        }
        for (order, target) in targets.take(6).enumerate() {
            let curve = arc((x, foot), (self.at(target).0, foot), 22.0);
            scene.line(&curve[..16], 2.0, ACCENT);
            scene.arrow_head(curve[14], curve[16], 11.0, ACCENT);
            centre = if order == 0 { curve[8].0 } else { centre };
        }
        let from = self.steps[start].number;
        let moves = self.solved.moving(self.solved.start(), &openings);
        let note = match (self.steps[start].outcome, openings.len()) {
            (Outcome::Win, 0) => format!("At {from} {} wins without a move", self.solved.wording.sides()[0]),
            (Outcome::Win, 1) => format!("Winning opening: {moves}"),
            (Outcome::Win, _) => format!("Winning openings: {moves}"),
            (Outcome::Loss, _) => format!("No winning opening: the start, {from}, is a rung"),
            (outcome, _) => format!("The start, {from}: {outcome}"),
        };
        scene.caption((centre, foot - if openings.is_empty() { 14.0 } else { 38.0 }), &note, NOTE);
        Ok(())
    }

    fn key<'b>(&self, rung: &'b str) -> Vec<(Key, &'b str)> {
        let all = [
            (Outcome::Loss, Key::Drawn(|scene, at| mark(scene, at, 5.0, Outcome::Loss)), rung),
            (
                Outcome::Win,
                Key::Drawn(|scene, at| mark(scene, at, 5.0, Outcome::Win)),
                "the player to move wins",
            ),
            (Outcome::Draw, Key::Drawn(|scene, at| mark(scene, at, 5.0, Outcome::Draw)), "draw"),
            (Outcome::Unknown, Key::Drawn(|scene, at| mark(scene, at, 5.0, Outcome::Unknown)), "unknown"),
        ];
        let present = all.into_iter().filter(|(outcome, ..)| self.has(*outcome));
        present.map(|(_, key, label)| (key, label)).collect()
    }
}

/// The distance between two rungs, with a double arrow if there is room.
fn draw_gap(scene: &mut Scene, (left, right): (f64, f64), y: f64, gap: i128) {
    let style = Style::new(13.0, MUTED);
    let (middle, half) = ((left + right) / 2.0, style.width(&gap.to_string()) / 2.0 + 3.0);
    if right - left < 2.0 * half + 14.0 {
        return;
    }
    for (inner, tip) in [(middle - half, left), (middle + half, right)] {
        scene.line([(inner, y), (tip + (inner - tip).signum() * 3.0, y)], 1.0, MUTED);
        scene.arrow_head((inner, y), (tip, y), 5.0, MUTED);
    }
    scene.text((middle, y), gap, style);
}
