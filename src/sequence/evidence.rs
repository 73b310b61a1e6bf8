//! The numbers behind a pattern's chart.

use super::form::{Beatty, Form, zeros};
use super::terms::Sequence;
use crate::base::grouped;

pub(crate) const MOST_COLUMNS: u64 = 120;
const MOST_ROWS: u64 = 8;
const MOST_POINTS: usize = 400;

pub(crate) enum Evidence {
    /// Values cut into rows of one period, each row with the index it starts at.
    Folded { caption: String, lead: Option<(i128, Vec<i128>)>, rows: Vec<(i128, Vec<i128>)> },
    /// Points by index. If `banded`, the pattern says that they lie between −1 and 0.
    Points { caption: String, axis: &'static str, points: Vec<(i128, f64)>, banded: bool },
}

pub(super) fn of_terms(sequence: &Sequence) -> Evidence {
    points("The terms", "a(n)", sequence, |term| term)
}

pub(super) fn of_form(form: &Form, sequence: &Sequence) -> Evidence {
    let term = |offset: u64| i128::from(sequence.terms[offset as usize]);
    let first = sequence.index(0);
    let len = sequence.terms.len() as u64;
    match *form {
        Form::Periodic { preperiod, period } => {
            folded("Values", first, preperiod as u64, period as u64, len, term)
        }
        Form::PeriodicGaps { preperiod, period } => {
            folded("Gaps to the next term", first, preperiod as u64, period as u64, len - 1, |offset| {
                term(offset + 1) - term(offset)
            })
        }
        Form::Beatty(ref line) => residuals(line, sequence),
        Form::Recurrence { .. } => points(
            "The terms on a log scale, where steady growth is a line",
            "log10 of a(n)",
            sequence,
            |term| term.max(1.0).log10(),
        ),
        Form::ZerosAt(ref form) => of_form(form, &zeros(sequence)),
    }
}

/// The first `len` values in rows of one period. `value` takes an offset from the index `first`.
pub(crate) fn folded(
    what: &str,
    first: i128,
    preperiod: u64,
    period: u64,
    len: u64,
    value: impl Fn(u64) -> i128,
) -> Evidence {
    let row = |start: u64, width: u64| {
        (first + i128::from(start), (start..len.min(start + width.min(MOST_COLUMNS))).map(&value).collect())
    };
    let starts = (0..MOST_ROWS).map(|lap| preperiod + lap * period).take_while(|&start| start < len);
    let mut parts = Vec::new();
    if len > preperiod + MOST_ROWS * period {
        parts.push(format!("the first {MOST_ROWS} rows"));
    }
    if period.max(preperiod) > MOST_COLUMNS {
        parts.push(format!("the first {MOST_COLUMNS} of each row"));
    }
    let part = if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) };
    Evidence::Folded {
        caption: format!("{what}, folded at {}{part}: the rows match", grouped(period)),
        lead: (preperiod > 0).then(|| row(0, preperiod)),
        rows: starts.map(|start| row(start, period)).collect(),
    }
}

pub(crate) fn residuals(line: &Beatty, sequence: &Sequence) -> Evidence {
    const SCALE: u32 = 10_000;
    let residual = |(offset, &term): (usize, &u64)| {
        let scaled = dashu_int::IBig::from(term) * SCALE - line.scaled(sequence.index(offset), SCALE);
        Some((sequence.index(offset), f64::from(i32::try_from(scaled).ok()?) / f64::from(SCALE)))
    };
    Evidence::Points {
        caption: format!(
            "Each term less the line{}: all lie between −1 and 0, with no drift",
            part_drawn(sequence)
        ),
        axis: "term − line",
        points: sequence.terms.iter().enumerate().take(MOST_POINTS).filter_map(residual).collect(),
        banded: true,
    }
}

fn points(caption: &str, axis: &'static str, sequence: &Sequence, scale: impl Fn(f64) -> f64) -> Evidence {
    let terms = sequence.terms.iter().enumerate().take(MOST_POINTS);
    let part = part_drawn(sequence);
    let points = terms.map(|(offset, &term)| (sequence.index(offset), scale(term as f64))).collect();
    Evidence::Points { caption: format!("{caption}{part}"), axis, points, banded: false }
}

fn part_drawn(sequence: &Sequence) -> String {
    if sequence.terms.len() > MOST_POINTS { format!(" (the first {MOST_POINTS})") } else { String::new() }
}
