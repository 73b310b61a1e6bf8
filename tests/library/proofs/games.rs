//! `Rules::game`: an ordinary game, with its columns and moves named from the text.

use super::known::{RACE, WYTHOFF};
use crate::{assert_mentions, assert_refused, svg};
use backsolve::prelude::*;

fn moves<const N: usize>(rules: &str, from: [u64; N]) -> String
where
    [u64; N]: Serialize,
{
    let table = Rules::new(rules).game(from).solve().unwrap().moves_table(from).unwrap();
    let names = table.column("move").unwrap().str().unwrap();
    Vec::from_iter((0..names.len()).map(|row| names.get(row).unwrap())).join("; ")
}

#[test]
fn wythoff_as_text_is_the_built_in_game() {
    let solution = Rules::new(WYTHOFF).game([30, 30]).solve().unwrap();
    let mut built_in =
        Vec::from_iter(wythoff(30).solve().unwrap().losing().unwrap().into_iter().map(<[u64; 2]>::from));
    built_in.sort_unstable();
    assert_eq!(solution.losing().unwrap(), built_in);
    assert_eq!(solution.positions(), 31 * 31);
    assert_eq!(solution.table().unwrap().get_column_names()[..2], ["a", "b"]);
    assert_mentions(svg(&solution.staircase().unwrap()), &["<svg"]);
    solution.play().unwrap();
}

#[test]
fn moves_are_named_from_the_text() {
    assert_eq!(moves("n -> n - k if k in {1, 3}", [5]), "take 1; take 3");
    assert_eq!(moves(WYTHOFF, [1, 1]), "take 1 from a and b; take 1 from a; take 1 from b");
    assert_eq!(moves("n, m -> n - k, 2k if 1 <= k <= m", [5, 1]), "take 1 from n, set m to 2");
}

#[test]
fn only_allowed_positions_are_starts() {
    assert_eq!(Rules::new(RACE).game([9, 9]).solve().unwrap().positions(), 55);
    assert_eq!(Rules::new(RACE).game([9, 3]).solve().unwrap().positions(), 10);
    assert_eq!(Rules::new("n -> n - 1\nwhere n <= 5").game([u64::MAX]).solve().unwrap().positions(), 6);
    assert_refused(Rules::new("n -> n - 1\nwhere n >= 5").game([3]).solve(), &["allows no position up to 3"]);
    assert_refused(Rules::new(RACE).game([9]).solve(), &["2 numbers", "[n, t]"]);
    assert_refused(Rules::new(WYTHOFF).game([u64::MAX; 2]).solve(), &["smaller corner"]);
}

#[test]
fn endings_are_for_the_mover_and_the_first_decides() {
    let lost = |rules: &str| Rules::new(rules).game([6]).solve().unwrap().losing().unwrap().concat();
    assert_eq!(lost("n -> n - 1\nlose if n = 3\nwin if n <= 3"), [3, 5]);
    assert_eq!(lost("n -> n - 1\nwin if n <= 3\nlose if n = 3"), [4, 6]);
    assert_eq!(lost("n -> n - 1\nmisere"), [1, 3, 5]);
    // As with `Game::misere`, every finished game is turned round, and the words say so.
    let both = "n -> n - 1\nlose if n = 3\nmisere";
    assert_eq!(lost(both), [1, 4, 6]);
    assert_mentions(Rules::new(both), &["If n = 3, the game is over and the mover wins"]);
}

#[test]
fn a_letter_may_be_unbounded_if_the_moves_are_few() {
    assert_eq!(moves("n -> max(n - k, 0) if k >= 1 and n > 0", [2]), "set n to 1; set n to 0");
    assert_eq!(moves("n -> n - 1 if k > n and k % 7 = 3", [2]), "take 1");
    assert_eq!(moves("n -> n - k if k in {1, 10^15}", [2]), "take 1");
}

#[test]
fn infinitely_many_moves_are_an_error() {
    assert_refused(Rules::new("n -> n + k").game([3]).solve(), &["Line 1", "infinitely many", "k <= 10"]);
    assert_refused(
        Rules::new("n -> n - 1\nn -> k if n = 1").game([3]).solve(),
        &["Line 2", "infinitely many", "from 1"],
    );
    assert_refused(Rules::new("n -> 1000n if n > 0").game([1]).solve(), &["past 2^64"]);
}

#[test]
fn slips_in_text_get_advice_for_text() {
    let slips = [
        (Rules::new("n -> n + 1").game([3]).limit(1000).solve(), "`where`"),
        (Rules::new("n -> n - 1").game([30_000_000]).solve(), "smaller corner"),
        (Rules::new("n -> n + k").game([3]).solve(), "k <= 10"),
    ];
    for (slip, cure) in slips {
        let advice = slip.unwrap_err().to_string();
        assert_mentions(&advice, &[cure]);
        assert!(
            !["panic", "filter", ".within", ".game()"].iter().any(|word| advice.contains(word)),
            "{advice}"
        );
    }
}

#[test]
fn a_game_that_is_over_at_its_corner_starts_from_zero() -> Result<()> {
    let race = Rules::new("n -> n + k if 1 <= k <= 10; where n <= 100").game([100]).solve()?;
    crate::assert_mentions(race, &["From [0] the first player wins", "add 1"]);
    Ok(())
}
