//! Public names for charts.

pub use crate::chart::{TableCharts, register_fonts};
// So that `use plotters::prelude::*` works as plotters' own documentation writes it.
pub use ::plotters;
