//! What the launcher and the evaluator say to each other, as one line of JSON a message.
//! Both programs compile this file.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// One output in each of its MIME types.
pub type Bundle = BTreeMap<String, String>;

/// Each request but `Input` and `Kill` is answered by one [`Event::Done`], in order.
#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Runs `script`, which loads the library found at `library`.
    Start {
        script: String,
        library: PathBuf,
    },
    /// Does a first cell's slow work ahead of time.
    WarmUp,
    /// Makes this the folder that cells run in.
    Enter(PathBuf),
    Execute(String),
    /// A cursor counts characters, as Jupyter's do.
    Complete {
        code: String,
        cursor: usize,
    },
    Inspect {
        code: String,
        cursor: usize,
    },
    IsComplete(String),
    /// The answer to [`Event::Question`].
    Input(String),
    /// Ends the process that runs the cells, and so loses the variables.
    Kill,
}

#[derive(Serialize, Deserialize)]
pub enum Event {
    /// A cell's own code begins or has ended. Stop must not cut short the putting back of variables after it.
    Running(bool),
    Output(Output),
    /// Replaces the cell's line of progress.
    Progress(String),
    /// The cell waits for a line of input.
    Question {
        prompt: String,
        is_password: bool,
    },
    /// The content of Jupyter's reply, or why the request failed.
    Done(Result<Value, Failure>),
}

#[derive(Serialize, Deserialize)]
pub enum Output {
    Stream {
        name: String,
        text: String,
    },
    Display(Bundle),
    /// The value of the cell's last expression.
    Result(Bundle),
}

/// An error as Jupyter has it.
#[derive(Serialize, Deserialize)]
pub struct Failure {
    #[serde(rename = "ename")]
    pub kind: String,
    #[serde(rename = "evalue")]
    pub cause: String,
    /// All that the user reads, the cause included.
    #[serde(rename = "traceback")]
    pub lines: Vec<String>,
}

impl Failure {
    pub fn new(kind: &str, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self { kind: kind.to_owned(), lines: cause.lines().map(str::to_owned).collect(), cause }
    }
}
