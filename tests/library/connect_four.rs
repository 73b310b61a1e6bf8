//! Connect Four on 4 by 4, as a user would type it.

use backsolve::prelude::*;

type Board = [char; 16];

pub fn moves(board: Board) -> impl Iterator<Item = Board> {
    let mark = if board.iter().filter(|&&square| square == '.').count() % 2 == 0 { 'X' } else { 'O' };
    let lowest = move |column: usize| (0..4).rev().map(|row| 4 * row + column).find(|&at| board[at] == '.');
    (0..4)
        .filter_map(lowest)
        .map(move |at| std::array::from_fn(|other| if other == at { mark } else { board[other] }))
}

pub fn ending(board: Board) -> Option<Outcome> {
    let mut lines = (0..4).flat_map(|k| [(4 * k, 1), (k, 4)]).chain([(0, 5), (3, 3)]);
    if lines
        .any(|(first, step)| board[first] != '.' && (1..4).all(|k| board[first + k * step] == board[first]))
    {
        return Some(Outcome::Loss);
    }
    (!board.contains(&'.')).then_some(Outcome::Draw)
}

pub fn game() -> Game<Board> {
    let drawn = |board: Board| board.chunks(4).map(|row| String::from_iter(row) + "\n").collect();
    Game::new(['.'; 16], moves).ending(ending).board(drawn)
}
