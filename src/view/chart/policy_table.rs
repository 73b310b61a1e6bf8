//! A contest's best choices by coordinate, thinned until a chart can show them.

use super::{Columns, Entries, MOST_SIDE};
use crate::base::{Result, bail, counted, grouped, heed_stop, joined, listed};
use crate::contest::{Decision, SolvedContest};
use crate::positions::{Cell, numbered};
use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;

pub(super) const CHOICE: &str = "best choice";
const VARIES: &str = "depends on chance";
const MOST_PANELS: usize = 12;
const MOST_COLOURS: usize = 8;

/// A row for each best choice, with the columns `axes` and then [`CHOICE`].
pub(super) struct PolicyTable {
    columns: Vec<Vec<Cell>>,
    /// One, two or three. A third is for panels.
    pub axes: Vec<String>,
    /// What was left out or lumped together.
    pub remarks: Vec<String>,
}

struct PolicyAxis {
    name: String,
    cells: Vec<Cell>,
    /// Its distinct values, ascending.
    levels: Vec<Cell>,
}

/// The best choices at a position.
struct Advice<'a> {
    best: Vec<&'a str>,
    played: &'a str,
}

impl PolicyTable {
    /// For each position's first choice. `None` if that always depends on a throw before it.
    pub fn of_first_choices(solved: &SolvedContest, decisions: &[Decision]) -> Result<Option<Self>> {
        let (mut nodes, mut advice) = (Vec::new(), Vec::new());
        for own in by_position(solved, decisions) {
            nodes.push(own[0].node);
            advice.push(first_advice(solved, own).unwrap_or(Advice { best: vec![VARIES], played: VARIES }));
        }
        if advice.iter().all(|advice| advice.played == VARIES) {
            return Ok(None);
        }
        Self::new(axes(solved.coordinates(&nodes)?)?, &advice).map(Some)
    }

    /// For the choices that depend on what came before them in their position's rule, if there are any.
    pub fn of_later_choices(solved: &SolvedContest, decisions: &[Decision]) -> Result<Option<Self>> {
        let later = Vec::from_iter(by_position(solved, decisions).flat_map(|own| {
            let waits_on_chance = first_advice(solved, own).is_none();
            own.iter().filter(move |decision| decision.follows_a_choice || waits_on_chance)
        }));
        if later.is_empty() {
            return Ok(None);
        }
        let nodes = Vec::from_iter(later.iter().map(|decision| decision.node));
        let ways = Vec::from_iter(later.iter().map(|decision| Cell::Text(decision.after.join("; "))));
        let mut columns = vec![("after", numbered(&ways).unwrap_or(ways))];
        columns.extend(solved.coordinates(&nodes)?);
        let advice = Vec::from_iter(nodes.iter().map(|&node| advice(solved, node)));
        Self::new(axes(columns)?, &advice).map(Some)
    }

    fn new(axes: Vec<PolicyAxis>, advice: &[Advice]) -> Result<Self> {
        if axes.iter().any(|axis| axis.name == CHOICE) {
            bail!(
                "A coordinate is named \"{CHOICE}\", as the chart's own values are; rename it with .columns([…])."
            );
        }
        let mut remarks = Vec::new();
        let mut rows: Vec<usize> = (0..advice.len()).collect();
        if axes.len() > 1 {
            for (axis, most) in axes.iter().zip([MOST_SIDE, MOST_SIDE, MOST_PANELS]) {
                remarks.extend(thin(&mut rows, axis, most));
            }
        }
        let choices = choices(&rows, advice, axes.len() == 1, &mut remarks);
        let column = |axis: &PolicyAxis| choices.iter().map(|&(row, _)| axis.cells[row].clone()).collect();
        let mut columns: Vec<Vec<Cell>> = axes.iter().map(column).collect();
        columns.push(choices.into_iter().map(|(_, choice)| choice).collect());
        Ok(Self { columns, axes: axes.into_iter().map(|axis| axis.name).collect(), remarks })
    }
}

impl Columns for PolicyTable {
    fn height(&self) -> usize {
        self.columns[0].len()
    }

    fn blank(&self) -> &'static str {
        "nobody chooses"
    }

    fn names(&self) -> Vec<&str> {
        self.axes.iter().map(String::as_str).chain([CHOICE]).collect()
    }

    fn entries(&self, name: &str) -> Result<Entries<'_>> {
        let Some(index) = self.names().iter().position(|known| *known == name) else {
            bail!("The chart has no column \"{name}\"; choose from {}.", listed(self.names(), "or"));
        };
        let cells = self.columns[index].iter();
        Ok(if cells.clone().all(|cell| cell.integer().is_some()) {
            Entries::Wholes(cells.map(Cell::integer).collect())
        } else if cells.clone().all(|cell| cell.float().is_some()) {
            Entries::Reals(cells.map(Cell::float).collect())
        } else if cells.clone().all(|cell| cell.truth().is_some()) {
            Entries::Truths(cells.map(Cell::truth).collect())
        } else {
            Entries::Texts(Box::new(cells.map(|cell| Some(cell.to_string().into()))))
        })
    }
}

fn by_position<'a>(
    solved: &SolvedContest,
    decisions: &'a [Decision],
) -> impl Iterator<Item = &'a [Decision]> {
    decisions.chunk_by(|one, other| solved.arena.top_of(one.node) == solved.arena.top_of(other.node))
}

