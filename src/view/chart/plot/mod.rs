//! Line, bar and scatter charts of any table.

mod bars;
mod data;
mod dots;
mod layout;
mod lines;

use super::figure::Chart;
use crate::base::error::Result;
use crate::view::table::numerals::with_numbers;
use crate::view::table::{DataFrame, LazyFrame};
use data::{Kind, Plot};

/// Gives every polars `DataFrame` a `line_chart`, a `bar_chart` and a `scatter_chart`.
///
/// Either column may hold numbers or text. Rows with a null, a NaN or an infinity are left out, and the
/// chart says how many. [`Chart::by`] draws a series for each value of a third column.
///
/// ```
/// use backsolve::prelude::*;
/// let table = race(50, 1..=10).solve()?.table()?;
/// let chart = table.scatter_chart("position", "remoteness")?.by("outcome");
/// assert!(chart.to_string().contains("loss and win"));
/// # Ok::<(), Error>(())
/// ```
pub trait TableCharts {
    /// A line through the rows in the order of `x`. It breaks where `y` has no value.
    ///
    /// # Errors
    /// If a column is unknown, or holds lists, a word among numbers, or more than 10,000 different texts.
    fn line_chart(&self, x: &str, y: &str) -> Result<Chart>;

    /// A bar of height `y` at each `x`. Rows with the same `x` are added up. If only `y` holds text, the
    /// bars lie on their sides.
    ///
    /// # Errors
    /// As for [`line_chart`](Self::line_chart), and if neither column holds numbers.
    fn bar_chart(&self, x: &str, y: &str) -> Result<Chart>;

    /// A dot for each row. Where there are thousands, the colour deepens as they pile up.
    ///
    /// # Errors
    /// As for [`line_chart`](Self::line_chart).
    fn scatter_chart(&self, x: &str, y: &str) -> Result<Chart>;
}

impl TableCharts for DataFrame {
    fn line_chart(&self, x: &str, y: &str) -> Result<Chart> {
        Plot::new(&with_numbers(self, &[x, y])?, Kind::Line, x, y).map(Chart::of)
    }

    fn bar_chart(&self, x: &str, y: &str) -> Result<Chart> {
        Plot::new(&with_numbers(self, &[y])?, Kind::Bar, x, y).map(Chart::of)
    }

    fn scatter_chart(&self, x: &str, y: &str) -> Result<Chart> {
        Plot::new(&with_numbers(self, &[x, y])?, Kind::Scatter, x, y).map(Chart::of)
    }
}

/// Collects the query, for those who forget to.
impl TableCharts for LazyFrame {
    fn line_chart(&self, x: &str, y: &str) -> Result<Chart> {
        self.clone().collect()?.line_chart(x, y)
    }

    fn bar_chart(&self, x: &str, y: &str) -> Result<Chart> {
        self.clone().collect()?.bar_chart(x, y)
    }

    fn scatter_chart(&self, x: &str, y: &str) -> Result<Chart> {
        self.clone().collect()?.scatter_chart(x, y)
    }
}
