//! The kernel's five sockets. They are served on a thread of their own, so that the heartbeat,
//! Stop and shutdown are heard while a cell runs.

use crate::notebook::language_info;
use crate::process::{self, TICK};
use anyhow::{Context, Result, anyhow, ensure};
use jupyter_zmq_client::{self as jupyter, ConnectionInfo, JupyterMessage, RawMessage, UnknownMessage};
use serde_json::{Value, json};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::Duration;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use zeromq::{SocketRecv, SocketSend};

/// The kernel that a restart replaces may hold its ports a moment longer.
const BIND_ATTEMPTS: usize = 100;

#[derive(Clone, Copy)]
pub enum Channel {
    Shell,
    Stdin,
    /// Heard by every client.
    Iopub,
}

/// A client's message. Its content stays JSON, as the library's types demand fields that a client may leave out.
pub struct Incoming {
    /// What an answer is addressed by.
    envelope: JupyterMessage,
    pub content: Value,
}

impl Incoming {
    /// `None` if it is malformed, or wrongly signed.
    async fn read(connection: &mut jupyter::Connection<zeromq::RouterSocket>) -> Option<Self> {
        let raw = RawMessage::from_multipart(connection.socket.recv().await.ok()?, &connection.mac).ok()?;
        let mut envelope = JupyterMessage::new(UnknownMessage::default(), None);
        envelope.header = serde_json::from_slice(&raw.jparts[0]).ok()?;
        envelope.zmq_identities = raw.zmq_identities;
        Some(Self { envelope, content: serde_json::from_slice(&raw.jparts[3]).ok()? })
    }

    pub fn kind(&self) -> &str {
        &self.envelope.header.msg_type
    }

    pub fn id(&self) -> &str {
        &self.envelope.header.msg_id
    }

    pub fn text(&self, field: &str) -> String {
        self.content[field].as_str().unwrap_or_default().to_owned()
    }

    pub fn flag(&self, field: &str, default: bool) -> bool {
        self.content[field].as_bool().unwrap_or(default)
    }

    fn answer(&self, kind: &str, content: Value) -> JupyterMessage {
        JupyterMessage::new(UnknownMessage { msg_type: kind.to_owned(), content }, Some(&self.envelope))
    }

    /// Carries out a request that needs no evaluator, on either channel, and returns the reply.
    pub fn obey(&self) -> Option<Value> {
        Some(match self.kind() {
            "kernel_info_request" => kernel_info(),
            "interrupt_request" => {
                process::press_stop();
                json!({ "status": "ok" })
            }
            "shutdown_request" => {
                process::interrupt();
                json!({ "status": "ok", "restart": self.flag("restart", false) })
            }
            "comm_info_request" => json!({ "status": "ok", "comms": {} }),
            "history_request" => json!({ "status": "ok", "history": [] }),
            _ => return None,
        })
    }
}

pub struct Sockets {
    /// Messages whose signature is right. All others are dropped.
    pub requests: Receiver<Incoming>,
    /// What the user typed when a cell asked.
    pub inputs: Receiver<String>,
    outgoing: UnboundedSender<Option<(Channel, JupyterMessage)>>,
    thread: Option<JoinHandle<()>>,
}

fn kernel_info() -> Value {
    json!({
        "status": "ok",
        "protocol_version": "5.3",
        "implementation": "backsolve",
        "implementation_version": env!("CARGO_PKG_VERSION"),
        "language_info": language_info(),
        "banner": "backsolve, on evcxr",
        "help_links": [],
    })
}

impl Sockets {
    /// Listens where the connection file says, and nowhere else.
    pub fn open(connection_file: &Path) -> Result<Self> {
        let unreadable = || format!("Cannot read the connection file {}", connection_file.display());
        let bytes = std::fs::read(connection_file).with_context(unreadable)?;
        let info: ConnectionInfo = serde_json::from_slice(&bytes).with_context(unreadable)?;
        ensure!(
            info.signature_scheme == "hmac-sha256" || info.key.is_empty(),
            "The kernel cannot sign with {}; use hmac-sha256.",
            info.signature_scheme
        );
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let bound = runtime.block_on(Bound::with_patience(&info))?;
        let (request_sender, requests) = mpsc::channel();
        let (input_sender, inputs) = mpsc::channel();
        let (outgoing, to_send) = unbounded_channel();
        let thread =
            std::thread::spawn(move || runtime.block_on(bound.serve(request_sender, input_sender, to_send)));
        Ok(Self { requests, inputs, outgoing, thread: Some(thread) })
    }

