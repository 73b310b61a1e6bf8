//! Solve, see and teach games by backward induction. Everything is in the [`prelude`].
//!
//! | To state | Use | It gives |
//! |---|---|---|
//! | A well-known game | [`race`], [`subtraction`], [`attrition`], [`wythoff`], [`nim`], [`chomp`], [`tic_tac_toe`], [`kayles`], [`octal`] | A [`Solution`] |
//! | A game on a few numbers, as text | [`Rules`] | A [`Game`] and a [`Theorem`] for every size, or a [`Contest`] |
//! | Any game that two players win or lose in turn | [`Game`] | A [`Solution`] |
//! | A game with payoffs, chance or more players | [`Contest`] | A [`ContestSolution`] |
//!
//! A solution has the answers, the tables, the charts and an opponent.
//!
//! ```
//! use backsolve::prelude::*;
//! let fifty = race(50, 1..=10).solve()?;
//! assert_eq!(fifty.winning_moves(0)?, [6]);
//! assert_eq!(fifty.pattern()?.period(), Some((0, 11)));
//! # Ok::<(), Error>(())
//! ```
#![warn(missing_docs)]
#![deny(unsafe_code)]
// What only the tables use lies idle in WebAssembly.
#![cfg_attr(target_arch = "wasm32", allow(dead_code, unused_imports))]

mod base;
mod contest;
mod families;
mod game;
mod language;
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the page calls it"))]
mod playground;
mod positions;
mod proof;
mod sequence;
mod view;

pub use base::{Error, Result, Surd};
pub use contest::{
    Amount, Contest, ContestSolution, Fraction, Next, chance, choose, gain, goto, pay, read_efg, swap,
};
pub use families::*;
pub use game::{Count, Game, Outcome, Replay, RuleCheck, Solution, StrategyCheck, Sum};
pub use language::Stage;
pub use language::rules::Rules;
pub use proof::theorem::Theorem;
pub use sequence::{Pattern, Sequence};
pub use view::chart::{AxisNumber, Chart, Overlay, Review, register_fonts};
pub use view::display::{Show, View};
pub use view::normal_form::NormalForm;
#[cfg(not(target_arch = "wasm32"))]
pub use view::table::{Records, TableTools, len, read_csv, sweep};
pub use view::widget::{Slider, SliderValues, Sliders, Widget, interact, slider};

// A user's own dependency on either would turn its default features on, and rebuild it all.
pub use plotters;
#[cfg(not(target_arch = "wasm32"))]
pub use polars;

/// The whole library, and the few names from polars, plotters and serde that go with it.
pub mod prelude {
    pub use crate::families::*;
    pub use crate::{
        Amount, AxisNumber, Chart, Contest, ContestSolution, Count, Error, Fraction, Game, Next, NormalForm,
        Outcome, Overlay, Pattern, Replay, Result, Review, RuleCheck, Rules, Sequence, Show, Slider,
        SliderValues, Sliders, Solution, Stage, StrategyCheck, Sum, Surd, Theorem, View, Widget, chance,
        choose, gain, goto, interact, pay, read_efg, register_fonts, slider, swap,
    };
    #[cfg(not(target_arch = "wasm32"))]
    pub use crate::{Records, TableTools, len, read_csv, sweep};
    // So that `use plotters::prelude::*` works as plotters' own documentation writes it.
    pub use ::plotters;
    pub use plotters::prelude::{BitMapBackend, IntoDrawingArea, SVGBackend};
    #[cfg(not(target_arch = "wasm32"))]
    pub use polars::df;
    #[cfg(not(target_arch = "wasm32"))]
    pub use polars::frame::PivotColumnNaming;
    #[cfg(not(target_arch = "wasm32"))]
    pub use polars::prelude::{
        ClosedInterval, DataFrame, DataType, IntoLazy, JoinArgs, JoinType, LazyFrame, NULL, NamedFrom,
        QuantileMethod, RankMethod, RankOptions, RoundMode, Series, SortMultipleOptions, SortOptions,
        UniqueKeepStrategy, UnpivotArgsDSL, col, cols, concat_str, element, lit, when,
    };
    #[cfg(not(target_arch = "wasm32"))]
    pub use polars::series::ops::NullBehavior;
    pub use serde::Serialize;
}
