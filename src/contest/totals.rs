//! Lists of exact payoffs, each kept once and known by a number.

use super::arena::{Arena, Edge};
use super::rounding::DOUBT;
use super::{Fraction, Quantity};
use crate::base::rounded;
use dashu_ratio::RBig;
use foldhash::HashMap;
use std::cmp::Ordering;

pub(crate) type TotalId = u32;

pub(crate) struct Totals<'a> {
    arena: &'a Arena,
    lists: Vec<Vec<RBig>>,
    /// The nearest floats, list after list.
    floats: Vec<f64>,
    ids: HashMap<Vec<RBig>, TotalId>,
    /// By the arena's id of a list of amounts.
    payments: HashMap<u32, TotalId>,
}

impl<'a> Totals<'a> {
    pub fn new(arena: &'a Arena) -> Self {
        Self {
            arena,
            lists: Vec::new(),
            floats: Vec::new(),
            ids: HashMap::default(),
            payments: HashMap::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.lists.len()
    }

    /// Where the rules have rounded floats, lists that agree to 11 digits are one.
    pub fn id(&mut self, list: Vec<RBig>) -> TotalId {
        let short =
            |amount: &RBig| super::fraction::parse(&rounded(amount.to_f64().value(), 11)).unwrap_or_default();
        let key = if self.arena.doubt > 0.0 { list.iter().map(short).collect() } else { list.clone() };
        *self.ids.entry(key).or_insert_with(|| {
            self.floats.extend(list.iter().map(|amount| amount.to_f64().value()));
            self.lists.push(list);
            self.lists.len() as TotalId - 1
        })
    }

    /// A list of the arena's amounts. The list 0 gives everyone nothing.
    pub fn paid(&mut self, amounts: u32) -> TotalId {
        if let Some(&id) = self.payments.get(&amounts) {
            return id;
        }
        let id =
            self.id((0..self.arena.players).map(|seat| self.arena.exact_amount(amounts, seat)).collect());
        self.payments.insert(amounts, id);
        id
    }

    /// What `beyond` an edge is worth to the seats before it.
    pub fn across(&mut self, edge: &Edge, beyond: TotalId) -> TotalId {
        if edge.gains == 0 && !edge.swaps {
            return beyond;
        }
        let total = |seat| {
            self.arena.exact_amount(edge.gains, seat) + &self.lists[beyond as usize][edge.seat_after(seat)]
        };
        self.id((0..self.arena.players).map(total).collect())
    }

    /// `sum` and a `share` of `part`.
    pub fn plus_share(&mut self, sum: TotalId, share: &RBig, part: TotalId) -> TotalId {
        let pairs = self.lists[sum as usize].iter().zip(&self.lists[part as usize]);
        self.id(pairs.map(|(sum, part)| sum + share * part).collect())
    }

    pub fn floats(&self, id: TotalId) -> &[f64] {
        &self.floats[id as usize * self.arena.players..][..self.arena.players]
    }

    pub fn quantity(&self, id: TotalId, seat: usize) -> Quantity {
        Quantity::exactly(Fraction::of(self.lists[id as usize][seat].clone()))
    }

    pub fn quantities(&self, id: TotalId) -> Vec<Quantity> {
        (0..self.arena.players).map(|seat| self.quantity(id, seat)).collect()
    }

    pub fn compare(&self, one: TotalId, other: TotalId, seat: usize) -> Ordering {
        let [first, second] = [one, other].map(|id| self.floats(id)[seat]);
        if one == other
            || (self.arena.doubt > 0.0 && (first - second).abs() <= DOUBT * (first.abs() + second.abs()))
        {
            Ordering::Equal
        } else if first == second {
            self.lists[one as usize][seat].cmp(&self.lists[other as usize][seat])
        } else {
            first.total_cmp(&second)
        }
    }

    /// By the first player's payoff, then the second's, and so on.
    pub fn compare_all(&self, one: TotalId, other: TotalId) -> Ordering {
        self.lists[one as usize].cmp(&self.lists[other as usize])
    }
}
