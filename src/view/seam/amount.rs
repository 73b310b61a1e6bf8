//! A payoff or a probability, as a view handles it.

use crate::base::joined;
use crate::contest::fraction::Fraction;
use std::fmt;

/// A longer fraction is shown as a rounded decimal.
const LONGEST_FRACTION: usize = 9;
const DECIMALS: usize = 4;

#[derive(Clone)]
pub(crate) struct Amount {
    pub number: f64,
    /// `None` where the fraction is too costly to work out.
    exact: Option<Fraction>,
}

impl Amount {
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
        self.short_fraction().unwrap_or_else(|| self.to_string())
    }

    fn short_fraction(&self) -> Option<String> {
        self.exact.as_ref().map(Fraction::to_string).filter(|text| text.len() <= LONGEST_FRACTION)
    }

    fn rounded(&self) -> String {
        if self.number != 0.0 && !(1e-4..1e15).contains(&self.number.abs()) {
            return format!("{:.2e}", self.number);
        }
        let decimal = format!("{:.DECIMALS$}", self.number + 0.0);
        decimal.trim_end_matches('0').trim_end_matches('.').to_owned()
    }
}

/// `2.5` or `11/24` where that is exact, and otherwise as `≈0.5306`.
impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded = self.rounded();
        let text = if self.number.is_nan() {
            "undefined".to_owned()
        } else if self.number.is_infinite() {
            self.number.to_string().replace("inf", "∞")
        } else if self.exact.is_some() && rounded.parse().ok() == self.exact {
            rounded
        } else {
            self.short_fraction().unwrap_or_else(|| format!("≈{rounded}"))
        };
        f.write_str(&text.replace('-', "−"))
    }
}
