//! What any solved game offers a view, whether it ends in wins and losses or in payoffs.
//!
//! A position speaks of seats, and a move may exchange the first two. A game of wins and losses is
//! the case in which seat 0 is always to move, and every move exchanges the seats.

mod parts;
mod payoffs;
mod record;
mod win_or_loss;

pub(crate) use crate::contest::Quantity;
pub(crate) use parts::{Branch, Seating, SolvedGame, Verdict};
pub(crate) use payoffs::Payoffs;
pub(crate) use record::{Followed, RecordReader, Step, move_names};
