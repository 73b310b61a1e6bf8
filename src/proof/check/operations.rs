//! "And", "or", "there is" and renaming, on automata. Every result is minimal.
//!
//! Two automata run side by side as one whose states are pairs, which gives "and" and "or". To say that
//! some value exists, a letter is hidden, and the new states are the sets of old ones that it could have
//! led to. States that no input tells apart are then merged, so equal sets have equal automata.

use super::automaton::{Automaton, States};
use crate::base::{Limited, Work};
use crate::language::term::Letter;
use foldhash::{HashMap, HashMapExt};

/// For each column over `letters`, the column over `wanted` that has the same digits.
fn restriction(whole: &Automaton, wanted: &[Letter]) -> Vec<usize> {
    let radix = whole.numeration.radix();
    let mut columns = vec![0];
    for letter in &whole.letters {
        let places = wanted.iter().enumerate().filter(|(_, own)| *own == letter);
        let weight: usize = places.map(|(index, _)| radix.pow(index as u32)).sum();
        columns =
            (0..radix).flat_map(|digit| columns.iter().map(move |column| column + digit * weight)).collect();
    }
    columns
}

fn sorted(letters: impl IntoIterator<Item = Letter>) -> Vec<Letter> {
    Vec::from_iter(std::collections::BTreeSet::from_iter(letters))
}

impl Automaton {
    /// The product construction. `keep` must be false when neither accepts, and the result accepts
    /// only valid strings if `keep` needs, for each letter, some automaton that reads it.
    fn product(&self, other: &Self, keep: fn(bool, bool) -> bool, work: &mut Work) -> Limited<Self> {
        const DEAD: (u32, u32) = (u32::MAX, u32::MAX);
        let mut result = Self::blank(self.numeration, &sorted([&self.letters[..], &other.letters].concat()))?;
        let own_columns = restriction(&result, &self.letters);
        let other_columns = restriction(&result, &other.letters);
        let own_veto = self.dead().filter(|_| !keep(false, true));
        let other_veto = other.dead().filter(|_| !keep(true, false));
        let mut states = States::new((0, 0));
        let mut dead = None;
        while let Some(state) = states.unfinished(&result)? {
            if state == DEAD {
                result.arrows.extend(std::iter::repeat_n(result.len() as u32, result.width));
                result.accepting.push(false);
                continue;
            }
            let own_row = self.row(state.0 as usize);
            let other_row = other.row(state.1 as usize);
            let mut steps = result.width + 16;
            for column in 0..result.width {
                let next = (own_row[own_columns[column]], other_row[other_columns[column]]);
                if Some(next.0) == own_veto || Some(next.1) == other_veto {
                    result.arrows.push(*dead.get_or_insert_with(|| states.number(&DEAD)));
                } else {
                    steps += 3;
                    result.arrows.push(states.number(&next));
                }
            }
            result.accepting.push(keep(self.accepting[state.0 as usize], other.accepting[state.1 as usize]));
            work.spend(steps)?;
        }
        result.minimal(work)
    }

    pub fn and(&self, other: &Self, work: &mut Work) -> Limited<Self> {
        self.product(other, |first, second| first && second, work)
    }

    /// The product over the letters of both.
    fn either(&self, other: &Self, keep: fn(bool, bool) -> bool, work: &mut Work) -> Limited<Self> {
        self.widened(&other.letters, work)?.product(&other.widened(&self.letters, work)?, keep, work)
    }

    pub fn or(&self, other: &Self, work: &mut Work) -> Limited<Self> {
        self.either(other, |first, second| first || second, work)
    }

    pub fn without(&self, other: &Self, work: &mut Work) -> Limited<Self> {
        self.widened(&other.letters, work)?.product(other, |first, second| first && !second, work)
    }

    /// What is in just one of the two sets.
    pub fn differences(&self, other: &Self, work: &mut Work) -> Limited<Self> {
        self.either(other, |first, second| first != second, work)
    }

    /// The same set, with these letters too, which may have any value.
    pub fn widened(&self, letters: &[Letter], work: &mut Work) -> Limited<Self> {
        let new = sorted(letters.iter().copied().filter(|letter| !self.letters.contains(letter)));
        if new.is_empty() {
            return Ok(self.clone());
        }
        self.and(&Self::everything(self.numeration, &new, work)?, work)
    }

