//! Set-up. Every stage can be killed and run again, and skips what is done.

pub mod evcxr;
pub mod jupyterlab;
mod stage;
pub mod warm;

use crate::cache::{self, Cache};
use crate::{doctor, jupyter, library, session};
use anyhow::Result;
use std::fs::File;
use std::path::Path;

const COMPLETED: &str = "completed";

pub fn was_completed(cache: &Cache) -> bool {
    cache.path(COMPLETED).exists()
}

/// A cache that is ready, and safe from `clean` while this lives.
pub struct Prepared {
    pub cache: Cache,
    _in_use: File,
}

/// Prepares for the notebooks in `folder`.
pub fn prepare(folder: &Path) -> Result<Prepared> {
    let cache = Cache::locate()?;
    let toolchain = doctor::require(&cache)?;
    let in_use = cache.lock_for_use()?;
    let lock = cache.lock_for_change()?;
    session::sweep(&cache);
    if !was_completed(&cache) {
        eprintln!(
            "Setting up in {}. This happens once, and takes about 10 minutes on 2 cores.",
            cache.root.display()
        );
    }
    // Before the long stages, during which this program may be rebuilt or upgraded.
    jupyter::add_own_kernel(&cache)?;
    // The first fails soonest if there is no network, so the long builds come after it.
    jupyterlab::install(&cache, &lock)?;
    evcxr::install(&cache, &toolchain, &lock)?;
    let checkout = library::checkout_around(folder).or_else(library::own_checkout);
    let library = checkout.map_or_else(|| library::unpack(&cache), Ok)?;
    warm::build(&cache, &toolchain, &library, &lock)?;

    cache::update(&cache.path(COMPLETED), "")?;
    Ok(Prepared { cache, _in_use: in_use })
}

pub fn only_prepare(register: bool) -> Result<()> {
    let prepared = prepare(Path::new("."))?;
    if register {
        let folder = jupyter::register(&prepared.cache)?;
        println!("Added the kernel \"Rust (backsolve)\" to {}.", folder.display());
    }
    println!("Ready. From now on backsolve starts without a network.");
    Ok(())
}
