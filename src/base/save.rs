//! What every `save` has in common.

#[cfg(not(target_arch = "wasm32"))]
use super::file::write_whole;
use super::{Result, error};
use std::path::Path;

#[cfg(target_arch = "wasm32")]
fn write_whole(_: &Path, _: &[u8]) -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}

pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    write_whole(path, bytes).map_err(|cause| {
        let path = path.display();
        error!(
            "Cannot write {path}: {cause}; choose a file in a folder that exists and that you may write to."
        )
    })
}

/// The part of the name after its last dot, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
