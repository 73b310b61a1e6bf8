//! What every family's rules have: names, a sentence, a general [`Game`], and a theorem.

use crate::base::{Result, bail, error};
use crate::game::{Codec, Engine, Game, Idiom, Solution, Solved, Wording};
use crate::language::rules::Rules;
use crate::proof::theorem::Theorem;
use serde::{Deserialize, Serialize};

/// The words that a user has chosen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Names {
    pub title: Option<String>,
    pub rules: Option<String>,
    pub players: Option<[String; 2]>,
}

impl Names {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

pub(super) trait Family: Clone + Send + Sync + 'static {
    fn names(&self) -> &Names;
    fn usual_title(&self) -> String;
    /// The rules in a sentence.
    fn usual_sentence(&self) -> String;
    fn idiom(&self) -> Idiom;
    /// The rules at every size, as [`Rules`] reads them.
    fn text(&self, misere: bool) -> Result<String>;

    fn is_misere(&self) -> bool {
        false
    }

    /// The same rules under misère, if the family has that option.
    fn under_misere(&self) -> Option<Self> {
        None
    }

    fn title(&self) -> String {
        self.names().title.clone().unwrap_or_else(|| self.usual_title())
    }

    fn sentence(&self) -> String {
        self.names().rules.clone().unwrap_or_else(|| self.usual_sentence())
    }

    /// What the family's own `engine` has solved, with these names for the coordinates.
    fn solution<P>(
        &self,
        engine: impl Engine + 'static,
        codec: Codec<P>,
        columns: &[&str],
    ) -> Result<Solution<P>> {
        let wording =
            Wording::new(self.title(), self.sentence(), self.names().players.clone(), self.idiom())?;
        let columns = columns.iter().map(|&name| name.to_owned()).collect();
        Ok(Solution::new(Solved::new(engine, wording, columns, self.is_misere()), codec))
    }

    /// Gives `game`, which has the family's moves, its names and options too.
    fn dressed<P>(&self, game: &Game<P>) -> Game<P> {
        let rules = self.clone();
        let for_words = self.clone();
        let mut game = game.with_text(move |misere| rules.text(misere)).with_words(move |misere| {
            let (title, sentence) = (for_words.title(), for_words.sentence());
            if misere == for_words.is_misere() {
                return [Some(title), Some(sentence)];
            }
            match for_words.under_misere() {
                Some(rules) => [Some(rules.title()), Some(rules.sentence())],
                None => [
                    Some(format!("{title}, misère")),
                    Some(format!("{sentence} Winner and loser are then exchanged.")),
                ],
            }
        });
        let Idiom { axes, winner_grid, .. } = self.idiom();
        game.options.idiom = Idiom { axes, winner_grid, ..Idiom::default() };
        game.options.players.clone_from(&self.names().players);
        if self.is_misere() { game.misere() } else { game }
    }
}

/// Gives a type of rules its naming options, its theorems and its ways of being shown. The path leads to the
/// [`Family`], whose field `names` is set. The expression makes an example that the first player wins, and the
/// claim says when the mover loses it.
macro_rules! family {
    ($name:ident $(.$field:tt)?, $example:literal, $claim:literal) => {
        impl $name {
            $crate::positions::title_options!($example, $($field.)? names);
            $crate::game::players_option!($example, $($field.)? names);

            /// The theorem for these rules at every size, as [`Rules::prove`](crate::Rules::prove) finds it.
            ///
            /// ```
            /// # use backsolve::prelude::*;
            #[doc = concat!("assert!(", $example, ".prove()?.is_proved());")]
            /// # Ok::<(), Error>(())
            /// ```
            ///
            /// # Errors
            /// If the rules are unsound, or hold code.
            pub fn prove(&self) -> $crate::Result<$crate::Theorem> {
                $crate::Rules::new(self$(.$field)?.text(self$(.$field)?.is_misere())?).prove()
            }

            /// Proves or refutes that the mover loses exactly when `claim` holds, in the letters of [`prove`](Self::prove).
            ///
            /// ```
            /// # use backsolve::prelude::*;
            #[doc = concat!("assert!(", $example, ".prove_that(\"", $claim, "\")?.is_proved());")]
            /// # Ok::<(), Error>(())
            /// ```
            pub fn prove_that(&self, claim: impl AsRef<str>) -> $crate::Result<$crate::Theorem> {
                $crate::Rules::new(self$(.$field)?.text(self$(.$field)?.is_misere())?).prove_that(claim)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&self$(.$field)?.sentence())
            }
        }

        $crate::base::debug_as_display!($name);
        $crate::view::display::shown_as!($name => |rules| Ok($crate::view::display::Output::sentence(rules)));
    };
}

pub(super) use family;

impl<P> Game<P> {
    /// The theorem for a built-in game at every size, as [`Rules::prove`] finds it.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(nim([3, 4, 5]).prove()?.outcome([10, 20, 30])?, Outcome::Loss);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a closure of yours gives the moves, an ending or a cut-off. Code cannot be proved.
    pub fn prove(&self) -> Result<Theorem> {
        self.as_rules()?.prove()
    }

    /// Proves or refutes that the mover loses exactly when `claim` holds, in the letters of [`prove`](Self::prove).
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert!(nim([3, 4]).prove_that("a = b")?.is_proved());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn prove_that(&self, claim: impl AsRef<str>) -> Result<Theorem> {
        self.as_rules()?.prove_that(claim)
    }

    fn as_rules(&self) -> Result<Rules> {
        let text = self.text().ok_or_else(|| {
            error!("This game's rules hold code, which cannot be proved; write them as text, as in Rules::new(\"n -> n - k if 1 <= k <= 3\").prove().")
        })?;
        Ok(Rules::new(text?))
    }
}

/// The lines as one text.
pub(super) fn text_of(lines: impl IntoIterator<Item = impl Into<String>>, misere: bool) -> String {
    let lines = lines.into_iter().map(Into::into).chain(misere.then(|| "misere".to_owned()));
    Vec::from_iter(lines).join("\n")
}

/// A letter for each of `count` `things`.
pub(super) fn letters(count: usize, things: &str) -> Result<Vec<String>> {
    if !(1..=8).contains(&count) {
        bail!("A theorem is about 1 to 8 {things}, and this game has {count}; choose one with a few.");
    }
    Ok(('a'..).take(count).map(String::from).collect())
}
