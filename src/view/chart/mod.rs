//! Charts. This is the only code that uses plotters.
//!
//! Each kind of chart is a [`look::Drawing`], which lays itself out as a [`scene::Scene`] in the look that
//! a user asked for, and `render` has plotters draw that. A plain scene is a drawing too: see `fixed`.

mod axes;
mod bitmap;
mod export;
mod figure;
mod fixed;
mod font;
mod grundy;
mod heading;
mod heat;
mod heat_key;
#[cfg(not(target_arch = "wasm32"))]
mod heat_map;
mod ladder;
mod legend;
mod look;
mod merging;
mod overlay;
mod palette;
mod pattern;
mod pictures;
mod pieces;
#[cfg(not(target_arch = "wasm32"))]
mod plot;
#[cfg(not(target_arch = "wasm32"))]
mod policy;
mod render;
mod restyle;
mod review;
mod scene;
mod side;
mod span;
mod staircase;
mod svg;
pub(crate) mod theorem;
mod ticks;
mod transform;
mod tree;
mod tree_drawing;
pub(crate) mod tree_faces;
pub(crate) mod unfolding;

pub use figure::Chart;
pub use font::register_fonts;
#[cfg(not(target_arch = "wasm32"))]
pub use heat_map::HeatMap;
pub(crate) use ladder::worksheet;
pub use overlay::Overlay;
pub(crate) use pictures::filmstrip;
#[cfg(not(target_arch = "wasm32"))]
pub use plot::TableCharts;
pub use review::Review;
pub use span::AxisNumber;
