//! What the evaluator's additions to a cell call while it runs.
//!
//! This is built as a dynamic library, so that its state outlives each cell. It must have no
//! dependency, since a package can be linked into only one dynamic library.

pub mod backup;
pub mod discards;
mod notes;
pub mod showing;

use notes::Note;
pub use notes::heed_stop;
use std::any::Any;
use std::cell::Cell;
use std::collections::HashMap;
use std::fmt::Display;
use std::hint::black_box;
use std::io::Write;
use std::panic;
use std::sync::{Mutex, Once, PoisonError};

thread_local! {
    static FINISHED: Cell<bool> = const { Cell::new(false) };
    static RUNS_CELLS: Cell<bool> = const { Cell::new(false) };
}

/// The note for the latest panic. It is sent only if the cell does not catch that panic.
static LATEST_PANIC: Mutex<Option<Note>> = Mutex::new(None);

fn print(text: &str) {
    // If the evaluator has gone, there is nobody left to tell.
    let _ = std::io::stdout().write_all(text.as_bytes());
}

fn fail(error: &dyn Display) -> ! {
    Note::Failure(error.to_string()).abandon_cell()
}

fn record_panic(report: &panic::PanicHookInfo) {
    let message = report.payload_as_str().unwrap_or("The code panicked with no message.");
    if !RUNS_CELLS.get() {
        let _ = writeln!(std::io::stderr(), "A thread panicked: {message}");
    }
    let in_cell = report.location().filter(|place| place.file().replace('\\', "/") == "build/src/lib.rs");
    let note = Note::Panic(message.to_owned(), in_cell.map(|place| place.line() as usize));
    *LATEST_PANIC.lock().unwrap_or_else(PoisonError::into_inner) = Some(note);
}

/// Lives as long as a cell runs, and reports how it ended.
pub struct Running(());

/// Starts a cell. It is a macro so that evcxr does not take the guard for a variable to keep.
#[macro_export]
macro_rules! begin {
    () => {
        let _running = $crate::Running::begin();
        ::std::hint::black_box($crate::use_variable_store as fn(&str));
    };
}

/// Does all that evcxr's store of variables can do, and is never called. Each cell compiles only the
/// parts of the store that it uses, and the compiler's cache holds only the last cell. With every part
/// in every cell, none is compiled twice.
#[inline]
pub fn use_variable_store(name: &str) {
    let mut store: HashMap<String, Box<dyn Any>> = black_box(HashMap::new());
    black_box(store.insert(name.to_owned(), Box::new(())));
    black_box(store.get(name));
    black_box(store.remove(name));
}

impl Running {
    pub fn begin() -> Self {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| panic::set_hook(Box::new(record_panic)));
        RUNS_CELLS.set(true);
        FINISHED.set(false);
        backup::discard();
        Note::Began.send();
        Self(())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let latest_panic = LATEST_PANIC.lock().unwrap_or_else(PoisonError::into_inner).take();
        let finished = FINISHED.get() && !std::thread::panicking();
        // evcxr reads whole lines, and would wait for ever on one left open, or on an open block.
        Note::Flush.send();
        print("EVCXR_END_CONTENT\n");
        if finished {
            backup::discard();
        } else {
            latest_panic.into_iter().for_each(Note::send);
            // After an early `return`, evcxr would otherwise count on variables that were never made.
            print("EVCXR_PANIC_NOTIFICATION\n");
        }
        Note::Ended(finished).send();
        Note::Ended(finished).send_on(std::io::stderr());
    }
}

/// Moves to the notebook's folder.
pub fn enter(folder: &str) {
    if let Err(cause) = std::env::set_current_dir(folder) {
        fail(&format!("Cannot open the notebook's folder {folder} ({cause}); restart the kernel."));
    }
}

/// Says that the statement on these lines comes next, unless Stop has been pressed.
pub fn at(first_line: usize, last_line: usize) {
    notes::stop_if_wanted();
    Note::At(first_line, last_line).send();
}

/// Says that the cell has run to its end, unless Stop has been pressed.
pub fn finish() {
    notes::stop_if_wanted();
    FINISHED.set(true);
}

/// Stands in for a `?` that would leave the cell.
pub fn tried<T, E: Display>(result: Result<T, E>, line: usize) -> T {
    match result {
        Ok(value) => value,
        Err(error) => {
            Note::At(line, line).send();
            fail(&error)
        }
    }
}
