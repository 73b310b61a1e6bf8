//! Views that run in the browser. Their data holds every judgement, and the script only shows it.

mod compact;
mod frames;
mod kinds;
mod layout;
mod lesson;
mod notes;
mod page;
mod pins;
mod play;
mod reach;
mod reasons;
mod rollup;
mod sheet;
mod sliders;
mod views;

pub use frames::interact;
use kinds::{OnPage, Seat};
use layout::Layout;
use lesson::{Lesson, LessonStep, PICTURED, Pick, Quiz};
use notes::{Actor, Badge, Farewell, Figure, MoveNote, PositionNote, REMARKS};
pub(crate) use page::Panel;
pub use page::Widget;
use page::{Still, folded};
use sheet::Sheet;
pub use sliders::{Slider, SliderValues, Sliders, slider};
pub(crate) use views::{play_for_payoffs, play_to_win, reveal_payoffs, reveal_wins};
