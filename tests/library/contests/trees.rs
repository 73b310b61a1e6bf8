//! Seeded random trees with many ties, as plain data. The live tests use them too.

use backsolve::prelude::*;
use fastrand::Rng;

#[derive(Clone)]
pub enum Tree {
    End(Vec<i32>),
    /// A player, the number of this decision, and the branches.
    Choice(usize, usize, Vec<Tree>),
    Chance(Vec<(u32, Tree)>),
}

impl Tree {
    /// `forks` gains each decision's player and count of branches, in the order of the tree.
    pub fn random(random: &mut Rng, players: usize, depth: u32, forks: &mut Vec<(usize, usize)>) -> Self {
        let count = random.usize(2..=3);
        let is_full = forks.iter().map(|fork| fork.1).product::<usize>() > 200;
        match random.usize(..6) {
            kind if depth == 0 || is_full || (kind == 0 && !forks.is_empty()) => {
                Self::End((0..players).map(|_| random.i32(0..3)).collect())
            }
            1 => Self::Chance(
                (0..count)
                    .map(|_| (random.u32(1..=3), Self::random(random, players, depth - 1, forks)))
                    .collect(),
            ),
            _ => {
                let (player, number) = (random.usize(..players), forks.len());
                forks.push((player, count));
                Self::Choice(
                    player,
                    number,
                    (0..count).map(|_| Self::random(random, players, depth - 1, forks)).collect(),
                )
            }
        }
    }

    pub fn next(&self) -> Next<()> {
        match self {
            Self::End(amounts) => pay(amounts),
            Self::Choice(player, _, branches) => choose(*player, branches.iter().map(Self::next).enumerate()),
            Self::Chance(outcomes) => chance(outcomes.iter().map(|(weight, tree)| (*weight, tree.next()))),
        }
    }
}
