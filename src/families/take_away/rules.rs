//! The race to a target and the subtraction game: one game, counted up or counted down.

use super::{Heaps, Run, Steps};
use crate::base::{Result, Version};
use crate::families::family::{Family, Names, family};
use crate::game::{Codec, Game, Outcome, Solution};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What happens to a step that would pass the finish.
///
/// ```
/// # use backsolve::prelude::*;
/// assert_eq!(race(3, [5]).overshoot(Overshoot::Wins).solve()?.winning_moves(0)?, [3]);
/// # Ok::<(), Error>(())
/// ```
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
pub(super) struct TakeAway {
    pub version: Version,
    pub game: Counting,
    pub size: u64,
    pub steps: Steps,
    pub misere: bool,
    pub overshoot: Overshoot,
    #[serde(default, skip_serializing_if = "Names::is_empty")]
    pub names: Names,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Counting {
    Race,
    Subtraction,
}

/// The rules made by [`race`].
///
/// ```
/// # use backsolve::prelude::*;
/// let rules: Race = race(21, 1..=3);
/// assert_eq!(rules.solve()?.winning_moves(0)?, [1]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq, Serialize)]
#[serde(transparent)]
#[must_use = "an option makes a changed copy, and leaves these rules as they were"]
pub struct Race(TakeAway);

/// The rules made by [`subtraction`].
///
/// ```
/// # use backsolve::prelude::*;
/// let rules: Subtraction = subtraction(21, 1..=3);
/// assert_eq!(rules.solve()?.winning_moves(21)?, [20]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq, Serialize)]
#[serde(transparent)]
#[must_use = "an option makes a changed copy, and leaves these rules as they were"]
pub struct Subtraction(TakeAway);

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
        let game = self
            .dressed(&Game::new(self.mirror(size), moves))
            .with_own_ending(ending)
            .with_own_starts(u128::from(size) + 1, move || 0..=size);
        if let Err(fault) = runs { game.faulty(fault.to_string()) } else { game }
    }
}

/// The example is a game of size 21 with steps of 1 to 3.
macro_rules! take_away_options {
    ($name:ident, $example:literal, $claim:literal) => {
        family!($name.0, $example, $claim);

        impl $name {
            /// Whoever reaches the finish loses, and a player with no move wins.
            ///
            /// ```
            /// # use backsolve::prelude::*;
            #[doc = concat!("let rules = ", $example, ";")]
            /// assert!(rules.misere().solve()?.to_string().contains("the second player wins"));
            /// # Ok::<(), Error>(())
            /// ```
            pub fn misere(&self) -> Self {
                self.with(|rules| rules.0.misere = true)
            }

            /// What happens to a step that would pass the finish. By default it is forbidden.
            ///
            /// ```
            /// # use backsolve::prelude::*;
            #[doc = concat!("let rules = ", $example, ";")]
            /// assert!(rules.overshoot(Overshoot::Loses).to_string().ends_with("loses."));
            /// # Ok::<(), Error>(())
            /// ```
            pub fn overshoot(&self, overshoot: Overshoot) -> Self {
                self.with(|rules| rules.0.overshoot = overshoot)
            }

            /// Solves every position from 0 to the game's size.
            ///
            /// ```
            /// # use backsolve::prelude::*;
            #[doc = concat!("let rules = ", $example, ";")]
            /// assert_eq!(rules.solve()?.losing()?.len(), 6);
            /// # Ok::<(), Error>(())
            /// ```
            ///
            /// # Errors
            /// If there are no steps or one is 0, or the game is too large and no period is found.
            pub fn solve(&self) -> Result<Solution<u64>> {
                self.0.solution(Heaps::solve(&self.0)?, Codec::NUMBER, &["position"])
            }

            /// The same rules as a general [`Game`], which the plain engine solves move by move.
            ///
            /// ```
            /// # use backsolve::prelude::*;
            #[doc = concat!("let rules = ", $example, ";")]
            /// assert_eq!(rules.game().solve()?.losing()?, rules.solve()?.losing()?);
            /// # Ok::<(), Error>(())
            /// ```
            pub fn game(&self) -> Game<u64> {
                self.0.game()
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

take_away_options!(Race, "race(21, 1..=3)", "4 divides t - n");
take_away_options!(Subtraction, "subtraction(21, 1..=3)", "4 divides n");
