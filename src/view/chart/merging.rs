//! Laying out a small game with each position once.

use super::{History, InTree, Limb, TreeNode};
use crate::base::{Result, bail, clipped};
use indexmap::IndexSet;

const MOST_POSITIONS: usize = 120;

/// All that the start reaches, not yet placed.
pub(super) fn reachable(game: &dyn InTree) -> Result<Vec<TreeNode>> {
    let start = game.opening().to;
    let mut ids = IndexSet::from([start]);
    let mut nodes = Vec::new();
    while let Some(&id) = ids.get_index(nodes.len()) {
        if ids.len() > MOST_POSITIONS || game.branch_count(id)? > MOST_POSITIONS as u64 {
            bail!(
                "From {} play reaches more than {MOST_POSITIONS} positions, the limit for a tree; draw its first moves with tree_to(2), or solve a smaller game.",
                clipped(&game.label_of(start)?, 80)
            );
        }
        let mut node = TreeNode::new(game, id, &History::default())?;
        let branches = game.branches(id)?;
        let emphases = game.emphases(id, &branches)?;
        for (branch, emphasis) in branches.into_iter().zip(emphases) {
            let (to, _) = ids.insert_full(branch.to);
            node.links.push(Limb { to, branch, emphasis });
        }
        nodes.push(node);
    }
    Ok(nodes)
}

/// Puts each position in the column of its longest way from the start, so every move goes right.
pub(super) fn layer(nodes: &mut [TreeNode]) {
    let mut columns = vec![0; nodes.len()];
    for _ in 0..nodes.len() {
        for (index, node) in nodes.iter().enumerate() {
            for link in &node.links {
                columns[link.to] = usize::max(columns[link.to], columns[index] + 1);
            }
        }
    }
    let height = |column: usize| columns.iter().filter(|&&other| other == column).count();
    let tallest = columns.iter().map(|&column| height(column)).max().unwrap_or(1);
    for (index, node) in nodes.iter_mut().enumerate() {
        let above = columns[..index].iter().filter(|&&other| other == columns[index]).count();
        node.place = (columns[index] as f64, above as f64 + (tallest - height(columns[index])) as f64 / 2.0);
    }
}
