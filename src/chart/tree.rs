//! A game's tree: whole, to a depth, along a strategy, or with equal positions merged.

use super::figure::Chart;
use super::tree_drawing::{Node, draw};
use super::unfolding::{MOST_LEAVES, Tree, Unfolding};
use crate::error::{Result, bail, error};
use crate::rules::Outcome;
use crate::solve::engine::Id;
use crate::solve::{Solution, Solved};
use crate::text::counted;
use std::collections::HashMap;

const MOST_POSITIONS: usize = 120;
const MOST_PLAYS_UNMERGED: u64 = 48;
/// More lines than this cannot be followed by eye, unless the positions stand in one row.
const MOST_MERGED_MOVES: usize = 200;
const RULE: &str = "A position is won if some move leads to a lost one.";

impl<P> Solution<P> {
    /// The game tree from the start with its values rolled up, above the same game with equal
    /// positions merged. With more than 48 plays only the merged form is drawn, or, if that would be
    /// a tangle, the first moves.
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
        let solved = &*self.solved;
        let tree = Unfolding { solved, follower: None }.deepest(depth)?;
        if tree.is_cut && tree.depth < depth {
            bail!(
                "To depth {depth} this tree is too large to read, as the limit is {MOST_LEAVES} branches; give a depth of at most {}.",
                tree.depth
            );
        }
        Ok(first_moves(solved, &tree, ""))
    }

    /// The winner's best move against every reply, as deep as fits in 120 branches. In a drawn
    /// game it shows how the first player holds the draw.
    ///
    /// # Errors
    /// If the winner is unknown because of a cut-off.
    pub fn strategy_tree(&self) -> Result<Chart> {
        strategy_tree(&self.solved)
    }
}

fn tree(solved: &Solved) -> Result<Chart> {
    let mut merged = reachable(solved)?;
    let plays = solved.plays(solved.start())?;
    let plays_in_words = counted(&plays, "play");
    let tree = Unfolding { solved, follower: None }.deepest(u64::MAX)?;
    layer(&mut merged);
    let title = &solved.wording.title;
    let count = counted(merged.len(), "position");
    let note = format!("Each position is drawn and solved once: {count} for all {plays_in_words}.");
    if tree.is_cut || plays > MOST_PLAYS_UNMERGED {
        let moves: usize = merged.iter().map(|node| node.moves.len()).sum();
        if moves > MOST_MERGED_MOVES && merged.iter().any(|node| node.place.1 > 0.0) {
            return Ok(first_moves(solved, &tree, &format!("All {count} would be a tangle. ")));
        }
        let note = note + " The unmerged tree is too large to draw.";
        return Ok(draw(&merged, &[], &format!("{title}, with equal positions merged"), &note).into());
    }
    let note_on_whole = format!(
        "{} and {plays_in_words}, read from left to right. {RULE}",
        counted(tree.nodes.len(), "node")
    );
    let whole =
        Chart::from(draw(&tree.nodes, &tree.movers, &format!("{title}: the whole tree"), &note_on_whole));
    if tree.nodes.len() == merged.len() {
        return Ok(whole);
    }
    Ok(whole.above(&draw(&merged, &[], "The same, with equal positions merged", &note).into()))
}

fn extent(tree: &Tree) -> String {
    match tree.depth {
        _ if !tree.is_cut => "the whole tree".to_owned(),
        0 => "the start".to_owned(),
        1 => "the first move".to_owned(),
        depth => format!("the first {depth} moves"),
    }
}

fn first_moves(solved: &Solved, tree: &Tree, reason: &str) -> Chart {
    let title = format!("{}: {}", solved.wording.title, extent(tree));
    draw(&tree.nodes, &tree.movers, &title, &format!("{reason}Read from left to right. {RULE}")).into()
}

fn strategy_tree(solved: &Solved) -> Result<Chart> {
    let (follower, aim) = match solved.outcome(solved.start()) {
        Outcome::Win => (0, "wins"),
        Outcome::Loss => (1, "wins"),
        Outcome::Draw => (0, "holds the draw"),
        Outcome::Unknown => {
            bail!("The winner depends on positions outside .within(…); widen it to see a strategy.")
        }
    };
    let tree = Unfolding { solved, follower: Some(follower) }.deepest(u64::MAX)?;
    let player = solved.wording.players()[follower];
    let note = format!("One best move for {player} against every reply: {}.", extent(&tree));
    Ok(draw(&tree.nodes, &tree.movers, &format!("{}: how {player} {aim}", solved.wording.title), &note)
        .into())
}

fn reachable(solved: &Solved) -> Result<Vec<Node>> {
    let (mut ids, mut nodes): (Vec<Id>, Vec<Node>) = (vec![solved.start()], Vec::new());
    let mut numbers = HashMap::from([(solved.start(), 0)]);
    while let Some(&id) = ids.get(nodes.len()) {
        let too_many = || {
            error!(
                "From {} play reaches more than {MOST_POSITIONS} positions, the limit for a tree; draw its first moves with tree_to(2), or solve a smaller game.",
                solved.name(solved.start())
            )
        };
        if solved.move_count(id)? > MOST_POSITIONS as u64 {
            return Err(too_many());
        }
        let mut moves = Vec::new();
        for next in solved.moves(id)? {
            moves.push(*numbers.entry(next).or_insert(ids.len()));
            ids.resize(numbers.len(), next);
            if ids.len() > MOST_POSITIONS {
                return Err(too_many());
            }
        }
        nodes.push(Node { moves, ..Node::new(solved, id)? });
    }
    Ok(nodes)
}

/// Puts each position in the column of its longest way from the start, so every move goes right.
fn layer(nodes: &mut [Node]) {
    let mut columns = vec![0; nodes.len()];
    for _ in 0..nodes.len() {
        for (index, node) in nodes.iter().enumerate() {
            node.moves.iter().for_each(|&next| columns[next] = usize::max(columns[next], columns[index] + 1));
        }
    }
    let height = |column: usize| columns.iter().filter(|&&other| other == column).count();
    let tallest = columns.iter().map(|&column| height(column)).max().unwrap_or(1);
    for (index, node) in nodes.iter_mut().enumerate() {
        let above = columns[..index].iter().filter(|&&other| other == columns[index]).count();
        node.place = (columns[index] as f64, above as f64 + (tallest - height(columns[index])) as f64 / 2.0);
    }
}
