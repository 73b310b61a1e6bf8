//! `cargo run`, and a kernel of its own as Jupyter's client sees it.

use crate::client::Client;
use crate::measure::once;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};

pub const SPARE_IS_READY: &str = "A spare kernel is ready";
const FIRST_CHART: [&str; 2] =
    ["use backsolve::prelude::*;\nlet fifty = race(50, 1..=10).solve()?;", "fifty.ladder()?"];

pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().to_owned()
}

pub fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

/// `cargo run`, with JupyterLab open until this is dropped.
pub struct Launcher {
    child: Child,
    log: Receiver<String>,
}

impl Launcher {
    pub fn start(checkout: &Path, target: &Path, cache: &Path) -> Self {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(checkout).args(["run", "--quiet", "--", "--no-browser"]);
        cargo.env("CARGO_TARGET_DIR", target).env("BACKSOLVE_CACHE", cache);
        let mut child = cargo.stderr(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
        let (sender, log) = mpsc::channel();
        std::thread::spawn(move || lines.for_each(|line| drop(sender.send(line))));
        Self { child, log }
    }

    pub fn wait_for(&self, words: &str) {
        assert!(self.log.iter().any(|line| line.contains(words)), "the launcher never said {words:?}");
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        succeed(Command::new("kill").arg(self.child.id().to_string()));
        self.child.wait().unwrap();
    }
}

/// The folder in which the launcher keeps its spare kernel, if it has one.
fn spares(cache: &Path) -> Option<PathBuf> {
    let mut folders = std::fs::read_dir(cache).unwrap().map(|entry| entry.unwrap().path());
    // The first spare's own folder is called 0.
    folders.find(|folder| folder.join("0").is_dir())
}

pub fn connect(checkout: &Path, cache: &Path) -> Client {
    Client::start(cache, &checkout.join("notebooks"), spares(cache).as_deref())
}

pub fn draw_first_chart(client: &mut Client) {
    let [_, chart] = FIRST_CHART.map(|cell| client.run(cell));
    assert!(chart.result().contains("6, 17, 28, 39, 50"), "{chart:?}");
}

pub fn median(seconds: impl Iterator<Item = f64>) -> f64 {
    let mut seconds = Vec::from_iter(seconds);
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

/// Each try has another number for `N`, so that it is compiled afresh.
pub fn cell_time(client: &mut Client, cell: &str) -> f64 {
    median((20..25).map(|n| once(|| client.run(&cell.replace('N', &n.to_string()))).seconds))
}
