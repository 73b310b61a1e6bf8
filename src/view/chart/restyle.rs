//! The options that every chart has.

use super::{AxisNumber, Chart, Crop, Look, palette};
use crate::base::{Result, bail, clipped, error, grouped};
use std::fmt::Display;
use std::ops::{RangeBounds, RangeInclusive};

const SIDES: RangeInclusive<u32> = 100..=10_000;
/// More than any legend has entries.
const MOST_COLOURS: usize = 256;
/// More than any heading has room for.
const MOST_LETTERS: usize = 2000;

/// An option never fails. A mistake in one, or one that the chart cannot take, is an error when the chart
/// is shown, saved or drawn.
///
/// On a figure made by [`beside`](Self::beside) or [`above`](Self::above), the title, the subtitle and
/// the size are the whole figure's. The other options go to each of its charts that can take them.
impl Chart {
    /// This chart with another title. An empty one takes no room.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let ladder = race(21, 1..=3).solve()?.ladder()?;
    /// assert!(ladder.title("Twenty-one").to_string().starts_with("Twenty-one."));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn title(&self, title: impl Display) -> Self {
        self.with_own(Look { title: words(&title), ..self.look.clone() })
    }

    /// This chart with other words under its title. Empty ones take no room.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let ladder = race(21, 1..=3).solve()?.ladder()?;
    /// assert!(ladder.subtitle("Find the rungs").to_string().contains("Find the rungs"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn subtitle(&self, subtitle: impl Display) -> Self {
        self.with_own(Look { subtitle: words(&subtitle), ..self.look.clone() })
    }

    /// This chart with another name on its horizontal axis.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = |name| folder.path().join(name);
    /// let plot = attrition(9, 9).solve()?.staircase()?;
    /// plot.x_label("Strength").save(path("chart.svg"))?;
    /// assert!(std::fs::read_to_string(path("chart.svg"))?.contains("Strength"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn x_label(&self, label: impl Display) -> Self {
        self.restyled(&|look| look.labels[0] = words(&label))
    }

    /// This chart with another name on its vertical axis.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = |name| folder.path().join(name);
    /// let plot = attrition(9, 9).solve()?.staircase()?;
    /// plot.y_label("Strength").save(path("chart.svg"))?;
    /// assert!(std::fs::read_to_string(path("chart.svg"))?.contains("Strength"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn y_label(&self, label: impl Display) -> Self {
        self.restyled(&|look| look.labels[1] = words(&label))
    }

    /// This chart at a size in pixels, from 100 to 10,000 each way. A saved PNG has exactly that size.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = |name| folder.path().join(name);
    /// let plot = attrition(9, 9).solve()?.staircase()?;
    /// plot.size(1200, 630).save(path("chart.svg"))?;
    /// assert!(std::fs::read_to_string(path("chart.svg"))?.contains(r#"width="1200" height="630""#));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn size(&self, width: u32, height: u32) -> Self {
        if !SIDES.contains(&width) || !SIDES.contains(&height) {
            return Self::mistaken(error!(
                "A chart cannot have a size of {} by {} pixels; give {} to {} each way, as in size(1200, 630).",
                grouped(width),
                grouped(height),
                SIDES.start(),
                grouped(SIDES.end())
            ));
        }
        self.with_own(Look { size: Some((width.into(), height.into())), ..self.look.clone() })
    }

    /// This chart in other colours, in the order of its legend, or from low to high on a scale. Each is
    /// written as `"#F8766D"`, `"#F80"` or a common name such as `"teal"`. Entries past the last colour
    /// keep their own.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = |name| folder.path().join(name);
    /// let plot = attrition(9, 9).solve()?.staircase()?;
    /// plot.colors(["teal"]).save(path("chart.svg"))?;
    /// assert!(std::fs::read_to_string(path("chart.svg"))?.contains("#008080"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn colors(&self, colors: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let colours = colors.into_iter().take(MOST_COLOURS).map(|colour| palette::parse(colour.as_ref()));
        self.coloured(colours.collect()).unwrap_or_else(Self::mistaken)
    }

    /// This chart cropped to a range of its horizontal axis, such as `1..=69`, `0.0..=2.5` or `10..`.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let ladder = race(21, 1..=3).solve()?.ladder()?;
    /// assert!(ladder.x_range(4..=10).to_string().contains("loses from 5, 9,"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn x_range<T: AxisNumber>(&self, range: impl RangeBounds<T>) -> Self {
        self.cropped(0, Crop::new("x_range", range))
    }

    /// This chart cropped to a range of its vertical axis, such as `1..=99`, `0.0..=2.5` or `0..`.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let plot = attrition(9, 9).solve()?.staircase()?;
    /// assert!(plot.y_range(20..).to_string().contains("holds none of this axis"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn y_range<T: AxisNumber>(&self, range: impl RangeBounds<T>) -> Self {
        self.cropped(1, Crop::new("y_range", range))
    }

    /// This line or scatter chart with a logarithmic horizontal axis. It says how many rows it leaves out for not
    /// being above 0.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let chart = df!("n" => [0, 10, 100], "time" => [1, 2, 3])?.line_chart("n", "time")?.log_x();
    /// assert!(chart.to_string().ends_with("Left out: 1 row where n is not above 0."));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn log_x(&self) -> Self {
        self.restyled(&|look| look.is_logarithmic[0] = true)
    }

    /// This line, scatter or bar chart with a logarithmic vertical axis.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let chart = df!("n" => [1, 2, 3], "plays" => [1, 1000, 1_000_000])?.bar_chart("n", "plays")?.log_y();
    /// assert!(chart.to_string().contains("logarithmic"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn log_y(&self) -> Self {
        self.restyled(&|look| look.is_logarithmic[1] = true)
    }

    /// A table's chart with a series for each value of `column`, or a heat map with a panel for each.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let table = race(21, 1..=3).solve()?.table()?;
    /// assert!(table.bar_chart("position", "remoteness")?.by("outcome").to_string().contains("loss and win"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn by(&self, column: &str) -> Self {
        self.with_each(&|drawing, look| Ok(Self::single(drawing.by(column)?, look)))
    }

    fn with_own(&self, look: Look) -> Self {
        Self { layout: self.layout.clone(), look }
    }

    fn restyled(&self, change: &dyn Fn(&mut Look)) -> Self {
        self.with_each(&|drawing, look| {
            let mut chart = Self::single(drawing.clone(), look);
            change(&mut chart.look);
            Ok(chart)
        })
    }

    fn coloured(&self, colours: Result<Vec<[u8; 3]>>) -> Result<Self> {
        let colours = colours?;
        if colours.is_empty() {
            bail!("The list of colours is empty; give at least one, as in colors([\"#F8766D\"]).");
        }
        Ok(self.restyled(&|look| look.colours.clone_from(&colours)))
    }

    fn cropped(&self, axis: usize, span: Result<Crop>) -> Self {
        span.map_or_else(Self::mistaken, |span| self.restyled(&|look| look.spans[axis] = Some(span)))
    }
}

fn words(text: &dyn Display) -> Option<String> {
    Some(clipped(&text.to_string(), MOST_LETTERS))
}
