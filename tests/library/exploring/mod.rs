//! Tests of exploring.
