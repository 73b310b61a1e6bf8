//! Working with tables, and patterns that only nearly fit.

mod csv_files;
mod everyday;
mod near_patterns;
mod pattern_words;
