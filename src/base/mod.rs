//! What every part stands on: errors, words, files, the stored format and the host.

mod borders;
pub(crate) mod error;
#[cfg(not(target_arch = "wasm32"))]
mod file;
mod gcd;
mod guard;
pub(crate) mod host;
mod progress;
pub(crate) mod save;
mod stored;
mod surd;
mod tex;
mod threads;
pub(crate) mod words;
mod work;

pub(crate) use borders::borders;
pub use error::{Error, Result};
pub(crate) use error::{bail, debug_as_display, error};
pub(crate) use gcd::gcd;
pub(crate) use guard::guarded;
pub(crate) use host::{Host, Note, heed_stop, host, print};
pub(crate) use progress::Progress;
pub(crate) use save::{extension, open, save, with_plain_line_ends};
pub(crate) use stored::{Version, refusal};
pub use surd::Surd;
pub(crate) use tex::{tex, tex_document};
pub(crate) use threads::{cores, in_parallel, supervised};
pub(crate) use words::{
    abridged, clipped, counted, defused, escaped, grouped, joined, listed, rounded, stopped, wins,
};
pub(crate) use work::{Exhausted, Limited, Work};
