//! What is said around an answer is true, and says what the answer leaves out.

use crate::{assert_mentions, assert_refused};
use backsolve::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[test]
fn a_sequence_says_which_positions_it_left_out() -> Result<()> {
    let evens = Game::new(100_u32, |n| n.checked_sub(2));
    let said = ["leaves out 50 of the game's 51 positions", ".starts(0..=100)"];
    assert_mentions(evens.solve()?.grundy_values()?, &said);
    assert_mentions(evens.solve()?.pattern()?, &said);
    assert!(!evens.starts(0..=100).solve()?.grundy_pattern()?.to_string().contains("leaves out"));
    let below_zero = Game::new(30_i32, |n| (n > -5).then_some(n - 1));
    assert_mentions(below_zero.solve()?.grundy_values()?, &["leaves out 5 of", "negative"]);
    let cut_off = Game::new(0_u32, |n| (n > 20).then_some(n + 1)).starts(0..40).within(|n| n < 40);
    assert_mentions(cut_off.solve()?.pattern()?, &["leaves out 19 of", "widen .within"]);
    let holed = sweep([Some(1), None], |x| Ok((x, 1, 1)))?;
    assert_mentions(holed.heat_map("x0", "x1", "x2")?, &["less 1 row with no x0"]);
    Ok(())
}

#[test]
fn a_review_says_where_it_began_and_whether_it_ended() -> Result<()> {
    let game = race(21, 1..=3).solve()?;
    assert_mentions(game.review([2, 5, 6, 9])?, &["began at 2, not at the start", "unfinished, at 9"]);
    assert_eq!(
        race(5, 1..=3).solve()?.review([0, 1, 2, 5])?.to_string(),
        "Neither player threw anything away."
    );
    Ok(())
}

#[test]
fn a_move_at_a_cut_off_is_not_judged() -> Result<()> {
    // 0 is won through 2, 1 is unknown, and 9 lies outside.
    let moves =
        |n: u8| [vec![1, 2], vec![3, 9], vec![], vec![2]].get(usize::from(n)).cloned().unwrap_or_default();
    let game = Game::new(0, moves).within(|n| n < 9).solve()?;
    let review = game.review([0, 1, 3, 2])?;
    assert!(review.blunders().is_empty());
    assert_mentions(&review, &["No move is known to be a blunder", "Moves 1 and 2 cannot be judged"]);
    let data = crate::widget_data(&game.play()?);
    let verdict = |position: usize, choice: usize| {
        &data["moveNotes"][data["notesOn"][position][choice].as_u64().unwrap() as usize]["verdict"]
    };
    assert_eq!([verdict(0, 0), verdict(0, 1), verdict(1, 0)], ["unknown", "keeps the win", "unknown"]);
    Ok(())
}

#[test]
fn pairs_whose_order_matters_and_grids_with_no_frontier_say_so() -> Result<()> {
    let (smaller, _) = attrition(9, 9).solve()?.losing_sequences()?;
    assert_mentions(smaller, &["(1, 2) is lost and (2, 1) is not", "losing()"]);
    assert!(!wythoff(20).solve()?.losing_sequences()?.0.to_string().contains("order"));
    for frontier in [wythoff(20).solve()?.frontier()?, wythoff(20).game().solve()?.frontier()?] {
        assert_mentions(&frontier, &["has no frontier", "losing_sequences()"]);
        assert!(!frontier.to_string().contains("edge"));
    }
    assert_mentions(attrition(9, 1).game().solve()?.frontier()?, &["edge"]);
    Ok(())
}

#[test]
fn an_overshoot_is_named_by_its_real_step() -> Result<()> {
    let first_move = |game: Solution<u64>, from| {
        Ok::<_, Error>(game.moves_table(from)?.column("move")?.get(0)?.str_value().into_owned())
    };
    assert_eq!(
        first_move(subtraction(3, [5, 9]).overshoot(Overshoot::Wins).solve()?, 3)?,
        "take 5, leaving 0"
    );
    let race = race(3, [5]).overshoot(Overshoot::Wins).solve()?;
    assert_mentions(&race, &["opening is to say 5"]);
    assert_mentions(race.replay(0)?, &["A says 5"]);
    assert_eq!(first_move(race, 0)?, "say 5");
    Ok(())
}

#[test]
fn equal_surds_are_equal_and_close_ones_keep_their_sign() -> Result<()> {
    assert_eq!(Surd::sqrt(2_036_162), Surd::new(0, 1009, 2, 1)?);
    assert_eq!(Surd::sqrt(3 * 2_147_483_647_u64.pow(2)), Surd::new(0, 2_147_483_647, 3, 1)?);
    // The 41st Lucas and Fibonacci numbers: L² + 4 = 5F².
    assert_eq!(Surd::metallic(370_248_451), Surd::new(370_248_451, 165_580_141, 5, 2)?);
    let tiny = Surd::new(1_000_000_000, -1, 10_u64.pow(18) - 1, 1)?.to_f64();
    assert!((tiny / 5e-10 - 1.0).abs() < 1e-12, "{tiny}");
    Ok(())
}

#[test]
fn rules_that_change_their_answer_are_caught() -> Result<()> {
    for misled in
        [|n: u32| vec![n], |n: u32| vec![(n + 1).min(9)], |_| vec![], |n: u32| vec![n.saturating_sub(2)]]
    {
        let has_changed = Arc::new(AtomicBool::new(false));
        let flag = has_changed.clone();
        let rules =
            Game::new(
                9,
                move |n: u32| if flag.load(Relaxed) { misled(n) } else { Vec::from_iter(n.checked_sub(1)) },
            );
        let [timed, untouched] = [rules.solve()?, rules.solve()?];
        timed.remoteness(9)?;
        has_changed.store(true, Relaxed);
        for answer in
            [timed.best_line(9).map(drop), untouched.best_line(9).map(drop), untouched.grundy(9).map(drop)]
        {
            assert_refused(answer, &["different moves", "asked again"]);
        }
    }
    Ok(())
}

#[test]
fn slow_rules_in_a_game_with_cycles_are_no_stall() -> Result<()> {
    let slow = |n: u32| {
        std::thread::sleep(std::time::Duration::from_millis(80));
        [(n + 1) % 130]
    };
    assert_eq!(Game::new(0, slow).solve()?.outcome(0)?, Outcome::Draw);
    Ok(())
}
