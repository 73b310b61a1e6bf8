//! What every engine answers, about positions that are only ids.

use super::{Outcome, SumOfHeaps, Voice, Wording};
use crate::base::{Error, Result, error, grouped};
use crate::positions::{Numbered, Value};
use crate::sequence::proofs::Claim;

/// Wide enough for the built-in games to use the position itself, with no table.
pub(crate) type Id = u128;

/// The longest list of positions that a query returns.
pub(crate) const MOST_LISTED: usize = 20_000_000;

/// How long a won or lost game lasts with best play.
#[derive(Clone, Copy)]
pub(crate) struct Remoteness {
    pub moves: u64,
    /// False if play beyond a cut-off might end sooner.
    pub exact: bool,
}

impl Remoteness {
    pub fn exactly(moves: u64) -> Option<Self> {
        Some(Self { moves, exact: true })
    }
}

/// The work of counting plays.
#[derive(Default)]
pub(crate) struct Effort {
    pub positions: f64,
    pub moves: f64,
    /// The total length of all the counts that are added.
    pub bits_added: f64,
}

/// A frontier that is known without a look at every position.
pub(crate) struct Edges<'a> {
    /// It has at least this many columns before the grid's edge cuts one off.
    pub least_columns: u64,
    /// For each column from 1, the greatest second number that wins, or `None` if that is at the edge.
    pub heights: Box<dyn Iterator<Item = Option<u64>> + 'a>,
}

/// A solved game. The methods with a default are shortcuts and extras, which an engine gives if it has them.
pub(crate) trait Engine: Voice + Send + Sync {
    fn start(&self) -> Id;
    /// Whether queries answer for `id`: a start, or reached from one.
    fn contains(&self, id: Id) -> bool;
    /// How many `rows` there are.
    fn positions(&self) -> u128;
    /// The positions of the table, in its order.
    fn rows(&self) -> Result<Box<dyn Iterator<Item = Id> + '_>>;
    fn value(&self, id: Id) -> Result<Value>;
    fn outcome(&self, id: Id) -> Outcome;
    /// Each distinct move once, in the rules' order.
    fn moves(&self, id: Id) -> Result<Vec<Id>>;
    /// `None` for a draw or an unknown.
    fn remoteness(&self, id: Id) -> Result<Option<Remoteness>>;
    /// Never asked under misère.
    fn normal_grundy(&self, id: Id) -> Result<u64>;

    /// How many `moves` there are. An engine that can tell without listing them does so.
    fn move_count(&self, id: Id) -> Result<u64> {
        Ok(self.moves(id)?.len() as u64)
    }

    fn can_move(&self, from: Id, to: Id) -> Result<bool> {
        Ok(self.moves(from)?.contains(&to))
    }

    /// The winning moves in the rules' order.
    fn winning_moves_as_listed(&self, id: Id) -> Result<Vec<Id>> {
        let mut moves = self.moves(id)?;
        moves.retain(|&next| self.outcome(next) == Outcome::Loss);
        Ok(moves)
    }

    /// The least that counting every play from `id` takes, as far as can be told beforehand.
    fn least_effort(&self, _id: Id) -> Effort {
        Effort::default()
    }

    /// The work of finding the winning moves of every row, where it can far exceed the rows' number.
    fn table_work(&self) -> u128 {
        0
    }

    /// Whether `id` was reached but, being outside `within`, not explored.
    fn is_outside(&self, _id: Id) -> bool {
        false
    }

    /// Puts `ids` in the order of `rows`.
    fn sort(&self, ids: &mut [Id]) -> Result<()> {
        ids.sort_unstable();
        Ok(())
    }

    /// In the order of `rows`.
    fn winning_moves(&self, id: Id) -> Result<Vec<Id>> {
        if self.outcome(id) != Outcome::Win {
            return Ok(Vec::new());
        }
        let mut moves = self.winning_moves_as_listed(id)?;
        self.sort(&mut moves)?;
        Ok(moves)
    }

    /// In the order of `rows`.
    fn losing(&self) -> Result<Vec<Id>>;

    /// Whether a game may begin at `id`.
    fn can_begin_at(&self, id: Id) -> bool {
        id == self.start()
    }

    /// No play from `id` has fewer moves than this.
    fn shortest_play(&self, _id: Id) -> u64 {
        0
    }

    /// The positions that the ids stand for, if an id is not the position itself.
    fn numbered(&self) -> Option<&dyn Numbered> {
        None
    }

    /// The heaps that the ids stand for, if a position is a sum of heaps. A single heap is its own id.
    fn as_heaps(&self) -> Option<&dyn SumOfHeaps> {
        None
    }

    /// False for a position that is too large for its remoteness to be found.
    fn can_be_timed(&self, _id: Id) -> bool {
        true
    }

    /// The least and the greatest corner, if the rows are all the [`pack`]ed pairs of a rectangle.
    fn rectangle(&self) -> Option<[[u64; 2]; 2]> {
        None
    }

    /// Whether play can reach positions that were not explored.
    fn is_cut_off(&self) -> bool {
        false
    }

    fn has_unknowns(&self) -> bool {
        false
    }

    /// The index of a position's term in a sequence, if that is not the position itself.
    fn term_index(&self, _id: Id) -> Option<u64> {
        None
    }

    fn edges(&self) -> Option<Edges<'_>> {
        None
    }

    /// A certificate of the outcomes at every size, which has yet to be verified. It is an error if
    /// there must be one, but it is too long to find.
    fn outcome_claim(&self, _wording: &Wording) -> Result<Option<Claim>> {
        Ok(None)
    }

    /// The same for the Grundy values.
    fn grundy_claim(&self) -> Result<Option<Claim>> {
        Ok(None)
    }
}

/// Collects `ids`, unless there are too many `things` to list. They are counted first, which takes no memory.
pub(crate) fn listing(ids: impl Iterator<Item = Id> + Clone, things: &str) -> Result<Vec<Id>> {
    let few: Vec<Id> = ids.clone().take(1024).collect();
    if few.len() < 1024 {
        return Ok(few);
    }
    if ids.clone().nth(MOST_LISTED).is_some() {
        return Err(too_many(things));
    }
    Ok(ids.collect())
}

pub(crate) fn too_many(things: &str) -> Error {
    error!(
        "There are more than {} {things}, too many to list; solve a smaller game, or ask about single positions.",
        grouped(MOST_LISTED)
    )
}

pub(crate) fn pack((x, y): (u64, u64)) -> Id {
    Id::from(x) << 64 | Id::from(y)
}

pub(crate) fn unpack(id: Id) -> (u64, u64) {
    ((id >> 64) as u64, id as u64)
}
