//! What a page holds of a game: all of it, or else what can arise against best play from any one seat.

use super::OnPage;
use super::sheet::refuse_too_many_moves;
use crate::base::{Result, heed_stop};
use crate::contest::arena::Turn;
use crate::game::Id;
use crate::view::seam::{Branch, Seating};
use indexmap::IndexSet;
use std::collections::{HashMap, HashSet};

const MOST_POSITIONS: usize = 80_000;
/// A game of more moves makes a heavy page, and most of them are never made against the machine.
const MOST_MOVES_IF_WHOLE: u64 = 400_000;

/// Whether a page can hold every move from every position, which people need to play each other.
pub(super) fn fits_whole(game: &dyn OnPage) -> Result<bool> {
    let mut met = IndexSet::from([game.opening().to]);
    let mut move_count = 0;
    let mut done = 0;
    while let Some(&id) = met.get_index(done) {
        heed_stop();
        done += 1;
        move_count += game.branch_count(id)?;
        if met.len() > MOST_POSITIONS || move_count > MOST_MOVES_IF_WHOLE {
            return Ok(false);
        }
        met.extend(game.targets(id)?);
    }
    Ok(true)
}

#[derive(Default)]
pub(super) struct Reach {
    /// The positions from which any move can be made, by the user or by chance.
    open: HashSet<Id>,
    /// The machine's move, wherever it can have one to make.
    replies: HashMap<Id, Branch>,
}

impl Reach {
    pub fn new(game: &dyn OnPage) -> Result<Self> {
        let mut reach = Self::default();
        let start = game.opening().to;
        // Each entry is a position, and the user's seat there.
        let mut waiting = Vec::from_iter((0..game.player_names().len()).map(|seat| (start, seat)));
        let mut seen: HashSet<(Id, usize)> = HashSet::new();
        let mut met = HashSet::new();
        let mut move_count = 0;
        while let Some((id, seat)) = waiting.pop() {
            heed_stop();
            if !seen.insert((id, seat)) {
                continue;
            }
            met.insert(id);
            if met.len() > MOST_POSITIONS {
                return Err(game.too_large_to_play(MOST_POSITIONS));
            }
            let follow = |branch: &Branch| (branch.to, Seating::default().after(branch).player(seat));
            match game.turn(id)? {
                Turn::Over => {}
                Turn::Seat(mover) if mover != seat => {
                    if let Some(reply) = game.played(id)? {
                        waiting.push(follow(&reply));
                        reach.replies.insert(id, reply);
                    }
                }
                Turn::Seat(_) | Turn::Chance => {
                    if reach.open.insert(id) {
                        move_count += game.branch_count(id)?;
                        refuse_too_many_moves(move_count)?;
                    }
                    waiting.extend(game.branches(id)?.iter().map(follow));
                }
            }
        }
        Ok(reach)
    }

    pub fn branches(&self, game: &dyn OnPage, id: Id) -> Result<Vec<Branch>> {
        if self.open.contains(&id) {
            return game.branches(id);
        }
        Ok(Vec::from_iter(self.replies.get(&id).cloned()))
    }
}
