//! What a notebook's user waits for, as Jupyter's own client sees it.

use crate::client::Client;
use crate::measure::once;
use serde_json::json;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

/// The release that the waits from nothing are compared with.
const EARLIER_RELEASE: &str = "1a619a9";
const FIRST_CHART: [&str; 2] =
    ["use backsolve::prelude::*;\nlet fifty = race(50, 1..=10).solve()?;", "fifty.ladder()?"];

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().to_owned()
}

fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

/// `cargo run`, with JupyterLab open until this is dropped.
struct Launcher {
    child: Child,
    log: Receiver<String>,
}

impl Launcher {
    /// Builds in `scratch`, and keeps its cache there.
    fn start(checkout: &Path, scratch: &Path) -> Self {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(checkout).args(["run", "--quiet", "--", "--no-browser"]);
        cargo.env("CARGO_TARGET_DIR", scratch.join("target")).env("BACKSOLVE_CACHE", scratch.join("cache"));
        let mut child = cargo.stderr(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
        let (sender, log) = mpsc::channel();
        std::thread::spawn(move || lines.for_each(|line| drop(sender.send(line))));
        Self { child, log }
    }

    fn wait_for(&self, words: &str) {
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
    let entries = std::fs::read_dir(cache).unwrap().map(|entry| entry.unwrap());
    entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with("spare-"))
        .map(|entry| entry.path())
        .next()
}

fn draw_first_chart(client: &mut Client) {
    let [_, chart] = FIRST_CHART.map(|cell| client.run(cell));
    assert!(chart.result().contains("6, 17, 28, 39, 50"), "{chart:?}");
}

/// A launcher that started with nothing built, and the seconds that took. Downloaded crates are shared.
struct FirstRun {
    client: Client,
    launcher: Launcher,
    until_open: f64,
    until_chart: f64,
}

impl FirstRun {
    fn time(checkout: &Path, scratch: &Path) -> Self {
        let began = Instant::now();
        let launcher = Launcher::start(checkout, scratch);
        launcher.wait_for("/lab?token=");
        let until_open = began.elapsed().as_secs_f64();
        let cache = scratch.join("cache");
        let mut client = Client::start(&cache, &checkout.join("notebooks"), spares(&cache).as_deref());
        draw_first_chart(&mut client);
        Self { client, launcher, until_open, until_chart: began.elapsed().as_secs_f64() }
    }
}

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

/// Times cells and restarts, each with a spare kernel ready and the machine otherwise idle.
fn in_a_notebook(FirstRun { client, launcher, .. }: &mut FirstRun) {
    launcher.wait_for("A spare kernel is ready");
    let closure_game = "Game::new((N_u32, 0), |(left, last)| (1..=5).filter(move |&k| k <= left && k != last).map(move |k| (left - k, k))).solve()?";
    let [plain, ladder, closure] =
        ["1 + N", "race(N, 1..=10).solve()?.ladder()?", closure_game].map(|cell| {
            median(
                (20..25).map(|n| once(|| client.run(&cell.replace('N', &n.to_string()))).seconds).collect(),
            )
        });
    println!("  a cell: 1 + 1 takes {plain:.2} s, a ladder {ladder:.2} s, a new closure game {closure:.2} s");
    for (name, work) in SOLVES {
        let best_of_three = format!(
            "(0..3).map(|_| {{ let began = std::time::Instant::now(); {work}; began.elapsed().as_secs_f64() }}).fold(f64::MAX, f64::min)"
        );
        println!("  {name}, in a cell: {:.4} s", client.run(&best_of_three).result().parse::<f64>().unwrap());
    }
    let restart = |_| {
        let wait = once(|| {
            client.order(json!({ "do": "restart" }));
            draw_first_chart(client);
        });
        launcher.wait_for("A spare kernel is ready");
        wait.seconds
    };
    let restart = median((0..3).map(restart).collect());
    println!("  restart to first chart: {restart:.2} s, {:.1}× a ladder's cell", restart / ladder);
}

const SOLVES: [(&str, &str); 3] = [
    (
        "Grundy values of [13, 24, 42, 53, 66]",
        "subtraction(9_999_999, Steps::from_fn(|k| [13, 24, 42, 53, 66, u64::MAX][k as usize - 1])).solve().unwrap().grundy(9_999_999).unwrap()",
    ),
    (
        "subtract-a-square below 2^26",
        "subtraction((1 << 26) - 1, Steps::squares()).solve().unwrap().losing().unwrap()",
    ),
    (
        "Wythoff's moves as a closure, 400 by 400",
        "Game::new((400_u64, 400_u64), |(x, y)| (1..=x).map(move |k| (x - k, y)).chain((1..=y).map(move |k| (x, y - k))).chain((1..=x.min(y)).map(move |k| (x - k, y - k)))).solve().unwrap()",
    ),
];

pub fn run() {
    let scratch = tempfile::tempdir().unwrap();
    let mut ours = FirstRun::time(&checkout(), &scratch.path().join("ours"));
    println!(
        "  from nothing: JupyterLab open in {:.0} s, first chart in {:.0} s",
        ours.until_open, ours.until_chart
    );
    in_a_notebook(&mut ours);
    let FirstRun { until_open, until_chart, client, launcher } = ours;
    drop((client, launcher));

    let earlier = scratch.path().join("earlier");
    succeed(Command::new("git").args(["clone", "--quiet", "--no-checkout"]).arg(checkout()).arg(&earlier));
    succeed(Command::new("git").args(["checkout", "--quiet", EARLIER_RELEASE]).current_dir(&earlier));
    let theirs = FirstRun::time(&earlier, &scratch.path().join("theirs"));
    println!(
        "  release {EARLIER_RELEASE}: open in {:.0} s, first chart in {:.0} s; ours take {:.2}× and {:.2}× the time",
        theirs.until_open,
        theirs.until_chart,
        until_open / theirs.until_open,
        until_chart / theirs.until_chart
    );
}
