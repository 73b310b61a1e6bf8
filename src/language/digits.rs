//! What a claim may say about digits. Each is a little machine that reads them from the left.

use super::numeration::Numeration;

/// A property of the digits of one number, or of several written under each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DigitTest {
    /// A 1 and then zeros.
    Power,
    /// An odd number of zeros at the end. The number 0 has no digits.
    OddZeros,
    OddLength,
    OddDigitSum,
    /// Every column adds to a multiple of this.
    Columns(usize),
}

const REJECTED: u8 = 3;

impl DigitTest {
    /// The tests of a single number, by the name that a claim uses.
    pub const NAMED: [(&str, Self); 4] = [
        ("power", Self::Power),
        ("odd_zeros", Self::OddZeros),
        ("odd_length", Self::OddLength),
        ("odd_digit_sum", Self::OddDigitSum),
    ];

    /// The state after a column with this sum. The first state is 0, and leading zeros keep it.
    pub fn step(self, state: u8, sum: usize) -> u8 {
        match (self, state, sum) {
            (_, REJECTED, _) => REJECTED,
            (_, 0, 0) => 0,
            (Self::Power, 0, 1) | (Self::Power, 1, 0) => 1,
            (Self::Power, ..) => REJECTED,
            (Self::OddZeros, 2, 0) => 1,
            (Self::OddZeros, ..) => 2,
            (Self::OddLength, 1, _) => 2,
            (Self::OddLength, ..) => 1,
            (Self::OddDigitSum, ..) => (state + (sum % 2) as u8) % 2,
            (Self::Columns(modulus), ..) if sum.is_multiple_of(modulus) => 1,
            (Self::Columns(_), ..) => REJECTED,
        }
    }

    pub fn accepts(self, state: u8) -> bool {
        state == 1 || (state == 0 && matches!(self, Self::Columns(_)))
    }

    pub fn holds(self, numeration: Numeration, numbers: &[i128]) -> bool {
        let columns = numeration.columns(numbers);
        self.passes(columns.chunks(numbers.len()).map(|column| column.iter().sum()))
    }

    /// Whether digits whose columns have these sums pass.
    pub fn passes(self, sums: impl Iterator<Item = usize>) -> bool {
        self.accepts(sums.fold(0, |state, sum| self.step(state, sum)))
    }
}
