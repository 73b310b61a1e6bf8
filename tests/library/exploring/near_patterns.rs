//! The remark beside "nothing found".

use crate::{assert_mentions, assert_refused};
use backsolve::prelude::*;
use fastrand::Rng;

fn golden(n: u64) -> u64 {
    (n + (5 * n * n).isqrt()) / 2
}

fn fibonacci(n: u64) -> u64 {
    (0..n).fold((1, 1), |(a, b), _| (b, a + b)).0
}

/// The remark on terms in which nothing is found.
#[track_caller]
fn remark_on(terms: impl IntoIterator<Item = u64>) -> String {
    let pattern = Sequence::new(1, terms).pattern();
    assert!(!pattern.is_found(), "{pattern}");
    pattern.remark().unwrap_or_default()
}

#[test]
fn a_remark_is_no_pattern() -> Result<()> {
    let pattern = Sequence::new(1, (1..=60).map(|n| if n == 17 { 72 } else { golden(n) })).pattern();
    let remark = "Closest: a(n) = floor(n·(1+√5)/2). It gives all 60 terms except a(17) = 72 (not 27).";
    assert_eq!(pattern.remark().as_deref(), Some(remark));
    assert_eq!(pattern.to_string(), "No pattern: nothing found in 60 terms.");
    assert_eq!((pattern.is_found(), pattern.period(), pattern.oeis()), (false, None, None));
    assert_refused(pattern.term(61), &["No pattern"]);
    let loaded: Pattern = serde_json::from_str(&serde_json::to_string(&pattern).unwrap()).unwrap();
    assert_eq!(loaded.remark(), pattern.remark());
    assert_eq!(Sequence::beatty(Surd::PHI, 60).pattern().remark(), None);
    assert_eq!(race(50, 1..=10).solve()?.pattern()?.remark(), None);
    Ok(())
}

#[test]
fn one_slip_is_named_wherever_it_is() {
    type Term = fn(u64) -> u64;
    let families: [(Term, u64); 6] = [
        (golden, 40),
        (fibonacci, 12),
        (|n| n * n, 20),
        (|n| 11 * n - 5, 12),
        (|n| 7 * (n / 2) + 2 * (n % 2), 24),
        (|n| [0, 1, 0, 1, 2, 3, 2][n as usize % 7], 42),
    ];
    let swapped = remark_on([1, 2, 3, 5, 8, 13, 21, 43, 55, 89, 144, 233]);
    assert_mentions(swapped, &["except a(8) = 43 (not 34)"]);
    assert_mentions(remark_on([100, 90, 80, 70, 60, 55, 40, 30, 20, 10]), &["a(6) = 55 (not 50)"]);
    assert_mentions(
        remark_on([0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 2, 2, 0, 1, 2, 0, 1, 2]),
        &["a(11) = 2 (not 1)"],
    );
    for (term, count) in families {
        for (slip, error) in (2..=count).flat_map(|slip| [(slip, 1), (slip, 100)]) {
            let pattern =
                Sequence::new(1, (1..=count).map(|n| term(n) + error * u64::from(n == slip))).pattern();
            // An early slip can be read as an irregular start, and a late one as another line.
            if !pattern.is_found() {
                let named = format!("a({slip}) = {} (not {})", term(slip) + error, term(slip));
                assert_mentions(pattern.remark().unwrap_or_else(|| format!("none in {count}")), &[&named]);
            }
        }
    }
}

#[test]
fn a_form_may_start_late_stop_early_or_have_several_exceptions() -> Result<()> {
    let late = remark_on([9, 2, 7, 7, 1].into_iter().chain((6..=80).map(golden)));
    assert_mentions(late, &["floor(n·(1+√5)/2)", "the 75 terms from n = 6 on."]);
    assert_mentions(remark_on((1..=12).rev().chain((13..=30).map(fibonacci))), &["from n = 13 on."]);
    let several = remark_on((1..=200).map(|n| if [50, 120, 190].contains(&n) { 9 } else { n % 5 }));
    assert_mentions(several, &["period 5", "a(50) = 9 (not 0), a(120) = 9 (not 0) and a(190) = 9 (not 0)."]);
    let mut random = Rng::with_seed(0);
    let settled = remark_on((1..=400).map(|n| if n <= 330 { random.u64(3..9) } else { n % 3 }));
    assert_mentions(settled, &["period 3", "from n = 331 on."]);
    // The Grundy values of subtract-a-square begin 0, 1, 0, 1, 2 five times, and then 3 (OEIS A014586).
    let squares = subtraction(30, Steps::squares()).solve()?.grundy_pattern()?;
    assert_mentions(
        squares.remark().unwrap(),
        &["period 5", "first 25 terms, and then fails at a(25) = 3 (not 0)."],
    );
    let stopped = Sequence::new(1, (1..=9).map(fibonacci)).complete_up_to(100).pattern();
    assert_mentions(stopped.remark().unwrap(), &["would go on with 89", "up to 100"]);
    let halves = Game::new(100_u64, |heap| heap - heap / 2..heap).solve()?.pattern()?;
    assert_mentions(halves.remark().unwrap(), &["Lost at 2^k − 1", "try more terms"]);
    let long = remark_on((1..=50_000).map(|n| if n == 40_000 { 0 } else { 3 * n }));
    assert_mentions(long, &["first 20,000 terms", "a(n) = 3·n", "what follows"]);
    Ok(())
}

#[test]
fn growth_is_steady_geometric_or_a_power() -> Result<()> {
    let floors = |count: u32, curve: fn(f64) -> f64| remark_on((1..=count).map(|n| curve(n.into()) as u64));
    assert_mentions(floors(400, |n| n * std::f64::consts::E), &["rise by about 2.718 a step", "within 1 of"]);
    assert_mentions(floors(400, |n| 5000.0 - n * std::f64::consts::E), &["fall by about 2.718"]);
    assert_mentions(floors(60, |n| n * std::f64::consts::PI), &["rise by about 3.14 a step"]);
    assert_mentions(floors(40, |n| 1.5_f64.powf(n)), &["factor of about 1.50 a step"]);
    assert_mentions(floors(100, |n| n.powf(1.5)), &["as n^1.50 does"]);
    let lost = subtraction(20_000, Steps::squares()).solve()?.pattern()?;
    assert_mentions(lost.remark().unwrap(), &["n-th lost position", "as n^1."]);
    Ok(())
}

#[test]
fn noise_gets_no_remark() {
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let count = random.usize(25..200);
        let most = [1, 2, 3, 9, 1000, 1 << 50][random.usize(..6)];
        let values = Vec::from_iter((0..count).map(|_| random.u64(0..=most)));
        let walk = values.iter().scan(0, |term, gap| {
            *term += gap + 1;
            Some(*term)
        });
        let mostly_ones = (0..count).map(|_| (random.u8(..10) > 0).into()).collect();
        for terms in [walk.collect(), values, mostly_ones] {
            assert_eq!(Sequence::new(1, terms).pattern().remark(), None, "seed {seed}");
        }
    }
}

#[test]
fn extreme_terms_and_indices_are_safe() {
    let mut random = Rng::with_seed(0);
    for count in 0..60 {
        for first_index in [0, u64::MAX - 20, u64::MAX] {
            let jumps = Sequence::new(first_index, (0..count).map(|_| [0, u64::MAX][random.usize(..2)]));
            let slip = Sequence::new(first_index, (0..count).map(|n| u64::MAX - 3 * n - u64::from(n == 40)));
            assert!(count < 30 || jumps.pattern().remark().is_none());
            assert_eq!(slip.pattern().remark().is_some(), count > 40, "{slip}");
        }
    }
}
