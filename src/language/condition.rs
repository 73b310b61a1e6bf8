//! Conditions, and when they hold.

use super::digits::DigitTest;
use super::numeration::Numeration;
use super::term::{Letter, Operation, Term};
use crate::base::Surd;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Order {
    Equal,
    Unequal,
    Below,
    AtMost,
    Above,
    AtLeast,
}

impl Order {
    /// Whether `difference` stands in this order to 0.
    pub fn holds(self, difference: i128) -> bool {
        match self {
            Self::Equal => difference == 0,
            Self::Unequal => difference != 0,
            Self::Below => difference < 0,
            Self::AtMost => difference <= 0,
            Self::Above => difference > 0,
            Self::AtLeast => difference >= 0,
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Below => Self::AtLeast,
            Self::AtMost => Self::Above,
            Self::Above => Self::AtMost,
            Self::AtLeast => Self::Below,
        }
    }

    /// The same comparison with its sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Below => Self::Above,
            Self::AtMost => Self::AtLeast,
            Self::Above => Self::Below,
            Self::AtLeast => Self::AtMost,
            symmetric => symmetric,
        }
    }

    pub fn between(self, left: &Term, right: &Term) -> Condition {
        Condition::Compare(left.minus(right), self)
    }
}

/// A condition on letters. "Not" has been pushed down to the comparisons.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Condition {
    /// The term against 0.
    Compare(Term, Order),
    /// Whether the term is in the set, which is sorted, is as `wanted`.
    Among {
        term: Term,
        set: Vec<i128>,
        wanted: bool,
    },
    /// `left` against an irrational multiple of `right`.
    Ratio {
        left: Term,
        order: Order,
        factor: Surd,
        right: Term,
    },
    /// Whether the terms, without their signs, pass the test is as `wanted`.
    Digits {
        test: DigitTest,
        numeration: Numeration,
        terms: Vec<Term>,
        wanted: bool,
    },
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub const ALWAYS: Self = Self::All(Vec::new());
    pub const NEVER: Self = Self::Any(Vec::new());

    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        let flat = conditions.into_iter().flat_map(|condition| match condition {
            Self::All(inner) => inner,
            other => vec![other],
        });
        Self::lone_or(flat.collect(), Self::All)
    }

    pub fn any(conditions: impl IntoIterator<Item = Self>) -> Self {
        let flat = conditions.into_iter().flat_map(|condition| match condition {
            Self::Any(inner) => inner,
            other => vec![other],
        });
        Self::lone_or(flat.collect(), Self::Any)
    }

    fn lone_or(conditions: Vec<Self>, join: fn(Vec<Self>) -> Self) -> Self {
        <[Self; 1]>::try_from(conditions).map_or_else(join, |[lone]| lone)
    }

    pub fn among(term: Term, set: impl IntoIterator<Item = i128>) -> Self {
        let set = Vec::from_iter(BTreeSet::from_iter(set));
        match set[..] {
            [] => Self::NEVER,
            [only] => Self::Compare(term.shifted(-only), Order::Equal),
            _ => Self::Among { term, set, wanted: true },
        }
    }

    pub fn negated(&self) -> Self {
        let mut negated = self.clone();
        match &mut negated {
            Self::Compare(_, order) | Self::Ratio { order, .. } => *order = order.negated(),
            Self::Among { wanted, .. } | Self::Digits { wanted, .. } => *wanted = !*wanted,
            Self::All(inner) => return Self::any(inner.iter().map(Self::negated)),
            Self::Any(inner) => return Self::all(inner.iter().map(Self::negated)),
        }
        negated
    }

    /// A [`Ratio`](Self::Ratio) in whole numbers. The multiple is whole only where it is 0.
    pub fn ratio_by_floors(left: &Term, order: Order, factor: Surd, right: &Term) -> Self {
        let floor = Operation::Floor(factor);
        match order {
            Order::Above | Order::AtMost => order.between(left, &floor.of([right.clone()])),
            Order::Below | Order::AtLeast => order.between(left, &floor.of([right.times(-1)]).times(-1)),
            Order::Equal => Self::all([left, right].map(|side| Self::Compare(side.clone(), order))),
            Order::Unequal => Self::any([left, right].map(|side| Self::Compare(side.clone(), order))),
        }
    }

    pub fn holds(&self, letters: &[i128]) -> bool {
        match self {
            Self::Compare(term, order) => order.holds(term.value(letters)),
            Self::Among { term, set, wanted } => set.binary_search(&term.value(letters)).is_ok() == *wanted,
            Self::Ratio { left, order, factor, right } => {
                let right = right.value(letters);
                let excess = left.value(letters) - factor.signed_floor(right);
                order.holds(2 * excess - i128::from(right != 0))
            }
            Self::Digits { test, numeration, terms, wanted } => {
                let numbers = Vec::from_iter(terms.iter().map(|term| term.value(letters).abs()));
                test.holds(*numeration, &numbers) == *wanted
            }
            Self::All(inner) => inner.iter().all(|condition| condition.holds(letters)),
            Self::Any(inner) => inner.iter().any(|condition| condition.holds(letters)),
        }
    }

    /// Whether this holds or fails whatever a division by less than 1 might give.
    pub fn is_defined(&self, letters: &[i128]) -> bool {
        if let Self::All(inner) | Self::Any(inner) = self {
            let deciding = matches!(self, Self::Any(_));
            return inner.iter().all(|part| part.is_defined(letters))
                || inner.iter().any(|part| part.is_defined(letters) && part.holds(letters) == deciding);
        }
        let mut is_defined = true;
        self.walk_terms(&mut |term| {
            is_defined &= term.divisions().all(|[_, divisor]| divisor.value(letters) > 0)
        });
        is_defined
    }

    pub fn mentions(&self, is_sought: impl Fn(Letter) -> bool) -> bool {
        let mut found = false;
        self.walk_terms(&mut |term| found |= term.letters().any(&is_sought));
        found
    }

    /// This with every letter replaced, all at once.
    pub fn substituted(&self, replacement: &dyn Fn(Letter) -> Term) -> Self {
        self.mapped(&|term| term.substituted(replacement))
    }

    /// This with each of its outermost terms changed.
    pub fn mapped(&self, change: &dyn Fn(&Term) -> Term) -> Self {
        let mut result = self.clone();
        let replace = |term: &mut Term| *term = change(term);
        match &mut result {
            Self::Compare(term, _) | Self::Among { term, .. } => replace(term),
            Self::Ratio { left, right, .. } => [left, right].into_iter().for_each(replace),
            Self::Digits { terms, .. } => terms.iter_mut().for_each(replace),
            Self::All(inner) | Self::Any(inner) => {
                inner.iter_mut().for_each(|condition| *condition = condition.mapped(change));
            }
        }
        result
    }

    /// Calls `visit` on every condition in this one that is not an "and" or an "or".
    pub fn walk(&self, visit: &mut dyn FnMut(&Self)) {
        match self {
            Self::All(inner) | Self::Any(inner) => inner.iter().for_each(|condition| condition.walk(visit)),
            atom => visit(atom),
        }
    }

    /// Calls `visit` on every term in this condition, however deep.
    pub fn walk_terms(&self, visit: &mut dyn FnMut(&Term)) {
        self.walk(&mut |atom| match atom {
            Self::Compare(term, _) | Self::Among { term, .. } => term.walk(visit),
            Self::Ratio { left, right, .. } => [left, right].iter().for_each(|term| term.walk(visit)),
            Self::Digits { terms, .. } => terms.iter().for_each(|term| term.walk(visit)),
            Self::All(_) | Self::Any(_) => {}
        });
    }

    pub fn is_linear(&self) -> bool {
        let mut is_linear = true;
        self.walk_terms(&mut |term| is_linear &= term.is_linear());
        is_linear
    }

    /// Roughly how many operations it takes to evaluate this.
    pub fn length(&self) -> usize {
        let mut length = 0;
        self.walk_terms(&mut |term| length += term.length_here());
        length
    }

    /// The numerations that parts of this condition are tied to. An automaton reads only one.
    pub fn numerations(&self) -> BTreeSet<Numeration> {
        let mut found = BTreeSet::new();
        self.walk_terms(&mut |term| found.extend(term.functions().filter_map(Operation::numeration)));
        self.walk(&mut |atom| match atom {
            Self::Ratio { factor, .. } => found.extend([Numeration::multiplying_by(*factor)]),
            Self::Digits { numeration, .. } => found.extend([*numeration]),
            _ => {}
        });
        found
    }
}
