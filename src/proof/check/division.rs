//! Terms and conditions in new coordinates, where some letters x have become q·P + r, with r < P.
//!
//! The remainder r keeps the letter of x. A term is then H·P + l, with H and l linear, and it can be compared or divided
//! once it is known how many times P goes into l. So there is a case for each such carry, under a guard that states it.
//!
//! Every case is true under its guard, so a rewritten condition implies the old one everywhere. The converse holds
//! within a context, a set of values for which automata confirm that the carries leave nothing out.

use super::automaton::Automaton;
use super::certificate::Rejection;
use crate::base::Work;
use crate::language::condition::{Condition, Order};
use crate::language::nonlinear::Nonlinear;
use crate::language::term::{Letter, Operation, Summand, Term};

const MOST_CARRY: i128 = 128;
/// The steps of work for making one case.
const A_CASE: usize = 20_000;
const INTRICATE: Rejection = Rejection("it cannot be put in terms of quotients and remainders by its period");

type Divided<T> = Result<T, Rejection>;

/// Where `guard` holds, a term is `high` times the period, plus `low`.
#[derive(Clone)]
pub(super) struct Expansion {
    pub guard: Condition,
    pub high: Term,
    pub low: Term,
}

impl Expansion {
    fn plain(low: Term) -> Self {
        Self { guard: Condition::ALWAYS, high: Term::default(), low }
    }

    pub fn is_plain(&self) -> bool {
        self.high == Term::default()
    }

    fn given(self, guard: &Condition) -> Self {
        Self { guard: Condition::all([guard.clone(), self.guard]), ..self }
    }
}

#[derive(Clone)]
pub(super) struct Division {
    pub period: Term,
    /// Each letter that is divided, and the letter of its quotient.
    pub quotients: Vec<(Letter, Letter)>,
}

impl Division {
    pub fn quotient(&self, letter: Letter) -> Option<Letter> {
        self.quotients.iter().find(|pair| pair.0 == letter).map(|pair| pair.1)
    }

    pub fn remainders_are_small(&self) -> Condition {
        Condition::all(
            self.quotients.iter().map(|pair| Order::Below.between(&Term::letter(pair.0), &self.period)),
        )
    }

    /// A context that holds all of a set, which is in the old coordinates.
    pub fn context(&self, set: &Automaton, work: &mut Work) -> Divided<Automaton> {
        let undivided = set.keeping(|letter| self.quotient(letter).is_none(), work)?;
        Ok(undivided.meeting(&self.remainders_are_small(), work)?)
    }

    pub fn condition(
        &self,
        condition: &Condition,
        context: &Automaton,
        work: &mut Work,
    ) -> Divided<Condition> {
        let stays =
            |part: &Condition| part.is_linear() && !part.mentions(|letter| self.quotient(letter).is_some());
        // Only the parts that stay are known to be exact whatever their neighbours say.
        let mut parts_of = |parts: &[Condition], when: fn(&Condition) -> Condition| {
            let known = parts.iter().filter(|part| stays(part) && part.numerations().is_empty());
            let context = context.meeting(&Condition::all(known.map(when)), work)?;
            parts.iter().map(|part| self.condition(part, &context, work)).collect::<Divided<Vec<_>>>()
        };
        match condition {
            _ if stays(condition) => Ok(condition.clone()),
            _ if context.is_empty() => Ok(Condition::NEVER),
            Condition::All(parts) => parts_of(parts, Condition::clone).map(Condition::all),
            Condition::Any(parts) => parts_of(parts, Condition::negated).map(Condition::any),
            Condition::Compare(term, order) => self.comparison(term, *order, context, work),
            Condition::Among { term, set, wanted } => {
                let any = Condition::Any(
                    set.iter()
                        .map(|member| Condition::Compare(term.shifted(-member), Order::Equal))
                        .collect(),
                );
                self.condition(&if *wanted { any } else { any.negated() }, context, work)
            }
            Condition::Ratio { left, order, factor, right } => {
                self.condition(&Condition::ratio_by_floors(left, *order, *factor, right), context, work)
            }
            Condition::Digits { test, numeration, terms, wanted } => {
                let cases = self.plain_values(terms, context, work)?.ok_or(INTRICATE)?;
                Ok(Condition::any(cases.into_iter().map(|(guard, terms)| {
                    Condition::all([
                        guard,
                        Condition::Digits { test: *test, numeration: *numeration, terms, wanted: *wanted },
                    ])
                })))
            }
        }
    }

