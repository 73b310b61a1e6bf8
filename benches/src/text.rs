//! Games as text, against the same games as closures.

use crate::measure::{best_of, compare};
use crate::pig;
use backsolve::prelude::*;

const PIG: &str = "
    players Ann, Bo
    go turn(0, 0, 0)
    turn(mine, yours, stake):
        if mine + stake >= 100: pay 1, 0
        Ann chooses
            roll:
                chance die from 1 to 6
                if die = 1: swap turn(yours, mine, 0)
                go turn(mine, yours, stake + die)
            hold: swap turn(yours, mine + stake, 0)";
const HEAP: u64 = 100_000;

pub fn run() {
    let text =
        best_of(3, || Rules::new(PIG).contest().solve().unwrap()).map(|solved| pig::chance_of(&solved));
    let closure = best_of(3, || pig::solve(100)).map(|solved| pig::chance_of(&solved));
    compare("Pig to 100, as a closure", &closure, "as text", &text);

    let squares = Game::new(HEAP, |n| (1..=n.isqrt()).map(move |k| n - k * k));
    let closure = best_of(7, || squares.solve().unwrap()).map(|solved| solved.losing().unwrap());
    for rules in ["n -> n - k*k if k >= 1", "n -> n - k if k is a square"] {
        let text = best_of(7, || Rules::new(rules).game([HEAP]).solve().unwrap());
        let text = text.map(|solved| solved.losing().unwrap().concat());
        compare("Subtract a square to 100,000, as a closure", &closure, rules, &text);
    }
}
