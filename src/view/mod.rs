//! Everything that is shown: tables, charts, widgets and reports, and the seam that they are written on.

pub(crate) mod chart;
pub(crate) mod display;
pub(crate) mod normal_form;
pub(crate) mod report;
pub(crate) mod seam;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod table;
pub(crate) mod widget;
