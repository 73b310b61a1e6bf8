//! Answering Jupyter's requests, one at a time and in order.

use super::backend::Backend;
use super::sockets::{Channel, Sockets, kernel_info};
use crate::evaluator::Listener;
use crate::messages::{Bundle, Failure, Output, Request};
use crate::notebook::content;
use crate::process::{self, TICK};
use anyhow::{Result, bail};
use jupyter_zmq_client::{ExecuteRequest, JupyterMessage, JupyterMessageContent as Content};
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::path::Path;
use std::time::{Duration, Instant};

/// How long Tab waits for an evaluator that is starting or slow, before it offers nothing.
const PATIENCE: Duration = Duration::from_secs(30);
const STOPPED: &str = "Stopped.";

struct Server<'a> {
    sockets: Sockets,
    backend: &'a mut Backend,
    count: usize,
    /// Requests that were waiting when a cell failed. The cells among them are not run.
    doomed: VecDeque<JupyterMessage>,
}

pub fn serve(connection_file: &Path, backend: &mut Backend) -> Result<()> {
    let mut server =
        Server { sockets: Sockets::open(connection_file)?, backend, count: 0, doomed: VecDeque::new() };
    while !process::is_interrupted() {
        if let Some(request) = server.doomed.pop_front() {
            server.answer(&request, true);
        } else if let Ok(request) = server.sockets.requests.recv_timeout(TICK) {
            server.answer(&request, false);
        } else {
            // With no cell running there is nothing to stop.
            process::take_stop();
            server.backend.idle();
        }
    }
    Ok(())
}

impl Server<'_> {
    fn answer(&mut self, request: &JupyterMessage, is_doomed: bool) {
        self.sockets.send(Channel::Iopub, request, "status", json!({ "execution_state": "busy" }));
        if let Some(reply) = self.reply(request, is_doomed) {
            let kind = request.header.msg_type.replace("_request", "_reply");
            self.sockets.send(Channel::Shell, request, &kind, reply);
        }
        self.sockets.send(Channel::Iopub, request, "status", json!({ "execution_state": "idle" }));
    }

    fn reply(&mut self, request: &JupyterMessage, is_doomed: bool) -> Option<Value> {
        Some(match &request.content {
            Content::KernelInfoRequest(_) => kernel_info(),
            Content::ExecuteRequest(_) if is_doomed => {
                json!({ "status": "aborted", "execution_count": self.count })
            }
            Content::ExecuteRequest(cell) => self.execute(request, cell),
            Content::CompleteRequest(tab) => {
                let cursor = tab.cursor_pos;
                let nothing =
                    json!({ "matches": [], "cursor_start": cursor, "cursor_end": cursor, "metadata": {} });
                ok(self.consult(&Request::Complete { code: tab.code.clone(), cursor }).unwrap_or(nothing))
            }
            Content::InspectRequest(tab) => {
                let question = Request::Inspect { code: tab.code.clone(), cursor: tab.cursor_pos };
                ok(self.consult(&question).unwrap_or(json!({ "found": false, "data": {}, "metadata": {} })))
            }
            Content::IsCompleteRequest(cell) => self
                .consult(&Request::IsComplete(cell.code.clone()))
                .unwrap_or(json!({ "status": "unknown" })),
            Content::CommInfoRequest(_) => ok(json!({ "comms": {} })),
            Content::HistoryRequest(_) => ok(json!({ "history": [] })),
            Content::ShutdownRequest(shutdown) => {
                process::interrupt();
                ok(json!({ "restart": shutdown.restart }))
            }
            _ => return None,
        })
    }

    /// The evaluator's answer to a question about code, unless that takes too long.
    fn consult(&mut self, question: &Request) -> Option<Value> {
        if self.backend.build_progress().is_some() {
            return None;
        }
        let mut listener = Impatient(Instant::now());
        self.backend.ready(&mut listener).ok()?.ask(question, &mut listener).ok()?.ok()
    }

    fn execute(&mut self, request: &JupyterMessage, cell: &ExecuteRequest) -> Value {
        if cell.store_history && !cell.silent {
            self.count += 1;
        }
        let count = self.count;
        let mut screen =
            Screen { sockets: &self.sockets, request, cell, count, progress: None, is_waiting: true };
        screen.publish("execute_input", json!({ "code": cell.code, "execution_count": count }));
        let outcome = run(self.backend, &mut screen).unwrap_or_else(|error| {
            let cause = format!("{error:#}");
            Err(Failure::new(if cause == STOPPED { "Stopped" } else { "KernelError" }, cause.trim()))
        });
        screen.erase_progress();
        let Err(failure) = outcome else {
            return ok(json!({ "execution_count": count, "user_expressions": {}, "payload": [] }));
        };
        let mut reply = json!(failure);
        screen.publish("error", reply.clone());
        self.backend.replace_if_ended();
        if cell.stop_on_error {
            // Taken before the reply goes, so that a cell sent in answer to it is run.
            self.doomed.extend(std::iter::from_fn(|| self.sockets.requests.recv_timeout(2 * TICK).ok()));
        }
        reply["status"] = "error".into();
        reply["execution_count"] = count.into();
        reply
    }
}

