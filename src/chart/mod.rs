//! Charts. This is the only code that uses plotters.
//!
//! Each kind of chart lays itself out as a [`scene::Scene`], and `render` has plotters draw that.

mod axes;
mod figure;
mod font;
mod grundy;
mod heat_map;
mod ladder;
mod merging;
mod overlay;
mod pattern;
mod pictures;
mod policy;
mod render;
mod review;
mod scene;
mod staircase;
pub(crate) mod theorem;
mod tree;
mod tree_drawing;
pub(crate) mod tree_faces;
pub(crate) mod unfolding;

pub use figure::Chart;
pub use heat_map::HeatMap;
pub(crate) use ladder::worksheet;
pub use overlay::Overlay;
pub(crate) use pictures::filmstrip;
pub use review::Review;
