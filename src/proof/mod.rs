//! Proving a game from its rules.
