//! Ways to write a whole number in digits.

use crate::base::Surd;
use serde::{Deserialize, Serialize};

/// Place values, and the digit strings that are valid. Every number has exactly one valid string,
/// apart from leading zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Numeration {
    Base(u8),
    /// Ostrowski's system for the root of x² = p·x + 1: each place value is p times the last, plus
    /// the one before. A digit p is followed by 0, and only for p = 1 may it come last.
    Metallic(u8),
}

impl Numeration {
    pub const BINARY: Self = Self::Base(2);
    pub const ZECKENDORF: Self = Self::Metallic(1);
    /// The systems that a claim calls by name.
    pub const NAMED: [(&str, Self); 3] =
        [("fibonacci", Self::ZECKENDORF), ("pell", Self::Metallic(2)), ("bronze", Self::Metallic(3))];

    /// The system in which an automaton can multiply by a number with √5, √2 or √13 in it.
    pub fn multiplying_by(factor: Surd) -> Self {
        match factor.radicand {
            5 => Self::Metallic(1),
            2 => Self::Metallic(2),
            _ => Self::Metallic(3),
        }
    }

    pub fn is_supported(self) -> bool {
        matches!(self, Self::Base(2..=10) | Self::Metallic(1..=3))
    }

    /// How many different digits there are.
    pub fn radix(self) -> usize {
        match self {
            Self::Base(base) => base.into(),
            Self::Metallic(p) => usize::from(p) + 1,
        }
    }

    /// The p and q for which place values obey U(n + 2) = p·U(n + 1) + q·U(n).
    pub fn recurrence(self) -> (i128, i128) {
        match self {
            Self::Base(base) => (base.into(), 0),
            Self::Metallic(p) => (p.into(), 1),
        }
    }

    /// The place value after 1.
    pub fn second_place(self) -> i128 {
        self.recurrence().0.max(2)
    }

    /// The place values from 1, for as long as they fit.
    pub fn places(self) -> impl Iterator<Item = i128> {
        let (p, q) = self.recurrence();
        let next =
            move |&(low, high): &(i128, i128)| Some((high, high.checked_mul(p)?.checked_add(q * low)?));
        std::iter::successors(Some((1, self.second_place())), next).map(|(low, _)| low)
    }

    /// Whether the next digit after this one must be 0.
    pub fn forces_zero(self, digit: usize) -> bool {
        matches!(self, Self::Metallic(p) if usize::from(p) == digit)
    }

    /// Whether a number may end in a digit that [`forces_zero`](Self::forces_zero).
    pub fn may_end_forcing(self) -> bool {
        self == Self::ZECKENDORF
    }

    /// The digits of the numbers side by side, most significant column first, with no column of
    /// leading zeros. The columns follow each other in one list.
    pub fn columns(self, numbers: &[i128]) -> Vec<usize> {
        let largest = numbers.iter().copied().max().unwrap_or(0);
        let mut places = Vec::with_capacity(64);
        places.extend(self.places().take_while(|&place| place <= largest));
        let mut digits = vec![0; places.len() * numbers.len()];
        for (row, &number) in numbers.iter().enumerate() {
            let mut rest = number;
            for (column, &place) in places.iter().rev().enumerate() {
                while rest >= place {
                    rest -= place;
                    digits[column * numbers.len() + row] += 1;
                }
            }
        }
        digits
    }

    /// The number with these digits, most significant first, unless it is too large.
    pub fn value(self, digits: &[usize]) -> Option<i128> {
        let mut places = self.places();
        let mut total: i128 = 0;
        for &digit in digits.iter().rev() {
            let place = places.next();
            if digit > 0 {
                total = total.checked_add(place?.checked_mul(digit as i128)?)?;
            }
        }
        Some(total)
    }

    /// The place value of the last digit that is not 0; for the number 0, it is 0.
    pub fn lowest_place(self, number: i128) -> i128 {
        let zeros = self.columns(&[number]).iter().rev().position(|&digit| digit > 0);
        zeros.and_then(|zeros| self.places().nth(zeros)).unwrap_or(0)
    }

    /// What follows "in" in a sentence.
    pub fn name(self) -> String {
        match self {
            Self::BINARY => "binary".to_owned(),
            Self::Base(base) => format!("base {base}"),
            Self::ZECKENDORF => "Zeckendorf digits".to_owned(),
            Self::Metallic(2) => "Pell digits".to_owned(),
            Self::Metallic(_) => "bronze-ratio digits".to_owned(),
        }
    }
}
