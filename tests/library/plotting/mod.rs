//! Restyled charts, charts of tables, and plotters itself.

mod export;
mod heat_maps;
mod picture;
mod restyling;
mod tables;
