//! The positions to which a formula is fitted, and the periods that can be seen among them.

use super::hints::Hints;
use crate::language::rulebook::widened;
use crate::proof::members::Dice;
use crate::proof::table::{box_of, each_position};
use foldhash::HashSet;
use std::collections::BTreeMap;

const SMALL_POSITIONS: u64 = 600;
const MOST_SMALL_POSITIONS: u64 = 6000;
const MOST_MODULI: usize = 7;

/// Whether a position is lost, if it is allowed and that is known.
pub(super) type Oracle<'a> = &'a dyn Fn(&[i128]) -> Option<bool>;

#[derive(Clone, Default)]
pub(super) struct Samples {
    pub lost: Vec<Vec<i128>>,
    pub won: Vec<Vec<i128>>,
    seen: HashSet<Vec<i128>>,
}

impl Samples {
    /// The small positions, the `scattered` ones with their neighbours, and some near the rules' constants.
    pub fn gather(oracle: Oracle, scattered: &[Vec<i128>], hints: &Hints, periods: &Periods) -> Self {
        let mut samples = Self::default();
        let longest = periods.moduli.iter().copied().max().unwrap_or(0) as u64;
        let narrow: u64 =
            hints.ceilings.iter().filter(|&&ceiling| ceiling < 16).map(|ceiling| ceiling + 1).product();
        let cells = (4 * longest * narrow).clamp(SMALL_POSITIONS, MOST_SMALL_POSITIONS);
        let _ = each_position::<()>(&box_of(&hints.ceilings, cells).1, |position| {
            samples.add(widened(position), oracle);
            Ok(())
        });
        let dice = &mut Dice::default();
        for position in scattered {
            let mut neighbour = position.clone();
            neighbour[dice.below(hints.size() as u64) as usize] +=
                [-2, -1, -1, 1, 1, 2][dice.below(6) as usize];
            samples.add(position.clone(), oracle);
            samples.add(neighbour, oracle);
        }
        for &landmark in hints.landmarks().iter().filter(|&&landmark| landmark > 16) {
            for offset in -24..24 {
                let mut position = Vec::from_iter((0..hints.size()).map(|_| i128::from(dice.below(6))));
                position[dice.below(hints.size() as u64) as usize] = landmark + offset;
                samples.add(position, oracle);
            }
        }
        samples
    }

    pub fn add(&mut self, position: Vec<i128>, oracle: Oracle) {
        if position.iter().any(|&number| number < 0) || !self.seen.insert(position.clone()) {
            return;
        }
        match oracle(&position) {
            Some(true) => self.lost.push(position),
            Some(false) => self.won.push(position),
            None => {}
        }
    }

    pub fn len(&self) -> usize {
        self.lost.len() + self.won.len()
    }

    /// The lost positions, and then the won.
    pub fn all(&self) -> impl Iterator<Item = &Vec<i128>> {
        self.lost.iter().chain(&self.won)
    }

    /// Those that pass, to be fitted but not added to.
    pub fn filtered(&self, passes: impl Fn(&[i128]) -> bool) -> Self {
        let kept =
            |positions: &[Vec<i128>]| positions.iter().filter(|position| passes(position)).cloned().collect();
        Self { lost: kept(&self.lost), won: kept(&self.won), seen: HashSet::default() }
    }
}

pub(super) struct Periods {
    /// Numbers worth dividing by, in ascending order.
    pub moduli: Vec<i128>,
    /// For each number of a position, the period that is most often seen as it grows.
    pub along: Vec<Option<i128>>,
}

impl Periods {
    /// Looks along lines through `starts`: as one number grows, and as all do.
    pub fn seen(oracle: Oracle, starts: &[Vec<i128>], hints: &Hints) -> Self {
        let size = hints.size();
        let unbounded = hints.ceilings.iter().filter(|&&ceiling| ceiling > 64).count();
        let length = if unbounded <= 1 { 4608 } else { 1152 / unbounded.next_power_of_two() * 2 };
        let mut votes = BTreeMap::new();
        let mut along = Vec::new();
        for axis in 0..size + usize::from(size > 1) {
            let mut own_votes = BTreeMap::new();
            for start in starts {
                let at = |step: usize| {
                    let moved = start.iter().enumerate().map(|(index, number)| {
                        number + if axis == index || axis == size { step as i128 } else { 0 }
                    });
                    oracle(&Vec::from_iter(moved))
                };
                for (period, weight) in periods_of(&Vec::from_iter((0..length).map_while(at))) {
                    *votes.entry(period).or_insert(0) += weight;
                    *own_votes.entry(period).or_insert(0) += weight;
                }
            }
            along.push(own_votes.into_iter().max_by_key(|&(_, weight)| weight).map(|(period, _)| period));
        }
        along.truncate(size);

        let mut ranked = Vec::from_iter(votes);
        ranked.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight));
        let mut moduli = vec![2, 3, 4];
        moduli.extend(ranked.iter().map(|&(period, _)| period).take(MOST_MODULI - 3));
        moduli.extend(hints.divisors.iter().filter(|&&divisor| divisor <= 64).take(2));
        moduli.extend(
            hints.constants.iter().filter(|&&constant| constant <= 128).take(2).map(|constant| constant + 1),
        );
        moduli.sort_unstable();
        moduli.dedup();
        Self { moduli, along }
    }
}

/// The period, if any, of the later part of the line, of its first half, of its first quarter and
/// so on. Each comes with the length over which it was seen.
pub(crate) fn periods_of(line: &[bool]) -> Vec<(i128, usize)> {
    let ends = std::iter::successors(Some(line.len()), |end| Some(end / 2)).take_while(|&end| end >= 12);
    let period_up_to = |end: usize| {
        let tail = &line[end / 3..end];
        let period =
            (1..=tail.len() * 2 / 5).find(|&period| tail[period..] == tail[..tail.len() - period])?;
        (period > 1).then_some((period as i128, tail.len()))
    };
    ends.filter_map(period_up_to).collect()
}
