//! Tables. This is the only code that uses polars.

mod cells;
mod columns;
mod contest;
mod csv;
mod games;
pub(crate) mod html;
mod marking;
mod moves;
pub(crate) mod numerals;
pub(crate) mod pivot;
pub(crate) mod plotting;
pub(crate) mod policy;
mod sweep;
mod tools;
pub(crate) mod wrapped;

use columns::MOST_ROWS;
pub use csv::{SaveCsv, read_csv};
pub(crate) use polars::prelude::{DataFrame, LazyFrame};
pub use sweep::sweep;
pub use tools::{TableTools, len};

use crate::base::error::{Error, error};

impl From<polars::error::PolarsError> for Error {
    fn from(cause: polars::error::PolarsError) -> Self {
        let cause = cause.to_string();
        error!(
            "The table operation failed ({}); check its column names and types.",
            cause.lines().next().unwrap_or_default()
        )
    }
}
