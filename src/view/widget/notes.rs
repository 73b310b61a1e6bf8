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

/// What is said when play stops.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Farewell {
    result: &'static str,
    /// Follows the result if no person's move drew a remark.
    faultless: &'static str,
}

impl Farewell {
    const OVER: &str = "The game is over: {totals}.";
    pub const PAID: Self = Self { result: Self::OVER, faultless: "Nothing you chose cost you anything." };
    pub const ALL_PAID: Self = Self { result: Self::OVER, faultless: "Nobody made a mistake." };

    /// For someone who plays the machine.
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

    /// For people who play each other.
    pub fn between_people(outcome: Outcome) -> Self {
        let result = if outcome.winning_seat().is_some() {
            "The winner is {winner}."
        } else {
            Self::of(outcome).result
        };
        Self { result, faultless: if outcome == Outcome::Unknown { "" } else { "Nobody made a mistake." } }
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
    /// Why play stops, if that may not be plain.
    pub reason: &'static str,
    /// Where play stops: one for a lone person in each seat, and last one for several people.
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
    /// What it gives the mover: an expected total from this move on, or a word such as "wins".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worth: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Figure>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gains: Vec<Figure>,
}

/// The verdict on a choice that only the breaking of a later tie made costly.
const EXCUSED: &str = "excused";

/// What is said afterwards of a move with each of these verdicts.
pub(super) const REMARKS: [(&str, &str); 3] = [
    ("blunder", "Move {number} threw away the {stake}: {who} {made}, when {who} could {good}."),
    ("worse", "Move {number} cost {cost}: {who} {made}, when {who} could {good}."),
    (
        EXCUSED,
        "Move {number} was no mistake: {who} {made}, which cost {cost} only by the way a later tie is broken.",
    ),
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
        Self {
            verdict: if verdict.cost.is_some() && !verdict.is_mistake { EXCUSED } else { verdict.name },
            is_good: verdict.is_good,
            commentary: game.commentary(from, branch.to),
            cost: verdict.cost.as_ref().map(Figure::new),
            worth: if let Actor::Seat(seat) = mover { Some(game.worth(branch, seat)) } else { None },
            ..Self::bare(branch)
        }
    }
}
