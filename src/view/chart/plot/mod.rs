//! Line, bar and scatter charts of any table.

mod bars;
mod data;
mod dots;
mod layout;
mod lines;
mod logarithms;

use super::{Chart, Columns};
use crate::base::Result;
use data::Plot;
pub(crate) use data::PlotKind;
use std::sync::Arc;

pub(crate) fn plot(source: Arc<dyn Columns>, kind: PlotKind, x: &str, y: &str) -> Result<Chart> {
    Plot::new(source, kind, x, y).map(Chart::of)
}
