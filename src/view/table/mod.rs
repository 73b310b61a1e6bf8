//! Tables. This is the only code that uses polars.

mod cells;
mod charted;
mod columns;
mod contest;
mod csv;
mod equilibria;
mod games;
pub(crate) mod html;
mod marking;
mod moves;
mod numerals;
mod records;
mod reshape;
mod sweep;
mod tools;
pub(crate) mod wrapped;

pub use csv::read_csv;
pub(crate) use polars::prelude::{DataFrame, LazyFrame};
pub use records::Records;
pub use sweep::sweep;
pub use tools::{TableTools, len};

use crate::base::{Error, error};
use crate::positions::MOST_ROWS;

impl From<polars::error::PolarsError> for Error {
    fn from(cause: polars::error::PolarsError) -> Self {
        let cause = cause.to_string();
        error!(
            "The table operation failed ({}); check its column names and types.",
            cause.lines().next().unwrap_or_default()
        )
    }
}
