//! Subtraction games.

use crate::measure::{best_of, compare, once};
use backsolve::prelude::*;
use cgt::short::impartial::games::subtraction::Sub;
use ogs::Solver;

const HEAP: u64 = 5_000_000;

pub fn run() {
    // Each has a period too long to be found this early, so every heap is computed.
    for steps in [[13, 24, 42, 53, 66], [15, 27, 43, 55, 70]] {
        grundy_value(steps);
    }
    let ours = best_of(3, || subtraction((1 << 26) - 1, Steps::squares()).solve().unwrap().losing().unwrap());
    compare("subtract-a-square below 2^26", &ours, "a byte sieve", &once(|| byte_sieve(1 << 26)));
}

fn grundy_value(steps: [u64; 5]) {
    let work = format!("the Grundy value of {HEAP} under {steps:?}");
    let ours = best_of(9, || subtraction(HEAP, steps).solve().unwrap().grundy(HEAP).unwrap());
    let steps = std::hint::black_box(steps.to_vec());

    let by_bytes = best_of(9, || byte_loop(&steps));
    let all_ours = subtraction(HEAP, steps.clone()).solve().unwrap().grundy_values().unwrap().terms();
    assert!(by_bytes.answer.iter().map(|&value| u64::from(value)).eq(all_ours), "{work}: some heap differs");
    compare(&work, &ours, "a loop over bytes", &by_bytes.map(|values| values[HEAP as usize].into()));

    let by_cgt = || {
        let game = Sub::new(steps.iter().map(|&step| step as u32).collect());
        game.grundy_sequence().nth(HEAP as usize).unwrap().value().into()
    };
    compare(&work, &ours, "cgt", &best_of(3, by_cgt));

    let digits: String = (1..=steps[4]).map(|step| if steps.contains(&step) { '3' } else { '0' }).collect();
    let by_ogs = || {
        let mut values = ogs::NaiveSolver::<()>::new(format!("0.{digits}").parse().unwrap());
        values.nth(HEAP as usize).unwrap().into()
    };
    compare(&work, &ours, "ogs", &best_of(3, by_ogs));
}

fn byte_loop(steps: &[u64]) -> Vec<u8> {
    let mut values = vec![0_u8; HEAP as usize + 1];
    for heap in 0..values.len() {
        let mut seen = 0_u32;
        for &step in steps.iter().filter(|&&step| step as usize <= heap) {
            seen |= 1 << values[heap - step as usize];
        }
        values[heap] = seen.trailing_ones() as u8;
    }
    values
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
