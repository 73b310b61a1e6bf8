//! The race to 50, Twenty-One, and the Game of Attrition (Keith Wynroe, in FiveThirtyEight's Riddler).

use crate::{assert_mentions, assert_refused, oeis};
use backsolve::prelude::*;

#[test]
fn the_race_to_50() -> Result<()> {
    let fifty = race(50, 1..=10).solve()?;
    assert_eq!((fifty.positions(), fifty.losing()?), (51, vec![6, 17, 28, 39, 50]));
    assert_eq!((fifty.winning_moves(0)?, fifty.winning_moves(10)?), (vec![6], vec![17]));
    assert_eq!(fifty.best_line(0)?, [0, 6, 7, 17, 18, 28, 29, 39, 40, 50]);
    assert_eq!(fifty.plays(0)?, 551_742_150_354_112);
    assert_mentions(&fifty, &["first player wins", "say 6"]);
    Ok(())
}

#[test]
fn strategies_are_counted_refuted_or_called_illegal() -> Result<()> {
    let fifty = race(50, 1..=10).solve()?;
    let stations = fifty.check_strategy(|n| n + (50 - n) % 11)?;
    assert!(stations.lines() == 10_000 && stations.refutation().is_none());
    let line = fifty.check_strategy(|n| (n + 10).min(50))?.refutation().unwrap();
    assert_eq!(line, [0, 10, 17, 27, 28, 38, 39, 49, 50]);
    assert_refused(fifty.check_strategy(|n| n + 11), &["illegal", "from 0 to 11", "1 to 10"]);
    assert_refused(fifty.check_strategy(|n| n + 99), &["illegal", "to 99"]);
    let second = race(55, 1..=10).solve()?.check_second_strategy(|n| n + 11 - n % 11)?;
    assert!(second.lines() == 100_000 && second.refutation().is_none());
    Ok(())
}

#[test]
fn the_remainder_is_the_only_opening() -> Result<()> {
    for (target, most) in (1..=60).flat_map(|target| (1..=10).map(move |most| (target, most))) {
        let expected = Vec::from_iter(Some(target % (most + 1)).filter(|&opening| opening > 0));
        assert_eq!(race(target, 1..=most).solve()?.winning_moves(0)?, expected);
    }
    Ok(())
}

#[test]
fn variations_of_the_race() -> Result<()> {
    assert_eq!(race(50, 1..=10).misere().solve()?.losing()?, [5, 16, 27, 38, 49]);
    assert_eq!(race(50, 1..=10).overshoot(Overshoot::Loses).solve()?.losing()?, [6, 17, 28, 39, 50]);
    assert_eq!(race(50, [1, 3, 4]).solve()?.losing()?[..5], [1, 6, 8, 13, 15]);
    assert_eq!(race(50, [1, 2, 5]).solve()?.losing()?, Vec::from_iter((2..=50).step_by(3)));
    let heap = subtraction(30, [2, 5, 7]);
    assert_eq!(heap.solve()?.losing()?[..6], [0, 1, 4, 10, 13, 14]);
    assert_eq!(heap.overshoot(Overshoot::Wins).solve()?.losing()?[..5], [0, 8, 9, 12, 18]);
    let leap = race(3, [5]).overshoot(Overshoot::Wins).solve()?;
    crate::assert_refused(leap.review([0, 5]), &["any number past 3 given as 3"]);
    assert_eq!(heap.misere().solve()?.outcome(1)?, Outcome::Win);
    assert_eq!(heap.misere().overshoot(Overshoot::Loses).solve()?.outcome(1)?, Outcome::Loss);
    Ok(())
}

#[test]
fn twenty_one() -> Result<()> {
    let game = race(21, 1..=3).solve()?;
    assert_eq!(game.losing()?, [1, 5, 9, 13, 17, 21]);
    assert!((0..21).filter(|n| n % 4 != 1).all(|n| game.winning_moves(n).unwrap().len() == 1));
    assert_eq!(race(31, 1..=5).solve()?.losing()?, [1, 7, 13, 19, 25, 31]);
    Ok(())
}

#[test]
fn attrition_stops_its_frontier_at_the_edge_of_the_grid() -> Result<()> {
    let frontier = attrition(99, 99).solve()?.frontier()?;
    assert_eq!(frontier.terms(), oeis("A000201").terms()[..61]);
    assert_mentions(&frontier, &["a = 62", "edge"]);
    // 98 is the true height of column 61, but a grid 98 high cannot show that.
    assert_eq!(attrition(99, 98).solve()?.frontier()?.terms().len(), 60);
    assert_eq!(attrition(60, 200).multiplier(2).solve()?.frontier()?, oeis("A003151"));
    assert_mentions(attrition(5, 7).solve()?, &["B falls to 2, A falls to 3, B falls to −1: A wins"]);
    Ok(())
}

#[test]
fn stronger_attacks_give_the_metallic_ratios() -> Result<()> {
    for k in 1..=6 {
        let frontier = attrition(100, 999).multiplier(k).solve()?.frontier()?;
        assert_eq!(frontier, Sequence::beatty(Surd::metallic(k), 100));
    }
    Ok(())
}

#[test]
fn attrition_is_exact_at_any_size() -> Result<()> {
    let duel = attrition(u64::MAX, u64::MAX).solve()?;
    for n in [102_334_155, 7_540_113_804_746_346_429 / 2, 1 << 62] {
        let most = ((u128::from(n) + (5 * u128::from(n).pow(2)).isqrt()) / 2) as u64;
        assert_eq!((duel.outcome((n, most))?, duel.outcome((n, most + 1))?), (Outcome::Win, Outcome::Loss));
        assert_eq!(duel.pattern()?.term(n)?, u128::from(most));
    }
    assert_eq!(attrition(3, u64::MAX).multiplier(u64::MAX).solve()?.outcome((3, u64::MAX))?, Outcome::Win);
    Ok(())
}

#[test]
fn rules_give_nothing_away() {
    let rules = race(50, 1..=10).to_string();
    assert_mentions(&rules, &["1 to 10", "says 50 wins"]);
    assert!(!rules.contains('6') && !rules.contains("first"));
}
