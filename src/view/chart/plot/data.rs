//! Two columns of a table as series of points.

use crate::base::{Result, bail, clipped, counted, grouped, heed_stop, listed};
use crate::view::chart::columns::{Columns, Entries, Levels, MISSING, Numbers};
use crate::view::chart::look::Look;
use crate::view::chart::palette::for_series;
use crate::view::chart::scene::{Colour, Point, UNKNOWN};
use std::sync::Arc;

const MOST_TEXTS: usize = 10_000;
const MOST_SERIES: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PlotKind {
    Line,
    Bar,
    Scatter,
}

/// A column on an axis.
pub(super) struct Variable {
    pub name: String,
    /// One for each row. A text stands at its index in `texts`.
    pub numbers: Numbers,
    pub texts: Option<Vec<String>>,
}

#[derive(Clone)]
pub(super) struct Plot {
    source: Arc<dyn Columns>,
    pub kind: PlotKind,
    /// On the horizontal axis, then on the vertical.
    pub variables: Arc<[Variable; 2]>,
    /// The column that parts the rows into series.
    pub groups: Option<Arc<(String, Levels)>>,
}

pub(super) struct Series {
    pub label: String,
    pub colour: Colour,
    /// In the variables' offsets. Only a line keeps a point whose y is NaN, to break there.
    pub points: Vec<Point>,
}

impl Variable {
    /// Texts keep the table's order unless `is_sorted`, so that sorting a table sorts its bars.
    fn read(source: &dyn Columns, name: &str, is_sorted: bool) -> Result<Self> {
        let numeric = |numbers| Ok(Self { name: name.to_owned(), numbers, texts: None });
        let levels = match source.entries(name)? {
            Entries::Wholes(wholes) => return numeric(Numbers::whole(&wholes)),
            Entries::Reals(reals) => return numeric(Numbers::real(reals)),
            Entries::Nested(_) => bail!(
                "The column \"{name}\" holds several values in each row, and an axis needs one; choose another column."
            ),
            entries if is_sorted => entries.levels(MOST_TEXTS),
            entries => entries.levels_as_they_come(MOST_TEXTS),
        };
        let Some(Levels { labels, of_row, .. }) = levels else {
            bail!(
                "The column \"{name}\" has more than {} different texts, the limit for an axis; choose a column of numbers, or filter the table.",
                grouped(MOST_TEXTS)
            );
        };
        let offsets =
            of_row.iter().map(|&level| if level == MISSING { f64::NAN } else { level.into() }).collect();
        // A column of nulls alone has the type of text, but could as well be numbers.
        let texts = (!labels.is_empty()).then_some(labels);
        Ok(Self { name: name.to_owned(), numbers: Numbers { origin: 0, offsets, is_whole: true }, texts })
    }
}

/// Whether it begins as 2026-09 does, and so sorts in the order of time.
fn is_date(text: &str) -> bool {
    let shape = text.chars().take(7).map(|letter| if letter.is_ascii_digit() { '0' } else { letter });
    matches!(String::from_iter(shape).as_str(), "0000-00" | "0000/00")
}

impl Plot {
    pub fn new(source: Arc<dyn Columns>, kind: PlotKind, x: &str, y: &str) -> Result<Self> {
        let mut variables =
            [Variable::read(&*source, x, false)?, Variable::read(&*source, y, kind != PlotKind::Bar)?];
        if kind != PlotKind::Bar
            && variables[0].texts.as_ref().is_some_and(|texts| texts.iter().all(|text| is_date(text)))
        {
            variables[0] = Variable::read(&*source, x, true)?;
        }
        if kind == PlotKind::Bar {
            if variables.iter().all(|variable| variable.texts.is_some()) {
                bail!(
                    "A bar needs a number for its length, and neither \"{x}\" nor \"{y}\" holds numbers; count the rows first, with .lazy().group_by([col(\"{x}\")]).agg([len()])."
                );
            }
            // A bar's length is measured from zero.
            let lengths = &mut variables[usize::from(variables[1].texts.is_none())].numbers;
            let origin = std::mem::take(&mut lengths.origin) as f64;
            lengths.offsets.iter_mut().for_each(|offset| *offset += origin);
        }
        Ok(Self { source, kind, variables: Arc::new(variables), groups: None })
    }

    pub fn grouped_by(&self, column: &str) -> Result<Self> {
        let Some(levels) = self.source.entries(column)?.levels(MOST_SERIES) else {
            bail!(
                "The column \"{column}\" has more than {MOST_SERIES} values, the limit for a chart's series; filter the table, or draw a heat_map."
            );
        };
        Ok(Self { groups: Some(Arc::new((column.to_owned(), levels))), ..self.clone() })
    }

    /// The axis along which bars stand, or a line runs.
    pub fn base_axis(&self) -> usize {
        usize::from(self.kind == PlotKind::Bar && self.variables[1].texts.is_some())
    }

    /// Each in the order of the rows.
    pub fn series(&self, look: &Look) -> Vec<Series> {
        let levels = self.groups.as_ref().map(|groups| &groups.1);
        let mut labels = levels.map_or_else(|| vec![String::new()], |levels| levels.labels.clone());
        let mut colours = for_series(&labels);
        if levels.is_some_and(|levels| levels.of_row.contains(&MISSING)) {
            labels.push("no value".to_owned());
            colours.push(UNKNOWN);
        }
        let mut series = Vec::new();
        for (index, (label, usual)) in labels.into_iter().zip(colours).enumerate() {
            series.push(Series { label, colour: look.colour(index, usual), points: Vec::new() });
        }
        let last = series.len().saturating_sub(1);
        for (row, (x, y)) in self.rows().enumerate() {
            heed_stop();
            if !x.is_nan() && (!y.is_nan() || self.kind == PlotKind::Line) {
                series[levels.map_or(0, |levels| last.min(levels.of_row[row] as usize))].points.push((x, y));
            }
        }
        series
    }

    fn rows(&self) -> impl Iterator<Item = Point> {
        let [x, y] = self.variables.each_ref().map(|variable| variable.numbers.offsets.iter().copied());
        x.zip(y)
    }

    /// Such as "ratio by n".
    pub fn title(&self) -> String {
        let base = self.base_axis();
        format!("{} by {}", self.variables[1 - base].name, self.variables[base].name)
    }

    pub fn description(&self, series: &[Series]) -> String {
        let kind = match self.kind {
            PlotKind::Line => "line",
            PlotKind::Bar => "bar",
            PlotKind::Scatter => "scatter",
        };
        let split = match &self.groups {
            Some(groups) if !series.is_empty() => {
                format!(
                    ", for {} {}",
                    groups.0,
                    listed(series.iter().map(|one| clipped(&one.label, 40)), "and")
                )
            }
            _ => String::new(),
        };
        format!("A {kind} chart of {}{split}.", self.title())
    }

    /// Says which rows are not drawn, if any.
    pub fn omission(&self) -> Option<String> {
        if self.source.height() == 0 {
            return Some("The table has no rows.".to_owned());
        }
        let count = self.rows().filter(|(x, y)| x.is_nan() || y.is_nan()).count();
        let holed = self
            .variables
            .iter()
            .filter(|variable| variable.numbers.offsets.iter().any(|offset| offset.is_nan()));
        let names = listed(holed.map(|variable| &variable.name), "or");
        (count > 0)
            .then(|| format!("Left out: {} where {names} is missing or not finite.", counted(count, "row")))
    }
}
