//! What the page's worker calls. Text goes both ways through one buffer, so nothing is imported.
#![cfg_attr(target_arch = "wasm32", allow(unsafe_code, reason = "an exported name counts as unsafe"))]

use super::{Reply, Work};
use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static WORK: RefCell<Option<Work>> = const { RefCell::new(None) };
}

/// `None` is written as `null`, which says that all has been said.
fn write(reply: Option<Reply>) {
    BUFFER.set(serde_json::to_vec(&reply).expect("a reply is plain data"));
}

/// Makes room in the buffer for a text.
#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn resize(length: usize) {
    BUFFER.set(vec![0; length]);
}

#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn address() -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn length() -> usize {
    BUFFER.with_borrow(Vec::len)
}

/// Drops the old work, and takes the text in the buffer for the new.
#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn begin() {
    // A panic ends the module, but the buffer can still be read.
    std::panic::set_hook(Box::new(|report| {
        write(Some(Reply::Panic { cause: report.payload_as_str().unwrap_or_default().to_owned() }));
    }));
    let text = String::from_utf8(BUFFER.take()).expect("the page sends UTF-8");
    WORK.set(Some(Work::Outline(text)));
}

/// Works out the next reply, and leaves it in the buffer.
#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn advance() {
    BUFFER.take();
    let (reply, left) = WORK.take().map(Work::advance).unwrap_or_default();
    WORK.set(left);
    write(reply);
}
