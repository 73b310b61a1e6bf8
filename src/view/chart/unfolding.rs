//! Laying out the plays from the start as a tree, one branch a row.

use super::InTree;
use crate::base::{Result, bail, joined};
use crate::contest::Turn;
use crate::game::Id;
use crate::view::seam::{Branch, Quantity, Seating};

pub(crate) const MOST_LEAVES: usize = 120;
const MOST_NODES: usize = 400;
const MOST_DEPTH: u64 = 120;
/// Unless a depth is asked for, a tree is drawn whole up to the first of these, and otherwise cut at the second.
const DEEPEST_WHOLE: u64 = 24;
const USUAL_CUT: u64 = 10;
/// A tree with more branches than the first of these has fans, wherever a choice is among so many numbers as the second.
const MOST_LEAVES_UNFANNED: usize = 40;
const LEAST_IN_A_FAN: usize = 5;
pub(crate) const REPEATS: &str =
    " A line stops where it comes back to a position, whose value is that of the whole cycle.";

/// A position as one line of play meets it.
pub(crate) struct TreeNode {
    pub id: Id,
    /// A player, not a seat.
    pub turn: Turn,
    /// The expected payoffs by player, with what was gained on the way here.
    pub totals: Vec<Quantity>,
    pub links: Vec<Limb>,
    /// The move that leads here, in words.
    pub reached_by: Option<String>,
    /// It has moves that are left out.
    pub goes_on: bool,
    /// Its first and last choice, if only the one played is drawn of a run of numbers.
    pub fan: Option<[String; 2]>,
    /// Its column and row.
    pub place: (f64, f64),
}

pub(crate) struct Limb {
    /// The index of a node.
    pub to: usize,
    pub branch: Branch,
    pub emphasis: Emphasis,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Emphasis {
    Plain,
    /// As good as the choice that is played.
    Tied,
    /// A winning move, or the choice that is played.
    Bold,
}

/// Who sits where, and what each player has gained, after some moves.
#[derive(Clone, Default)]
pub(super) struct History {
    seating: Seating,
    gains: Vec<Quantity>,
    /// The positions on the way, each with the player in its first seat.
    passed: Vec<(Id, usize)>,
}

impl History {
    fn after(&self, branch: &Branch) -> Self {
        Self {
            seating: self.seating.after(branch),
            gains: self.with_gains(&branch.gains),
            passed: self.passed.clone(),
        }
    }

    /// Each player's gains so far, plus these amounts for the seats.
    fn with_gains(&self, by_seat: &[Quantity]) -> Vec<Quantity> {
        let further = self.seating.by_player(by_seat);
        if self.gains.is_empty() || further.is_empty() {
            return [self.gains.as_slice(), &further].concat();
        }
        self.gains.iter().zip(&further).map(|(gain, more)| gain.plus(more)).collect()
    }
}

impl TreeNode {
    pub(super) fn new(game: &dyn InTree, id: Id, history: &History) -> Result<Self> {
        let turn = match game.turn(id)? {
            Turn::Seat(seat) => Turn::Seat(history.seating.player(seat)),
            other => other,
        };
        let totals = history.with_gains(&game.totals(id));
        Ok(Self {
            id,
            turn,
            totals,
            links: Vec::new(),
            reached_by: None,
            goes_on: false,
            fan: None,
            place: (0.0, 0.0),
        })
    }
}

/// A move's name, with its odds.
fn in_words(branch: &Branch) -> Option<String> {
    let odds = branch.odds.as_ref().map(Quantity::as_odds);
    let parts: Vec<&String> = branch.name.iter().chain(&odds).collect();
    (!parts.is_empty()).then(|| joined(parts, ": "))
}

#[derive(Default)]
pub(crate) struct Plays {
    /// Each comes after all that it leads to, so the start is last.
    pub nodes: Vec<TreeNode>,
    pub depth: u64,
    /// Whether play goes on past that depth.
    pub is_cut: bool,
    /// Whether a line stops because it has come back to a position.
    pub has_repeats: bool,
    pub has_fans: bool,
    stops_at_repeats: bool,
    leaves: usize,
}

impl Plays {
    /// As textbooks draw it: whole if that is small, and otherwise with fans.
    pub fn for_a_figure(game: &dyn InTree) -> Result<Self> {
        match Self::as_deep_as_fits(game) {
            Ok(whole) if !whole.is_cut && whole.leaves <= MOST_LEAVES_UNFANNED => Ok(whole),
            _ => Self::grown(&Grower { fans: true, ..Grower::of(game) }),
        }
    }

