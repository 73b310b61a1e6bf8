//! Marking the records of played games.

use super::cells::{from_rows, word};
use super::columns::{Kind, text};
use super::marking::{MOST_GAMES, refuse_too_many_games};
use crate::base::{Result, clipped, joined, listed};
use crate::contest::{ContestSolution, Turn};
use crate::game::Solution;
use crate::positions::Cell;
use crate::view::seam::{Followed, Payoffs, Quantity, RecordReader, Seating, SolvedGame, Step, Verdict};
use polars::prelude::{Column, DataFrame, Series};

const MOST_MISTAKES_TOLD: usize = 10;

/// What `mark` takes: a column of a table, or any list of texts. `Shape` only tells those apart.
///
/// ```
/// # use backsolve::prelude::*;
/// let game = race(5, 1..=3).solve()?;
/// let form = df!("record" => ["1; 2; 5"])?;
/// assert_eq!(game.mark(form.column("record")?)?, game.mark(["1; 2; 5"])?);
/// # Ok::<(), Error>(())
/// ```
pub trait Records<Shape> {
    #[doc(hidden)]
    fn texts(self) -> Vec<String>;
}

impl<I: IntoIterator<Item: AsRef<str>>> Records<String> for I {
    fn texts(self) -> Vec<String> {
        self.into_iter().take(MOST_GAMES + 1).map(|record| record.as_ref().to_owned()).collect()
    }
}

impl<I: IntoIterator<Item = Option<T>>, T: AsRef<str>> Records<Option<String>> for I {
    fn texts(self) -> Vec<String> {
        let or_empty = |record: Option<T>| record.map(|text| text.as_ref().to_owned()).unwrap_or_default();
        self.into_iter().take(MOST_GAMES + 1).map(or_empty).collect()
    }
}

impl Records<Column> for &Series {
    fn texts(self) -> Vec<String> {
        self.rechunk().iter().take(MOST_GAMES + 1).map(|record| text(&record)).collect()
    }
}

impl Records<Column> for &Column {
    fn texts(self) -> Vec<String> {
        self.as_materialized_series().texts()
    }
}

impl<P> Solution<P> {
    /// A row for each record that [`play`](Self::play) offers at the end: its number as `game`, its `moves`, the
    /// `result`, the count of `mistakes`, the `first_mistake`, who `erred`, a column such as `mistakes_A` for each
    /// player, and a `remark` that tells them. A record that cannot be read has only its number and the `error`.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let marks = race(5, 1..=3).solve()?.mark(["1; 2; 5", "2; 5", "1; 9"])?;
    /// assert!(marks.column("mistakes_A")?.i64()?.iter().eq([Some(0), Some(1), None]));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Past 10,000 records.
    pub fn mark<Shape>(&self, records: impl Records<Shape>) -> Result<DataFrame> {
        mark(&*self.solved, &records.texts())
    }
}

impl<P> ContestSolution<P> {
    /// As [`Solution::mark`](crate::Solution::mark), with the `cost` of all the mistakes, and a column such as `cost_A`
    /// for each player. A cost is how much less a player could expect, with best play from there on.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let entry = Contest::tree(choose(0, [("out", pay([0, 2])), ("in", pay([1, 1]))])).solve()?;
    /// assert!(entry.mark(["in", "out"])?.column("cost_A")?.f64()?.iter().eq([Some(0.0), Some(1.0)]));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Past 10,000 records.
    pub fn mark<Shape>(&self, records: impl Records<Shape>) -> Result<DataFrame> {
        mark(&Payoffs::new(&self.solved), &records.texts())
    }
}

struct Mistake {
    /// Only choices are counted, from 1.
    number: u64,
    player: usize,
    cost: Option<Quantity>,
    sentence: String,
}

impl Mistake {
    fn size(&self) -> f64 {
        self.cost.as_ref().map_or(0.0, |cost| cost.number)
    }
}

fn mark(game: &dyn SolvedGame, records: &[String]) -> Result<DataFrame> {
    refuse_too_many_games(records.len())?;
    let players = game.player_names();
    let has_costs = !game.totals(game.opening().to).is_empty();
    let named = |name: &str, kind| (name.to_owned(), kind);
    let mut heads = vec![
        named("game", Kind::Unsigned),
        named("moves", Kind::Unsigned),
        named("result", Kind::Text),
        named("mistakes", Kind::Unsigned),
        named("first_mistake", Kind::Unsigned),
        named("erred", Kind::Text),
    ];
    heads.extend(players.iter().map(|name| (format!("mistakes_{name}"), Kind::Unsigned)));
    if has_costs {
        heads.push(named("cost", Kind::Float));
        heads.extend(players.iter().map(|name| (format!("cost_{name}"), Kind::Float)));
    }
    heads.extend([named("remark", Kind::Text), named("error", Kind::Text)]);

    let reader = RecordReader::new(game);
    let mut rows = Vec::new();
    for (number, record) in (1..).zip(records) {
        let (cells, error) = match reader.read(record).and_then(|line| marks(game, &line, has_costs)) {
            Ok(cells) => (cells, Cell::Null),
            Err(error) => (vec![Cell::Null; heads.len() - 2], Cell::Text(error.to_string())),
        };
        rows.push([vec![Cell::Unsigned(number)], cells, vec![error]].concat());
    }
    from_rows(heads, rows)
}

