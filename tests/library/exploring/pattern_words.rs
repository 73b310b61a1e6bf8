//! Patterns in the words of their game.

use crate::assert_mentions;
use backsolve::prelude::*;
use serde_json::json;

fn reloaded(pattern: &Pattern) -> Pattern {
    serde_json::from_str(&serde_json::to_string(pattern).unwrap()).unwrap()
}

/// A game that is lost exactly at the numbers that `place` gives, as any other can move to one.
fn lost_at(size: u64, place: fn(u64) -> u64) -> Result<Pattern> {
    let lost = Vec::from_iter((0..).map(place).take_while(|&number| number <= size));
    let moves = move |number: u64| (!lost.contains(&number)).then_some(lost[0]);
    Game::new(size, moves).starts(0..=size).solve()?.pattern()
}

#[test]
fn lost_positions_have_a_formula() -> Result<()> {
    let halves = Game::new(1000_u64, |heap| heap - heap / 2..heap).solve()?.pattern()?;
    let sentence =
        "Lost at 2^k − 1 for k ≥ 1 (1, 3, 7, 15, 31, …), and won elsewhere, observed over 1,000 terms.";
    assert_eq!([halves.to_string(), reloaded(&halves).to_string()], [sentence; 2]);
    type Place = fn(u64) -> u64;
    let cases: [(Place, &str); 9] = [
        (|k| 4 << k, "Lost at 2^k for k ≥ 2 (4, 8,"),
        (|k| (3 << k) - 1, "Lost at 3·2^k − 1 for k ≥ 0 (2, 5,"),
        (|k| 3_u64.pow(k as u32) / 2, "Lost at (3^k − 1)/2 for k ≥ 0 (0, 1, 4,"),
        (|k| if k == 0 { 0 } else { 1 << k }, "Lost at 0, at 2^k for k ≥ 1 (0, 2, 4,"),
        (|k| (k + 2).pow(2), "Lost at k^2 for k ≥ 2 (4, 9,"),
        (|k| k * (k + 1) / 2, "Lost at (k^2 + k)/2 for k ≥ 0 (0, 1, 3,"),
        (|k| k.pow(3) + 5, "Lost at k^3 + 5 for k ≥ 0 (5, 6, 13,"),
        (|k| (2 * (k + 1).pow(2)).isqrt(), "Lost at floor(k·√2) for k ≥ 1 (1, 2, 4,"),
        (
            |k| (0..k).fold((2, 3), |(a, b), _| (b, a + b)).0,
            "Lost at 2, 3, 5, 8, 13, …, which go on by x(k) = x(k−1) + x(k−2), and won",
        ),
    ];
    for (place, formula) in cases {
        assert_mentions(lost_at(5000, place)?, &[formula]);
    }
    assert_mentions(
        subtraction(200, [1, 3, 4]).game().solve()?.pattern()?,
        &["lost when n mod 7 is 0 or 2,"],
    );
    Ok(())
}

#[test]
fn only_a_loss_is_called_lost() -> Result<()> {
    let moves = |n: u64| match n {
        0 => None,
        _ if n.is_multiple_of(3) => Some(n),
        _ => Some(0),
    };
    let drawn = Game::new(60, moves).starts(0..=60).solve()?.pattern()?;
    assert_mentions(reloaded(&drawn), &["lost or drawn when n mod 3 is 0"]);
    let bare = Sequence::new(1, (1..=300_u64).map(|n| (!n.is_power_of_two()).into())).pattern();
    assert_mentions(bare, &["The value is 0 at 2^k for k ≥ 0"]);
    let mut edited = serde_json::to_value(Sequence::new(1, [3, 5, 7, 9, 11]).pattern()).unwrap();
    edited["zero"] = json!("lost");
    assert_mentions(serde_json::from_value::<Pattern>(edited).unwrap_err(), &["not outcomes"]);
    Ok(())
}

#[test]
fn stored_words_load_and_may_be_absent() {
    let mut stored = json!({
        "version": 1,
        "sequence": { "version": 1, "first_index": 1, "terms": [0, 0, 1, 0, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 0] },
        "observed": { "zeros_at": { "recurrence": { "coefficients": [2] } } },
    });
    let load = |stored: &serde_json::Value| serde_json::from_value::<Pattern>(stored.clone()).unwrap();
    assert_eq!((load(&stored).term(64), load(&stored).term(65)), (Ok(0), Ok(1)));
    stored["zero"] = json!("lost");
    assert_mentions(load(&stored), &["Lost at 2^k"]);
    let certificate = json!({ "quadratic_form": { "coefficients": [1, -1, -1], "multiplier": 1 } });
    let named = load(&json!({ "version": 1, "certificate": certificate, "players": ["Ann", "Bo"] }));
    assert_mentions(named, &["Ann beats Bo", "proved"]);
}

#[test]
fn attritions_theorem_names_the_players() -> Result<()> {
    let pattern = attrition(9, 9).players(["Ann", "Bo"]).solve()?.pattern()?;
    let sentence = "With n points, Ann beats Bo exactly when Bo has at most floor(n·(1+√5)/2), A000201, proved for every n.";
    assert_eq!([pattern.to_string(), reloaded(&pattern).to_string()], [sentence; 2]);
    Ok(())
}
