//! The race to a target and the subtraction game: one game, counted up or counted down.

use super::steps::{Run, Steps};
use crate::base::error::{Result, debug_as_display};
use crate::base::stored::Version;
use crate::game::outcome::Outcome;
use crate::game::statement::Game;
use crate::game::wording::{Idiom, Names, Wording, naming_options};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

/// What happens to a step that would pass the finish.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Overshoot {
    /// It may not be played.
    #[default]
    Forbidden,
    /// It may be played, and loses at once, under misère too. It leads to no position, so it is
    /// counted in no line of play.
    Loses,
    /// It lands on the finish, so it wins, or loses under misère.
    Wins,
}

/// The rules in terms of the distance left to the finish.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TakeAway {
    version: Version,
    pub game: Counting,
    pub size: u64,
    pub steps: Steps,
    pub misere: bool,
    pub overshoot: Overshoot,
    #[serde(default, skip_serializing_if = "Names::is_empty")]
    names: Names,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Counting {
    Race,
    Subtraction,
}

/// The rules made by [`race`].
#[derive(Clone, PartialEq)]
pub struct Race(pub(crate) TakeAway);

/// The rules made by [`subtraction`].
#[derive(Clone, PartialEq)]
pub struct Subtraction(pub(crate) TakeAway);

/// Two players raise a shared count from 0 by one of `steps`; whoever says `target` wins.
///
/// A position is the last number said, and every number from 0 to `target` is solved.
///
/// ```
/// use backsolve::prelude::*;
/// assert_eq!(race(50, 1..=10).solve()?.losing()?, [6, 17, 28, 39, 50]);
/// assert_eq!(race(50, 1..=10).misere().solve()?.winning_moves(0)?, [5]);
/// # Ok::<(), Error>(())
/// ```
pub fn race(target: u64, steps: impl Into<Steps>) -> Race {
    Race(TakeAway::new(Counting::Race, target, steps.into()))
}

/// Two players take one of `steps` from a heap; whoever empties it wins.
///
/// A position is the heap, and every heap from 0 to `heap` is solved.
///
/// ```
/// use backsolve::prelude::*;
/// let huge = subtraction(u64::MAX, [1, 3, 4]).solve()?;
/// assert_eq!(huge.outcome(7_000_000_000_000_000_002)?, Outcome::Loss);
/// # Ok::<(), Error>(())
/// ```
pub fn subtraction(heap: u64, steps: impl Into<Steps>) -> Subtraction {
    Subtraction(TakeAway::new(Counting::Subtraction, heap, steps.into()))
}

impl TakeAway {
    fn new(game: Counting, size: u64, steps: Steps) -> Self {
        Self {
            version: Version,
            game,
            size,
            steps,
            misere: false,
            overshoot: Overshoot::Forbidden,
            names: Names::default(),
        }
    }

    /// A position's distance from the finish, and equally the position at a distance.
    pub fn mirror(&self, number: u64) -> u64 {
        match self.game {
            Counting::Race => self.size - number,
            Counting::Subtraction => number,
        }
    }

