//! `Game`, beyond what the published puzzles use.

use crate::{assert_mentions, assert_refused};
use backsolve::prelude::*;
use std::collections::HashSet;

fn countdown(from: u32) -> Game<u32> {
    Game::new(from, |n| (1..=n.min(2)).map(move |k| n - k))
}

#[test]
fn tic_tac_toe_on_strings() -> Result<()> {
    const LINES: [[usize; 3]; 8] =
        [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    let game = Game::new(".".repeat(9), |board: String| {
        let mark = if board.matches('.').count() % 2 == 1 { "X" } else { "O" };
        Vec::from_iter(
            board.match_indices('.').map(|(at, _)| format!("{}{mark}{}", &board[..at], &board[at + 1..])),
        )
    });
    let game = game.ending(|board| {
        let won =
            LINES.iter().any(|line| [[b'X'; 3], [b'O'; 3]].contains(&line.map(|at| board.as_bytes()[at])));
        if won { Some(Outcome::Loss) } else { (!board.contains('.')).then_some(Outcome::Draw) }
    });
    let (game, empty) = (game.solve()?, ".".repeat(9));
    assert_eq!((game.positions(), game.outcome(empty.clone())?), (5478, Outcome::Draw));
    assert_eq!(game.plays(empty.clone())?, 255_168);
    assert_refused(game.grundy(empty), &["ends in a draw"]);
    Ok(())
}

#[test]
fn a_cycle_is_a_draw_and_is_shown() -> Result<()> {
    let ring = Game::new(0_u8, |n| [(n + 1) % 3]).solve()?;
    assert_eq!(
        (ring.outcome(0)?, ring.remoteness(0)?, ring.best_line(0)?),
        (Outcome::Draw, None, vec![0, 1, 2, 0])
    );
    assert_mentions(&ring, &["Cycles were found", "0 → 1 → 2 → 0"]);
    assert!(ring.check_strategy(|n| (n + 1) % 3)?.refutation().is_some());
    assert_refused(ring.plays(0), &["for ever"]);
    assert_refused(ring.sum([0, 1]), &["cycle"]);
    Ok(())
}

#[test]
fn grundy_theory_is_refused_where_it_does_not_apply() -> Result<()> {
    assert_refused(countdown(9).misere().solve()?.grundy(9), &["misère"]);
    assert_refused(subtraction(9, [1]).misere().solve()?.grundy_pattern(), &["misère"]);
    assert_refused(countdown(9).within(|n| n > 3).solve()?.grundy(9), &["within"]);
    assert_refused(
        countdown(9).ending(|n| (n == 3).then_some(Outcome::Win)).solve()?.sum([9]),
        &["3 ends in a win"],
    );
    assert_refused(attrition(9, 9).solve()?.grundy((1, 1)), &["same moves"]);
    Ok(())
}

#[test]
fn a_win_is_not_timed_while_a_quicker_one_may_lie_outside() -> Result<()> {
    let game = Game::new(5_u8, |n| if n == 5 { vec![4, 99] } else { Vec::from_iter(n.checked_sub(1)) })
        .within(|n| n < 10)
        .solve()?;
    assert_eq!((game.outcome(5)?, game.outcome(99)?, game.positions()), (Outcome::Win, Outcome::Unknown, 6));
    assert_refused(game.remoteness(5), &["outside"]);
    assert_eq!((game.remoteness(4)?, game.table()?.column("remoteness")?.null_count()), (Some(4), 1));
    Ok(())
}

#[test]
fn a_game_a_million_moves_deep() -> Result<()> {
    let deep = Game::new(1_000_000_u32, |n| n.checked_sub(1)).solve()?;
    assert_eq!((deep.remoteness(1_000_000)?, deep.best_line(1_000_000)?.len()), (Some(1_000_000), 1_000_001));
    assert!(deep.plays(1_000_000)? == 1 && deep.check_second_strategy(|n| n - 1)?.refutation().is_none());
    Ok(())
}

#[test]
fn the_table_is_repeatable_even_if_the_moves_come_in_any_order() -> Result<()> {
    let table = || {
        Game::new(vec![3_u8, 3], |heaps| {
            HashSet::<Vec<u8>>::from_iter(
                (0..2)
                    .flat_map(|at| (0..heaps[at]).map(move |left| (at, left)))
                    .map(|(at, left)| vec![left, heaps[1 - at]]),
            )
        })
        .solve()?
        .table()
    };
    let first = table()?;
    assert!((0..10).all(|_| table().unwrap().equals_missing(&first)));
    Ok(())
}

#[test]
fn a_rule_is_checked_to_its_first_counterexample() -> Result<()> {
    let check = countdown(30)
        .solve()?
        .check_rule(|n| if n % 3 == 0 && n < 20 { Outcome::Loss } else { Outcome::Win })?;
    assert_eq!((check.holds(), check.counterexample(), check.positions()), (false, Some(21), 21));
    Ok(())
}

#[test]
fn a_review_finds_blunders_and_names_illegal_moves() -> Result<()> {
    let game = race(21, 1..=3).solve()?;
    let review = game.review([0, 2, 3, 5, 8, 9])?;
    assert_eq!((review.blunders(), review.table().height()), (vec![1, 2], 5));
    assert_mentions(&review, &["A went to 2, but could say 1 and win"]);
    assert_refused(game.review([0, 1, 5]), &["Move 2, from 1 to 5, is illegal", "B could only say 2 to 4"]);
    assert_refused(game.review([20, 21, 22]), &["Move 2", "play stops"]);
    Ok(())
}

#[test]
fn a_game_whose_players_have_different_moves_has_no_sum_and_no_grundy_values() {
    let unequal = ["same moves", "turn passes"];
    for heap in [1, 4, 9] {
        let moves = |(heap, first): (u64, bool)| Some((heap.checked_sub(if first { 1 } else { 2 })?, !first));
        let game = Game::new((heap, true), moves).solve().unwrap();
        assert_refused(game.sum([(heap, true), (heap, true)]), &unequal);
        assert_refused(game.grundy((heap, true)), &unequal);
    }
    // Domineering on 3 by 3, where the board alone settles the turn.
    let dominoes = |(taken, player): (u16, char)| {
        let (domino, other) = if player == 'V' { (0b1001, 'H') } else { (0b11, 'V') };
        let places = (0..9).filter(move |at| if player == 'V' { *at < 6 } else { at % 3 < 2 });
        places.filter(move |at| taken & domino << at == 0).map(move |at| (taken | domino << at, other))
    };
    assert_refused(Game::new((0, 'V'), dominoes).solve().unwrap().grundy((0, 'V')), &unequal);
    // Both take 1 or 2, but the second player may not take 2 from a heap of 4.
    let nearly = |now: Vec<u64>| {
        let takes = (1..=now[0].min(2)).filter(|&take| (take, &now[..]) != (2, &[4, 2]));
        Vec::from_iter(takes.map(|take| vec![now[0] - take, 3 - now[1]]))
    };
    assert_refused(Game::new(vec![9, 1], nearly).solve().unwrap().sum([vec![3, 1]]), &unequal);
}

#[test]
fn a_turn_that_changes_no_move_leaves_the_grundy_values_as_they_are() {
    for (heap, steps) in [(10, vec![1, 2, 3]), (11, vec![1, 3]), (5, vec![1, 2, 3, 4, 5])] {
        let without_turn = subtraction(heap, steps.clone()).solve().unwrap();
        let moves = move |(heap, first): (u64, bool)| {
            Vec::from_iter(steps.iter().filter_map(|&step| Some((heap.checked_sub(step)?, !first))))
        };
        let game = Game::new((heap, true), moves).solve().unwrap();
        assert_eq!(game.grundy((heap, true)), without_turn.grundy(heap));
    }
    assert_eq!(nim([1, 0]).solve().unwrap().grundy(vec![1, 0]), Ok(1));
    let both_at_once = Game::new((1_u8, 1_u8), |(a, b)| (a > 0).then(|| (a - 1, b - 1)));
    assert_eq!(both_at_once.solve().unwrap().grundy((1, 1)), Ok(1));
}