    /// The same set, with each letter called by another. Two may be given the same name.
    pub fn renamed(&self, rename: impl Fn(Letter) -> Letter, work: &mut Work) -> Limited<Self> {
        let names = Vec::from_iter(self.letters.iter().map(|&letter| rename(letter)));
        let mut result = Self::blank(self.numeration, &sorted(names.clone()))?;
        let columns = restriction(&result, &names);
        for state in 0..self.len() {
            result.arrows.extend(columns.iter().map(|&column| self.row(state)[column]));
        }
        result.accepting.clone_from(&self.accepting);
        result.minimal(work)
    }

    /// "There are values of the other letters such that", by the subset construction.
    pub fn keeping(&self, is_kept: impl Fn(Letter) -> bool, work: &mut Work) -> Limited<Self> {
        let kept = Vec::from_iter(self.letters.iter().copied().filter(|&letter| is_kept(letter)));
        if kept == self.letters {
            return Ok(self.clone());
        }
        let mut result = Self::blank(self.numeration, &kept)?;
        let choices = self.choices(&restriction(self, &kept));
        work.spend(self.arrows.len())?;

        // The dropped numbers may be the longer, so any of their digits may come before the first column.
        let mut start = vec![0];
        let mut is_in_start = vec![false; self.len()];
        is_in_start[0] = true;
        let mut done = 0;
        while let Some(&state) = start.get(done) {
            done += 1;
            for &(column, next) in &choices[state as usize] {
                if column == 0 && !std::mem::replace(&mut is_in_start[next as usize], true) {
                    start.push(next);
                }
            }
        }
        start.sort_unstable();

        let mut states = States::new(start);
        let mut targets = vec![Vec::new(); result.width];
        while let Some(subset) = states.unfinished(&result)? {
            result.accepting.push(subset.iter().any(|&state| self.accepting[state as usize]));
            for &state in &subset {
                work.spend(2 * choices[state as usize].len() + 2)?;
                for &(column, next) in &choices[state as usize] {
                    targets[column].push(next);
                }
            }
            work.spend(4 * result.width + 32)?;
            for target in &mut targets {
                target.sort_unstable();
                target.dedup();
                result.arrows.push(states.number(target));
                target.clear();
            }
        }
        result.minimal(work)
    }

    /// For each state, its arrows to states that are not dead, with their columns translated.
    fn choices(&self, columns: &[usize]) -> Vec<Vec<(usize, u32)>> {
        let dead = self.dead();
        let of_state = |state| {
            let arrows = columns.iter().copied().zip(self.row(state).iter().copied());
            let mut live = Vec::from_iter(arrows.filter(|&(_, next)| Some(next) != dead));
            live.sort_unstable();
            live.dedup();
            live
        };
        (0..self.len()).map(of_state).collect()
    }

    /// The least automaton for the same strings, by Moore's refinement. States are numbered as a
    /// breadth-first search meets them, so equal sets have equal automata.
    pub fn minimal(&self, work: &mut Work) -> Limited<Self> {
        let mut classes = Vec::from_iter(self.accepting.iter().map(|&accepting| u32::from(accepting)));
        let mut count = 0;
        let mut signature = Vec::new();
        loop {
            work.spend(self.arrows.len() / 2 + 8 * self.len())?;
            let mut known: HashMap<Vec<u32>, u32> = HashMap::with_capacity(count);
            let mut finer = Vec::with_capacity(self.len());
            for state in 0..self.len() {
                signature.clear();
                signature.push(classes[state]);
                signature.extend(self.row(state).iter().map(|&next| classes[next as usize]));
                let fresh = known.len() as u32;
                finer.push(known.get(&signature).copied().unwrap_or_else(|| {
                    known.insert(signature.clone(), fresh);
                    fresh
                }));
            }
            classes = finer;
            if known.len() == count {
                return self.merged(&classes);
            }
            count = known.len();
        }
    }

    /// The automaton with one state for each class that can be reached.
    fn merged(&self, classes: &[u32]) -> Limited<Self> {
        let mut result = Self::blank(self.numeration, &self.letters)?;
        let mut numbers = vec![None; self.len()];
        numbers[classes[0] as usize] = Some(0);
        let mut members = vec![0];
        while let Some(&member) = members.get(result.len()) {
            result.accepting.push(self.accepting[member]);
            for &next in self.row(member) {
                result.arrows.push(*numbers[classes[next as usize] as usize].get_or_insert_with(|| {
                    members.push(next as usize);
                    members.len() as u32 - 1
                }));
            }
        }
        Ok(result)
    }
}
