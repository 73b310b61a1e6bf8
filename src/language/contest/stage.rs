//! A position of a contest that is stated as text, and the [`Contest`] on such positions.

use super::script::{Action, Instruction, Script};
use crate::base::{Error, Result, debug_as_display, joined};
use crate::contest::statement::Contest;
use crate::language::evaluation::{Values, Vocabulary};
use crate::language::exact::Exact;
use crate::language::tokens::Line;
use crate::positions::Absent;
use serde::ser::{Serialize, SerializeTuple, Serializer};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// A position of a contest that is stated as text, such as `turn(22, 0, 0)`. It is made by
/// [`Rules::stage`](crate::Rules::stage), to ask a solution about that position.
///
/// ```
/// use backsolve::prelude::*;
/// let rules = Rules::new("players Ann; go heap(3)\nheap(n): pay n / 2");
/// let stage: Stage = rules.stage("heap(1 + 2)")?;
/// assert_eq!(stage.to_string(), "heap(3)");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Stage {
    pub(super) script: Arc<Script>,
    pub(super) index: usize,
    pub(super) arguments: Box<[Exact]>,
    /// The `go` that led here, to blame if the game grows for ever. It is no part of the position.
    pub(super) exit: Option<usize>,
}

impl Script {
    /// Whether the opening only leads to a stage, and so needs no position of its own.
    fn starts_at_a_stage(&self) -> bool {
        let opening = self.stages.first().map(|opening| &opening.body[..]);
        matches!(opening, Some([Instruction { action: Action::Go { swaps: false, .. }, .. }]))
    }

    /// Whether the table needs a column that says which stage a row is.
    fn has_stage_column(&self) -> bool {
        self.stages.len() - usize::from(self.starts_at_a_stage()) > 1
    }
}

impl Stage {
    pub(crate) const RUNAWAY_CURE: &'static str = "end the game on an earlier line, as in `if round = 20: pay 0, 0`, or leave out of the \
    stage a number that only grows";

    fn opening(script: &Arc<Script>) -> Self {
        Self { script: script.clone(), index: 0, arguments: Box::default(), exit: None }
    }

    pub(in crate::language) fn start(script: &Arc<Script>) -> Result<Self> {
        match &script.stages[0].body[0] {
            Instruction { clause, action: Action::Go { stage, arguments, .. } }
                if script.starts_at_a_stage() =>
            {
                let values = arguments.iter().map(|argument| Values::default().number(argument));
                let arguments = values.collect::<Result<_, _>>();
                let arguments = arguments.map_err(|slip| clause.line.complaint(slip.span, slip.complaint))?;
                Ok(Self { index: *stage, arguments, ..Self::opening(script) })
            }
            _ => Ok(Self::opening(script)),
        }
    }

    pub(in crate::language) fn read(
        script: &Arc<Script>,
        text: &str,
        vocabulary: Vocabulary,
    ) -> Result<Self> {
        let call = Line::new("The stage".to_owned(), text).whole();
        match script.call(&call, vocabulary) {
            Ok((index, typed)) => {
                let arguments = typed.into_iter().map(|number| vocabulary.constant(&call.line, number));
                Ok(Self { index, arguments: arguments.collect::<Result<_>>()?, ..Self::opening(script) })
            }
            Err(_) if call.text().eq_ignore_ascii_case("start") => Self::start(script),
            Err(error) => Err(error),
        }
    }

    /// The contest from `start`, or one that gives the mistake when it is solved.
    pub(in crate::language) fn contest(start: Result<Self>) -> Contest<Self> {
        let start = match start {
            Ok(start) => start,
            Err(error) => {
                return Contest::fallible(Self::opening(&Arc::default()), None, move |_| Err(error.clone()));
            }
        };
        let script = start.script.clone();
        let mut contest = Contest::fallible(start, Some(Self::RUNAWAY_CURE), |stage: Self| stage.next())
            .players(&script.players);
        contest.blame = Self::blame;
        if script.stages.len() == 1 {
            return contest;
        }
        let stage = script.has_stage_column().then_some("stage");
        let columns =
            Vec::from_iter(stage.into_iter().chain(script.columns.iter().map(|column| &column.name[..])));
        let contest = contest.label(|stage| stage.to_string());
        if columns.is_empty() { contest } else { contest.columns(columns) }
    }

    /// Whether play has gone past every number that the text mentions, and so is heading for none of them.
    pub(crate) fn has_run_away(&self) -> bool {
        let is_beyond =
            |number: &Exact| number.whole().is_none_or(|whole| whole.abs() > self.script.largest_typed);
        self.arguments.iter().any(is_beyond)
    }

    /// Points at the line that led here, where the game ran away.
    pub(crate) fn blame(&self, error: Error) -> Error {
        let Some(exit) = self.exit else { return error };
        let sentence = error.to_string();
        let sentence = sentence.trim_end_matches('.');
        self.script.exits[exit].mistake(format!("{}{}", sentence[..1].to_lowercase(), &sentence[1..]))
    }
}

impl PartialEq for Stage {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && self.arguments == other.arguments
    }
}

impl Eq for Stage {}

impl Hash for Stage {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index.hash(state);
        // Bare numbers let the numbering lay neighbouring positions side by side.
        for number in &self.arguments {
            match number {
                Exact::Whole(whole) => whole.hash(state),
                Exact::Ratio(ratio) => ratio.hash(state),
            }
        }
    }
}

/// As a row of the table: the stage's name if there are several, and then each argument, where it has that one.
impl Serialize for Stage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let script = &self.script;
        let length = usize::from(script.has_stage_column()) + script.columns.len();
        if length == 0 {
            return serializer.serialize_unit();
        }
        let rule = &script.stages[self.index];
        let mut row = serializer.serialize_tuple(length)?;
        if script.has_stage_column() {
            row.serialize_element(&rule.name)?;
        }
        for column in &script.columns {
            match rule
                .arguments
                .iter()
                .position(|name| *name == column.name)
                .and_then(|at| self.arguments.get(at))
            {
                Some(Exact::Whole(whole)) if column.is_whole => row.serialize_element(whole)?,
                Some(number) if column.is_whole => row.serialize_element(&number.to_string())?,
                Some(number) => row.serialize_element(&number.fraction().to_f64())?,
                None => row.serialize_element(&Absent)?,
            }
        }
        row.end()
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.script.stages.get(self.index).filter(|_| self.index > 0) {
            None => f.write_str("the start"),
            Some(rule) if self.arguments.is_empty() => f.write_str(&rule.name),
            Some(rule) => write!(f, "{}({})", rule.name, joined(&self.arguments, ", ")),
        }
    }
}

debug_as_display!(Stage);
