//! Floats mean what their author meant: each contest here has a twin in fractions.

use super::games::{assert_pays, assert_within};
use crate::{assert_mentions, assert_refused};
use backsolve::prelude::*;
use fastrand::Rng;

/// A number as people compute it in floats, beside its true value.
#[derive(Clone)]
struct Twin(f64, Fraction);

impl Twin {
    fn share(above: u32, below: u32) -> Self {
        Self(f64::from(above) / f64::from(below), Fraction::new(above, below))
    }

    fn rest(&self) -> Self {
        Self(1.0 - self.0, 1 - &self.1)
    }

    fn discounted(&self, rounds: i32, amount: i32) -> Self {
        Self(self.0.powi(rounds) * f64::from(amount), self.1.pow(rounds) * amount)
    }
}

fn twin_pay(amounts: [Twin; 2], in_floats: bool) -> Next<usize> {
    if in_floats { pay(amounts.map(|amount| amount.0)) } else { pay(amounts.map(|amount| amount.1)) }
}

fn twin_chance(odds: &Twin, [first, second]: [Next<usize>; 2], in_floats: bool) -> Next<usize> {
    if in_floats {
        chance([(odds.0, first), (odds.rest().0, second)])
    } else {
        chance([(odds.1.clone(), first), (odds.rest().1, second)])
    }
}

/// Returns whether a tie matters.
#[track_caller]
fn assert_twins(contest: impl Fn(bool) -> Contest<usize>, positions: usize, case: &str) -> bool {
    let (floats, fractions) = match [true, false].map(|in_floats| contest(in_floats).solve()) {
        [Ok(floats), Ok(fractions)] => (floats, fractions),
        [floats, fractions] => {
            assert_eq!(floats.err(), fractions.err(), "{case}");
            return false;
        }
    };
    for at in 0..positions {
        assert_eq!(floats.best_choices(at).ok(), fractions.best_choices(at).ok(), "{case}, at {at}");
        assert_eq!(floats.played_choice(at).ok(), fractions.played_choice(at).ok(), "{case}, at {at}");
        let values = floats.value(at).unwrap();
        assert_within(&values, &floats.exact(at).unwrap(), floats.error_bound());
        assert_within(&values, &fractions.exact(at).unwrap(), 1e-9);
    }
    let is_plain = |solution: &ContestSolution<usize>| solution.to_string().contains("No tie decides");
    assert_eq!(is_plain(&floats), is_plain(&fractions), "{case}: {floats} {fractions}");
    !is_plain(&floats)
}

/// Alternating offers of whole coins, which shrink by `patience` each round.
fn bargaining(patience: Twin, coins: i32, rounds: usize, in_floats: bool) -> Contest<usize> {
    Contest::new(0, move |round: usize| {
        if round == rounds {
            return pay([0, 0]);
        }
        let offer = |given: i32| {
            let shares = [coins - given, given].map(|share| patience.discounted(round as i32, share));
            (given, choose(1, [("accept", twin_pay(shares, in_floats)), ("refuse", swap(round + 1))]))
        };
        choose(0, (0..=coins).map(offer))
    })
}

#[test]
fn a_float_discount_bargains_as_its_fraction_does() {
    assert_pays(&bargaining(Twin::share(55, 100), 100, 2, true).solve().unwrap(), &["45", "55"]);
    for cents in 1..100 {
        for rounds in [2, 5, 14] {
            let contest = |in_floats| bargaining(Twin::share(cents, 100), 100, rounds, in_floats);
            assert_twins(contest, rounds, &format!("{cents} cents, {rounds} rounds"));
        }
    }
}

/// Amounts and odds are drawn from a few, and reached by different sums, so that ties are common.
fn random_contest(seed: u64, in_floats: bool) -> Contest<usize> {
    const COUNT: usize = 9;
    let mut random = Rng::with_seed(seed);
    let (above, below) = [(11, 20), (9, 10), (7, 10), (2, 3), (1, 7), (999, 1000)][random.usize(..6)];
    let patience = Twin::share(above, below);
    let rounds = [0, 1, 3, 25, 90][random.usize(..5)];
    let (has_cycles, is_zero_sum) = (seed % 2 == 1, seed.is_multiple_of(3));
    let mut rule = |at: usize| {
        if at + 4 >= COUNT {
            let mut amount = |times: i32| match random.bool() {
                true => patience.discounted(rounds, times * above as i32),
                false => patience.discounted(rounds + 1, times * below as i32),
            };
            let mut times = Rng::with_seed(seed + at as u64 * 7919);
            let first = times.i32(-1..=2);
            let second = if is_zero_sum { -first } else { times.i32(0..=2) };
            return twin_pay([amount(first), amount(second)], in_floats);
        }
        let mut next = || goto(random.usize(if has_cycles { 0..COUNT } else { at + 1..COUNT }));
        let ends = [next(), next(), next(), next()];
        let odds = [Twin::share(1, 2), patience.clone(), Twin::share(1, 3)][random.usize(..3)].clone();
        let [first, second, third, fourth] = ends;
        choose(
            random.usize(..2),
            [first, twin_chance(&odds, [second, third], in_floats), fourth].into_iter().enumerate(),
        )
    };
    let rules: Vec<Next<usize>> = (0..COUNT).map(&mut rule).collect();
    Contest::new(0, move |at: usize| rules[at].clone()).starts(0..COUNT)
}

