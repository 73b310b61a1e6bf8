//! The kernel as Jupyter's own client sees it. The benchmarks compile this file too.

use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// Only stops a hang; it measures nothing.
const PATIENCE: Duration = Duration::from_secs(1200);

pub struct Client {
    bridge: Child,
    incoming: Receiver<Value>,
    /// Every message so far.
    seen: Vec<Value>,
    requests: usize,
    /// The kernel's `pid`, and its `connection`.
    pub facts: Value,
}

/// The reply to a request, and all that was published for it.
#[derive(Debug)]
pub struct Answer {
    pub reply: Value,
    pub published: Vec<Value>,
}

impl Answer {
    pub fn all(&self, kind: &str) -> Vec<&Value> {
        let of_kind = self.published.iter().filter(|message| message["msg_type"] == kind);
        of_kind.map(|message| &message["content"]).collect()
    }

    /// The cell's result as plain text.
    pub fn result(&self) -> &str {
        self.all("execute_result")
            .first()
            .and_then(|result| result["data"]["text/plain"].as_str())
            .unwrap_or("")
    }
}

impl Client {
    /// Starts the kernel of the launcher's `cache` in `folder`. `spares` is the launcher's folder of them.
    pub fn start(cache: &Path, folder: &Path, spares: Option<&Path>) -> Self {
        let mut python = Command::new(cache.join("python/bin/python"));
        python.args(["-I", "-c", include_str!("client.py")]).current_dir(folder);
        python
            .env("JUPYTER_PATH", cache.join("jupyter/data"))
            .envs(spares.map(|path| ("BACKSOLVE_SPARES", path)));
        let mut bridge = python.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(bridge.stdout.take().unwrap()).lines().map_while(Result::ok);
        let (sender, incoming) = mpsc::channel();
        std::thread::spawn(move || {
            lines.map(|line| serde_json::from_str(&line).unwrap()).try_for_each(|m| sender.send(m))
        });
        let facts = incoming.recv_timeout(PATIENCE).expect("the kernel should answer within a minute");
        Self { bridge, incoming, seen: Vec::new(), requests: 0, facts }
    }

    pub fn order(&mut self, order: Value) {
        writeln!(self.bridge.stdin.as_mut().unwrap(), "{order}").unwrap();
    }

    /// Returns the request's id.
    pub fn send(&mut self, kind: &str, content: Value) -> String {
        self.requests += 1;
        let id = format!("request-{}", self.requests);
        self.order(json!({ "do": kind, "content": content, "id": id }));
        id
    }

    pub fn queue(&mut self, code: &str) -> String {
        let content = json!({ "code": code, "silent": false, "store_history": true, "user_expressions": {}, "allow_stdin": true });
        self.send("execute_request", content)
    }

    /// Waits for a message about the request `id`.
    pub fn until(&mut self, id: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        for index in 0.. {
            if index == self.seen.len() {
                self.seen.push(self.incoming.recv_timeout(PATIENCE).expect("the kernel should answer"));
            }
            if self.seen[index]["parent_header"]["msg_id"] == id && is_wanted(&self.seen[index]) {
                return self.seen[index].clone();
            }
        }
        unreachable!()
    }

    pub fn answer(&mut self, id: &str) -> Answer {
        let reply = self.until(id, |message| message["msg_type"].as_str().unwrap().ends_with("_reply"));
        self.until(id, |message| message["content"]["execution_state"] == "idle");
        let published = self.seen.iter().filter(|message| message["parent_header"]["msg_id"] == id).cloned();
        Answer { reply: reply["content"].clone(), published: published.collect() }
    }

    /// Runs a cell that must succeed.
    #[track_caller]
    pub fn run(&mut self, code: &str) -> Answer {
        let id = self.queue(code);
        let answer = self.answer(&id);
        assert_eq!(answer.reply["status"], "ok", "{code}\n{:#}", answer.reply["traceback"]);
        answer
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.bridge.stdin.take();
        self.bridge.wait().unwrap();
    }
}
