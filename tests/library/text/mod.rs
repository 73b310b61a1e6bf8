//! Any game as text: parameters, any arithmetic, and contests.

mod arithmetic;
mod fuzz;
mod mistakes;
mod published;
mod reports;
mod typing;
mod views;

use backsolve::prelude::*;

const ENTRY: &str = "
    players Entrant, Incumbent
    Entrant chooses
        stay out: pay 0, 2
        enter: Incumbent chooses
            fight: pay -1, -1
            share: pay 1, 1";

const PIG: &str = "
    players Ann, Bo
    let goal = 40 from 10 to 100
    go turn(0, 0, 0)

    turn(mine, yours, stake):
        if mine + stake >= goal: pay 1, 0
        Ann chooses
            hold if stake > 0: swap turn(yours, mine + stake, 0)
            roll:
                chance die from 1 to 6
                if die = 1: swap turn(yours, mine, 0)
                go turn(mine, yours, stake + die)";

#[track_caller]
fn solved(rules: &Rules) -> ContestSolution<Stage> {
    rules.contest().solve().unwrap()
}

/// The exact payoffs, with commas between them.
#[track_caller]
fn payoffs(rules: &Rules) -> String {
    Vec::from_iter(solved(rules).exact_payoffs().unwrap().iter().map(Fraction::to_string)).join(", ")
}
