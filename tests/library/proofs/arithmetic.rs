//! The automata against plain arithmetic.
//!
//! In a game with no legal move, whose every position is ended by a condition, the lost positions
//! are just those that meet it. So a theorem's `outcome` shows what the automaton accepts.

use super::positions;
use backsolve::prelude::*;

type Plain = Box<dyn Fn(i128, i128) -> i128>;

/// An expression in a and b, as text and as a closure.
fn expression(random: &mut fastrand::Rng, depth: u32) -> (String, Plain) {
    let number = random.i128(1..5);
    if depth == 0 {
        return match random.u8(..6) {
            0 | 1 => ("a".to_owned(), Box::new(|a, _| a)),
            2 | 3 => ("b".to_owned(), Box::new(|_, b| b)),
            4 => (number.to_string(), Box::new(move |_, _| number)),
            _ => ((number * 9).to_string(), Box::new(move |_, _| number * 9)),
        };
    }
    let (x, first) = expression(random, depth - 1);
    let other_depth = random.u32(..depth);
    let (y, second) = expression(random, other_depth);
    match random.u8(..9) {
        0 => (format!("({x} + {y})"), Box::new(move |a, b| first(a, b) + second(a, b))),
        1 | 2 => (format!("({x} - {y})"), Box::new(move |a, b| first(a, b) - second(a, b))),
        3 => (format!("({x} * 2)"), Box::new(move |a, b| first(a, b) * 2)),
        4 => (format!("floor({x} / {number})"), Box::new(move |a, b| first(a, b).div_euclid(number))),
        5 => (format!("({x} % {number})"), Box::new(move |a, b| first(a, b).rem_euclid(number))),
        6 => (format!("min({x}, {y})"), Box::new(move |a, b| first(a, b).min(second(a, b)))),
        7 => (format!("max({x}, {y})"), Box::new(move |a, b| first(a, b).max(second(a, b)))),
        _ => (format!("abs({x} - {y})"), Box::new(move |a, b| (first(a, b) - second(a, b)).abs())),
    }
}

#[test]
fn conditions_mean_what_they_say_in_every_numeration() {
    // A claim that mentions a numeration is checked in it.
    let numerations = ["2", "2", "3", "fibonacci", "fibonacci", "pell"];
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..48 {
        let (left, plain_left) = expression(&mut random, 2);
        let (right, plain_right) = expression(&mut random, 0);
        let (text, plain): (String, fn(i128, i128) -> bool) = match random.u8(..5) {
            0 => (format!("{left} = {right}"), |x, y| x == y),
            1 => (format!("{left} < {right}"), |x, y| x < y),
            2 => (format!("not {left} >= {right} + 1"), |x, y| x <= y),
            3 => (format!("{left} - {right} in {{-2, 0, 40}}"), |x, y| [-2, 0, 40].contains(&(x - y))),
            _ => (format!("({left} + {right}) % 3 not in {{0, 2}}"), |x, y| (x + y).rem_euclid(3) == 1),
        };
        let rules = Rules::new(format!("a, b -> a, b if 0 = 1\nlose if {text}\nwin if 0 = 0"));
        let theorem = rules.prove_that(format!("{text} or power({}, 0)", numerations[round % 6])).unwrap();
        assert!(theorem.is_proved(), "{theorem}");
        let large = (0..40).map(|bits| vec![random.u64(..) >> bits, random.u64(..) >> bits]);
        for position in positions(2, 24).chain(large).chain([vec![u64::MAX; 2]]) {
            let [a, b] = [position[0], position[1]].map(i128::from);
            let is_lost = theorem.outcome(&position).unwrap() == Outcome::Loss;
            assert_eq!(is_lost, plain(plain_left(a, b), plain_right(a, b)), "{text} at {position:?}");
        }
    }
}

/// Proves, in a game on the numbers up to `last` whose lost positions are listed, that `claim` picks them out.
#[track_caller]
fn assert_picks(claim: &str, last: u64, plain: impl Fn(u64) -> bool) {
    // One more, which `where` leaves out, keeps the set from being empty.
    let listed =
        Vec::from_iter((0..=last).filter(|&n| plain(n)).chain([last + 1]).map(|n| n.to_string())).join(", ");
    let rules =
        Rules::new(format!("n -> n if 0 = 1\nwhere n <= {last}\nlose if n in {{{listed}}}\nwin if 0 = 0"));
    let theorem = rules.prove_that(claim).unwrap();
    assert!(theorem.is_proved(), "{theorem}");
}

#[test]
fn floors_of_irrational_multiples_agree_with_floating_point() {
    let root = f64::sqrt;
    let factors = [
        ("phi", (1.0 + root(5.0)) / 2.0),
        ("phi^2", (3.0 + root(5.0)) / 2.0),
        ("(1 - phi)", (1.0 - root(5.0)) / 2.0),
        ("sqrt(5)", root(5.0)),
        ("sqrt(2)", root(2.0)),
        ("(sqrt(2) / 2)", root(0.5)),
        ("((3 + sqrt(13)) / 2)", (3.0 + root(13.0)) / 2.0),
    ];
    for (text, factor) in factors {
        let floor = |n: u64| (factor * (n as f64 - 20.0)).floor() as i64;
        assert_picks(&format!("floor({text} * (n - 20)) is odd"), 90, |n| floor(n) % 2 != 0);
        assert_picks(&format!("n - 9 < {text} * (n - 20)"), 60, |n| {
            n as f64 - 9.0 < factor * (n as f64 - 20.0)
        });
    }
}

#[test]
fn tests_of_digits_agree_with_the_standard_library() {
    assert_picks("power(2, n)", 130, u64::is_power_of_two);
    assert_picks("power(fibonacci, n)", 100, |n| [1, 2, 3, 5, 8, 13, 21, 34, 55, 89].contains(&n));
    assert_picks("power(pell, n)", 100, |n| [1, 2, 5, 12, 29, 70].contains(&n));
    assert_picks("odd_zeros(2, n)", 130, |n| n > 0 && n.trailing_zeros() % 2 == 1);
    assert_picks("odd_length(10, n)", 130, |n| n > 0 && n.to_string().len() % 2 == 1);
    assert_picks("not odd_digit_sum(2, n)", 70, |n| n.count_ones() % 2 == 0);
    assert_picks("lowest(2, n - 8) = 4", 70, |n| n.abs_diff(8).trailing_zeros() == 2);
    assert_picks("n xor 2n xor 5 < 20", 70, |n| n ^ (2 * n) ^ 5 < 20);
    assert_picks("columns(2, 2, n, floor(n / 2) * 2)", 70, |n| n % 2 == 0);
}