fn advice(solved: &SolvedContest, node: u32) -> Advice<'_> {
    heed_stop();
    let best = solved.best_edges(node);
    let played = solved.choice_name(node, solved.played_among(node, &best).unwrap_or_default());
    Advice { best: best.into_iter().map(|index| solved.choice_name(node, index)).collect(), played }
}

/// For the first of a position's decisions, unless that depends on a throw before it.
fn first_advice<'a>(solved: &'a SolvedContest, decisions: &[Decision]) -> Option<Advice<'a>> {
    let firsts = decisions.iter().filter(|decision| !decision.follows_a_choice);
    let mut all = firsts.map(|decision| advice(solved, decision.node));
    let first = all.next()?;
    all.all(|other| other.best == first.best).then_some(first)
}

fn compare(one: &Cell, another: &Cell) -> Ordering {
    one.partial_cmp(another).unwrap_or(Ordering::Equal)
}

/// The coordinates that vary. Of three, the one with the fewest values comes last.
fn axes(columns: Vec<(&str, Vec<Cell>)>) -> Result<Vec<PolicyAxis>> {
    let mut axes = Vec::new();
    for (name, cells) in columns {
        let mut levels = cells.clone();
        levels.sort_by(compare);
        levels.dedup();
        if levels.len() > 1 {
            axes.push(PolicyAxis { name: name.to_owned(), cells, levels });
        }
    }
    match axes.len() {
        0 => bail!("There is only one choice, so there is nothing to chart it by; use tree() for this game."),
        1 | 2 => {}
        3 => {
            let fewest = (0..3).rev().min_by_key(|&axis| axes[axis].levels.len()).unwrap_or(2);
            // The last coordinate is the panels' unless another would show whole.
            if axes[2].levels.len() > MOST_PANELS && axes[fewest].levels.len() <= MOST_PANELS {
                axes[fewest..].rotate_left(1);
            }
        }
        count => bail!(
            "A policy chart shows up to 3 coordinates, and these positions vary in {count} ({}); filter decisions() down to two, and draw its heat_map of \"played\".",
            listed(axes.iter().map(|axis| &axis.name), "and")
        ),
    }
    Ok(axes)
}

/// Keeps the rows at evenly spaced values of an axis, if it has more than `most`, and says so.
fn thin(rows: &mut Vec<usize>, axis: &PolicyAxis, most: usize) -> Option<String> {
    let count = axis.levels.len();
    if count <= most {
        return None;
    }
    let every_so_many = || axis.levels.iter().step_by(count.div_ceil(most)).collect();
    let kept: Vec<&Cell> = round_levels(&axis.levels, most).unwrap_or_else(every_so_many);
    rows.retain(|&row| kept.binary_search_by(|level| compare(level, &axis.cells[row])).is_ok());
    Some(format!("It shows {} of the {} of {}.", grouped(kept.len()), counted(count, "value"), axis.name))
}

/// The levels that are multiples of a round number, if at least half of `most` are.
fn round_levels(levels: &[Cell], most: usize) -> Option<Vec<&Cell>> {
    let multiples = |step: u64| {
        let is_multiple =
            |level: &&Cell| level.integer().is_some_and(|number| number % i128::from(step) == 0);
        Vec::from_iter(levels.iter().filter(is_multiple))
    };
    let mut choices = (0..6).flat_map(|power| [2, 5, 10].map(|step| step * 10_u64.pow(power))).map(multiples);
    choices.find(|kept| kept.len() <= most).filter(|kept| 2 * kept.len() >= most)
}

/// What to show for each row. Along one axis there is room for every tie; on a grid a cell has one colour.
fn choices(
    rows: &[usize],
    advice: &[Advice],
    lists_ties: bool,
    remarks: &mut Vec<String>,
) -> Vec<(usize, Cell)> {
    let ties =
        || rows.iter().flat_map(|&row| advice[row].best.iter().map(move |name| (row, (*name).to_owned())));
    let as_number = |name: &str| name.parse::<f64>().ok().filter(|number| number.is_finite());
    let are_numbers = ties().all(|(_, name)| as_number(&name).is_some());
    let mut names: Vec<(usize, String)> = if lists_ties {
        ties().collect()
    } else {
        rows.iter().map(|&row| (row, joined(&advice[row].best, " or "))).collect()
    };
    if !lists_ties && (are_numbers || commonest_first(&names).len() > MOST_COLOURS) {
        names = rows.iter().map(|&row| (row, advice[row].played.to_owned())).collect();
        if rows.iter().any(|&row| advice[row].best.len() > 1) {
            remarks.push("Of equal choices it shows the one played.".to_owned());
        }
    }
    let ranked = commonest_first(&names);
    let is_crowded = !lists_ties && ranked.len() > MOST_COLOURS;
    let cell = |name: String| match as_number(&name) {
        Some(number) if are_numbers => Cell::Float(number),
        _ if is_crowded && !ranked[..MOST_COLOURS - 1].contains(&name) => {
            Cell::Text("another choice".to_owned())
        }
        _ => Cell::Text(name),
    };
    names.into_iter().map(|(row, name)| (row, cell(name))).collect()
}

fn commonest_first(names: &[(usize, String)]) -> Vec<String> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for (_, name) in names {
        *counts.entry(name).or_default() += 1;
    }
    let mut ranked: Vec<(&str, usize)> = counts.into_iter().collect();
    ranked.sort_by_key(|&(name, count)| (Reverse(count), name));
    ranked.into_iter().map(|(name, _)| name.to_owned()).collect()
}
