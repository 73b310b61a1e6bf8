//! Passing on what a cell prints, and picking out its notes to the evaluator.

use crate::messages::{Event, Output};
use crate::notes::{MARK_VARIABLE, Note};
use std::io::Write;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// An endless loop that prints must not fill the browser's memory.
const MOST_PRINTED_BYTES: usize = 16 << 20;
/// Printed lines are sent in batches, since Jupyter drops messages that come too fast.
const BATCH_INTERVAL: Duration = Duration::from_millis(50);

pub fn send(event: &Event) {
    let line = serde_json::to_string(event).expect("an event is plain data");
    // If the launcher has gone, the end of the input ends this program.
    let _ = writeln!(std::io::stdout(), "{line}");
}

/// What a cell has reported of itself.
#[derive(Default)]
pub struct Account {
    pub began: bool,
    pub finished: bool,
    /// The variables of which there is a backup.
    pub kept: Vec<String>,
    /// The first and the last line of the statement that ran last, or of the `?` that failed.
    pub lines: Option<(usize, usize)>,
    /// The failure, panic or Stop that ended it.
    pub mishap: Option<Note>,
    /// The last expression, if it has only a plain form.
    pub text: Option<String>,
    streams_ended: usize,
    printed_bytes: usize,
}

#[derive(Default)]
struct State {
    account: Account,
    /// The stream's name and its text that is yet to be sent.
    batch: (&'static str, String),
}

#[derive(Clone, Default)]
pub struct Relay(Arc<(Mutex<State>, Condvar)>);

impl Relay {
    pub fn start(outputs: evcxr::EvalContextOutputs) -> Self {
        let relay = Self::default();
        let mark = std::env::var(MARK_VARIABLE).expect("the launcher sets the mark");
        for (name, lines) in [("stdout", outputs.stdout), ("stderr", outputs.stderr)] {
            let relay = relay.clone();
            let mark = mark.clone();
            std::thread::spawn(move || {
                for line in lines {
                    relay.state().take_line(name, &line, &mark);
                    relay.0.1.notify_all();
                }
            });
        }
        let flusher = relay.clone();
        std::thread::spawn(move || {
            loop {
                std::thread::sleep(BATCH_INTERVAL);
                flusher.state().flush();
            }
        });
        relay
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ends a cell's account. If the cell `ran`, the last of its output is waited for.
    pub fn settle(&self, ran: bool) -> Account {
        let patience = if ran { Duration::from_secs(5) } else { BATCH_INTERVAL };
        let waited =
            self.0.1.wait_timeout_while(self.state(), patience, |state| state.account.streams_ended < 2);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        state.flush();
        send(&Event::Running(false));
        std::mem::take(&mut state.account)
    }
}

impl State {
    fn take_line(&mut self, stream: &'static str, line: &str, mark: &str) {
        match line.split_once(mark) {
            Some((unfinished_line, note)) => {
                self.print(stream, unfinished_line);
                if let Some(note) = Note::decode(note) {
                    self.take_note(note);
                }
            }
            None if line == "EVCXR_END_CONTENT" => {}
            None => self.print(stream, &format!("{line}\n")),
        }
    }

    fn take_note(&mut self, note: Note) {
        let account = &mut self.account;
        match note {
            Note::Began => {
                account.began = true;
                // A thread of the last cell may have stopped after that had ended.
                account.mishap = None;
                send(&Event::Running(true));
            }
            Note::Kept(name) => account.kept.push(name),
            Note::At(first, last) => account.lines = Some((first, last)),
            Note::Text(text) => account.text = Some(text),
            Note::Failure(_) | Note::Stopped => account.mishap = Some(note),
            Note::Panic(..) => drop(account.mishap.get_or_insert(note)),
            Note::Progress(text) => send(&Event::Progress(text)),
            Note::Display(forms) => {
                self.flush();
                send(&Event::Output(Output::Display(forms.into_iter().collect())));
            }
            Note::Flush => {}
            Note::Ended(finished) => {
                account.finished = finished;
                account.streams_ended += 1;
            }
        }
    }

    fn print(&mut self, stream: &'static str, text: &str) {
        if text.is_empty() || self.account.printed_bytes > MOST_PRINTED_BYTES {
            return;
        }
        if self.batch.0 != stream {
            self.flush();
            self.batch.0 = stream;
        }
        self.batch.1 += text;
        self.account.printed_bytes += text.len();
        if self.account.printed_bytes > MOST_PRINTED_BYTES {
            let limit = MOST_PRINTED_BYTES >> 20;
            self.batch.1 +=
                &format!("The rest is left out, as a cell may print {limit} MiB; write it to a file.\n");
        }
    }

    fn flush(&mut self) {
        let text = std::mem::take(&mut self.batch.1);
        if !text.is_empty() {
            send(&Event::Output(Output::Stream { name: self.batch.0.to_owned(), text }));
        }
    }
}
