//! What a view can ask of any solved game.

use super::Quantity;
use crate::base::Result;
use crate::contest::Turn;
use crate::game::Id;
use crate::positions::Picture;

/// More than any page holds.
pub(super) const MOST_STARTS: usize = 200_000;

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
    pub odds: Option<Quantity>,
    /// What each seat is paid on the way, before any exchange. Empty if nothing is.
    pub gains: Vec<Quantity>,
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
    pub fn by_player(self, amounts: &[Quantity]) -> Vec<Quantity> {
        (0..amounts.len()).map(|player| amounts[self.player(player)].clone()).collect()
    }
}

/// The judgement on a move. Every view takes it from here.
#[derive(Clone)]
pub(crate) struct Verdict {
    pub name: &'static str,
    /// Whether a hint would offer the move.
    pub is_good: bool,
    /// False for a choice that would be best if a later tie were broken otherwise.
    pub is_mistake: bool,
    /// How much more the best choice pays the mover, if it does.
    pub cost: Option<Quantity>,
}

/// A solved game: its positions, their values, and how it reads.
pub(crate) trait SolvedGame {
    /// The way into the first position.
    fn opening(&self) -> Branch;
    fn turn(&self, id: Id) -> Result<Turn>;
    fn branch_count(&self, id: Id) -> Result<u64>;
    /// In the rules' order.
    fn branches(&self, id: Id) -> Result<Vec<Branch>>;
    fn verdicts(&self, from: Id, branches: &[Branch]) -> Result<Vec<Verdict>>;
    /// The move of best play.
    fn played(&self, id: Id) -> Result<Option<Branch>>;
    fn title(&self) -> &str;
    fn rules_text(&self) -> &str;
    fn player_names(&self) -> Vec<String>;
    /// Empty if there is nothing to say of the position.
    fn label_of(&self, id: Id) -> Result<String>;
    fn picture_of(&self, id: Id) -> Result<Option<Picture>>;
    /// The sentences that give the answer.
    fn answer(&self) -> Vec<String>;

    /// The positions at which a person might choose to begin.
    fn starts(&self) -> Vec<Id>;

    /// A position that is not among those, by its label.
    fn start_called(&self, _label: &str) -> Option<Id> {
        None
    }

    /// What a mistake there throws away, unless it has a cost.
    fn stake(&self, _id: Id) -> &'static str {
        ""
    }

    /// How play has ended there, unless the payoffs tell.
    fn result(&self, _id: Id, _seating: Seating) -> Option<String> {
        None
    }

    /// The expected total of each seat from here on. Empty if nothing is ever paid.
    fn totals(&self, _id: Id) -> Vec<Quantity> {
        Vec::new()
    }

    /// What a move leaves the seats as they were before it, with its gains.
    fn totals_by(&self, branch: &Branch) -> Vec<Quantity> {
        let beyond = Seating::default().after(branch).by_player(&self.totals(branch.to));
        if branch.gains.is_empty() {
            return beyond;
        }
        beyond.iter().zip(&branch.gains).map(|(total, gain)| total.plus(gain)).collect()
    }

    /// False for a later step of a position's turn, which has that position's label and picture.
    fn is_position(&self, _id: Id) -> bool {
        true
    }
}
