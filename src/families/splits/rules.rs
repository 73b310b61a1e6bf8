//! The three ways to state a game of heaps that split: a code, a function and a text.

use super::code::Code;
use super::engine::Rows;
use super::values::{Allowance, Lister, MOST_MOVES, Moves};
use crate::base::{Result, bail, debug_as_display, error, grouped, guarded, stopped};
use crate::families::family::{Family, Names, text_of};
use crate::game::{Codec, Idiom, Solution, players_option};
use crate::language::moves::MoveLister;
use crate::language::rules::Rules;
use crate::positions::title_options;
use crate::proof::octal::octal_code;
use crate::proof::theorem::Theorem;
use crate::view::display::{Output, shown_as};
use std::fmt;
use std::sync::Arc;

/// The rules made by [`octal`], [`kayles`], [`splitting`] or [`Rules::splitting`]. A move replaces one heap by any
/// number of smaller ones. A position is a list of heaps, in any order, and a heap of 0 is no heap.
///
/// ```
/// # use backsolve::prelude::*;
/// let game: Splitting = kayles([20]);
/// assert_eq!(game.solve()?.outcome(vec![5, 5])?, Outcome::Loss);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
#[must_use = "an option makes a changed copy, and leaves these rules as they were"]
pub struct Splitting {
    start: Vec<u64>,
    moves: Result<Moves>,
    /// The text that it was stated in.
    rules: Option<Rules>,
    misere: bool,
    allowance: Allowance,
    names: Names,
}

/// The octal game with this code, from these heaps. The k-th digit after the point says what may be left of a heap
/// after taking k: 1 for no heap, 2 for one and 4 for two, added up. A 4 before the point allows a split that takes nothing.
///
/// ```
/// # use backsolve::prelude::*;
/// let dawsons_chess = octal([20], "0.137").solve()?;
/// assert_eq!(dawsons_chess.grundy_pattern()?.period(), Some((52, 34)));
/// # Ok::<(), Error>(())
/// ```
pub fn octal(heaps: impl Into<Vec<u64>>, code: impl AsRef<str>) -> Splitting {
    Splitting::new(heaps.into(), Code::read(code.as_ref()).map(Moves::Octal))
}

/// Kayles, from rows of so many pins: knock down one pin, or two that stand side by side. It is the octal game 0.77.
///
/// ```
/// # use backsolve::prelude::*;
/// assert_eq!(kayles([20]).solve()?.grundy(vec![10_u64.pow(18)])?, 1);
/// # Ok::<(), Error>(())
/// ```
pub fn kayles(rows: impl Into<Vec<u64>>) -> Splitting {
    octal(rows, "0.77")
}

/// The game in which `moves` lists what one heap may become: for each move, the heaps that it leaves.
///
/// ```
/// # use backsolve::prelude::*;
/// let grundys_game = splitting([13], |heap| (1..heap.div_ceil(2)).map(move |part| vec![part, heap - part]));
/// assert_eq!(grundys_game.solve()?.grundy_values()?.terms(), [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3]);
/// # Ok::<(), Error>(())
/// ```
pub fn splitting<I: IntoIterator<Item: Into<Vec<u64>>>>(
    heaps: impl Into<Vec<u64>>,
    moves: impl Fn(u64) -> I + Send + Sync + 'static,
) -> Splitting {
    let list = move |heap| {
        guarded(|| Vec::from_iter(moves(heap).into_iter().take(MOST_MOVES + 1).map(Into::into))).map_err(
            |why| {
                error!("The rule panicked at a heap of {heap} ({why}); make it answer for every heap from 1.")
            },
        )
    };
    Splitting::new(heaps.into(), Ok(checked(Arc::new(list))))
}

/// Refuses moves that would never end.
fn checked(list: Lister) -> Moves {
    Moves::Listed(Arc::new(move |heap| {
        let moves = list(heap)?;
        if moves.len() > MOST_MOVES {
            bail!(
                "A heap of {heap} has more than {} moves, which is the limit; list fewer.",
                grouped(MOST_MOVES)
            );
        }
        match moves.iter().flatten().find(|&&part| part >= heap) {
            Some(part) => bail!(
                "A move from a heap of {heap} leaves a heap of {part}, so play might never end; make every heap that is left smaller than the one it came from."
            ),
            None => Ok(moves),
        }
    }))
}

fn moves_of(mover: &MoveLister) -> Result<Moves> {
    mover.book.require_plain_heaps()?;
    if let Some(code) = octal_code(mover) {
        return Code::read(&code).map(Moves::Octal);
    }
    let mover = mover.clone();
    Ok(checked(Arc::new(move |heap| mover.splits(heap))))
}

