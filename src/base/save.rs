//! What every `save`, and every reading of a file, has in common.

#[cfg(not(target_arch = "wasm32"))]
use super::file::write_whole;
use super::words::grouped;
use super::{Result, bail, error};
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

/// A file's text, in UTF-8 or as its byte order mark says. An error is a clause to follow the file's name,
/// and `kind` is such as "a CSV file".
pub(crate) fn open(path: &Path, kind: &str, most_bytes: usize) -> Result<String> {
    let unreadable = |cause: std::io::Error| {
        error!("{cause}; give the path of {kind}, whole or from the folder of the notebook or program.")
    };
    let file = std::fs::metadata(path).map_err(unreadable)?;
    if !file.is_file() {
        bail!("it is not an ordinary file; give the path of {kind}.");
    }
    if file.len() > most_bytes as u64 {
        bail!(
            "it has {} bytes and the limit is {}; make it smaller.",
            grouped(file.len()),
            grouped(most_bytes)
        );
    }
    let bytes = std::fs::read(path).map_err(unreadable)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed || text.contains('\0') {
        bail!("it is a workbook, or text in an encoding other than UTF-8; save it as {kind} in UTF-8.");
    }
    Ok(text.into_owned())
}

pub(crate) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
