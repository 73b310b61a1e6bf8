//! What the script is told of a position and of a move. Equal notes are stored once.
//!
//! A word in braces is a gap that the script fills. Users' text reaches a sentence only through a gap.

use super::OnPage;
use crate::base::Result;
use crate::contest::arena::Turn;
use crate::game::{Id, Outcome};
use crate::view::seam::{Branch, Quantity, Verdict};
use serde::Serialize;

/// An amount as the script adds it up, and as a person reads it.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Figure(String, String);

impl Figure {
    fn new(amount: &Quantity) -> Self {
        Self(amount.number.to_string(), amount.to_string())
    }

    pub fn all(amounts: &[Quantity]) -> Vec<Self> {
        amounts.iter().map(Self::new).collect()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Actor {
    Chance,
    #[default]
    Nobody,
    #[serde(untagged)]
    Seat(usize),
}

impl From<Turn> for Actor {
    fn from(turn: Turn) -> Self {
        match turn {
            Turn::Seat(seat) => Self::Seat(seat),
            Turn::Chance => Self::Chance,
            Turn::Over => Self::Nobody,
        }
    }
}

/// How a worth is shown, once it is no secret.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Badge {
    /// The class that gives it its colour.
    pub tone: &'static str,
    pub badge: String,
    pub meaning: String,
}

impl Badge {
    pub fn of(outcome: Outcome) -> Self {
        let meaning = match outcome {
            Outcome::Win | Outcome::Loss => format!("the player to move {}", outcome.verb()),
            Outcome::Draw => "a draw".to_owned(),
            Outcome::Unknown => "unknown".to_owned(),
        };
        Self { tone: outcome.name(), badge: outcome.letter().into(), meaning }
    }
}

/// What the player in one seat is told when play stops.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Farewell {
    result: &'static str,
    /// Follows the result if none of that player's moves drew a remark.
    faultless: &'static str,
}

impl Farewell {
    pub const PAID: Self =
        Self { result: "The game is over: {totals}.", faultless: "Nothing you chose cost you anything." };

    pub fn of(outcome: Outcome) -> Self {
        let (result, faultless) = match outcome {
            Outcome::Win => ("You win!", ""),
            Outcome::Loss => {
                ("The machine wins.", "No move of yours was to blame: this side was lost from the start.")
            }
            Outcome::Draw => ("It is a tie.", "You made no mistake."),
            Outcome::Unknown => ("Play has left the part of the game that was solved.", ""),
        };
        Self { result, faultless }
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PositionNote {
    pub mover: Actor,
    pub is_position: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<Badge>,
    /// The seat that wins with best play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<usize>,
    pub hint: &'static str,
    /// Describes the position to someone who picks it.
    pub detail: &'static str,
    /// One for each seat, where play stops.
    pub endings: Vec<Farewell>,
    /// What each seat is paid, where play stops.
    pub payoffs: Vec<Figure>,
}

impl PositionNote {
    pub fn new(game: &dyn OnPage, id: Id) -> Result<Self> {
        let turn = game.turn(id)?;
        let mut note = Self { mover: turn.into(), is_position: game.is_position(id), ..Self::default() };
        game.appraise(id, &mut note);
        Ok(note)
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct MoveNote {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub swaps: bool,
    /// Its name picks the remark on the move, if there is one.
    pub verdict: &'static str,
    pub is_good: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commentary: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub odds: Option<Figure>,
    /// The mover's expected total from this move on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worth: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Figure>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gains: Vec<Figure>,
}

/// What is said afterwards of a move with each of these verdicts.
pub(super) const REMARKS: [(&str, &str); 3] = [
    ("blunder", "Move {number} threw away the {stake}: you {made}, when you could {good}."),
    ("unknown", "Move {number} cannot be judged, because of the cut-off."),
    ("worse", "Move {number} cost you {cost} in expectation: you {made}, when you could {good}."),
];

impl MoveNote {
    /// What the move does, with no judgement.
    pub fn bare(branch: &Branch) -> Self {
        Self {
            name: branch.name.clone(),
            swaps: branch.swaps,
            odds: branch.odds.as_ref().map(|odds| Figure(odds.number.to_string(), odds.as_odds())),
            gains: Figure::all(&branch.gains),
            ..Self::default()
        }
    }

    pub fn new(game: &dyn OnPage, from: Id, mover: Actor, branch: &Branch, verdict: Verdict) -> Self {
        let worth = |seat| game.totals_by(branch).get(seat).map(Quantity::to_string);
        Self {
            verdict: verdict.name,
            is_good: verdict.is_good,
            commentary: game.commentary(from, branch.to),
            cost: verdict.cost.as_ref().map(Figure::new),
            worth: if let Actor::Seat(seat) = mover { worth(seat) } else { None },
            ..Self::bare(branch)
        }
    }
}