    pub fn as_deep_as_fits(game: &dyn InTree) -> Result<Self> {
        Self::grown(&Grower::of(game))
    }

    fn grown(unfolding: &Grower) -> Result<Self> {
        let mut tree = unfolding.until_repeats(DEEPEST_WHOLE)?;
        if tree.is_cut && tree.depth > USUAL_CUT {
            tree = unfolding.until_repeats(USUAL_CUT)?;
        }
        if tree.is_cut && tree.depth == 0 {
            bail!(
                "The first move has more than {MOST_LEAVES} branches, the limit for a tree; use moves_table for this game."
            );
        }
        Ok(tree)
    }

    /// How much of the game this is.
    pub fn extent(&self) -> String {
        match self.depth {
            _ if !self.is_cut && self.has_repeats => "every play, until it repeats".to_owned(),
            _ if !self.is_cut && self.has_fans => "the line of best play".to_owned(),
            _ if !self.is_cut => "the whole tree".to_owned(),
            0 => "the start".to_owned(),
            1 => "the first move".to_owned(),
            depth => format!("the first {depth} moves"),
        }
    }
}

pub(crate) struct Grower<'a> {
    pub game: &'a dyn InTree,
    /// The player of whose moves only the best is drawn.
    pub follower: Option<usize>,
    /// Whether a choice among many numbers is drawn as a fan.
    pub fans: bool,
}

impl<'a> Grower<'a> {
    pub fn of(game: &'a dyn InTree) -> Self {
        Self { game, follower: None, fans: false }
    }

    /// The deepest tree, up to `most` moves, that is small enough to read.
    pub fn deepest(&self, most: u64) -> Result<Plays> {
        self.unfold(most, false)
    }

    /// The same, but no line goes round a cycle.
    pub fn until_repeats(&self, most: u64) -> Result<Plays> {
        self.unfold(most, true)
    }

    fn unfold(&self, most: u64, stops_at_repeats: bool) -> Result<Plays> {
        let opening = self.game.opening();
        let history = History::default().after(&opening);
        let mut deepest = Plays::default();
        for depth in 0..=most.min(MOST_DEPTH) {
            let mut tree = Plays { depth, stops_at_repeats, ..Plays::default() };
            if self.grow(&mut tree, opening.to, &history, 0)?.is_none() {
                break;
            }
            deepest = tree;
            if !deepest.is_cut {
                break;
            }
        }
        Ok(deepest)
    }

    /// Adds the plays from `id`, and returns its index. `None` once the tree is too large.
    fn grow(&self, tree: &mut Plays, id: Id, history: &History, depth: u64) -> Result<Option<usize>> {
        let game = self.game;
        let mut node = TreeNode::new(game, id, history)?;
        let visit = (id, history.seating.player(0));
        let is_repeat = tree.stops_at_repeats && history.passed.contains(&visit);
        let mut history = history.clone();
        history.passed.push(visit);
        let branches = if is_repeat {
            node.goes_on = true;
            tree.has_repeats = true;
            Vec::new()
        } else if depth == tree.depth {
            node.goes_on = node.turn != Turn::Over;
            tree.is_cut |= node.goes_on;
            Vec::new()
        } else if self.follower.is_some_and(|follower| node.turn == Turn::Seat(follower)) {
            Vec::from_iter(game.played(id)?)
        } else if self.fans
            && let Some(ends) = game.run_of_numbers(id, LEAST_IN_A_FAN)
        {
            node.fan = Some(ends);
            tree.has_fans = true;
            Vec::from_iter(game.played(id)?)
        } else if game.branch_count(id)? > MOST_LEAVES as u64 {
            return Ok(None);
        } else {
            game.branches(id)?
        };
        let emphases = game.emphases(id, &branches)?;
        for (branch, emphasis) in branches.into_iter().zip(emphases) {
            let Some(child) = self.grow(tree, branch.to, &history.after(&branch), depth + 1)? else {
                return Ok(None);
            };
            tree.nodes[child].reached_by = in_words(&branch);
            node.links.push(Limb { to: child, branch, emphasis });
        }
        let row = match node.links.first().zip(node.links.last()) {
            Some((first, last)) => (tree.nodes[first.to].place.1 + tree.nodes[last.to].place.1) / 2.0,
            None => {
                tree.leaves += 1;
                (tree.leaves - 1) as f64
            }
        };
        tree.nodes.push(TreeNode { place: (depth as f64, row), ..node });
        Ok((tree.leaves <= MOST_LEAVES && tree.nodes.len() <= MOST_NODES).then(|| tree.nodes.len() - 1))
    }
}
