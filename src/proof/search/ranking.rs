//! Looking for measures that every move lowers, which shows that play ends.
//!
//! The method is greedy, as in Alias and others (2010): take a measure that no move raises, set aside
//! the moves that lower it, and repeat. Sample moves screen the candidates, and automata decide.

use crate::base::{Limited, Work};
use crate::language::term::{Operation, Term};
use crate::proof::check::automaton::Automaton;
use crate::proof::check::game::{Level, RuleAutomata, Transition};
use crate::proof::members::{Dice, Members};
use crate::proof::sentence::hints::{Hints, coefficient_lists};

const MOST_MEASURES: usize = 10;
const MOST_ATTEMPTS: usize = 100;

/// A move: the position before, and the position after.
type Sample = [Vec<i128>; 2];

/// How far the move lowers the measure.
fn fall(measure: &Term, [before, after]: &Sample) -> i128 {
    measure.value(before).max(0) - measure.value(after).max(0)
}

pub(crate) fn find(arena: &RuleAutomata, hints: &Hints, work: &mut Work) -> Limited<Option<Vec<Term>>> {
    let candidates = candidates(hints);
    let mut remaining =
        arena.steps.iter().map(|step| arena.legal(step, work)).collect::<Limited<Vec<_>>>()?;
    let mut samples = Vec::new();
    let mut ranking = Vec::new();
    'attempts: for _ in 0..MOST_ATTEMPTS {
        if remaining.iter().all(Automaton::is_empty) {
            return shortened(arena, ranking, work).map(Some);
        }
        if samples.is_empty() {
            samples.extend(arena.steps.iter().zip(&remaining).flat_map(|(step, moves)| some_of(step, moves)));
        }
        work.spend(candidates.len() * 16)?;
        let Some(measure) = best(&candidates, &samples).filter(|_| ranking.len() < MOST_MEASURES) else {
            break;
        };
        let mut kept = Vec::new();
        for (step, moves) in arena.steps.iter().zip(&remaining) {
            match arena.level(step, moves, measure, work)? {
                Level::Kept(rest) => kept.push(rest),
                Level::Raised(raising) => {
                    samples.extend(some_of(step, &raising));
                    continue 'attempts;
                }
            }
        }
        remaining = kept;
        ranking.push(measure.clone());
        samples.clear();
    }
    Ok(None)
}

fn some_of(step: &Transition, moves: &Automaton) -> Vec<Sample> {
    let mut members = Members::new(moves);
    let dice = &mut Dice::default();
    let random = [2, 3, 4, 5, 6, 8, 12, 20].into_iter().filter_map(|length| members.random(length, dice));
    let sample = |values: Vec<i128>| [values[..step.to.len()].to_vec(), step.reached(moves, &values)];
    random.chain(moves.example()).map(sample).collect()
}

/// The first of the candidates that lower the most samples, and raise none.
fn best<'a>(candidates: &'a [Term], samples: &[Sample]) -> Option<&'a Term> {
    let mut best = (0, None);
    for measure in candidates.iter().filter(|measure| samples.iter().all(|sample| fall(measure, sample) >= 0))
    {
        let lowered = samples.iter().filter(|sample| fall(measure, sample) > 0).count();
        if lowered > best.0 {
            best = (lowered, Some(measure));
        }
        if lowered == samples.len() {
            break;
        }
    }
    best.1
}

fn shortened(arena: &RuleAutomata, mut ranking: Vec<Term>, work: &mut Work) -> Limited<Vec<Term>> {
    for index in (0..ranking.len().saturating_sub(1)).rev() {
        let shorter = [&ranking[..index], &ranking[index + 1..]].concat();
        if arena.is_lowered(&shorter, work)? {
            ranking = shorter;
        }
    }
    Ok(ranking)
}

/// Measures to try, the plainest first.
fn candidates(hints: &Hints) -> Vec<Term> {
    let size = hints.size();
    let (least, most) = match size {
        1 => (-1, 1),
        2 => (-3, 9),
        3 => (-2, 5),
        4 => (-1, 3),
        5 | 6 => (-1, 2),
        _ => (0, 1),
    };
    let mut forms =
        Vec::from_iter(coefficient_lists(size, least, most).iter().map(|list| Term::linear(list)));
    let letters = Vec::from_iter((0..size).map(Term::letter));
    let total = Term::linear(&vec![1; size]);
    let rising = Term::linear(&Vec::from_iter(1..=size as i128));
    let mut shapes = vec![rising.clone(), total.times(size as i128 + 1).minus(&rising), total.times(-1)];
    for (index, letter) in letters.iter().enumerate() {
        shapes.push(letter.times(-1));
        for other in &letters[..index] {
            shapes.extend([
                letter.minus(other),
                other.minus(letter),
                Operation::Abs.of([other.minus(letter)]),
            ]);
        }
        for &divisor in hints.divisors.iter().take(3) {
            let remainder = Operation::Remainder(divisor).of([letter.clone()]);
            shapes.extend([1, -1, 2, -2, 3, -3].map(|weight| total.plus_times(weight, &remainder)));
            shapes.extend([remainder.clone(), remainder.times(-1).shifted(divisor)]);
        }
    }
    if size > 1 {
        let extremes = [Operation::Max, Operation::Min].map(|function| function.of(letters.clone()));
        shapes.extend(extremes.iter().flat_map(|extreme| [extreme.clone(), extreme.times(-1)]));
    }
    forms.extend(shapes);

    // A measure that falls as the numbers grow must start high enough.
    let largest = hints.constants.last().copied().unwrap_or(0);
    let heights = [1, largest, largest + 1, (largest + 1) * size as i128, (largest + 1) * 16];
    let falling =
        Vec::from_iter(forms.iter().filter(|form| form.parts.iter().any(|part| part.0 < 0)).cloned());
    for height in heights {
        forms.extend(falling.iter().map(|form| form.shifted(height.min(u64::MAX.into()))));
    }
    forms
}
