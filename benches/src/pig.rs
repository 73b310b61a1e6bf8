//! Pig, typed as a user would, against value iteration written for it by hand.

use crate::measure::{best_of, compare};
use backsolve::prelude::*;

pub fn run() {
    let ours = best_of(3, || solve(100));
    let bound = ours.answer.error_bound();
    let theirs = best_of(3, || by_hand(100, bound)).map(|chance| in_ten_millionths(&chance));
    compare("Pig to 100", &ours.map(|solved| chance_of(&solved)), "value iteration by hand", &theirs);
}

pub fn solve(goal: u32) -> ContestSolution<(u32, u32, u32)> {
    let pig = Contest::new((0_u32, 0_u32, 0_u32), move |(me, you, turn)| {
        if me + turn >= goal {
            return pay([1, 0]);
        }
        let face = |die| (1, if die == 1 { swap((you, me, 0)) } else { goto((me, you, turn + die)) });
        choose(0, [("roll", chance((1..=6).map(face))), ("hold", swap((you, me + turn, 0)))])
    });
    pig.solve().unwrap()
}

pub fn in_ten_millionths(chance: &f64) -> u64 {
    (chance * 1e7).round() as u64
}

pub fn chance_of<P>(solved: &ContestSolution<P>) -> u64 {
    in_ten_millionths(&solved.payoffs()[0])
}

/// Gauss-Seidel sweeps over a flat array, from the end of the game back, until none changes a value by
/// more than `accuracy`. That is less than a proof of so small an error.
fn by_hand(goal: usize, accuracy: f64) -> f64 {
    let width = goal + 6;
    let row = |me: usize, you: usize| (me * goal + you) * width;
    let mut chances = vec![1.0_f64; goal * goal * width];
    loop {
        let mut change = 0.0_f64;
        for (me, you) in (0..goal).rev().flat_map(|me| (0..goal).rev().map(move |you| (me, you))) {
            let after_a_one = 1.0 - chances[row(you, me)];
            for turn in (0..goal - me).rev() {
                let here = row(me, you) + turn;
                let roll = (after_a_one + chances[here + 2..=here + 6].iter().sum::<f64>()) / 6.0;
                let best = roll.max(1.0 - chances[row(you, me + turn)]);
                change = change.max((best - chances[here]).abs());
                chances[here] = best;
            }
        }
        if change <= accuracy {
            return chances[0];
        }
    }
}
