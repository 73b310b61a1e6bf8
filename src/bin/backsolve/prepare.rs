//! Set-up as a whole: JupyterLab first, so that notebooks can be read while the rest is built.

use crate::cache::Cache;
use crate::evaluator::session;
use crate::setup::{self, jupyterlab};
use crate::toolchain::Toolchain;
use crate::{doctor, jupyter, library};
use anyhow::Result;
use std::fs::File;
use std::path::Path;

/// A cache with JupyterLab in it, which is safe from `clean` while this lives.
pub struct Prepared {
    pub cache: Cache,
    toolchain: Toolchain,
    _in_use: File,
}

impl Prepared {
    pub fn with_jupyter() -> Result<Self> {
        let cache = Cache::locate()?;
        let toolchain = doctor::require(&cache)?;
        let in_use = cache.lock_for_use()?;
        if !cache.was_completed() {
            eprintln!(
                "Setting up in {}. This happens once, and takes 7 to 15 minutes on 2 cores.",
                cache.root.display()
            );
        }
        jupyterlab::install(&cache)?;
        let lock = cache.lock_for_install()?;
        jupyter::configure(&cache)?;
        drop(lock);
        Ok(Self { cache, toolchain, _in_use: in_use })
    }

    /// Builds all that the kernel needs for the notebooks in `folder`.
    pub fn build(&self, folder: &Path) -> Result<()> {
        let cache = &self.cache;
        let lock = cache.lock_for_change()?;
        session::sweep(cache);
        let library = library::for_folder(cache, folder)?;
        setup::build(cache, &self.toolchain, &library, &lock, true)?;
        cache.mark_completed()
    }
}

/// The `setup` command.
pub fn only(register: bool) -> Result<()> {
    let prepared = Prepared::with_jupyter()?;
    prepared.build(Path::new("."))?;
    if register {
        let folder = jupyter::register(&prepared.cache)?;
        println!("Added the kernel \"Rust (backsolve)\" to {}.", folder.display());
    }
    println!("Ready. From now on backsolve starts without a network.");
    Ok(())
}