    fn comparison(
        &self,
        term: &Term,
        order: Order,
        context: &Automaton,
        work: &mut Work,
    ) -> Divided<Condition> {
        let mut cases = Vec::new();
        for value in self.expanded(term, context, work)? {
            if value.is_plain() {
                cases.push(Condition::all([value.guard, Condition::Compare(value.low, order)]));
                continue;
            }
            // With 0 ≤ low < P, `high` has the term's sign unless it is 0.
            for Expansion { guard, high, low } in self.carried(value, context, work)? {
                let sign = |sign| Condition::Compare(high.clone(), sign);
                let signs =
                    [(Order::Above, 1), (Order::Below, -1)].into_iter().filter(|pair| order.holds(pair.1));
                let tied = Condition::all([sign(Order::Equal), Condition::Compare(low, order)]);
                cases.push(Condition::all([
                    guard,
                    Condition::any(signs.map(|pair| sign(pair.0)).chain([tied])),
                ]));
            }
        }
        Ok(Condition::any(cases))
    }

    /// The term's quotient and remainder by the period, as `high` and `low`.
    pub fn divided(&self, term: &Term, context: &Automaton, work: &mut Work) -> Divided<Vec<Expansion>> {
        let values = self.expanded(term, context, work)?.into_iter();
        Ok(values.map(|value| self.carried(value, context, work)).collect::<Divided<Vec<_>>>()?.concat())
    }

    fn carried(&self, value: Expansion, context: &Automaton, work: &mut Work) -> Divided<Vec<Expansion>> {
        let mut cases = Vec::new();
        let mut uncovered = context.clone();
        for carry in (0..MOST_CARRY).flat_map(|size| [size, -size - 1]) {
            let low = value.low.plus_times(-carry, &self.period);
            let guard = Condition::all([
                Condition::Compare(low.clone(), Order::AtLeast),
                Order::Below.between(&low, &self.period),
            ]);
            let covered = uncovered.meeting(&guard, work)?;
            if !covered.is_empty() {
                cases.push(Expansion { guard, high: value.high.shifted(carry), low }.given(&value.guard));
                uncovered = uncovered.without(&covered, work)?;
            }
            if uncovered.is_empty() {
                return Ok(cases);
            }
        }
        Err(INTRICATE)
    }

    pub fn expanded(&self, term: &Term, context: &Automaton, work: &mut Work) -> Divided<Vec<Expansion>> {
        let mut sums = vec![Expansion::plain(Term::number(term.constant))];
        for (multiple, part) in &term.parts {
            let values = match part {
                Summand::Letter(letter) => {
                    let high = self.quotient(*letter).map(Term::letter).unwrap_or_default();
                    vec![Expansion { high, ..Expansion::plain(Term::letter(*letter)) }]
                }
                Summand::Call(function, arguments) => self.call(*function, arguments, context, work)?,
            };
            sums = pairs(&sums, &values, work, |sum, value| {
                let [high, low] = [(&sum.high, &value.high), (&sum.low, &value.low)]
                    .map(|(sum, value)| sum.plus_times(*multiple, value));
                Expansion { guard: value.guard.clone(), high, low }.given(&sum.guard)
            })?;
        }
        Ok(sums)
    }

