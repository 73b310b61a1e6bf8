//! The line from a running cell to the kernel: notes go out with what it prints, and Stop comes in
//! as a file. The library, `backsolve_cell`, the evaluator and the launcher all compile this module.
//!
//! Stop leaves a call by unwinding, as an error would not do: a caller could swallow it, a cache could
//! keep it, and some long calls cannot fail.
#![allow(dead_code, reason = "each program uses its own end of the line")]

use std::any::Any;
use std::io::{ErrorKind, Write};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// Holds the random mark that sets notes apart from what a cell prints.
pub const MARK_VARIABLE: &str = "BACKSOLVE_KERNEL_MARK";
/// Names a file that exists once Stop has been pressed, until the next cell.
pub const STOP_VARIABLE: &str = "BACKSOLVE_STOP_FILE";

const WATCH_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Debug, PartialEq)]
pub enum Note {
    Began,
    /// There is a backup of this variable.
    Kept(String),
    /// The first and the last line of the code that is running.
    At(usize, usize),
    /// Something to show now, in each of its MIME types.
    Display(Vec<(String, String)>),
    /// The last value, if it has only a plain form.
    Text(String),
    Progress(String),
    Failure(String),
    /// The message, and the line of the generated code if it happened there.
    Panic(String, Option<usize>),
    Stopped,
    /// Ends a line that the cell left open.
    Flush,
    /// Whether the cell ran to its end.
    Ended(bool),
}

/// evcxr reads these lines too, and must find none of its markers in them.
const ESCAPES: [(&str, &str); 5] = [("%", "%p"), ("\t", "%t"), ("\n", "%n"), ("\r", "%r"), ("EVCXR_", "%E")];

impl Note {
    /// Its kind and its fields, between tabs. It is not JSON, as `backsolve_cell` can have no dependency.
    fn encode(self) -> String {
        let (kind, fields) = match self {
            Self::Began => ("began", vec![]),
            Self::Kept(name) => ("kept", vec![name]),
            Self::At(first, last) => ("at", vec![first.to_string(), last.to_string()]),
            Self::Display(forms) => ("display", forms.into_iter().flat_map(<[_; 2]>::from).collect()),
            Self::Text(text) => ("text", vec![text]),
            Self::Progress(text) => ("progress", vec![text]),
            Self::Failure(cause) => ("failure", vec![cause]),
            Self::Panic(message, line) => ("panic", vec![message, line.unwrap_or(0).to_string()]),
            Self::Stopped => ("stopped", vec![]),
            Self::Flush => ("flush", vec![]),
            Self::Ended(finished) => ("ended", vec![finished.to_string()]),
        };
        let escaped = |field| ESCAPES.iter().fold(field, |text: String, (raw, code)| text.replace(raw, code));
        fields.into_iter().fold(kind.to_owned(), |line, field| line + "\t" + &escaped(field))
    }

    pub fn decode(line: &str) -> Option<Self> {
        let unescaped =
            |field: &str| ESCAPES.iter().rfold(field.to_owned(), |text, (raw, code)| text.replace(code, raw));
        let mut fields = line.split('\t').map(unescaped);
        let mut next = || fields.next();
        Some(match next()?.as_str() {
            "began" => Self::Began,
            "kept" => Self::Kept(next()?),
            "at" => Self::At(next()?.parse().ok()?, next()?.parse().ok()?),
            "display" => Self::Display(std::iter::from_fn(|| next().zip(next())).collect()),
            "text" => Self::Text(next()?),
            "progress" => Self::Progress(next()?),
            "failure" => Self::Failure(next()?),
            "panic" => Self::Panic(next()?, next()?.parse().ok().filter(|&line| line > 0)),
            "stopped" => Self::Stopped,
            "flush" => Self::Flush,
            "ended" => Self::Ended(next()?.parse().ok()?),
            _ => return None,
        })
    }

    /// Writes it to one of the cell's two streams, if the launcher's kernel is listening.
    pub fn send_on(self, mut stream: impl Write) {
        if let Some(mark) = &*MARK {
            // If the evaluator has gone, there is nobody left to tell.
            let _ = stream.write_all(format!("{mark}{}\n", self.encode()).as_bytes());
        }
    }

    pub fn send(self) {
        self.send_on(std::io::stdout());
    }

    /// Leaves the cell as a panic would, with this as the reason.
    pub fn abandon_cell(self) -> ! {
        self.send();
        // A type of the standard library's, so that every copy of this module knows it.
        std::panic::resume_unwind(Box::new(ErrorKind::Interrupted))
    }
}

pub fn is_abandonment(payload: &(dyn Any + Send)) -> bool {
    payload.is::<ErrorKind>()
}

/// Whether the stop file was there a moment ago. A flag is cheap enough to read in any loop.
static STOP_SEEN: AtomicBool = AtomicBool::new(false);

/// Its first use starts the watch on the stop file.
static MARK: LazyLock<Option<String>> = LazyLock::new(|| {
    let mark = std::env::var(MARK_VARIABLE).ok()?;
    std::thread::spawn(|| {
        loop {
            STOP_SEEN.store(is_stop_wanted(), Relaxed);
            std::thread::sleep(WATCH_INTERVAL);
        }
    });
    Some(mark)
});

/// Whether this is running in the launcher's kernel.
#[inline]
pub fn is_in_kernel() -> bool {
    MARK.is_some()
}

pub fn is_stop_wanted() -> bool {
    std::env::var_os(STOP_VARIABLE).is_some_and(|file| std::fs::exists(file).unwrap_or(false))
}

/// Ends the cell if Stop was pressed a moment ago. Every loop that can run for long calls this.
#[inline]
pub fn heed_stop() {
    if is_in_kernel() && STOP_SEEN.load(Relaxed) {
        stop_if_wanted();
    }
}

#[cold]
pub fn stop_if_wanted() {
    if is_stop_wanted() && !std::thread::panicking() {
        Note::Stopped.abandon_cell();
    }
}

#[test]
fn a_note_is_one_line_with_no_marker_and_reads_back() {
    let text = || "100%n\tEVCXR_END_CONTENT\r\n%E%%p".to_owned();
    let notes = || [Note::Display(vec![(text(), String::new())]), Note::Panic(text(), None), Note::At(3, 4)];
    for (line, note) in notes().map(Note::encode).into_iter().zip(notes()) {
        assert!(!line.contains(['\n', '\r']) && !line.contains("EVCXR_"), "{line}");
        assert_eq!(Note::decode(&line), Some(note));
    }
}
