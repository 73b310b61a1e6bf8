//! What every part stands on: errors, words, files, the stored format and the host.

pub(crate) mod error;
pub(crate) mod file;
pub(crate) mod guard;
pub(crate) mod host;
pub(crate) mod progress;
pub(crate) mod save;
pub(crate) mod stored;
pub(crate) mod words;
