//! Laying out the plays from the start as a tree, one branch a row.

use super::tree_drawing::Node;
use crate::error::Result;
use crate::solve::Solved;
use crate::solve::engine::Id;

pub(super) const MOST_LEAVES: usize = 120;
const MOST_NODES: usize = 400;
const MOST_DEPTH: u64 = 120;

#[derive(Default)]
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    /// Who is to move in each column.
    pub movers: Vec<String>,
    pub depth: u64,
    /// Whether play goes on past that depth.
    pub is_cut: bool,
    leaves: usize,
}

pub(super) struct Unfolding<'a> {
    pub solved: &'a Solved,
    /// The player of whose moves only the best is drawn.
    pub follower: Option<usize>,
}

impl Unfolding<'_> {
    /// The deepest tree, up to `most` moves, that is small enough to read.
    pub fn deepest(&self, most: u64) -> Result<Tree> {
        let mut deepest = Tree::default();
        for depth in 0..=most.min(MOST_DEPTH) {
            let mut tree = Tree { depth, ..Tree::default() };
            if self.grow(&mut tree, self.solved.start(), 0)?.is_none() {
                break;
            }
            deepest = tree;
            if !deepest.is_cut {
                break;
            }
        }
        let players = self.solved.wording.players();
        deepest.movers = (0..=deepest.depth as usize).map(|column| players[column % 2].to_owned()).collect();
        Ok(deepest)
    }

    /// Adds the plays from `id`, and returns its index. `None` once the tree is too large.
    fn grow(&self, tree: &mut Tree, id: Id, depth: u64) -> Result<Option<usize>> {
        let solved = self.solved;
        let mut node = Node::new(solved, id)?;
        let next = if depth == tree.depth {
            node.goes_on = solved.move_count(id)? > 0;
            tree.is_cut |= node.goes_on;
            Vec::new()
        } else if self.follower == Some(depth as usize % 2) {
            Vec::from_iter(solved.best_move(id)?)
        } else if solved.move_count(id)? > MOST_LEAVES as u64 {
            return Ok(None);
        } else {
            solved.moves(id)?
        };
        for to in next {
            let Some(child) = self.grow(tree, to, depth + 1)? else { return Ok(None) };
            tree.nodes[child].reached_by = solved.move_name(id, to)?;
            node.moves.push(child);
        }
        let row = match node.moves.first().zip(node.moves.last()) {
            Some((&first, &last)) => (tree.nodes[first].place.1 + tree.nodes[last].place.1) / 2.0,
            None => {
                tree.leaves += 1;
                (tree.leaves - 1) as f64
            }
        };
        tree.nodes.push(Node { place: (depth as f64, row), ..node });
        Ok((tree.leaves <= MOST_LEAVES && tree.nodes.len() <= MOST_NODES).then(|| tree.nodes.len() - 1))
    }
}
