//! What the library is running in, and its line to the launcher's kernel: Stop, progress and failures.
//!
//! Stop leaves a call by unwinding, as an error would not do: a caller could swallow it, a cache could
//! keep it, and some long calls cannot fail. Only the launcher's kernel ever asks for it.

use serde_json::{Value, json};
use std::any::Any;
use std::io::Write;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// Where output goes.
#[derive(PartialEq)]
pub(crate) enum Host {
    /// The launcher's kernel.
    Kernel,
    /// Any other evcxr.
    Evcxr,
    Program,
}

struct Kernel {
    /// Sets a note to the kernel apart from what a cell prints.
    mark: String,
    /// Exists once Stop has been pressed, until the next cell.
    stop_file: PathBuf,
}

const WATCH_INTERVAL: Duration = Duration::from_millis(50);

/// Whether the stop file was there a moment ago. A flag is cheap enough to read in any loop.
static STOP_SEEN: AtomicBool = AtomicBool::new(false);

static KERNEL: LazyLock<Option<Kernel>> = LazyLock::new(|| {
    let mark = std::env::var("BACKSOLVE_KERNEL_MARK").ok()?;
    let stop_file = PathBuf::from(std::env::var_os("BACKSOLVE_STOP_FILE")?);
    let watched = stop_file.clone();
    std::thread::spawn(move || {
        loop {
            STOP_SEEN.store(watched.exists(), Relaxed);
            std::thread::sleep(WATCH_INTERVAL);
        }
    });
    Some(Kernel { mark, stop_file })
});

pub(crate) fn host() -> Host {
    if KERNEL.is_some() {
        Host::Kernel
    } else if std::env::var_os("EVCXR_IS_RUNTIME").is_some() {
        Host::Evcxr
    } else {
        Host::Program
    }
}

pub(crate) fn print(text: &str) {
    // With stdout closed there is nobody left to tell.
    let _ = std::io::stdout().write_all(text.as_bytes());
}

/// Sends a note to the launcher's kernel, if that is the host.
pub(crate) fn tell_kernel(note: &Value) {
    if let Some(kernel) = &*KERNEL {
        // evcxr reads these lines too, and must find none of its markers in them.
        print(&format!("{}{}\n", kernel.mark, note.to_string().replace("EVCXR_", "EVCXR\\u005f")));
    }
}

/// What unwinds when the library ends a cell.
struct Abandoned;

pub(crate) fn is_abandonment(payload: &(dyn Any + Send)) -> bool {
    payload.is::<Abandoned>()
}

/// Ends the cell with this note as the reason. The host must be the launcher's kernel.
pub(crate) fn abandon_cell(reason: &Value) -> ! {
    tell_kernel(reason);
    std::panic::resume_unwind(Box::new(Abandoned))
}

/// Ends the cell if Stop has been pressed. Every loop that can run for long calls this.
#[inline]
pub(crate) fn heed_stop() {
    if KERNEL.is_some() && STOP_SEEN.load(Relaxed) {
        stop_if_still_wanted();
    }
}

#[cold]
fn stop_if_still_wanted() {
    if KERNEL.as_ref().is_some_and(|kernel| kernel.stop_file.exists()) && !std::thread::panicking() {
        abandon_cell(&json!({ "stopped": null }));
    }
}
