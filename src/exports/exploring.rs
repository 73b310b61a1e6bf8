//! Reading and reshaping tables, and the names that everyday polars asks for.

pub use crate::table::{TableTools, read_csv};
pub use polars::df;
pub use polars::frame::PivotColumnNaming;
pub use polars::prelude::{
    ClosedInterval, JoinArgs, JoinType, NULL, NamedFrom, QuantileMethod, RankMethod, RankOptions, RoundMode,
    Series, SortOptions, UniqueKeepStrategy, UnpivotArgsDSL, cols, concat_str, element,
};
pub use polars::series::ops::NullBehavior;
