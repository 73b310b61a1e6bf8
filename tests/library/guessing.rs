//! How often guesses are found, and how often they are false, on generated families.
//! `cargo test rates -- --nocapture` prints the figures that the guide states.

use crate::assert_mentions;
use backsolve::prelude::*;
use fastrand::Rng;

fn pattern_of(terms: impl IntoIterator<Item = u64>) -> Pattern {
    Sequence::new(1, terms).pattern()
}

fn from_gaps(gaps: impl Iterator<Item = u64>) -> Vec<u64> {
    gaps.scan(0, |term, gap| Some(std::mem::replace(term, *term + gap))).collect()
}

fn random_items(random: &mut Rng, count: usize, sizes: std::ops::Range<u64>) -> Vec<u64> {
    (0..count).map(|_| random.u64(sizes.clone())).collect()
}

/// An irregular start, and then a block again and again. Returns it with how many terms to show.
fn repeating(random: &mut Rng, laps: usize, sizes: std::ops::Range<u64>) -> (Vec<u64>, usize) {
    let (preperiod, period) = (random.usize(..20), random.usize(2..30));
    let start = random_items(random, preperiod, sizes.clone());
    let block = random_items(random, period, sizes);
    let shown = 2 * preperiod + laps * period;
    (start.into_iter().chain(block.into_iter().cycle()).take(4 * shown).collect(), shown)
}

/// All of a sequence's terms, and how many of them the guess may see.
type Family = fn(&mut Rng) -> (Vec<u64>, usize);

/// Each with the least share that must be found, and the most that may be false, in percent.
const FAMILIES: [(&str, Family, usize, usize); 8] = [
    ("periodic values", |random| repeating(random, 5, 0..4), 95, 0),
    (
        "periodic gaps",
        |random| {
            let (gaps, shown) = repeating(random, 10, 1..4);
            (from_gaps(gaps.into_iter()), shown)
        },
        95,
        0,
    ),
    (
        "quadratic slopes",
        |random| {
            let radicand = [2_u64, 3, 5, 6, 7, 8, 10, 11, 13, 17][random.usize(..10)];
            let (whole, divisor) = (random.u64(..6), random.u64(1..3));
            ((1..2000).map(|n| (n * whole + (n * n * radicand).isqrt()) / divisor).collect(), 200)
        },
        95,
        1,
    ),
    (
        "recurrences",
        |random| {
            let order = random.usize(1..5);
            let weights = random_items(random, order, 1..4);
            let mut terms = random_items(random, order, 1..10);
            while terms.len() < 26 {
                terms.push(weights.iter().zip(terms.iter().rev()).map(|(weight, term)| weight * term).sum());
            }
            (terms, 16)
        },
        95,
        0,
    ),
    (
        "random values",
        |random| {
            let (shown, sizes) = (random.usize(20..200), random.u64(2..10));
            (random_items(random, 2 * shown, 0..sizes), shown)
        },
        0,
        0,
    ),
    (
        "random gaps",
        |random| {
            let (shown, sizes) = (random.usize(20..200), random.u64(3..6));
            (from_gaps(random_items(random, 2 * shown, 1..sizes).into_iter()), shown)
        },
        0,
        0,
    ),
    ("ten random bits", |random| (random_items(random, 60, 0..2), 10), 0, 4),
    (
        "random slopes",
        |random| {
            let slope = 1.0 + 2.0 * random.f64();
            ((1..20_000).map(|n| (f64::from(n) * slope) as u64).collect(), 200)
        },
        0,
        18,
    ),
];

#[test]
fn rates_of_found_and_of_false_guesses() {
    const TRIALS: usize = 400;
    for (name, family, least_found, most_false) in FAMILIES {
        let mut right = 0;
        let mut wrong = 0;
        for seed in 0..TRIALS {
            let (terms, shown) = family(&mut Rng::with_seed(seed as u64));
            let pattern = pattern_of(terms[..shown].iter().copied());
            let mut later = (1..).zip(&terms).skip(shown).step_by(terms.len() / 500 + 1);
            let holds = later.all(|(n, &term)| pattern.term(n) == Ok(term.into()));
            right += usize::from(pattern.is_found() && holds);
            wrong += usize::from(pattern.is_found() && !holds);
        }
        println!("{name}: {right} found and {wrong} false of {TRIALS}");
        assert!(
            100 * right >= least_found * TRIALS && 100 * wrong <= most_false * TRIALS,
            "{name}: {right}, {wrong}"
        );
    }
}

