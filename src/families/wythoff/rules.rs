//! Wythoff's game.

use super::queen::Queen;
use crate::base::{Result, Version};
use crate::families::family::{Family, Names, family, text_of};
use crate::game::{Codec, Game, Idiom, Solution};
use serde::{Deserialize, Serialize};

/// The rules made by [`wythoff`].
///
/// ```
/// # use backsolve::prelude::*;
/// let rules: Wythoff = wythoff(10);
/// assert_eq!(rules.solve()?.outcome((3, 5))?, Outcome::Loss);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use = "an option makes a changed copy, and leaves these rules as they were"]
pub struct Wythoff {
    version: Version,
    game: WythoffTag,
    pub(super) size: u64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) misere: bool,
    #[serde(default, skip_serializing_if = "Names::is_empty")]
    names: Names,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum WythoffTag {
    Wythoff,
}

/// Two heaps of up to `size`: take any number from one, or the same number from both. Whoever
/// takes the last counter wins.
///
/// ```
/// use backsolve::prelude::*;
/// let (smaller, larger) = wythoff(10).solve()?.losing_sequences()?;
/// assert_eq!((smaller.terms(), larger.terms()), (vec![1, 3, 4, 6], vec![2, 5, 7, 10]));
/// # Ok::<(), Error>(())
/// ```
pub fn wythoff(size: u64) -> Wythoff {
    Wythoff { version: Version, game: WythoffTag::Wythoff, size, misere: false, names: Names::default() }
}

family!(Wythoff, "wythoff(10)", "min(a, b) = floor(phi * abs(a - b))");

impl Wythoff {
    /// Whoever takes the last counter loses.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(wythoff(4).misere().solve()?.losing()?, [(0, 1), (1, 0), (2, 2)]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn misere(&self) -> Self {
        Self { misere: true, ..self.clone() }
    }

    /// Solves every pair of heaps.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(wythoff(10).solve()?.winning_moves((4, 10))?, [(4, 7)]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the size is over 10 million.
    pub fn solve(&self) -> Result<Solution<(u64, u64)>> {
        self.solution(Queen::solve(self)?, Codec::PAIR, &["x0", "x1"])
    }

    /// The same rules as a general [`Game`], which the plain engine solves move by move.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(wythoff(9).game().solve()?.losing()?, wythoff(9).solve()?.losing()?);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn game(&self) -> Game<(u64, u64)> {
        self.dressed(&Game::new((self.size, self.size), Self::moves))
    }

    pub(super) fn moves((x, y): (u64, u64)) -> impl Iterator<Item = (u64, u64)> + Clone {
        let from_first = (1..=x).map(move |k| (x - k, y));
        let from_second = (1..=y).map(move |k| (x, y - k));
        let from_both = (1..=x.min(y)).map(move |k| (x - k, y - k));
        from_first.chain(from_second).chain(from_both)
    }
}

impl Family for Wythoff {
    fn names(&self) -> &Names {
        &self.names
    }

    fn usual_title(&self) -> String {
        format!("Wythoff's game{}", if self.misere { ", misère" } else { "" })
    }

    fn usual_sentence(&self) -> String {
        format!(
            "From two heaps of up to {}, two players in turn take any number from one heap or the same number from both; whoever takes the last counter {}.",
            self.size,
            if self.misere { "loses" } else { "wins" }
        )
    }

    fn idiom(&self) -> Idiom {
        Idiom { axes: Some(["first heap", "second heap"]), ..Idiom::default() }
    }

    fn text(&self, misere: bool) -> Result<String> {
        Ok(text_of(
            ["a - k, b", "a, b - k", "a - k, b - k"].map(|to| format!("a, b -> {to} if k >= 1")),
            misere,
        ))
    }

    fn under_misere(&self) -> Option<Self> {
        Some(Self { misere: true, ..self.clone() })
    }

    fn is_misere(&self) -> bool {
        self.misere
    }
}
