//! Views that run in the browser, from data that the solver computed. They hold no game rules.

mod board;
mod page;
mod reasons;
mod views;

pub use page::Widget;
