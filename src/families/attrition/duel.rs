//! The engine for Attrition. Nobody has a choice and a duel is short, so it keeps no table.
//!
//! Each turn takes points from the other player, so a duel ends, and playing it out gives its winner. A point more
//! never hurts its owner, so each column of starts is won up to some height, which bisection finds.

use super::quadratic::Quadratic;
use super::rules::Attrition;
use crate::base::{Result, bail, heed_stop};
use crate::game::{Edges, Engine, Id, Outcome, Remoteness, Wording, listing, pack, unpack};
use crate::positions::{Value, value_of};
use crate::sequence::proofs::{Claim, PatternCertificate, Setting};

pub(super) struct Duel {
    pub rules: Attrition,
}

impl Duel {
    /// Points fall as fast as in Euclid's algorithm, so this is under a hundred.
    fn length(&self, start: (u64, u64)) -> u64 {
        heed_stop();
        std::iter::successors(self.rules.attack(start), |&position| self.rules.attack(position)).count()
            as u64
    }

    fn wins(&self, start: (u64, u64)) -> bool {
        self.length(start) % 2 == 1
    }

    /// For each A from 1, the greatest B on the grid that A beats.
    ///
    /// By induction on the duel, an extra point never hurts its owner. So each column is wins below
    /// losses, and its edge is at or above the last one: gallop up to it, then bisect.
    pub fn edge(&self) -> impl Iterator<Item = u64> + Clone {
        (1..=self.rules.a).scan(0_u64, |beaten, a| {
            let mut stride = 1_u64;
            let mut growing = true;
            while stride > 0 {
                let b = beaten.checked_add(stride).filter(|&b| b <= self.rules.b && self.wins((a, b)));
                *beaten = b.unwrap_or(*beaten);
                growing &= b.is_some();
                stride = if growing { stride.saturating_mul(2) } else { stride / 2 };
            }
            Some(*beaten)
        })
    }

    fn is_start(&self, (a, b): (u64, u64)) -> bool {
        (1..=self.rules.a).contains(&a) && (1..=self.rules.b).contains(&b)
    }
}

impl Engine for Duel {
    fn start(&self) -> Id {
        pack((self.rules.a, self.rules.b))
    }

    // After two moves play is back on the grid or over, so two steps back settle it.
    fn contains(&self, id: Id) -> bool {
        let before = |&(mover, other): &(u64, u64)| match mover {
            0 => Some((other, 1)),
            _ => Some((other, other.checked_mul(self.rules.multiplier)?.checked_add(mover)?)),
        };
        let position = unpack(id);
        position.1 > 0
            && std::iter::successors(Some(position), before).take(3).any(|earlier| self.is_start(earlier))
    }

    fn positions(&self) -> u128 {
        u128::from(self.rules.a) * u128::from(self.rules.b)
    }

    fn rows(&self) -> Result<Box<dyn Iterator<Item = Id> + '_>> {
        Ok(Box::new((1..=self.rules.a).flat_map(|a| (1..=self.rules.b).map(move |b| pack((a, b))))))
    }

    fn value(&self, id: Id) -> Result<Value> {
        value_of(&unpack(id))
    }

    fn outcome(&self, id: Id) -> Outcome {
        Outcome::won_if(self.wins(unpack(id)))
    }

    fn moves(&self, id: Id) -> Result<Vec<Id>> {
        Ok(self.rules.attack(unpack(id)).map(pack).into_iter().collect())
    }

    fn remoteness(&self, id: Id) -> Result<Option<Remoteness>> {
        Ok(Remoteness::exactly(self.length(unpack(id))))
    }

    fn normal_grundy(&self, _: Id) -> Result<u64> {
        bail!(
            "Grundy values need both players to have the same moves, but in Attrition each attacks with their own points; ask for outcomes."
        )
    }

    fn can_begin_at(&self, _: Id) -> bool {
        true
    }

    fn rectangle(&self) -> Option<[[u64; 2]; 2]> {
        Some([[1, 1], [self.rules.a, self.rules.b]])
    }

    fn edges(&self) -> Option<Edges<'_>> {
        let Attrition { a, b, multiplier, .. } = self.rules;
        Some(Edges {
            least_columns: a.min(b / multiplier.saturating_add(1)),
            heights: Box::new(self.edge().map(move |beaten| (beaten < b).then_some(beaten))),
        })
    }

    fn outcome_claim(&self, wording: &Wording) -> Result<Option<Claim>> {
        let certificate = PatternCertificate::QuadraticForm(Quadratic::new(self.rules.multiplier));
        Ok(Some(Claim {
            certificate,
            setting: Setting { target: None, players: wording.named_players.clone() },
        }))
    }

    fn losing(&self) -> Result<Vec<Id>> {
        let open_columns = (1..).zip(self.edge().take_while(|&beaten| beaten < self.rules.b));
        listing(
            open_columns.flat_map(|(a, beaten)| (beaten + 1..=self.rules.b).map(move |b| pack((a, b)))),
            "lost starts",
        )
    }
}