impl Rules {
    /// The game from these heaps, for a text whose moves leave several, joined by `and`. Any text on one number will do too.
    /// If it is an octal game, that is found out, and it gets the same speed and the same proof.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let game = Rules::new("n -> a and b if a + b = n - 1 or a + b = n - 2").splitting([20]).solve()?;
    /// assert_eq!(game.grundy_pattern()?.period(), Some((71, 12)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn splitting(&self, heaps: impl Into<Vec<u64>>) -> Splitting {
        let mover = self.lister();
        let misere = mover.as_ref().is_ok_and(|mover| mover.book.misere);
        Splitting {
            rules: Some(self.clone()),
            misere,
            ..Splitting::new(heaps.into(), mover.and_then(moves_of))
        }
    }
}

impl Splitting {
    fn new(start: Vec<u64>, moves: Result<Moves>) -> Self {
        Self {
            start,
            moves,
            rules: None,
            misere: false,
            allowance: Allowance::USUAL,
            names: Names::default(),
        }
    }

    title_options!("kayles([5])", names);
    players_option!("kayles([5])", names);

    /// Whoever cannot move wins. The heaps' values then tell nothing, so positions are searched, up to 50 counters in all.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(kayles([4]).misere().solve()?.outcome(vec![4])?, Outcome::Loss);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn misere(&self) -> Self {
        Self { misere: true, ..self.clone() }
    }

    /// Computes heaps up to this size, however long that takes, in search of a value or a period. Without it, the search
    /// stops after some seconds' work or at 25 million.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert!(octal([20], "0.6").limit(5000).solve()?.grundy_pattern()?.to_string().contains("up to 5,000"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn limit(&self, largest_heap: u64) -> Self {
        Self { allowance: Allowance::up_to(largest_heap), ..self.clone() }
    }

    pub(crate) fn briefly(&self) -> Self {
        Self { allowance: Allowance::BRIEF, ..self.clone() }
    }

    /// Values the heaps up to the largest of the start. The solution answers for any list of heaps, and works out more
    /// as it is asked. Its table has a row for each single heap.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(kayles([3]).solve()?.winning_moves(vec![3])?, [[1, 1]]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the code is unsound, a move leaves a heap that is no smaller, or a heap is past the [`limit`](Self::limit)
    /// with no period proved.
    pub fn solve(&self) -> Result<Solution<Vec<u64>>> {
        let engine = Rows::solve(&self.start, self.moves.clone()?, self.allowance, self.misere)?;
        self.solution(engine, Codec::HEAPS, &["position"])
    }

    /// The theorem for every position, if a period is found within the [`limit`](Self::limit).
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(kayles([20]).prove()?.outcome([1 << 60, 1 << 60])?, Outcome::Loss);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rules are unsound, or are a function.
    pub fn prove(&self) -> Result<Theorem> {
        let rules = Rules::new(self.text(self.misere)?);
        Theorem::of_heaps(rules.lister()?, || {
            Self { start: Vec::new(), ..self.clone() }.solve()?.grundy_pattern()
        })
    }
}

impl Family for Splitting {
    fn names(&self) -> &Names {
        &self.names
    }

    fn usual_title(&self) -> String {
        let title = match (self.rules.as_ref().and_then(Rules::title), &self.moves) {
            (Some(title), _) => return title.to_owned(),
            (None, Ok(Moves::Octal(code))) => code.title(),
            (None, _) => "Your game".to_owned(),
        };
        title + if self.misere { ", misère" } else { "" }
    }

    fn usual_sentence(&self) -> String {
        let action = match &self.moves {
            Ok(Moves::Octal(code)) if code.to_string() == "0.77" => {
                "knock down one pin, or two that stand side by side".to_owned()
            }
            Ok(Moves::Octal(code)) => code.in_words(),
            Ok(Moves::Listed(_)) => match self.text(self.misere) {
                Ok(text) => return Rules::new(text).description(),
                Err(_) => "replace one heap as the rules allow".to_owned(),
            },
            Err(error) => return error.to_string(),
        };
        format!("In turn, {action}. A player with no move {}.", if self.misere { "wins" } else { "loses" })
    }

    fn idiom(&self) -> Idiom {
        Idiom { verbs: ["leave", "leaves"], ..Idiom::default() }
    }

    fn text(&self, misere: bool) -> Result<String> {
        match (&self.rules, self.moves.clone()?) {
            (Some(rules), _) => {
                let book = &rules.lister()?.book;
                Ok(text_of([&book.outline.text], misere && !book.misere))
            }
            (None, Moves::Octal(code)) => Ok(text_of(code.text(), misere)),
            (None, Moves::Listed(_)) => {
                bail!(
                    "These rules are a function, which cannot be proved; give an octal code, or write them as text, as in `n -> a and b if a + b = n - 1`."
                )
            }
        }
    }

    fn is_misere(&self) -> bool {
        self.misere
    }
}

impl fmt::Display for Splitting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", stopped(&self.title()), self.sentence())
    }
}

debug_as_display!(Splitting);
shown_as!(Splitting => |rules| Ok(Output::sentence(rules)));
