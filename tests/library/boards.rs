//! Games that are drawn: the ready-made ones, and a user's.

use crate::connect_four::{self, ending, moves};
use crate::{assert_mentions, assert_refused, svg, widget_data};
use backsolve::prelude::*;

#[test]
fn ready_made_games_have_their_known_answers() -> Result<()> {
    // Bouton's theorem.
    let rule = |heaps: Vec<u64>| {
        if heaps.iter().fold(0, |sum, heap| sum ^ heap) == 0 { Outcome::Loss } else { Outcome::Win }
    };
    let check = nim([3, 4, 11]).solve()?.check_rule(rule)?;
    assert_eq!((check.holds(), check.positions()), (true, 4 * 5 * 12));
    assert_eq!(nim([101, 2]).solve()?.winning_moves(vec![101, 2])?, [[2, 2]]);
    assert_eq!(nim([10, 10]).solve()?.losing()?[..3], [[0, 0], [1, 1], [2, 2]]);
    // Gale's openings: leave the top row one longer, or two equal arms.
    assert_eq!(chomp(2, 21).solve()?.winning_moves(vec![21, 21])?, [[21, 20]]);
    assert_eq!(chomp(4, 4).solve()?.winning_moves(vec![4; 4])?, [[4, 1, 1, 1]]);
    for (rows, columns) in [(0, 3), (3, 0), (1, 1)] {
        let game = chomp(rows, columns).solve()?;
        assert_mentions(&game, &["the second player wins"]);
        game.play()?;
    }
    assert_eq!(tic_tac_toe().solve()?.plays(['.'; 9])?, 255_168);
    Ok(())
}

#[test]
fn a_slip_in_a_closure_is_refused_with_its_position() {
    let game = Game::new(3_usize, |n| 0..n);
    assert_refused(
        game.board(|n| "xx\n".to_owned() + &"x".repeat(n)).solve(),
        &["of 3", "2 squares in row 1 and 3 in row 2"],
    );
    assert_refused(game.board(|_| "x".repeat(21)).solve(), &["20 by 20"]);
    assert_refused(game.heaps(|_| vec![101]).solve(), &["more than 100"]);
    assert_refused(game.label(|n| ["a", "b", "c"][n].to_owned()).solve(), &[".label(…) panicked at 3"]);
    assert_refused(game.move_names(|_, to| (6 / to).to_string()).solve(), &[".move_names(…) panicked at 3"]);
    assert_refused(game.players(["X", "X"]).solve(), &["two different names"]);
}

#[test]
fn trees_stay_readable() -> Result<()> {
    let game = tic_tac_toe().solve()?;
    assert_mentions(svg(&game.tree_to(1)?), &["X to move", "O to move", "bottom right"]);
    assert_refused(game.tree_to(3), &["at most 2"]);
    assert_mentions(game.strategy_tree()?, &["how X holds the draw"]);
    assert_mentions(race(8, 1..=3).solve()?.strategy_tree()?, &["how B wins", "the whole tree"]);
    assert_mentions(nim([3, 4, 5]).solve()?.tree()?, &["tangle", "the first 2 moves"]);
    assert!(!race(3, [1]).solve()?.tree()?.to_string().contains("merged"));
    assert_mentions(Game::new(0, |n| [1 - n]).solve()?.strategy_tree()?, &["every play, until it repeats"]);
    Ok(())
}

#[test]
fn connect_four_fits_in_a_page_and_can_always_be_played_on() -> Result<()> {
    let game = connect_four::game().solve()?;
    // John Tromp's count of positions, and his result.
    assert_eq!((game.positions(), game.outcome(['.'; 16])?), (161_029, Outcome::Draw));
    let data = widget_data(&game.play()?);
    assert!(data.to_string().len() < 4_900_000);

    let mut random = fastrand::Rng::with_seed(4);
    for round in 0..200 {
        let (mut at, mut is_users) = (0, round % 2 == 0);
        loop {
            let squares = Vec::from_iter(data["labels"][at].as_str().unwrap().replace('/', "").chars());
            let (board, offered) = (squares.try_into().unwrap(), data["moves"][at].as_array().unwrap());
            if ending(board).is_some() {
                assert!(offered.is_empty() && (is_users || ending(board) == Some(Outcome::Draw)));
                break;
            }
            assert!(!is_users || offered.len() == moves(board).count());
            let played = || data["played"][at].as_u64().unwrap() as usize;
            let choice = if is_users { random.usize(..offered.len()) } else { played() };
            at = offered[choice].as_u64().unwrap() as usize;
            is_users = !is_users;
        }
    }
    Ok(())
}

#[test]
fn pieces_that_the_font_lacks_are_drawn_as_discs() -> Result<()> {
    let rank =
        Game::new(1_u8, |left| left.checked_sub(1)).board(|left| ["♞🐸", "♞♙"][usize::from(left)].to_owned());
    let picture = crate::svg(&rank.move_names(|_, _| "go".to_owned()).solve()?.tree()?);
    assert!(!picture.contains(['♞', '♙', '🐸']) && picture.matches("<circle").count() == 8, "{picture}");
    Ok(())
}
