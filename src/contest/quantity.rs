//! A payoff or a probability, and the ways in which it is written.

use super::Fraction;
use crate::base::joined;
use std::fmt;

/// How much room there is to write a number.
pub(super) struct Room {
    /// A fraction of more characters is written as a rounded decimal.
    longest_fraction: usize,
    decimals: usize,
    /// For a number so large or small that it has an exponent.
    decimals_with_exponent: usize,
}

const IN_A_PICTURE: Room = Room { longest_fraction: 9, decimals: 4, decimals_with_exponent: 2 };
pub(super) const IN_A_SENTENCE: Room = Room { longest_fraction: 24, decimals: 6, decimals_with_exponent: 5 };

impl Room {
    pub fn decimal(&self, number: f64) -> String {
        if number != 0.0 && !(1e-4..1e15).contains(&number.abs()) {
            return format!("{number:.*e}", self.decimals_with_exponent);
        }
        let decimal = format!("{:.*}", self.decimals, number + 0.0);
        decimal.trim_end_matches('0').trim_end_matches('.').to_owned()
    }
}

#[derive(Clone)]
pub(crate) struct Quantity {
    pub number: f64,
    /// `None` where the fraction is too costly to work out.
    pub exact: Option<Fraction>,
}

impl Quantity {
    pub fn exactly(fraction: Fraction) -> Self {
        Self { number: fraction.to_f64(), exact: Some(fraction) }
    }

    pub fn about(number: f64) -> Self {
        Self { number, exact: None }
    }

    pub fn plus(&self, other: &Self) -> Self {
        match self.exact.as_ref().zip(other.exact.as_ref()) {
            Some((own, other)) => Self::exactly(own + other),
            None => Self::about(self.number + other.number),
        }
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&Self { number: -other.number, exact: other.exact.as_ref().map(|exact| exact * -1) })
    }

    /// A lone amount, or several in brackets.
    pub fn listed(amounts: &[Self]) -> String {
        match amounts {
            [only] => only.to_string(),
            _ => format!("({})", joined(amounts, ", ")),
        }
    }

    /// A probability, which reads best as a fraction.
    pub fn as_odds(&self) -> String {
        self.fraction(&IN_A_PICTURE).unwrap_or_else(|| self.to_string())
    }

    /// `4`, `0.8`, `11/24 (about 0.458333)`, or `about 0.530593`.
    pub fn in_a_sentence(&self) -> String {
        let rounded = IN_A_SENTENCE.decimal(self.number);
        match self.fraction(&IN_A_SENTENCE) {
            Some(whole) if !whole.contains('/') => whole,
            _ if self.is_exactly(&rounded) => rounded,
            Some(fraction) => format!("{fraction} (about {rounded})"),
            None => format!("about {rounded}"),
        }
    }

    fn fraction(&self, room: &Room) -> Option<String> {
        self.exact.as_ref().map(Fraction::to_string).filter(|text| text.len() <= room.longest_fraction)
    }

    fn is_exactly(&self, decimal: &str) -> bool {
        self.exact.is_some() && decimal.parse().ok() == self.exact
    }
}

/// `2.5` or `11/24` where that is exact, and otherwise as `≈0.5306`.
impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded = IN_A_PICTURE.decimal(self.number);
        let text = if self.number.is_nan() {
            "undefined".to_owned()
        } else if self.number.is_infinite() {
            self.number.to_string().replace("inf", "∞")
        } else if self.is_exactly(&rounded) {
            rounded
        } else {
            self.fraction(&IN_A_PICTURE).unwrap_or_else(|| format!("≈{rounded}"))
        };
        f.write_str(&text.replace('-', "−"))
    }
}