/// A row, from `moves` to `remark`.
fn marks(game: &dyn SolvedGame, line: &Followed, has_costs: bool) -> Result<Vec<Cell>> {
    let players = game.player_names();
    let (mut mistakes, mut asides, mut unjudged) = (Vec::new(), Vec::new(), Vec::new());
    let mut number = 0;
    for step in &line.steps {
        let Turn::Seat(seat) = game.turn(step.from)? else { continue };
        number += 1;
        let player = step.seating.player(seat);
        let verdicts = game.verdicts(step.from, &step.branches)?;
        let verdict = &verdicts[step.taken];
        let sentence = || told(game, step, &verdicts, number, &players[player]);
        if verdict.is_mistake {
            mistakes.push(Mistake { number, player, cost: verdict.cost.clone(), sentence: sentence()? });
        } else if verdict.cost.is_some() {
            asides.push(sentence()?);
        } else if verdict.name == "unknown" {
            unjudged.push(number);
        }
    }
    if !unjudged.is_empty() {
        asides.push(format!("The cut-off leaves unjudged: move {}.", listed(unjudged, "and")));
    }
    let by_player = Vec::from_iter(
        (0..players.len()).map(|player| Vec::from_iter(mistakes.iter().filter(|made| made.player == player))),
    );
    let erred = players.iter().zip(&by_player).filter(|(_, own)| !own.is_empty()).map(|(name, _)| name);
    let mut cells = vec![
        Cell::Unsigned(number),
        Cell::Text(result(game, line)?),
        Cell::Unsigned(mistakes.len() as u64),
        mistakes.first().map_or(Cell::Null, |first| Cell::Unsigned(first.number)),
        if mistakes.is_empty() { Cell::Null } else { word(&listed(erred, "and")) },
    ];
    cells.extend(by_player.iter().map(|own| Cell::Unsigned(own.len() as u64)));
    if has_costs {
        cells.push(total_cost(mistakes.iter()));
        cells.extend(by_player.iter().map(|own| total_cost(own.iter().copied())));
    }
    mistakes.sort_by(|one, other| other.size().total_cmp(&one.size()));
    let worst = mistakes.iter().take(MOST_MISTAKES_TOLD).map(|mistake| &mistake.sentence[..]);
    let none = (mistakes.is_empty()).then_some("No mistake is known.").filter(|_| !asides.is_empty());
    let remark = joined(worst.chain(none).chain(asides.iter().map(String::as_str)), " ");
    cells.push(word(if remark.is_empty() { "No mistakes." } else { &remark }));
    Ok(cells)
}

fn total_cost<'a>(mistakes: impl Iterator<Item = &'a Mistake>) -> Cell {
    let costs = mistakes.filter_map(|mistake| mistake.cost.clone());
    Cell::Float(costs.reduce(|total, cost| total.plus(&cost)).map_or(0.0, |total| total.number))
}

fn told(
    game: &dyn SolvedGame,
    step: &Step,
    verdicts: &[Verdict],
    number: u64,
    player: &str,
) -> Result<String> {
    let quoted = |index: usize| format!("\"{}\"", clipped(&step.names[index], 80));
    let better = listed((0..verdicts.len()).filter(|&index| verdicts[index].is_good).map(quoted), "or");
    let place = match clipped(&game.label_of(step.from)?, 80) {
        none if none.is_empty() => none,
        label => format!(", at {label}"),
    };
    let verdict = &verdicts[step.taken];
    let loss = match &verdict.cost {
        Some(cost) if verdict.is_mistake => format!("cost {cost}"),
        Some(cost) => format!("cost {cost}, but only by the way a later tie is broken"),
        None => format!("threw away the {}", game.stake(step.from)),
    };
    Ok(format!(
        "Move {number}{place}: {player} played {} and not {better}, which {loss}.",
        quoted(step.taken)
    ))
}

fn result(game: &dyn SolvedGame, line: &Followed) -> Result<String> {
    if game.turn(line.last)? != Turn::Over {
        return Ok("unfinished".to_owned());
    }
    let on_the_way = line.steps.iter().map(|step| step.seating.by_player(&step.branches[step.taken].gains));
    let payments = on_the_way.chain([Seating::default().by_player(&line.opening.gains)]);
    let mut totals = line.seating.by_player(&game.totals(line.last));
    for gains in payments {
        totals.iter_mut().zip(&gains).for_each(|(total, gain)| *total = total.plus(gain));
    }
    Ok(game.result(line.last, line.seating).unwrap_or_else(|| Quantity::listed(&totals)))
}
