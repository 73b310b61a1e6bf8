//! A table with one row for each value of a parameter.

use super::MOST_ROWS;
use super::columns::{Kind, frame};
use crate::base::{Progress, Result, bail, clipped, error, grouped};
use crate::positions::{Cell, Value, Varying, cells, label, names, value_of};
use polars::prelude::DataFrame;
use serde::Serialize;

/// Calls `row` on each parameter and makes a table of what it returns.
///
/// A struct's fields name the columns; a tuple's are `x0`, `x1`, … and a lone value's is `value`.
/// An `Option` may be null, and a `Vec` is a list.
///
/// ```
/// use backsolve::prelude::*;
/// let table = sweep(1..=20, |target| Ok((target, race(target, 1..=3).solve()?.outcome(0)?)))?;
/// assert_eq!(table.lazy().filter(col("x1").eq(lit("loss"))).collect()?.height(), 5);
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// The first error from `row`, with the number of its row; or if rows differ in shape, or there are over 5 million.
pub fn sweep<T, R: Serialize>(
    parameters: impl IntoIterator<Item = T>,
    mut row: impl FnMut(T) -> Result<R>,
) -> Result<DataFrame> {
    gather(&mut parameters.into_iter().map(|parameter| value_of(&row(parameter)?)))
}

fn gather(rows: &mut dyn Iterator<Item = Result<Value>>) -> Result<DataFrame> {
    let mut columns: Vec<(String, Vec<Cell>, Kind)> = Vec::new();
    let promised = rows.size_hint().0;
    let mut progress = Progress::new("rows swept");
    for (index, row) in rows.enumerate() {
        progress.report(index as u64 + 1);
        if index.max(promised.saturating_sub(1)) >= MOST_ROWS {
            bail!("A sweep of more than {} parameters is past the limit; give fewer.", grouped(MOST_ROWS));
        }
        let number = || grouped(index + 1);
        let row = row.map_err(|cause| error!("Row {} of the sweep: {cause}", number()))?;
        let names = names(&row, "value");
        if index == 0 {
            columns.extend(names.iter().map(|name| (name.clone(), Vec::new(), Kind::Text)));
        }
        if !names.iter().eq(columns.iter().map(|column| &column.0)) {
            bail!(
                "Row {} of the sweep, {}, has other fields than the first; give every row the same fields, with Option for those that may be absent.",
                number(),
                clipped(&label(&row), 60)
            );
        }
        columns
            .iter_mut()
            .zip(cells(&row, Varying::AsListOrNull))
            .for_each(|(column, cell)| column.1.push(cell));
    }
    frame(columns)
}
