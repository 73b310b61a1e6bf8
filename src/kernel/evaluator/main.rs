//! The evaluator: it compiles and runs cells with evcxr, on the launcher's requests.
//!
//! It is a program of its own so that rust-analyzer stays out of the library's build, and so that
//! the kernel can answer Jupyter while this is still being built.

mod brackets;
mod commands;
mod compile_errors;
mod completion;
mod cures;
mod definitions;
mod excerpt;
mod floats;
mod inspection;
mod keeping;
#[path = "../messages.rs"]
mod messages;
mod mishaps;
mod notebook;
#[path = "../cell/notes.rs"]
mod notes;
mod relay;
mod rewrite;
mod rounding;
mod slips;
mod source;
mod variables;

use messages::{Event, Failure, Request};
use notebook::Notebook;
use serde_json::{Value, json};
use std::panic::{self, AssertUnwindSafe};
use std::process::Child;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, OnceLock};

// rust-analyzer spends much of its time allocating.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The process in which cells run.
static RUNTIME: OnceLock<Arc<Mutex<Child>>> = OnceLock::new();

fn kill_runtime() {
    if let Some(Ok(mut runtime)) = RUNTIME.get().map(|runtime| runtime.lock()) {
        // It may have ended already.
        let _ = runtime.kill();
    }
}

/// Reads requests on a thread of its own, since some of them concern a cell that is running.
fn read_requests(requests: &Sender<Request>, answers: &Sender<String>) {
    for line in std::io::stdin().lines().map_while(Result::ok) {
        match serde_json::from_str(&line) {
            Ok(Request::Kill) => kill_runtime(),
            Ok(Request::Input(answer)) => drop(answers.send(answer)),
            Ok(request) => drop(requests.send(request)),
            Err(cause) => eprintln!("The evaluator cannot read a request: {cause}"),
        }
    }
    kill_runtime();
    std::process::exit(0);
}

fn answer(notebook: &mut Notebook, request: Request) -> Result<Value, Failure> {
    match request {
        Request::WarmUp => notebook.warm_up(),
        Request::Enter(folder) => notebook.enter(folder)?,
        Request::Execute(code) => notebook.execute(&code)?,
        Request::Complete { code, cursor } => return Ok(notebook.complete(&code, cursor)),
        Request::Inspect { code, cursor } => return Ok(notebook.inspect(&code, cursor)),
        Request::IsComplete(code) => return Ok(brackets::completeness(&code)),
        Request::Start { .. } | Request::Input(_) | Request::Kill => {}
    }
    Ok(json!({}))
}

fn serve(requests: &Receiver<Request>, answers: Receiver<String>) -> Result<(), Failure> {
    let Ok(Request::Start { script, library }) = requests.recv() else {
        return Err(Failure::new("KernelError", "The evaluator was not told what to load."));
    };
    let mut notebook = Notebook::start(script, library, answers)?;
    RUNTIME.get_or_init(|| notebook.runtime());
    relay::send(&Event::Done(Ok(json!({}))));
    for request in requests {
        // rust-analyzer panics on some unfinished code, and is sound again afterwards.
        let reply = panic::catch_unwind(AssertUnwindSafe(|| answer(&mut notebook, request)));
        relay::send(&Event::Done(reply.unwrap_or_else(|_| {
            let cause =
                "The kernel could not analyse this cell; split it, or write out its variables' types.";
            Err(Failure::new("KernelError", cause))
        })));
    }
    Ok(())
}

fn main() {
    evcxr::runtime_hook();
    let (request_sender, requests) = mpsc::channel();
    let (answer_sender, answers) = mpsc::channel();
    std::thread::spawn(move || read_requests(&request_sender, &answer_sender));
    // Unoptimised, rust-analyzer needs far more stack than a main thread has.
    let worker = std::thread::Builder::new().stack_size(256 << 20).spawn(move || serve(&requests, answers));
    if let Ok(Ok(Err(failure))) = worker.map(std::thread::JoinHandle::join) {
        eprintln!("{}", failure.lines.join("\n"));
    }
    kill_runtime();
    std::process::exit(1);
}
