//! Tables as comma-separated text, to and from spreadsheets.

mod entries;
mod formulas;
mod read;
mod rows;
mod strays;
mod write;

pub(super) use entries::{is_missing, number};
pub use read::read_csv;
pub(super) use write::save_csv;
