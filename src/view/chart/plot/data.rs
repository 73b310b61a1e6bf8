//! Two columns of a table as series of points.

use crate::base::error::{Result, bail};
use crate::base::host::heed_stop;
use crate::base::words::{clipped, counted, grouped, listed};
use crate::view::chart::look::Look;
use crate::view::chart::palette::for_series;
use crate::view::chart::scene::{Colour, Point, UNKNOWN};
use crate::view::table::DataFrame;
use crate::view::table::plotting::{Levels, MISSING, Numbers, Source};
use std::sync::Arc;

const MOST_TEXTS: usize = 10_000;
const MOST_SERIES: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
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
    source: Source,
    pub kind: Kind,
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
    fn read(source: &Source, name: &str, is_sorted: bool) -> Result<Self> {
        if let Some(numbers) = source.numbers(name)? {
            return Ok(Self { name: name.to_owned(), numbers, texts: None });
        }
        if source.is_nested(name)? {
            bail!(
                "The column \"{name}\" holds several values in each row, and an axis needs one; choose another column."
            );
        }
        let levels = if is_sorted {
            source.levels(name, MOST_TEXTS)?
        } else {
            source.levels_as_they_come(name, MOST_TEXTS)?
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
    pub fn new(table: &DataFrame, kind: Kind, x: &str, y: &str) -> Result<Self> {
        let source = Source::new(table);
        let mut variables =
            [Variable::read(&source, x, false)?, Variable::read(&source, y, kind != Kind::Bar)?];
        if kind != Kind::Bar
            && variables[0].texts.as_ref().is_some_and(|texts| texts.iter().all(|text| is_date(text)))
        {
            variables[0] = Variable::read(&source, x, true)?;
        }
        if kind == Kind::Bar {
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
        let Some(levels) = self.source.levels(column, MOST_SERIES)? else {
            bail!(
                "The column \"{column}\" has more than {MOST_SERIES} values, the limit for a chart's series; filter the table, or draw a heat_map."
            );
        };
        Ok(Self { groups: Some(Arc::new((column.to_owned(), levels))), ..self.clone() })
    }

    /// The axis along which bars stand, or a line runs.
    pub fn base_axis(&self) -> usize {
        usize::from(self.kind == Kind::Bar && self.variables[1].texts.is_some())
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
            if !x.is_nan() && (!y.is_nan() || self.kind == Kind::Line) {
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
            Kind::Line => "line",
            Kind::Bar => "bar",
            Kind::Scatter => "scatter",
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
