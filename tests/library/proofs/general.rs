//! Theorems for every value of a parameter.

use crate::assert_mentions;
use backsolve::prelude::*;
use serde_json::{Value, json};

const UP_TO: &str = "n, m -> n - k, m if 1 <= k <= m";
const BETWEEN: &str = "n, a, b -> n - k, a, b if a <= k <= b; where 1 <= a <= b";
const EXCEPT: &str = "n, m, j -> n - k, m, j if 1 <= k <= m and k != j; where 1 <= j <= m";
const HEAPS: &str = "a, b, c, m -> a - k, b, c, m if 1 <= k <= m
    a, b, c, m -> a, b - k, c, m if 1 <= k <= m
    a, b, c, m -> a, b, c - k, m if 1 <= k <= m";

/// The theorem is proved, survives storage, and agrees with the solver up to the corner.
#[track_caller]
fn assert_right<const N: usize>(rules: &Rules, theorem: &Theorem, corner: [u64; N])
where
    [u64; N]: Serialize,
{
    assert!(theorem.is_proved(), "{theorem}");
    let loaded: Theorem = serde_json::from_value(json!(theorem)).unwrap();
    assert_eq!(loaded.to_string(), theorem.to_string());
    let solution = rules.game(corner).solve().unwrap();
    let mut positions = vec![corner];
    for (axis, last) in corner.into_iter().enumerate() {
        let along = |position: [u64; N]| {
            (0..=last)
                .map(move |value| std::array::from_fn(|at| if at == axis { value } else { position[at] }))
        };
        positions = positions.into_iter().flat_map(along).collect();
    }
    positions.retain(|&position| solution.outcome(position).is_ok());
    assert!(positions.len() > 100);
    for (index, position) in positions.into_iter().enumerate() {
        assert_eq!(loaded.outcome(position), solution.outcome(position), "{position:?}");
        if index % 97 == 0 {
            let moves = solution.winning_moves(position).unwrap();
            let found = loaded.winning_move(position).unwrap();
            assert!(
                found.map_or(moves.is_empty(), |to| moves.iter().any(|known| known[..] == to)),
                "{position:?}"
            );
        }
    }
}

#[track_caller]
fn assert_found<const N: usize>(text: &str, corner: [u64; N], condition: &str)
where
    [u64; N]: Serialize,
{
    let rules = Rules::new(text);
    let theorem = rules.prove().unwrap();
    assert_eq!(
        theorem.to_string(),
        format!("The mover loses exactly when {condition}. Proved for every size.")
    );
    assert_right(&rules, &theorem, corner);
    assert!(rules.prove_that(theorem.formula().unwrap()).unwrap().is_proved());
}

#[test]
fn subtraction_games_are_found_unaided() {
    assert_found(UP_TO, [60, 12], "m + 1 divides n");
    assert_found(&format!("{UP_TO}; misere"), [60, 12], "n mod (m + 1) = 1");
    assert_found(BETWEEN, [40, 7, 9], "n mod (a + b) < a");
    assert_found(&format!("{BETWEEN}; misere"), [40, 7, 9], "a ≤ n mod (a + b) < 2a");
    assert_found("n, m -> n - m, m; where m >= 1", [60, 12], "n mod (2m) < m");
    let one_or_m = "n, m -> n - k, m if k in {1, m}; where m >= 1";
    assert_found(one_or_m, [60, 12], "n mod (m + 1) is even and n mod (m + 1) ≠ m");
    assert_found("n, m -> n - k, m if k is odd and k <= m", [60, 12], "n is even, or m = 0");
    assert_found(EXCEPT, [40, 9, 9], "m < 2j and j divides n; or m ≥ 2j and n mod (m + j + 1) is 0 or j");
    assert_found(HEAPS, [7, 7, 7, 4], "(a mod (m + 1)) xor (b mod (m + 1)) xor (c mod (m + 1)) = 0");
}

