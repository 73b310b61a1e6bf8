//! Emptying the cache.

use crate::cache::{self, CHANGING, Cache, IN_USE};
use crate::evaluator::session;
use crate::jupyter;
use anyhow::{Result, bail};

pub fn empty(cache: &Cache) -> Result<()> {
    if !cache.root.exists() {
        println!("There is nothing in {}.", cache.root.display());
        return Ok(());
    }
    let in_use = cache.lock_file(IN_USE)?;
    if in_use.try_lock().is_err() {
        bail!("The cache is in use; close JupyterLab and any running notebooks or set-up, then clean again.");
    }
    let _changing = cache.lock_for_change()?;
    session::sweep(cache);
    jupyter::unregister(cache)?;
    for entry in std::fs::read_dir(&cache.root)? {
        let path = entry?.path();
        if !path.ends_with(CHANGING) && !path.ends_with(IN_USE) {
            cache::remove(&path)?;
        }
    }
    println!("Emptied {}. The next start will set everything up again.", cache.root.display());
    Ok(())
}
