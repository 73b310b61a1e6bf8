//! What games and contests share: numbering positions, their coordinates, budgets, and how one reads.

pub(crate) mod budget;
pub(crate) mod coordinates;
pub(crate) mod graph;
pub(crate) mod id_table;
pub(crate) mod lattice;
pub(crate) mod numbering;
pub(crate) mod picture;
pub(crate) mod reading;
pub(crate) mod slips;
pub(crate) mod watchdog;
