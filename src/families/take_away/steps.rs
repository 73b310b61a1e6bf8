//! Step sets: how far one move may go.

use crate::base::{
    Error, Result, bail, clipped, debug_as_display, error, grouped, guarded, heed_stop, joined, listed,
};
use crate::sequence::pasted::{Pasted, PastedLine};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;
use std::sync::Arc;

/// Consecutive steps: the first and the last.
pub(crate) type Run = (u64, u64);

/// The most steps of an endless set that one game may use.
const MOST_LISTED: usize = 5_000_000;
/// The five-millionth prime is a little past this.
const MOST_FOR_PRIMES: u64 = 86_000_000;

/// The sizes a move may have in [`race`](crate::race) and [`subtraction`](crate::subtraction).
///
/// Ranges, arrays and `Vec`s convert by themselves, and text parses.
///
/// ```
/// use backsolve::prelude::*;
/// assert_eq!("{1, 3-5}".parse::<Steps>()?, Steps::from([1, 3, 4, 5]));
/// assert_eq!(subtraction(12, Steps::squares()).solve()?.losing()?, [0, 2, 5, 7, 10, 12]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Steps(StepSet);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StepSet {
    Ranges(Runs),
    Squares,
    Primes,
    Function(StepFunction),
}

/// Ascending, with a gap between each run and the next.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Run>")]
struct Runs(Vec<Run>);

/// No step set is ever stored with a range that runs backwards.
impl TryFrom<Vec<Run>> for Runs {
    type Error = Error;

    fn try_from(runs: Vec<Run>) -> Result<Self> {
        if let Some((first, last)) = runs.iter().find(|(first, last)| first > last) {
            bail!("The stored range [{first}, {last}] runs backwards; write it [{last}, {first}]");
        }
        Ok(Self::new(runs))
    }
}

impl Runs {
    fn new(mut runs: Vec<Run>) -> Self {
        runs.retain(|(first, last)| first <= last);
        runs.sort_unstable();
        runs.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1.saturating_add(1);
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        Self(runs)
    }
}

#[derive(Clone)]
struct StepFunction(Arc<dyn Fn(u64) -> u64 + Send + Sync>);

const UNSTORABLE: &str = "Steps::from_fn holds code, which cannot be stored; list the steps instead";

impl PartialEq for StepFunction {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Serialize for StepFunction {
    fn serialize<S: Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
        Err(serde::ser::Error::custom(UNSTORABLE))
    }
}

impl<'de> Deserialize<'de> for StepFunction {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(serde::de::Error::custom(UNSTORABLE))
    }
}

