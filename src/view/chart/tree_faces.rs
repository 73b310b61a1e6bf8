//! What a tree shows at each node, and its key.

use super::scene::{ACCENT, ACCENT_WASH, Colour, Key, LOST, PAPER, Point, Scene, WON, outcome_colour};
use super::unfolding::{Emphasis, Node};
use crate::base::error::Result;
use crate::base::words::clipped;
use crate::game::outcome::Outcome;
use crate::positions::picture::Picture;
use crate::view::seam::{Amount, SolvedGame, Turn, Worth};

pub(crate) struct Face {
    pub label: String,
    pub(super) picture: Option<Picture>,
    pub(super) colour: Colour,
    /// Stands under the node.
    pub footnote: Option<String>,
}

impl Face {
    pub fn of(game: &dyn SolvedGame, node: &Node) -> Result<Self> {
        let position = clipped(&game.label_of(node.id)?, 80);
        let payoffs = match &node.worth {
            Worth::Outcome(outcome) => {
                let picture = game.picture_of(node.id)?;
                return Ok(Self {
                    label: position,
                    picture,
                    colour: outcome_colour(*outcome),
                    footnote: None,
                });
            }
            Worth::Payoffs(payoffs) => Amount::listed(payoffs),
        };
        let (mover, colour) = match node.turn {
            Turn::Over => return Ok(Self { label: payoffs, picture: None, colour: PAPER, footnote: None }),
            Turn::Chance => ("chance".to_owned(), ACCENT_WASH),
            Turn::Seat(player) => (game.player_names()[player].clone(), WON),
        };
        if let Some(picture) = game.picture_of(node.id)? {
            let footnote = Some(format!("{mover}: {payoffs}"));
            return Ok(Self { label: mover, picture: Some(picture), colour, footnote });
        }
        let label = if position.is_empty() || !game.is_position(node.id) {
            mover
        } else {
            format!("{mover} at {position}")
        };
        Ok(Self { label, picture: None, colour, footnote: Some(payoffs) })
    }
}

fn bold_line(scene: &mut Scene, (x, y): Point) {
    scene.line([(x - 11.0, y), (x + 11.0, y)], 2.0, ACCENT);
}

fn tied_line(scene: &mut Scene, (x, y): Point) {
    scene.line([(x - 11.0, y), (x + 11.0, y)], 1.0, LOST);
    scene.dot((x, y), 3.0, LOST);
}

pub(super) fn key(nodes: &[Node]) -> Vec<(Key, &'static str)> {
    if nodes.iter().any(Node::has_payoffs) { key_to_payoffs(nodes) } else { key_to_outcomes(nodes) }
}

fn key_to_payoffs(nodes: &[Node]) -> Vec<(Key, &'static str)> {
    let has_link = |emphasis| nodes.iter().flat_map(|node| &node.links).any(|link| link.emphasis == emphasis);
    let has_turn = |is_wanted: fn(Turn) -> bool| nodes.iter().any(|node| is_wanted(node.turn));
    let entries = [
        (has_turn(|turn| matches!(turn, Turn::Seat(_))), Key::Swatch(WON), "a player chooses"),
        (has_turn(|turn| turn == Turn::Chance), Key::Swatch(ACCENT_WASH), "chance"),
        (has_turn(|turn| turn == Turn::Over), Key::Swatch(PAPER), "final payoffs"),
        (has_link(Emphasis::Bold), Key::Drawn(bold_line), "chosen"),
        (has_link(Emphasis::Tied), Key::Drawn(tied_line), "just as good"),
    ];
    entries.into_iter().filter(|entry| entry.0).map(|(_, key, label)| (key, label)).collect()
}

fn key_to_outcomes(nodes: &[Node]) -> Vec<(Key, &'static str)> {
    let swatch = |outcome, label| (Key::Swatch(outcome_colour(outcome)), label);
    let mut key = vec![
        (Key::Heading, "The player to move"),
        swatch(Outcome::Win, "wins"),
        swatch(Outcome::Loss, "loses"),
    ];
    for (outcome, label) in [(Outcome::Draw, "draws"), (Outcome::Unknown, "unknown")] {
        if nodes.iter().any(|node| matches!(node.worth, Worth::Outcome(own) if own == outcome)) {
            key.push(swatch(outcome, label));
        }
    }
    key.push((Key::Drawn(bold_line), "winning move"));
    key
}
