//! Each mistake gets one sentence with the value at fault.

use crate::assert_refused;
use backsolve::prelude::*;

#[test]
fn rules_that_make_no_game() {
    assert_refused(race(50, 0..=3).solve(), &["step of 0"]);
    assert_refused(race(50, 0..=3).game().solve(), &["step of 0"]);
    assert_refused(subtraction(5, Vec::new()).solve(), &["no steps"]);
    assert_refused(subtraction(50, Steps::from_fn(|k| 9 / k)).solve(), &["4 at k = 2, after 9"]);
    assert_refused(attrition(0, 9).solve(), &["0 by 9"]);
    assert_refused(attrition(9, 9).multiplier(0).solve(), &["multiplier of 0"]);
    assert_refused(Surd::new(1, 1, 5, 0), &["divides by 0"]);
    assert_refused(Surd::new(1, -1, 5, 2), &["negative"]);
    let pair = Game::new((1, 2), |_| None);
    assert_refused(pair.columns(["x"]).solve(), &["1 name", "2 coordinates"]);
    assert_refused(pair.columns(["x", "outcome"]).solve(), &["\"outcome\""]);
    assert_refused(pair.within(|_| false).solve(), &["(1, 2)", "outside"]);
}

#[test]
fn positions_outside_the_game() -> Result<()> {
    assert_refused(race(50, 1..=10).solve()?.winning_moves(51), &["51", "0 to 50"]);
    assert_refused(attrition(9, 9).solve()?.outcome((10, 10)), &["(10, 10)"]);
    assert_refused(Game::new(4_u8, |n| n.checked_sub(2)).solve()?.outcome(3), &["3", ".starts("]);
    Ok(())
}

#[test]
fn a_huge_game_shows_itself_and_refuses_what_would_list_it() -> Result<()> {
    let (heap, duel) = (subtraction(u64::MAX, [1, 3, 4]).solve()?, attrition(u64::MAX, u64::MAX).solve()?);
    assert_eq!(heap.positions(), 1 << 64);
    assert!(heap.to_string().contains("player wins") && duel.to_string().contains("A wins"));
    assert_refused(heap.table(), &["18,446,744,073,709,551,616", "5,000,000"]);
    assert_refused(heap.ladder(), &["2,001"]);
    assert_refused(heap.losing(), &["too many"]);
    assert_refused(heap.best_line(u64::MAX), &["limit"]);
    assert_refused(heap.plays(u64::MAX), &["limit"]);
    assert_refused(heap.check_rule(|_| Outcome::Win), &["limit"]);
    assert_refused(heap.play(), &["25,000"]);
    assert_refused(heap.tree(), &["120"]);
    assert_eq!(heap.moves_table(u64::MAX)?.height(), 3);
    assert_refused(duel.staircase(), &["limit"]);
    assert_refused(duel.frontier(), &["limit"]);
    assert_refused(duel.losing(), &["too many"]);
    assert_refused(subtraction(u64::MAX, Steps::squares()).solve(), &["limit"]);
    assert_refused(subtraction(1 << 30, Steps::primes()).solve(), &["limit"]);
    assert_refused(subtraction(u64::MAX, [1, u64::MAX - 1]).solve(), &["no period", "limit"]);
    assert_refused(wythoff(u64::MAX).solve(), &["10,000,000"]);
    assert_refused(wythoff(150).solve()?.reveal(), &["1,500,000 moves"]);
    assert_refused(sweep(0.., Ok::<u64, _>), &["5,000,000"]);
    Ok(())
}

#[test]
fn steps_far_larger_than_the_game_are_no_trouble() -> Result<()> {
    for overshoot in [Overshoot::Forbidden, Overshoot::Loses, Overshoot::Wins] {
        let game = race(9, 1..=u64::MAX).overshoot(overshoot).solve()?;
        assert_eq!((game.losing()?, game.grundy(0)?, game.table()?.height()), (vec![9], 9, 10));
    }
    Ok(())
}

#[test]
fn charts_of_the_wrong_shape() -> Result<()> {
    assert_refused(attrition(9, 9).solve()?.ladder(), &["one number", "(9, 9)"]);
    assert_refused(race(9, [1]).solve()?.staircase(), &["pair of numbers"]);
    assert_refused(wythoff(9).solve()?.pattern(), &["one number"]);
    assert_refused(
        race(9, [1]).solve()?.ladder()?.overlay(&Sequence::new(1, [1])).save("never.svg"),
        &["staircase"],
    );
    Ok(())
}

#[test]
fn a_failed_save_leaves_nothing_behind() -> Result<()> {
    let (folder, game) = (tempfile::tempdir().unwrap(), race(9, [1]).solve()?);
    std::fs::create_dir(folder.path().join("taken.svg")).unwrap();
    assert_refused(game.ladder()?.save(folder.path().join("missing/x.png")), &["Cannot write", "x.png"]);
    assert_refused(game.ladder()?.save(folder.path().join("taken.svg")), &["Cannot write"]);
    assert_refused(game.ladder()?.save(folder.path().join("x.jpg")), &["x.jpg", ".svg or .png"]);
    assert_refused(game.play()?.save(folder.path().join("x.txt")), &[".html"]);
    assert_refused(game.table()?.save_csv(folder.path().join("missing/x.csv")), &["Cannot write"]);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    Ok(())
}
