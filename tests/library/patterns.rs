use crate::{assert_mentions, assert_refused, oeis};
use backsolve::prelude::*;

fn pattern_of(terms: impl IntoIterator<Item = u64>) -> Pattern {
    Sequence::new(1, terms).pattern()
}

#[test]
fn every_reference_period_is_proved_and_verifies() -> Result<()> {
    let rows: Vec<serde_json::Value> = serde_json::from_str(include_str!("../data/periods.json")).unwrap();
    assert_eq!(rows.len(), 34);
    for row in rows {
        let rules = subtraction(3, serde_json::from_value::<Vec<u64>>(row["set"].clone()).unwrap());
        let found = [
            ("grundy", rules.solve()?.grundy_pattern()?),
            ("outcome", rules.solve()?.pattern()?),
            ("misere_outcome", rules.misere().solve()?.pattern()?),
        ];
        for (kind, pattern) in found {
            let expected =
                row[format!("{kind}_preperiod")].as_u64().zip(row[format!("{kind}_period")].as_u64());
            assert_eq!(
                (pattern.period(), pattern.is_proved(), pattern.verify()),
                (expected, true, Ok(())),
                "{kind} of {rules}"
            );
        }
    }
    Ok(())
}

#[test]
fn long_periods() -> Result<()> {
    for (steps, period) in [(vec![2, 7, 10, 12, 15, 20, 22], 516), (vec![13, 24, 42, 53, 66], 8_265_820)] {
        let pattern = subtraction(u64::MAX, steps).solve()?.pattern()?;
        assert_eq!((pattern.period().unwrap().1, pattern.verify()), (period, Ok(())));
    }
    let triples = Vec::from_iter(
        (1..=20).flat_map(|a| (a + 1..=20).flat_map(move |b| (b + 1..=20).map(move |c| [a, b, c]))),
    );
    let period = |steps: &[u64; 3]| {
        subtraction(0, *steps).solve().unwrap().grundy_pattern().unwrap().period().unwrap().1
    };
    assert_eq!(
        (triples.len(), triples.iter().map(|steps| (period(steps), *steps)).max()),
        (1140, Some((162, [6, 13, 19])))
    );
    Ok(())
}

#[test]
fn a_wide_range_answers_for_the_largest_target() -> Result<()> {
    let game = race(u64::MAX, 1..=999_999).solve()?;
    let remainder = u64::MAX % 1_000_000;
    assert_eq!((game.winning_moves(0)?, game.grundy(0)?), (vec![remainder], remainder));
    assert_eq!(
        (game.pattern()?.period(), game.pattern()?.verify(), game.grundy_pattern()?.verify()),
        (Some((0, 1_000_000)), Ok(()), Ok(()))
    );
    assert_eq!(subtraction(u64::MAX, 1..=2).solve()?.outcome(u64::MAX)?, Outcome::Loss);
    assert_mentions(race(50, 1..=10).solve()?.pattern()?, &["period 11", "6, 17, 28, 39, 50", "proved"]);
    Ok(())
}

#[test]
fn published_beatty_sequences_are_named() {
    for id in ["A000201", "A001950", "A001951", "A001952", "A003151"] {
        let published = oeis(id);
        // With their own indices, and pasted without any.
        for pattern in [published.pattern(), pattern_of(published.terms())] {
            assert_eq!(
                (pattern.oeis().as_deref(), pattern.is_proved(), pattern.period()),
                (Some(id), false, None)
            );
        }
    }
}

/// floor((n·(a + b√d) + plus) / c), without the library.
fn beatty(n: u64, [a, b, d, c]: [u64; 4], plus: u64) -> u64 {
    (n * a + (u128::from(n * b).pow(2) * u128::from(d)).isqrt() as u64 + plus) / c
}

#[test]
fn slopes_that_are_in_no_list_are_found() -> Result<()> {
    let slopes = [
        [0, 1, 11, 1],
        [0, 1, 19, 1],
        [1, 1, 7, 3],
        [3, 1, 13, 2],
        [7, 1, 53, 2],
        [5, 2, 3, 3],
        [1000, 1, 2, 1],
        [0, 1, 3, 3],
        [1, 1, 17, 4],
    ];
    for (slope, (skip, plus)) in
        slopes.into_iter().flat_map(|slope| [(0, 0), (0, 7 * slope[3]), (3, 0)].map(|shift| (slope, shift)))
    {
        let pattern = pattern_of((1..=300).map(|n| beatty(n + skip, slope, plus)));
        assert_eq!(
            pattern.term(1_000_000_007).ok(),
            Some(beatty(1_000_000_007 + skip, slope, plus).into()),
            "{slope:?} {skip} {plus}: {pattern}"
        );
    }
    assert_mentions(
        pattern_of((1..=60).map(|n| beatty(n, [1, 1, 5, 2], 1))),
        &["floor(n·(1+√5)/2 + 1/2)", "A007067"],
    );
    for k in 1..=9 {
        let duel = attrition(99, 9999).multiplier(k).solve()?;
        assert_eq!(
            (duel.frontier()?.pattern().term(u64::MAX), duel.pattern()?.verify()),
            (duel.pattern()?.term(u64::MAX), Ok(())),
            "k = {k}"
        );
    }
    Ok(())
}

