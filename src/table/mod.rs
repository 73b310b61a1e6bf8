//! Tables. This is the only code that uses polars.

mod cells;
mod columns;
mod contest;
mod export;
mod games;
pub(crate) mod html;
mod marking;
mod moves;
pub(crate) mod pivot;
pub(crate) mod plotting;
pub(crate) mod policy;
mod sweep;

use columns::{Kind, frame};
pub use export::SaveCsv;
pub(crate) use marking::review_table;
pub(crate) use polars::prelude::{DataFrame, LazyFrame};
pub use sweep::sweep;

use crate::error::{Error, error};

const MOST_ROWS: usize = 5_000_000;

impl From<polars::error::PolarsError> for Error {
    fn from(cause: polars::error::PolarsError) -> Self {
        let cause = cause.to_string();
        error!(
            "The table operation failed ({}); check its column names and types.",
            cause.lines().next().unwrap_or_default()
        )
    }
}
