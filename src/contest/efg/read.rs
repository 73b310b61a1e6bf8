//! A contest from a file in Gambit's format.

pub(crate) use super::tree::MOST_NODES;
use super::tree::{Kind, Node, Tree};
use crate::base::error::{Result, bail, error};
use crate::base::words::{grouped, joined};
use crate::contest::next::{Next, chance, choose, gain, goto, pay};
use crate::contest::statement::Contest;
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

pub(crate) const MOST_BYTES: usize = 64 << 20;

/// Reads a game tree in Gambit's `.efg` format. Its positions are the file's nodes, numbered in order
/// from 0, and labelled with their names.
///
/// ```no_run
/// use backsolve::prelude::*;
/// read_efg("entry.efg")?.solve()?.tree()?.show();
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// If the game has hidden information, the error names the information set; if the file is malformed, the
/// line. The limits are 64 MiB and a million nodes, at any depth.
pub fn read_efg(path: impl AsRef<Path>) -> Result<Contest<u32>> {
    read(path.as_ref())
}

fn read(path: &Path) -> Result<Contest<u32>> {
    let tree = text_of(path).and_then(|text| Tree::read(&text));
    tree.map(contest).map_err(|cause| error!("Cannot read {}: {cause}", path.display()))
}

fn text_of(path: &Path) -> Result<String> {
    let unreadable = |cause| error!("{cause}; give the path of an .efg file.");
    let found = std::fs::metadata(path).map_err(unreadable)?;
    if !found.is_file() || found.len() > MOST_BYTES as u64 {
        bail!(
            "it is not an ordinary file of at most {} MiB; give the path of an .efg file.",
            grouped(MOST_BYTES >> 20)
        );
    }
    match String::from_utf8(std::fs::read(path).map_err(unreadable)?) {
        Ok(text) if !text.contains('\0') => {
            Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
        }
        _ => bail!("it is not text in UTF-8; save it with that encoding."),
    }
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

fn rule(node: &Node) -> Next<u32> {
    let children = node.children.iter().map(|&child| goto(child));
    let next = match &node.kind {
        Kind::End => return pay(&*node.payoffs),
        Kind::Choice { seat, actions } => {
            let name = |(name, number): (&String, usize)| {
                if name.is_empty() { number.to_string() } else { name.clone() }
            };
            choose(*seat, actions.iter().zip(1..).map(name).zip(children))
        }
        Kind::Chance(actions) => {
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
