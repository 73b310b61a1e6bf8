//! Expressions, and their values.

use super::nonlinear::Nonlinear;
use super::numeration::Numeration;
use crate::base::Surd;

/// A position's numbers are the letters from 0, and a move's other letters follow them.
pub(crate) type Letter = usize;

/// A whole-number expression: a constant, plus multiples of different parts. No multiple is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Term {
    pub parts: Vec<(i128, Summand)>,
    pub constant: i128,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Summand {
    Letter(Letter),
    Call(Operation, Vec<Term>),
}

/// `Min`, `Max` and `Xor` take two or more arguments, a few of the nonlinear ones two, and the others one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Min,
    Max,
    Abs,
    /// Division by this positive number, rounding down.
    Quotient(i128),
    /// What that division leaves, which is never negative.
    Remainder(i128),
    /// This and `Lowest` ignore the signs of their arguments.
    Xor,
    /// The place value of the last digit that is not 0.
    Lowest(Numeration),
    /// The floor of this multiple.
    Floor(Surd),
    /// It may have no value, or a huge one, so rules with this in them are worked out by ranges. In a claim it
    /// is a division, and [`is_defined`](super::condition::Condition::is_defined) says whether it has a value.
    Nonlinear(Nonlinear),
}

impl Operation {
    fn apply(self, mut arguments: impl Iterator<Item = i128>) -> i128 {
        let first = arguments.next().unwrap_or(0);
        match self {
            Self::Min => arguments.fold(first, i128::min),
            Self::Max => arguments.fold(first, i128::max),
            Self::Abs => first.abs(),
            Self::Quotient(divisor) => first.div_euclid(divisor),
            Self::Remainder(divisor) => first.rem_euclid(divisor),
            Self::Xor => arguments.fold(first.abs(), |total, next| total ^ next.abs()),
            Self::Lowest(numeration) => numeration.lowest_place(first.abs()),
            Self::Floor(factor) => factor.signed_floor(first),
            Self::Nonlinear(function) => function.apply(first, arguments.next().unwrap_or(0)).unwrap_or(0),
        }
    }

    /// The only numeration in which an automaton can compute this, if there is just one.
    pub fn numeration(self) -> Option<Numeration> {
        match self {
            Self::Xor => Some(Numeration::BINARY),
            Self::Lowest(numeration) => Some(numeration),
            Self::Floor(factor) => Some(Numeration::multiplying_by(factor)),
            _ => None,
        }
    }

    pub fn of(self, arguments: impl Into<Vec<Term>>) -> Term {
        let arguments = arguments.into();
        if arguments.iter().all(|argument| argument.parts.is_empty()) {
            let mut numbers = arguments.iter().map(|argument| argument.constant);
            let Self::Nonlinear(function) = self else { return Term::number(self.apply(numbers)) };
            let value = function.apply(numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
            if let Some(value) = value.filter(|value| value.unsigned_abs() <= 1 << 64) {
                return Term::number(value);
            }
        }
        Term::from(Summand::Call(self, arguments))
    }
}

impl From<Summand> for Term {
    fn from(part: Summand) -> Self {
        Self { parts: vec![(1, part)], constant: 0 }
    }
}

impl Term {
    pub fn number(constant: i128) -> Self {
        Self { parts: Vec::new(), constant }
    }

    pub fn letter(letter: Letter) -> Self {
        Summand::Letter(letter).into()
    }

    /// The sum of each coefficient times the letter at its index.
    pub fn linear(coefficients: &[i128]) -> Self {
        let used = coefficients.iter().enumerate().filter(|(_, coefficient)| **coefficient != 0);
        let parts = used.map(|(letter, &coefficient)| (coefficient, Summand::Letter(letter))).collect();
        Self { parts, constant: 0 }
    }

    pub fn as_number(&self) -> Option<i128> {
        self.parts.is_empty().then_some(self.constant)
    }

    pub fn as_letter(&self) -> Option<Letter> {
        match (&self.parts[..], self.constant) {
            ([(1, Summand::Letter(letter))], 0) => Some(*letter),
            _ => None,
        }
    }

    pub fn as_call(&self) -> Option<(Operation, &[Self])> {
        match (&self.parts[..], self.constant) {
            ([(1, Summand::Call(function, arguments))], 0) => Some((*function, arguments)),
            _ => None,
        }
    }

    /// The whole number by which `unit`, which is no constant, must be multiplied to give this.
    pub fn as_multiple_of(&self, unit: &Self) -> Option<i128> {
        let (first, part) = unit.parts.first()?;
        let multiple = self.parts.iter().find(|own| own.1 == *part).map_or(0, |own| own.0) / first;
        (self.plus_times(-multiple, unit) == Self::default()).then_some(multiple)
    }

    /// This plus `factor` times `other`.
    pub fn plus_times(&self, factor: i128, other: &Self) -> Self {
        let mut sum = self.shifted(factor * other.constant);
        for (coefficient, part) in &other.parts {
            match sum.parts.iter_mut().find(|(_, known)| known == part) {
                Some((total, _)) => *total += factor * coefficient,
                None => sum.parts.push((factor * coefficient, part.clone())),
            }
        }
        sum.parts.retain(|(coefficient, _)| *coefficient != 0);
        sum
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus_times(-1, other)
    }

    pub fn times(&self, factor: i128) -> Self {
        Self::default().plus_times(factor, self)
    }

    pub fn shifted(&self, amount: i128) -> Self {
        Self { parts: self.parts.clone(), constant: self.constant + amount }
    }

