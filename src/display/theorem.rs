//! How a theorem shows itself.
