//! A solved contest with the type of its positions erased. Tables, charts and widgets start here.

use super::arena::{Edge, Turn};
use super::engine::exact::{ExactValues, InFloats};
use super::engine::scalar::Stuck;
use super::engine::sweep::{Cause, Failure, Notes, Sweep};
use super::engine::unbounded::unbounded;
use super::engine::values::FloatValues;
use super::explore::Explored;
use super::fraction::Fraction;
use crate::base::{Result, Work, bail, error, heed_stop};
use crate::positions::{Budget, Cell, MOST_ROWS, Varying, cells, coordinate_columns, slips};
use std::ops::Deref;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Rows times players.
const MOST_PAYOFFS: usize = 10 * MOST_ROWS;
/// Once fractions have proved too costly, views that ask about many ties spend this share on each.
const THRIFT: u64 = 100_000;

/// The work allowed for one question in fractions: a few seconds, and more with a larger limit.
fn exact_steps(budget: Budget) -> u64 {
    budget.bytes / 2
}

/// It also has the rules, players, labels and pictures of [`Explored`]. A copy shares all that is large.
#[derive(Clone)]
pub(crate) struct SolvedContest {
    game: Arc<Explored>,
    pub title: String,
    /// The way into the first node.
    pub opening: Edge,
    /// What can arise from there, unless that is everything.
    part: Option<Arc<Reachable>>,
    /// The names of the start's coordinates.
    pub columns: Vec<String>,
    /// How far the values can be from those of the choices played.
    pub error_bound: f64,
    pub(crate) values: Arc<FloatValues>,
    pub(crate) notes: Arc<Notes>,
    budget: Budget,
    exact: Arc<Mutex<ExactValues>>,
    has_found_it_costly: Arc<AtomicBool>,
}

struct Reachable {
    nodes: Vec<bool>,
    position_nodes: Vec<u32>,
}

impl Deref for SolvedContest {
    type Target = Explored;

    fn deref(&self) -> &Explored {
        &self.game
    }
}

impl SolvedContest {
    pub(crate) fn new(mut game: Explored, columns: Vec<String>, budget: Budget) -> Result<Self> {
        let mut sweep = Sweep::new(&game.arena, exact_steps(budget));
        let outcome = sweep.run();
        let Sweep { values, exact, notes, .. } = sweep;
        if let Err(Failure { cause, node }) = outcome {
            if matches!(cause, Cause::Stuck(Stuck::NoEquilibrium))
                && game.arena.has_swaps()
                && !game.arena.has_twins
            {
                game.arena.part_the_seats();
                return Self::new(game, columns, budget);
            }
            let place = game.place(node);
            return Err(match cause {
                Cause::Unbounded(node) => unbounded(&game, &values, node),
                Cause::Stuck(Stuck::NoEquilibrium) => error!(
                    "No equilibrium was found in the cycles through {place}, where some player always gains by changing a choice; limit the number of rounds, since such a game may need choices made at random."
                ),
                Cause::Stuck(Stuck::TooCostly) => error!(
                    "The cycles through {place} could not be solved with a proved bound within the limit on work; make the game smaller, or {}.",
                    slips::raise(budget)
                ),
            });
        }
        if values.courses[0].is_unbounded {
            return Err(unbounded(&game, &values, 0));
        }
        let error_bound = values.errors.iter().copied().filter(|error| error.is_finite()).fold(0.0, f64::max);
        Ok(Self {
            title: game.title.clone(),
            game: Arc::new(game),
            opening: Edge::default(),
            part: None,
            columns,
            error_bound,
            values: Arc::new(values),
            notes: Arc::new(notes),
            budget,
            exact: Arc::new(Mutex::new(exact)),
            has_found_it_costly: Arc::default(),
        })
    }

    /// The same solution, of only what can arise beyond `opening`.
    pub fn entered_by(&self, opening: Edge, title: String) -> Self {
        let mut nodes = vec![false; self.arena.len() as usize];
        let mut pending = vec![opening.to];
        while let Some(node) = pending.pop() {
            heed_stop();
            if !std::mem::replace(&mut nodes[node as usize], true) {
                pending.extend(self.arena.edges(node).iter().map(|edge| edge.to));
            }
        }
        let position_nodes =
            self.arena.position_nodes.iter().copied().filter(|&node| nodes[node as usize]).collect();
        Self { opening, title, part: Some(Arc::new(Reachable { nodes, position_nodes })), ..self.clone() }
    }

    pub fn can_arise(&self, node: u32) -> bool {
        self.part.as_ref().is_none_or(|part| part.nodes[node as usize])
    }

    /// Amounts for the seats of the first node, listed by player.
    pub fn by_player<T>(&self, mut by_seat: Vec<T>) -> Vec<T> {
        if self.opening.swaps {
            by_seat.swap(0, 1);
        }
        by_seat
    }

    /// The node at the top of each position's rule, in the order found.
    pub fn position_nodes(&self) -> &[u32] {
        self.part.as_ref().map_or(&self.arena.position_nodes, |part| &part.position_nodes)
    }

    /// The most rows of a table that has a column for each player.
    pub fn most_rows(&self) -> usize {
        MOST_ROWS.min(MOST_PAYOFFS / self.players.len())
    }

    /// The [`position_nodes`](Self::position_nodes), if they are few enough for `subject`.
    pub fn rows(&self, subject: &str) -> Result<&[u32]> {
        slips::refuse_rows_past(self.position_nodes().len() as u128, self.most_rows(), subject)?;
        Ok(self.position_nodes())
    }

