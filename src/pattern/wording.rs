//! A pattern in words.

use super::certificate::{Block, Quantity, Window};
use super::finding::{Finding, Pattern};
use super::form::{Beatty, Form, zeros};
use super::{Sequence, Surd, oeis};
use crate::error::debug_as_display;
use crate::text::{counted, grouped, joined, listed};
use std::fmt;

const SHOWN: usize = 24;

/// One sentence: the formula, then "proved", "observed" or "nothing found".
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = oeis::citation(self).map(|citation| format!(", {citation}")).unwrap_or_default();
        match &*self.0 {
            Finding::Period { certificate, block, target } => {
                write!(f, "{}{name}, proved for every n.", period(certificate, block, *target))
            }
            Finding::Frontier(_) => write!(
                f,
                "The greatest B that A beats with n points is {}{name}, proved for every n.",
                self.formula()
            ),
            Finding::Observed { sequence, form } => write!(
                f,
                "{}{name}, observed over {}.{}",
                describe(form, sequence),
                counted(sequence.terms.len(), "term"),
                caveat(sequence)
            ),
            Finding::Nothing { sequence } => {
                write!(
                    f,
                    "No pattern: nothing found in {}.{}",
                    counted(sequence.terms.len(), "term"),
                    caveat(sequence)
                )
            }
            Finding::Failed { reason, .. } => reason.fmt(f),
        }
    }
}

debug_as_display!(Pattern);

impl Pattern {
    /// A few words for a legend.
    pub(crate) fn formula(&self) -> String {
        match &*self.0 {
            Finding::Frontier(certificate) => beatty(&Beatty::plain(Surd::metallic(certificate.multiplier))),
            Finding::Observed { form: Form::Beatty(line), .. } => beatty(line),
            _ => "the pattern".to_owned(),
        }
    }

    pub(crate) fn standing(&self) -> &'static str {
        match &*self.0 {
            Finding::Period { .. } | Finding::Frontier(_) => "Proved",
            Finding::Observed { .. } => "Observed",
            Finding::Nothing { .. } => "Nothing found",
            Finding::Failed { .. } => "Certificate fails",
        }
    }

    /// The certificate in words, or what stands in for one.
    pub(crate) fn grounds(&self) -> Option<String> {
        Some(match &*self.0 {
            Finding::Period { certificate: claim, .. } => {
                let (reach, first) = (claim.reach(), claim.preperiod);
                let span = |from: u64| format!("n = {} to {}", grouped(from), grouped(from + reach - 1));
                format!(
                    "Certificate: no step is larger than {0}, so each value is fixed by the {0} before it. The values for {1} come again for {2}, so all that follows repeats too. No shorter period and no earlier start fits.",
                    grouped(reach),
                    span(first),
                    span(first + claim.period)
                )
            }
            Finding::Frontier(claim) => {
                let k = if claim.multiplier == 1 { String::new() } else { claim.multiplier.to_string() };
                format!(
                    "Certificate: a move takes (a, b) to (b − {k}a, a), which flips the sign of b² − {k}ab − a². That form is never zero, and is negative whenever the mover can finish at once. So the mover wins exactly when it is negative, which is when b < a·{}.",
                    Surd::metallic(claim.multiplier).as_factor()
                )
            }
            Finding::Observed { sequence, .. } => format!(
                "This is a guess: it gives every term seen, and the next could break it. To search the OEIS, paste {}",
                sequence.oeis_query()
            ),
            Finding::Nothing { sequence } => format!(
                "No progression, period, Beatty sequence or recurrence states these terms much more briefly than a list does. To search the OEIS, paste {}",
                sequence.oeis_query()
            ),
            Finding::Failed { .. } => return None,
        })
    }
}

fn caveat(sequence: &Sequence) -> String {
    sequence.caveat.as_ref().map(|caveat| format!(" {caveat}")).unwrap_or_default()
}

/// The first few items, and an ellipsis if there are more.
fn opening<T: fmt::Display>(items: impl Iterator<Item = T>) -> String {
    let shown = items
        .take(SHOWN + 1)
        .enumerate()
        .map(|(index, item)| if index < SHOWN { item.to_string() } else { "…".to_owned() });
    joined(shown, ", ")
}

fn from_index(preperiod: u64, index: i128) -> String {
    if preperiod == 0 { String::new() } else { format!(" from n = {index} on") }
}

