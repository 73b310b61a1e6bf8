//! A table as a heat map.

use super::{Chart, Drawing, Heat, HeatKey, Look, MOST_CATEGORIES, Scene, Side};
use crate::base::{Result, bail, counted, grouped};
use crate::view::table::pivot::{Cells, Pivot};
use crate::view::table::plotting::Source;
use crate::view::table::{DataFrame, LazyFrame};
use std::sync::Arc;

/// Gives every polars `DataFrame` a `heat_map`.
pub trait HeatMap {
    /// Colours a grid by the column `value`, with the columns `x` and `y` as its axes. It suits the
    /// table from a [`sweep`](crate::sweep) over two parameters, or over three with [`Chart::by`].
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let pairs = (1..=20).flat_map(|target| (1..=4).map(move |most| (target, most)));
    /// let table = sweep(pairs, |(target, most)| Ok((target, most, race(target, 1..=most).solve()?.outcome(0)?)))?;
    /// assert_eq!(table.heat_map("x0", "x1", "x2")?.to_string(), "A heat map of x2 by x0 and x1.");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If an axis has over 300 values, `value` over 8 different texts, or a pair several rows. Where
    /// `by` could part those rows, that error waits until the chart is shown or saved without it.
    fn heat_map(&self, x: &str, y: &str, value: &str) -> Result<Chart>;
}

impl HeatMap for DataFrame {
    fn heat_map(&self, x: &str, y: &str, value: &str) -> Result<Chart> {
        let pivot = Pivot::new(Source::new(self), [x, y, value])?;
        if pivot.value.numbers.is_none() && pivot.value.labels.len() > MOST_CATEGORIES {
            bail!(
                "The column \"{value}\" has {} different texts, and a heat map can tell {MOST_CATEGORIES} apart; choose a column of numbers.",
                grouped(pivot.value.labels.len())
            );
        }
        let heat = match pivot.whole() {
            Err(clash) if pivot.separating_column().is_none() => return Err(clash),
            whole => whole.map(|cells| heat(&pivot, vec![(String::new(), cells)], "")),
        };
        Ok(Chart::of(TableHeat { pivot: Arc::new(pivot), heat }))
    }
}

/// Collects the query, for those who forget to.
impl HeatMap for LazyFrame {
    fn heat_map(&self, x: &str, y: &str, value: &str) -> Result<Chart> {
        self.clone().collect()?.heat_map(x, y, value)
    }
}

struct TableHeat {
    pivot: Arc<Pivot>,
    /// An error while the rows still need parting.
    heat: Result<Heat>,
}

impl Drawing for TableHeat {
    fn scene(&self, look: &Look) -> Result<Scene> {
        self.heat.as_ref().map_err(Clone::clone)?.scene(look)
    }

    fn by(&self, column: &str) -> Result<Arc<dyn Drawing>> {
        let heat = heat(&self.pivot, self.pivot.panels(column)?, &format!(", for each {column}"));
        Ok(Arc::new(Self { pivot: self.pivot.clone(), heat: Ok(heat) }))
    }
}

fn heat(pivot: &Pivot, panels: Vec<(String, Cells)>, split: &str) -> Heat {
    let [x, y, value] = &pivot.names;
    let left_out = match pivot.unplaced() {
        0 => String::new(),
        rows => format!(", less {} with no {x} or no {y}", counted(rows, "row")),
    };
    let title = format!("{value} by {x} and {y}{split}{left_out}");
    Heat {
        description: format!("A heat map of {title}."),
        title,
        sides: [Side::of(x, &pivot.x), Side::of(y, &pivot.y)],
        values: HeatKey { labels: pivot.value.labels.clone(), numbers: pivot.value.numbers.clone() },
        panels,
    }
}
