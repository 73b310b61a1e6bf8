//! Tables as comma-separated text, to and from spreadsheets.

mod entries;
mod formulas;
mod outline;
mod read;
mod write;

pub use read::read_csv;
pub use write::SaveCsv;
