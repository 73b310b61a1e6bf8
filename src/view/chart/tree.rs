//! A game's tree: whole, to a depth, along a strategy, or with equal positions merged.

use super::merging::{layer, reachable};
use super::tree_drawing::{Headings, draw};
use super::{Chart, Grower, InTree, MOST_LEAVES, Plays, REPEATS};
use crate::base::{Result, bail, counted};
use crate::contest::ContestSolution;
use crate::game::{Outcome, Solution, Solved};
use crate::view::seam::Payoffs;

const MOST_PLAYS_UNMERGED: u64 = 48;
/// More lines than this cannot be followed by eye, unless the positions stand in one row.
const MOST_MERGED_MOVES: usize = 200;

impl<P> Solution<P> {
    /// The game tree from the start with its values rolled up, above the same game with equal
    /// positions merged. With more than 48 plays only the merged form is drawn, or, if that would be
    /// a tangle, the first moves.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert!(race(4, 1..=2).solve()?.tree()?.to_string().contains("5 plays"));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the start reaches more than 120 positions, or play can cycle or leave the cut-off.
    pub fn tree(&self) -> Result<Chart> {
        tree(&self.solved)
    }

    /// The first `depth` moves of the game tree, however large the game is.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// assert!(tic_tac_toe().solve()?.tree_to(1)?.to_string().contains("the first move"));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If that tree has more than 120 branches, the error gives the greatest depth that fits.
    pub fn tree_to(&self, depth: u64) -> Result<Chart> {
        tree_to(&*self.solved, depth)
    }

    /// The winner's best move against every reply, as deep as fits in 120 branches. In a drawn
    /// game it shows how the first player holds the draw.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert!(race(5, 1..=3).solve()?.strategy_tree()?.to_string().contains("how A wins"));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the winner is unknown because of a cut-off.
    pub fn strategy_tree(&self) -> Result<Chart> {
        strategy_tree(&self.solved)
    }
}

impl<P> ContestSolution<P> {
    /// The game tree as the textbooks draw it: players at the nodes, choices and odds on the branches,
    /// and payoffs at the leaves. Chosen branches are bold, and ties are marked. A line stops where it
    /// repeats a position, and of a tree with over 120 branches or 24 moves only the first moves are drawn.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let entry = Contest::tree(choose(0, [("out", pay([0, 2])), ("in", choose(1, [("share", pay([1, 1]))]))])).solve()?;
    /// assert!(entry.tree()?.to_string().contains("the whole tree"));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the first move has more than 120 branches.
    pub fn tree(&self) -> Result<Chart> {
        as_deep_as_fits(&Payoffs::new(&self.solved))
    }

    /// The first `depth` moves of the [`tree`](Self::tree). A throw of chance counts as a move.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let entry = Contest::tree(choose(0, [("out", pay([0, 2])), ("in", choose(1, [("share", pay([1, 1]))]))])).solve()?;
    /// assert!(entry.tree_to(1)?.to_string().contains("the first move"));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If that tree has more than 120 branches, the error gives the greatest depth that fits.
    pub fn tree_to(&self, depth: u64) -> Result<Chart> {
        tree_to(&Payoffs::new(&self.solved), depth)
    }
}

fn as_deep_as_fits(game: &dyn InTree) -> Result<Chart> {
    first_moves(game, &Plays::as_deep_as_fits(game)?, "")
}

fn tree(solved: &Solved) -> Result<Chart> {
    let mut merged = reachable(solved)?;
    let plays = solved.plays(solved.start())?;
    let plays_in_words = counted(&plays, "play");
    let tree = Grower { game: solved, follower: None }.deepest(u64::MAX)?;
    layer(&mut merged);
    let title = &solved.wording.title;
    let count = counted(merged.len(), "position");
    let note = format!("Each position is drawn and solved once: {count} for all {plays_in_words}.");
    let draw_merged = |title: &str, note: &str| {
        draw(solved, &merged, &Headings { title, note, movers: &[] }).map(Chart::from)
    };
    if tree.is_cut || plays > MOST_PLAYS_UNMERGED {
        let moves: usize = merged.iter().map(|node| node.links.len()).sum();
        if moves > MOST_MERGED_MOVES && merged.iter().any(|node| node.place.1 > 0.0) {
            return first_moves(solved, &tree, &format!("All {count} would be a tangle. "));
        }
        let note = note + " The unmerged tree is too large to draw.";
        return draw_merged(&format!("{title}, with equal positions merged"), &note);
    }
    let nodes = counted(tree.nodes.len(), "node");
    let note_on_whole = format!("{nodes} and {plays_in_words}, read from left to right. {}", solved.rule());
    let whole = draw_tree(solved, &tree, &format!("{title}: the whole tree"), &note_on_whole)?;
    if tree.nodes.len() == merged.len() {
        return Ok(whole);
    }
    Ok(whole.above(&draw_merged("The same, with equal positions merged", &note)?))
}

fn tree_to(game: &dyn InTree, depth: u64) -> Result<Chart> {
    let tree = Grower { game, follower: None }.deepest(depth)?;
    if tree.is_cut && tree.depth < depth {
        bail!(
            "To depth {depth} this tree is too large to read, as the limit is {MOST_LEAVES} branches; give a depth of at most {}.",
            tree.depth
        );
    }
    first_moves(game, &tree, "")
}

fn draw_tree(game: &dyn InTree, tree: &Plays, title: &str, note: &str) -> Result<Chart> {
    Ok(draw(game, &tree.nodes, &Headings { title, note, movers: &game.movers(tree) })?.into())
}

fn first_moves(game: &dyn InTree, tree: &Plays, reason: &str) -> Result<Chart> {
    let title = format!("{}: {}", game.title(), tree.extent());
    let rule = game.rule();
    let repeats = if tree.has_repeats { REPEATS } else { "" };
    draw_tree(game, tree, &title, &format!("{reason}Read from left to right. {rule}{repeats}"))
}

fn strategy_tree(solved: &Solved) -> Result<Chart> {
    if solved.outcome(solved.start()) == Outcome::Unknown {
        bail!("The winner depends on positions outside .within(…); widen it to see a strategy.");
    }
    let (follower, aim) = match solved.winner(solved.start(), 0) {
        Some(winner) => (winner, "wins"),
        None => (0, "holds the draw"),
    };
    let tree = Grower { game: solved, follower: Some(follower) }.until_repeats(u64::MAX)?;
    let player = solved.wording.players()[follower];
    let note = format!("One best move for {player} against every reply: {}.", tree.extent());
    draw_tree(solved, &tree, &format!("{}: how {player} {aim}", solved.wording.title), &note)
}
