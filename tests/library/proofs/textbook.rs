//! Theorems against the answers in the literature, and against the solver.

use super::known::{ATTRITION, KNOWN, NIM, RACE, WYTHOFF};
use super::{positions, proved};
use crate::{assert_mentions, assert_refused, oeis, svg};
use backsolve::prelude::*;

const HUGE: u64 = 1_000_000_000_000_000_000;

#[test]
fn known_games_get_their_textbook_sentences() {
    for known in KNOWN {
        let expected = format!("The mover loses exactly when {}. Proved for every size.", known.sentence);
        assert_eq!(proved(known.rules).to_string(), expected, "{}", known.name);
    }
}

#[test]
fn other_games_get_theirs_from_the_same_phrases() {
    let games = [
        ("n -> n - k if 1 <= k <= 3; misere", "n mod 4 = 1"),
        ("n -> n + k if 1 <= k <= 10; where n <= 100", "n mod 11 = 1"),
        ("n -> n - k if k in {1, 3, 4}", "n mod 7 is 0 or 2"),
        ("a, b -> a - 1, b; a, b -> a, b - 1; a, b -> a - 1, b - 1", "both are even"),
        ("a, b -> a - k, b if 1 <= k <= 2; a, b -> a, b - k if 1 <= k <= 4", "a mod 3 = b mod 5"),
        // Welter's game on two coins, staircase nim, and the game of Mark.
        ("a, b -> k, b if k < a; a, b -> a, k if k < b; where a != b", "a xor b = 1"),
        (
            "a, b, c -> a - k, b, c if k > 0; a, b, c -> a + k, b - k, c if k > 0; a, b, c -> a, b + k, c - k if k > 0",
            "a = c",
        ),
        ("n -> n - 1; n -> n / 2 if n > 0", "n ends in an odd number of zeros in binary, or n = 0"),
        ("n, m -> n - k, k if 1 <= k <= m", "m is below the largest power of 2 that divides n, or n = 0"),
        // A move may have infinitely many choices, though no table could list them.
        ("a, b -> a - 1, k; a, b -> a, b - 1", "both are even"),
        ("a, b -> max(b - 4a, 0), a if a >= 1", "b > a·(2 + √5), or both are 0"),
        (
            "n -> 2n; n -> 9n; lose if n >= 1000; where n >= 1",
            "n = 1; or 4 ≤ n ≤ 6; or 14 ≤ n ≤ 27; or 56 ≤ n ≤ 111; or n ≥ 1000",
        ),
        // Each of these would be false as a reader takes it, without its bars, brackets or last words.
        ("n -> n - k if 1 <= k < floor(n / 2)", "|n − 1| is a power of 2, or n = 1"),
        ("a, b -> a - k, b if k >= 1; a, b -> a, b - k if 1 <= k <= 3", "a = (b mod 4)"),
        ("n -> n / 2 if n > 0", "n has an even number of digits in binary, counting no digits in 0"),
    ];
    for (rules, sentence) in games {
        assert_eq!(
            proved(rules).to_string(),
            format!("The mover loses exactly when {sentence}. Proved for every size.")
        );
    }
}

#[test]
fn wythoffs_pairs_are_those_of_the_oeis_at_any_size() {
    let theorem = proved(WYTHOFF);
    for (low, high) in oeis("A000201").terms().into_iter().zip(oeis("A001950").terms()) {
        assert_eq!(theorem.outcome([low, high]).unwrap(), Outcome::Loss);
        assert_eq!(theorem.outcome([high, low + 1]).unwrap(), Outcome::Win);
    }
    // The first nineteen digits of φ.
    let low = 1_618_033_988_749_894_848;
    assert_eq!(theorem.outcome([low, low + HUGE]).unwrap(), Outcome::Loss);
    assert_eq!(theorem.winning_move([low, low + HUGE]).unwrap(), None);
    assert_eq!(theorem.winning_move([low, u64::MAX]).unwrap(), Some(vec![low, low + HUGE]));
    theorem.verify().unwrap();
}

#[test]
fn attrition_from_one_line_agrees_with_its_own_engine() {
    let theorem = proved(ATTRITION);
    let solution = attrition(60, 99).solve().unwrap();
    for (a, b) in (1..=60).flat_map(|a| (1..=99).map(move |b| (a, b))) {
        assert_eq!(theorem.outcome([a, b]).unwrap(), solution.outcome((a, b)).unwrap(), "({a}, {b})");
    }
    assert_eq!(theorem.outcome([HUGE, 1_618_033_988_749_894_848]).unwrap(), Outcome::Win);
    assert_eq!(theorem.outcome([HUGE, 1_618_033_988_749_894_849]).unwrap(), Outcome::Loss);
}

#[test]
fn a_winning_move_is_legal_and_reaches_a_lost_position() {
    let nim = proved(NIM);
    let mut random = fastrand::Rng::with_seed(3);
    let large = (0..20).map(|_| vec![random.u64(..), random.u64(..), random.u64(..)]);
    for from in positions(3, 4).chain(large) {
        let Some(to) = nim.winning_move(&from).unwrap() else {
            assert_eq!(from[0] ^ from[1] ^ from[2], 0);
            continue;
        };
        assert_eq!(to[0] ^ to[1] ^ to[2], 0);
        assert!(to < from && (0..3).filter(|&heap| from[heap] != to[heap]).count() == 1);
    }
}

#[test]
fn a_finished_game_has_no_winning_move() {
    let misere = proved("n -> n - 1\nmisere");
    assert_eq!((misere.outcome([0]).unwrap(), misere.winning_move([0]).unwrap()), (Outcome::Win, None));
    let ended = proved("n -> n - 1\nwin if n = 1");
    assert_eq!((ended.outcome([1]).unwrap(), ended.winning_move([1]).unwrap()), (Outcome::Win, None));
}

#[test]
fn questions_about_other_positions_are_refused() {
    let race = proved(RACE);
    assert_eq!(race.winning_move([0, HUGE]).unwrap(), Some(vec![HUGE % 11, HUGE]));
    assert_refused(race.outcome([5, 3]), &["(5, 3)", "n ≤ t"]);
    assert_refused(race.winning_move([5]), &["2 numbers", "[n, t]"]);
    assert_refused(proved("a, b -> a - 1, 2b").winning_move([1, u64::MAX]), &["past u64"]);
}

#[test]
fn with_no_formula_the_first_lost_positions_are_given_and_the_automaton_is_drawn() {
    let rules = Rules::new("n -> n - 1; n -> n - 2; n -> n / 2 if n > 0");
    let theorem = rules.prove().unwrap();
    assert!(theorem.is_proved() && theorem.formula().is_none(), "{theorem}");
    let lost = rules.game([60]).solve().unwrap().losing().unwrap();
    let first = Vec::from_iter(lost.iter().take(8).map(|[n]| n.to_string())).join(", ");
    assert_mentions(&theorem, &["automaton", &first, "Proved for every size"]);
    assert_mentions(svg(&theorem.automaton_chart().unwrap()), &["An automaton of", "binary"]);
}

#[test]
fn charts_name_their_axes_and_ring_a_counterexample() {
    assert_mentions(svg(&proved(RACE).chart().unwrap()), &["the mover loses", "not allowed"]);
    let wrong = Rules::new(NIM).prove_that("a + b + c = 0").unwrap();
    assert_mentions(svg(&wrong.chart().unwrap()), &["counterexample", "c = 3"]);
    assert_refused(wrong.automaton_chart(), &["false at (0, 1, 1)"]);
}
