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

use kinds::{OnPage, Seat};
use layout::Layout;
use lesson::{Lesson, Pick, Quiz, Stage};
use notes::{Actor, Badge, Farewell, Figure, MoveNote, PositionNote, REMARKS};
pub use page::Widget;
use page::folded;
use sheet::Sheet;
