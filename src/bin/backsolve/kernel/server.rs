//! Answering Jupyter's requests, one at a time and in order.

use super::backend::Backend;
use super::sockets::{Channel, Incoming, Sockets};
use crate::evaluator::Listener;
use crate::messages::{Bundle, Failure, Output, Request};
use crate::notebook::content;
use crate::process::{self, TICK};
use anyhow::{Result, bail};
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
    doomed: VecDeque<Incoming>,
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
    fn answer(&mut self, request: &Incoming, is_doomed: bool) {
        self.sockets.send(Channel::Iopub, request, "status", json!({ "execution_state": "busy" }));
        if let Some(reply) = self.reply(request, is_doomed) {
            let kind = request.kind().replace("_request", "_reply");
            self.sockets.send(Channel::Shell, request, &kind, reply);
        }
        self.sockets.send(Channel::Iopub, request, "status", json!({ "execution_state": "idle" }));
    }

    fn reply(&mut self, request: &Incoming, is_doomed: bool) -> Option<Value> {
        let code = request.text("code");
        let cursor = request.content["cursor_pos"].as_u64().map_or(code.chars().count(), |at| at as usize);
        Some(match request.kind() {
            // JupyterLab shows whatever number it is given.
            "execute_request" if is_doomed => json!({ "status": "aborted", "execution_count": null }),
            "execute_request" => self.execute(request),
            "complete_request" => {
                let nothing =
                    json!({ "matches": [], "cursor_start": cursor, "cursor_end": cursor, "metadata": {} });
                ok(self.consult(&Request::Complete { code, cursor }).unwrap_or(nothing))
            }
            "inspect_request" => {
                let nothing = json!({ "found": false, "data": {}, "metadata": {} });
                ok(self.consult(&Request::Inspect { code, cursor }).unwrap_or(nothing))
            }
            "is_complete_request" => {
                self.consult(&Request::IsComplete(code)).unwrap_or(json!({ "status": "unknown" }))
            }
            _ => return request.obey(),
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

    fn execute(&mut self, request: &Incoming) -> Value {
        let is_silent = request.flag("silent", false);
        if request.flag("store_history", true) && !is_silent {
            self.count += 1;
        }
        let (code, count) = (request.text("code"), self.count);
        let mut screen = Screen::new(&self.sockets, request, count, is_silent);
        screen.publish("execute_input", json!({ "code": code, "execution_count": count }));
        let Err(failure) = screen.run(self.backend, &code) else {
            let mut values = json!({});
            for (name, code) in request.content["user_expressions"].as_object().into_iter().flatten() {
                let mut screen = Screen::new(&self.sockets, request, count, true);
                let result = screen.run(self.backend, code.as_str().unwrap_or_default());
                values[name] = result.map_or_else(failed, |data| ok(json!({ "data": data, "metadata": {} })));
            }
            return ok(json!({ "execution_count": count, "user_expressions": values, "payload": [] }));
        };
        screen.publish("error", json!(failure));
        if request.flag("stop_on_error", true) {
            // Taken before the reply goes, so that a cell sent in answer to it is run.
            self.doomed.extend(std::iter::from_fn(|| self.sockets.requests.recv_timeout(2 * TICK).ok()));
        }
        let mut reply = failed(failure);
        reply["execution_count"] = count.into();
        reply
    }
}

fn failed(failure: Failure) -> Value {
    let mut reply = json!(failure);
    reply["status"] = "error".into();
    reply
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
    request: &'a Incoming,
    count: usize,
    is_silent: bool,
    /// The cell's last value, in each of its MIME types.
    result: Value,
    /// The line of progress as last shown, once the cell has a place for one.
    progress: Option<String>,
    /// Whether the cell has yet to reach the evaluator.
    is_waiting: bool,
}

impl<'a> Screen<'a> {
    fn new(sockets: &'a Sockets, request: &'a Incoming, count: usize, is_silent: bool) -> Self {
        Self { sockets, request, count, is_silent, result: json!({}), progress: None, is_waiting: true }
    }

    /// Returns the cell's last value.
    fn run(&mut self, backend: &mut Backend, code: &str) -> Result<Value, Failure> {
        // Some clients send an empty cell to see whether the kernel lives.
        if code.trim().is_empty() {
            return Ok(json!({}));
        }
        let outcome = backend.ready(self).and_then(|evaluator| {
            evaluator.catch_up(self)?;
            self.is_waiting = false;
            self.erase_progress();
            evaluator.ask(&Request::Execute(code.to_owned()), self)
        });
        self.erase_progress();
        backend.replace_if_ended();
        match outcome.map_err(|error| format!("{error:#}")) {
            Ok(reply) => reply.map(|_| self.result.take()),
            Err(cause) if cause == STOPPED => Err(Failure::new("Stopped", cause)),
            Err(cause) => Err(Failure::new("KernelError", cause.trim())),
        }
    }

    fn publish(&self, kind: &str, content: Value) {
        if !self.is_silent {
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
                self.result = data(bundle);
                let result = json!({ "data": self.result, "metadata": {}, "execution_count": self.count });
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
        // An erased line is empty text, as nbconvert warns of an output that has no form at all.
        let data = json!({ "text/plain": text });
        let transient = json!({ "display_id": format!("progress-{}", self.request.id()) });
        self.publish(kind, json!({ "data": data, "metadata": {}, "transient": transient }));
        self.progress = Some(text.to_owned());
    }

    fn question(&mut self, prompt: &str, is_password: bool) -> String {
        if !self.request.flag("allow_stdin", true) {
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
