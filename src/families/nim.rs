//! Nim.

use super::family::{letters, text_of};
use crate::{Game, Result};

/// Take any number of counters from one heap; whoever takes the last counter wins.
///
/// A position is the list of heaps. Up to 20 heaps of up to 100 are drawn.
///
/// ```
/// use backsolve::prelude::*;
/// assert_eq!(nim([3, 4, 5]).solve()?.winning_moves(vec![3, 4, 5])?, [[1, 4, 5]]);
/// # Ok::<(), Error>(())
/// ```
pub fn nim(heaps: impl Into<Vec<u64>>) -> Game<Vec<u64>> {
    let heaps: Vec<u64> = heaps.into();
    let can_be_drawn = heaps.len() <= 20 && heaps.iter().all(|&heap| heap <= 100);
    let count = heaps.len();
    let game = Game::new(heaps, moves)
        .known_as("Nim", ["wins", "loses"].map(|result| format!("In turn, take any number of counters from one heap. Whoever takes the last counter {result}.")))
        .move_names(move_name)
        .with_text(move |misere| text(count, misere));
    if can_be_drawn { game.heaps(|heaps| heaps) } else { game }
}

fn moves(heaps: Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
    (0..heaps.len()).flat_map(move |index| {
        let heaps = heaps.clone();
        (0..heaps[index]).rev().map(move |left| [&heaps[..index], &[left], &heaps[index + 1..]].concat())
    })
}

fn move_name(from: Vec<u64>, to: Vec<u64>) -> String {
    let index = (0..from.len()).find(|&index| from[index] != to[index]).unwrap_or(0);
    format!("take {} from heap {}", from[index] - to[index], index + 1)
}

fn text(count: usize, misere: bool) -> Result<String> {
    let heaps = letters(count, "heaps")?;
    let from = heaps.join(", ");
    let taking =
        |heap: &String| format!("{from} -> {} if k >= 1", from.replace(heap, &format!("{heap} - k")));
    Ok(text_of(heaps.iter().map(taking), misere))
}
