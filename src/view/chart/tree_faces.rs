//! How each kind of game looks in a tree.

use super::{
    ACCENT, ACCENT_WASH, Colour, Emphasis, FAINT, Key, LOST, MUTED, PAPER, Plays, Point, Scene, Shape,
    TreeNode, UNKNOWN, WON, outcome_colour,
};
use crate::base::{Result, clipped, listed};
use crate::contest::{Fraction, Turn};
use crate::game::{Id, Judgement, Outcome, Solved};
use crate::positions::Picture;
use crate::view::seam::{Branch, Payoffs, Quantity, SolvedGame, Verdict};

/// Stands under a node whose value is left for a pupil to fill in.
const BLANK: &str = "________";
const LABEL_ROOM: f64 = 150.0;
/// Payoffs are never cut short at a width that a list of ten could reach.
pub(super) const PAYOFF_ROOM: f64 = 400.0;
const FAN: Colour = [0xf0, 0xf2, 0xf5];

pub(crate) struct Face {
    pub label: String,
    /// How wide the label may be.
    pub room: f64,
    pub picture: Option<Picture>,
    pub colour: Colour,
    /// Stands under the node.
    pub footnote: Option<String>,
}

pub(crate) trait InTree: SolvedGame {
    fn face(&self, node: &TreeNode) -> Result<Face>;
    /// How strongly each of these moves is drawn.
    fn emphases(&self, from: Id, branches: &[Branch]) -> Result<Vec<Emphasis>>;
    /// The colour of a move with no emphasis.
    fn plain_colour(&self) -> Colour;
    /// Who moves in each column, unless the nodes say so.
    fn movers(&self, tree: &Plays) -> Vec<String>;
    /// How to read the values.
    fn rule(&self) -> String;
    fn key(&self, nodes: &[TreeNode]) -> Vec<(Key, &'static str)>;

    /// The least and the greatest choice, if there are at least so many and all are numbers.
    fn run_of_numbers(&self, _id: Id, _least: usize) -> Option<[String; 2]> {
        None
    }
}

impl InTree for Solved {
    fn face(&self, node: &TreeNode) -> Result<Face> {
        let (label, colour) = (clipped(&self.label(node.id)?, 80), outcome_colour(self.outcome(node.id)));
        Ok(Face { label, room: LABEL_ROOM, picture: self.picture(node.id)?, colour, footnote: None })
    }

    fn emphases(&self, from: Id, branches: &[Branch]) -> Result<Vec<Emphasis>> {
        let wins = branches.iter().map(|branch| self.judge(from, branch.to) == Judgement::KeepsWin);
        Ok(wins.map(|wins| if wins { Emphasis::Bold } else { Emphasis::Plain }).collect())
    }

    fn plain_colour(&self) -> Colour {
        FAINT
    }

    fn movers(&self, tree: &Plays) -> Vec<String> {
        let columns = tree.nodes.iter().map(|node| node.place.0 as usize + 1).max().unwrap_or(0);
        self.player_names().into_iter().cycle().take(columns).collect()
    }

    fn rule(&self) -> String {
        "A position is won if some move leads to a lost one.".to_owned()
    }

    fn key(&self, nodes: &[TreeNode]) -> Vec<(Key, &'static str)> {
        let occurs = |outcome| nodes.iter().any(|node| self.outcome(node.id) == outcome);
        let shown =
            Outcome::ALL.into_iter().filter(|&outcome| outcome.winning_seat().is_some() || occurs(outcome));
        let mut key = vec![(Key::Heading, "The player to move")];
        key.extend(shown.map(|outcome| (Key::Swatch(outcome_colour(outcome)), outcome.verb())));
        key.push((Key::Drawn(bold_line), "winning move"));
        key
    }
}

impl InTree for Payoffs<'_> {
    fn face(&self, node: &TreeNode) -> Result<Face> {
        let position = clipped(&self.label_of(node.id)?, 80);
        let payoffs = Quantity::listed(&node.totals);
        let (mover, colour) = match node.turn {
            Turn::Over => {
                return Ok(Face {
                    label: payoffs,
                    room: PAYOFF_ROOM,
                    picture: None,
                    colour: PAPER,
                    footnote: None,
                });
            }
            Turn::Chance => ("chance".to_owned(), ACCENT_WASH),
            Turn::Seat(player) => (self.player_names()[player].clone(), WON),
        };
        let picture = self.picture_of(node.id)?;
        let footnote = match (picture.is_some(), node.totals.is_empty()) {
            (true, true) => mover.clone(),
            (true, false) => format!("{mover}: {payoffs}"),
            (false, true) => BLANK.to_owned(),
            (false, false) => payoffs,
        };
        let footnote = Some(footnote);
        let is_named = picture.is_none() && !position.is_empty() && self.is_position(node.id);
        let label = if is_named { format!("{mover} at {position}") } else { mover };
        Ok(Face { label, room: LABEL_ROOM, picture, colour, footnote })
    }

