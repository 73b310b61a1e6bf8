//! A kernel that is started ahead of time, and how a notebook gets it.
//!
//! The launcher has an office, which is a private folder, and gives each spare a desk in it. The
//! process that Jupyter starts leaves its order on a desk, and then only stands in for the spare,
//! which listens on the notebook's ports. Each of the two holds a lock while it lives, so either
//! knows when the other has gone. Nothing here opens a port.

use crate::cache::{self, Cache};
use crate::jupyter;
use crate::process::{self, Supervised, TICK};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const OFFICE_VARIABLE: &str = "BACKSOLVE_SPARES";

/// Locked by the spare.
const ALIVE: &str = "alive";
/// Locked by the process that stands in for it.
const WANTED: &str = "wanted";
const ORDER: &str = "order";
/// The order, once the spare has seen it.
const TAKEN: &str = "taken";
const READY: &str = "ready";

/// A new spare waits this long, so that it does not slow the first cells of the last one.
const PAUSE: Duration = Duration::from_secs(6);

#[derive(Serialize, Deserialize)]
pub struct Order {
    pub connection_file: PathBuf,
    pub folder: PathBuf,
}

/// Keeps one spare waiting until the launcher ends. Every spare ends with it.
pub fn keep_one(cache: &Cache, folder: &Path, office: &Path) -> Result<()> {
    let mut in_service: Vec<Supervised> = Vec::new();
    for number in 0_u64.. {
        let desk = office.join(number.to_string());
        fs::create_dir(&desk)?;
        let mut command = Command::new(jupyter::launcher(cache));
        command.arg("spare").arg(&desk).current_dir(folder).env(cache::VARIABLE, &cache.root);
        let mut spare = Supervised::spawn(command.stdin(Stdio::null()), Duration::from_secs(3))?;
        let mut gone_at = None;
        let mut was_announced = false;
        while gone_at.is_none_or(|time: Instant| time.elapsed() < PAUSE) {
            process::check_interrupt()?;
            if !was_announced && desk.join(READY).exists() {
                was_announced = true;
                eprintln!("A spare kernel is ready.");
            }
            if desk.join(TAKEN).exists() || spare.ends_within(Duration::ZERO) {
                gone_at.get_or_insert_with(Instant::now);
            }
            in_service.retain_mut(|kernel| !kernel.ends_within(Duration::ZERO));
            std::thread::sleep(2 * TICK);
        }
        in_service.push(spare);
    }
    Ok(())
}

/// Offers this process at `desk` for as long as the result lives.
pub fn sit_down(desk: &Path) -> Result<File> {
    let alive = File::create(desk.join(ALIVE))?;
    alive.lock()?;
    File::create(desk.join(WANTED))?;
    Ok(alive)
}

pub fn mark_ready(desk: &Path) -> Result<()> {
    cache::update(&desk.join(READY), "")
}

/// Once it has an order, this process ends with the one that stands in for it.
pub fn take_order(desk: &Path) -> Result<Option<Order>> {
    if fs::rename(desk.join(ORDER), desk.join(TAKEN)).is_err() {
        return Ok(None);
    }
    let wanted = File::open(desk.join(WANTED))?;
    std::thread::spawn(move || {
        // Failing to lock it would leave no way to tell either.
        let _ = wanted.lock();
        process::interrupt();
    });
    Ok(Some(serde_json::from_slice(&fs::read(desk.join(TAKEN))?)?))
}

/// Has a spare serve the order, and returns when that has ended. False if no spare took it.
pub fn delegate(order: &Order) -> Result<bool> {
    let Some(office) = std::env::var_os(OFFICE_VARIABLE) else { return Ok(false) };
    for desk in fs::read_dir(office).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let Ok(wanted) = File::open(desk.join(WANTED)) else { continue };
        if wanted.try_lock().is_err() || desk.join(TAKEN).exists() || desk.join(ORDER).exists() {
            continue;
        }
        cache::update(&desk.join(ORDER), serde_json::to_vec(order)?)?;
        let alive = File::open(desk.join(ALIVE))?;
        while alive.try_lock().is_err() && !process::is_interrupted() {
            std::thread::sleep(TICK);
        }
        if desk.join(TAKEN).exists() {
            return Ok(true);
        }
    }
    Ok(false)
}
