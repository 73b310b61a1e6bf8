//! Chomp, as David Gale stated it.

use super::family::{letters, text_of};
use crate::{Game, Result};

/// Eat a square of a chocolate bar, with all that lies below it and to its right. The top left
/// square is poisoned, and whoever is left with only that has lost.
///
/// A position is the length of each row, from the top. A bar of up to 20 by 20 is drawn.
///
/// ```
/// use backsolve::prelude::*;
/// assert_eq!(chomp(3, 3).solve()?.winning_moves(vec![3, 3, 3])?, [[3, 1, 1]]);
/// # Ok::<(), Error>(())
/// ```
pub fn chomp(rows: u8, columns: u8) -> Game<Vec<u8>> {
    let game = Game::new(vec![columns; rows.into()], moves)
        .known_as("Chomp", [
            "In turn, eat a square with all below it and to its right. The top left square is poisoned: whoever is left with it loses.".to_owned(),
            "In turn, eat a square with all below it and to its right. The top left square may not be eaten: whoever is left with it wins.".to_owned(),
        ])
        .move_names(move_name)
        .with_text(move |misere| text(rows.into(), misere));
    if rows.max(columns) > 20 {
        return game;
    }
    let row = move |&length: &u8| "#".repeat(length.into()) + &".".repeat((columns - length).into()) + "\n";
    game.label(|bar| format!("{bar:?}"))
        .board(move |bar| String::from_iter(bar.iter().map(row)).replacen('#', "×", 1))
}

fn moves(bar: Vec<u8>) -> Vec<Vec<u8>> {
    let squares = (0..bar.len()).flat_map(|row| (0..bar[row]).map(move |column| (row, column)));
    let bite = |(row, column): (usize, u8)| {
        bar[..row].iter().copied().chain(bar[row..].iter().map(|&length| length.min(column))).collect()
    };
    squares.skip(1).map(bite).collect()
}

fn move_name(from: Vec<u8>, to: Vec<u8>) -> String {
    let row = (0..from.len()).find(|&row| from[row] != to[row]).unwrap_or(0);
    format!("row {}, column {}", row + 1, to[row] + 1)
}

/// A bite leaves k squares in its row.
fn text(count: usize, misere: bool) -> Result<String> {
    let rows = letters(count, "rows")?;
    let bite = |row: usize| {
        let below = rows[row + 1..].iter().map(|length| format!("min({length}, k)"));
        let after = Vec::from_iter(rows[..row].iter().cloned().chain(["k".to_owned()]).chain(below));
        let least = if row == 0 { "1 <= " } else { "" };
        format!("{} -> {} if {least}k < {}", rows.join(", "), after.join(", "), rows[row])
    };
    let order = String::from_iter(rows.windows(2).map(|pair| format!(" and {} >= {}", pair[0], pair[1])));
    Ok(text_of((0..count).map(bite).chain([format!("where a >= 1{order}")]), misere))
}
