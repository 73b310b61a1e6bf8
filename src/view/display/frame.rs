//! What can be a frame of `interact`.

use super::paragraph;
use crate::base::Result;
use crate::{Chart, Widget};
use std::fmt::Debug;

/// Anything that [`interact`](crate::interact) can show: whatever this library shows in a cell, a number, a text, a
/// vector, or a tuple of up to four of these, one under another.
///
/// ```
/// # use backsolve::prelude::*;
/// fn answer_and_picture(most: u64) -> Result<impl View> {
///     let game = race(21, 1..=most).solve()?;
///     Ok((game.clone(), game.ladder()?))
/// }
/// assert!(interact(slider("most", 2..=4), answer_and_picture)?.to_string().starts_with("3 frames"));
/// # Ok::<(), Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be shown; give a chart, a table, a solution or a text"
)]
pub trait View {
    #[doc(hidden)]
    fn markup(&self) -> Result<String>;
}

impl View for Chart {
    fn markup(&self) -> Result<String> {
        self.scrolling_html()
    }
}

/// The sliders' own script starts it.
impl View for Widget {
    fn markup(&self) -> Result<String> {
        Ok(self.markup.to_string())
    }
}

impl<T: Debug> View for Vec<T> {
    fn markup(&self) -> Result<String> {
        Ok(paragraph(format!("{self:?}")))
    }
}

macro_rules! as_printed {
    ($($name:ty),+) => {$(
        impl View for $name {
            fn markup(&self) -> Result<String> {
                Ok(paragraph(self))
            }
        }
    )+};
}

as_printed!(String, &str, bool, u8, u16, u32, u64, u128, usize, i32, i64, i128, f64);

macro_rules! stacked {
    ($($part:ident $index:tt),+) => {
        impl<$($part: View),+> View for ($($part,)+) {
            fn markup(&self) -> Result<String> {
                Ok([$(self.$index.markup()?),+].concat())
            }
        }
    };
}

stacked!(A 0, B 1);
stacked!(A 0, B 1, C 2);
stacked!(A 0, B 1, C 2, D 3);