#[test]
fn kayles_has_period_12_from_71() {
    let mut values = vec![0_u64];
    for pins in 1..200 {
        let splits =
            (1..=pins.min(2)).flat_map(|hit| (0..=pins - hit).map(move |left| (left, pins - hit - left)));
        let options =
            Vec::from_iter(splits.map(|(left, right): (usize, usize)| values[left] ^ values[right]));
        values.push((0..).find(|value| !options.contains(value)).unwrap());
    }
    // Guy and Smith, "The G-values of various games", 1956.
    assert_eq!(Sequence::new(0, values).pattern().period(), Some((71, 12)));
}

#[test]
fn all_but_the_multiples_is_periodic_once_ten_periods_are_seen() -> Result<()> {
    for m in 2..=60_u64 {
        for periods in [10, 11, 25] {
            let pattern = pattern_of((1..=periods * m).filter(|n| n % m != 0));
            assert_eq!(pattern.term(1000 * (m - 1) + 1)?, u128::from(1000 * m + 1), "{m}: {pattern}");
            let later = Sequence::new(0, (2..=periods * m + 1).filter(|n| n % m != 0)).pattern();
            assert_eq!(later.term(1000 * (m - 1) - 1)?, u128::from(1000 * m + 1), "{m}: {later}");
        }
    }
    assert_mentions(pattern_of((1..=100).filter(|n| n % 10 != 0)), &["a(n+9) = a(n) + 10"]);
    Ok(())
}

#[test]
fn a_period_is_found_after_a_long_irregular_start() {
    for (seed, sizes) in (0..30).flat_map(|seed| [(seed, 3), (seed, 10), (seed, 1000)]) {
        let mut random = Rng::with_seed(seed);
        let start = random_items(&mut random, 19, 0..sizes).into_iter().chain([2]);
        assert_eq!(pattern_of(start.chain([0, 1].repeat(20))).period(), Some((20, 2)));
        let start = random_items(&mut random, 496, 0..sizes).into_iter().chain([sizes]);
        let block = random_items(&mut random, 20, 0..sizes);
        assert_eq!(pattern_of(start.chain(block.into_iter().cycle()).take(1000)).period(), Some((497, 20)));
    }
}

#[test]
fn self_similar_sequences_are_never_periodic() {
    let golden = |n: u64| (n + (5 * n * n).isqrt()) / 2;
    let sequences: [&dyn Fn(u64) -> u64; 4] = [
        &|n| u64::from(n.count_ones() % 2),
        &|n| n.trailing_zeros().into(),
        &|n| golden(n + 1) - golden(n),
        &|n| u64::from(n.isqrt().pow(2) != n),
    ];
    for (index, term) in sequences.into_iter().enumerate() {
        for count in 12..300 {
            assert_eq!(pattern_of((1..=count).map(term)).period(), None, "sequence {index}, {count} terms");
        }
    }
    for count in (100..700).step_by(7) {
        let pattern = pattern_of((1..=count).map(|n| (f64::from(n) * std::f64::consts::E) as u64));
        assert!(!pattern.to_string().contains("gaps that repeat"), "{pattern}");
    }
}

#[test]
fn a_name_is_given_only_if_every_term_agrees() -> Result<()> {
    let lost = |steps: Vec<u64>| Ok::<_, Error>(pattern_of(subtraction(3000, steps).solve()?.losing()?));
    for steps in [vec![1, 100], vec![40], vec![1, 2, 300]] {
        let pattern = lost(steps)?;
        assert!(pattern.is_found() && pattern.oeis().is_none(), "{pattern}");
    }
    assert_eq!(subtraction(9, [1, 100]).solve()?.pattern()?.oeis(), None);
    assert_mentions(lost(vec![1, 3])?, &["A005843 from its term 0 on,"]);
    assert_mentions(Sequence::new(0, (0..9).map(|n| 2 * n)).pattern(), &["A005843,"]);
    assert_mentions(pattern_of([2, 3, 5, 8, 13, 21, 34, 55, 89]), &["A000045 from its term 3 on,"]);
    let golden = crate::oeis("A000201").terms();
    assert_mentions(pattern_of(golden[3..].iter().copied()), &["A000201 from its term 4 on,"]);
    // A000201 begins at 1.
    assert_ne!(Sequence::new(0, [0].into_iter().chain(golden)).pattern().oeis().as_deref(), Some("A000201"));
    Ok(())
}
