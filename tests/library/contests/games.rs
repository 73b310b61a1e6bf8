//! Contests that several tests use.

use backsolve::prelude::*;

pub fn entry() -> Contest<()> {
    let after_entry = choose(1, [("fight", pay([-1, -1])), ("share", pay([1, 1]))]);
    Contest::tree(choose(0, [("stay out", pay([0, 2])), ("enter", after_entry)]))
        .players(["Entrant", "Incumbent"])
}

pub fn pig(goal: u32) -> Contest<(u32, u32, u32)> {
    Contest::new((0, 0, 0), move |(me, you, turn)| {
        if me + turn >= goal {
            return pay([1, 0]);
        }
        let face = |die| (1, if die == 1 { swap((you, me, 0)) } else { goto((me, you, turn + die)) });
        choose(0, [("roll", chance((1..=6).map(face))), ("hold", swap((you, me + turn, 0)))])
    })
    .columns(["me", "you", "turn"])
}

pub fn gambler(least_stake: u32) -> Contest<u32> {
    Contest::new(50_u32, move |capital| {
        if capital == 0 || capital == 100 {
            return pay([capital / 100]);
        }
        let bet = |stake| (stake, chance([(0.4, goto(capital + stake)), (0.6, goto(capital - stake))]));
        choose(0, (least_stake..=capital.min(100 - capital)).map(bet))
    })
}

pub fn texts(fractions: Result<Vec<Fraction>>) -> Vec<String> {
    fractions.unwrap().iter().map(Fraction::to_string).collect()
}

/// Asserts the exact payoffs, and that the floats are within a bound that is itself small.
#[track_caller]
pub fn assert_pays<P>(solution: &ContestSolution<P>, payoffs: &[&str]) {
    assert_eq!(texts(solution.exact_payoffs()), payoffs);
    assert!(solution.error_bound() <= 1e-9, "{}", solution.error_bound());
    assert_within(&solution.payoffs(), &solution.exact_payoffs().unwrap(), solution.error_bound());
}

/// Compares in fractions, since a float's rounding is what is being tested.
#[track_caller]
pub fn assert_within(floats: &[f64], exact: &[Fraction], bound: f64) {
    let in_full = |float: f64| format!("{float:.120e}").parse::<Fraction>().unwrap();
    for (&float, exact) in floats.iter().zip(exact) {
        let error = in_full(float) - exact;
        assert!(error.clone().max(-error) <= in_full(bound), "{float} is not within {bound} of {exact}");
    }
}
