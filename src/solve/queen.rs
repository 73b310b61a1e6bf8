//! The engine for Wythoff's game, seen as a queen heading for the corner.
//!
//! A square is won when a lost square lies before it in its row, column or diagonal, so each of
//! those lines holds one lost square at most, and only those squares are kept.

use super::engine::{Engine, Id, Remoteness, listing, pack, unpack};
use crate::error::{Result, bail};
use crate::host::heed_stop;
use crate::rules::coordinates::{Value, value_of};
use crate::rules::{Outcome, Wythoff};
use crate::text::grouped;
use std::sync::OnceLock;

const MOST_SIZE: u64 = 10_000_000;
const MOST_FOR_REMOTENESS: u64 = 20_000;
const MOST_FOR_GRUNDY: u64 = 3_000;

pub(crate) struct Queen {
    pub size: u64,
    /// For each x, the y that makes a lost square, which may be off the board.
    partner: Vec<u64>,
    /// For each difference between the heaps, the smaller heap of the lost square.
    on_diagonal: Vec<u64>,
    /// Of the lost square on each diagonal.
    remoteness: OnceLock<Vec<u64>>,
    grundy: OnceLock<Vec<u16>>,
}

impl Queen {
    pub fn solve(rules: &Wythoff) -> Result<Self> {
        let size = rules.size;
        refuse_past(size, MOST_SIZE, "Wythoff's game")?;
        let mut partner = vec![None; size as usize + 1];
        let mut on_diagonal = Vec::new();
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
        Ok(Self { size, partner, on_diagonal, remoteness: OnceLock::new(), grundy: OnceLock::new() })
    }

    fn lost_in_reach(&self, (x, y): (u64, u64)) -> impl Iterator<Item = (u64, u64)> {
        let (in_column, in_row) = (self.partner[x as usize], self.partner[y as usize]);
        let drop =
            self.on_diagonal.get(x.abs_diff(y) as usize).and_then(|&smaller| x.min(y).checked_sub(smaller));
        let diagonal = drop.filter(|&drop| drop > 0).map(|drop| (x - drop, y - drop));
        [(in_column < y).then_some((x, in_column)), (in_row < x).then_some((in_row, y)), diagonal]
            .into_iter()
            .flatten()
    }

    fn moves_to_end(&self, square: (u64, u64), of_lost: &[u64]) -> u64 {
        let lost = |(x, y): (u64, u64)| of_lost[x.abs_diff(y) as usize];
        self.lost_in_reach(square).map(|next| lost(next) + 1).min().unwrap_or_else(|| lost(square))
    }

    fn measure_remoteness(&self) -> Vec<u64> {
        let mut of_lost = Vec::new();
        let squares = self.on_diagonal.iter().map(|&x| (x, self.partner[x as usize]));
        for square in squares.take_while(|square| square.1 <= self.size) {
            heed_stop();
            let longest = Wythoff::moves(square).map(|next| self.moves_to_end(next, &of_lost) + 1).max();
            of_lost.push(longest.unwrap_or(0));
        }
        of_lost
    }

    /// Keeps, for each line, the set of values met so far.
    fn measure_grundy(&self) -> Vec<u16> {
        let side = self.size as usize + 1;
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
            "Heaps of {} are past the limit of {} for {subject}; choose a smaller size.",
            grouped(size),
            grouped(most)
        );
    }
    Ok(())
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
        refuse_past(self.size, MOST_FOR_REMOTENESS, "remoteness in Wythoff's game")?;
        let of_lost = self.remoteness.get_or_init(|| self.measure_remoteness());
        Ok(Remoteness::exactly(self.moves_to_end(unpack(id), of_lost)))
    }

    fn grundy(&self, id: Id) -> Result<u64> {
        refuse_past(self.size, MOST_FOR_GRUNDY, "Grundy values in Wythoff's game")?;
        let (x, y) = unpack(id);
        Ok(self.grundy.get_or_init(|| self.measure_grundy())[(x * (self.size + 1) + y) as usize].into())
    }

    fn winning_moves(&self, id: Id) -> Result<Vec<Id>> {
        let mut moves: Vec<Id> = self.lost_in_reach(unpack(id)).map(pack).collect();
        moves.sort_unstable();
        Ok(moves)
    }

    fn losing(&self) -> Result<Vec<Id>> {
        Ok((0..).zip(&self.partner).filter(|(_, y)| **y <= self.size).map(|(x, &y)| pack((x, y))).collect())
    }
}
