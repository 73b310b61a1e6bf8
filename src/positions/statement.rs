//! What is stated alike of a game and of a contest: the starts, the limit, and how a position reads.

use super::{Budget, DEFAULT_POSITIONS, Position, Sketch, Value, label, names, value_of, weight};
use crate::base::{Error, Result, bail, clipped, counted, grouped, heed_stop, listed};
use std::collections::HashSet;
use std::sync::Arc;

/// One of the user's closures, if it was given.
pub(crate) type Closure<P, Answer> = Option<Arc<dyn Fn(P) -> Answer + Send + Sync>>;
/// A built-in game's starts, which are listed only once the limit is known.
type OwnStarts<P> = dyn Fn() -> Box<dyn Iterator<Item = P>> + Send + Sync;

/// The columns that a table adds after the coordinates.
pub(crate) const RESULT_COLUMNS: [&str; 3] = ["outcome", "remoteness", "winning_moves"];

// Only `new` has bounds on `P`, as evcxr's type inference cannot see a derive in a cell. It keeps what it
// learns as plain functions.
pub(crate) struct Statement<P> {
    /// The first batch holds only the main start.
    pub starts: Vec<Arc<Vec<P>>>,
    pub own_starts: Option<Arc<OwnStarts<P>>>,
    pub label: Closure<P, String>,
    pub move_name: Closure<(P, P), String>,
    pub picture: Closure<P, Sketch>,
    pub settings: Settings,
    pub value: fn(&P) -> Result<Value>,
    weight: fn(&P) -> u64,
}

/// The part that does not depend on the type of position.
#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub limit: Option<u64>,
    pub title: Option<String>,
    /// The rules in a sentence.
    pub rules: Option<String>,
    pub columns: Option<Vec<String>>,
    /// Why these rules cannot be solved, found by an option that may not fail.
    pub fault: Option<Error>,
    /// How to mend rules that run away, if they are not closures.
    pub cure: Option<&'static str>,
}

/// Which of the closures that name and draw positions were given.
#[derive(Clone, Copy, Default)]
pub(crate) struct Given {
    pub labels: bool,
    pub move_names: bool,
    pub pictures: bool,
}

impl<P> Statement<P> {
    pub fn new(start: P) -> Self
    where
        P: Position,
    {
        Self {
            starts: vec![Arc::new(vec![start])],
            own_starts: None,
            label: None,
            move_name: None,
            picture: None,
            settings: Settings::default(),
            value: value_of,
            weight,
        }
    }

    pub fn start(&self) -> Result<Value> {
        (self.value)(&self.starts[0][0])
    }

    pub fn given(&self) -> Given {
        Given {
            labels: self.label.is_some(),
            move_names: self.move_name.is_some(),
            pictures: self.picture.is_some(),
        }
    }

    pub fn add_starts(&mut self, starts: impl Iterator<Item = P>) {
        // A smaller limit is applied by `solve`, as a later option may still raise it.
        let budget = Budget::new(self.settings.limit.filter(|&limit| limit > DEFAULT_POSITIONS));
        let is_too_long = starts.size_hint().0 as u64 > budget.positions;
        let (mut batch, mut bytes) = (Vec::new(), 0);
        for position in starts {
            heed_stop();
            bytes += (self.weight)(&position);
            if is_too_long || batch.len() as u64 >= budget.positions || bytes > budget.bytes / 2 {
                self.settings.fault = Some(Error::new(format!(
                    "There are more starts than fit the limit of {} positions; give fewer, or put .limit(n) with a larger n before .starts(…).",
                    grouped(budget.positions)
                )));
                return;
            }
            batch.push(position);
        }
        self.starts.push(Arc::new(batch));
    }
}

impl<P> Clone for Statement<P> {
    fn clone(&self) -> Self {
        Self {
            starts: self.starts.clone(),
            own_starts: self.own_starts.clone(),
            label: self.label.clone(),
            move_name: self.move_name.clone(),
            picture: self.picture.clone(),
            settings: self.settings.clone(),
            ..*self
        }
    }
}

impl Settings {
    /// The budget for solving, unless an option was at fault.
    pub fn budget(&self) -> Result<Budget> {
        self.fault.clone().map_or(Ok(Budget { cure: self.cure, ..Budget::new(self.limit) }), Err)
    }

    /// The names of the coordinates of `start`: the chosen ones if they fit, or else its own.
    pub fn column_names(&self, start: &Value) -> Result<Vec<String>> {
        let own = names(start, "position");
        let Some(chosen) = &self.columns else { return Ok(own) };
        if chosen.len() != own.len() {
            let (given, wanted) = (counted(chosen.len(), "name"), counted(own.len(), "coordinate"));
            bail!(
                "The columns have {given}, but the position {} has {wanted}; give one name for each.",
                clipped(&label(start), 60)
            );
        }
        let mut taken = HashSet::from(RESULT_COLUMNS);
        if let Some(clash) = chosen.iter().find(|name| !taken.insert(name)) {
            bail!(
                "The column name \"{clash}\" would be used twice; choose names that differ from each other and from {}.",
                listed(RESULT_COLUMNS, "and")
            );
        }
        Ok(chosen.clone())
    }
}

