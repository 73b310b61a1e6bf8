//! The Game of Attrition, from FiveThirtyEight's Riddler column (puzzle by Keith Wynroe).

use crate::base::error::{Result, bail, debug_as_display};
use crate::base::host::heed_stop;
use crate::base::stored::Version;
use crate::game::statement::Game;
use crate::game::wording::{Idiom, Names, Wording, naming_options};
use serde::{Deserialize, Serialize};
use std::fmt;

const PLAYER_AXIS: &str = "Starting 'Power Points'";

/// The rules made by [`attrition`].
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attrition {
    version: Version,
    game: Name,
    pub(crate) a: u64,
    pub(crate) b: u64,
    pub(crate) multiplier: u64,
    #[serde(default, skip_serializing_if = "Names::is_empty")]
    names: Names,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Name {
    Attrition,
}

/// In turn, A first, each player takes their own number of power points from the other's; whoever
/// falls to zero or below has lost.
///
/// A position is (the mover's points, the other's). Every start from (1, 1) to (`a`, `b`) is solved.
///
/// ```
/// use backsolve::prelude::*;
/// let duel = attrition(99, 99).solve()?;
/// assert_eq!(duel.best_line((5, 7))?, [(5, 7), (2, 5), (3, 2), (0, 3)]);
/// assert_eq!(duel.frontier()?.terms()[..5], [1, 3, 4, 6, 8]);
/// # Ok::<(), Error>(())
/// ```
pub fn attrition(a: u64, b: u64) -> Attrition {
    Attrition { version: Version, game: Name::Attrition, a, b, multiplier: 1, names: Names::default() }
}

impl Attrition {
    /// Makes each attack `multiplier` times the attacker's points.
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn multiplier(&self, multiplier: u64) -> Self {
        Self { multiplier, ..self.clone() }
    }

    naming_options!(names);

    /// The same rules as a general [`Game`], which the plain engine solves move by move. Its table
    /// holds every position reached, not only the starts.
    #[must_use]
    pub fn game(&self) -> Game<(u64, u64)> {
        let rules = self.clone();
        let game = Game::new((self.a, self.b), move |position| rules.attack(position));
        if let Err(fault) = self.check() {
            return game.faulty(fault.to_string());
        }
        let Self { a: most_a, b: most_b, .. } = *self;
        let grid = move || (1..=most_a).flat_map(move |a| (1..=most_b).map(move |b| (a, b)));
        let count = u128::from(most_a) * u128::from(most_b);
        game.with_own_starts(count, grid).columns(["a", "b"]).with_names(&self.names, self.title()).with(
            |game| {
                game.options.own_grid = Some([most_a, most_b]);
                game.options.idiom.player_axis = Some(PLAYER_AXIS);
            },
        )
    }

    pub(crate) fn wording(&self) -> Result<Wording> {
        let idiom = Idiom { player_axis: Some(PLAYER_AXIS), holding: Some("points"), ..Idiom::default() };
        Wording::new(self.title(), self.to_string(), &self.names, idiom)
    }

    /// The only move, if the mover has points left.
    pub(crate) fn attack(&self, (mover, other): (u64, u64)) -> Option<(u64, u64)> {
        // Points only ever fall, so they still fit.
        self.wide_attack((mover.into(), other.into())).map(|(left, _)| (left as u64, mover))
    }

    /// The same for the larger numbers that a proof needs.
    pub(crate) fn wide_attack(&self, (mover, other): (u128, u128)) -> Option<(u128, u128)> {
        (mover > 0).then(|| (other.saturating_sub(mover.saturating_mul(self.multiplier.into())), mover))
    }

    pub(crate) fn check(&self) -> Result<()> {
        heed_stop();
        if self.a == 0 || self.b == 0 {
            bail!("A grid of {} by {} holds no start; give both players at least 1 point.", self.a, self.b);
        }
        if self.multiplier == 0 {
            bail!("With a multiplier of 0 no attack does any harm; use 1 or more.");
        }
        Ok(())
    }

    pub(crate) fn title(&self) -> String {
        match (&self.names.title, self.multiplier) {
            (Some(title), _) => title.clone(),
            (None, 1) => "The Game of Attrition".to_owned(),
            (None, multiplier) => format!("The Game of Attrition, attacks × {multiplier}"),
        }
    }
}

impl fmt::Display for Attrition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(sentence) = &self.names.rules {
            return f.write_str(sentence);
        }
        let [first, second] = self.names.players();
        let times = if self.multiplier == 1 { String::new() } else { format!("{} times ", self.multiplier) };
        write!(
            f,
            "{first} starts with up to {} power points and {second} with up to {}; in turn, {first} first, each takes {times}their own number of points from the other's, and whoever falls to zero or below has lost.",
            self.a, self.b
        )
    }
}

debug_as_display!(Attrition);
