//! Wythoff's game.

use crate::base::error::{Result, debug_as_display};
use crate::base::stored::Version;
use crate::game::statement::Game;
use crate::game::wording::{Idiom, Names, Wording, naming_options};
use serde::{Deserialize, Serialize};
use std::fmt;

const AXES: [&str; 2] = ["first heap", "second heap"];

/// The rules made by [`wythoff`].
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wythoff {
    version: Version,
    game: Name,
    pub(crate) size: u64,
    #[serde(default, skip_serializing_if = "Names::is_empty")]
    names: Names,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Name {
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
    Wythoff { version: Version, game: Name::Wythoff, size, names: Names::default() }
}

impl Wythoff {
    naming_options!(names);

    /// The same rules as a general [`Game`], which the plain engine solves move by move.
    #[must_use]
    pub fn game(&self) -> Game<(u64, u64)> {
        let game = Game::new((self.size, self.size), Self::moves).with_names(&self.names, self.title());
        game.with(|game| game.options.idiom.axes = Some(AXES))
    }

    fn title(&self) -> String {
        self.names.title.clone().unwrap_or_else(|| "Wythoff's game".to_owned())
    }

    pub(crate) fn wording(&self) -> Result<Wording> {
        Wording::new(
            self.title(),
            self.to_string(),
            &self.names,
            Idiom { axes: Some(AXES), ..Idiom::default() },
        )
    }

    pub(crate) fn moves((x, y): (u64, u64)) -> impl Iterator<Item = (u64, u64)> + Clone {
        let from_first = (1..=x).map(move |k| (x - k, y));
        let from_second = (1..=y).map(move |k| (x, y - k));
        let from_both = (1..=x.min(y)).map(move |k| (x - k, y - k));
        from_first.chain(from_second).chain(from_both)
    }
}

impl fmt::Display for Wythoff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(sentence) = &self.names.rules {
            return f.write_str(sentence);
        }
        write!(
            f,
            "From two heaps of up to {}, two players in turn take any number from one heap or the same number from both; whoever takes the last counter wins.",
            self.size
        )
    }
}

debug_as_display!(Wythoff);
