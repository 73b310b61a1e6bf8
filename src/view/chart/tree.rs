//! A game's tree: whole, to a depth, along a strategy, or with equal positions merged.

use super::merging::{layer, reachable};
use super::tree_drawing::{Headings, draw};
use super::{Chart, Emphasis, Grower, InTree, MOST_LEAVES, Plays, REPEATS};
use crate::base::{Result, bail, counted, listed};
use crate::contest::{ContestSolution, play_and_payoffs};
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
    /// In a large tree, a choice among many numbers is a fan, of which the chosen branch is followed.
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
        let game = Payoffs::new(&self.solved);
        first_moves(&game, &Plays::for_a_figure(&game)?, "")
    }

    /// The tree unsolved, for a class to roll up: no branch is marked, and only the leaves have payoffs.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let entry = Contest::tree(choose(0, [("out", pay([0, 2])), ("in", pay([1, 1]))])).solve()?;
    /// assert!(entry.worksheet()?.to_string().contains("mark each player's choice"));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the first move has more than 120 branches.
    pub fn worksheet(&self) -> Result<Chart> {
        let game = Payoffs::new(&self.solved);
        let mut tree = Plays::as_deep_as_fits(&game)?;
        for node in tree.nodes.iter_mut().filter(|node| !node.links.is_empty()) {
            node.totals.clear();
            node.links.iter_mut().for_each(|link| link.emphasis = Emphasis::Plain);
        }
        let given = if tree.is_cut || tree.has_repeats {
            " Where the tree stops short, its value is given."
        } else {
            ""
        };
        let task = format!(
            "The numbers are the total payoffs of {}. Work back from the right: mark each player's choice, and write under each node what it is worth.{given}",
            listed(&self.solved.players, "and")
        );
        draw_tree(&game, &tree, &format!("{}: worksheet", self.solved.title), &task)
    }

    /// The [`worksheet`](Self::worksheet) filled in.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let entry = Contest::tree(choose(0, [("out", pay([0, 2])), ("in", pay([1, 1]))])).solve()?;
    /// assert!(entry.answer_key()?.to_string().contains("A chooses \"in\""));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn answer_key(&self) -> Result<Chart> {
        let game = Payoffs::new(&self.solved);
        let note = format!("{} {}", play_and_payoffs(&self.solved).join(" "), game.rule());
        draw_tree(
            &game,
            &Plays::as_deep_as_fits(&game)?,
            &format!("{}: answer key", self.solved.title),
            &note,
        )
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

fn tree(solved: &Solved) -> Result<Chart> {
    let mut merged = reachable(solved)?;
    let plays = solved.plays(solved.start())?;
    let plays_in_words = counted(&plays, "play");
    let tree = Grower::of(solved).deepest(u64::MAX)?;
    layer(&mut merged);
    let title = &solved.wording.title;
    let count = counted(merged.len(), "position");
    let note = format!("Each position is drawn and solved once: {count} for all {plays_in_words}.");
    let draw_merged = |title: &str, note: &str| draw(solved, &merged, &Headings { title, note, movers: &[] });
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
    let mut tree = Grower::of(game).deepest(depth)?;
    if tree.is_cut && tree.depth < depth {
        tree = Grower { fans: true, ..Grower::of(game) }.deepest(depth)?;
    }
    if tree.is_cut && tree.depth < depth {
        bail!(
            "To depth {depth} this tree is too large to read, as the limit is {MOST_LEAVES} branches; give a depth of at most {}.",
            tree.depth
        );
    }
    first_moves(game, &tree, "")
}

fn draw_tree(game: &dyn InTree, tree: &Plays, title: &str, note: &str) -> Result<Chart> {
    draw(game, &tree.nodes, &Headings { title, note, movers: &game.movers(tree) })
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
    let tree = Grower { follower: Some(follower), ..Grower::of(solved) }.until_repeats(u64::MAX)?;
    let player = solved.wording.players()[follower];
    let note = format!("One best move for {player} against every reply: {}.", tree.extent());
    draw_tree(solved, &tree, &format!("{}: how {player} {aim}", solved.wording.title), &note)
}
