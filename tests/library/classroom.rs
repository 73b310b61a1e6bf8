//! Marking a class's games, strategies and rules.

use crate::{assert_mentions, assert_refused, svg};
use backsolve::prelude::*;

fn column(table: &DataFrame, name: &str) -> Vec<String> {
    (0..table.height()).map(|row| table[name].get(row).unwrap().str_value().into_owned()).collect()
}

#[test]
fn one_bad_game_spoils_only_its_own_row() -> Result<()> {
    let games = [vec![0, 1, 2, 5], vec![0, 4], vec![0, 2, 5], vec![], vec![0, 1]];
    let marks = race(5, 1..=3).players(["Ann", "Bo"]).solve()?.review_all(games)?;
    assert_eq!(column(&marks, "winner"), ["Ann", "null", "Bo", "null", "null"]);
    assert_eq!(column(&marks, "blunders"), ["0", "null", "1", "null", "0"]);
    assert_mentions(&column(&marks, "error")[1], &["Ann could only say 1 to 3"]);
    assert_mentions(&column(&marks, "remark")[4], &["unfinished"]);
    Ok(())
}

#[test]
fn a_drawn_game_has_strategies_that_never_lose() -> Result<()> {
    let game = tic_tac_toe().solve()?;
    let best = game.check_strategy(|board| game.best_line(board).unwrap()[1])?;
    assert!(best.never_loses() && best.refutation().is_some());
    assert_mentions(best, &["never loses"]);
    let first_free = game.check_strategy(|mut board| {
        board[board.iter().position(|&square| square == '.').unwrap()] = 'X';
        board
    })?;
    assert!(!first_free.never_loses());
    assert_eq!(game.outcome(first_free.refutation().unwrap().pop().unwrap())?, Outcome::Loss);
    Ok(())
}

#[test]
fn every_counterexample_is_listed() -> Result<()> {
    let game = subtraction(12, 1..=3).solve()?;
    let thirds = |heap| if heap % 3 == 0 { Outcome::Loss } else { Outcome::Win };
    let misses = game.check_rule(thirds)?.counterexamples()?;
    assert_eq!(column(&misses, "position"), ["3", "4", "6", "8", "9"]);
    assert_eq!(column(&misses, "rule"), ["loss", "win", "loss", "win", "loss"]);
    let partial = game.check_rule(|heap| [Outcome::Win; 5][heap as usize])?;
    assert_eq!(partial.counterexample(), Some(0));
    assert_refused(partial.counterexamples(), &["panicked at 5"]);
    Ok(())
}

#[test]
fn the_answer_key_fills_in_the_worksheet() -> Result<()> {
    let game = race(21, 1..=3).solve()?;
    let letters = |chart: Chart| {
        let picture = svg(&chart).replace('\n', "");
        [">L<", ">W<"].map(|letter| picture.matches(letter).count())
    };
    assert_eq!((letters(game.worksheet()?), letters(game.answer_key()?)), ([0, 0], [6, 16]));
    Ok(())
}
