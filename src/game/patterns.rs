//! The sequences and patterns of a solved one-number game.

use super::{Id, Outcome, Solution, Solved};
use crate::base::{Result, counted, grouped};
use crate::sequence::description::Zero;
use crate::sequence::form::Form;
use crate::sequence::guess::guess;
use crate::sequence::{MOST_TERMS, Pattern, Sequence};

impl<P> Solution<P> {
    /// The Grundy values of a one-number game, indexed as its [`pattern`](Self::pattern) is.
    ///
    /// A sequence needs consecutive numbers from 0 up. If the game's are not, it takes the longest
    /// run of them, and says what it left out when shown.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(subtraction(6, [1, 3, 4]).solve()?.grundy_values()?.terms(), [0, 1, 0, 1, 2, 3, 2]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn grundy_values(&self) -> Result<Sequence> {
        Ok(by_number(&self.solved, "A list of Grundy values", &|id| self.solved.grundy(id).map(Some))?
            .sequence)
    }

    /// The pattern of a one-number game's outcomes: 1 where the mover wins and otherwise 0, by the
    /// number itself, or in a race by the distance from the target. For a two-number game
    /// whose frontier is proved, that of the frontier.
    ///
    /// It is proved where a built-in game has a certificate, as a finite step set does, and otherwise observed.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let pattern = subtraction(30, [2, 4, 7]).solve()?.pattern()?;
    /// assert_eq!((pattern.period(), pattern.is_proved()), (Some((4, 3)), true));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a finite step set shows no period within the limit, or positions are not single numbers.
    pub fn pattern(&self) -> Result<Pattern> {
        outcome_pattern(&self.solved)
    }

    /// Like [`pattern`](Self::pattern), for the Grundy values.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// assert_eq!(subtraction(6, [1, 3, 4]).solve()?.grundy_pattern()?.period(), Some((0, 7)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn grundy_pattern(&self) -> Result<Pattern> {
        grundy_pattern(&self.solved)
    }
}

fn outcome_pattern(solved: &Solved) -> Result<Pattern> {
    if let Some(pattern) = solved.as_heaps().map_or(Ok(None), |game| game.pattern(true))? {
        return Ok(pattern);
    }
    if let Some(claim) = solved.outcome_claim(&solved.wording)? {
        return Pattern::proved(claim);
    }
    let measured = by_number(solved, "A pattern", &|id| match solved.outcome(id) {
        Outcome::Unknown => Ok(None),
        outcome => Ok(Some((outcome == Outcome::Win).into())),
    })?;
    let has_draws = solved.rows()?.any(|id| solved.outcome(id) == Outcome::Draw);
    Ok(observed(measured, Some(if has_draws { Zero::LostOrDrawn } else { Zero::Lost })))
}

fn grundy_pattern(solved: &Solved) -> Result<Pattern> {
    solved.refuse_misere()?;
    if let Some(pattern) = solved.as_heaps().map_or(Ok(None), |game| game.pattern(false))? {
        return Ok(pattern);
    }
    if let Some(claim) = solved.grundy_claim()? {
        return Pattern::proved(claim);
    }
    let measured = by_number(solved, "A pattern", &|id| solved.grundy(id).map(Some))?;
    Ok(observed(measured, None))
}

/// A position's value, if it has one.
type Measure<'a> = &'a dyn Fn(Id) -> Result<Option<u64>>;

struct Measured {
    /// The longest run of consecutive numbers that have a value.
    sequence: Sequence,
    /// The larger numbers that have one, each with its value.
    later: Vec<(u64, u64)>,
}

fn observed(Measured { sequence, later }: Measured, zero: Option<Zero>) -> Pattern {
    let predicts = |form: &Form| {
        let is_given = |&(number, value): &(u64, u64)| {
            form.term(&sequence, number - sequence.first_index) == Some(value.into())
        };
        later.iter().all(is_given)
    };
    let form = guess(&sequence).filter(predicts);
    Pattern::observed(sequence, zero, form)
}

fn by_number(solved: &Solved, subject: &str, measure: Measure) -> Result<Measured> {
    let rows = solved.rows_within(MOST_TERMS, "a sequence")?;
    // The start is the costliest, so a limit is met at once and a table is filled once.
    measure(solved.start())?;
    let mut points: Vec<(u64, u64)> = Vec::new();
    let mut has_negatives = false;
    let mut has_unknowns = false;
    for id in rows {
        let number = match solved.term_index(id) {
            Some(distance) => Some(distance),
            None => solved.require_numbers::<1>(id, subject)?[0].try_into().ok(),
        };
        let value = measure(id)?;
        has_negatives |= number.is_none();
        has_unknowns |= value.is_none();
        points.extend(number.zip(value));
    }
    points.sort_unstable();
    let runs = points.chunk_by(|a, b| a.0.checked_add(1) == Some(b.0));
    let longest = runs.rev().max_by_key(|run| run.len()).unwrap_or_default();
    let end = longest.last().map_or(0, |last| points.partition_point(|point| point <= last));
    let mut sequence =
        Sequence::new(longest.first().map_or(0, |first| first.0), longest.iter().map(|point| point.1));

    let mut causes = Vec::new();
    if has_negatives {
        causes.push("indices cannot be negative, so shift the game's numbers to start at 0".to_owned());
    }
    if has_unknowns {
        causes.push("some outcomes are unknown, so widen .within(…)".to_owned());
    } else if let [(least, _), .., (greatest, _)] = points[..]
        && longest.len() < points.len()
    {
        causes.push(format!("indices must be consecutive, so add .starts({least}..={greatest})"));
    }
    if !causes.is_empty() {
        let left_out = grouped(solved.positions() - longest.len() as u128);
        let all = counted(solved.positions(), "position");
        sequence.caveat =
            Some(format!("It leaves out {left_out} of the game's {all}: {}.", causes.join("; ")));
    }
    Ok(Measured { sequence, later: points[end..].to_vec() })
}
