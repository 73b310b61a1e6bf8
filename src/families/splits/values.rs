//! The Grundy values of single heaps, worked out as far as they are asked for, or until a period is proved.

use super::code::Code;
use super::period::{OctalPeriod, Repeat};
use super::sparse::Sparse;
use crate::base::{Progress, Result, bail, grouped};
use crate::sequence::description::Zero;
use crate::sequence::form::Form;
use crate::sequence::guess::guess;
use crate::sequence::proofs::{Claim, PatternCertificate, Setting};
use crate::sequence::{Pattern, Sequence};
use std::sync::Arc;

/// No limit lets more be computed.
pub(super) const MOST_HEAPS: u64 = 2_000_000_000;
/// The most moves from one heap that a function or a text may list.
pub(super) const MOST_MOVES: usize = 5_000_000;
/// A guess looks at so many values, and is then held against the rest.
const MOST_GUESSED_FROM: usize = 50_000;
/// What a listed move costs, in the fast method's units of work.
const A_LISTED_MOVE: u64 = 200;
/// Listed moves can prove nothing, so a pattern is sought only this far, unless the start or a limit is further.
const LISTED_FOR_A_PATTERN: u64 = 1000;

/// Each move's heaps, all smaller than the one that was given.
pub(super) type Lister = Arc<dyn Fn(u64) -> Result<Vec<Vec<u64>>> + Send + Sync>;

#[derive(Clone)]
pub(super) enum Moves {
    Octal(Code),
    Listed(Lister),
}

/// How far values may be worked out.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub largest_heap: u64,
    pub work: u64,
}

impl Allowance {
    /// Some seconds.
    pub const USUAL: Self = Self { largest_heap: 25_000_000, work: 8_000_000_000 };
    /// A report is read at once.
    pub const BRIEF: Self = Self { largest_heap: 1_000_000, work: 250_000_000 };

    pub fn up_to(largest_heap: u64) -> Self {
        Self { largest_heap: largest_heap.min(MOST_HEAPS), work: u64::MAX }
    }
}

enum Store {
    Octal { code: Code, sparse: Box<Sparse>, repeat: Option<Repeat>, next_look: usize },
    Listed { lister: Lister, values: Vec<u64>, work: u64 },
}

pub(super) struct Values {
    store: Store,
    allowance: Allowance,
}

impl Values {
    pub fn new(moves: &Moves, allowance: Allowance) -> Self {
        let store = match moves.clone() {
            Moves::Octal(code) => {
                Store::Octal { sparse: Box::new(Sparse::new(&code)), code, repeat: None, next_look: 8 }
            }
            Moves::Listed(lister) => Store::Listed { lister, values: vec![0], work: 0 },
        };
        Self { store, allowance }
    }

    /// How many have been computed.
    pub fn len(&self) -> usize {
        match &self.store {
            Store::Octal { sparse, .. } => sparse.values.len(),
            Store::Listed { values, .. } => values.len(),
        }
    }

    pub fn repeat(&self) -> Option<Repeat> {
        if let Store::Octal { repeat, .. } = self.store { repeat } else { None }
    }

    /// The heap must have been [reached](Self::reach).
    #[inline]
    pub fn of(&self, heap: u64) -> u64 {
        match &self.store {
            Store::Octal { sparse, repeat, .. } => {
                sparse.values[repeat.map_or(heap as usize, |repeat| repeat.fold(heap))].into()
            }
            Store::Listed { values, .. } => values[heap as usize],
        }
    }

    fn knows(&self, heap: u64) -> bool {
        heap < self.len() as u64 || self.repeat().is_some()
    }

    /// Makes the value of every heap up to this one known.
    pub fn reach(&mut self, heap: u64) -> Result<()> {
        let is_hopeless = matches!(self.store, Store::Listed { .. }) && heap > self.allowance.largest_heap;
        if !is_hopeless {
            self.go_towards(heap)?;
        }
        let (heap_in_words, last) = (grouped(heap), grouped(self.len() - 1));
        match self.store {
            _ if self.knows(heap) => Ok(()),
            Store::Octal { .. } => bail!(
                "A heap of {heap_in_words} is out of reach, as the heaps up to {last} prove no period; use a smaller one, or look further with .limit(n)."
            ),
            Store::Listed { .. } => bail!(
                "A heap of {heap_in_words} is out of reach, as only an octal game can have a proved period; use a smaller one, or allow the work with .limit({heap})."
            ),
        }
    }

