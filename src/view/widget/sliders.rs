//! The sliders of `interact`: their names and their values.

use crate::base::{Error, Result, bail, clipped, error, grouped, rounded};
use crate::view::chart::round_step;
use serde::Serialize;
use std::fmt::Debug;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

const MOST_FRAMES: usize = 1000;

/// What the page is told of a slider.
#[derive(Clone, Serialize)]
pub(super) struct Knob {
    pub name: String,
    pub values: Vec<String>,
    pub first: usize,
}

impl Knob {
    /// The cure for too many frames.
    pub fn coarsen(knobs: &[Self]) -> String {
        let finest = knobs.iter().max_by_key(|knob| knob.values.len()).map_or("", |knob| &knob.name);
        format!("give \"{finest}\" a larger step with .by(…), or fewer values")
    }
}

/// A name and some values, made by [`slider`].
///
/// ```
/// # use backsolve::prelude::*;
/// let goal: Slider<u64> = slider("goal", [10, 20, 50]);
/// assert!(interact(goal, |goal| race(goal, 1..=3).solve())?.to_string().starts_with("3 frames"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
#[must_use = "a slider does nothing until it is given to interact"]
pub struct Slider<T> {
    name: String,
    /// Lists the values, up to one too many, given any step.
    values: Arc<dyn Fn(Option<T>) -> Result<Vec<T>> + Send + Sync>,
    step: Option<T>,
    first: Option<T>,
}

/// Several sliders, joined by [`Slider::and`]. The closure of [`interact`](crate::interact) takes their values as a tuple.
///
/// ```
/// # use backsolve::prelude::*;
/// let both: Sliders<(u64, u64)> = slider("goal", [10, 20]).and(slider("most", 1..=3));
/// assert!(interact(both, |(goal, most)| race(goal, 1..=most).solve())?.to_string().starts_with("6 frames"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
#[must_use = "sliders do nothing until they are given to interact"]
pub struct Sliders<T> {
    /// Every setting, with the last slider running fastest.
    pub(super) parts: Result<(Vec<Knob>, Vec<T>)>,
}

/// A slider for [`interact`](crate::interact), over a range of numbers or a list of anything. A range of whole numbers
/// goes in ones, and one of floats in up to 20 round steps, unless [`by`](Slider::by) says otherwise.
///
/// ```
/// # use backsolve::prelude::*;
/// assert!(interact(slider("δ", 0.5..=1.0), |delta| Ok(1.0 / (1.0 + delta)))?.to_string().starts_with("11 frames"));
/// # Ok::<(), Error>(())
/// ```
pub fn slider<T>(name: impl Into<String>, values: impl SliderValues<T>) -> Slider<T> {
    Slider { name: name.into(), values: Arc::new(move |step| values.listed(step)), step: None, first: None }
}

impl<T: Clone + Debug> Slider<T> {
    /// The same range in steps of this size.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert!(interact(slider("δ", 0.5..=0.99).by(0.01), Ok)?.to_string().starts_with("50 frames"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn by(&self, step: T) -> Self {
        Self { step: Some(step), ..self.clone() }
    }

    /// The same slider, standing at this value when it is first shown.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert!(interact(slider("most", 1..=10).at(3), Ok).is_ok() && interact(slider("most", 1..=10).at(11), Ok).is_err());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn at(&self, value: T) -> Self {
        Self { first: Some(value), ..self.clone() }
    }

    /// This slider and another. Up to four can be joined.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let sums = interact(slider("a", 1..=2).and(slider("b", 1..=3)).and(slider("c", [5])), |(a, b, c)| Ok(a + b + c))?;
    /// assert!(sums.to_string().starts_with("6 frames, with a slider for a, b and c"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn and<U: Clone + Debug>(&self, other: Slider<U>) -> Sliders<(T, U)> {
        Sliders::from(self.clone()).joined(other, |first, second| (first, second))
    }

    fn listed(self) -> Result<(Vec<Knob>, Vec<T>)> {
        let name = clipped(&self.name, 40);
        let values = (self.values)(self.step).map_err(|cause| error!("The slider \"{name}\" {cause}"))?;
        if values.is_empty() {
            bail!("The slider \"{name}\" has no values; give a list, or a range with its lower end first.");
        }
        let written = |value: &T| clipped(format!("{value:?}").trim_matches('"'), 40);
        let mut knob = Knob { name, values: values.iter().map(written).collect(), first: 0 };
        if values.len() > MOST_FRAMES {
            return Err(too_many("over 1,000", &[knob]));
        }
        if let Some(first) = self.first.as_ref().map(written) {
            let Some(place) = knob.values.iter().position(|value| *value == first) else {
                bail!("The slider \"{}\" never stops at {first}; give .at(…) one of its values.", knob.name);
            };
            knob.first = place;
        }
        Ok((vec![knob], values))
    }
}

fn too_many(count: &str, knobs: &[Knob]) -> Error {
    error!("That makes {count} frames, and the limit is {}; {}.", grouped(MOST_FRAMES), Knob::coarsen(knobs))
}

impl<T: Clone + Debug> From<Slider<T>> for Sliders<T> {
    fn from(slider: Slider<T>) -> Self {
        Self { parts: slider.listed() }
    }
}

