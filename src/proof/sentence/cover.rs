//! Joining phrases with "and" and "or": sequential covering, with a beam search for each clause (as in FOIL).
//!
//! Phrases are added to a clause until it holds at no won sample, and clauses are added until every lost
//! sample is covered. That only fits the samples; the formula is then checked against the automaton.

use super::cost::{OR, cost};
use super::phrases::{Phrase, SampleSet, common};
use crate::base::{Limited, Work};
use crate::language::condition::{Condition, Order};
use crate::language::term::Term;

const BEAM: usize = 12;
const MOST_PHRASES: usize = 4;
const MOST_CLAUSES: usize = 6;

/// The words of a set of samples that are not 0, each with its index.
type Sparse = Vec<(usize, u64)>;

fn sparse(bits: &[u64]) -> Sparse {
    bits.iter().copied().enumerate().filter(|&(_, word)| word != 0).collect()
}

fn count_in(samples: &Sparse, holds: &[u64]) -> u32 {
    let mut count = 0;
    for &(index, word) in samples {
        count += (word & holds[index]).count_ones();
    }
    count
}

/// Some phrases joined by "and".
#[derive(Clone)]
struct Conjunction {
    phrases: Vec<usize>,
    cost: u32,
    holds: SampleSet,
}

/// A clause that could be made by adding a phrase to one in the beam.
struct Extension {
    parent: usize,
    phrase: usize,
    cost: u32,
    wanted: u32,
    unwanted: u32,
}

/// The task of finding a formula that holds at all the `wanted` samples, and at no `unwanted` one.
pub(super) struct Cover<'a> {
    pub phrases: &'a [Phrase],
    pub wanted: &'a [u64],
    pub unwanted: &'a [u64],
    /// A clause's worth is the samples that it covers, over its cost plus this.
    pub overhead: u32,
}

