//! Writing a contest in Gambit's format, as a tree in which nothing is merged.

use super::labels::{Labels, quoted};
use super::read::{MOST_BYTES, MOST_NODES};
use crate::base::{Result, bail, extension, grouped, heed_stop, joined, save};
use crate::contest::engine::components::for_each_component;
use crate::contest::explore::Explored;
use crate::contest::{Contest, Turn};
use dashu_ratio::RBig;
use std::path::Path;

impl<P> Contest<P> {
    /// Saves the game from its start as a tree in Gambit's `.efg` format. Gains are added into the endings.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("offer.efg");
    /// Contest::tree(choose(0, [("take", pay([2])), ("leave", pay([0]))])).save_efg(&path)?;
    /// assert!(std::fs::read_to_string(path)?.contains(r#"{ "take" "leave" }"#));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the rules are unsound, the game has a cycle, or the tree would pass a million nodes or 64 MiB.
    pub fn save_efg(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        if extension(path) != "efg" {
            bail!("The name {} does not end in .efg; choose one that does.", path.display());
        }
        save(path, written(&self.explored()?)?.as_bytes())
    }
}

/// A node of the tree, with what play has done on the way there.
struct Visit {
    node: u32,
    is_swapped: bool,
    /// By player, not by seat.
    gains: Vec<RBig>,
}

fn written(game: &Explored) -> Result<String> {
    require_small_tree(game)?;
    let (mut player_labels, mut node_labels) = (Labels::default(), Labels::default());
    let players = joined(game.players.iter().map(|name| player_labels.unique(name)), " ");
    let mut text = format!("EFG 2 R {} {{ {players} }}\n{}\n\n", quoted(&game.title), quoted(&game.rules));
    // How many information sets each player has so far, then how many chance has, then the outcomes.
    let mut counts = vec![0; game.players.len() + 2];
    let mut pending = vec![Visit { node: 0, is_swapped: false, gains: vec![RBig::ZERO; game.players.len()] }];
    while let Some(visit) = pending.pop() {
        heed_stop();
        if !game.arena.only_forwards(visit.node) {
            text += &line(game, &visit, &mut counts, &mut node_labels)?;
        }
        if text.len() > MOST_BYTES {
            bail!(
                "This tree would take more than {} MiB; save a smaller game, or shorten its labels.",
                MOST_BYTES >> 20
            );
        }
        pending.extend(game.arena.edges(visit.node).iter().rev().map(|edge| Visit {
            node: edge.to,
            is_swapped: visit.is_swapped ^ edge.swaps,
            gains: gains_after(game, &visit, edge.gains),
        }));
    }
    Ok(text)
}

fn gains_after(game: &Explored, visit: &Visit, list: u32) -> Vec<RBig> {
    let amount = |player: usize| game.arena.exact_amount(list, player ^ usize::from(visit.is_swapped));
    visit.gains.iter().enumerate().map(|(player, gain)| gain + amount(player)).collect()
}

fn line(game: &Explored, visit: &Visit, counts: &mut [usize], node_labels: &mut Labels) -> Result<String> {
    let node = visit.node;
    let label = node_labels.unique(&if game.is_position(node) { game.label(node)? } else { String::new() });
    let mut action_labels = Labels::default();
    let names = game.arena.edges(node).iter().map(|edge| action_labels.unique(game.arena.name(edge)));
    let mut next_number = |tally: usize| {
        counts[tally] += 1;
        counts[tally]
    };
    Ok(match game.arena.turn(node) {
        Turn::Seat(seat) => {
            let player = seat ^ usize::from(visit.is_swapped);
            format!("p {label} {} {} \"\" {{ {} }} 0\n", player + 1, next_number(player), joined(names, " "))
        }
        Turn::Chance => {
            let actions = names.zip(game.arena.exact_odds(node)).map(|(name, odds)| format!("{name} {odds}"));
            format!("c {label} {} \"\" {{ {} }} 0\n", next_number(game.players.len()), joined(actions, " "))
        }
        Turn::Over => {
            let payoffs = joined(gains_after(game, visit, game.arena.payment(node)), ", ");
            format!("t {label} {} \"\" {{ {payoffs} }}\n", next_number(game.players.len() + 1))
        }
    })
}

fn require_small_tree(game: &Explored) -> Result<()> {
    let arena = &game.arena;
    let mut sizes = vec![0_usize; arena.len() as usize];
    let successor = |node, index: usize| arena.edges(node).get(index).map(|edge| edge.to);
    for_each_component(arena.len(), [0], successor, |members| {
        let node = members[members.len() - 1];
        let ends = || arena.edges(node).iter().map(|edge| edge.to);
        if members.len() > 1 || ends().any(|end| end == node) {
            bail!(
                "Play can come back to {}, and an .efg file holds only a finite tree; count the rounds in the position, and end the game after a few.",
                game.place(node)
            );
        }
        let size =
            usize::from(!arena.only_forwards(node)) + ends().map(|end| sizes[end as usize]).sum::<usize>();
        sizes[node as usize] = size;
        if size > MOST_NODES {
            bail!(
                "As a tree, with equal positions apart, this game has more than {} nodes, the limit for an .efg file; save a smaller game.",
                grouped(MOST_NODES)
            );
        }
        Ok(())
    })
}