    /// The coordinates of the positions at `nodes`, as named columns.
    pub fn coordinates(&self, nodes: &[u32]) -> Result<Vec<(&str, Vec<Cell>)>> {
        let cells_of = |node| Ok(cells(&self.position(node)?, Varying::AsText));
        let mut columns = coordinate_columns(&self.columns, nodes, cells_of, |node| self.label(node))?;
        if self.arena.has_twins {
            let seated =
                |&node: &u32| Cell::Text(self.players[usize::from(self.arena.is_twin(node))].clone());
            columns.push(("first_seat", nodes.iter().map(seated).collect()));
        }
        Ok(columns)
    }

    pub fn turn(&self, node: u32) -> Turn {
        self.arena.turn(node)
    }

    /// Whether the node stands for a position whose rule is only a `goto` or a `swap`.
    pub fn only_forwards(&self, node: u32) -> bool {
        self.arena.only_forwards(node)
    }

    /// The name of a choice, by its index among the node's edges.
    pub fn choice_name(&self, node: u32, index: usize) -> &str {
        self.arena.name(&self.arena.edges(node)[index])
    }

    /// Each seat's expected total from the node on. Where there is none it is infinite or NaN, which can
    /// only be so off the line of best play.
    pub fn value(&self, node: u32) -> Vec<f64> {
        // Adding 0 turns -0 into 0.
        self.values.totals(node).iter().map(|total| total + 0.0).collect()
    }

    /// Whether chance ever has more than one outcome.
    pub fn has_luck(&self) -> bool {
        self.notes.has_luck
    }

    /// Refuses a node from which there is no total.
    pub fn require_total(&self, node: u32) -> Result<()> {
        if self.values.courses[node as usize].is_unbounded {
            Err(unbounded(self, &self.values, node))
        } else {
            Ok(())
        }
    }

    /// Whether best play from the node has any chance of ending.
    pub fn can_end(&self, node: u32) -> bool {
        self.values.courses[node as usize].can_end
    }

    pub fn exact_value(&self, node: u32) -> Result<Vec<Fraction>> {
        self.exact_within(node, exact_steps(self.budget))
    }

    /// The fractions, if they take no more than a moment.
    pub fn cheap_exact_value(&self, node: u32) -> Option<Vec<Fraction>> {
        self.exact_within(node, exact_steps(self.budget) / 100).ok()
    }

    fn exact_within(&self, node: u32, steps: u64) -> Result<Vec<Fraction>> {
        self.require_total(node)?;
        let mut exact = self.exact();
        if exact.require(self.in_floats(), node, &mut Work(steps)).is_err() {
            bail!(
                "The exact fractions for {} are too long or too many to work out within the limit on work; use value(…) with error_bound(), or {}.",
                self.place(node),
                slips::raise(self.budget)
            );
        }
        let totals = (0..self.players.len()).map(|seat| exact.total(self.in_floats(), node, seat));
        Ok(totals.map(Fraction::of).collect::<Vec<_>>())
    }

    /// The indices of all the best edges of a choice, and none for any other node. Where fractions are too
    /// costly, they are those that the error bounds cannot tell apart.
    pub fn best_edges(&self, node: u32) -> Vec<usize> {
        let share = if self.has_found_it_costly.load(Relaxed) { THRIFT } else { 1 };
        self.best_within(node, exact_steps(self.budget) / share)
    }

    /// Like [`best_edges`](Self::best_edges), with as much work allowed as for an exact value.
    pub(crate) fn best_edges_at_any_cost(&self, node: u32) -> Vec<usize> {
        self.best_within(node, exact_steps(self.budget))
    }

    fn best_within(&self, node: u32, steps: u64) -> Vec<usize> {
        let Turn::Seat(_) = self.turn(node) else { return Vec::new() };
        let contenders: Vec<usize> = self.values.contenders(&self.arena, node).collect();
        if contenders.len() == 1 {
            return contenders;
        }
        self.exact().best(self.in_floats(), node, &contenders, &mut Work(steps)).unwrap_or_else(|_| {
            self.has_found_it_costly.store(true, Relaxed);
            contenders
        })
    }

    /// The index of the edge that is played at a choice: the first of the best, unless that would never end.
    pub fn played_edge(&self, node: u32) -> Option<usize> {
        self.played_among(node, &self.best_edges(node))
    }

    /// Like [`played_edge`](Self::played_edge), for a caller who has the best edges already.
    pub fn played_among(&self, node: u32, best: &[usize]) -> Option<usize> {
        if best.len() <= 1 {
            return best.first().copied();
        }
        // Where amounts are in doubt, fractions that were worked out later may have split a tie by a hair.
        let in_fractions = || self.exact().played(node).filter(|_| self.arena.doubt == 0.0);
        let in_part = self.values.played(node).map(|in_floats| in_fractions().unwrap_or(in_floats));
        in_part
            .filter(|played| best.contains(played))
            .or_else(|| Some(self.values.first_that_ends(&self.arena, node, best)))
    }

    fn in_floats(&self) -> InFloats<'_> {
        InFloats { arena: &self.game.arena, values: &self.values }
    }

    /// Stop may unwind while this is held, but only finished nodes are ever kept.
    fn exact(&self) -> MutexGuard<'_, ExactValues> {
        self.exact.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
