//! Guessing periods that depend on a parameter, and the cases in which they hold: from a table, or from a claim.

use crate::base::{Work, gcd};
use crate::language::condition::{Condition, Order};
use crate::language::moves::MoveLister;
use crate::language::range::{ceilings, floors};
use crate::language::rulebook::{Rulebook, widened};
use crate::language::term::{Letter, Operation, Term};
use crate::proof::check::certificate::Rejection;
use crate::proof::check::coordinates::Plan;
use crate::proof::sentence::hints::coefficient_lists;
use crate::proof::sentence::samples::periods_of;
use crate::proof::table::{Tableau, box_of, each_position};
use std::collections::BTreeSet;

/// Each parameter is tried at so many values, and all together at so many.
const MOST_VALUES: u64 = 13;
const MOST_SETTINGS: u64 = 350;
const LINE_LENGTH: u64 = 128;
/// Automata need no help with a period that divides this.
pub(crate) const SMALL: i128 = 12;
const MOST_PARAMETERS: usize = 3;
const MOST_CASES: usize = 4;
const MOST_PERIODS: usize = 2;

/// From this position, the outcomes repeat as one number grows.
struct Sighting {
    position: Vec<i128>,
    axis: Letter,
    period: i128,
}

impl Sighting {
    fn fits(&self, period: &Term) -> bool {
        let value = period.value(&self.position);
        value > 0 && value % self.period == 0
    }
}

/// Ways to part the whole game, the likeliest first. There are none unless some period grows with a parameter.
pub(crate) fn guessed(mover: &MoveLister, work: &mut Work) -> Vec<Vec<Plan>> {
    let ceilings = ceilings(&mover.book);
    let is_parameter = |&letter: &Letter| mover.book.is_fixed(letter) && ceilings[letter] > 2;
    let mut parameters = Vec::from_iter((0..mover.book.size()).filter(is_parameter));
    if parameters.is_empty() || parameters.len() > MOST_PARAMETERS {
        return Vec::new();
    }
    let seen = |reach| sightings(mover, reach, work).filter(|seen| !are_small(&Vec::from_iter(seen)));
    let Some(sightings) = [0, 2].into_iter().find_map(seen) else { return Vec::new() };
    // The target of a race is fixed too, but it is a thing to divide.
    parameters.retain(|&letter| sightings.iter().all(|seen| seen.axis != letter));
    let sightings = Vec::from_iter(&sightings);
    let forms = forms(&parameters);
    let loose = forms.iter().find(|form| sightings.iter().all(|seen| seen.fits(&form.times(6))));
    let in_cases = in_cases(sightings.clone(), &forms, &tests(&parameters));
    let loose = loose.filter(|_| in_cases.as_ref().is_none_or(|cases| cases.len() > 1));
    let loose = loose.map(|period| vec![(Condition::ALWAYS, Some(period.clone()))]);
    let is_apart = |&letter: &Letter| {
        let mut is_apart = sightings.iter().all(|seen| seen.axis != letter);
        mover.book.walk_terms(&mut |term| {
            is_apart &= !term.mentions(letter)
                || (0..mover.book.size()).filter(|&other| term.mentions(other)).count() == 1;
        });
        is_apart
    };
    let spared = Vec::from_iter((0..mover.book.size()).filter(is_apart));
    let plans = |(case, period): (Condition, Option<Term>)| match period {
        None => vec![Plan { case, ..Plan::WHOLE }],
        Some(period) => {
            let with = |order| Condition::all([case.clone(), Condition::Compare(period.clone(), order)]);
            let unperiodic = Plan { case: with(Order::AtMost), ..Plan::WHOLE };
            vec![unperiodic, Plan { case: with(Order::Above), periods: vec![period], spared: spared.clone() }]
        }
    };
    in_cases.into_iter().chain(loose).map(|cases| cases.into_iter().flat_map(plans).collect()).collect()
}

/// Looks along each axis, for many values of the fixed numbers, and for the others up to `reach` above their least.
fn sightings(mover: &MoveLister, reach: u64, work: &mut Work) -> Option<Vec<Sighting>> {
    let book = &mover.book;
    let floors = floors(book)?;
    let spans = (0..book.size()).map(|letter| if book.is_fixed(letter) { MOST_VALUES - 1 } else { reach });
    let mut lines = BTreeSet::new();
    let _ = each_position::<()>(&box_of(&Vec::from_iter(spans), MOST_SETTINGS).1, |offsets| {
        for axis in 0..book.size() {
            let mut start = Vec::from_iter(floors.iter().zip(offsets).map(|(floor, offset)| floor + offset));
            start[axis] = floors[axis];
            lines.insert((start, axis));
        }
        Ok(())
    });
    let mut table = Tableau::new(mover);
    let mut sightings = Vec::new();
    for (mut position, axis) in lines {
        let mut outcomes = Vec::new();
        for _ in 0..LINE_LENGTH {
            if book.allows(&widened(&position)) {
                outcomes.push(table.solve(&position, work).ok()?);
            }
            position[axis] += 1;
        }
        let position = widened(&position);
        sightings.extend(periods_of(&outcomes).first().map(|&(period, _)| Sighting {
            position,
            axis,
            period,
        }));
    }
    Some(sightings)
}

