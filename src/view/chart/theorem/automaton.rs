//! A theorem's automaton: as a diagram while it is small, and else as a table of its arrows.

use crate::base::{Result, bail, counted, grouped, joined, listed};
use crate::proof::check::automaton::{Automaton, all_columns};
use crate::proof::sentence::words::case_in_words;
use crate::proof::theorem::Theorem;
use crate::view::chart::{
    Chart, FAINT, INK, Key, LOST, MARGIN, MUTED, PAPER, Point, Scene, Style, WON, readable_on,
};
use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

const WIDTH: f64 = 760.0;
const RADIUS: f64 = 15.0;
const MOST_IN_DIAGRAM: usize = 14;
const MOST_ARROWS_IN_DIAGRAM: usize = 30;
const MOST_COLUMNS: usize = 27;
const MOST_CELLS: usize = 2000;
const LABEL: Style = Style::new(13.0, INK);

/// An automaton without its dead state.
struct Live {
    accepting: Vec<bool>,
    /// The digits of each column, as text.
    columns: Vec<String>,
    /// For each state and column, the next state.
    arrows: Vec<Vec<Option<usize>>>,
}

impl Live {
    fn new(automaton: &Automaton) -> Self {
        let dead = automaton.dead().map_or(usize::MAX, |dead| dead as usize);
        let renumbered = |&state: &u32| {
            (state as usize != dead).then(|| state as usize - usize::from(state as usize > dead))
        };
        let states = (0..automaton.len()).filter(|&state| state != dead);
        let columns = all_columns(automaton.numeration, automaton.letters.len()).unwrap_or_default();
        Self {
            accepting: states.clone().map(|state| automaton.accepting[state]).collect(),
            columns: columns.iter().map(|digits| joined(digits, "")).collect(),
            arrows: states.map(|state| automaton.row(state).iter().map(renumbered).collect()).collect(),
        }
    }

    /// The columns that lead from each state to each other.
    fn bundles(&self) -> BTreeMap<(usize, usize), Vec<&str>> {
        let mut bundles: BTreeMap<_, Vec<&str>> = BTreeMap::new();
        for (from, row) in self.arrows.iter().enumerate() {
            for (column, to) in self.columns.iter().zip(row) {
                if let Some(to) = *to {
                    bundles.entry((from, to)).or_default().push(column);
                }
            }
        }
        bundles
    }

    fn state(&self, scene: &mut Scene, centre: Point, radius: f64, state: usize) {
        let fill = if self.accepting[state] { LOST } else { WON };
        scene.ring(centre, radius, fill, LOST);
        scene.text(centre, state, Style::new(radius.min(13.0), readable_on(fill)));
    }
}

impl Theorem {
    /// The automaton that reads a position's digits, and says whether the mover loses.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let theorem = subtraction(9, 1..=3).prove()?;
    /// assert!(theorem.automaton_chart()?.to_string().starts_with("An automaton of"));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless this is proved, and the automaton has at most 2,000 arrows.
    pub fn automaton_chart(&self) -> Result<Chart> {
        let names = &self.mover.book.names;
        let cases = self.proof()?.cases(names).into_iter().filter(|(case, _)| case.lost.live_states() > 0);
        let charts =
            cases.map(|(case, numbers)| drawn(&case.lost, &numbers, case_in_words(&case.plan.case, names)));
        charts.reduce(|upper, lower| Ok(upper?.above(&lower?))).unwrap_or_else(|| {
            bail!("No position is lost, so the automaton has nothing to draw; see .chart()? instead.")
        })
    }
}

/// `names` are those of the numbers that it reads.
fn drawn(lost: &Automaton, names: &[String], case: Option<String>) -> Result<Chart> {
    let states = lost.live_states();
    let too_large = || {
        let arrows = grouped(states * lost.width);
        crate::base::error!(
            "This automaton has {arrows} arrows, too many to draw; ask .outcome(position)? instead."
        )
    };
    if states * lost.width > MOST_CELLS {
        return Err(too_large());
    }
    let live = Live::new(lost);
    let bundles = live.bundles();
    let is_small = states <= MOST_IN_DIAGRAM
        && bundles.len() <= MOST_ARROWS_IN_DIAGRAM
        && bundles.values().all(|columns| columns.len() <= 8);
    if !is_small && lost.width > MOST_COLUMNS {
        return Err(too_large());
    }

    let case = case.map(|words| format!(", where {words}")).unwrap_or_default();
    let title = format!("An automaton of {}{case}", counted(states, "state"));
    let places = joined(lost.numeration.places().take(5), ", ");
    let each = if names.len() == 1 { "a digit at a time" } else { "a digit of each at a time" };
    let guide = format!(
        "Write {} in {} (place values {places}, …). Begin at state 0 and read from the left, {each}. If there is no way on, the mover wins.",
        listed(names, "and"),
        lost.numeration.name()
    );
    let mut scene = Scene::new(WIDTH, 0.0, format!("{title}. {guide}"));
    let top = scene.heading(&title, &guide);
    let keys = [
        (Key::Heading, "Where the digits run out:"),
        (Key::Swatch(LOST), "the mover loses"),
        (Key::Swatch(WON), "wins"),
    ];
    scene.legend((WIDTH / 2.0, top + 14.0), &keys);
    scene.place(&if is_small { diagram(&live) } else { arrow_table(&live) }, (0.0, top + 34.0));
    Ok(scene.into())
}