#[test]
fn races_are_found_however_they_end() {
    let step = "n, t, s -> n + k, t, s if 1 <= k <= s";
    assert_found(&format!("{step}; where n <= t"), [20, 20, 6], "s + 1 divides t − n");
    assert_found(&format!("{step}; lose if n >= t"), [20, 20, 6], "n ≥ t, or s + 1 divides t − n");
    assert_found(
        &format!("{step}; win if n >= t; where s >= 1"),
        [20, 20, 6],
        "n < t and (t − n) mod (s + 1) = 1",
    );
    let to_fifty = "n, s -> n + k, s if 1 <= k <= s and n + k <= 50; where s >= 1";
    assert_found(to_fifty, [60, 12], "n ≥ 50, or s + 1 divides 50 − n");
}

#[test]
fn claims_with_cases_or_two_periods_are_proved() -> Result<()> {
    let rules = Rules::new("n, m -> n - k, m if k in {1, 2, m}; where m >= 1");
    let claim = "3 divides m and 3 divides n % (m + 1) and n % (m + 1) != m or m % 3 != 0 and 3 divides n";
    assert_right(&rules, &rules.prove_that(claim)?, [60, 12]);
    let rules = Rules::new("n, a, b -> n - k, a, b if k = a or k = b; where 1 <= a <= b");
    let claim = "n mod (a + b) < b and floor((n mod (a + b)) / a) is even";
    assert_right(&rules, &rules.prove_that(claim)?, [40, 7, 9]);
    let queen = Rules::new(
        "a, b, m -> a - i, b - j, m if i <= m and j <= m and i + j >= 1 and (i = 0 or j = 0 or i = j)",
    );
    let claim = "min(a % (m + 1), b % (m + 1)) = floor(phi * abs(a % (m + 1) - b % (m + 1)))";
    assert_right(&queen, &queen.prove_that(claim)?, [16, 16, 8]);
    let race = Rules::new("n, t, s -> n + k, t, s if 1 <= k <= s; where n <= t");
    assert_right(&race, &race.prove_that("n ≡ t (mod s + 1)")?, [20, 20, 6]);
    Ok(())
}

#[test]
fn a_claim_that_fails_only_far_out_is_refuted_there() -> Result<()> {
    let rules = Rules::new(UP_TO);
    assert_eq!(rules.prove_that("n mod (m + 1) = 0 and m != 1000")?.counterexample(), Some(vec![0, 1000]));
    let refuted = rules.prove_that("m + 1 divides n or m = 1000 and n = 1500")?;
    assert_mentions(
        &refuted,
        &["at (1500, 1000) the mover wins, by moving to (1001, 1000), though the claim makes it a loss"],
    );
    assert_eq!(
        serde_json::from_value::<Theorem>(json!(refuted)).unwrap().counterexample(),
        Some(vec![1500, 1000])
    );
    Ok(())
}

#[test]
fn a_divisor_that_may_be_zero_is_named_with_its_cure() -> Result<()> {
    let text = "n, m -> n - k, m if 1 <= k < m";
    assert_mentions(Rules::new(text).prove_that("m divides n")?, &["Not proved", "`where m >= 1`"]);
    assert!(Rules::new(format!("{text}\nwhere m >= 1")).prove_that("m divides n")?.is_proved());
    assert!(Rules::new(text).prove_that("m = 0 or m divides n")?.is_proved());
    assert_mentions(
        Rules::new(text).prove_that("n divides m").unwrap_err(),
        &["numbers that no move changes"],
    );
    Ok(())
}

#[test]
fn a_let_is_set_free_from_its_low_end_and_others_follow_it() -> Result<()> {
    let rules = Rules::new(
        "let half = 3 from 2 to 9\nlet heap = 21\nlet most = 2 * half\nn -> n - k if 1 <= k <= most\nstart heap",
    );
    let general = rules.for_every(["half"]);
    assert_mentions(&general, &["(n, half)", "where half ≥ 2", "(n − k, half)", "most is 2 * half"]);
    assert_right(&general, &general.prove()?, [40, 6]);
    assert!(general.prove()?.outcome([5, 1]).is_err());
    let report = rules.report()?.to_string();
    assert_mentions(report, &["7 divides n", "for every half from 2 up", "2 × half + 1 divides n"]);

    assert_mentions(rules.for_every(["hlaf"]), &["no parameter \"hlaf\"", "half"]);
    assert_mentions(Rules::new("n -> n - 1\nfor every m"), &["`let m = 3`"]);
    assert_mentions(Rules::new("let p = 1/2\nn -> n - 1").for_every(["p"]), &["whole number"]);
    assert_mentions(Rules::new("players A, B\nlet p = 1\npay p, 0").for_every(["p"]), &["only moves"]);
    Ok(())
}

