//! The engine for Wythoff's game, seen as a queen heading for the corner.
//!
//! A square is won when a lost square lies before it in its row, column or diagonal, so each of
//! those lines holds one lost square at most, and only those squares are kept.

use super::rules::Wythoff;
use crate::base::{Result, bail, grouped, heed_stop};
use crate::game::{Effort, Engine, Id, Outcome, Remoteness, Solved, Voice, listing, pack, unpack};
use crate::positions::{Value, value_of};
use std::sync::{Mutex, PoisonError};

const MOST_SIZE: u64 = 10_000_000;
const MOST_FOR_REMOTENESS: u64 = 20_000;
const MOST_FOR_GRUNDY: u64 = 3_000;

pub(super) struct Queen {
    size: u64,
    /// For each x, the y that makes a lost square, which may be off the board.
    partner: Vec<u64>,
    /// For each difference between the heaps, the smaller heap of the lost square.
    on_diagonal: Vec<u64>,
    /// Of the lost square on each diagonal, as far as has been asked.
    remoteness: Mutex<Vec<u64>>,
    /// A square of values from the corner, column by column, as large as has been asked.
    grundy: Mutex<Vec<u16>>,
}

impl Queen {
    pub fn solve(rules: &Wythoff) -> Result<Self> {
        let size = rules.size;
        refuse_past(size, MOST_SIZE, "Wythoff's game")?;
        let (mut partner, mut on_diagonal, mut remoteness) = (Vec::new(), Vec::new(), Vec::new());
        if rules.misere {
            // The corner is won, so (0, 1) is lost in one move and (2, 2) in three. They take up the same
            // rows, columns and diagonals as (0, 0) and (1, 2) otherwise would.
            (partner, on_diagonal, remoteness) = (vec![Some(1), Some(0), Some(2)], vec![2, 0], vec![3, 1]);
        }
        partner.resize(size as usize + 1, None);
        // The board is symmetric. A column with no lost square yet takes the first free diagonal;
        // that square is higher than every earlier one, so its row is free too.
        for x in 0..=size {
            heed_stop();
            if partner[x as usize].is_none() {
                let y = x + on_diagonal.len() as u64;
                on_diagonal.push(x);
                partner[x as usize] = Some(y);
                if let Some(mirrored) = partner.get_mut(y as usize) {
                    *mirrored = Some(x);
                }
            }
        }
        let partner = partner.into_iter().flatten().collect();
        Ok(Self { size, partner, on_diagonal, remoteness: remoteness.into(), grundy: Mutex::default() })
    }

    /// In the rules' order.
    fn lost_in_reach(&self, (x, y): (u64, u64)) -> impl Iterator<Item = (u64, u64)> {
        let (in_column, in_row) = (self.partner[x as usize], self.partner[y as usize]);
        let drop =
            self.on_diagonal.get(x.abs_diff(y) as usize).and_then(|&smaller| x.min(y).checked_sub(smaller));
        let diagonal = drop.filter(|&drop| drop > 0).map(|drop| (x - drop, y - drop));
        [(in_row < x).then_some((in_row, y)), (in_column < y).then_some((x, in_column)), diagonal]
            .into_iter()
            .flatten()
    }

    fn moves_to_end(&self, square: (u64, u64), of_lost: &[u64]) -> u64 {
        if square == (0, 0) {
            return 0;
        }
        let lost = |(x, y): (u64, u64)| of_lost[x.abs_diff(y) as usize];
        self.lost_in_reach(square).map(|next| lost(next) + 1).min().unwrap_or_else(|| lost(square))
    }

    /// Extends `of_lost` to every lost square with no heap above `size`.
    fn measure_remoteness(&self, of_lost: &mut Vec<u64>, size: u64) {
        let squares = self.on_diagonal[of_lost.len()..].iter().map(|&x| (x, self.partner[x as usize]));
        for square in squares.take_while(|square| square.1 <= size) {
            heed_stop();
            let longest = Wythoff::moves(square).map(|next| self.moves_to_end(next, of_lost) + 1).max();
            of_lost.push(longest.unwrap_or(0));
        }
    }

    /// Keeps, for each line, the set of values met so far.
    fn measure_grundy(side: usize) -> Vec<u16> {
        let sets = |lines: usize| vec![vec![0_u64; 3 * side / 64 + 1]; lines];
        let (mut columns, mut rows, mut diagonals) = (sets(side), sets(side), sets(2 * side));
        let mut values = Vec::with_capacity(side * side);
        for (x, column) in columns.iter_mut().enumerate() {
            heed_stop();
            for (row, diagonal) in rows.iter_mut().zip(&mut diagonals[side - x..]) {
                let seen = |word: usize| column[word] | row[word] | diagonal[word];
                let word = (0..).take_while(|&word| seen(word) == !0).count();
                let bit = seen(word).trailing_ones();
                for line in [&mut *column, row, diagonal] {
                    line[word] |= 1 << bit;
                }
                values.push((word * 64) as u16 + bit as u16);
            }
        }
        values
    }
}