/// `named` and `described`, which set `title` and `rules` at the end of this path.
/// The expression makes an example of the type.
macro_rules! title_options {
    ($example:literal, $($field:tt).+) => {
        /// The title shown on summaries, charts and widgets.
        ///
        /// ```
        /// # use backsolve::prelude::*;
        #[doc = concat!("let rules = ", $example, ";")]
        /// assert!(rules.named("Homework").solve()?.to_string().starts_with("Homework."));
        /// # Ok::<(), Error>(())
        /// ```
        pub fn named(&self, title: impl Into<String>) -> Self {
            self.with(|rules| rules.$($field).+.title = Some(title.into()))
        }

        /// The rules in your own words, shown in place of the usual sentence.
        ///
        /// ```
        /// # use backsolve::prelude::*;
        #[doc = concat!("let rules = ", $example, ";")]
        /// assert!(rules.described("As played in class.").to_string().ends_with("As played in class."));
        /// ```
        pub fn described(&self, sentence: impl Into<String>) -> Self {
            self.with(|rules| rules.$($field).+.rules = Some(sentence.into()))
        }

        pub(crate) fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
            let mut rules = self.clone();
            change(&mut rules);
            rules
        }
    };
}

/// The options of a type with a field `statement`. The example counts down from `3_u64`.
macro_rules! statement_options {
    ($example:literal) => {
        $crate::positions::title_options!($example, statement.settings);

        /// Solves from these positions too. For more than 20 million, a [`limit`](Self::limit) must come first.
        ///
        /// ```
        /// # use backsolve::prelude::*;
        #[doc = concat!("let countdown = ", $example, ";")]
        /// assert_eq!(countdown.starts([9]).solve()?.positions(), 10);
        /// # Ok::<(), Error>(())
        /// ```
        pub fn starts(&self, more_positions: impl IntoIterator<Item = P>) -> Self {
            self.with(|rules| rules.statement.add_starts(more_positions.into_iter()))
        }

        /// Allows this many positions instead of 20 million, and lifts the 15-second time limit.
        /// Above 20 million, the limits on memory and on work grow in proportion.
        ///
        /// ```
        /// # use backsolve::prelude::*;
        #[doc = concat!("let countdown = ", $example, ";")]
        /// assert!(countdown.limit(4).solve().is_ok() && countdown.limit(3).solve().is_err());
        /// ```
        pub fn limit(&self, positions: u64) -> Self {
            self.with(|rules| rules.statement.settings.limit = Some(positions))
        }

        /// Names the position's coordinates, for table columns and chart axes.
        ///
        /// ```
        /// # use backsolve::prelude::*;
        #[doc = concat!("let countdown = ", $example, ";")]
        /// assert_eq!(countdown.columns(["left"]).solve()?.table()?["left"].len(), 4);
        /// # Ok::<(), Error>(())
        /// ```
        pub fn columns(&self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
            let names = names.into_iter().map(Into::into).collect();
            self.with(|rules| rules.statement.settings.columns = Some(names))
        }

        /// What a position is called in sentences, charts and widgets.
        ///
        /// ```
        /// # use backsolve::prelude::*;
        #[doc = concat!("let countdown = ", $example, ";")]
        /// let moves = countdown.label(|n| format!("{n} left")).solve()?.moves_table(3)?;
        /// assert_eq!(moves["to"].str()?.get(0), Some("2 left"));
        /// # Ok::<(), Error>(())
        /// ```
        pub fn label(&self, label: impl Fn(P) -> String + Send + Sync + 'static) -> Self {
            self.with(|rules| rules.statement.label = Some(std::sync::Arc::new(label)))
        }

        /// Draws a position as a board of up to 20 by 20: a line for each row, a character for each
        /// square, and `.` for an empty one. Squares may be longer if the start's are parted by spaces or by `|`.
        ///
        /// ```
        /// # use backsolve::prelude::*;
        #[doc = concat!("let countdown = ", $example, ";")]
        /// let drawn = countdown.board(|n| format!("{:.<3}", "#".repeat(n as usize))).solve()?;
        /// assert!(drawn.tree()?.to_string().contains("the whole tree"));
        /// # Ok::<(), Error>(())
        /// ```
        pub fn board(&self, board: impl Fn(P) -> String + Send + Sync + 'static) -> Self {
            let picture = move |position| $crate::positions::Sketch::Board(board(position));
            self.with(|rules| rules.statement.picture = Some(std::sync::Arc::new(picture)))
        }

        /// Draws a position as up to 20 heaps of up to 100 counters, in place of any [`board`](Self::board).
        ///
        /// ```
        /// # use backsolve::prelude::*;
        #[doc = concat!("let countdown = ", $example, ";")]
        /// assert!(countdown.heaps(|n| vec![n]).solve().is_ok());
        /// assert!(countdown.heaps(|n| vec![100 * n]).solve().is_err());
        /// ```
        pub fn heaps(&self, heaps: impl Fn(P) -> Vec<u64> + Send + Sync + 'static) -> Self {
            let picture = move |position| $crate::positions::Sketch::Heaps(heaps(position));
            self.with(|rules| rules.statement.picture = Some(std::sync::Arc::new(picture)))
        }
    };
}

pub(crate) use {statement_options, title_options};
