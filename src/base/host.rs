//! What the library is running in, and its line to the launcher's kernel: Stop, progress and failures.

#[path = "../kernel/cell/notes.rs"]
mod notes;

pub(crate) use notes::{Note, heed_stop, is_abandonment, stop_if_wanted};
use std::io::Write;

/// Where output goes.
#[derive(PartialEq)]
pub(crate) enum Host {
    /// The launcher's kernel.
    Kernel,
    /// Any other evcxr.
    Evcxr,
    Program,
}

pub(crate) fn host() -> Host {
    if notes::is_in_kernel() {
        Host::Kernel
    } else if std::env::var_os("EVCXR_IS_RUNTIME").is_some() {
        Host::Evcxr
    } else {
        Host::Program
    }
}

pub(crate) fn print(text: &str) {
    // With stdout closed there is nobody left to tell.
    let _ = std::io::stdout().write_all(text.as_bytes());
}
