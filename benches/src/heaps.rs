//! Subtraction games.

use crate::measure::{best_of, compare, once};
use backsolve::prelude::*;
use cgt::short::impartial::games::subtraction::Sub;
use ogs::Solver;

const HEAPS: u64 = 10_000_000;

pub fn run() {
    for steps in [vec![13, 24, 42, 53, 66], (1..=10).collect(), vec![1, 3, 4]] {
        grundy_values(steps);
    }
    let ours = best_of(3, || subtraction((1 << 26) - 1, Steps::squares()).solve().unwrap().losing().unwrap());
    compare("subtract-a-square below 2^26", &ours, "a byte sieve", &once(|| byte_sieve(1 << 26)));
}

fn grundy_values(steps: Vec<u64>) {
    // An endless set is never searched for a period. This one goes on past the largest heap.
    let listed = steps.clone();
    let endless = Steps::from_fn(move |k| listed.get(k as usize - 1).copied().unwrap_or(HEAPS + k));
    let ours = best_of(9, || {
        let solution = subtraction(HEAPS - 1, &endless).solve().unwrap();
        solution.grundy(HEAPS - 1).unwrap();
        solution
    });
    let ours = ours.map(|solution| solution.grundy_values().unwrap().terms());
    let work = format!("Grundy values of {steps:?}");

    let values = || {
        Sub::new(steps.iter().map(|&step| step as u32).collect())
            .grundy_sequence()
            .take(HEAPS as usize)
            .collect::<Vec<_>>()
    };
    compare(
        &work,
        &ours,
        "cgt",
        &best_of(3, values).map(|values| values.iter().map(|value| value.value().into()).collect()),
    );

    let digits: String =
        (1..=steps[steps.len() - 1]).map(|step| if steps.contains(&step) { '3' } else { '0' }).collect();
    let values = || {
        ogs::NaiveSolver::<()>::new(format!("0.{digits}").parse().unwrap())
            .take(HEAPS as usize)
            .collect::<Vec<_>>()
    };
    compare(
        &work,
        &ours,
        "ogs",
        &best_of(3, values).map(|values| values.into_iter().map(u64::from).collect()),
    );
}

fn byte_sieve(heaps: usize) -> Vec<u64> {
    let (mut won, mut lost) = (vec![false; heaps], Vec::new());
    for heap in 0..heaps {
        if !won[heap] {
            lost.push(heap as u64);
            (1..)
                .map(|k| heap + k * k)
                .take_while(|&above| above < heaps)
                .for_each(|above| won[above] = true);
        }
    }
    lost
}