fn run(backend: &mut Backend, screen: &mut Screen) -> Result<Result<Value, Failure>> {
    // Some clients send an empty cell to see whether the kernel lives.
    if screen.cell.code.trim().is_empty() {
        return Ok(Ok(Value::Null));
    }
    let evaluator = backend.ready(screen)?;
    evaluator.catch_up(screen)?;
    screen.is_waiting = false;
    screen.erase_progress();
    evaluator.ask(&Request::Execute(screen.cell.code.clone()), screen)
}

fn ok(mut reply: Value) -> Value {
    reply["status"] = "ok".into();
    reply
}

struct Impatient(Instant);

impl Listener for Impatient {
    fn output(&mut self, _: Output) {}

    fn tick(&mut self) -> Result<()> {
        if self.0.elapsed() > PATIENCE || process::take_stop() {
            bail!(STOPPED);
        }
        Ok(())
    }
}

/// Shows what one cell does.
struct Screen<'a> {
    sockets: &'a Sockets,
    request: &'a JupyterMessage,
    cell: &'a ExecuteRequest,
    count: usize,
    /// The line of progress as last shown, once the cell has a place for one.
    progress: Option<String>,
    /// Whether the cell has yet to reach the evaluator.
    is_waiting: bool,
}

impl Screen<'_> {
    fn publish(&self, kind: &str, content: Value) {
        if !self.cell.silent {
            self.sockets.send(Channel::Iopub, self.request, kind, content);
        }
    }

    fn erase_progress(&mut self) {
        if self.progress.is_some() {
            self.progress("");
        }
    }
}

fn data(bundle: Bundle) -> Value {
    Value::Object(bundle.into_iter().map(|(mime, text)| (mime.clone(), content(&mime, text))).collect())
}

impl Listener for Screen<'_> {
    fn output(&mut self, output: Output) {
        match output {
            Output::Stream { name, text } => self.publish("stream", json!({ "name": name, "text": text })),
            Output::Display(bundle) => {
                self.publish("display_data", json!({ "data": data(bundle), "metadata": {} }))
            }
            Output::Result(bundle) => {
                let result = json!({ "data": data(bundle), "metadata": {}, "execution_count": self.count });
                self.publish("execute_result", result);
            }
        }
    }

    fn tick(&mut self) -> Result<()> {
        if self.is_waiting && process::take_stop() {
            bail!(STOPPED);
        }
        Ok(())
    }

    fn progress(&mut self, text: &str) {
        if self.progress.as_deref() == Some(text) {
            return;
        }
        let kind = if self.progress.is_some() { "update_display_data" } else { "display_data" };
        let data = if text.is_empty() { json!({}) } else { json!({ "text/plain": text }) };
        let transient = json!({ "display_id": format!("progress-{}", self.request.header.msg_id) });
        self.publish(kind, json!({ "data": data, "metadata": {}, "transient": transient }));
        self.progress = Some(text.to_owned());
    }

    fn question(&mut self, prompt: &str, is_password: bool) -> String {
        if !self.cell.allow_stdin {
            return String::new();
        }
        let question = json!({ "prompt": prompt, "password": is_password });
        self.sockets.send(Channel::Stdin, self.request, "input_request", question);
        while !process::is_interrupted() {
            if let Ok(answer) = self.sockets.inputs.recv_timeout(TICK) {
                return answer;
            }
            if process::take_stop() {
                process::press_stop();
                break;
            }
        }
        String::new()
    }
}
