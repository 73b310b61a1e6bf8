//! A table as a heat map.

use super::pivot::{Cells, Pivot};
use super::{Chart, Columns, Drawing, Heat, HeatKey, Look, MOST_CATEGORIES, Scene, Side};
use crate::base::{Result, bail, counted, grouped};
use std::sync::Arc;

pub(crate) fn heat_map(source: Arc<dyn Columns>, x: &str, y: &str, value: &str) -> Result<Chart> {
    let pivot = Pivot::new(source, [x, y, value])?;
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
        values: HeatKey {
            labels: pivot.value.labels.clone(),
            numbers: pivot.value.numbers.clone(),
            blank: pivot.source.blank(),
        },
        panels,
    }
}
