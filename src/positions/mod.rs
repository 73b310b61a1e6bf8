//! What games and contests share: numbering positions, their coordinates, budgets, and how one reads.

mod budget;
mod coordinates;
mod explorer;
mod id_table;
mod lattice;
mod numbering;
mod picture;
pub(crate) mod slips;
pub(crate) mod statement;
pub(crate) mod watchdog;

use budget::DEFAULT_POSITIONS;
pub(crate) use budget::{Budget, Spent, weight};
pub(crate) use coordinates::{
    Absent, Cell, MOST_ROWS, Value, Varying, cells, coordinate_columns, label, names, numbered, sort_key,
    value_of,
};
pub(crate) use explorer::{Explorer, Halt, Numbered, Position};
pub(crate) use picture::{EMPTY, Parting, Picture, Row, Sketch};
pub(crate) use statement::{Closure, Given, Statement, statement_options, title_options};
pub(crate) use watchdog::{Pulse, watched};
