//! Views that run in the browser. Their data holds every judgement, and the script only shows it.

mod kinds;
mod layout;
mod lesson;
mod notes;
mod page;
mod play;
mod reach;
mod reasons;
mod rollup;
mod sheet;
mod views;

pub use page::Widget;
