//! The part of an axis that a chart is cropped to.

use super::columns::LARGEST;
use crate::base::{Error, Result, bail, error, rounded};
use std::fmt;
use std::ops::{Bound, Range, RangeBounds};

/// Whole numbers are kept exactly, as an axis may lie near `u64::MAX`.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum RangeEnd {
    Whole(i128),
    Real(f64),
}

/// A primitive integer or float, as the end of a range.
///
/// ```
/// # use backsolve::prelude::*;
/// fn from<T: AxisNumber>(chart: &Chart, low: T) -> Chart { chart.x_range(low..) }
/// assert!(from(&race(21, 1..=3).solve()?.ladder()?, 15).to_string().contains("loses from 17, 21,"));
/// # Ok::<(), Error>(())
/// ```
pub trait AxisNumber: Copy {
    #[doc(hidden)]
    fn number(self) -> RangeEnd;
}

macro_rules! axis_numbers {
    ($variant:ident as $wide:ty: $($narrow:ty),+) => {$(
        impl AxisNumber for $narrow {
            fn number(self) -> RangeEnd {
                RangeEnd::$variant(self as $wide)
            }
        }
    )+};
}

axis_numbers!(Whole as i128: u8, u16, u32, u64, usize, i8, i16, i32, i64, isize, i128);
axis_numbers!(Real as f64: f32, f64);

impl RangeEnd {
    fn minus(self, origin: i128) -> f64 {
        match self {
            Self::Whole(whole) => whole.saturating_sub(origin) as f64,
            Self::Real(real) => real - origin as f64,
        }
    }
}

impl fmt::Display for RangeEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => write!(f, "{whole}"),
            Self::Real(real) => f.write_str(&rounded(*real, 15)),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Crop {
    /// "x_range" or "y_range", for errors.
    option: &'static str,
    low: Option<RangeEnd>,
    high: Option<RangeEnd>,
    includes_high: bool,
}

impl Crop {
    pub fn new<T: AxisNumber>(option: &'static str, range: impl RangeBounds<T>) -> Result<Self> {
        let number = |bound: Bound<&T>| match bound {
            Bound::Included(end) | Bound::Excluded(end) => Some(end.number()),
            Bound::Unbounded => None,
        };
        let includes_high = !matches!(range.end_bound(), Bound::Excluded(_));
        Self { option, low: number(range.start_bound()), high: number(range.end_bound()), includes_high }
            .checked()
    }

    fn checked(self) -> Result<Self> {
        let is_finite = |end: &RangeEnd| end.minus(0).abs() <= LARGEST;
        if !self.low.iter().chain(&self.high).all(is_finite) {
            bail!("The {self} has an end that is not a finite number; give one, or leave that end open.");
        }
        let origin = if let Some(RangeEnd::Whole(low)) = self.low { low } else { 0 };
        let (low, high) = self.ends(origin, (f64::MIN, f64::MAX));
        if low > high || (low == high && !self.includes_high) {
            bail!("The {self} is empty; give the lower end first, and a higher one after it.");
        }
        Ok(self)
    }

    /// As offsets from `origin`. An open end is taken from `whole`.
    pub fn ends(&self, origin: i128, whole: (f64, f64)) -> (f64, f64) {
        (
            self.low.map_or(whole.0, |low| low.minus(origin)),
            self.high.map_or(whole.1, |high| high.minus(origin)),
        )
    }

    /// The ends of a continuous axis that would otherwise show `whole`. Each end that was given gets
    /// `spare` beyond it.
    pub fn limits(&self, origin: i128, whole: (f64, f64), spare: f64) -> Result<(f64, f64)> {
        let low = self.low.map_or(whole.0, |low| low.minus(origin) - spare);
        let beyond = if self.includes_high { spare } else { -spare };
        let high = self.high.map_or(whole.1, |high| high.minus(origin) + beyond);
        if high - low <= low.abs().max(high.abs()).max(1e-280) * 1e-14 {
            bail!("The {self} leaves this chart's axis no length; widen it.");
        }
        Ok((low, high))
    }

    /// Which of the ascending `offsets` it holds. `ends` names the first and the last, for the error.
    pub fn cells(&self, origin: i128, offsets: &[f64], ends: [&dyn fmt::Display; 2]) -> Result<Range<usize>> {
        let (low, high) = self.ends(origin, (-LARGEST, LARGEST));
        // A float that prints as an end counts as that end.
        let dust = |end: f64| if end.fract() == 0.0 && end.abs() > 1e6 { 0.0 } else { end.abs() * 1e-7 };
        let first = offsets.partition_point(|&offset| offset < low - dust(low));
        let beyond = offsets.partition_point(|&offset| {
            if self.includes_high { offset <= high + dust(high) } else { offset < high - dust(high) }
        });
        if first >= beyond {
            bail!(
                "The {self} holds none of this axis, which runs from {} to {}; choose a range that does.",
                ends[0],
                ends[1]
            );
        }
        Ok(first..beyond)
    }

    /// Which of the `count` whole numbers from `first` it holds, counted from that one.
    pub fn whole_cells(&self, first: i128, count: usize) -> Result<Range<usize>> {
        let offsets = Vec::from_iter((0..count).map(|offset| offset as f64));
        self.cells(first, &offsets, [&first, &(first + count as i128 - 1)])
    }

    pub fn needs_numbers(&self, axis: &str) -> Error {
        error!(
            "The axis \"{axis}\" holds no numbers, so {} cannot crop it; leave that out, or filter the table.",
            self.option
        )
    }
}

impl fmt::Display for Crop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = |end: Option<RangeEnd>| end.map(|end| end.to_string()).unwrap_or_default();
        let dots = if self.includes_high && self.high.is_some() { "..=" } else { ".." };
        write!(f, "{} {}{dots}{}", self.option, end(self.low), end(self.high))
    }
}

/// Some columns and some rows of a grid.
pub(super) type Cutout = [Range<usize>; 2];
