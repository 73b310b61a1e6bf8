//! The public face of rules as text.

use super::contest::{Script, Stage};
use super::exact::Exact;
use super::moves::MoveLister;
use super::outline::{Outline, refuse_long};
use super::parser::Origin;
use super::region::Region;
use super::rulebook::Rulebook;
use super::words::{Bullet, in_one_paragraph, rules_in_words};
use crate::base::{Error, Result, bail, debug_as_display, error, stopped};
use crate::contest::fraction::Fraction;
use crate::contest::statement::Contest;
use crate::game::Game;
use crate::positions::Position;
use serde::Serialize;
use std::fmt;
use std::sync::Arc;

/// The rules of a game as text: moves, which give a [`Game`] and may be proved for every size, or a [`Contest`].
///
/// A line is a move, `names -> expressions`, with an optional `if condition`; or `where condition`,
/// which gives the allowed positions; or `win if …` or `lose if …`, an ending for the mover; or
/// `misere`. Positions are whole numbers from 0, and any other letter is the mover's choice.
/// A text that names its `players` is a [`contest`](Self::contest). Either may have a `title`, and parameters
/// from `let`. [`report`](Self::report) shows all there is to see of either.
///
/// ```
/// use backsolve::prelude::*;
/// let race = Rules::new("n, t -> n + k, t if 1 <= k <= 10\n where n <= t");
/// assert_eq!(race.game([50, 50]).solve()?.winning_moves([0, 50])?, [[6, 50]]);
/// assert_eq!(race.prove()?.to_string(), "The mover loses exactly when 11 divides t − n. Proved for every size.");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Rules {
    outline: Result<Arc<Outline>>,
    body: Result<Rulings>,
}

#[derive(Clone)]
enum Rulings {
    Moves(MoveLister),
    Contest(Arc<Script>),
}

impl Rules {
    /// Reads the rules. A mistake is reported when they are solved, proved or shown.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// assert!(Rules::new("n -> n - 1").to_string().contains("you may move to n − 1"));
    /// assert!(Rules::new("n -> n -").prove().is_err());
    /// ```
    pub fn new(text: impl AsRef<str>) -> Self {
        let outline = Outline::read(text.as_ref()).map(Arc::new);
        let body = outline.clone().and_then(|outline| match &outline.players {
            Some(players) => Ok(Rulings::Contest(Arc::new(Script::read(&outline, players)?))),
            None => Ok(Rulings::Moves(MoveLister::new(Arc::new(Rulebook::read(outline, Origin::Typed)?)))),
        });
        Self { outline, body }
    }

    /// The same rules with another value for a `let`: an integer, a float or a [`Fraction`]. It may lie outside
    /// the `let`'s range, which is only for a slider. Later parameters that use it follow.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let sticks = Rules::new("let most = 3 from 1 to 10; n -> n - k if 1 <= k <= most");
    /// assert_eq!(sticks.set("most", 6).game([15]).solve()?.losing()?, [[0], [7], [14]]);
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn set(&self, name: impl AsRef<str>, value: impl Into<Fraction>) -> Self {
        let value = value.into().0.map(Exact::of);
        let value = value.ok_or_else(|| error!("The value given to set is undefined; give a finite number."));
        self.edited(|outline| outline.with_value(name.as_ref(), &value?))
    }

    /// The same moves for every value of some `let`s. Each becomes a last number of the position, which no move
    /// changes: from the low end of its range up, or from 1 if it has no range. A line `for every most` says the same.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let rules = Rules::new("let most = 3 \n n -> n - k if 1 <= k <= most");
    /// let theorem = rules.for_every(["most"]).prove()?;
    /// assert!(theorem.to_string().contains("most + 1 divides n"));
    /// assert_eq!(theorem.winning_move([1_000_000, 999])?, None);
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
    pub fn for_every(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let names = Vec::from_iter(names.into_iter().map(|name| name.as_ref().to_owned()));
        self.edited(|outline| {
            names.iter().try_fold(outline.text.clone(), |text, name| {
                Ok(format!("{text}\nfor every {}", outline.parameter_named(name)?.name))
            })
        })
    }

    fn edited(&self, edit: impl FnOnce(&Outline) -> Result<String>) -> Self {
        let text = self.outline.clone().and_then(|outline| edit(&outline));
        text.map_or_else(|error| Self { outline: Err(error.clone()), body: Err(error) }, Self::new)
    }

    fn body(&self) -> Result<&Rulings> {
        self.body.as_ref().map_err(Error::clone)
    }

    /// For moves on a fixed list of numbers.
    pub(crate) fn mover(&self) -> Result<&MoveLister> {
        match self.lister()? {
            mover if mover.book.splits => {
                bail!(
                    "These moves leave several heaps; solve them with .splitting([20]).solve()?, or ask .prove()?."
                )
            }
            mover => Ok(mover),
        }
    }

