//! Games with payoffs and chance.

mod cases;
mod efg;
mod faults;
mod games;
mod naive;
mod random;
mod tables;