    pub fn send(&self, channel: Channel, parent: &Incoming, kind: &str, content: Value) {
        // The other end lives until this is dropped.
        let _ = self.outgoing.send(Some((channel, parent.answer(kind, content))));
    }
}

impl Drop for Sockets {
    fn drop(&mut self) {
        let _ = self.outgoing.send(None);
        if let Some(thread) = self.thread.take() {
            drop(thread.join());
        }
    }
}

struct Bound {
    shell: jupyter::KernelShellConnection,
    control: jupyter::KernelControlConnection,
    stdin: jupyter::KernelStdinConnection,
    iopub: jupyter::KernelIoPubConnection,
    heartbeat: jupyter::KernelHeartbeatConnection,
}

impl Bound {
    async fn with_patience(info: &ConnectionInfo) -> Result<Self> {
        let session = format!("backsolve-{}", std::process::id());
        Ok(Self {
            iopub: patiently(async || jupyter::create_kernel_iopub_connection(info, &session).await).await?,
            heartbeat: patiently(async || jupyter::create_kernel_heartbeat_connection(info).await).await?,
            stdin: patiently(async || jupyter::create_kernel_stdin_connection(info, &session).await).await?,
            control: patiently(async || jupyter::create_kernel_control_connection(info, &session).await)
                .await?,
            shell: patiently(async || jupyter::create_kernel_shell_connection(info, &session).await).await?,
        })
    }

    /// Nothing is done about a message that cannot be read or sent: it was malformed, or its client has gone.
    async fn serve(
        mut self,
        requests: Sender<Incoming>,
        inputs: Sender<String>,
        mut to_send: UnboundedReceiver<Option<(Channel, JupyterMessage)>>,
    ) {
        loop {
            tokio::select! {
                next = to_send.recv() => {
                    let Some((channel, message)) = next.flatten() else { break };
                    let _ = match channel {
                        Channel::Shell => self.shell.send(message).await,
                        Channel::Stdin => self.stdin.send(message).await,
                        Channel::Iopub => self.publish(message).await,
                    };
                }
                request = Incoming::read(&mut self.shell) => {
                    if let Some(request) = request {
                        let _ = requests.send(request);
                    }
                }
                request = Incoming::read(&mut self.control) => {
                    if let Some(request) = request {
                        let _ = self.answer_control(&request).await;
                    }
                }
                reply = Incoming::read(&mut self.stdin) => {
                    if let Some(reply) = reply {
                        let _ = inputs.send(reply.text("value"));
                    }
                }
                beat = self.heartbeat.socket.recv() => {
                    if let Ok(beat) = beat {
                        let _ = self.heartbeat.socket.send(beat).await;
                    }
                }
            }
        }
        // The last messages are still being written.
        tokio::time::sleep(TICK).await;
    }

    async fn publish(&mut self, message: JupyterMessage) -> jupyter::Result<()> {
        self.iopub.send(message.with_zmq_identities(Vec::new())).await
    }

    async fn answer_control(&mut self, request: &Incoming) -> jupyter::Result<()> {
        self.publish(request.answer("status", json!({ "execution_state": "busy" }))).await?;
        if let Some(reply) = request.obey() {
            self.control.send(request.answer(&request.kind().replace("_request", "_reply"), reply)).await?;
        }
        self.publish(request.answer("status", json!({ "execution_state": "idle" }))).await
    }
}

async fn patiently<T>(bind: impl AsyncFn() -> jupyter::Result<T>) -> Result<T> {
    for _ in 1..BIND_ATTEMPTS {
        if let Ok(socket) = bind().await {
            return Ok(socket);
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    bind()
        .await
        .map_err(|cause| anyhow!("The kernel cannot listen where Jupyter asked ({cause}); restart it."))
}
