//! How a contest shows itself.
