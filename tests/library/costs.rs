//! A small question about a huge game gets its answer, and a huge one is refused with the figure.
//! Each of these would take minutes or gigabytes if its cost followed the game and not the answer.

use crate::{assert_mentions, assert_refused};
use backsolve::prelude::*;

#[test]
fn grundy_values_go_only_as_far_as_asked() -> Result<()> {
    assert_eq!(subtraction(1 << 30, 1..=1 << 30).solve()?.sum([3, 4, 5])?.winning_moves(), [[1, 4, 5]]);
    for (steps, id, size) in [(Steps::squares(), "A014586", 5_000_000), (Steps::primes(), "A014589", 340_000)]
    {
        let game = subtraction(size, steps).solve()?;
        assert_eq!(game.grundy(5)?, crate::oeis(id).terms()[5]);
        assert_refused(game.grundy(size), &[",000 would pass", "8,589,934,592"]);
        assert_eq!(game.grundy(90)?, crate::oeis(id).terms()[90]);
    }
    let queen = wythoff(1_000_000).solve()?;
    assert_eq!((queen.grundy((1, 1))?, queen.remoteness((3, 5))?), (2, Some(4)));
    assert_refused(queen.grundy((1, 3001)), &["3,000"]);
    Ok(())
}

#[test]
fn moves_are_judged_without_listing_every_reply() -> Result<()> {
    assert_eq!(wythoff(19_000).solve()?.moves_table((19_000, 18_993))?.height(), 19_000 + 2 * 18_993);
    let wide = race(u64::MAX, 1..=30_000_000).solve()?;
    assert_refused(wide.moves_table(0), &["100,000"]);
    assert_refused(wide.tree(), &["120"]);
    assert_eq!(wide.review([0, 5])?.blunders(), [1]);
    Ok(())
}

#[test]
fn a_long_replay_is_told_from_its_first_moves() -> Result<()> {
    let told = race(30_000_000, [1]).solve()?.replay(0)?;
    assert_mentions(told, &["A says 1, B says 2", "and so on for 30,000,000 moves in all: B wins."]);
    let ring = Game::new(0_u32, |n| [(n + 1) % 20_000]).solve()?;
    assert_mentions(ring.replay(0)?, &["and so on: a draw."]);
    Ok(())
}

#[test]
fn what_is_known_to_be_too_large_is_refused_with_the_figure() -> Result<()> {
    assert_refused(subtraction(9, 1..=9).solve()?.sum(vec![1; 30_001]), &["30,001 parts", "20,000,000"]);
    assert_eq!(subtraction(9, 1..=9).solve()?.sum(vec![1; 30_000])?.outcome(), Outcome::Loss);
    assert_refused(race(4_000_000, 1..=2).solve()?.plays(0), &["549,755,813,888"]);
    assert_refused(race(100_000, 1..=100_000).solve()?.plays(0), &["50,000,000 moves"]);
    assert_refused(wythoff(2_000).solve()?.plays((2_000, 2_000)), &["50,000,000 moves"]);
    // Few of these heaps can be reached, so their size is no reason to refuse.
    assert_eq!(race(4_000_000, [1_000_000, 1_000_001]).solve()?.plays(0)?, 8);
    assert_refused(attrition(10_000, 10_000).solve()?.losing(), &["20,000,000"]);
    assert_refused(subtraction(90_000_000, Steps::primes()).solve(), &["86,000,000"]);
    Ok(())
}
