//! A user's own claim: proved, or refuted where it is really false.

use super::known::{ATTRITION, NIM, RACE, WYTHOFF};
use super::proved;
use crate::{assert_mentions, assert_refused};
use backsolve::prelude::*;

fn judged(rules: &str, claim: &str) -> Theorem {
    Rules::new(rules).prove_that(claim).unwrap()
}

#[test]
fn true_claims_are_proved_however_they_are_put() {
    let claims = [
        (RACE, "(t - n) % 11 == 0"),
        (RACE, "11 divides t − n"),
        (NIM, "a xor b = c"),
        (NIM, "not (a ⊕ b ⊕ c > 0)"),
        (WYTHOFF, "min(a, b) = floor(φ × abs(a − b))"),
        (ATTRITION, "b > floor(phi * a) or a = b = 0"),
        (ATTRITION, "b >= (1 + sqrt(5)) / 2 * a"),
        (ATTRITION, "a <= b / phi"),
        ("n -> n - 1", "n is even # as anyone can see"),
        ("n -> n - 1", "n is not odd"),
        (RACE, "t - n is a multiple of 11"),
        (RACE, "t - n is divisible by 11 and n >= 0"),
        (RACE, "t ≡ n (mod 11)"),
        (RACE, "(t ≡ n + 11 mod 11)"),
        (RACE, "not t - n != 0 mod 11"),
        (RACE, "t mod 11 = n mod 11"),
        ("n -> n - k if k in {1, 3, 4}", "n mod 7 is 0 or 2"),
        ("n -> n - k if k in {1, 3, 4}", "n mod 14 is 0, 2 or 7 or 14 divides n - 9"),
        ("n -> n - k if k in {1, 3, 4}", "n = 0 mod 7 or n = -5 (mod 7)"),
    ];
    for (rules, claim) in claims {
        let theorem = judged(rules, claim);
        assert!(theorem.is_proved() && theorem.counterexample().is_none(), "{theorem}");
    }
}

#[test]
fn a_proved_claim_is_repeated_as_it_was_read() {
    let sticks = "n -> n - k if 1 <= k <= 3";
    assert_mentions(judged(sticks, "n = 0 # at first\ror n % 4 = 0"), &["when n = 0 or n % 4 = 0."]);
    assert_mentions(judged(sticks, "n = 4 * floor(n / 4)"), &["4 × floor(n / 4). Proved"]);
}

#[test]
fn a_found_formula_is_a_claim() {
    for rules in
        ["n -> n - k if k in {2, 4, 7}", "n, m -> n - k, 2k if 1 <= k <= m", "n -> n - k if 1 <= k <= n / 2"]
    {
        assert!(judged(rules, &proved(rules).formula().unwrap()).is_proved());
    }
}

#[test]
fn a_false_claim_gets_its_least_counterexample() {
    let wrong = judged(WYTHOFF, "a = b");
    assert_eq!(
        wrong.to_string(),
        "It is false that the mover loses exactly when a = b: at (1, 1) the mover wins, by moving to (0, 0), though the claim makes it a loss."
    );
    assert_eq!((wrong.is_proved(), wrong.counterexample()), (false, Some(vec![1, 1])));
    assert_refused(wrong.outcome([1, 1]), &["false at (1, 1)"]);
    assert_refused(wrong.verify(), &["false at (1, 1)"]);

    // 21/13 is the first fraction between 1.61 and φ.
    assert_eq!(judged(ATTRITION, "100b >= 161a").counterexample(), Some(vec![13, 21]));
    assert_mentions(judged("n -> n - 1", "n = 0"), &["at 2 the mover loses"]);
}

#[test]
fn a_claim_that_fails_far_beyond_any_table_is_still_refuted() {
    let late = "n -> n - k if 1 <= k <= 2\nn -> 0 if n = 3 * 10^17";
    assert_eq!(judged(late, "n % 3 = 0").counterexample(), Some(vec![300_000_000_000_000_000]));
}

#[test]
fn a_counterexample_is_where_the_claim_is_false_and_not_where_induction_first_breaks() {
    // Play runs upwards. Induction also breaks one below the false position, where the claim is right.
    let rules = "n -> n + 1\nwhere n <= 10^12";
    let wrong = judged(rules, "n is even and n != 10^9");
    assert_eq!(wrong.counterexample(), Some(vec![1_000_000_000]));
    assert_mentions(
        wrong,
        &["the mover loses, having no move to a lost position, though the claim makes it a win."],
    );
}

#[test]
fn a_claim_that_needs_two_kinds_of_digits_can_only_be_refuted() {
    assert_eq!(judged(NIM, "a xor b = floor(phi * c)").counterexample(), Some(vec![0, 2, 2]));
}

#[test]
fn a_claim_that_cannot_be_read_is_an_error() {
    let rules = Rules::new(NIM);
    for (claim, cure) in [
        ("", "empty"),
        ("a + b", "compare something"),
        ("x = 0", "use a, b or c"),
        ("a ^ b = c", "xor"),
        ("a = phi * b + 1", "floor"),
        ("a = b mod 3", "a congruence or a remainder"),
        ("a = b + 1/2", "is a fraction"),
        ("a ≡ b", "(mod 4)"),
        ("a = (mod 4)", "missing"),
        ("a = 1 (mod b)", "not linear"),
        ("a is prime", "not linear"),
        ("a is large", "even, odd"),
    ] {
        assert_mentions(rules.prove_that(claim).unwrap_err(), &[cure]);
    }
}
