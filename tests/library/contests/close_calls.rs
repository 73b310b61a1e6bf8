//! Ties and near-ties: the bound holds, and the summary tells the truth about them.

use super::games::{assert_pays, assert_within};
use crate::{assert_mentions, assert_refused};
use backsolve::prelude::*;
use fastrand::Rng;

const HUGE: i64 = 10_i64.pow(17);

#[test]
fn a_player_who_loses_by_a_hair_waits_for_ever() -> Result<()> {
    let standoff = |weights: [u64; 2], [one, other]: [[i32; 2]; 2]| {
        let stop = chance([(weights[0], pay(one)), (weights[1], pay(other))]);
        Contest::new((), move |()| choose(1, [("stop", stop.clone()), ("wait", goto(()))])).solve()
    };
    let many = 10_u64.pow(15);
    assert_pays(&standoff([many, many + 1], [[97, 3], [103, -3]])?, &["0", "0"]);
    assert_pays(&standoff([7, 3], [[97, 3], [107, -7]])?, &["100", "0"]);
    let stop = chance([(0.7, pay([97, 3])), (1.0 - 0.7, pay([107, -7]))]);
    let in_floats = Contest::new((), move |()| choose(1, [("stop", stop.clone()), ("wait", goto(()))]));
    assert_pays(&in_floats.solve()?, &["100", "0"]);
    Ok(())
}

#[test]
fn a_tie_that_could_keep_the_game_going_matters() -> Result<()> {
    let wait = |stop: [i32; 2]| {
        Contest::new((), move |()| choose(1, [("stop", pay(stop)), ("wait", goto(()))])).solve()
    };
    assert_mentions(wait([5, 0])?, &["A tie matters", "for ever", "A would get 0 from there in place of 5"]);
    assert_mentions(wait([5, 1])?, &["No tie decides"]);
    let relay = Contest::new(0_usize, |at| choose(at, [("stop", pay([0, 0, 2])), ("pass", goto(1 - at))]));
    assert_mentions(relay.solve()?, &["A tie matters", "C would get 0 from there in place of 2"]);
    Ok(())
}

#[test]
fn a_tie_matters_however_little_it_decides() -> Result<()> {
    let summary = |one: Fraction, other: Fraction| {
        Contest::tree(choose(0, [("one", pay([1.into(), one])), ("other", pay([1.into(), other]))])).solve()
    };
    assert_mentions(
        summary(HUGE.into(), (HUGE + 1).into())?,
        &["A tie matters", "100000000000000001 from there in place of 100000000000000000"],
    );
    assert_mentions(summary(Fraction::new(1, 3), Fraction::new(HUGE, 3 * HUGE + 1))?, &["A tie matters"]);
    assert_mentions(summary(Fraction::new(1, 3), Fraction::new(2, 6))?, &["No tie decides"]);
    Ok(())
}

#[test]
fn amounts_that_cancel_leave_the_right_decimal() -> Result<()> {
    let repaid = chance([(2, pay([1 - HUGE])), (1, pay([-HUGE]))]);
    let solution = Contest::tree(choose(0, [("borrow", gain([1e17], repaid))])).solve()?;
    assert_mentions(&solution, &["2/3 (about 0.666667)"]);
    assert!((solution.payoffs()[0] - 2.0 / 3.0).abs() < 1e-15);
    Ok(())
}

/// Cycles, swaps and gains, with odds that are even or miss that by a hair.
fn near_ties(seed: u64) -> Contest<usize> {
    let mut random = Rng::with_seed(seed);
    let count = random.usize(1..6);
    let sum = [Some(0), Some(100), Some(1), None][random.usize(..4)];
    let has_gains = random.usize(..3) == 0;
    let mut next = || {
        let first = random.i32(-2..=2);
        let to = random.usize(..count);
        let mut amounts = [sum.map_or(random.i32(-2..=2), |sum| sum - first), first];
        random.shuffle(&mut amounts);
        match random.usize(..6) {
            0 | 1 => pay(amounts),
            2 if has_gains => gain([first, if sum.is_some() { -first } else { 0 }], swap(to)),
            2 | 3 => swap(to),
            _ => goto(to),
        }
    };
    let mut shapes = Rng::with_seed(!seed);
    let mut rule = |_| {
        let many = 10_u64.pow(shapes.u32(14..=17));
        let toss = chance([(many, next()), (many + shapes.u64(..2), next())]);
        let mut choices = vec![toss, next(), next()];
        shapes.shuffle(&mut choices);
        choices.truncate(shapes.usize(1..=3));
        choose(shapes.usize(..2), choices.into_iter().enumerate())
    };
    let rules: Vec<Next<usize>> = (0..count).map(&mut rule).collect();
    Contest::new(0, move |at: usize| rules[at].clone()).players(["A", "B"])
}

#[test]
fn the_bound_holds_among_near_ties_and_cycles() {
    let mut solved = 0;
    let seeds = crate::fuzz::rounds() / 4;
    for seed in 0..seeds {
        match near_ties(seed).solve() {
            Ok(solution) => {
                let exact = solution.exact_payoffs().unwrap_or_else(|error| panic!("seed {seed}: {error}"));
                assert!(solution.error_bound() < 1e-6 * solution.payoffs()[0].abs().max(1e3), "seed {seed}");
                assert_within(&solution.payoffs(), &exact, solution.error_bound());
                solved += 1;
            }
            Err(error) => {
                let error = error.to_string();
                assert!(
                    error.contains("unbounded") || error.contains("No equilibrium"),
                    "seed {seed}: {error}"
                );
            }
        }
    }
    assert!(solved > seeds / 2);
}

#[test]
fn a_total_that_swings_for_ever_is_refused_even_if_it_wins_by_a_hair() {
    // Taking 2 in turn swings about 1, so it is better than stopping for anything less.
    let swing = |stop: Fraction| {
        let stop = pay([stop.clone(), -stop]);
        Contest::new((), move |()| choose(0, [("stop", stop.clone()), ("take", gain([2, -2], swap(())))]))
            .solve()
    };
    assert_refused(swing(0.into()), &["never settle"]);
    assert_refused(swing(Fraction::new(HUGE - 1, HUGE)), &["never settle"]);
    assert_pays(&swing(1.into()).unwrap(), &["1", "-1"]);
}