#[test]
fn random_contests_in_floats_have_the_choices_and_ties_of_their_twins() {
    let has_tie =
        |&seed: &u64| assert_twins(|in_floats| random_contest(seed, in_floats), 9, &format!("seed {seed}"));
    let with_ties = (0..600).filter(has_tie).count();
    assert!((60..540).contains(&with_ties), "{with_ties}");
}

#[test]
fn a_float_is_the_simple_number_within_its_rounding() {
    let meanings = [
        (1.0 - 0.7, "3/10"),
        (0.55 * 100.0, "55"),
        (1.0 / 6.0, "1/6"),
        (1.0 - 1.0 / 6.0, "5/6"),
        (-2.0 / 7.0, "-2/7"),
        (1.0 - 0.9999, "1/10000"),
        (1000.1 - 1000.0, "1/10"),
        (1.000_000_001, "1000000001/1000000000"),
        (std::f64::consts::PI, "3141592653589793/1000000000000000"),
    ];
    for (float, meaning) in meanings {
        assert_eq!(Fraction::from(float).to_string(), meaning);
    }
    assert_eq!(Fraction::from(1.0_f32 - 0.7), Fraction::new(3, 10));
    assert_eq!(Fraction::from(1.0_f32 / 3.0), Fraction::new(1, 3));
}

#[test]
fn a_part_in_a_billion_is_a_difference_and_a_rounding_is_not() -> Result<()> {
    let best = |one: f64, other: f64| {
        Contest::tree(choose(0, [("one", pay([one])), ("other", pay([other])), ("fine", pay([-1.0]))]))
            .solve()?
            .best_choices(())
    };
    let root = 2_f64.sqrt();
    assert_eq!(best(root, root * (1.0 + 1e-9))?, ["other"]);
    assert_eq!(best(8_f64.sqrt() * 3.3, 72_f64.sqrt() * 1.1)?, ["one", "other"]);
    assert_eq!(best(0.0, 0.55 * 100.0 - 55.0)?, ["one", "other"]);
    assert_eq!(best(0.0, 0.3_f64.powi(40))?, ["other"]);
    Ok(())
}

#[test]
fn a_tie_through_computed_odds_is_seen_and_matters() -> Result<()> {
    let roll = chance([(0.7, pay([10, 5])), (1.0 - 0.7, pay([0, 5]))]);
    let solution = Contest::tree(choose(0, [("roll", roll), ("safe", pay([7, 0]))])).solve()?;
    assert_mentions(solution, &["A chooses \"roll\"", "A tie matters"]);
    Ok(())
}

#[test]
fn probabilities_must_add_to_one_and_whole_weights_need_not() {
    let draw = |weights: &[f64]| {
        Contest::tree(chance(weights.iter().zip(0..).map(|(odds, prize)| (odds, pay([prize]))))).solve()
    };
    assert_refused(draw(&[0.4, 0.06]), &["add to 0.46", "whole weights"]);
    assert_refused(draw(&[0.25]), &["add to 0.25"]);
    assert_refused(draw(&[0.5, 0.5, 0.5]), &["add to 1.5"]);
    assert_refused(Contest::tree(chance([(Fraction::new(1, 6), pay([1]))])).solve(), &["add to 0.166667"]);
    assert_pays(&draw(&[0.3333, 0.3333, 0.3333]).unwrap(), &["1"]);
    assert_pays(&draw(&[1.0, 0.5]).unwrap(), &["1/3"]);
    // What rounding leaves of "the rest" is no outcome, whichever its sign.
    assert_pays(&draw(&[0.7, 0.3, 1.0 - 0.7 - 0.3]).unwrap(), &["3/10"]);
    assert_pays(&draw(&[0.8, 0.2, 1.0 - 0.8 - 0.2]).unwrap(), &["1/5"]);
}

#[test]
fn truly_small_probabilities_are_kept() -> Result<()> {
    // In the St Petersburg lottery each toss adds 1 to the expectation.
    let lottery = chance((1..=60).map(|tosses| (0.5_f64.powi(tosses), pay([1_u64 << tosses]))));
    assert!((Contest::tree(lottery).solve()?.payoffs()[0] - 60.0).abs() < 1e-9);
    Ok(())
}
