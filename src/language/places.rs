//! From what was read back to what was typed: where a mistake and each slider's value stand in the text.

use super::exact::Exact;
use super::outline::{Outline, Parameter, raw_lines};
use super::tokens::{Excerpt, Line, cleaned};
use crate::base::Error;
use std::ops::Range;

/// A longer range is stepped through by a multiple of its step.
const MOST_STOPS: i64 = 1000;

/// A parameter with a range.
pub(crate) struct Slider {
    pub name: String,
    /// The bytes of the text that give its value.
    pub place: Range<usize>,
    /// As they would be typed.
    pub values: Vec<String>,
    /// The last of them that is not above its own.
    pub nearest: usize,
}

/// The bytes of `text` that an excerpt of one of its lines came from.
pub(super) fn typed_place(text: &str, line: usize, excerpt: Excerpt) -> Option<Range<usize>> {
    let (offset, raw) = *raw_lines(text).get(line)?;
    let origins = Vec::from_iter(cleaned(raw).into_iter().map(|(bytes, _)| bytes));
    let line_end = origins.last()?.end;
    let start = origins.get(excerpt.start).map_or(line_end, |bytes| bytes.start);
    let end = origins.get(excerpt.end.saturating_sub(1)).map_or(line_end, |bytes| bytes.end);
    Some(offset + start..offset + end.max(start))
}

/// What an error marks, if [`Line::mistake`] made it. An error is only words by the time that a solver
/// has passed it on, so its last two lines are read back.
pub(crate) fn marked_place(text: &str, error: &Error) -> Option<Range<usize>> {
    let message = error.to_string();
    let number: usize = message.strip_prefix("Line ")?.split_once(':')?.0.parse().ok()?;
    let mut lines = message.lines().rev().map(|line| line.strip_prefix("    "));
    let (mark, quoted) = (lines.next()??, lines.next()??);
    let index = number.checked_sub(1)?;
    let line = Line::numbered(index, raw_lines(text).get(index)?.1);
    let whole = line.text(line.whole().span);
    let before = whole[..whole.find(quoted)?].chars().count();
    typed_place(text, index, Excerpt { start: before + mark.find('^')?, end: before + mark.len() })
}

impl Outline {
    pub(crate) fn sliders(&self) -> Vec<Slider> {
        self.parameters.iter().filter_map(|parameter| self.slider(parameter)).collect()
    }

    /// `None` if it has no range, or one whose numbers are too long.
    fn slider(&self, Parameter { name, value, range, typed }: &Parameter) -> Option<Slider> {
        let [least, most, step] = range.as_ref()?;
        let of = |left: &Exact, sign, right: &Exact| left.combined(sign, right).ok();
        let steps = of(&of(most, "-", least)?, "/", step)?;
        let skipped = of(&steps, "/", &Exact::Whole(MOST_STOPS))?.floor();
        let stride = of(step, "*", &skipped.max(Exact::Whole(1)))?;
        let stops = std::iter::successors(Some(least.clone()), |stop| of(stop, "+", &stride));
        let stops = Vec::from_iter(stops.take_while(|stop| stop <= most));
        Some(Slider {
            name: name.clone(),
            place: typed_place(&self.text, typed.line.index, typed.span)?,
            values: stops.iter().map(Exact::to_string).collect(),
            nearest: stops.iter().rposition(|stop| stop <= value).unwrap_or(0),
        })
    }
}
