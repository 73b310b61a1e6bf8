//! Subtraction games, against the loops that anyone would write.

use crate::measure::{Timed, best_of, compare, once};
use backsolve::prelude::*;

pub const HEAP: u64 = 5_000_000;
/// Each has a period too long to be found this early, so every heap is computed.
/// The least step sets the speed, so they differ in that.
pub const STEP_SETS: [[u64; 5]; 4] =
    [[15, 27, 43, 55, 70], [13, 24, 42, 53, 66], [10, 21, 38, 49, 59], [5, 18, 52, 65, 70]];

pub fn run() {
    STEP_SETS.into_iter().for_each(against_bytes);
    let ours = best_of(3, || subtraction((1 << 26) - 1, Steps::squares()).solve().unwrap().losing().unwrap());
    compare("subtract-a-square below 2^26", &ours, "a byte sieve", &once(|| byte_sieve(1 << 26)));
}

/// The work's name, and the library's time for it.
pub fn grundy_value(steps: [u64; 5]) -> (String, Timed<u64>) {
    let ours = best_of(9, || subtraction(HEAP, steps).solve().unwrap().grundy(HEAP).unwrap());
    (format!("the Grundy value of {HEAP} under {steps:?}"), ours)
}

fn against_bytes(steps: [u64; 5]) {
    let (work, ours) = grundy_value(steps);
    let by_bytes = best_of(9, || byte_loop(std::hint::black_box(&steps)));
    let all_ours = subtraction(HEAP, steps).solve().unwrap().grundy_values().unwrap().terms();
    assert!(by_bytes.answer.iter().map(|&value| u64::from(value)).eq(all_ours), "{work}: some heap differs");
    compare(&work, &ours, "a loop over bytes", &by_bytes.map(|values| values[HEAP as usize].into()));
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