fn period(claim: &Window, block: &Block, target: Option<u64>) -> String {
    let (first, period) = (claim.preperiod, claim.period);
    let n = if target.is_some() { "the distance n from the target" } else { "the heap n" };
    let repeat = format!("in {n} with period {}{}", grouped(period), from_index(first, first.into()));
    if claim.values == Quantity::Grundy {
        return format!(
            "Grundy values repeat {repeat} ({})",
            opening((first..first + period).map(|heap| block.get(heap)))
        );
    }
    let mut residues: Vec<u64> =
        (first..first + period).filter(|&heap| block.get(heap) == 0).map(|heap| heap % period).collect();
    residues.sort_unstable();
    let rule = format!(
        "Outcomes repeat {repeat}: the player to move loses when n mod {period} is {}",
        listed(residues, "or")
    );
    let Some(target) = target else { return rule };
    // Each period holds a station, so this many distances hold all that will be shown.
    let nearest = target.min(first + period * SHOWN as u64);
    let lost = (0..=nearest).filter(|&distance| block.get(claim.cycle().fold(distance)) == 0);
    let mut stations: Vec<String> =
        lost.take(SHOWN + 1).map(|distance| (target - distance).to_string()).collect();
    if stations.len() > SHOWN || (nearest < target && !stations.is_empty()) {
        stations.truncate(8);
        stations.push("…".to_owned());
    }
    stations.reverse();
    if stations.is_empty() {
        rule
    } else {
        format!("{rule}, which makes the stations {}", stations.join(", "))
    }
}

fn describe(form: &Form, sequence: &Sequence) -> String {
    let terms = &sequence.terms;
    match *form {
        Form::Periodic { preperiod, period } => {
            let from = from_index(preperiod as u64, sequence.index(preperiod));
            format!(
                "The values repeat with period {}{from} ({})",
                grouped(period),
                opening(terms[preperiod..preperiod + period].iter())
            )
        }
        Form::PeriodicGaps { preperiod: 0, period: 1 } => {
            let step = num_bigint::BigInt::from(terms[1]) - terms[0];
            let constant = terms[0] - &step * sequence.first_index;
            format!("a(n) = {}", sum([(step, "n".to_owned()), (constant, String::new())]))
        }
        Form::PeriodicGaps { preperiod, period } => {
            let (rise, from) = (
                i128::from(terms[preperiod + period]) - i128::from(terms[preperiod]),
                from_index(preperiod as u64, sequence.index(preperiod)),
            );
            let rule = sum([(1.into(), "a(n)".to_owned()), (rise.into(), String::new())]);
            format!(
                "a(n+{period}) = {rule}{from}, with gaps that repeat ({})",
                opening(sequence.gaps().skip(preperiod).take(period))
            )
        }
        Form::Beatty(ref line) => format!("a(n) = {}", beatty(line)),
        Form::Recurrence { ref coefficients } => {
            let parts = coefficients
                .iter()
                .zip(1..)
                .map(|(&coefficient, back)| (coefficient.into(), format!("a(n−{back})")));
            format!("a(n) = {}, starting {}", sum(parts), opening(terms[..coefficients.len()].iter()))
        }
        Form::ZerosAt(ref form) => {
            format!("The value is 1, except for 0 at the indices {}", describe(form, &zeros(sequence)))
        }
    }
}

/// `2·a − b + 3`, from each coefficient and what it multiplies.
fn sum(parts: impl IntoIterator<Item = (num_bigint::BigInt, String)>) -> String {
    let mut text = String::new();
    for (coefficient, factor) in parts.into_iter().filter(|(coefficient, _)| coefficient.bits() > 0) {
        let negative = coefficient.sign() == num_bigint::Sign::Minus;
        text += match (text.is_empty(), negative) {
            (true, false) => "",
            (true, true) => "−",
            (false, false) => " + ",
            (false, true) => " − ",
        };
        text += &match (coefficient.magnitude().to_string(), factor.is_empty()) {
            (size, true) => size,
            (size, false) if size == "1" => factor,
            (size, false) => format!("{size}·{factor}"),
        };
    }
    if text.is_empty() { "0".to_owned() } else { text }
}

fn beatty(line: &Beatty) -> String {
    let parts = u128::from(line.parts);
    let signed = |amount: i128| {
        let (sign, size) = (if amount < 0 { '−' } else { '+' }, amount.unsigned_abs());
        if size.is_multiple_of(parts) {
            format!(" {sign} {}", size / parts)
        } else {
            format!(" {sign} {size}/{parts}")
        }
    };
    let n = if line.shift == 0 { "n".to_owned() } else { format!("(n{})", signed(line.shift.into())) };
    let product = format!("{n}·{}", line.slope.as_factor());
    match line.offset {
        0 => format!("floor({product})"),
        offset if offset.unsigned_abs().is_multiple_of(parts) => {
            format!("floor({product}){}", signed(offset))
        }
        offset => format!("floor({product}{})", signed(offset)),
    }
}
