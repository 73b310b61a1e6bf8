//! Formulas for sets that repeat: in one quantity, or in one quantity for each value of another.

use super::cost::cost;
use super::samples::Samples;
use crate::base::{Limited, Work};
use crate::language::condition::{Condition, Order};
use crate::language::term::{Operation, Term};
use std::collections::BTreeMap;

const MOST_CASES: usize = 24;

/// The cheapest formula in just one of the terms: its remainders, with a list of exceptions.
pub(super) fn in_one_term(
    samples: &Samples,
    terms: &[Term],
    moduli: &[i128],
    work: &mut Work,
) -> Limited<Option<Condition>> {
    if samples.lost.is_empty() || samples.won.is_empty() {
        return Ok(Some(if samples.lost.is_empty() { Condition::NEVER } else { Condition::ALWAYS }));
    }
    let mut formulas = Vec::new();
    for term in terms {
        work.spend(16 * samples.lost.len())?;
        let Some(outcomes) = outcomes_by_value(samples, term) else { continue };
        for &modulus in [1].iter().chain(moduli) {
            work.spend(16 * outcomes.len())?;
            formulas.extend(repeating(term, &outcomes, modulus));
        }
    }
    Ok(formulas.into_iter().min_by_key(cost))
}

/// Whether each value of the term is lost, if the value decides that.
fn outcomes_by_value(samples: &Samples, term: &Term) -> Option<BTreeMap<i128, bool>> {
    let mut outcomes = BTreeMap::from_iter(samples.lost.iter().map(|position| (term.value(position), true)));
    for position in &samples.won {
        if *outcomes.entry(term.value(position)).or_insert(false) {
            return None;
        }
    }
    Some(outcomes)
}

/// The pattern that the largest values follow: with its exceptions listed, and from where it begins.
fn repeating(term: &Term, outcomes: &BTreeMap<i128, bool>, modulus: i128) -> Vec<Condition> {
    let mut pattern = BTreeMap::new();
    let mut extra = Vec::new();
    let mut missing = Vec::new();
    for (&value, &is_lost) in outcomes.iter().rev() {
        if *pattern.entry(value.rem_euclid(modulus)).or_insert(is_lost) != is_lost {
            if is_lost { extra.push(value) } else { missing.push(value) }
        }
    }
    let regular = remainders(
        term,
        modulus,
        Vec::from_iter(pattern.iter().filter(|entry| *entry.1).map(|entry| *entry.0)),
    );
    let listed = |values: &[i128]| Condition::among(term.clone(), values.iter().copied());
    if regular == Condition::NEVER {
        return vec![listed(&extra)];
    }
    let mut formulas =
        vec![Condition::any([Condition::all([regular.clone(), listed(&missing).negated()]), listed(&extra)])];
    if let Some(&last) = missing.first() {
        let early =
            outcomes.iter().filter(|&(value, &is_lost)| is_lost && *value < last).map(|entry| *entry.0);
        let early = Vec::from_iter(early.chain(extra));
        for (bound, order) in [(last, Order::Above), (last + 1, Order::AtLeast)] {
            let later = Condition::Compare(term.shifted(-bound), order);
            formulas.push(Condition::any([Condition::all([regular.clone(), later]), listed(&early)]));
        }
    }
    formulas
}

/// The shortest way to say that the term leaves one of these remainders, which are in ascending order.
fn remainders(term: &Term, modulus: i128, chosen: Vec<i128>) -> Condition {
    let remainder = Operation::Remainder(modulus).of([term.clone()]);
    let others = Vec::from_iter((0..modulus).filter(|value| chosen.binary_search(value).is_err()));
    let (Some(&first), Some(&last)) = (chosen.first(), chosen.last()) else { return Condition::NEVER };
    let mut ways = vec![
        Condition::among(remainder.clone(), chosen.clone()),
        Condition::among(remainder.clone(), others).negated(),
    ];
    let bounds = [
        (first > 0).then(|| Condition::Compare(remainder.shifted(-first), Order::AtLeast)),
        (last + 1 < modulus).then(|| Condition::Compare(remainder.shifted(-last - 1), Order::Below)),
    ];
    let step = if chosen.len() > 1 { chosen[1] - first } else { 1 };
    if step <= 2 && chosen.windows(2).all(|pair| pair[1] - pair[0] == step) {
        let parity = (step == 2)
            .then(|| Condition::among(Operation::Remainder(2).of([remainder.clone()]), [first % 2]));
        ways.push(Condition::all(parity.into_iter().chain(bounds.into_iter().flatten())));
    }
    ways.into_iter().min_by_key(cost).unwrap_or(Condition::NEVER)
}

/// A formula in one term for each value of `selector`. Values with the same formula share a case.
pub(super) fn by_cases(
    samples: &Samples,
    selector: &Term,
    terms: &[Term],
    moduli: &[i128],
    work: &mut Work,
) -> Limited<Option<Condition>> {
    let values =
        std::collections::BTreeSet::from_iter(samples.all().map(|position| selector.value(position)));
    if !(2..=MOST_CASES).contains(&values.len()) {
        return Ok(None);
    }
    let mut cases: Vec<(Vec<i128>, Condition)> = Vec::new();
    for value in values {
        work.spend(8 * samples.len())?;
        let slice = samples.filtered(|position| selector.value(position) == value);
        let Some(formula) = in_one_term(&slice, terms, moduli, work)? else { return Ok(None) };
        match cases.iter_mut().find(|(_, known)| *known == formula) {
            Some((values, _)) => values.push(value),
            None => cases.push((vec![value], formula)),
        }
    }
    cases.retain(|(_, formula)| *formula != Condition::NEVER);
    let clauses = cases
        .into_iter()
        .map(|(values, formula)| Condition::all([Condition::among(selector.clone(), values), formula]));
    Ok(Some(Condition::any(clauses)))
}
