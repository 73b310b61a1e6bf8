//! A live kernel, and the verdict on each cell that it runs.

use super::outputs;
use crate::cache::Cache;
use crate::process::{self, Supervised, TICK};
use anyhow::{Context, Result, bail};
use serde_json::Value;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

const BRIDGE: &str = include_str!("bridge.py");
/// Long enough for a kernel that has to rebuild everything first.
const START: Duration = Duration::from_secs(1800);
/// evcxr reports a panic or an `Err` as a success, but forgets the variables that the cell made.
/// So each cell first makes this one, and has run to its end if it is still there afterwards.
const WITNESS: &str = "backsolve_cell_finished";

pub struct Client {
    bridge: Supervised,
    replies: Receiver<String>,
    log: Receiver<String>,
}

impl Client {
    pub fn start(cache: &Cache, folder: &Path) -> Result<Self> {
        let (log, log_writer) = std::io::pipe()?;
        let (replies, reply_writer) = std::io::pipe()?;
        let bridge = Supervised::spawn(
            crate::jupyter::python(cache)
                .args(["-c", BRIDGE])
                .current_dir(folder)
                .stdin(Stdio::piped())
                .stdout(reply_writer)
                .stderr(log_writer),
            Duration::from_secs(3),
        )?;
        let client = Self { bridge, replies: process::lines(replies), log: process::lines(log) };
        client.reply(START).context("The kernel did not start")?;
        Ok(client)
    }

    fn reply(&self, patience: Duration) -> Result<Vec<Value>> {
        let began = Instant::now();
        while began.elapsed() < patience {
            process::check_interrupt()?;
            match self.replies.recv_timeout(TICK) {
                Ok(line) => return Ok(serde_json::from_str(&line)?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let log: Vec<String> = std::iter::from_fn(|| self.log.recv_timeout(TICK).ok()).collect();
                    bail!(
                        "The kernel stopped; `backsolve doctor` may say why. Its last words:\n{}",
                        log[log.len().saturating_sub(40)..].join("\n")
                    );
                }
            }
        }
        bail!(
            "It hit the timeout, still running after {} seconds; look for an endless loop, or allow more with --timeout.",
            patience.as_secs()
        )
    }

    fn execute(&mut self, code: &str, patience: Duration) -> Result<Vec<Value>> {
        // If the bridge has gone, the missing reply says so, and says why.
        let _ = self.bridge.child.stdin.as_mut().map(|input| writeln!(input, "{}", Value::from(code)));
        self.reply(patience)
    }

    /// The cell's outputs, or its message if it failed in any way.
    pub fn run_cell(&mut self, source: &str, patience: Duration) -> Result<Vec<Value>> {
        // evcxr takes commands only ahead of any code.
        let is_preamble = |line: &&str| {
            line.trim().is_empty()
                || line.trim_start_matches(' ').starts_with(':')
                || line.starts_with("//")
                || line.starts_with('!')
        };
        let (preamble, code) =
            source.split_at(source.split_inclusive('\n').take_while(is_preamble).map(str::len).sum());
        let witnessed =
            if code.is_empty() { source.to_owned() } else { format!("{preamble}let {WITNESS} = (); {code}") };
        let mut outputs = self.execute(&witnessed, patience)?;
        if outputs::is_compile_error(&outputs) {
            // Nothing ran, so ask again for a message that quotes the cell as it was written.
            let again = self.execute(source, patience)?;
            bail!("{}", outputs::messages(if outputs::is_compile_error(&again) { &again } else { &outputs }));
        }
        let mut finished = code.is_empty();
        // What a cell prints can arrive after its reply, and then comes with the next.
        for wait in [Duration::ZERO, 6 * TICK] {
            std::thread::sleep(wait);
            let (printed, variables): (Vec<Value>, Vec<Value>) = self
                .execute(":vars", patience)?
                .into_iter()
                .partition(|output| output["output_type"] == "stream");
            outputs.extend(printed);
            finished |= outputs::messages(&variables).contains(WITNESS);
            if finished && !outputs.iter().any(outputs::is_failure) {
                return Ok(outputs);
            }
        }
        bail!("{}", outputs::messages(&outputs))
    }

    pub fn shut_down(mut self) {
        self.bridge.child.stdin.take();
        self.bridge.ends_within(Duration::from_secs(10));
    }
}
