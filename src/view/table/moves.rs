//! The table of the moves from one position.

use super::cells::{from_rows, position_cell, position_kind, remoteness_cell, word};
use super::columns::Kind;
use crate::base::{Result, bail, clipped, grouped};
use crate::contest::ContestSolution;
use crate::game::{Id, Outcome, Solution, Solved};
use crate::positions::Cell;
use crate::view::seam::{Payoffs, SolvedGame};
use polars::prelude::DataFrame;

const MOST_ROWS: usize = 100_000;

impl<P> Solution<P> {
    /// One row for each legal move from `position`: `move` in words, the `position` it leads `to`,
    /// its `worth` to the player who makes it, the `remoteness` after it, and the `reply` that
    /// refutes it if it loses.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let moves = race(5, 1..=3).solve()?.moves_table(0)?;
    /// assert_eq!(Vec::from_iter(moves["worth"].str()?.iter().flatten()), ["win", "loss", "loss"]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn moves_table(&self, position: P) -> Result<DataFrame> {
        by_outcome(&self.solved, self.id(&position)?)
    }
}

impl<P> ContestSolution<P> {
    /// One row for each choice or outcome of chance at `position`: the `move`, the position it leads
    /// `to` if it is another, its `odds` or its `cost` to the chooser, the `verdict` on it, and what each
    /// seat can expect by it, in columns named as in the [`table`](Self::table).
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let offer = Contest::tree(choose(0, [("take", pay([2])), ("leave", pay([0]))])).solve()?;
    /// assert_eq!(offer.moves_table(())?["cost"].f64()?.to_vec(), [Some(0.0), Some(2.0)]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn moves_table(&self, position: P) -> Result<DataFrame> {
        by_payoffs(&Payoffs::new(&self.solved), self.node(&position)?.into())
    }
}

fn refuse_too_many(game: &dyn SolvedGame, from: Id, others: usize, cure: &str) -> Result<()> {
    if game.branch_count(from)?.saturating_add(others as u64) > MOST_ROWS as u64 {
        let place = clipped(&game.label_of(from)?, 80);
        let place = if place.is_empty() { "the start" } else { &place };
        bail!(
            "There are more than {} moves from {place}, too many for a table; ask for its {cure}.",
            grouped(MOST_ROWS)
        );
    }
    Ok(())
}

fn by_outcome(solved: &Solved, from: Id) -> Result<DataFrame> {
    let forfeits = solved.forfeits(from, MOST_ROWS + 1);
    refuse_too_many(solved, from, forfeits.len(), "winning_moves")?;
    let kind = position_kind(solved);
    let names = [
        ("move", Kind::Text),
        ("to", kind),
        ("worth", Kind::Text),
        ("remoteness", Kind::Unsigned),
        ("reply", kind),
    ];
    let mut rows = Vec::new();
    for next in solved.moves(from)? {
        let worth = solved.outcome_of_moving_to(next);
        // A game too large for remoteness still has its moves judged.
        let remoteness = remoteness_cell(solved, next);
        let reply = match worth {
            Outcome::Loss if remoteness.is_ok() => solved.best_move(next)?,
            Outcome::Loss => solved.winning_moves(next)?.first().copied(),
            _ => None,
        };
        let reply = reply.map_or(Ok(Cell::Null), |reply| position_cell(solved, reply, kind))?;
        rows.push([
            Cell::Text(
                solved.move_name(from, next)?.unwrap_or_else(|| solved.instruction(solved, from, next)),
            ),
            position_cell(solved, next, kind)?,
            word(worth.name()),
            remoteness.unwrap_or(Cell::Null),
            reply,
        ]);
    }
    for forfeit in forfeits {
        rows.push([Cell::Text(forfeit), Cell::Null, word(Outcome::Loss.name()), Cell::Null, Cell::Null]);
    }
    from_rows(names, rows)
}

fn by_payoffs(game: &dyn SolvedGame, from: Id) -> Result<DataFrame> {
    refuse_too_many(game, from, 0, "best_choices")?;
    let branches = game.branches(from)?;
    let mut rows = Vec::new();
    for (branch, verdict) in branches.iter().zip(game.verdicts(from, &branches)?) {
        let cost = verdict.cost.map(|cost| cost.number).or(verdict.is_good.then_some(0.0));
        let mut row = vec![
            branch.name.clone().map_or(Cell::Null, Cell::Text),
            if game.is_position(branch.to) { Cell::Text(game.label_of(branch.to)?) } else { Cell::Null },
            branch.odds.as_ref().map_or(Cell::Null, |odds| Cell::Float(odds.number)),
            cost.map_or(Cell::Null, Cell::Float),
            word(verdict.name),
        ];
        row.extend(game.totals_by(branch).iter().map(|total| Cell::Float(total.number)));
        rows.push(row);
    }
    let fixed = [
        ("move", Kind::Text),
        ("to", Kind::Text),
        ("odds", Kind::Float),
        ("cost", Kind::Float),
        ("verdict", Kind::Text),
    ];
    let seats = game.player_names().into_iter().map(|name| (format!("payoff_{name}"), Kind::Float));
    from_rows(fixed.map(|(name, kind)| (name.to_owned(), kind)).into_iter().chain(seats), rows)
}
