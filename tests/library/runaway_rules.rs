//! Slips in the rules end in an error, under the default limits.

use crate::assert_refused;
use backsolve::prelude::*;

#[test]
fn endlessly_many_positions() {
    assert_refused(Game::new(10_i64, |n| [n - 1, n - 2]).solve(), &["10 → 8 → 6", "→ -", ".limit("]);
}

#[test]
fn endlessly_many_moves_from_one_position() {
    assert_refused(Game::new((), std::iter::repeat).solve(), &["One position has more than"]);
    assert_refused(
        Game::new(10_i64, |n| (1..).map(move |k| n - k)).solve(),
        &["moves to 9, 8", ", -", ".limit("],
    );
    assert_refused(Game::new(10_u8, |_| std::iter::repeat(0)).solve(), &["more than 2,000,000 moves"]);
}

#[test]
fn positions_that_grow_without_end() {
    assert_refused(Game::new(String::new(), |text| [text + "a"]).solve(), &["aa → aaa", ".limit("]);
    assert_refused(Game::new(vec![1_u64], |list| [list.repeat(2)]).solve(), &["memory", "[1] → [1, 1]"]);
}

#[test]
fn a_move_list_that_never_ends_or_yields() {
    let never = |_: &u64| {
        // An abandoned loop would otherwise keep a core busy for the other tests.
        std::thread::sleep(std::time::Duration::from_millis(50));
        false
    };
    assert_refused(Game::new(7_u64, move |_| (1..).filter(never)).solve(), &["moves from 7", "take_while"]);
}

#[test]
fn endless_starts() {
    assert_refused(Game::new(0_u64, |_| None).starts(0..).solve(), &["more starts", ".limit("]);
}

#[test]
fn the_limit_is_exact_and_can_be_raised() {
    let game = Game::new(99_u32, |n| n.checked_sub(1));
    assert_refused(game.limit(99).solve(), &["more than 99 positions"]);
    assert_eq!(game.limit(100).solve().unwrap().positions(), 100);
}

#[test]
fn a_panic_names_its_position() {
    assert_refused(
        Game::new((10_u32, 'x'), |(n, tag)| [(n.strict_sub(3), tag)]).solve(),
        &["(1, 'x')", "overflow"],
    );
    let game = Game::new(3_u8, |n| n.checked_sub(1));
    assert_refused(
        game.ending(|n| if n == 2 { panic!("no\nluck") } else { None }).solve(),
        &["position 2", "no luck"],
    );
    assert_refused(game.solve().unwrap().check_strategy(|_| panic!()), &["panicked at 3"]);
    assert_refused(game.solve().unwrap().check_rule(|_| panic!()), &["panicked at 0"]);
    assert_refused(subtraction(99, Steps::from_fn(|k| [1, 5][k as usize - 1])).solve(), &["k = 3"]);
}