    /// The value when each letter has the value at its index.
    pub fn value(&self, letters: &[i128]) -> i128 {
        let mut total = self.constant;
        for (coefficient, part) in &self.parts {
            let value = match part {
                Summand::Letter(letter) => letters[*letter],
                Summand::Call(function, arguments) => {
                    function.apply(arguments.iter().map(|argument| argument.value(letters)))
                }
            };
            total += scaled(*coefficient, value);
        }
        total
    }

    /// This with every letter replaced, all at once.
    pub fn substituted(&self, replacement: &dyn Fn(Letter) -> Self) -> Self {
        let mut total = Self::number(self.constant);
        for (coefficient, part) in &self.parts {
            let replaced = match part {
                Summand::Letter(letter) => replacement(*letter),
                Summand::Call(function, arguments) => {
                    function.of(Vec::from_iter(arguments.iter().map(|term| term.substituted(replacement))))
                }
            };
            total = total.plus_times(*coefficient, &replaced);
        }
        total
    }

    /// Calls `visit` on this term, and on every term inside it.
    pub fn walk(&self, visit: &mut dyn FnMut(&Self)) {
        visit(self);
        for (_, part) in &self.parts {
            if let Summand::Call(_, arguments) = part {
                arguments.iter().for_each(|argument| argument.walk(visit));
            }
        }
    }

    /// Roughly how many operations it takes to evaluate this, without the terms inside it.
    pub fn length_here(&self) -> usize {
        1 + self.parts.len() + 3 * self.functions().count()
    }

    /// The letters that stand at the top level of this term.
    pub fn letters(&self) -> impl Iterator<Item = Letter> {
        self.parts.iter().filter_map(|(_, part)| match part {
            Summand::Letter(letter) => Some(*letter),
            Summand::Call(..) => None,
        })
    }

    pub fn is_linear(&self) -> bool {
        self.parts.iter().all(|(_, part)| match part {
            Summand::Letter(_) => true,
            Summand::Call(Operation::Nonlinear(_), _) => false,
            Summand::Call(_, arguments) => arguments.iter().all(Self::is_linear),
        })
    }

    /// Whether the constant and every coefficient is a multiple of this number, which is not 0.
    pub fn is_multiple_of(&self, number: i128) -> bool {
        self.constant % number == 0 && self.parts.iter().all(|(coefficient, _)| coefficient % number == 0)
    }

    pub fn mentions(&self, letter: Letter) -> bool {
        let mut found = false;
        self.walk(&mut |term| found |= term.letters().any(|other| other == letter));
        found
    }

    /// The functions that are called at the top level of this term.
    pub fn functions(&self) -> impl Iterator<Item = Operation> {
        self.parts.iter().filter_map(|(_, part)| match part {
            Summand::Call(function, _) => Some(*function),
            Summand::Letter(_) => None,
        })
    }

    /// The quotients and remainders by more than a constant, at the top level: what is divided, and by what.
    pub fn divisions(&self) -> impl Iterator<Item = [&Self; 2]> {
        self.parts.iter().filter_map(|(_, part)| match part {
            Summand::Call(Operation::Nonlinear(Nonlinear::Quotient | Nonlinear::Remainder), pair) => {
                Some([&pair[0], &pair[1]])
            }
            _ => None,
        })
    }

    /// A bound on the size of the value, and of all that is met on the way, while no letter passes `largest`.
    pub fn magnitude(&self, largest: i128) -> i128 {
        let mut total = self.constant.saturating_abs();
        for (coefficient, part) in &self.parts {
            let size = match part {
                Summand::Letter(_) => largest,
                Summand::Call(function, arguments) => {
                    let inner = arguments.iter().map(|term| term.magnitude(largest)).max().unwrap_or(0);
                    match function {
                        Operation::Floor(factor) => {
                            inner.saturating_mul(factor.whole.abs() + 4 * factor.roots.abs())
                        }
                        Operation::Nonlinear(_) => largest,
                        Operation::Xor => inner.saturating_mul(2),
                        Operation::Remainder(divisor) => inner.max(*divisor),
                        _ => inner,
                    }
                }
            };
            total = total.saturating_add(size.saturating_mul(coefficient.saturating_abs()));
        }
        total
    }

    /// Whether it plainly cannot be negative.
    pub fn is_natural(&self) -> bool {
        let is_natural_part = |part: &Summand| match part {
            Summand::Letter(_) => true,
            Summand::Call(
                Operation::Abs | Operation::Remainder(_) | Operation::Xor | Operation::Lowest(_),
                _,
            ) => true,
            Summand::Call(Operation::Max, arguments) => arguments.iter().any(Self::is_natural),
            Summand::Call(Operation::Floor(factor), _) if factor.signed_floor(1) < 0 => false,
            Summand::Call(_, arguments) => arguments.iter().all(Self::is_natural),
        };
        self.constant >= 0
            && self.parts.iter().all(|(coefficient, part)| *coefficient > 0 && is_natural_part(part))
    }

    /// What a function of digits reads, since it ignores a sign.
    pub fn unsigned(&self) -> Self {
        if self.is_natural() { self.clone() } else { Operation::Abs.of([self.clone()]) }
    }
}

/// A product. Nearly every coefficient is 1 or −1, and checked 128-bit multiplication is slow.
#[inline]
pub(super) fn scaled(coefficient: i128, value: i128) -> i128 {
    match coefficient {
        1 => value,
        -1 => -value,
        _ => coefficient * value,
    }
}
