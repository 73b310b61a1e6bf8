//! Tests of plotting.
