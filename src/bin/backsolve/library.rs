//! Which copy of the library the notebooks get: a checkout's, or the one inside this program.

use crate::cache::{self, Cache};
use anyhow::Result;
use include_dir::{Dir, include_dir};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

// Relative to the workspace, as two packages build this program.
static SOURCE: Dir = include_dir!("src");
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
    dunce::canonicalize(path).ok()?.ancestors().find(|folder| is_library(folder)).map(Path::to_owned)
}

/// The checkout that this program was built in, if it still stands there, as under `cargo run`.
pub fn own_checkout() -> Option<PathBuf> {
    checkout_around(&std::env::current_exe().ok()?)
}

/// The library for work in `folder`: a checkout's if there is one, or else this program's own.
pub fn for_folder(cache: &Cache, folder: &Path) -> Result<PathBuf> {
    checkout_around(folder).or_else(own_checkout).map_or_else(|| unpack(cache), Ok)
}

/// Gives a workspace the library's pinned versions.
pub fn copy_lock(library: &Path, workspace: &Path) -> Result<()> {
    let lock = std::fs::read(library.join("Cargo.lock"))?;
    // Cargo rewrites its own copy.
    if !cache::holds(&workspace.join("library.lock"), &lock) {
        cache::update(&workspace.join("Cargo.lock"), &lock)?;
        cache::update(&workspace.join("library.lock"), &lock)?;
    }
    Ok(())
}

/// The source files in this program, from one folder of `src` down, named from there.
pub fn embedded(top: &str) -> Vec<(PathBuf, &'static [u8])> {
    let mut files = Vec::new();
    let mut folders = vec![&SOURCE];
    while let Some(folder) = folders.pop() {
        let inside =
            folder.files().filter_map(|file| Some((file.path().strip_prefix(top).ok()?, file.contents())));
        files.extend(inside.map(|(name, contents)| (name.to_owned(), contents)));
        folders.extend(folder.dirs());
    }
    files
}

/// Writes this program's own copy into the cache.
pub fn unpack(cache: &Cache) -> Result<PathBuf> {
    let root = cache.path("library");
    cache::update(&root.join("Cargo.toml"), MANIFEST)?;
    cache::update(&root.join("Cargo.lock"), LOCK)?;
    cache::update_tree(&root.join("src"), &embedded(""))?;
    Ok(dunce::canonicalize(root)?)
}

/// Changes whenever a file of the library does.
pub fn stamp(library: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    let manifests = ["Cargo.toml", "Cargo.lock"].map(|name| library.join(name));
    for path in cache::files_under(&library.join("src")).into_iter().chain(manifests) {
        let modified = path.metadata().and_then(|facts| facts.modified()).ok();
        (path, modified).hash(&mut hasher);
    }
    hasher.finish()
}
