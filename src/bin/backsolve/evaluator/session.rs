//! A live kernel's own copy of the warm build. Two kernels in one folder would collide.

use crate::cache::{self, Cache};
use crate::setup::warm;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// The folder is deleted when this is dropped, or by a later `sweep` if the process was killed.
pub struct Session {
    pub folder: PathBuf,
    /// Holds a link to the folder if that has a space in its path, from which evcxr cannot load a cell.
    detour: Option<TempDir>,
    /// Locked while a kernel lives.
    _claim: File,
}

impl Session {
    /// The cache must be locked for change.
    pub fn start(cache: &Cache) -> Result<Self> {
        let kernels = cache.path("kernels");
        fs::create_dir_all(&kernels)?;
        let folder = tempfile::Builder::new().prefix("kernel-").tempdir_in(kernels)?.keep();
        cache::make_private(&folder)?;
        let claim = File::create_new(folder.with_extension("lock"))?;
        claim.lock()?;
        let mut session = Self { folder: dunce::canonicalize(folder)?, detour: None, _claim: claim };
        if session.folder.to_string_lossy().contains(' ') {
            session.detour = Some(cache.scratch(|place| !place.contains(' '))?);
            link(&session.folder, &session.path_without_spaces())?;
        }
        mirror(&warm::folder(cache), &session.folder)
            .with_context(|| format!("Cannot copy the build into {}", session.folder.display()))?;
        Ok(session)
    }

    pub fn path_without_spaces(&self) -> PathBuf {
        self.detour.as_ref().map_or_else(|| self.folder.clone(), |detour| detour.path().join("kernel"))
    }
}

#[cfg(unix)]
fn link(folder: &Path, name: &Path) -> Result<()> {
    Ok(std::os::unix::fs::symlink(folder, name)?)
}

#[cfg(not(unix))]
fn link(_: &Path, _: &Path) -> Result<()> {
    anyhow::bail!("The kernel needs a folder with no space in its path; set {} to one.", cache::VARIABLE)
}

impl Drop for Session {
    fn drop(&mut self) {
        // Whatever is left, the next sweep takes.
        let _ = cache::remove(&self.folder);
    }
}

/// Deletes what ended kernels left behind. The cache must be locked for change.
pub fn sweep(cache: &Cache) {
    let sweep_one = |claim: &Path| -> Result<()> {
        File::options().write(true).open(claim)?.try_lock()?;
        cache::remove(&claim.with_extension(""))?;
        cache::remove(claim)
    };
    for entry in fs::read_dir(cache.path("kernels")).into_iter().flatten().flatten() {
        // A live kernel's claim cannot be locked, and its folder cannot be opened as a claim.
        let _ = sweep_one(&entry.path());
    }
}

/// Shares the files that the compiler only ever replaces, and copies those that Cargo rewrites in
/// place. Timestamps are kept, since Cargo judges freshness by them.
fn mirror(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (source, target, name) =
            (entry.path(), to.join(entry.file_name()), entry.file_name().to_string_lossy().into_owned());
        let is_library =
            [".rlib", ".rmeta", ".so", ".dylib", ".dll"].iter().any(|ending| name.ends_with(ending));
        let is_script = (name.starts_with("build-script") || name.starts_with("build_script"))
            && entry.metadata()?.len() > 100_000;
        if name == "incremental" {
            continue;
        } else if entry.file_type()?.is_dir() {
            mirror(&source, &target)?;
        } else if !(is_library || is_script) || fs::hard_link(&source, &target).is_err() {
            fs::copy(&source, &target)?;
            File::options().write(true).open(&target)?.set_modified(entry.metadata()?.modified()?)?;
        }
    }
    Ok(())
}
