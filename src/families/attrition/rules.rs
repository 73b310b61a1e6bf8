//! The Game of Attrition, from FiveThirtyEight's Riddler column (puzzle by Keith Wynroe).

use super::duel::Duel;
use super::words::idiom;
use crate::base::{Result, Version, bail, heed_stop};
use crate::families::family::{Family, Names, family, text_of};
use crate::game::{Codec, Game, Idiom, Solution, players};
use serde::{Deserialize, Serialize};

/// The rules made by [`attrition`].
///
/// ```
/// # use backsolve::prelude::*;
/// let rules: Attrition = attrition(9, 9).multiplier(2);
/// assert!(rules.to_string().contains("2 times their own"));
/// ```
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use = "an option makes a changed copy, and leaves these rules as they were"]
pub struct Attrition {
    version: Version,
    game: AttritionTag,
    pub(super) a: u64,
    pub(super) b: u64,
    pub(super) multiplier: u64,
    #[serde(default, skip_serializing_if = "Names::is_empty")]
    names: Names,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum AttritionTag {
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
    Attrition {
        version: Version,
        game: AttritionTag::Attrition,
        a,
        b,
        multiplier: 1,
        names: Names::default(),
    }
}

family!(Attrition, "attrition(9, 9)", "a = 0 or b > phi * a");

impl Attrition {
    /// Makes each attack `multiplier` times the attacker's points.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(attrition(3, 9).multiplier(2).solve()?.frontier()?.terms(), [2, 4, 7]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn multiplier(&self, multiplier: u64) -> Self {
        Self { multiplier, ..self.clone() }
    }

    /// Solves every start on the grid. Its table also names each start's `winner`, its staircase is the
    /// Riddler's plot, its pattern is the frontier's, and `play` shows a duel to watch.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(attrition(9, 9).solve()?.outcome((5, 9))?, Outcome::Loss);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the grid is empty or the multiplier is 0.
    pub fn solve(&self) -> Result<Solution<(u64, u64)>> {
        self.check()?;
        self.solution(Duel { rules: self.clone() }, Codec::PAIR, &["a", "b"])
    }

    /// The same rules as a general [`Game`], which the plain engine solves move by move. Its table
    /// holds every position reached, not only the starts.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(attrition(9, 9).game().solve()?.winning_moves((5, 7))?, [(2, 5)]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn game(&self) -> Game<(u64, u64)> {
        let rules = self.clone();
        let mut game = self.dressed(&Game::new((self.a, self.b), move |position| rules.attack(position)));
        if let Err(fault) = self.check() {
            return game.faulty(fault.to_string());
        }
        let Self { a: most_a, b: most_b, .. } = *self;
        game.options.own_grid = Some([most_a, most_b]);
        let grid = move || (1..=most_a).flat_map(move |a| (1..=most_b).map(move |b| (a, b)));
        game.with_own_starts(u128::from(most_a) * u128::from(most_b), grid).columns(["a", "b"])
    }

    /// The only move, if the mover has points left.
    pub(super) fn attack(&self, (mover, other): (u64, u64)) -> Option<(u64, u64)> {
        // Points only ever fall, so they still fit.
        self.wide_attack((mover.into(), other.into())).map(|(left, _)| (left as u64, mover))
    }

    /// The same for the larger numbers that a proof needs.
    pub(super) fn wide_attack(&self, (mover, other): (u128, u128)) -> Option<(u128, u128)> {
        (mover > 0).then(|| (other.saturating_sub(mover.saturating_mul(self.multiplier.into())), mover))
    }

    fn check(&self) -> Result<()> {
        heed_stop();
        if self.a == 0 || self.b == 0 {
            bail!("A grid of {} by {} holds no start; give both players at least 1 point.", self.a, self.b);
        }
        if self.multiplier == 0 {
            bail!("With a multiplier of 0 no attack does any harm; use 1 or more.");
        }
        Ok(())
    }
}

impl Family for Attrition {
    fn names(&self) -> &Names {
        &self.names
    }

    fn usual_title(&self) -> String {
        match self.multiplier {
            1 => "The Game of Attrition".to_owned(),
            multiplier => format!("The Game of Attrition, attacks × {multiplier}"),
        }
    }

    fn usual_sentence(&self) -> String {
        let [first, second] = players(&self.names.players);
        let times = if self.multiplier == 1 { String::new() } else { format!("{} times ", self.multiplier) };
        format!(
            "{first} starts with up to {} power points and {second} with up to {}; in turn, {first} first, each takes {times}their own number of points from the other's, and whoever falls to zero or below has lost.",
            self.a, self.b
        )
    }

    fn idiom(&self) -> Idiom {
        idiom()
    }

    fn text(&self, misere: bool) -> Result<String> {
        self.check()?;
        let times = if self.multiplier == 1 { String::new() } else { self.multiplier.to_string() };
        Ok(text_of([format!("a, b -> max(b - {times}a, 0), a if a >= 1")], misere))
    }
}