    /// Guards, and the terms' values under each; unless a value has a multiple of the period in it.
    fn plain_values(
        &self,
        terms: &[Term],
        context: &Automaton,
        work: &mut Work,
    ) -> Divided<Option<Vec<Guarded<Term>>>> {
        let mut lists = vec![(Condition::ALWAYS, Vec::new())];
        for term in terms {
            let values = self.expanded(term, context, work)?;
            if !values.iter().all(Expansion::is_plain) {
                return Ok(None);
            }
            lists =
                pairs(&lists, &values, work, |list, value| extended(list, &value.guard, value.low.clone()))?;
        }
        Ok(Some(lists))
    }

    fn call(
        &self,
        function: Operation,
        arguments: &[Term],
        context: &Automaton,
        work: &mut Work,
    ) -> Divided<Vec<Expansion>> {
        let first = &arguments[0];
        if let Operation::Nonlinear(kind @ (Nonlinear::Quotient | Nonlinear::Remainder)) = function
            && let Some(periods @ 1..) = arguments[1].as_multiple_of(&self.period)
        {
            let by_periods = |Expansion { guard, high, low }| match (kind, periods) {
                (Nonlinear::Quotient, 1) => Expansion::plain(high).given(&guard),
                (Nonlinear::Quotient, _) => {
                    Expansion::plain(Operation::Quotient(periods).of([high])).given(&guard)
                }
                (_, 1) => Expansion::plain(low).given(&guard),
                _ => Expansion { guard, high: Operation::Remainder(periods).of([high]), low },
            };
            return Ok(self.divided(first, context, work)?.into_iter().map(by_periods).collect());
        }
        if let Some(lists) = self.plain_values(arguments, context, work)? {
            return Ok(lists
                .into_iter()
                .map(|(guard, list)| Expansion::plain(function.of(list)).given(&guard))
                .collect());
        }
        match (function, arguments) {
            (Operation::Abs, _) => {
                self.call(Operation::Max, &[first.clone(), first.times(-1)], context, work)
            }
            (Operation::Min | Operation::Max, [_, rest @ ..]) => {
                let other = if let [other] = rest { other.clone() } else { function.of(rest) };
                let order = if function == Operation::Max { Order::AtLeast } else { Order::AtMost };
                let mut cases = Vec::new();
                for (chosen, order) in [(first, order), (&other, order.negated())] {
                    let guard = self.comparison(&first.minus(&other), order, context, work)?;
                    cases.extend(
                        self.expanded(chosen, context, work)?.into_iter().map(|value| value.given(&guard)),
                    );
                }
                Ok(cases)
            }
            // With H = c·h + i, the term is c·h·P, which c divides, plus i·P + l.
            (Operation::Quotient(divisor) | Operation::Remainder(divisor), _) if divisor <= MOST_CARRY => {
                let values = self.expanded(first, context, work)?;
                pairs(&values, &Vec::from_iter(0..divisor), work, |value, &left| {
                    let guard =
                        Condition::among(Operation::Remainder(divisor).of([value.high.clone()]), [left]);
                    let is_quotient = function == Operation::Quotient(divisor);
                    let high = if is_quotient { function.of([value.high.clone()]) } else { Term::default() };
                    Expansion { guard, high, low: function.of([value.low.plus_times(left, &self.period)]) }
                        .given(&value.guard)
                })
            }
            _ => Err(INTRICATE),
        }
    }
}

/// A list, and the condition under which it applies.
pub(super) type Guarded<T> = (Condition, Vec<T>);

pub(super) fn extended<T: Clone>((guard, list): &Guarded<T>, further: &Condition, last: T) -> Guarded<T> {
    (Condition::all([guard.clone(), further.clone()]), [&list[..], &[last]].concat())
}

pub(super) fn pairs<A, B, C>(
    firsts: &[A],
    seconds: &[B],
    work: &mut Work,
    join: impl Fn(&A, &B) -> C,
) -> Divided<Vec<C>> {
    work.spend((firsts.len() * seconds.len()).saturating_sub(1).saturating_mul(A_CASE))?;
    Ok(firsts.iter().flat_map(|first| seconds.iter().map(|second| join(first, second))).collect())
}
