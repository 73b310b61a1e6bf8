//! A live kernel's own copy of the warm build. Two kernels in one folder would collide.

use crate::cache::{self, Cache};
use crate::setup::warm;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

const PREFIX: &str = "backsolve-kernel-";

/// The folder is deleted when this is dropped, or by a later `sweep` if the process was killed.
pub struct Session {
    pub folder: PathBuf,
    /// Holds the folder's path, and is locked while a kernel lives.
    _claim: File,
}

impl Session {
    /// The cache must be locked for change.
    pub fn start(cache: &Cache) -> Result<Self> {
        let claims = cache.path("kernels");
        fs::create_dir_all(&claims)?;
        // evcxr cannot load a cell from a path with a space in it.
        let places = [claims.clone(), std::env::temp_dir(), "/tmp".into()];
        let usable = |place: &PathBuf| place.to_str().is_some_and(|text| !text.contains(' '));
        let place = places.into_iter().filter_map(|place| dunce::canonicalize(place).ok()).find(usable);
        let place = place.with_context(|| {
            format!("The kernel needs a folder with no space in its path; set {} to one.", cache::VARIABLE)
        })?;
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(place)?.keep();
        let name = claims.join(folder.file_name().unwrap_or_default()).with_extension("lock");
        let mut claim = File::options().read(true).write(true).create_new(true).open(name)?;
        claim.lock()?;
        claim.write_all(folder.to_string_lossy().as_bytes())?;
        let session = Self { folder, _claim: claim };
        mirror(&warm::folder(cache), &session.folder)
            .with_context(|| format!("Cannot copy the build into {}", session.folder.display()))?;
        Ok(session)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // Whatever is left, the next sweep takes.
        let _ = cache::remove(&self.folder);
    }
}

/// Deletes what ended kernels left behind. The cache must be locked for change.
pub fn sweep(cache: &Cache) {
    let sweep_one = |path: &Path| -> Result<()> {
        let mut claim = File::options().read(true).write(true).open(path)?;
        claim.try_lock()?;
        let mut folder = String::new();
        claim.rewind().and_then(|()| claim.read_to_string(&mut folder))?;
        if Path::new(&folder).file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX)) {
            cache::remove(Path::new(&folder))?;
        }
        cache::remove(path)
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
        } else if !(is_library || is_script) || share(&source, &target).is_err() {
            fs::copy(&source, &target)?;
            File::options().write(true).open(&target)?.set_modified(entry.metadata()?.modified()?)?;
        }
    }
    Ok(())
}

fn share(source: &Path, target: &Path) -> io::Result<()> {
    let linked = fs::hard_link(source, target);
    // A hard link cannot cross from one disk to another.
    #[cfg(unix)]
    let linked = linked.or_else(|_| std::os::unix::fs::symlink(source, target));
    linked
}
