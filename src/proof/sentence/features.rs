//! The quantities that a sentence may speak of.

use super::hints::{Hints, coefficient_lists};
use super::samples::{Periods, Samples};
use crate::base::{Surd, gcd};
use crate::language::numeration::Numeration;
use crate::language::term::{Operation, Term};

pub(super) struct Features {
    pub letters: Vec<Term>,
    /// The letters, their total, their extremes, and sums and differences of two.
    pub plain: Vec<Term>,
    /// Other linear forms and extremes.
    pub other: Vec<Term>,
    /// Quantities that are worth comparing only with numbers near 0.
    pub balances: Vec<Term>,
}

fn pairs(terms: &[Term]) -> impl Iterator<Item = (&Term, &Term)> {
    terms
        .iter()
        .enumerate()
        .flat_map(move |(index, first)| terms[index + 1..].iter().map(move |second| (first, second)))
}

/// The form, or its negative if the form is never positive at the lost samples or at the won ones.
fn oriented(form: Term, samples: &Samples) -> Term {
    let is_one_sided = |positions: &[Vec<i128>]| {
        let signs = || positions.iter().map(|position| form.value(position));
        signs().all(|value| value <= 0) && signs().any(|value| value < 0)
    };
    if is_one_sided(&samples.won) || is_one_sided(&samples.lost) { form.times(-1) } else { form }
}

impl Features {
    pub fn new(samples: &Samples, hints: &Hints, periods: &Periods, numerations: &[Numeration]) -> Self {
        let size = hints.size();
        let letters = Vec::from_iter((0..size).map(Term::letter));
        let mut features = Self { plain: letters.clone(), letters, other: Vec::new(), balances: Vec::new() };
        if size > 1 {
            features.add_forms(samples, hints);
            features.add_remainders(periods);
        }
        for &numeration in numerations {
            features.add_lowest(numeration);
            match numeration {
                Numeration::BINARY if size > 1 => features.add_xors(periods),
                Numeration::Metallic(p) => features.add_floors(p),
                _ => {}
            }
        }
        features
    }

    fn add_forms(&mut self, samples: &Samples, hints: &Hints) {
        let letters = &self.letters;
        let size = letters.len();
        let [least, greatest] = [Operation::Min, Operation::Max].map(|function| function.of(letters.clone()));
        self.plain.extend([Term::linear(&vec![1; size]), greatest.clone(), least.clone()]);
        for (first, second) in pairs(letters) {
            self.plain.push(oriented(first.minus(second), samples));
            if size > 4 {
                continue;
            }
            self.plain.push(Operation::Abs.of([first.minus(second)]));
            if size > 2 {
                self.plain.push(first.plus_times(1, second));
                self.other.extend(
                    [Operation::Min, Operation::Max]
                        .map(|function| function.of([first.clone(), second.clone()])),
                );
            }
            for &multiple in hints.multiples.iter().chain(&hints.divisors).take(3) {
                self.other.extend([first.plus_times(-multiple, second), second.plus_times(-multiple, first)]);
            }
        }
        let most = match size {
            2 => 4,
            3 => 2,
            4 => 1,
            _ => 0,
        };
        for list in coefficient_lists(size, -most, most) {
            let is_reduced =
                list.iter().fold(0, |common, &coefficient| gcd(common as i128, coefficient)) == 1;
            let form = oriented(Term::linear(&list), samples);
            if is_reduced && list.iter().find(|&&first| first != 0) > Some(&0) && !self.plain.contains(&form)
            {
                self.other.push(form);
            }
        }
        for first in [0, 1].into_iter().filter(|_| size > 4) {
            self.other
                .push(Term::linear(&Vec::from_iter((0..size as i128).map(|index| (index + first) % 2))));
        }
        self.other.extend((1..=3).map(|multiple| greatest.plus_times(-multiple, &least)));
        if size == 3 {
            let total = Term::linear(&[1; 3]);
            self.other.extend([total.plus_times(-2, &greatest), total.minus(&greatest), total.minus(&least)]);
        }
    }

    /// Each number's remainder by its own period, where it has one.
    fn reduced(&self, periods: &Periods) -> Vec<Term> {
        let reduce = |(letter, period): (&Term, &Option<i128>)| match period {
            Some(period) => Operation::Remainder(*period).of([letter.clone()]),
            None => letter.clone(),
        };
        self.letters.iter().zip(&periods.along).map(reduce).collect()
    }