    pub(crate) fn lister(&self) -> Result<&MoveLister> {
        match self.body()? {
            Rulings::Moves(mover) => Ok(mover),
            Rulings::Contest(_) => {
                bail!("This text has `players`, so it is a contest; solve it with .contest().solve()?.")
            }
        }
    }

    fn script(&self) -> Result<&Arc<Script>> {
        match self.body()? {
            Rulings::Contest(script) => Ok(script),
            Rulings::Moves(mover) => {
                self.mover()?;
                let corner = vec!["20"; mover.book.size()].join(", ");
                bail!(
                    "This text has moves and no `players`, so it is no contest; use .game([{corner}]) or .prove()?."
                )
            }
        }
    }

    pub(crate) fn title(&self) -> Option<&str> {
        self.outline.as_ref().ok()?.title.as_deref()
    }

    /// The rules as they were understood, without the title.
    pub(crate) fn in_words(&self) -> Result<Vec<Bullet>> {
        Ok(match self.body()? {
            Rulings::Moves(mover) => rules_in_words(&mover.book),
            Rulings::Contest(script) => {
                let parameters = self.outline.clone()?.parameters_in_words(&[]).map(Bullet::plain);
                script.in_words().into_iter().chain(parameters).collect()
            }
        })
    }

    /// The same in a paragraph, or what is wrong with them.
    pub(crate) fn description(&self) -> String {
        self.in_words().map_or_else(|error| error.to_string(), |points| in_one_paragraph(&points))
    }

    /// The game from every allowed position up to `corner`, with its columns and moves named from
    /// the text. Play starts at the corner, or else at the last allowed position before it. A race, in which
    /// the numbers rise and the game is over at the corner, starts from their least values instead.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let sticks = Rules::new("n -> n - k if 1 <= k <= 3");
    /// assert_eq!(sticks.game([9]).solve()?.losing()?, [[0], [4], [8]]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn game<const N: usize>(&self, corner: [u64; N]) -> Game<[u64; N]>
    where
        [u64; N]: Serialize,
    {
        match self.mover().and_then(|mover| Region::up_to(mover, &corner)) {
            Ok(region) => {
                self.game_on(region, |numbers| std::array::from_fn(|axis| numbers[axis]), |_| Ok(()))
            }
            Err(error) => Game::new(corner, |_| None).faulty(error.to_string()),
        }
    }

    /// `position` gives numbers their type. `tally` is told the work of each listing of moves, and may refuse it.
    pub(crate) fn game_on<P: Position + AsRef<[u64]>>(
        &self,
        region: Region,
        position: impl Fn(&[u64]) -> P + Copy + Send + Sync + 'static,
        tally: impl Fn(u64) -> Result<()> + Send + Sync + 'static,
    ) -> Game<P> {
        let rules = self.clone();
        let is_misere = region.mover.book.misere;
        let text = region.mover.book.outline.text.clone();
        region.game(position, tally).with_words(move |misere| {
            let title = rules.title().map(str::to_owned);
            if misere == is_misere {
                return [title, Some(rules.description())];
            }
            [title.map(|title| title + ", misère"), Some(Self::new(format!("{text}\nmisere")).description())]
        })
    }

    /// The contest that a text with `players` states. Its lines run in order until one ends the game (`pay`) or
    /// leaves for a stage (`go`, `swap`), and its numbers are exact fractions.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let market = Rules::new("
    ///     players Leader, Follower
    ///     Leader chooses q from 0 to 12 by 2
    ///     Follower chooses r from 0 to 12
    ///     let price = 12 - q - r
    ///     pay q * price, r * price");
    /// assert_eq!(market.contest().solve()?.payoffs(), [18.0, 9.0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn contest(&self) -> Contest<Stage> {
        let contest = Stage::contest(self.script().and_then(Stage::start)).described(self.description());
        self.title().map_or(contest.clone(), |title| contest.named(title))
    }

    /// A position of the [`contest`](Self::contest), to ask its solution about: a stage as it is written after `go`,
    /// or `start`.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let rules = Rules::new("
    ///     players Ann
    ///     go flip(0)
    ///     flip(heads):
    ///         if heads = 3: pay 1
    ///         chance
    ///             heads: go flip(heads + 1)
    ///             tails: pay 0");
    /// assert_eq!(rules.contest().solve()?.exact(rules.stage("flip(1)")?)?, [Fraction::new(1, 4)]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rules are no contest, or have no such stage.
    pub fn stage(&self, stage: impl AsRef<str>) -> Result<Stage> {
        refuse_long(stage.as_ref())?;
        Stage::read(self.script()?, stage.as_ref(), self.outline.clone()?.vocabulary())
    }
}

/// The rules in words, as they were understood; or what is wrong with them.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(title) = self.title().filter(|_| self.body.is_ok()) {
            write!(f, "{} ", stopped(title))?;
        }
        f.write_str(&self.description())
    }
}

debug_as_display!(Rules);
