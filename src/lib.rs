//! Solve, see and teach two-player games by backward induction.
//!
//! State the rules with [`race`], [`subtraction`], [`attrition`], [`wythoff`], [`nim`], [`chomp`],
//! [`tic_tac_toe`] or, for any other game, [`Game::new`]. Then `solve` gives a [`Solution`], which has
//! the answers, the tables, the charts, the [`Pattern`] and an opponent. Everything is in the [`prelude`].
//!
//! ```
//! use backsolve::prelude::*;
//! let fifty = race(50, 1..=10).solve()?;
//! assert_eq!(fifty.winning_moves(0)?, [6]);
//! assert_eq!(fifty.pattern()?.period(), Some((0, 11)));
//! # Ok::<(), Error>(())
//! ```
#![warn(missing_docs)]
#![forbid(unsafe_code)]

mod chart;
mod display;
mod error;
mod file;
mod games;
mod host;
mod pasted;
mod pattern;
mod progress;
mod proof;
mod exports {
    pub mod contests;
    pub mod proofs;
}
mod rules;
mod save;
mod solve;
mod stored;
mod table;
mod text;
mod widget;

pub use chart::{Chart, HeatMap, Overlay, Review, TableCharts, register_fonts};
pub use display::Show;
pub use error::{Error, Result};
pub use exports::{contests::*, proofs::*};
pub use games::{chomp, nim, tic_tac_toe};
pub use pattern::{Pattern, Sequence, Surd};
pub use rules::{
    Attrition, Game, Outcome, Overshoot, Race, Steps, Subtraction, Wythoff, attrition, race, subtraction,
    wythoff,
};
pub use solve::{Count, Replay, RuleCheck, Solution, StrategyCheck, Sum};
pub use table::{SaveCsv, TableTools, read_csv, sweep};
pub use widget::Widget;

// A user's own dependency on either would turn its default features on, and rebuild it all.
pub use {plotters, polars};

/// The whole library, and the few names from polars, plotters and serde that go with it.
pub mod prelude {
    pub use crate::exports::{contests::*, proofs::*};
    pub use crate::{
        Attrition, Chart, Count, Error, Game, HeatMap, Outcome, Overlay, Overshoot, Pattern, Race, Replay,
        Result, Review, RuleCheck, SaveCsv, Sequence, Show, Solution, Steps, StrategyCheck, Subtraction, Sum,
        Surd, TableCharts, TableTools, Widget, Wythoff, attrition, chomp, nim, race, read_csv, register_fonts, subtraction, sweep, tic_tac_toe, wythoff,
    };
    // So that `use plotters::prelude::*` works as plotters' own documentation writes it.
    pub use ::plotters;
    pub use plotters::prelude::{BitMapBackend, IntoDrawingArea, SVGBackend};
    pub use polars::df;
    pub use polars::frame::PivotColumnNaming;
    pub use polars::prelude::{
        ClosedInterval, DataFrame, DataType, IntoLazy, JoinArgs, JoinType, LazyFrame, NULL, NamedFrom,
        QuantileMethod, RankMethod, RankOptions, RoundMode, Series, SortMultipleOptions, SortOptions,
        UniqueKeepStrategy, UnpivotArgsDSL, col, cols, concat_str, element, len, lit, when,
    };
    pub use polars::series::ops::NullBehavior;
    pub use serde::Serialize;
}