    fn add_remainders(&mut self, periods: &Periods) {
        if self.letters.len() > 4 {
            return;
        }
        let reduced = self.reduced(periods);
        self.balances.extend(pairs(&reduced).map(|(first, second)| first.minus(second)));
        for (first, second) in pairs(&self.letters) {
            for divisor in [2, 3] {
                let part = |letter: &Term| Operation::Quotient(divisor).of([letter.clone()]);
                self.balances.push(part(first).minus(&part(second)));
                self.balances.extend([first.minus(&part(second)), second.minus(&part(first))]);
            }
        }
    }

    /// Nim-sums: of some of the numbers, of what is left or made of each, and of the gaps between them.
    fn add_xors(&mut self, periods: &Periods) {
        let size = self.letters.len();
        let mut lists = vec![self.reduced(periods)];
        for chosen in coefficient_lists(size, 0, 1) {
            let picked = self.letters.iter().zip(chosen).filter(|(_, chosen)| *chosen == 1);
            lists.push(picked.map(|(letter, _)| letter.clone()).collect());
        }
        let each = |change: &dyn Fn(&Term) -> Term| Vec::from_iter(self.letters.iter().map(change));
        lists.extend([1, -1].map(|amount| each(&|letter| letter.shifted(amount))));
        for &modulus in &periods.moduli {
            lists.push(each(&|letter| Operation::Remainder(modulus).of([letter.clone()])));
            lists.push(each(&|letter| Operation::Quotient(modulus).of([letter.clone()])));
        }
        let reversed = Vec::from_iter(self.letters.iter().rev().cloned());
        for (ascending, gap, base) in [&self.letters, &reversed]
            .into_iter()
            .flat_map(|order| [(order, 0, 0), (order, 1, 0), (order, 1, 1)])
        {
            let width = |pair: &[Term]| match pair {
                [low, high] => high.minus(low).shifted(-gap),
                _ => pair[0].shifted(-base),
            };
            lists.push(ascending.rchunks(2).rev().map(width).collect());
        }
        self.balances
            .extend(lists.into_iter().filter(|list| list.len() > 1).map(|list| Operation::Xor.of(list)));
    }

    /// Pairs of quantities of which the first may be an irrational multiple of the second.
    pub fn proportions(&self) -> Vec<(Term, Term)> {
        let mut found = Vec::new();
        for (first, second) in pairs(&self.letters).filter(|_| self.letters.len() <= 3) {
            let [least, greatest] =
                [Operation::Min, Operation::Max].map(|function| function.of([first.clone(), second.clone()]));
            let distance = Operation::Abs.of([first.minus(second)]);
            found.extend([(second.clone(), first.clone()), (first.clone(), second.clone())]);
            found.extend([(least.clone(), distance), (greatest, least)]);
            found.extend([(first.clone(), second.minus(first)), (second.clone(), first.minus(second))]);
        }
        found
    }

    fn add_floors(&mut self, p: u8) {
        for (left, right) in self.proportions() {
            self.balances
                .extend(factors(p).map(|factor| left.minus(&Operation::Floor(factor).of([right.clone()]))));
        }
    }

    /// The quantities whose digits are worth a look.
    pub fn spelt(&self) -> Vec<Term> {
        let (shifts, terms): (&[i128], _) = match self.letters.len() {
            1 => (&[0, 1, -1, 2, -2, 3, 4], &self.letters),
            2 => (&[0, 1], &self.plain),
            3 => (&[0, 1], &self.letters),
            _ => (&[], &self.letters),
        };
        terms.iter().flat_map(|term| shifts.iter().map(|&shift| term.shifted(shift))).collect()
    }

    fn add_lowest(&mut self, numeration: Numeration) {
        let lowest = |term: &Term| Operation::Lowest(numeration).of([term.clone()]);
        if self.letters.len() == 1 {
            for term in self.spelt() {
                self.balances.extend([2, 3, 5].map(|multiple| term.plus_times(-multiple, &lowest(&term))));
            }
        }
        for (first, second) in pairs(&self.letters).filter(|_| self.letters.len() <= 3) {
            self.balances.extend([second.minus(&lowest(first)), first.minus(&lowest(second))]);
            self.balances.extend(
                [0, 1].map(|shift| lowest(&first.shifted(shift)).minus(&lowest(&second.shifted(shift)))),
            );
        }
    }
}

/// The root θ of x² = p·x + 1, the multiples near it that arise from Beatty sequences, and θ³, which is
/// the root of another such equation.
pub(super) fn factors(p: u8) -> impl Iterator<Item = Surd> {
    let root = Surd::metallic(p.into());
    let p = i128::from(p);
    let per_step = root.plus(1 - p).and_then(|slope| slope.scaled(1, p)).filter(|_| p > 1);
    let cube = root.times(root).and_then(|square| square.times(root));
    [Some(root), root.plus(1), cube, root.plus(-1), per_step].into_iter().flatten()
}