impl Steps {
    /// Allows every square: 1, 4, 9, 16, …
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(subtraction(9, Steps::squares()).solve()?.losing()?, [0, 2, 5, 7]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn squares() -> Self {
        Self(StepSet::Squares)
    }

    /// Allows every prime: 2, 3, 5, 7, 11, …
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(subtraction(12, Steps::primes()).solve()?.losing()?, [0, 1, 9, 10]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn primes() -> Self {
        Self(StepSet::Primes)
    }

    /// `step(k)` is the k-th step, from k = 1, and must increase. It is asked until it passes the game's size.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let powers_of_two = Steps::from_fn(|k| 1 << (k - 1));
    /// assert_eq!(subtraction(9, powers_of_two).solve()?.losing()?, [0, 3, 6, 9]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_fn(step: impl Fn(u64) -> u64 + Send + Sync + 'static) -> Self {
        Self(StepSet::Function(StepFunction(Arc::new(step))))
    }

    fn from_runs(runs: Vec<Run>) -> Self {
        Self(StepSet::Ranges(Runs::new(runs)))
    }

    /// All the steps, if there are finitely many.
    pub(crate) fn finite(&self) -> Option<&[Run]> {
        match &self.0 {
            StepSet::Ranges(runs) => Some(&runs.0),
            _ => None,
        }
    }

    /// That k is a step, as [`Rules`](crate::Rules) reads it.
    pub(super) fn condition(&self) -> Result<String> {
        let runs = match self.0 {
            StepSet::Ranges(_) => self.runs(0)?,
            StepSet::Squares => return Ok("k >= 1 and k is a square".to_owned()),
            StepSet::Primes => return Ok("k is prime".to_owned()),
            StepSet::Function(_) => bail!(
                "Steps::from_fn holds code, which cannot be proved; list the steps, or ask the solution for its pattern()."
            ),
        };
        if runs.len() > 1 && runs.iter().all(|run| run.1 - run.0 < 3) {
            return Ok(format!("k in {{{}}}", joined(runs.iter().flat_map(|run| run.0..=run.1), ", ")));
        }
        let within = |&(first, last): &Run| {
            if first == last { format!("k = {first}") } else { format!("{first} <= k <= {last}") }
        };
        Ok(joined(runs.iter().map(within), " or "))
    }

    /// The steps that matter in a game of this size: all of a finite set, or those of an endless
    /// one up to the first that overshoots.
    pub(crate) fn runs(&self, size: u64) -> Result<Vec<Run>> {
        heed_stop();
        let runs = match &self.0 {
            StepSet::Ranges(runs) => runs.0.clone(),
            StepSet::Squares => increasing(&|k| k * k, size)?,
            StepSet::Primes => primes(size)?,
            StepSet::Function(step) => increasing(&*step.0, size)?,
        };
        match runs.first() {
            None => bail!("There are no steps, so nobody could move; give at least one, as in 1..=10."),
            Some((0, _)) => bail!("A step of 0 never moves the game on; steps must be at least 1."),
            Some(_) => Ok(runs),
        }
    }
}

fn too_many(size: u64) -> Error {
    let (size, most) = (grouped(size), grouped(MOST_LISTED));
    error!(
        "A game of size {size} would use more than the limit of {most} of these steps; choose a smaller size."
    )
}

fn increasing(step: &dyn Fn(u64) -> u64, size: u64) -> Result<Vec<Run>> {
    let mut runs: Vec<Run> = Vec::new();
    for k in 1..=MOST_LISTED as u64 {
        let next = guarded(|| step(k))
            .map_err(|why| error!("The step function panicked at k = {k} ({why}); make it answer for k = 1, 2, … until it passes {size}."))?;
        if let Some((_, last)) = runs.last().filter(|(_, last)| next <= *last) {
            bail!(
                "The step function gives {next} at k = {k}, after {last}; each step must be larger than the one before."
            );
        }
        runs.push((next, next));
        if next > size || next == u64::MAX {
            return Ok(Runs::new(runs).0);
        }
    }
    Err(too_many(size))
}

fn primes(size: u64) -> Result<Vec<Run>> {
    if size > MOST_FOR_PRIMES {
        let (size, most) = (grouped(size), grouped(MOST_FOR_PRIMES));
        bail!("A game of size {size} is past the limit of {most} for prime steps; choose a smaller size.");
    }
    // No gap between primes so far down is as wide as 400.
    let mut composite = vec![false; size as usize + 400];
    let mut runs = Vec::new();
    for n in 2..composite.len() {
        heed_stop();
        if composite[n] {
            continue;
        }
        runs.push((n as u64, n as u64));
        if n as u64 > size {
            break;
        }
        composite.iter_mut().skip(n.saturating_mul(n)).step_by(n).for_each(|multiple| *multiple = true);
    }
    Ok(Runs::new(runs).0)
}

impl From<RangeInclusive<u64>> for Steps {
    fn from(steps: RangeInclusive<u64>) -> Self {
        Self::from_runs(vec![steps.into_inner()])
    }
}

impl From<Range<u64>> for Steps {
    fn from(steps: Range<u64>) -> Self {
        Self::from_runs(steps.end.checked_sub(1).map(|last| (steps.start, last)).into_iter().collect())
    }
}

impl From<&[u64]> for Steps {
    fn from(steps: &[u64]) -> Self {
        Self::from_runs(steps.iter().map(|&step| (step, step)).collect())
    }
}

impl<const N: usize> From<[u64; N]> for Steps {
    fn from(steps: [u64; N]) -> Self {
        steps.as_slice().into()
    }
}

impl From<Vec<u64>> for Steps {
    fn from(steps: Vec<u64>) -> Self {
        steps.as_slice().into()
    }
}

impl From<&Steps> for Steps {
    fn from(steps: &Steps) -> Self {
        steps.clone()
    }
}

/// Reads numbers and ranges: `1, 3, 4`, `{2; 5; 7}`, `1-10`, `1..=10`, `1 to 3 or 7`.
impl FromStr for Steps {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let pasted = Pasted::read(text)?;
        if pasted.goes_on {
            bail!(
                "A trailing \"…\" does not say which steps follow; list them all, or use Steps::from_fn for an endless set."
            );
        }
        let mut runs = Vec::new();
        for line in &pasted.lines {
            // A range never reaches across a comma or a line end.
            for piece in line.text.split([',', ';', '|']) {
                for word in joined_ranges(line, piece)?.split_whitespace() {
                    runs.push(run(line, word)?);
                }
            }
        }
        let steps = Self::from_runs(runs);
        steps.runs(0)?;
        Ok(steps)
    }
}