impl<T: Clone> Sliders<T> {
    fn joined<U: Clone + Debug, Both>(&self, other: Slider<U>, both: fn(T, U) -> Both) -> Sliders<Both> {
        let parts = self.parts.clone().and_then(|(mut knobs, settings)| {
            let (knob, values) = other.listed()?;
            knobs.extend(knob);
            if settings.len() * values.len() > MOST_FRAMES {
                return Err(too_many(&grouped(settings.len() * values.len()), &knobs));
            }
            let pairs =
                settings.iter().flat_map(|old| values.iter().map(|new| both(old.clone(), new.clone())));
            Ok((knobs, pairs.collect()))
        });
        Sliders { parts }
    }
}

impl<A: Clone, B: Clone> Sliders<(A, B)> {
    /// These sliders and a third.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let three = slider("a", [1, 2]).and(slider("b", [3])).and(slider("c", [4, 5]));
    /// assert!(interact(three, |(a, b, c)| Ok(a + b + c))?.to_string().starts_with("4 frames"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn and<C: Clone + Debug>(&self, other: Slider<C>) -> Sliders<(A, B, C)> {
        self.joined(other, |(a, b), c| (a, b, c))
    }
}

impl<A: Clone, B: Clone, C: Clone> Sliders<(A, B, C)> {
    /// These sliders and a fourth.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let four = slider("a", [1, 2]).and(slider("b", [3])).and(slider("c", [4])).and(slider("d", [5, 6]));
    /// assert!(interact(four, |(a, b, c, d)| Ok(a + b + c + d))?.to_string().starts_with("4 frames"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn and<D: Clone + Debug>(&self, other: Slider<D>) -> Sliders<(A, B, C, D)> {
        self.joined(other, |(a, b, c), d| (a, b, c, d))
    }
}

/// What a [`slider`] runs over: a range of numbers, an array or a vector.
///
/// ```
/// # use backsolve::prelude::*;
/// fn frames(values: impl SliderValues<u64>) -> Result<String> {
///     Ok(interact(slider("n", values), Ok)?.to_string())
/// }
/// assert_eq!(frames(1..4)?, frames(vec![1, 2, 3])?);
/// # Ok::<(), Error>(())
/// ```
pub trait SliderValues<T>: Send + Sync + 'static {
    /// An error completes a sentence about the slider.
    #[doc(hidden)]
    fn listed(&self, step: Option<T>) -> Result<Vec<T>>;
}

impl<T: Clone + Send + Sync + 'static> SliderValues<T> for Vec<T> {
    fn listed(&self, step: Option<T>) -> Result<Vec<T>> {
        match step {
            Some(_) => bail!("is a list, which has no step; leave out .by(…), or give a range."),
            None => Ok(self.clone()),
        }
    }
}

impl<T: Clone + Send + Sync + 'static, const N: usize> SliderValues<T> for [T; N] {
    fn listed(&self, step: Option<T>) -> Result<Vec<T>> {
        self.to_vec().listed(step)
    }
}

impl<T: Notched> SliderValues<T> for RangeInclusive<T> {
    fn listed(&self, step: Option<T>) -> Result<Vec<T>> {
        if step.is_some_and(|step| step.partial_cmp(&T::default()) != Some(std::cmp::Ordering::Greater)) {
            bail!("has a step that is not above 0; give .by(…) one that is.");
        }
        Ok(T::notches(*self.start(), *self.end(), step))
    }
}

impl<T: Notched> SliderValues<T> for Range<T> {
    fn listed(&self, step: Option<T>) -> Result<Vec<T>> {
        let mut values = (self.start..=self.end).listed(step)?;
        values.retain(|value| *value < self.end);
        Ok(values)
    }
}

/// A number in whose range a slider can step.
pub trait Notched: Copy + Default + PartialOrd + Send + Sync + 'static {
    /// No more than shows them to be too many.
    fn notches(low: Self, high: Self, step: Option<Self>) -> Vec<Self>;
}

macro_rules! whole_notches {
    ($($whole:ty),+) => {$(
        impl Notched for $whole {
            fn notches(low: Self, high: Self, step: Option<Self>) -> Vec<Self> {
                let all = std::iter::successors(Some(low), |value| value.checked_add(step.unwrap_or(1)));
                all.take_while(|value| *value <= high).take(MOST_FRAMES + 2).collect()
            }
        }
    )+};
}

whole_notches!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

impl Notched for f64 {
    /// Each is rounded, so that 0.5 and seven steps of 0.01 make 0.57.
    fn notches(low: Self, high: Self, step: Option<Self>) -> Vec<Self> {
        let step = step.unwrap_or_else(|| if high > low { round_step(high - low, 20.0) } else { 1.0 });
        let tidy = |value: Self| {
            if value.abs() < step * 1e-9 { 0.0 } else { rounded(value, 12).parse().unwrap_or(value) }
        };
        let all = (0..MOST_FRAMES + 2).map(|index| low + index as Self * step);
        all.take_while(|value| *value <= high + step * 1e-9).map(tidy).collect()
    }
}
