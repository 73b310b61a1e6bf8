//! Text that could be read as another game is refused, and what was stored keeps its meaning.

use crate::assert_mentions;
use backsolve::prelude::*;

#[track_caller]
fn assert_all_refused(texts: &[&str], cure: &str) {
    for text in texts {
        assert_mentions(format!("{text}: {}", Rules::new(text)), &["Line 1", cure]);
    }
}

fn lost(rules: &str) -> Vec<u64> {
    Rules::new(rules).game([24]).solve().unwrap().losing().unwrap().concat()
}

#[test]
fn a_dash_between_numbers_gets_a_question() {
    let dashed =
        ["k in {1-3}", "k in {1–3, 7}", "k in {7, 2 - 4}", "k not in {9-5}", "k in {1-n}", "k = 1-3"];
    for condition in dashed {
        assert_all_refused(&[&format!("n -> n - k if {condition}")], "{1 to 3}");
    }
    assert_all_refused(&["n -> n - 1-3"], "a range or a subtraction");
    assert_eq!(lost("n -> n - k if k in {1 to 3, 7}"), lost("n -> n - k if k in {1, 2, 3, 7}"));
    assert_eq!(lost("n -> n - k if k in {1 to 4}"), [0, 5, 10, 15, 20]);
    assert_eq!(lost("n -> k if k in {n-1, (5 - 3) + n - 4}"), lost("n -> n - 1; n -> n - 2"));
}

#[test]
fn a_letter_that_only_bounds_another_has_no_value() {
    let unvalued = [
        "n -> n - k if 1 <= k <= m",
        "n -> n - k if m <= k <= 5",
        "n -> n - k if 1 <= m <= k <= 2m",
        "n -> n - k if 1 <= k <= min(m, n)",
        "n -> n - k if k in {1, m}",
        "n -> n + k if 1 <= k <= 3 and n + k <= goal",
        "n -> n - 1 if n > m",
    ];
    assert_all_refused(&unvalued, "has no value");
    assert_eq!(lost("n -> n - k if 1 <= k <= m and m = 7"), [0, 8, 16, 24]);
    assert_eq!(lost("n -> n - k if k = 2j + 1"), lost("n -> n - k if k is odd"));
    assert_eq!(lost("n -> n - k if 3j < k <= 3j + 2"), lost("n -> n - k if k % 3 != 0"));
}

#[test]
fn letters_that_look_alike_are_refused() {
    assert_all_refused(&["n -> n - k if k >= 1 and K <= 3", "a, b -> a - k, b - K"], "only in case");
    let scripts =
        ["a, b -> \u{430} - 1, b", "n -> n - k if \u{3ba} = 2", "n -> \u{1d45b} - 1", "a, \u{430} -> a, a"];
    assert_all_refused(&scripts, "its alphabet");
    assert_eq!(lost("ж -> ж - α if 1 <= α <= 7"), [0, 8, 16, 24]);
}

#[test]
fn a_comparison_is_exact_or_refused() {
    type Exact = fn(u64, u64) -> bool;
    let safe: [(&str, Exact); 6] = [
        ("k <= n/2", |n, k| 2 * k <= n),
        ("not k > (n + 1)/3 + 1", |n, k| 3 * k <= n + 4),
        ("k <= min(n/2, n/3/2, 3)", |n, k| 6 * k <= n && k <= 3),
        ("k >= n - n/3", |n, k| 3 * k >= 2 * n),
        ("k < 2n/2", |n, k| k < n),
        ("k < floor(n/2)", |n, k| k < n / 2),
    ];
    for (condition, exact) in safe {
        let solution =
            Rules::new(format!("n -> n - k if k >= 1 and {condition}")).game([24]).solve().unwrap();
        let plain = Game::new(24, move |n| (1..=n).filter(move |&k| exact(n, k)).map(move |k| n - k));
        assert_eq!(
            solution.losing().unwrap().concat(),
            plain.starts(0..24).solve().unwrap().losing().unwrap()
        );
    }
    let doubtful = [
        "1 <= k < n/2",
        "k >= n/2",
        "k = n/2",
        "k <= n/2 + n/3",
        "k <= n/3 * 2",
        "k <= n - n/3",
        "k <= floor(n/3 * 2)",
        "k <= abs(3 - n/2)",
        "k in {1, n/2}",
        "k = 1 and n/2 is even",
        "k = 1 and 3 divides n/2",
    ];
    for condition in doubtful {
        assert_all_refused(&[&format!("n -> n - k if {condition}")], "floor(n/2)");
    }
    assert_mentions(Rules::new("n -> n - 1").prove_that("n = 2 * (n/2)").unwrap_err(), &["floor(n/2)"]);
}

#[test]
fn stored_theorems_keep_the_meaning_that_was_proved() {
    let stored: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../../data/theorems-v1-doubtful.json")).unwrap();
    let sentences = [
        "when |n − 1| is a power of 2, or n = 1. Proved",
        "loses from every position. Proved",
        "when n = 0. Proved",
        "when n = 0. Proved",
        "when a = 0. Proved",
        "n = 4 × (n / 4), with whole numbers' quotients rounded down. Proved",
        "n / 2 is even, with whole numbers' quotients rounded down: at 1 the mover wins",
        "at 2 the mover loses",
        "when 3 divides start. Proved",
        "when players is even. Proved",
        "when n mod 8 < 4. Proved",
    ];
    assert_eq!(stored.len(), sentences.len());
    for (stored, sentence) in stored.into_iter().zip(sentences) {
        let theorem: Theorem = serde_json::from_value(stored.clone()).unwrap();
        assert_mentions(&theorem, &[sentence]);
        assert_eq!(serde_json::to_value(&theorem).unwrap(), stored);
    }
}

#[test]
fn only_a_race_begins_away_from_its_corner() {
    let starts = [
        ("a, b -> a - 1, b; a, b -> a, b - 1; lose if a = b", "[5, 5]"),
        ("a, b -> b, a - k if k >= 1; win if a + b = 10", "[5, 5]"),
        ("a, b -> a + 1, b; a, b -> a, b + 1; where max(a, b) <= 5", "[0, 0]"),
        ("t, n -> t, n + k if 1 <= k <= 2; where n <= t", "[5, 0]"),
        ("n, t -> 2n, t; lose if n >= t", "[1, 5]"),
    ];
    for (rules, start) in starts {
        assert_mentions(Rules::new(rules).game([5, 5]).solve().unwrap(), &[&format!("From {start}")]);
    }
}