    fn emphases(&self, from: Id, branches: &[Branch]) -> Result<Vec<Emphasis>> {
        let verdicts = self.verdicts(from, branches)?;
        let played = self.played(from)?.map(|branch| branch.key);
        let emphasis = |(branch, verdict): (&Branch, Verdict)| match verdict.is_good {
            true if played == Some(branch.key) => Emphasis::Bold,
            true => Emphasis::Tied,
            false => Emphasis::Plain,
        };
        Ok(branches.iter().zip(verdicts).map(emphasis).collect())
    }

    fn run_of_numbers(&self, id: Id, least: usize) -> Option<[String; 2]> {
        let arena = &self.solved.arena;
        let edges = arena.edges(id as u32);
        if edges.len() < least || !matches!(arena.turn(id as u32), Turn::Seat(_)) {
            return None;
        }
        let numbered = |edge| Some((arena.name(edge).parse::<Fraction>().ok()?, arena.name(edge)));
        let numbers: Vec<_> = edges.iter().map(numbered).collect::<Option<_>>()?;
        Some([numbers.iter().min()?.1.to_owned(), numbers.iter().max()?.1.to_owned()])
    }

    /// A tree of payoffs is read branch by branch, and has few.
    fn plain_colour(&self) -> Colour {
        UNKNOWN
    }

    fn movers(&self, _: &Plays) -> Vec<String> {
        Vec::new()
    }

    fn rule(&self) -> String {
        let players = listed(self.player_names(), "and");
        format!(
            "The numbers are the total payoffs of {players}. Under a node is what best play gives if it is reached."
        )
    }

    fn key(&self, nodes: &[TreeNode]) -> Vec<(Key, &'static str)> {
        let has_link =
            |emphasis| nodes.iter().flat_map(|node| &node.links).any(|link| link.emphasis == emphasis);
        let has_turn = |is_wanted: fn(Turn) -> bool| nodes.iter().any(|node| is_wanted(node.turn));
        let entries = [
            (has_turn(|turn| matches!(turn, Turn::Seat(_))), Key::Swatch(WON), "a player chooses"),
            (has_turn(|turn| turn == Turn::Chance), Key::Swatch(ACCENT_WASH), "chance"),
            (has_turn(|turn| turn == Turn::Over), Key::Swatch(PAPER), "final payoffs"),
            (has_link(Emphasis::Bold), Key::Drawn(bold_line), "chosen"),
            (has_link(Emphasis::Tied), Key::Drawn(tied_line), "just as good"),
            (nodes.iter().any(|node| node.fan.is_some()), Key::Drawn(small_fan), "a range of choices"),
        ];
        entries.into_iter().filter(|entry| entry.0).map(|(_, key, label)| (key, label)).collect()
    }
}

fn bold_line(scene: &mut Scene, (x, y): Point) {
    scene.line([(x - 11.0, y), (x + 11.0, y)], 2.0, ACCENT);
}

/// The sector that stands for a range of choices, from the node's side at `apex`.
pub(super) fn draw_fan(scene: &mut Scene, apex: Point, radius: f64) -> [Point; 2] {
    let on_the_arc = |step: i32| {
        let angle = f64::from(step) * 5.0_f64.to_radians();
        (apex.0 + radius * angle.cos(), apex.1 + radius * angle.sin())
    };
    let outline = Vec::from_iter([apex].into_iter().chain((-6..=6).map(on_the_arc)).chain([apex]));
    scene.add(Shape::Polygon(outline.clone(), FAN));
    scene.line(outline, 1.0, MUTED);
    [on_the_arc(-6), on_the_arc(6)]
}

fn small_fan(scene: &mut Scene, (x, y): Point) {
    draw_fan(scene, (x - 10.0, y), 20.0);
}

fn tied_line(scene: &mut Scene, (x, y): Point) {
    scene.line([(x - 11.0, y), (x + 11.0, y)], 1.0, LOST);
    scene.dot((x, y), 3.0, LOST);
}