fn refuse_past(size: u64, most: u64, subject: &str) -> Result<()> {
    if size > most {
        bail!(
            "Heaps of {} are past the limit of {} for {subject}; choose smaller heaps.",
            grouped(size),
            grouped(most)
        );
    }
    Ok(())
}

impl Voice for Queen {
    fn cure_for_outsiders(&self) -> String {
        format!("ask about heaps up to {}, or solve a larger one", self.size)
    }

    /// From the corner one move wins, so this is the longest win on the far edge.
    fn start_worth_playing(&self, solved: &Solved) -> Id {
        let edge = (0..=self.size).map(|y| pack((self.size, y)));
        let wins = edge.filter(|&id| self.outcome(id) == Outcome::Win);
        wins.max_by_key(|&id| solved.exact_remoteness(id).ok()).unwrap_or(self.start())
    }
}

impl Engine for Queen {
    fn start(&self) -> Id {
        pack((self.size, self.size))
    }

    fn contains(&self, id: Id) -> bool {
        let (x, y) = unpack(id);
        x.max(y) <= self.size
    }

    fn positions(&self) -> u128 {
        u128::from(self.size + 1).pow(2)
    }

    fn rows(&self) -> Result<Box<dyn Iterator<Item = Id> + '_>> {
        Ok(Box::new((0..=self.size).flat_map(|x| (0..=self.size).map(move |y| pack((x, y))))))
    }

    fn value(&self, id: Id) -> Result<Value> {
        value_of(&unpack(id))
    }

    fn outcome(&self, id: Id) -> Outcome {
        let (x, y) = unpack(id);
        Outcome::won_if(self.partner[x as usize] != y)
    }

    fn moves(&self, id: Id) -> Result<Vec<Id>> {
        listing(Wythoff::moves(unpack(id)).map(pack), "moves from one position")
    }

    fn remoteness(&self, id: Id) -> Result<Option<Remoteness>> {
        let (x, y) = unpack(id);
        refuse_past(x.max(y), MOST_FOR_REMOTENESS, "remoteness in Wythoff's game")?;
        let mut of_lost = self.remoteness.lock().unwrap_or_else(PoisonError::into_inner);
        self.measure_remoteness(&mut of_lost, x.max(y));
        Ok(Remoteness::exactly(self.moves_to_end((x, y), &of_lost)))
    }

    fn normal_grundy(&self, id: Id) -> Result<u64> {
        let (x, y) = unpack(id);
        refuse_past(x.max(y), MOST_FOR_GRUNDY, "Grundy values in Wythoff's game")?;
        let mut values = self.grundy.lock().unwrap_or_else(PoisonError::into_inner);
        let mut side = values.len().isqrt() as u64;
        if x.max(y) >= side {
            side = 1 + x.max(y).max(2 * side).min(MOST_FOR_GRUNDY).min(self.size);
            *values = Self::measure_grundy(side as usize);
        }
        Ok(values[(x * side + y) as usize].into())
    }

    fn move_count(&self, id: Id) -> Result<u64> {
        let (x, y) = unpack(id);
        Ok(x + y + x.min(y))
    }

    fn can_move(&self, from: Id, to: Id) -> Result<bool> {
        let (x, y) = unpack(from);
        let (to_x, to_y) = unpack(to);
        let taken = x.checked_sub(to_x).zip(y.checked_sub(to_y));
        Ok(from != to && taken.is_some_and(|(first, second)| first == 0 || second == 0 || first == second))
    }

    fn winning_moves_as_listed(&self, id: Id) -> Result<Vec<Id>> {
        Ok(self.lost_in_reach(unpack(id)).map(pack).collect())
    }

    /// Every smaller square is reached. On average it has half of each heap, and a third of the smaller, to take.
    fn least_effort(&self, id: Id) -> Effort {
        let (x, y) = unpack(id);
        let positions = (x + 1) as f64 * (y + 1) as f64;
        Effort { positions, moves: positions * ((x + y) / 2 + x.min(y) / 3) as f64, bits_added: 0.0 }
    }

    fn rectangle(&self) -> Option<[[u64; 2]; 2]> {
        Some([[0, 0], [self.size; 2]])
    }

    fn losing(&self) -> Result<Vec<Id>> {
        Ok((0..).zip(&self.partner).filter(|(_, y)| **y <= self.size).map(|(x, &y)| pack((x, y))).collect())
    }
}
