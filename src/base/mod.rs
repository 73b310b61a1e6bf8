//! What every part stands on: errors, words, files, the stored format and the host.

pub(crate) mod error;
#[cfg(not(target_arch = "wasm32"))]
mod file;
pub(crate) mod guard;
pub(crate) mod host;
pub(crate) mod progress;
pub(crate) mod save;
pub(crate) mod stored;
pub(crate) mod threads;
pub(crate) mod words;
