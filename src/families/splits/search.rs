//! What the sum of the parts cannot tell, by plain search of small positions: who wins under misère, and how long play lasts.

use super::engine::Rows;
use crate::base::{Result, heed_stop};
use foldhash::HashMap;

/// The most counters in a position that is searched for each of those.
pub(super) const MOST_COUNTERS_IN_MISERE: u64 = 50;
pub(super) const MOST_COUNTERS_TIMED: u64 = 32;

/// No move adds counters, so play is short, and these may recurse.
#[derive(Default)]
pub(super) struct Search {
    misere_wins: HashMap<Vec<u8>, bool>,
    lengths: HashMap<Vec<u8>, u8>,
}

fn key(heaps: &[u64]) -> Vec<u8> {
    heaps.iter().map(|&heap| heap as u8).collect()
}

impl Search {
    pub fn wins_misere(&mut self, game: &Rows, heaps: &[u64]) -> Result<bool> {
        if let Some(&wins) = self.misere_wins.get(&key(heaps)) {
            return Ok(wins);
        }
        heed_stop();
        let moves = game.reached_from(heaps)?;
        // A loss that is known already spares the search of the moves before it.
        let mut wins =
            moves.is_empty() || moves.iter().any(|next| self.misere_wins.get(&key(next)) == Some(&false));
        for next in &moves {
            wins = wins || !self.wins_misere(game, next)?;
        }
        self.misere_wins.insert(key(heaps), wins);
        Ok(wins)
    }

    /// The winner hurries and the loser delays.
    pub fn length(&mut self, game: &Rows, heaps: &[u64]) -> Result<u8> {
        if let Some(&length) = self.lengths.get(&key(heaps)) {
            return Ok(length);
        }
        heed_stop();
        let wins = self.wins(game, heaps)?;
        let mut lengths = Vec::new();
        for next in game.reached_from(heaps)? {
            if self.wins(game, &next)? != wins {
                lengths.push(1 + self.length(game, &next)?);
            }
        }
        let length = if wins { lengths.into_iter().min() } else { lengths.into_iter().max() }.unwrap_or(0);
        self.lengths.insert(key(heaps), length);
        Ok(length)
    }

    pub fn wins(&mut self, game: &Rows, heaps: &[u64]) -> Result<bool> {
        if game.is_misere { self.wins_misere(game, heaps) } else { Ok(game.total(heaps) != 0) }
    }
}