    fn go_towards(&mut self, heap: u64) -> Result<()> {
        let Allowance { largest_heap, work: most_work } = self.allowance;
        let count = heap.min(largest_heap) as usize + 1;
        let mut progress = Progress::new("heaps valued");
        match &mut self.store {
            Store::Octal { code, sparse, repeat, next_look } => {
                while repeat.is_none() && sparse.values.len() < count && sparse.work < most_work {
                    let end = count.min(*next_look);
                    sparse.values.reserve_exact(end - sparse.values.len());
                    while sparse.values.len() < end && sparse.work < most_work {
                        progress.count(sparse.values.len());
                        if sparse.advance().is_err() {
                            sparse.work = u64::MAX;
                        }
                    }
                    let computed = sparse.values.len();
                    if computed == *next_look || computed as u64 > largest_heap {
                        match Repeat::seek(&sparse.values, code) {
                            Ok(found) => *repeat = Some(found),
                            Err(needed) => *next_look = needed.min(computed + computed / 4 + 8),
                        }
                    }
                }
            }
            Store::Listed { lister, values, work } => {
                while values.len() < count && *work < most_work {
                    progress.report(values.len() as u64);
                    let moves = lister(values.len() as u64)?;
                    *work += (moves.len() as u64 + 1) * A_LISTED_MOVE;
                    let mut is_reached = vec![false; moves.len() + 1];
                    for heaps in &moves {
                        let value = heaps.iter().fold(0, |total, &heap| total ^ values[heap as usize]);
                        if value < moves.len() as u64 {
                            is_reached[value as usize] = true;
                        }
                    }
                    values.push(is_reached.iter().take_while(|&&is_reached| is_reached).count() as u64);
                }
            }
        }
        Ok(())
    }

    /// Of the values, or of only who wins: proved if a period is found within the allowance, and otherwise observed.
    pub fn pattern(&mut self, of_outcomes: bool) -> Result<Pattern> {
        let goes_far = matches!(self.store, Store::Octal { .. }) || self.allowance.work == u64::MAX;
        self.go_towards(if goes_far { u64::MAX } else { LISTED_FOR_A_PATTERN })?;
        if let Store::Octal { code, sparse, repeat: Some(repeat), .. } = &self.store {
            let (preperiod, period) = (repeat.start as u32, repeat.length as u32);
            let certificate =
                OctalPeriod { code: code.to_string(), preperiod, period, outcomes: of_outcomes };
            let proof = certificate.borne_out_by(&sparse.values)?;
            return Ok(Pattern::borne_out(
                Claim {
                    certificate: PatternCertificate::GuyAndSmith(certificate),
                    setting: Setting::default(),
                },
                proof,
            ));
        }
        let term = |heap: usize| if of_outcomes { self.of(heap as u64).min(1) } else { self.of(heap as u64) };
        let mut sequence = Sequence::new(0, (0..self.len().min(MOST_GUESSED_FROM)).map(term));
        let holds = |form: &Form| {
            let mut later = sequence.terms.len()..self.len();
            later.all(|heap| form.term(&sequence, heap as u64) == Some(term(heap).into()))
        };
        let form = guess(&sequence).filter(holds);
        let last = grouped(self.len() - 1);
        sequence.caveat = Some(match self.store {
            Store::Octal { .. } => {
                format!("The heaps up to {last} were computed, and prove no period; .limit(n) looks further.")
            }
            Store::Listed { .. } => {
                format!("The heaps up to {last} were computed. Only an octal game can have a proved period.")
            }
        });
        Ok(Pattern::observed(sequence, of_outcomes.then_some(Zero::Lost), form))
    }
}
