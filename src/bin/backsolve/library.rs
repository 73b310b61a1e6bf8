//! Which copy of the library the notebooks get: a checkout's, or the one inside this program.

use crate::cache::{self, Cache};
use anyhow::Result;
use include_dir::{Dir, include_dir};
use std::path::{Path, PathBuf};

static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");
const MANIFEST: &str = include_str!("../../../Cargo.toml");
const LOCK: &str = include_str!("../../../Cargo.lock");

pub fn is_library(folder: &Path) -> bool {
    let names_it = |manifest: String| {
        manifest.lines().find(|line| line.starts_with("name")) == Some("name = \"backsolve\"")
    };
    std::fs::read_to_string(folder.join("Cargo.toml")).is_ok_and(names_it)
        && ["src/lib.rs", "Cargo.lock"].iter().all(|file| folder.join(file).exists())
}

/// The checkout that holds `path`, spelled as the kernel spells `:dep backsolve = { path = ".." }`.
pub fn checkout_around(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()?.ancestors().find(|folder| is_library(folder)).map(Path::to_owned)
}

/// The checkout that this program was built in, if it still stands there, as under `cargo run`.
pub fn own_checkout() -> Option<PathBuf> {
    checkout_around(&std::env::current_exe().ok()?)
}

/// Writes this program's own copy into the cache.
pub fn unpack(cache: &Cache) -> Result<PathBuf> {
    let root = cache.path("library");
    cache::update(&root.join("Cargo.toml"), MANIFEST)?;
    cache::update(&root.join("Cargo.lock"), LOCK)?;
    let mut folders = vec![&SOURCE];
    while let Some(folder) = folders.pop() {
        folder
            .files()
            .try_for_each(|file| cache::update(&root.join("src").join(file.path()), file.contents()))?;
        folders.extend(folder.dirs());
    }
    Ok(root.canonicalize()?)
}
