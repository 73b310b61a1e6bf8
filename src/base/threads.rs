//! Threads. WebAssembly has none, so there the same work is done in place.

use super::{Result, error, guarded, heed_stop};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const HAS_THREADS: bool = !cfg!(target_arch = "wasm32");
const TICK: Duration = Duration::from_millis(200);

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, |cores| cores.get())
}

/// Does `work` on all the `shares` at once. There should be no more of them than [`cores`].
pub(crate) fn in_parallel<T: Send>(shares: &mut [T], work: impl Fn(&mut T) + Sync) {
    match shares {
        [own, others @ ..] if HAS_THREADS => thread::scope(|scope| {
            for share in others {
                scope.spawn(|| work(share));
            }
            work(own);
        }),
        _ => shares.iter_mut().for_each(work),
    }
}

/// Runs `work` on a thread of its own, and calls `tick` five times a second until it ends. An error from
/// `tick` gives up the wait. The inner error is the message of a panic.
pub(crate) fn supervised<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
    mut tick: impl FnMut() -> Result<()>,
) -> Result<Result<T, String>> {
    if !HAS_THREADS {
        return Ok(Ok(work()));
    }
    let (sender, receiver) = mpsc::channel();
    // Nobody listens if the wait was given up.
    let worker = thread::Builder::new().stack_size(16 << 20).spawn(move || drop(sender.send(guarded(work))));
    worker.map_err(|cause| {
        error!("The solver's thread could not start ({cause}); close other programs and try again.")
    })?;
    loop {
        let answer = receiver.recv_timeout(TICK);
        heed_stop();
        match answer {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Disconnected) => {
                // A notebook's closure may have seen Stop a moment before this thread could.
                super::host::stop_if_wanted();
                return Ok(Err("no message".to_owned()));
            }
            Err(RecvTimeoutError::Timeout) => tick()?,
        }
    }
}
