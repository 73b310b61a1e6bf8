//! The one folder that everything is installed into, and the locks on it.

use crate::process::{TICK, check_interrupt};
use crate::{jupyter, session};
use anyhow::{Context, Result, bail};
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

pub const VARIABLE: &str = "BACKSOLVE_CACHE";
/// Held alone while the cache changes. It also marks the folder as ours.
const CHANGING: &str = "backsolve-setup.lock";
/// Shared by everything that is using the cache.
const IN_USE: &str = "in-use.lock";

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

    fn lock_file(&self, name: &str) -> Result<File> {
        let open = |name| File::options().create(true).append(true).read(true).open(self.path(name));
        let opened = fs::create_dir_all(&self.root).and_then(|()| open(CHANGING)).and_then(|_| open(name));
        opened.map_err(|cause| {
            anyhow::anyhow!(
                "Cannot write to {} ({cause}); set {VARIABLE} to a folder that you may write to.",
                self.root.display()
            )
        })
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

    pub fn clean(&self) -> Result<()> {
        if !self.root.exists() {
            println!("There is nothing in {}.", self.root.display());
            return Ok(());
        }
        let in_use = self.lock_file(IN_USE)?;
        if in_use.try_lock().is_err() {
            bail!(
                "The cache is in use; close JupyterLab and any running notebooks or set-up, then clean again."
            );
        }
        let _changing = self.lock_for_change()?;
        session::sweep(self);
        jupyter::unregister(self)?;
        for entry in fs::read_dir(&self.root)? {
            let path = entry?.path();
            if !path.ends_with(CHANGING) && !path.ends_with(IN_USE) {
                remove(&path)?;
            }
        }
        println!("Emptied {}. The next start will set everything up again.", self.root.display());
        Ok(())
    }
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
