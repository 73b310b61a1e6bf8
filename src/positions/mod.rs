//! What games and contests share: numbering positions, their coordinates, budgets, and how one reads.

pub(crate) mod budget;
pub(crate) mod coordinates;
pub(crate) mod explorer;
mod id_table;
mod lattice;
pub(crate) mod numbering;
pub(crate) mod picture;
pub(crate) mod slips;
pub(crate) mod statement;
pub(crate) mod watchdog;