    /// The distances one move leads to, as descending runs, smallest step first.
    pub fn reach<'a>(&self, runs: &'a [Run], distance: u64) -> impl Iterator<Item = Run> + Clone + use<'a> {
        let fitting = &runs[..runs.partition_point(|run| run.0 <= distance)];
        let exact = fitting.last().is_some_and(|run| run.1 >= distance);
        let passes = distance > 0 && runs.last().is_some_and(|run| run.1 > distance);
        let lands = (self.overshoot == Overshoot::Wins && passes && !exact).then_some((0, 0));
        fitting.iter().map(move |run| (distance.saturating_sub(run.1), distance - run.0)).chain(lands)
    }

    /// The smallest step that leads from one distance to another. It may overshoot the finish.
    pub fn step(runs: &[Run], from: u64, to: u64) -> u64 {
        let least = from - to;
        runs.get(runs.partition_point(|run| run.1 < least)).map_or(least, |run| run.0.max(least))
    }

    /// The outcome at a distance from which no move leads to a position.
    pub fn stuck(&self, distance: u64) -> Outcome {
        Outcome::won_if(self.misere && !self.must_overshoot(distance))
    }

    /// Whether a player who can reach no position from here has to overshoot, which loses even under misère.
    fn must_overshoot(&self, distance: u64) -> bool {
        distance > 0 && self.overshoot != Overshoot::Forbidden
    }

    pub fn wording(&self) -> Result<Wording> {
        let idiom = match self.game {
            Counting::Race => {
                let arrival = (self.overshoot == Overshoot::Wins).then_some(["reach", "reaches"]);
                Idiom { verbs: ["say", "says"], arrival, lost_noun: Some("station"), ..Idiom::default() }
            }
            Counting::Subtraction => Idiom { verbs: ["leave", "leaves"], ..Idiom::default() },
        };
        let idiom = Idiom { has_forfeits: self.overshoot == Overshoot::Loses, ..idiom };
        Wording::new(self.title(), self.to_string(), &self.names, idiom)
    }

    pub fn title(&self) -> String {
        if let Some(title) = &self.names.title {
            return title.clone();
        }
        let misere = if self.misere { ", misère" } else { "" };
        match self.game {
            Counting::Race => format!("Race to {}{misere}", self.size),
            Counting::Subtraction => format!("Subtraction from {}{misere}", self.size),
        }
    }

    fn game(&self) -> Game<u64> {
        let runs = self.steps.runs(self.size);
        let shared = Arc::new((self.clone(), runs.clone().unwrap_or_default()));
        let for_ending = shared.clone();
        let moves = move |position| {
            let (rules, runs) = &*shared;
            let (race, size) = (rules.game == Counting::Race, rules.size);
            let reach: Vec<Run> = rules.reach(runs, rules.mirror(position)).collect();
            let distances = reach.into_iter().flat_map(|(low, high)| (low..=high).rev());
            distances.map(move |distance| if race { size - distance } else { distance })
        };
        let ending = move |position, misere: bool| {
            let (rules, runs) = &*for_ending;
            let distance = rules.mirror(position);
            let is_stuck = rules.reach(runs, distance).next().is_none();
            is_stuck.then(|| Outcome::won_if(misere && !rules.must_overshoot(distance)))
        };
        let size = self.size;
        let game = Game::new(self.mirror(size), moves)
            .with_own_ending(ending)
            .with_own_starts(u128::from(size) + 1, move || 0..=size)
            .with_names(&self.names, self.title());
        match runs {
            Err(fault) => game.faulty(fault.to_string()),
            Ok(_) if self.misere => game.misere(),
            Ok(_) => game,
        }
    }
}

impl fmt::Display for TakeAway {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(sentence) = &self.names.rules {
            return f.write_str(sentence);
        }
        let Self { size, steps, .. } = self;
        let result = if self.misere { "loses" } else { "wins" };
        match (self.game, self.overshoot) {
            (Counting::Race, overshoot) => {
                write!(f, "Two players raise a shared count from 0 by {steps} each turn")?;
                match overshoot {
                    Overshoot::Forbidden => write!(f, ", never past {size}; whoever says {size} {result}")?,
                    Overshoot::Loses => {
                        write!(f, "; whoever says {size} {result}, and whoever passes it loses")?
                    }
                    Overshoot::Wins => write!(f, "; whoever reaches or passes {size} {result}")?,
                }
            }
            (Counting::Subtraction, overshoot) => {
                write!(
                    f,
                    "Two players take {steps} each turn from a heap of {size}; whoever empties it {result}"
                )?;
                match overshoot {
                    Overshoot::Forbidden => {}
                    Overshoot::Loses => f.write_str(", and whoever asks for more than is left loses")?,
                    Overshoot::Wins => f.write_str(", even by asking for more than is left")?,
                }
            }
        }
        let can_stick =
            self.overshoot == Overshoot::Forbidden && steps.runs(0).is_ok_and(|runs| runs[0].0 > 1);
        match (can_stick, self.misere) {
            (false, _) => f.write_str("."),
            (true, false) => f.write_str(", and a player with no move loses."),
            (true, true) => f.write_str(", and a player with no move wins."),
        }
    }
}

macro_rules! take_away_options {
    ($name:ident) => {
        impl $name {
            /// Whoever reaches the finish loses, and a player with no move wins.
            #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
            pub fn misere(&self) -> Self {
                Self(TakeAway { misere: true, ..self.0.clone() })
            }

            /// What happens to a step that would pass the finish. By default it is forbidden.
            #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
            pub fn overshoot(&self, overshoot: Overshoot) -> Self {
                Self(TakeAway { overshoot, ..self.0.clone() })
            }

            naming_options!(0.names);

            /// The same rules as a general [`Game`], which the plain engine solves move by move.
            #[must_use]
            pub fn game(&self) -> Game<u64> {
                self.0.game()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        debug_as_display!($name);

        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.0.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let rules = TakeAway::deserialize(deserializer)?;
                if rules.game != Counting::$name {
                    return Err(serde::de::Error::custom(format!(
                        "These are the rules of a {0:?}; load them as a {0:?}",
                        rules.game
                    )));
                }
                Ok(Self(rules))
            }
        }
    };
}

take_away_options!(Race);
take_away_options!(Subtraction);
