//! Everything that is shown: tables, charts and widgets, and the seam that they are written on.

pub(crate) mod chart;
pub(crate) mod display;
pub(crate) mod seam;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod table;
pub(crate) mod widget;
