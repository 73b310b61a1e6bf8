//! Games with payoffs and chance.

mod cases;
mod close_calls;
mod efg;
mod equilibria;
mod faults;
mod floats;
mod games;
mod naive;
mod random;
mod tables;
mod trees;
