//! Games with payoffs and chance.

mod cases;
mod games;
mod naive;
mod random;