impl Cover<'_> {
    /// A formula that costs less than `limit`.
    pub fn formula(&self, limit: u32, work: &mut Work) -> Limited<Option<Condition>> {
        let mut uncovered = self.wanted.to_vec();
        let mut clauses: Vec<Conjunction> = Vec::new();
        let mut spent = 0;
        while uncovered.iter().any(|&word| word != 0) {
            if clauses.len() == MOST_CLAUSES {
                return Ok(None);
            }
            let Some(clause) = self.clause(&uncovered, limit.saturating_sub(spent), work)? else {
                return Ok(None);
            };
            uncovered.iter_mut().zip(&clause.holds).for_each(|(word, holds)| *word &= !holds);
            spent += clause.cost + OR;
            clauses.push(clause);
        }
        for index in (0..clauses.len()).rev() {
            let others = |word: usize| {
                clauses
                    .iter()
                    .enumerate()
                    .filter(|(other, _)| *other != index)
                    .fold(0, |all, (_, clause)| all | clause.holds[word])
            };
            if self.wanted.iter().enumerate().all(|(word, wanted)| wanted & !others(word) == 0) {
                clauses.remove(index);
            }
        }
        let formula =
            Condition::any(gathered(clauses.iter().map(|clause| self.condition(clause)), Order::Equal));
        Ok(Some(formula).filter(|formula| cost(formula) < limit))
    }

    fn condition(&self, clause: &Conjunction) -> Condition {
        let mut phrases =
            Vec::from_iter(clause.phrases.iter().map(|&index| self.phrases[index].condition.clone()));
        // What is said first is the pattern, and then its bounds and exceptions.
        phrases.sort_by_key(|phrase| match phrase {
            Condition::Compare(term, Order::Equal) => (0, term.functions().count() == 0, first_letter(term)),
            Condition::Compare(term, order) => {
                (1 + usize::from(*order == Order::Unequal), false, first_letter(term))
            }
            _ => (0, false, 0),
        });
        Condition::all(gathered(phrases.into_iter(), Order::Unequal))
    }

    /// The clause of the greatest worth that holds at no unwanted sample, and costs less than `limit`.
    fn clause(&self, uncovered: &[u64], limit: u32, work: &mut Work) -> Limited<Option<Conjunction>> {
        let all_wanted = common(uncovered, uncovered);
        let all_unwanted = common(self.unwanted, self.unwanted);
        let share = |wanted: u32, unwanted: u32| u64::from(wanted) * 1_000_000 / u64::from(wanted + unwanted);
        let at_first = share(all_wanted, all_unwanted);
        // To finish saves a whole clause, however few samples that would cover.
        let worth = |wanted: u32, cost: u32| {
            u64::from(wanted) * if wanted == all_wanted { 1_500_000 } else { 1_000_000 }
                / u64::from(cost + self.overhead)
        };
        let mut best: Option<Conjunction> = None;
        let mut best_worth = 0;
        let mut beam =
            vec![Conjunction { phrases: Vec::new(), cost: 0, holds: vec![u64::MAX; uncovered.len()] }];
        for _ in 0..MOST_PHRASES {
            let mut candidates = Vec::new();
            for (parent, clause) in beam.iter().enumerate() {
                let within = |samples: &[u64]| {
                    sparse(&Vec::from_iter(
                        samples.iter().zip(&clause.holds).map(|(word, holds)| word & holds),
                    ))
                };
                let wanted_here = within(uncovered);
                let unwanted_here = within(self.unwanted);
                let unwanted_before = count_in(&unwanted_here, &clause.holds);
                let mut steps = self.phrases.len();
                for (index, phrase) in self.phrases.iter().enumerate() {
                    let cost = clause.cost + phrase.cost;
                    if cost >= limit {
                        continue;
                    }
                    steps += wanted_here.len() / 2 + 2;
                    let wanted = count_in(&wanted_here, &phrase.holds);
                    if worth(wanted, cost) <= best_worth {
                        continue;
                    }
                    steps += unwanted_here.len() / 2 + 4;
                    let unwanted = count_in(&unwanted_here, &phrase.holds);
                    let candidate = Extension { parent, phrase: index, cost, wanted, unwanted };
                    if unwanted == 0 {
                        let Some(whole) = self.extended(&beam, &candidate) else { continue };
                        best = Some(whole);
                        best_worth = worth(wanted, cost);
                    } else if unwanted < unwanted_before {
                        candidates.push(candidate);
                    }
                }
                work.spend(steps)?;
            }
            let promise = |candidate: &Extension| {
                let gain = (share(candidate.wanted, candidate.unwanted).saturating_sub(at_first) * 1_000_000)
                    .isqrt();
                gain * u64::from(candidate.wanted) * 100 / u64::from(candidate.cost + 30)
            };
            candidates.retain(|candidate| worth(candidate.wanted, candidate.cost + 11) > best_worth);
            work.spend(8 * candidates.len())?;
            candidates.sort_by_cached_key(|candidate| std::cmp::Reverse(promise(candidate)));
            let mut tallies = foldhash::HashSet::default();
            let distinct =
                candidates.iter().filter(|candidate| tallies.insert((candidate.wanted, candidate.unwanted)));
            beam = distinct.filter_map(|candidate| self.extended(&beam, candidate)).take(BEAM).collect();
        }
        Ok(best)
    }

    /// `None` if no one numeration would serve the whole clause.
    fn extended(&self, beam: &[Conjunction], candidate: &Extension) -> Option<Conjunction> {
        let parent = &beam[candidate.parent];
        let phrases = [&parent.phrases[..], &[candidate.phrase]].concat();
        let needed = phrases.iter().flat_map(|&index| self.phrases[index].condition.numerations());
        if std::collections::BTreeSet::from_iter(needed).len() > 1 {
            return None;
        }
        let holds = parent
            .holds
            .iter()
            .zip(&self.phrases[candidate.phrase].holds)
            .map(|(old, new)| old & new)
            .collect();
        Some(Conjunction { phrases, cost: candidate.cost, holds })
    }
}

fn first_letter(term: &Term) -> usize {
    let mut letters = Vec::new();
    term.walk(&mut |inner| letters.extend(inner.letters()));
    letters.into_iter().min().unwrap_or(0)
}

/// The conditions, with "n = 1" and "n = 4" made into one set; or likewise with ≠, if that is `order`.
fn gathered(conditions: impl Iterator<Item = Condition>, order: Order) -> Vec<Condition> {
    let mut others = Vec::new();
    let mut sets: Vec<(usize, Term, Vec<i128>)> = Vec::new();
    for condition in conditions {
        if let Condition::Compare(term, own) = &condition
            && *own == order
        {
            let bare = term.shifted(-term.constant);
            if let Some((.., members)) = sets.iter_mut().find(|(_, known, _)| *known == bare) {
                members.push(-term.constant);
                continue;
            }
            sets.push((others.len(), bare, vec![-term.constant]));
        }
        others.push(condition);
    }
    for (index, term, members) in sets {
        let among = Condition::among(term, members);
        others[index] = if order == Order::Equal { among } else { among.negated() };
    }
    others
}
