//! The one folder that everything is installed into, and the locks on it.

use crate::process::{TICK, check_interrupt};
use anyhow::{Context, Result, bail};
use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
#[cfg(unix)]
use std::{fs::Permissions, os::unix::fs::PermissionsExt};
use tempfile::TempDir;

pub const VARIABLE: &str = "BACKSOLVE_CACHE";
/// Held alone while the cache changes. It also marks the folder as ours.
pub const CHANGING: &str = "backsolve-setup.lock";
/// Shared by everything that is using the cache.
pub const IN_USE: &str = "in-use.lock";
/// Held alone while JupyterLab is installed, which need not wait for a long build.
const INSTALLING: &str = "jupyter.lock";
/// Likewise while the playground is built, which kernels need not wait for.
const PLAYGROUND: &str = "playground.lock";
const COMPLETED: &str = "completed";
const SCRATCH_PREFIX: &str = "bs-";
#[cfg(unix)]
const PRIVATE: u32 = 0o700;

#[derive(Clone)]
pub struct Cache {
    pub root: PathBuf,
}

impl Cache {
    pub fn locate() -> Result<Self> {
        let chosen = std::env::var_os(VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from);
        let root = chosen.or_else(|| Some(dirs::cache_dir()?.join("backsolve")));
        let root = std::path::absolute(root.with_context(|| {
            format!("There is no home folder for the cache; set {VARIABLE} to a folder.")
        })?)?;
        let has_files = fs::read_dir(&root).is_ok_and(|mut entries| entries.next().is_some());
        if has_files && !root.join(CHANGING).exists() {
            bail!(
                "{} holds files that backsolve did not put there; set {VARIABLE} to a new or empty folder.",
                root.display()
            );
        }
        if root.to_str().is_none() {
            bail!(
                "The path {} is not valid Unicode, which the kernel needs; set {VARIABLE} to another folder.",
                root.display()
            );
        }
        Ok(Self { root })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    /// Holds one line about the build that is under way, if one is, for kernels to show.
    pub fn progress_file(&self) -> PathBuf {
        self.path("progress")
    }

    pub fn was_completed(&self) -> bool {
        self.path(COMPLETED).exists()
    }

    pub fn mark_completed(&self) -> Result<()> {
        update(&self.path(COMPLETED), "")
    }

    pub fn lock_file(&self, name: &str) -> Result<File> {
        let open = |name| File::options().create(true).append(true).read(true).open(self.path(name));
        let opened = make_private(&self.root).and_then(|()| open(CHANGING)).and_then(|_| open(name));
        opened.map_err(|cause| {
            anyhow::anyhow!(
                "Cannot write to {} ({cause}); set {VARIABLE} to a folder that you may write to.",
                self.root.display()
            )
        })
    }

    /// A private folder, which is deleted with the result. It lies in the cache if its path `suits` there.
    pub fn scratch(&self, suits: impl Fn(&str) -> bool) -> Result<TempDir> {
        let places = [self.root.clone()].into_iter().chain(dirs::runtime_dir());
        let mut places = places.chain([std::env::temp_dir(), "/tmp".into()]);
        let place = places.find(|place| place.is_dir() && place.to_str().is_some_and(&suits));
        let place = place.with_context(|| format!("Set {VARIABLE} to a short path with no space in it."))?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(Permissions::from_mode(PRIVATE));
        Ok(builder.prefix(SCRATCH_PREFIX).tempdir_in(place)?)
    }

    fn wait_for(&self, name: &str, lock: fn(&File) -> Result<(), TryLockError>) -> Result<File> {
        let file = self.lock_file(name)?;
        for tick in 0_u64.. {
            match lock(&file) {
                Ok(()) => break,
                Err(TryLockError::WouldBlock) if tick == 60 => {
                    eprintln!("Waiting for another set-up to finish…")
                }
                Err(TryLockError::WouldBlock) => {}
                Err(TryLockError::Error(cause)) => bail!(
                    "Cannot lock {} ({cause}); set {VARIABLE} to a folder on a local disk.",
                    self.root.display()
                ),
            }
            check_interrupt()?;
            std::thread::sleep(TICK);
        }
        Ok(file)
    }

    /// Keeps other set-ups out while the result lives.
    pub fn lock_for_change(&self) -> Result<File> {
        self.wait_for(CHANGING, File::try_lock)
    }

    /// Keeps `clean` away while the result lives.
    pub fn lock_for_use(&self) -> Result<File> {
        self.wait_for(IN_USE, File::try_lock_shared)
    }

    /// Keeps other set-ups away from JupyterLab while the result lives.
    pub fn lock_for_install(&self) -> Result<File> {
        self.wait_for(INSTALLING, File::try_lock)
    }

    /// Keeps other builds of the playground out while the result lives.
    pub fn lock_for_playground(&self) -> Result<File> {
        self.wait_for(PLAYGROUND, File::try_lock)
    }
}

/// Makes a folder, if need be, and keeps other users out of it.
pub fn make_private(folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    #[cfg(unix)]
    fs::set_permissions(folder, Permissions::from_mode(PRIVATE))?;
    Ok(())
}

/// Deletes a file or a folder, if it is there.
pub fn remove(path: &Path) -> Result<()> {
    let removed = match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    };
    removed.with_context(|| format!("Cannot delete {}", path.display()))
}

pub fn holds(path: &Path, contents: impl AsRef<[u8]>) -> bool {
    fs::read(path).is_ok_and(|found| found == contents.as_ref())
}

/// Writes the file unless it is already right, since a new timestamp would make Cargo rebuild.
pub fn update(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if holds(path, &contents) {
        return Ok(());
    }
    let written = path
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| crate::file::write_whole(path, contents.as_ref()));
    written.with_context(|| format!("Cannot write {}", path.display()))
}

/// Makes `folder` hold these files and no others. An `x.rs` left beside `x/mod.rs` would not compile.
pub fn update_tree(folder: &Path, files: &[(PathBuf, &[u8])]) -> Result<()> {
    let wanted: HashSet<PathBuf> = files.iter().map(|(name, _)| folder.join(name)).collect();
    for stale in files_under(folder).into_iter().filter(|path| !wanted.contains(path)) {
        remove(&stale)?;
    }
    files.iter().try_for_each(|(name, contents)| update(&folder.join(name), contents))
}

/// Every file in `folder` and below, in order.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if path.is_dir() {
            files.extend(files_under(&path));
        } else {
            files.push(path);
        }
    }
    files.sort();
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_that_became_a_folder_leaves_no_old_file() {
        let folder = tempfile::tempdir().unwrap();
        update_tree(folder.path(), &[("x.rs".into(), b"old"), ("y/z.rs".into(), b"gone")]).unwrap();
        update_tree(folder.path(), &[("x/mod.rs".into(), b"new")]).unwrap();
        assert_eq!(files_under(folder.path()), [folder.path().join("x/mod.rs")]);
    }
}
