//! The three parts of a solved game: its positions, their values, and how it reads.

use super::amount::Amount;
use crate::base::error::{Error, Result};
use crate::game::engine::Id;
use crate::game::outcome::Outcome;
use crate::game::wording::Idiom;
use crate::positions::picture::Picture;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Turn {
    Seat(usize),
    Chance,
    /// The game has ended, or is not explored from here.
    Over,
}

/// One move from a position.
#[derive(Clone, Default)]
pub(crate) struct Branch {
    /// Tells it from the position's other moves, which may lead to the same place.
    pub key: Id,
    pub to: Id,
    /// Whether the first two players exchange seats.
    pub swaps: bool,
    pub name: Option<String>,
    /// Its probability, if chance makes it.
    pub odds: Option<Amount>,
    /// What each seat is paid on the way, before any exchange. Empty if nothing is.
    pub gains: Vec<Amount>,
}

/// Which player is in which seat.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Seating {
    is_swapped: bool,
}

impl Seating {
    pub fn after(self, branch: &Branch) -> Self {
        Self { is_swapped: self.is_swapped != branch.swaps }
    }

    /// The player in a seat, which is also the seat of that player.
    pub fn player(self, seat: usize) -> usize {
        if self.is_swapped && seat < 2 { 1 - seat } else { seat }
    }

    /// Amounts that are listed by seat, listed by player.
    pub fn by_player(self, amounts: &[Amount]) -> Vec<Amount> {
        (0..amounts.len()).map(|player| amounts[self.player(player)].clone()).collect()
    }
}

pub(crate) enum Worth {
    /// For seat 0.
    Outcome(Outcome),
    /// The expected total of each seat, from here on.
    Payoffs(Vec<Amount>),
}

/// The judgement on a move. Every view takes it from here.
#[derive(Clone)]
pub(crate) enum Verdict {
    KeepsWin,
    KeepsDraw,
    AlreadyLost,
    /// It is known to make the mover's outcome worse.
    Blunder,
    /// Whether it does depends on positions beyond a cut-off.
    Unknown,
    /// No choice pays the mover more.
    Best,
    /// The best choice pays the mover this much more.
    Costs(Amount),
    /// Nobody chooses it.
    Luck,
}

impl Verdict {
    pub fn name(&self) -> &'static str {
        match self {
            Self::KeepsWin => "keeps the win",
            Self::KeepsDraw => "keeps the draw",
            Self::AlreadyLost => "already lost",
            Self::Blunder => "blunder",
            Self::Unknown => "unknown",
            Self::Best => "best",
            Self::Costs(_) => "worse",
            Self::Luck => "chance",
        }
    }

    /// Whether a hint would offer the move.
    pub fn is_good(&self) -> bool {
        matches!(self, Self::KeepsWin | Self::KeepsDraw | Self::Best)
    }
}

pub(crate) trait Positions {
    /// The way into the first position.
    fn opening(&self) -> Branch;
    fn turn(&self, id: Id) -> Result<Turn>;
    fn branch_count(&self, id: Id) -> Result<u64>;
    /// In the rules' order.
    fn branches(&self, id: Id) -> Result<Vec<Branch>>;
    /// The positions that a view of the whole game shows, if there are at most `most`.
    fn shown_rows(&self, most: usize, subject: &str) -> Result<Vec<Id>>;
    /// The error for a game that a page cannot hold, where `most` of its ids would fit.
    fn too_large_to_play(&self, most: usize) -> Error;
    /// Where a position lies on a line or a grid, if it has a place on one.
    fn point(&self, id: Id) -> Option<Vec<i128>>;
}

pub(crate) trait Values {
    fn worth(&self, id: Id) -> Result<Worth>;
    /// What a move leaves the seats as they were before it, with its gains.
    fn prospects(&self, branch: &Branch) -> Result<Worth>;
    fn verdicts(&self, from: Id, branches: &[Branch]) -> Result<Vec<Verdict>>;
    /// The move of best play.
    fn played(&self, id: Id) -> Result<Option<Branch>>;
}

pub(crate) trait Reading {
    fn title(&self) -> String;
    fn rules_text(&self) -> String;
    fn player_names(&self) -> Vec<String>;
    fn has_named_players(&self) -> bool;
    fn idiom(&self) -> Idiom;
    fn axis_titles(&self) -> [String; 2];
    /// Empty if there is nothing to say of the position.
    fn label_of(&self, id: Id) -> Result<String>;
    fn picture_of(&self, id: Id) -> Result<Option<Picture>>;
    /// False for a later step of a position's turn, which has that position's label and picture.
    fn is_position(&self, id: Id) -> bool;
    /// For a game that is watched: what a move does, with `{mover}` and `{other}` for the players.
    fn commentary(&self, from: Id, to: Id) -> Option<String>;
    /// A sentence on what the first player may do.
    fn openings_in_words(&self) -> Result<Option<String>>;
    /// The sentences that give the answer.
    fn answer(&self) -> Vec<String>;
}

pub(crate) trait SolvedGame: Positions + Values + Reading {}

impl<Game: Positions + Values + Reading> SolvedGame for Game {}
