//! What must never be called proved.

use super::known::OPEN;
use crate::{assert_mentions, assert_refused};
use backsolve::prelude::*;

#[track_caller]
fn assert_open(theorem: &Theorem, parts: &[&str]) {
    assert!(
        !theorem.is_proved() && theorem.counterexample().is_none() && theorem.formula().is_none(),
        "{theorem}"
    );
    assert!(theorem.to_string().starts_with("Not proved"));
    assert_mentions(theorem, parts);
    assert_refused(theorem.verify(), &["Nothing was proved"]);
    assert_refused(theorem.outcome([0]), &["Nothing was proved"]);
}

#[test]
fn a_game_that_may_not_end_is_not_proved() {
    let upwards = Rules::new("n -> n + 1");
    assert_open(&upwards.prove().unwrap(), &["play always ends"]);
    // This claim obeys the rule of backward induction, and yet every position is a draw.
    assert_open(&upwards.prove_that("n % 2 = 0").unwrap(), &["play always ends"]);
    let collatz = "n -> n / 2 if n % 2 = 0 and n > 0\nn -> 3n + 1 if n % 2 = 1 and n > 1";
    assert_open(&Rules::new(collatz).prove().unwrap(), &["play always ends"]);
}

#[test]
fn a_cycle_is_shown() {
    assert_open(&Rules::new("n -> n - k if k <= 3").prove().unwrap(), &["0 → 0", "k >= 1"]);
    assert_open(&Rules::new("n -> n + 1 if n < 2\nn -> 0 if n = 2").prove().unwrap(), &["0 → 1 → 2 → 0"]);
}

#[test]
#[ignore = "each search runs to its limit, for some seconds"]
fn open_problems_stay_open() {
    for (_, rules) in OPEN {
        assert_open(&Rules::new(rules).prove().unwrap(), &["play always ends", "was solved", "Zeckendorf"]);
    }
}