/// The piece with each range written as one word, as in `1-10`.
fn joined_ranges(line: &PastedLine, piece: &str) -> Result<String> {
    let mut text = String::new();
    for word in piece.replace("..=", " - ").split_whitespace() {
        let is_dash = matches!(word, "-" | "to");
        let starts_range = text.is_empty() || text.ends_with(',');
        if (is_dash && starts_range) || (!is_dash && word.starts_with('-')) {
            return Err(line.fault(format!(
                "\"{}\" could hold a negative step or half a range; steps are at least 1, and a range is written 1-10.",
                clipped(piece.trim(), 30)
            )));
        }
        match word {
            "or" | "and" => text += " ,",
            _ if is_dash => text.push('-'),
            _ if text.ends_with('-') => text += word,
            _ => text += &format!(" {word}"),
        }
    }
    Ok(text.replace(',', " "))
}

fn run(line: &PastedLine, word: &str) -> Result<Run> {
    let slip = |what: &str| Err(line.fault(format!("\"{}\" {what}.", clipped(word, 30))));
    if word.contains("..") {
        return slip("may or may not include its last number; write a range as 1-10 or 1..=10");
    }
    let (first, last) = word.split_once('-').unwrap_or((word, word));
    if first.is_empty() || last.is_empty() {
        return slip("is only half a range; write both ends, as in 1-10");
    }
    let first = line.number_in(first)?;
    let last = line.number_in(last)?;
    if first > last {
        return slip(&format!("runs backwards; write it {last}-{first}"));
    }
    Ok((first, last))
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = |&(first, last): &Run| match last - first {
            0 => vec![first.to_string()],
            1 => vec![first.to_string(), last.to_string()],
            _ => vec![format!("{first} to {last}")],
        };
        match &self.0 {
            StepSet::Ranges(runs) if runs.0.is_empty() => f.write_str("nothing"),
            StepSet::Ranges(runs) => f.write_str(&listed(runs.0.iter().flat_map(words), "or")),
            StepSet::Squares => f.write_str("a square"),
            StepSet::Primes => f.write_str("a prime"),
            StepSet::Function(step) => {
                f.write_str("one of ")?;
                for step in (1..=4).map_while(|k| guarded(|| step.0(k)).ok()) {
                    write!(f, "{step}, ")?;
                }
                f.write_str("…")
            }
        }
    }
}

debug_as_display!(Steps);
