//! Tests of contests.
