//! Contests as text: `read` turns the lines into a `script`, which `run` follows from each `stage`.

mod read;
mod run;
mod script;
mod stage;
mod words;

pub(super) use script::Script;
pub use stage::Stage;
