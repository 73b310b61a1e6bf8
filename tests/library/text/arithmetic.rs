//! Moves with parameters and with any arithmetic, against closures.

use crate::assert_mentions;
use backsolve::prelude::*;

fn is_prime(k: u64) -> bool {
    k > 1 && (2..=k.isqrt()).all(|factor| !k.is_multiple_of(factor))
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Compares the Grundy value, the length of play and the winning moves at every position up to `most`, and not only who wins.
#[track_caller]
fn assert_takes(text: &str, most: u64, may_take: impl Fn(u64, u64) -> bool) {
    let solution = Rules::new(text).game([most]).solve().unwrap();
    let moves = Vec::from_iter(
        (0..=most).map(|n| Vec::from_iter((1..=n).filter(|&k| may_take(n, k)).map(|k| [n - k]))),
    );
    let plain = Game::new([most], move |[n]| moves[n as usize].clone())
        .starts((0..most).map(|n| [n]))
        .solve()
        .unwrap();
    for n in 0..=most {
        let facts =
            |game: &Solution<[u64; 1]>| (game.grundy([n]), game.remoteness([n]), game.winning_moves([n]));
        assert_eq!(facts(&solution), facts(&plain), "{text} from {n}");
    }
}

#[test]
fn take_away_games_agree_with_their_closures() {
    let is_square = |_, k: u64| k.isqrt().pow(2) == k;
    for text in [
        "n -> n - k*k if k >= 1",
        "n -> n - k²",
        "n -> n - k if k is a square",
        "n -> m if n - m is a square",
    ] {
        assert_takes(text, 300, is_square);
    }
    assert_takes("n -> n - k if k is prime", 600, |_, k| is_prime(k));
    assert_takes("n -> n - k if k is a power of 2", 300, |_, k| k.is_power_of_two());
    assert_takes("n -> n - 2^k", 300, |_, k| k.is_power_of_two());
    assert_takes("n -> n - 1000^(k*k)", 1100, |_, k| k == 1 || k == 1000);
    assert_takes("n -> n - k if k divides n and k < n", 300, |n, k| n % k == 0 && k < n);
    assert_takes("n -> n - k if n % k = 0 and k >= 1", 300, |n, k| n % k == 0);
    assert_takes("n -> n - k if k is a digit of n", 300, |n, k| {
        k < 10 && n.to_string().contains(&k.to_string())
    });
    assert_takes("n -> n - k if gcd(n, k) = 1", 100, |n, k| gcd(n, k) == 1);
    assert_takes("n -> n - k if k <= sqrt(n)", 100, |n, k| k * k <= n);
    assert_takes("n -> n - k if 1 <= k <= ceil(n/3)", 100, |n, k| k <= n.div_ceil(3));
    assert_takes("n -> n - k*(k + 1)/2", 100, |_, k| (1..15).any(|j| j * (j + 1) / 2 == k));
    assert_takes("n -> n / k if k >= 2", 100, |n, k| (2..=n + 1).any(|j| n / j == n - k));
    assert_takes("n -> n % k if k >= 1", 100, |n, k| (1..=n).any(|j| n % j == n - k));
    assert_takes("n -> n - k if n xor k = n - k", 100, |n, k| n & k == k);
}

#[test]
fn random_arithmetic_agrees_with_plain_arithmetic() {
    type Plain = Box<dyn Fn(i128, i128) -> i128>;
    fn expression(random: &mut fastrand::Rng, depth: u32) -> (String, Plain) {
        let number = random.i128(0..6);
        if depth == 0 {
            return match random.u8(..5) {
                0 => ("n".to_owned(), Box::new(|n, _| n)),
                1 => (number.to_string(), Box::new(move |_, _| number)),
                _ => ("k".to_owned(), Box::new(|_, k| k)),
            };
        }
        let (x, f) = expression(random, depth - 1);
        let other_depth = random.u32(..depth);
        let (y, g) = expression(random, other_depth);
        match random.u8(..9) {
            0 => (format!("({x} + {y})"), Box::new(move |n, k| f(n, k) + g(n, k))),
            1 | 2 => (format!("({x} - {y})"), Box::new(move |n, k| f(n, k) - g(n, k))),
            3 | 4 => (format!("({x} * {y})"), Box::new(move |n, k| f(n, k) * g(n, k))),
            5 => (
                format!("floor({x} / (abs({y}) + k + 1))"),
                Box::new(move |n, k| f(n, k).div_euclid(g(n, k).abs() + k + 1)),
            ),
            6 => (
                format!("({x} % (abs({y}) + 1))"),
                Box::new(move |n, k| f(n, k).rem_euclid(g(n, k).abs() + 1)),
            ),
            7 => (format!("({x}^2)"), Box::new(move |n, k| f(n, k).pow(2))),
            _ => (format!("min({x}, {y})"), Box::new(move |n, k| f(n, k).min(g(n, k)))),
        }
    }
    let mut random = fastrand::Rng::with_seed(23);
    for _ in 0..300 {
        let (left, f) = expression(&mut random, 3);
        let (right, g) = expression(&mut random, 1);
        let (sign, holds): (_, fn(&i128, &i128) -> bool) =
            [("<=", i128::le as fn(&i128, &i128) -> bool), (">", i128::gt), ("=", i128::eq)]
                [random.usize(..3)];
        let text = format!("n -> n - k if k >= 1 and {left} {sign} {right}");
        assert_takes(&text, 25, |n, k| holds(&f(n.into(), k.into()), &g(n.into(), k.into())));
    }
}

#[test]
fn euclids_game_is_lost_where_cole_and_davie_say() -> Result<()> {
    let euclid = Rules::new("a, b -> a, b - k*a if k >= 1\na, b -> a - k*b, b if k >= 1");
    let solution = euclid.game([40, 40]).solve()?;
    for (a, b) in (1..=40_u64).flat_map(|a| (a + 1..=40).map(move |b| (a, b))) {
        assert_eq!(solution.outcome([a, b])? == Outcome::Loss, b * b < a * b + a * a, "{a}, {b}");
    }
    assert_eq!(solution.outcome([0, 7])?, Outcome::Loss);
    Ok(())
}

#[test]
fn multiplying_up_to_a_target_is_the_closure() -> Result<()> {
    let text = Rules::new("n -> n * k if 2 <= k <= 9; lose if n >= 1000").game([1000]).solve()?;
    let closure = Game::new(1_u64, |n| (2..=9).filter(move |_| n < 1000).map(move |k| n * k))
        .starts(1..=1000)
        .solve()?;
    for n in 1..=1000 {
        assert_eq!(text.outcome([n])?, closure.outcome(n)?);
    }
    assert_mentions(text, &["From [1] "]);
    Ok(())
}

#[test]
fn endings_and_where_take_any_arithmetic() -> Result<()> {
    let lost = Rules::new("n -> n - 1; lose if n is prime").game([12]).solve()?.losing()?.concat();
    assert_eq!(lost, [0, 2, 3, 5, 7, 9, 11]);
    assert_eq!(
        Rules::new("a, b -> a - 1, b; where a * b <= 4 and a >= 1").game([9, 9]).solve()?.positions(),
        17
    );
    // The least strong pseudoprime to the first nine primes, and the largest prime below 2^64.
    for (number, is_prime) in [(3_825_123_056_546_413_051, false), (u64::MAX - 58, true), (262_147, true)] {
        let game = Rules::new(format!("n -> 0 if n = 1 and {number} is prime")).game([1]).solve()?;
        assert_eq!(game.outcome([1])? == Outcome::Win, is_prime);
    }
    Ok(())
}

#[test]
fn rules_that_are_not_linear_are_observed_and_never_proved() -> Result<()> {
    let powers = Rules::new("n -> n - k if k is a power of 2");
    let theorem = powers.prove()?;
    assert!(!theorem.is_proved());
    assert_mentions(&theorem, &["Not proved: line 1 is not linear", "Observed up to", "3 divides n"]);
    let stored = serde_json::to_string(&theorem).unwrap();
    assert_eq!(serde_json::from_str::<Theorem>(&stored).unwrap().to_string(), theorem.to_string());
    // OEIS A030193.
    assert_mentions(
        Rules::new("n -> n - k*k").prove()?,
        &["0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39, …", "no pattern"],
    );
    assert_mentions(
        powers.prove_that("3 divides n")?,
        &["Not proved", "the claim holds up to", "not linear"],
    );
    assert_eq!(powers.prove_that("n is even")?.counterexample(), Some(vec![2]));

    let mut forged = serde_json::to_value(Rules::new("n -> n - k if 1 <= k <= 2").prove()?).unwrap();
    forged["rules"] = "n -> n - k if k is a power of 2".into();
    assert_mentions(serde_json::from_value::<Theorem>(forged).unwrap_err(), &["not linear"]);
    Ok(())
}

#[test]
fn a_parameter_is_set_shown_proved_and_stored() -> Result<()> {
    let bachet = Rules::new(
        "title Bachet's game\nlet most = 3 from 1 to 10  # a slider\nlet lap = most + 1\nn -> n - k if 1 <= k <= most\nstart 21",
    );
    assert_mentions(bachet.game([21]).solve()?, &["Bachet's game"]);
    let six = bachet.set("most", 6);
    assert_mentions(&six, &["Here most is 6 and lap is 7."]);
    assert_eq!(six.set("most", 2.0).game([7]).solve()?.losing()?, [[0], [3], [6]]);
    let stored = serde_json::to_string(&six.prove_that("lap divides n")?).unwrap();
    assert_eq!(serde_json::from_str::<Theorem>(&stored).unwrap().outcome([700])?, Outcome::Loss);
    assert!(six.game([5]).misere().prove_that("n % 7 = 1")?.is_proved());

    assert_mentions(bachet.set("least", 1).set("most", 2), &["no parameter \"least\"", "most or lap"]);
    assert_mentions(bachet.set("most", 2.5), &["Line 4", "`most` is 2.5", "whole numbers"]);
    assert_mentions(bachet.set("most", 2.5).set("most", Fraction::new(8, 2)), &["most is 4"]);
    assert_mentions(bachet.set("most", f64::NAN), &["undefined"]);
    assert_mentions(
        Rules::new("n -> n + k if k in {1, 2}; lose if n >= 9; start 4").game([9]).solve()?,
        &["From [4]"],
    );
    Ok(())
}
