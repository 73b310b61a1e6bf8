//! What an engine knows of a game beyond its positions, as plain data from which a pattern can be proved.

use super::engine::Id;
use super::outcome::Outcome;
use super::solved::{Solved, Solver};
use crate::base::error::Result;
use crate::families::take_away::engine::Heaps;
use crate::families::take_away::engine::bits::Bits;
use crate::families::take_away::engine::cycle::Cycle;
use crate::families::take_away::engine::grundy::Nimbers;
use crate::families::take_away::rules::TakeAway;

/// The one place where the search for patterns depends on which engine ran.
pub(crate) struct Theory<'a>(&'a Solver);

/// A reason to expect that a pattern holds for every n. It is a claim, which has yet to be verified.
pub(crate) enum Law {
    Repeat(Box<Repeat>),
    /// The game is Attrition with this multiplier.
    Duel {
        multiplier: u64,
    },
}

/// The values of a game with a finite step set have come round again.
pub(crate) struct Repeat {
    pub rules: TakeAway,
    pub block: Block,
    pub cycle: Cycle,
    /// The target, if the game is a race.
    pub target: Option<u64>,
}

/// The values of the first heaps, at least once round their cycle.
pub(crate) enum Block {
    Outcomes(Bits),
    Grundy(Nimbers),
}

/// A frontier that is known without a look at every position.
pub(crate) struct Frontier<'a> {
    /// It has at least this many columns before the grid's edge cuts one off.
    pub least_columns: u64,
    /// For each column from 1, the greatest second number that wins, or `None` if that is at the edge.
    pub edges: Box<dyn Iterator<Item = Option<u64>> + 'a>,
}

impl Block {
    /// The heap's Grundy value; or 1 if the mover wins, and 0 if not.
    pub fn get(&self, heap: u64) -> u32 {
        match self {
            Self::Outcomes(bits) => bits.is_won(heap as usize).into(),
            Self::Grundy(values) => values.get(heap as usize),
        }
    }
}

impl<'a> Theory<'a> {
    pub fn of(solved: &'a Solved) -> Self {
        Self(&solved.solver)
    }

    /// The law of the outcomes. It is an error if there must be one, but it is too long to find.
    pub fn outcome_law(&self) -> Result<Option<Law>> {
        Ok(match self.0 {
            Solver::Duel(duel) => Some(Law::Duel { multiplier: duel.rules.multiplier }),
            Solver::Heaps(heaps) => {
                let found = heaps.outcome_cycle().transpose()?;
                found.map(|(bits, cycle)| repeat(heaps, Block::Outcomes(bits), cycle))
            }
            _ => None,
        })
    }

    /// Like [`outcome_law`](Self::outcome_law), for the Grundy values.
    pub fn grundy_law(&self) -> Result<Option<Law>> {
        let Solver::Heaps(heaps) = self.0 else { return Ok(None) };
        let found = heaps.grundy_cycle().transpose()?;
        Ok(found.map(|(values, cycle)| repeat(heaps, Block::Grundy(values), cycle)))
    }

    /// How far a position is from the finish, if the game's laws count in that way.
    pub fn distance(&self, id: Id) -> Option<u64> {
        let Solver::Heaps(heaps) = self.0 else { return None };
        Some(heaps.rules.mirror(id as u64))
    }

    pub fn frontier(&self) -> Option<Frontier<'a>> {
        let Solver::Duel(duel) = self.0 else { return None };
        let rules = &duel.rules;
        Some(Frontier {
            least_columns: rules.a.min(rules.b / rules.multiplier.saturating_add(1)),
            edges: Box::new(duel.edge().map(|beaten| (beaten < rules.b).then_some(beaten))),
        })
    }

    /// Whether play can reach positions that were not explored.
    pub fn is_cut_off(&self) -> bool {
        matches!(self.0, Solver::Plain(plain) if plain.is_cut_off())
    }

    /// Whether any position's outcome is unknown.
    pub fn has_unknowns(&self) -> bool {
        matches!(self.0, Solver::Plain(plain) if plain.count(Outcome::Unknown) > 0)
    }
}

fn repeat(heaps: &Heaps, block: Block, cycle: Cycle) -> Law {
    let target = heaps.is_race().then_some(heaps.rules.size);
    Law::Repeat(Box::new(Repeat { rules: heaps.rules.clone(), block, cycle, target }))
}
