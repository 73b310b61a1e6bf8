//! Games with payoffs and chance.

pub use crate::rules::contest::efg::read::read_efg;
pub use crate::rules::contest::fraction::Fraction;
pub use crate::rules::contest::next::{Next, chance, choose, gain, goto, pay, swap};
pub use crate::rules::contest::statement::Contest;
pub use crate::solve::contest::solution::ContestSolution;
