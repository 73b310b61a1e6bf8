//! Tic-tac-toe.

use crate::{Game, Outcome};

type Squares = [char; 9];

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
const SQUARES: [&str; 9] =
    ["top left", "top", "top right", "left", "centre", "right", "bottom left", "bottom", "bottom right"];

/// X and O mark squares in turn; three in a line win, and a full board is a tie.
///
/// A position is the nine squares, row by row, each `'X'`, `'O'` or `'.'`.
///
/// ```
/// use backsolve::prelude::*;
/// let game = tic_tac_toe().solve()?;
/// assert_eq!((game.positions(), game.outcome(['.'; 9])?), (5_478, Outcome::Draw));
/// # Ok::<(), Error>(())
/// ```
pub fn tic_tac_toe() -> Game<[char; 9]> {
    Game::new(['.'; 9], moves)
        .ending(ending)
        .known_as("Tic-tac-toe", ["wins", "loses"].map(|result| format!("X and O mark a square in turn. Whoever has three in a line {result}, and a full board is a tie.")))
        .players(["X", "O"])
        .move_names(|from, to| {
            (0..9).filter(|&square| from[square] != to[square]).map(|square| SQUARES[square]).collect()
        })
        .board(|board| board.chunks(3).map(|row| String::from_iter(row) + "\n").collect())
}

fn moves(board: Squares) -> impl Iterator<Item = Squares> {
    let empty = (0..9).filter(move |&square| board[square] == '.');
    let mark = if empty.clone().count() % 2 == 1 { 'X' } else { 'O' };
    empty.map(move |square| std::array::from_fn(|other| if other == square { mark } else { board[other] }))
}

fn ending(board: Squares) -> Option<Outcome> {
    let is_won = |&[a, b, c]: &[usize; 3]| board[a] != '.' && board[a] == board[b] && board[b] == board[c];
    if LINES.iter().any(is_won) {
        return Some(Outcome::Loss);
    }
    (!board.contains(&'.')).then_some(Outcome::Draw)
}