fn towards(from: Point, angle: f64, distance: f64) -> Point {
    (from.0 + distance * angle.cos(), from.1 + distance * angle.sin())
}

/// The states round an ellipse, with each arrow bowed to its left so that opposite ones stay apart.
fn diagram(live: &Live) -> Scene {
    let count = live.accepting.len();
    let reach = if count == 1 {
        (0.0, 0.0)
    } else {
        ((60.0 + 30.0 * count as f64).min(270.0), (24.0 * count as f64).min(220.0))
    };
    let mut scene = Scene::new(WIDTH, 2.0 * reach.1 + 150.0, String::new());
    let angle = |state: usize| PI + TAU * state as f64 / count as f64;
    let middle = (WIDTH / 2.0, scene.height / 2.0);
    let centre =
        |state: usize| (middle.0 + reach.0 * angle(state).cos(), middle.1 + reach.1 * angle(state).sin());
    let mut labels: Vec<(Point, String)> = Vec::new();
    for ((from, to), columns) in live.bundles() {
        let text = columns.join(", ");
        let curve = if from == to {
            self_loop(centre(from), if count == 1 { -PI / 2.0 } else { angle(from) })
        } else {
            bow(centre(from), centre(to))
        };
        let is_clear = |point: &Point| {
            [from, to].iter().all(|&end| (point.0 - centre(end).0).hypot(point.1 - centre(end).1) >= RADIUS)
        };
        let curve = Vec::from_iter(curve.into_iter().filter(is_clear));
        scene.arrow_head(curve[curve.len() - 6], curve[curve.len() - 1], 9.0, MUTED);
        // A label slides along its arrow until it is clear of the others.
        let collides = |at: &Point| {
            labels.iter().any(|(other, known)| {
                (at.0 - other.0).abs() < (LABEL.width(known) + LABEL.width(&text)) / 2.0 + 8.0
                    && (at.1 - other.1).abs() < 18.0
            })
        };
        let spots = [50, 38, 62, 27, 73].map(|percent| curve[curve.len() * percent / 100]);
        labels.push((spots.into_iter().find(|spot| !collides(spot)).unwrap_or(spots[0]), text));
        scene.line(curve, 1.3, MUTED);
    }
    for ((x, y), text) in labels {
        let half = LABEL.width(&text) / 2.0 + 2.0;
        scene.rect((x - half, y - 8.0), (x + half, y + 8.0), PAPER);
        scene.text((x, y), text, LABEL);
    }
    (0..count).for_each(|state| live.state(&mut scene, centre(state), RADIUS, state));
    scene
}

const SEGMENTS: u32 = 96;

fn self_loop(centre: Point, outwards: f64) -> Vec<Point> {
    let hub = towards(centre, outwards, 28.0);
    (0..=SEGMENTS)
        .map(|step| towards(hub, outwards + PI + TAU * f64::from(step) / f64::from(SEGMENTS), 22.0))
        .collect()
}

fn bow(from: Point, to: Point) -> Vec<Point> {
    let direction = (to.1 - from.1).atan2(to.0 - from.0);
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    let point = |share: f64| {
        towards(towards(from, direction, length * share), direction - PI / 2.0, 64.0 * share * (1.0 - share))
    };
    (0..=SEGMENTS).map(|step| point(f64::from(step) / f64::from(SEGMENTS))).collect()
}

/// A row for each state, in as many blocks side by side as fit.
fn arrow_table(live: &Live) -> Scene {
    const ROW: f64 = 22.0;
    let count = live.accepting.len();
    let cell = (LABEL.width(&live.columns[0]).max(LABEL.width(&count.to_string())) + 9.0).round();
    let block = cell * live.columns.len() as f64 + 48.0;
    let blocks = (((WIDTH - 2.0 * MARGIN) / block) as usize).max(1);
    let rows = count.div_ceil(blocks).max(count.min(6));
    let mut scene = Scene::new(WIDTH.max(block + 2.0 * MARGIN), ROW * (rows + 2) as f64, String::new());
    for (state, row) in live.arrows.iter().enumerate() {
        let left = MARGIN + block * (state / rows) as f64;
        let y = ROW * ((state % rows) as f64 + 1.6);
        let x = |column: usize| left + 26.0 + cell * (column as f64 + 0.5);
        if state % rows == 0 {
            live.columns
                .iter()
                .enumerate()
                .for_each(|(column, digits)| scene.text((x(column), 10.0), digits, LABEL.bold()));
            scene.line([(left, 21.0), (left + block - 22.0, 21.0)], 1.0, FAINT);
        }
        live.state(&mut scene, (left + 11.0, y), 10.5, state);
        for (column, next) in row.iter().enumerate() {
            scene.text((x(column), y), next.map_or("–".to_owned(), |next| next.to_string()), LABEL);
        }
    }
    scene
}
