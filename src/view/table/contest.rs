//! The tables of a solved contest.

use super::cells::word;
use super::columns::{Kind, frame};
use crate::base::{Result, bail, grouped, heed_stop};
use crate::contest::{ContestSolution, Simulation, SolvedContest, Turn};
use crate::positions::{Cell, sort_key};
use polars::prelude::DataFrame;
use std::cmp::Ordering;

type Column = (String, Vec<Cell>, Kind);

impl<P> ContestSolution<P> {
    /// One row a position: its coordinates, the `chooser`, all the `best_choices`, the one `played`, and
    /// a column such as `payoff_A` for each player, in the position's own seats. The chooser is "chance"
    /// where chance comes first, and null where the game is over.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let two_heads = Contest::new(0, |heads| match heads {
    ///     2 => pay([1]),
    ///     _ => chance([(1, goto(heads + 1)), (1, pay([0]))]),
    /// });
    /// assert_eq!(two_heads.solve()?.table()?["payoff_A"].f64()?.to_vec(), [Some(0.25), Some(0.5), Some(1.0)]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Past 5 million rows, or if a coordinate has the name of another column.
    pub fn table(&self) -> Result<DataFrame> {
        table(&self.solved)
    }

    /// Plays that many `games` from the start with best play, and gives a row for each: the number of the
    /// `game`, a column such as `payoff_A` for each player, how many `choices` were made, and whether it
    /// `ended`. The same `seed` gives the same games.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let games = Contest::tree(chance([(1, pay([1])), (1, pay([0]))])).solve()?.simulate(1000, 7)?;
    /// let wins = games.lazy().filter(col("payoff_A").eq(lit(1))).collect()?.height();
    /// assert!((450..550).contains(&wins));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Past 5 million games, or 300 million steps in all.
    pub fn simulate(&self, games: u64, seed: u64) -> Result<DataFrame> {
        simulate(&self.solved, games, seed)
    }
}

pub(super) fn payoff_columns(solved: &SolvedContest) -> Vec<Column> {
    solved.players.iter().map(|name| (format!("payoff_{name}"), Vec::new(), Kind::Float)).collect()
}

pub(super) fn push_payoffs(columns: &mut [Column], totals: &[f64]) {
    for (column, &total) in columns.iter_mut().zip(totals) {
        column.1.push(Cell::Float(total));
    }
}

fn table(solved: &SolvedContest) -> Result<DataFrame> {
    let nodes = solved.rows("a table")?;
    let coordinates = solved.coordinates(nodes)?;
    let keys = nodes.iter().map(|&node| Ok(sort_key(&solved.position(node)?))).collect::<Result<Vec<_>>>()?;
    let mut order: Vec<usize> = (0..nodes.len()).collect();
    order.sort_by(|&one, &another| {
        heed_stop();
        keys[one].partial_cmp(&keys[another]).unwrap_or(Ordering::Equal)
    });
    let in_order = |cells: &[Cell]| order.iter().map(|&index| cells[index].clone()).collect();
    let mut columns: Vec<Column> = coordinates
        .into_iter()
        .map(|(name, cells)| (name.to_owned(), in_order(&cells), Kind::Text))
        .collect();

    let mut choices =
        ["chooser", "best_choices", "played"].map(|name| (name.to_owned(), Vec::new(), Kind::Text));
    let mut payoffs = payoff_columns(solved);
    for node in order.into_iter().map(|index| nodes[index]) {
        for (column, cell) in choices.iter_mut().zip(choice_cells(solved, node)) {
            column.1.push(cell);
        }
        push_payoffs(&mut payoffs, &solved.value(node));
    }
    columns.extend(choices.into_iter().chain(payoffs));
    frame(columns)
}

pub(super) fn choice_cells(solved: &SolvedContest, node: u32) -> [Cell; 3] {
    let chooser = match solved.turn(node) {
        Turn::Seat(seat) => word(&solved.players[seat]),
        Turn::Chance if !solved.only_forwards(node) => word("chance"),
        _ => Cell::Null,
    };
    let best = solved.best_edges(node);
    let name = |index: usize| word(solved.choice_name(node, index));
    let played = solved.played_among(node, &best).map_or(Cell::Null, name);
    [chooser, Cell::List(best.into_iter().map(name).collect()), played]
}

fn simulate(solved: &SolvedContest, games: u64, seed: u64) -> Result<DataFrame> {
    if games > solved.most_rows() as u64 {
        bail!(
            "A simulation of {} games passes the limit of {}; play fewer, or play again with another seed.",
            grouped(games),
            grouped(solved.most_rows())
        );
    }
    let mut simulation = Simulation::new(solved, seed);
    let mut payoffs = payoff_columns(solved);
    let mut choices = Vec::new();
    let mut endings = Vec::new();
    for _ in 0..games {
        let playing = simulation.play()?;
        push_payoffs(&mut payoffs, &playing.totals);
        choices.push(Cell::Unsigned(playing.choices));
        endings.push(Cell::Bool(playing.ended));
    }
    let mut columns = vec![("game".to_owned(), (1..=games).map(Cell::Unsigned).collect(), Kind::Unsigned)];
    columns.extend(payoffs);
    columns.push(("choices".to_owned(), choices, Kind::Unsigned));
    columns.push(("ended".to_owned(), endings, Kind::Bool));
    frame(columns)
}