fn are_small(sightings: &[&Sighting]) -> bool {
    (1..=SMALL).any(|period| sightings.iter().all(|seen| period % seen.period == 0))
}

/// Periods to try, the plainest first.
fn forms(parameters: &[Letter]) -> Vec<Term> {
    let sums = coefficient_lists(parameters.len(), 0, 4).into_iter();
    let sums = sums.map(|list| Term::linear(&list).substituted(&|index| Term::letter(parameters[index])));
    sums.flat_map(|sum| [0, 1, -1, 2, -2, 3, 4].map(|constant| sum.shifted(constant))).collect()
}

/// Conditions that may begin a case, the plainest first.
fn tests(parameters: &[Letter]) -> Vec<Condition> {
    let letters = Vec::from_iter(parameters.iter().copied().map(Term::letter));
    let mut tests = Vec::new();
    for excess in [0, 1, -1] {
        for (index, first) in letters.iter().enumerate() {
            for second in &letters[..index] {
                let ratios = [(1, 1), (2, 1), (1, 2), (3, 1), (1, 3), (3, 2), (2, 3)];
                for order in [Order::AtMost, Order::Below] {
                    tests.extend(ratios.map(|(left, right)| {
                        order.between(&first.times(left), &second.times(right).shifted(excess))
                    }));
                }
            }
        }
    }
    for letter in &letters {
        for modulus in 2..=4 {
            let remainder = Operation::Remainder(modulus).of([letter.clone()]);
            tests.extend((0..modulus).map(|left| Condition::among(remainder.clone(), [left])));
        }
        tests.extend((1..=4).map(|bound| Condition::Compare(letter.shifted(-bound), Order::AtMost)));
    }
    tests.into_iter().flat_map(|test| [test.negated(), test]).collect()
}

/// Takes the case that one form explains best, until one form or a small period fits all that is left.
fn in_cases(
    mut rest: Vec<&Sighting>,
    forms: &[Term],
    tests: &[Condition],
) -> Option<Vec<(Condition, Option<Term>)>> {
    let fitting =
        |sightings: &[&Sighting]| forms.iter().find(|form| sightings.iter().all(|seen| seen.fits(form)));
    let mut cases = Vec::new();
    let mut otherwise = Condition::ALWAYS;
    while cases.len() < MOST_CASES {
        if are_small(&rest) || fitting(&rest).is_some() {
            cases.push((otherwise, fitting(&rest).filter(|_| !are_small(&rest)).cloned()));
            return Some(cases);
        }
        let explained = tests.iter().rev().filter_map(|test| {
            let inside = Vec::from_iter(rest.iter().copied().filter(|seen| test.holds(&seen.position)));
            let form = fitting(&inside)?;
            Some((inside.iter().filter(|seen| form.value(&seen.position) == seen.period).count(), test, form))
        });
        let (_, test, form) = explained.max_by_key(|found| found.0).filter(|found| found.0 > 1)?;
        cases.push((Condition::all([otherwise.clone(), test.clone()]), Some(form.clone())));
        otherwise = Condition::all([otherwise, test.negated()]);
        rest.retain(|seen| !test.holds(&seen.position));
    }
    None
}

/// Cases that cover the game, in each of which the claim's own divisors make it linear.
pub(crate) fn for_claim(book: &Rulebook, claim: &Condition, work: &mut Work) -> Result<Vec<Plan>, Rejection> {
    let mut tests = Vec::new();
    claim.walk(&mut |atom| {
        let is_new = !tests.contains(atom) && !tests.contains(&atom.negated());
        if is_new && atom.is_linear() && !atom.mentions(|letter| !book.is_fixed(letter)) {
            tests.push(atom.clone());
        }
    });
    by_tests(book, claim, Condition::ALWAYS, &tests[..tests.len().min(MOST_CASES)], work)
}

fn by_tests(
    book: &Rulebook,
    claim: &Condition,
    case: Condition,
    tests: &[Condition],
    work: &mut Work,
) -> Result<Vec<Plan>, Rejection> {
    match (work.within(work.0 / 4, |work| in_one_case(book, claim, case.clone(), work)), tests) {
        (Err(_), [test, later @ ..]) => {
            let mut within = |test| by_tests(book, claim, Condition::all([case.clone(), test]), later, work);
            Ok([within(test.clone())?, within(test.negated())?].concat())
        }
        (plan, _) => Ok(vec![plan?]),
    }
}

fn in_one_case(
    book: &Rulebook,
    claim: &Condition,
    case: Condition,
    work: &mut Work,
) -> Result<Plan, Rejection> {
    let mut plan = Plan { case, ..Plan::WHOLE };
    while plan.periods.len() <= MOST_PERIODS {
        let mut innermost = None;
        plan.coordinates(book, work)?.condition(claim, work)?.walk_terms(&mut |term| {
            let first = term.divisions().find(|[divided, _]| divided.is_linear());
            innermost = innermost.take().or(first.map(|[_, divisor]| divisor.clone()));
        });
        let Some(mut period) = innermost else { return Ok(plan) };
        // The period m serves for both m and 2m.
        let common = period.parts.iter().fold(period.constant, |common, part| gcd(common, part.0) as i128);
        period.constant /= common;
        period.parts.iter_mut().for_each(|part| part.0 /= common);
        plan.periods.push(period);
    }
    Err(Rejection("it divides by more than two different things at once"))
}
