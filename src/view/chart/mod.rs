//! Charts. This is the only code that uses plotters.
//!
//! Each kind of chart is a [`look::Drawing`], which lays itself out as a [`scene::Scene`] in the look that
//! a user asked for, and `render` has plotters draw that. A plain scene is a drawing too: see `fixed`.

mod axes;
mod bitmap;
mod columns;
mod export;
mod figure;
mod fixed;
mod font;
mod grundy;
mod heading;
mod heat;
mod heat_key;
mod heat_map;
mod ladder;
mod legend;
mod look;
mod matrix;
mod merging;
mod overlay;
mod palette;
mod pattern;
mod pictures;
mod pieces;
mod pivot;
mod plot;
mod policy;
mod policy_table;
mod render;
mod restyle;
mod review;
mod scene;
mod side;
mod span;
mod staircase;
mod svg;
mod theorem;
mod ticks;
mod tikz;
mod transform;
mod tree;
mod tree_drawing;
mod tree_faces;
mod unfolding;

pub(crate) use axes::round_step;
use axes::{Axis, FOOT, Frame, LEAST_HEIGHT, TICK};
pub(crate) use columns::{Columns, Entries};
use columns::{Levels, Numbers};
pub use figure::Chart;
pub use font::register_fonts;
use font::{FAMILY, Metrics};
use heat::Heat;
use heat_key::{HeatKey, MOST_CATEGORIES};
pub(crate) use heat_map::heat_map;
pub(crate) use ladder::worksheet;
use look::{Drawing, Look};
pub(crate) use matrix::matrix_chart;
pub use overlay::Overlay;
use palette::{SCALE, blend, for_series};
pub(crate) use pictures::filmstrip;
use pivot::MOST_SIDE;
pub(crate) use plot::{PlotKind, plot};
use render::failed;
pub use review::Review;
use scene::{
    ACCENT, ACCENT_WASH, Align, AxisName, Colour, DRAWN, FAINT, Heading, INK, Key, LOST, MARGIN, MUTED,
    PAPER, Point, Raster, Scene, Shape, Style, UNKNOWN, WON, arc, outcome_colour, readable_on,
};
use side::Side;
pub use span::AxisNumber;
use span::{Crop, Cutout};
use ticks::Scale;
pub(crate) use tree_faces::InTree;
use tree_faces::{Face, PAYOFF_ROOM};
pub(crate) use unfolding::{Emphasis, Limb, Plays, REPEATS, TreeNode};
use unfolding::{Grower, History, MOST_LEAVES};
