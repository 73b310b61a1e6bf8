//! Tests against the real kernel, JupyterLab and Chromium. Run them with `cargo test -- --ignored`.
//!
//! They set up the launcher's usual cache if need be. `chromium` and `chromedriver` must be on PATH.
#![cfg(all(feature = "launcher", unix))]

mod boards;
mod browser;
mod classroom;
mod client;
#[path = "../library/connect_four.rs"]
mod connect_four;
mod contests;
mod gambit;
mod headless;
mod installed;
mod jupyterlab;
mod notebooks;
mod playground;
mod processes;
mod protocol;
mod sentences;
mod slips;
mod support;
#[path = "../library/contests/trees.rs"]
#[expect(dead_code, reason = "the library's tests use the rest")]
mod trees;
mod widgets;