#[test]
fn words_have_one_reading_and_a_few_positions_are_listed() -> Result<()> {
    let chomp = "a, b, c -> k, min(b, k), min(c, k) if 1 <= k < a\na, b, c -> a, k, min(c, k) if k < b
        a, b, c -> a, b, k if k < c\nwhere 3 >= a >= b >= c and a >= 1";
    let listed = "(a, b, c) is (1, 0, 0), (2, 1, 0), (2, 2, 1), (3, 1, 1) or (3, 2, 0).";
    assert_mentions(Rules::new(chomp).prove()?, &[listed]);
    let moore = "a, b, c -> a - i, b - j, c - k if i + j + k >= 1 and min(i, j, k) = 0";
    assert_mentions(Rules::new(moore).prove()?, &["all three are equal"]);
    let ended = "a, b -> a, b if a < 0\nwin if min(a, b) % 3 != 0 or a + b is odd";
    assert_mentions(Rules::new(ended).prove()?, &[", and "]);
    Ok(())
}

#[test]
fn slips_are_read_as_meant_or_get_a_cure_with_their_line() -> Result<()> {
    let slip = Rules::new("a, b -> a - k, b if k >= 1\n# The other heap.\na, b -> a, b - j");
    assert_mentions(slip.prove()?, &["line 3, such as `if j >= 1`"]);
    assert_mentions(Rules::new("n -> n - k if k in {1 3}"), &["put a comma before it"]);
    let commas = Rules::new("n, -> n - k, if k in {1, 3,} and k is Odd,");
    assert!(commas.prove_that("n is Even,")?.is_proved());
    assert_mentions(Rules::new(UP_TO).prove_that("n = floor(1.618 * m)").unwrap_err(), &["write phi"]);
    Ok(())
}

/// These need tables that only a sieve can fill, or a long check.
#[test]
#[ignore = "each search takes some seconds"]
fn harder_games_are_found() -> Result<()> {
    let queen = |moves: &str| {
        Rules::new(format!("{moves}\na, b -> a - k, b - j if k >= 1 and j >= 1 and abs(k - j) < 3"))
    };
    let wide = queen("a, b -> a - k, b if k >= 1\na, b -> a, b - k if k >= 1");
    assert_right(&wide, &wide.prove()?, [60, 60]);
    let lopsided = queen("a, b -> a - k, b if k is odd\na, b -> a, b - k if k >= 2 and k is even\nmisere");
    assert_right(&lopsided, &lopsided.prove()?, [60, 60]);
    Ok(())
}

#[test]
fn stored_cases_load_and_edited_ones_do_not() {
    let stored: Value = serde_json::from_str(include_str!("../../data/general-v1.json")).unwrap();
    let theorem: Theorem = serde_json::from_value(stored.clone()).unwrap();
    assert_right(&Rules::new(EXCEPT), &theorem, [30, 6, 6]);
    type Edit = fn(&mut Value);
    let edits: [(Edit, &str); 7] = [
        (|proof| drop(proof["cases"].as_array_mut().unwrap().pop()), "leave out"),
        (|proof| proof["cases"][0]["periods"] = json!(["j - 1"]), "below 1"),
        (|proof| proof["cases"][0]["periods"] = json!(["n + 1"]), "no move changes"),
        (|proof| proof["cases"][1]["periods"] = json!(["m + j + 2"]), "does not hold"),
        (|proof| proof["cases"][0]["condition"] = json!("n > 3"), "lead out"),
        (|proof| proof["formula"] = json!("n % j = 0"), "does not hold"),
        (|proof| proof["ranking"] = json!(["m"]), "may not end"),
    ];
    for (edit, cause) in edits {
        let mut edited = stored.clone();
        edit(&mut edited["standing"]["general"]);
        assert_mentions(serde_json::from_value::<Theorem>(edited).unwrap_err(), &[cause]);
    }
}
