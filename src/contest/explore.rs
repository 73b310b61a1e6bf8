//! Listing a contest's whole graph, and checking what no single rule could show to be wrong.

use super::arena::{Arena, Turn};
use super::explorer::Unfolding;
use crate::base::{Result, abridged, bail, clipped, counted};
use crate::positions::{Budget, Halt, Picture, Pulse, Spent, Value, label, slips, watched};
use std::collections::HashSet;

/// The user's closures are tried on this many positions, so that a slip shows at once.
const POSITIONS_TRIED: u32 = 10_000;

/// A contest that is listed and found sound, but not yet solved.
pub(crate) struct Explored {
    pub(crate) arena: Arena,
    pub(crate) positions: Box<dyn Unfolding>,
    pub title: String,
    /// The rules in a sentence.
    pub rules: String,
    pub players: Vec<String>,
}

impl Explored {
    pub(crate) fn new(
        positions: Box<dyn Unfolding>,
        budget: Budget,
        heading: [&str; 2],
        players: Option<&[String]>,
    ) -> Result<Self> {
        let (mut positions, ()) = watched(positions, budget, move |graph, pulse| list(graph, budget, pulse))?;
        let mut arena = std::mem::take(positions.arena());
        arena.close();
        let [title, rules] = heading.map(str::to_owned);
        let mut game = Self { arena, positions, title, rules, players: Vec::new() };
        game.seat_players(players)?;
        for position in 0..game.positions.len().min(POSITIONS_TRIED) {
            game.positions.own_label(position)?;
            game.positions.picture(position)?;
        }
        Ok(game)
    }

    fn seat_players(&mut self, names: Option<&[String]>) -> Result<()> {
        let arena = &self.arena;
        let seat = |node| if let Turn::Seat(seat) = arena.turn(node) { Some(seat) } else { None };
        let swapper = (0..arena.len()).find(|&node| arena.edges(node).iter().any(|edge| edge.swaps));
        // Only a game that never pays has no list to count its players by.
        let seen =
            || (0..arena.len()).filter_map(seat).chain(swapper.map(|_| 1)).max().map_or(1, |last| last + 1);
        let count = if arena.players > 0 {
            arena.players
        } else {
            names.map_or_else(seen, |names| names.len().max(1))
        };
        let stranger =
            (0..arena.len()).find_map(|node| Some((node, seat(node).filter(|&seat| seat >= count)?)));
        if let Some((node, seat)) = stranger {
            bail!(
                "At {}, player {seat} is to choose, but the amounts are for {}; count the players from 0, and give each an amount.",
                self.place(node),
                counted(count, "player")
            );
        }
        if let Some(node) = swapper.filter(|_| count != 2) {
            bail!(
                "At {}, swap exchanges two seats, but the game has {}; use goto, and keep whose turn it is in the position.",
                self.place(node),
                counted(count, "player")
            );
        }
        self.arena.players = count;
        self.players = names.map_or_else(|| Ok(letters(count)), |names| checked_names(names, count))?;
        Ok(())
    }

    /// The position in whose rule a node is, as data.
    pub fn position(&self, node: u32) -> Result<Value> {
        self.positions.value(self.arena.position_of(node))
    }

    /// Whether the node is the top of a position's rule, and not nested in it.
    pub fn is_position(&self, node: u32) -> bool {
        self.arena.is_position(node)
    }

    /// What the node's position is called. It is empty for the position `()`.
    pub fn label(&self, node: u32) -> Result<String> {
        if let Some(own) = self.positions.own_label(self.arena.position_of(node))? {
            return Ok(own);
        }
        Ok(match self.position(node)? {
            Value::Unit => String::new(),
            position => label(&position),
        })
    }

    pub fn picture(&self, node: u32) -> Result<Option<Picture>> {
        self.positions.picture(self.arena.position_of(node))
    }

    /// Where a node is, to follow "at" in a sentence: its position, and the named edges from there.
    pub fn place(&self, node: u32) -> String {
        let mut label = clipped(&self.label(node).unwrap_or_default(), 60);
        if label.is_empty() && self.arena.position_of(node) > 0 {
            label = format!("position {}", slips::name(&*self.positions, self.arena.position_of(node)));
        }
        let position = if label.is_empty() { "the start" } else { &label };
        let mut names = Vec::new();
        let mut here = node;
        // A nested node's parent comes before it, in the same rule.
        for parent in (self.arena.top_of(node)..node).rev() {
            if let Some(edge) = self.arena.edges(parent).iter().find(|edge| edge.to == here) {
                names.push(self.arena.name(edge));
                here = parent;
            }
        }
        let names: Vec<&str> = names.into_iter().rev().filter(|name| !name.is_empty()).collect();
        match abridged(&names, 4, ", ", |name| format!("\"{}\"", clipped(name, 40))) {
            names if names.is_empty() => position.to_owned(),
            names if label.is_empty() => format!("the point after {names}"),
            names => format!("{position}, after {names}"),
        }
    }
}

/// Asks for the rule of each position, breadth first.
fn list(graph: &mut dyn Unfolding, budget: Budget, pulse: &Pulse) -> Result<()> {
    graph.open().map_err(|_| slips::too_many_starts(budget))?;
    let mut id = 0;
    while id < graph.len() {
        let found = pulse.found(graph.len()).and_then(|()| pulse.asking(|| graph.discover(id)));
        let is_full = graph.bytes() + graph.arena().bytes() > 2 * budget.bytes
            || graph.arena().edge_count() > u32::MAX as usize / 2;
        match found.err().or(is_full.then_some(Spent::Bytes.into())) {
            Some(Halt::Spent(spent)) => {
                let way = graph.arena().way_to(id);
                let error =
                    slips::ran_away(graph, budget, spent, &way, &[], "end the game there with pay([…])");
                return Err(graph.blame(id, error));
            }
            Some(Halt::Mistake(error)) => return Err(error),
            None => {}
        }
        id += 1;
    }
    Ok(())
}

fn letters(count: usize) -> Vec<String> {
    match count {
        ..=26 => ('A'..='Z').take(count).map(String::from).collect(),
        _ => (0..count).map(|seat| format!("Player {seat}")).collect(),
    }
}

fn checked_names(names: &[String], count: usize) -> Result<Vec<String>> {
    if names.len() != count {
        bail!(
            "The players have {}, but the amounts are for {}; give one name for each.",
            counted(names.len(), "name"),
            counted(count, "player")
        );
    }
    let mut taken = HashSet::from([""]);
    if !names.iter().all(|name| taken.insert(name.trim())) {
        bail!(
            "The players cannot be told apart; give each a different name, as in .players([\"Buyer\", \"Seller\"])."
        );
    }
    Ok(names.to_vec())
}
