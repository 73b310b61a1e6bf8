//! Deterministic automata that read numbers side by side, most significant digits first.

use crate::base::{Exhausted, Limited, Work};
use crate::language::numeration::Numeration;
use crate::language::term::Letter;
use foldhash::{HashMap, HashMapExt};
use std::hash::Hash;

const MOST_COLUMNS: usize = 1 << 16;
const MOST_ARROWS: usize = 1 << 24;
const MOST_STATES: usize = 1 << 19;
/// The steps that it takes to look up or store a state.
const LOOK_UP: usize = 4;

/// A set of values for some letters. A column has a digit for each letter, and is numbered with
/// the first letter's digit as its least significant.
///
/// Every automaton that leaves this folder accepts only valid digit strings, and ignores leading
/// zeros. State 0 is the start.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Automaton {
    pub numeration: Numeration,
    /// In ascending order.
    pub letters: Vec<Letter>,
    /// How many different columns there are.
    pub width: usize,
    /// A row for each state, with the next state for each column.
    pub arrows: Vec<u32>,
    pub accepting: Vec<bool>,
}

/// How many different columns of `count` digits there are.
pub(crate) fn width(numeration: Numeration, count: usize) -> Limited<usize> {
    numeration.radix().checked_pow(count as u32).filter(|&width| width <= MOST_COLUMNS).ok_or(Exhausted)
}

/// The digits of every column, in order.
pub(crate) fn all_columns(numeration: Numeration, count: usize) -> Limited<Vec<Vec<usize>>> {
    let radix = numeration.radix();
    let digits = |column: usize| (0..count).map(|index| column / radix.pow(index as u32) % radix).collect();
    Ok((0..width(numeration, count)?).map(digits).collect())
}

/// Numbers states in the order in which they are met.
pub(super) struct States<S> {
    pub list: Vec<S>,
    numbers: HashMap<S, u32>,
}

impl<S: Clone + Eq + Hash> States<S> {
    pub fn new(start: S) -> Self {
        let mut states = Self { list: Vec::new(), numbers: HashMap::new() };
        states.number(&start);
        states
    }

    pub fn number(&mut self, state: &S) -> u32 {
        if let Some(&number) = self.numbers.get(state) {
            return number;
        }
        let number = self.list.len() as u32;
        self.numbers.insert(state.clone(), number);
        self.list.push(state.clone());
        number
    }

    /// The state whose row comes next, if any is left and there is room for it.
    pub fn unfinished(&self, automaton: &Automaton) -> Limited<Option<S>> {
        if automaton.arrows.len() > MOST_ARROWS || self.list.len() > MOST_STATES {
            return Err(Exhausted);
        }
        Ok(self.list.get(automaton.len()).cloned())
    }
}

impl Automaton {
    /// An automaton with no states yet.
    pub fn blank(numeration: Numeration, letters: &[Letter]) -> Limited<Self> {
        let width = width(numeration, letters.len())?;
        Ok(Self { numeration, letters: letters.to_vec(), width, arrows: Vec::new(), accepting: Vec::new() })
    }

    /// The automaton of a machine whose states are any values. `step` is given a column's number.
    /// The result may accept digit strings that are not valid.
    pub(super) fn explored<S: Clone + Eq + Hash>(
        mut self,
        start: S,
        step: impl Fn(&S, usize) -> S,
        accepts: impl Fn(&S) -> bool,
        work: &mut Work,
    ) -> Limited<Self> {
        let mut states = States::new(start);
        while let Some(state) = states.unfinished(&self)? {
            work.spend(LOOK_UP * (self.width + 4))?;
            self.accepting.push(accepts(&state));
            for column in 0..self.width {
                self.arrows.push(states.number(&step(&state, column)));
            }
        }
        Ok(self)
    }

    /// Every value of the letters: all valid digit strings.
    pub fn everything(numeration: Numeration, letters: &[Letter], work: &mut Work) -> Limited<Self> {
        let columns = all_columns(numeration, letters.len())?;
        let marked = |digits: &[usize], test: &dyn Fn(usize) -> bool| {
            digits.iter().fold(0_u32, |marks, &digit| 2 * marks + u32::from(test(digit)))
        };
        let nonzero = Vec::from_iter(columns.iter().map(|digits| marked(digits, &|digit| digit > 0)));
        let forcing = Vec::from_iter(
            columns.iter().map(|digits| marked(digits, &|digit| numeration.forces_zero(digit))),
        );
        // A state marks the letters whose next digit must be 0.
        let step = |state: &Option<u32>, column: usize| {
            (state.as_ref()? & nonzero[column] == 0).then_some(forcing[column])
        };
        let accepts =
            |state: &Option<u32>| state.is_some_and(|forced| forced == 0 || numeration.may_end_forcing());
        Self::blank(numeration, letters)?.explored(Some(0), step, accepts, work)
    }

    pub fn len(&self) -> usize {
        self.accepting.len()
    }

    pub fn row(&self, state: usize) -> &[u32] {
        &self.arrows[state * self.width..][..self.width]
    }

    /// The state that accepts nothing. A minimal automaton has at most one.
    pub fn dead(&self) -> Option<u32> {
        let is_dead = |&state: &usize| {
            !self.accepting[state] && self.row(state).iter().all(|&next| next as usize == state)
        };
        (0..self.len()).find(is_dead).map(|state| state as u32)
    }

    /// How many states there are, without the one that accepts nothing.
    pub fn live_states(&self) -> usize {
        self.len() - usize::from(self.dead().is_some())
    }

    pub fn is_empty(&self) -> bool {
        !self.accepting.contains(&true)
    }

    /// Whether the set holds these values, one for each letter in order.
    pub fn accepts(&self, values: &[i128]) -> bool {
        let radix = self.numeration.radix();
        let mut state = 0;
        for digits in self.numeration.columns(values).chunks(values.len()) {
            let column = digits.iter().rev().fold(0, |column, digit| column * radix + digit);
            state = self.row(state)[column] as usize;
        }
        self.accepting[state]
    }

    /// The values that these columns spell, one for each letter, unless one is too large.
    pub fn values(&self, columns: &[usize]) -> Option<Vec<i128>> {
        let radix = self.numeration.radix();
        let value = |index: usize| {
            let digits =
                Vec::from_iter(columns.iter().map(|column| column / radix.pow(index as u32) % radix));
            self.numeration.value(&digits)
        };
        (0..self.letters.len()).map(value).collect()
    }

    /// For each accepting state, the columns of a shortest way to it; the shortest first.
    pub fn shortest_ways(&self) -> impl Iterator<Item = Vec<usize>> {
        let mut came_from = vec![None; self.len()];
        let mut queue = vec![0];
        let mut done = 0;
        while let Some(&state) = queue.get(done) {
            done += 1;
            for (column, &next) in self.row(state).iter().enumerate() {
                if next != 0 && came_from[next as usize].is_none() {
                    came_from[next as usize] = Some((state, column));
                    queue.push(next as usize);
                }
            }
        }
        queue.into_iter().filter(|&state| self.accepting[state]).map(move |state| {
            let backwards = std::iter::successors(came_from[state], |&(earlier, _)| came_from[earlier]);
            let mut columns = Vec::from_iter(backwards.map(|(_, column)| column));
            columns.reverse();
            columns
        })
    }

    /// A member with as few digits as any, if there is one and its numbers are below 2^80.
    pub fn example(&self) -> Option<Vec<i128>> {
        let values = self.values(&self.shortest_ways().next()?)?;
        values.iter().all(|&value| value < 1 << 80).then_some(values)
    }
}
