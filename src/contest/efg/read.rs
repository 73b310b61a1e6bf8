//! A contest from a file in Gambit's format.

pub(crate) use super::tree::MOST_NODES;
use super::tree::{FileNode, FileNodeKind, Tree};
use crate::base::{Result, bail, error, joined, open, with_plain_line_ends};
use crate::contest::{Contest, Next, chance, choose, gain, goto, pay};
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

pub(crate) const MOST_BYTES: usize = 64 << 20;

/// Reads a game tree from Gambit's `.efg` file or `.gbt` workbook. Its positions are the file's nodes, numbered in order
/// from 0, and labelled with their names.
///
/// ```
/// use backsolve::prelude::*;
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("toss.efg");
/// Contest::tree(chance([(1, pay([4])), (1, pay([0]))])).save_efg(&path)?;
/// assert_eq!(read_efg(&path)?.solve()?.payoffs(), [2.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the game has hidden information, the error names the information set; if the file is malformed, the
/// line. The limits are 64 MiB and a million nodes, at any depth.
pub fn read_efg(path: impl AsRef<Path>) -> Result<Contest<u32>> {
    read(path.as_ref())
}

fn read(path: &Path) -> Result<Contest<u32>> {
    let contest = open(path, "an .efg file", MOST_BYTES).and_then(|text| parse(&text));
    contest.map_err(|cause| error!("Cannot read {}: {cause}", path.display()))
}

/// Whether a text begins as one of Gambit's files does, and as no rules can.
pub(crate) fn is_gambits(text: &str) -> bool {
    ["EFG 2", "NFG 1", "<?xml", "<gambit"].iter().any(|opening| text.trim_start().starts_with(opening))
}

pub(crate) fn contest_in(text: &str) -> Result<Contest<u32>> {
    parse(text).map_err(|cause| error!("Cannot read this file of Gambit's: {cause}"))
}

fn parse(text: &str) -> Result<Contest<u32>> {
    Tree::read(&tree_text(with_plain_line_ends(text))?).map(contest)
}

/// Gambit's Save writes a workbook, which is XML round the tree. Lines keep their numbers.
fn tree_text(text: String) -> Result<String> {
    if !text.trim_start().starts_with('<') {
        return Ok(text);
    }
    let cure = "export the game from Gambit as an .efg file";
    let workbook = roxmltree::Document::parse(text.trim_start())
        .map_err(|cause| error!("it is not a whole workbook ({cause}); {cure}."))?;
    let is_game = |node: &roxmltree::Node| node.has_tag_name("efgfile") || node.has_tag_name("nfgfile");
    let Some(game) = workbook.descendants().find(is_game) else { bail!("it holds no game tree; {cure}.") };
    let lines_above = workbook.text_pos_at(game.range().start).row as usize - 1;
    Ok("\n".repeat(lines_above) + game.text().unwrap_or_default())
}

fn contest(tree: Tree) -> Contest<u32> {
    let nodes = Arc::new(tree.nodes);
    let named = nodes.clone();
    let mut contest = Contest::new(0, move |node: u32| rule(&nodes[node as usize]))
        .label(move |node| named[node as usize].name.clone())
        .columns(["node"])
        .players(distinct(tree.players));
    let on_one_line = |text: &str| Some(joined(text.split_whitespace(), " ")).filter(|text| !text.is_empty());
    contest.statement.settings.title = on_one_line(&tree.title);
    contest.statement.settings.rules = on_one_line(&tree.comment);
    contest
}

fn rule(node: &FileNode) -> Next<u32> {
    let children = node.children.iter().map(|&child| goto(child));
    let next = match &node.kind {
        FileNodeKind::End => return pay(&*node.payoffs),
        FileNodeKind::Choice { seat, actions } => {
            let name = |(name, number): (&String, usize)| {
                if name.is_empty() { number.to_string() } else { name.clone() }
            };
            choose(*seat, actions.iter().zip(1..).map(name).zip(children))
        }
        FileNodeKind::Chance(actions) => {
            chance(actions.iter().zip(children).map(|((name, odds), next)| (odds, next.called(name))))
        }
    };
    gain(&*node.payoffs, next)
}

/// Gambit lets players have no name, or the same one.
fn distinct(names: Vec<String>) -> Vec<String> {
    let mut taken = HashSet::from([""]);
    if names.iter().all(|name| taken.insert(name.trim())) {
        return names;
    }
    let numbered = |(name, number): (&String, usize)| match name.trim() {
        "" => format!("Player {number}"),
        name => format!("{name} {number}"),
    };
    names.iter().zip(1..).map(numbered).collect()
}
