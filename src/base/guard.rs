//! Turning a panic in a user's closure into a message.

use super::host::is_abandonment;
use super::{clipped, heed_stop};
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local!(static GUARDED: Cell<bool> = const { Cell::new(false) });

/// Runs `work`, and returns the message of its panic if it has one.
pub(crate) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    heed_stop();
    // Where a panic cannot be caught, its message must not be silenced.
    if cfg!(panic = "abort") {
        return Ok(work());
    }
    silence_guarded_panics();
    let was_guarded = GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    GUARDED.set(was_guarded);
    result.map_err(|payload| {
        if is_abandonment(&*payload) {
            panic::resume_unwind(payload);
        }
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let message = owned.or(payload.downcast_ref::<&str>().copied());
        clipped(&message.unwrap_or("no message").replace('\n', " "), 200)
    })
}

/// The kernel forces backtraces on, which would bury the one sentence under forty lines.
/// Every other panic goes to the hook that was there before.
fn silence_guarded_panics() {
    static HOOK: Once = Once::new();
    if std::thread::panicking() {
        return;
    }
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |report| {
            if !GUARDED.get() {
                previous(report);
            }
        }));
    });
}
