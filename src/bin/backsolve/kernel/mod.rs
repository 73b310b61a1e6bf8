//! The Jupyter kernel. It answers at once, and has an evaluator run the cells once that is ready.

mod backend;
mod server;
mod sockets;
pub mod spare;

use crate::cache::Cache;
use crate::process::{self, TICK};
use anyhow::Result;
use backend::Backend;
use spare::Order;
use std::path::Path;

/// What Jupyter starts. It hands the notebook to a spare kernel if there is one.
pub fn run(connection_file: &Path) -> Result<()> {
    process::end_with_parent();
    let order =
        Order { connection_file: std::path::absolute(connection_file)?, folder: std::env::current_dir()? };
    if spare::delegate(&order)? {
        return Ok(());
    }
    let cache = Cache::locate()?;
    let _in_use = cache.lock_for_use()?;
    let mut backend = Backend::new(cache, order.folder.clone());
    backend.enter(order.folder);
    server::serve(&order.connection_file, &mut backend)
}

/// Gets ready for the notebooks in the present folder, and waits at `desk` for one to want it.
pub fn run_as_spare(desk: &Path) -> Result<()> {
    process::end_with_parent();
    let cache = Cache::locate()?;
    let _in_use = cache.lock_for_use()?;
    let alive = spare::sit_down(desk)?;
    let mut backend = Backend::new(cache, std::env::current_dir()?);
    let order = loop {
        if process::is_interrupted() {
            return Ok(());
        }
        if let Some(order) = spare::take_order(desk)? {
            break order;
        }
        if backend.stay_warm() {
            spare::mark_ready(desk)?;
        }
        std::thread::sleep(TICK);
    };
    backend.enter(order.folder);
    let served = server::serve(&order.connection_file, &mut backend);
    // The ports are free, so a restart need not wait while the evaluator is cleared away.
    drop(alive);
    served
}