#[test]
fn progressions_periods_and_recurrences() -> Result<()> {
    assert_eq!(pattern_of([6, 17, 28, 39, 50]).to_string(), "a(n) = 11·n − 5, observed over 5 terms.");
    assert_refused(pattern_of([50, 39, 28, 17, 6]).term(6), &["negative"]);
    let values = pattern_of([9, 9].into_iter().chain([0, 1, 2].repeat(6)));
    assert_eq!((values.period(), values.term(3_000_000_003)?), (Some((2, 3)), 0));
    let set = pattern_of(subtraction(100, [1, 3, 4]).solve()?.losing()?);
    assert_eq!((set.period(), set.term(2002)?), (None, 7002));
    assert_eq!(pattern_of((1..=40).map(|n| 3 * n / 2)).term(1_000_001)?, 1_500_001);
    let fibonacci = pattern_of([2, 3, 5, 8, 13, 21, 34, 55, 89]);
    assert_eq!(
        (fibonacci.oeis().as_deref(), fibonacci.term(184)?),
        (Some("A000045"), 332_825_110_087_067_562_321_196_029_789_634_457_848)
    );
    assert_refused(fibonacci.term(185), &["128 bits"]);
    assert_refused(fibonacci.term(u64::MAX), &["128 bits"]);
    assert_refused(fibonacci.verify(), &["no certificate"]);
    assert_eq!(pattern_of((1..=12).map(|n| n * n)).term(u64::MAX)?, u128::from(u64::MAX).pow(2));
    Ok(())
}

#[test]
fn no_start_of_the_golden_staircase_passes_for_periodic() {
    for count in 10..400 {
        assert_mentions(pattern_of((1..=count).map(|n| beatty(n, [1, 1, 5, 2], 0))), &["floor(n·(1+√5)/2)"]);
    }
}

#[test]
fn false_periods_are_only_observed_and_fall_at_the_first_exception() -> Result<()> {
    let traps = [
        (Steps::squares(), 25, 5),
        (Steps::from_fn(|k| k * (k + 1) / 2), 36, 9),
        (Steps::from_fn(|k| (1..=k).product()), 5050, 25),
    ];
    for (steps, breaks_at, period) in traps {
        let up_to = |size| subtraction(size, &steps).solve()?.grundy_pattern();
        let early = up_to(breaks_at - 1)?;
        assert_eq!((early.period(), early.is_proved()), (Some((0, period)), false));
        assert!(early.to_string().contains("observed") && !early.to_string().contains("proved"));
        for size in breaks_at..breaks_at + 40 {
            assert_mentions(up_to(size)?, &["nothing found"]);
        }
    }
    Ok(())
}

#[test]
fn a_long_silence_counts_against_a_pattern() -> Result<()> {
    let lost = Sequence::new(1, subtraction(33, Steps::squares()).solve()?.losing()?);
    assert_eq!(
        (lost.complete_up_to(24).pattern().is_found(), lost.complete_up_to(33).pattern().is_found()),
        (true, false)
    );
    assert!(!subtraction(33, Steps::squares()).solve()?.pattern()?.is_found());
    // The last 500 heaps are all wins, which is no reason to think that every later one is.
    let halves = Game::new(1022_u64, |heap| heap - heap / 2..heap).solve()?.pattern()?;
    assert_eq!((halves.period(), halves.term((1 << 40) - 1)?, halves.term(1 << 40)?), (None, 0, 1));
    Ok(())
}

#[test]
fn random_staircases_give_nothing() {
    for seed in 0..1500 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (count, most) = (random.usize(25..120), random.u64(2..5));
        let pattern =
            pattern_of(std::iter::successors(Some(1), |term| Some(term + random.u64(1..=most))).take(count));
        assert_eq!(pattern.to_string(), format!("No pattern: nothing found in {count} terms."));
    }
    for slope in [std::f64::consts::E, std::f64::consts::LOG2_10, 2_f64.cbrt()] {
        assert!(!pattern_of((1..=400).map(|n| (f64::from(n) * slope) as u64)).is_found(), "{slope}");
    }
    assert_refused(pattern_of([]).term(1), &["0 terms"]);
}

#[test]
fn a_closure_is_only_ever_observed() -> Result<()> {
    let pattern = subtraction(200, [1, 3, 4]).game().solve()?.pattern()?;
    assert_eq!((pattern.period(), pattern.is_proved()), (Some((0, 7)), false));
    Ok(())
}
