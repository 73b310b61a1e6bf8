//! The stages of set-up. Every stage can be killed and run again, and skips what is done.

pub mod evaluator;
pub mod jupyterlab;
pub mod stage;
pub mod warm;

use crate::cache::Cache;
use crate::toolchain::Toolchain;
use anyhow::Result;
use std::fs::File;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Builds the evaluator and the library side by side, since each has long stretches that use only one core.
pub fn build(
    cache: &Cache,
    toolchain: &Toolchain,
    library: &Path,
    lock: &File,
    announces: bool,
) -> Result<()> {
    let has_evaluator = AtomicBool::new(false);
    std::thread::scope(|scope| {
        let warming = scope.spawn(|| warm::build(cache, toolchain, library, lock, announces, &has_evaluator));
        let built = evaluator::build(cache, toolchain, lock, announces);
        has_evaluator.store(true, Relaxed);
        built.and(warming.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
