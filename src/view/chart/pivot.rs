//! Three columns of a table as a grid, or as a grid for each value of a fourth, for a heat map.

use super::columns::{Columns, Levels, MISSING};
use crate::base::{Error, Result, bail, clipped, error, grouped};
use std::sync::Arc;

pub(super) const MOST_SIDE: usize = 300;
pub(super) const MOST_PANELS: usize = 36;
const MOST_ROWS: usize = MOST_SIDE * MOST_SIDE * MOST_PANELS;

/// Column by column, each the index of a level of the value.
pub(super) type Cells = Vec<Option<usize>>;

pub(super) struct Pivot {
    pub source: Arc<dyn Columns>,
    /// The columns of x, y and the value.
    pub names: [String; 3],
    pub x: Levels,
    pub y: Levels,
    pub value: Levels,
}

impl Pivot {
    pub fn new(source: Arc<dyn Columns>, names: [&str; 3]) -> Result<Self> {
        if !(1..=MOST_ROWS).contains(&source.height()) {
            bail!(
                "A heat map needs 1 to {} rows, and this table has {}; filter it, or sweep another range.",
                grouped(MOST_ROWS),
                grouped(source.height())
            );
        }
        let levels = |name: &str, most: usize| {
            source.entries(name)?.levels(most).ok_or_else(|| {
                error!(
                    "An axis of a heat map needs 1 to {most} values, and \"{name}\" has more; filter the table, or choose another column."
                )
            })
        };
        let x = levels(names[0], MOST_SIDE)?;
        let y = levels(names[1], MOST_SIDE)?;
        let value = levels(names[2], MOST_ROWS)?;
        for (name, axis) in names.iter().zip([&x, &y]) {
            if axis.labels.is_empty() {
                bail!("The column \"{name}\" has no values to put on an axis; choose another.");
            }
        }
        Ok(Self { source, names: names.map(str::to_owned), x, y, value })
    }

    /// How many rows have no place on the grid, for want of an x or a y.
    pub fn unplaced(&self) -> usize {
        self.x.of_row.iter().zip(&self.y.of_row).filter(|(x, y)| **x == MISSING || **y == MISSING).count()
    }

    pub fn whole(&self) -> Result<Cells> {
        let mut grids = self.grids(1, |_| 0).map_err(|row| self.clash(row, ""))?;
        Ok(grids.remove(0))
    }

    /// A grid for each value of `column`, with a caption that says which.
    pub fn panels(&self, column: &str) -> Result<Vec<(String, Cells)>> {
        let Some(levels) = self.source.entries(column)?.levels(MOST_PANELS) else {
            bail!(
                "The column \"{column}\" has more than {MOST_PANELS} values, the limit for a heat map's panels; filter the table."
            );
        };
        let mut captions = Vec::from_iter(levels.labels.iter().map(|label| format!("{column} = {label}")));
        if levels.of_row.contains(&MISSING) {
            captions.push(format!("no {column}"));
        }
        let panel = |row: usize| (levels.of_row[row] as usize).min(captions.len() - 1);
        let grids = self
            .grids(captions.len(), panel)
            .map_err(|row| self.clash(row, &format!(" where {}", clipped(&captions[panel(row)], 80))))?;
        Ok(captions.into_iter().zip(grids).collect())
    }

    /// Another column by which the rows could be split into panels with one row a cell.
    pub fn separating_column(&self) -> Option<&str> {
        if self.names[0] == self.names[1] {
            return None;
        }
        let mut others =
            self.source.names().into_iter().filter(|name| !self.names.iter().any(|used| used == name));
        others.find(|name| self.panels(name).is_ok())
    }

    /// The error is the first row whose cell was already taken.
    fn grids(&self, count: usize, panel: impl Fn(usize) -> usize) -> Result<Vec<Cells>, usize> {
        let height = self.y.labels.len();
        let mut grids = vec![vec![None; self.x.labels.len() * height]; count];
        for (row, &level) in self.value.of_row.iter().enumerate() {
            let (x, y) = (self.x.of_row[row], self.y.of_row[row]);
            if x == MISSING || y == MISSING {
                continue;
            }
            if grids[panel(row)][x as usize * height + y as usize].replace(level).is_some() {
                return Err(row);
            }
        }
        let present = |cell: Option<u32>| cell.filter(|&level| level != MISSING).map(|level| level as usize);
        Ok(grids.into_iter().map(|grid| grid.into_iter().map(present).collect()).collect())
    }

    fn clash(&self, row: usize, panel: &str) -> Error {
        let [x, y, _] = &self.names;
        let label = |levels: &Levels| clipped(&levels.labels[levels.of_row[row] as usize], 60);
        let cure = match panel.is_empty().then(|| self.separating_column()).flatten() {
            Some(column) => format!("add .by(\"{column}\") for a panel a value, or filter the table"),
            None => "filter or group the table so that each pair has one".to_owned(),
        };
        error!("Several rows have {x} = {} and {y} = {}{panel}; {cure}.", label(&self.x), label(&self.y))
    }
}
