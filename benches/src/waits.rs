//! What a new user waits for, with nothing built.

use crate::launcher::{Launcher, checkout, connect, draw_first_chart, succeed};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const EARLIER_RELEASE: &str = "1a619a9";

/// The seconds until JupyterLab is open, and until the first chart. Downloaded crates are shared.
fn from_nothing(checkout: &Path) -> (f64, f64) {
    let scratch = tempfile::tempdir().unwrap();
    let cache = scratch.path().join("cache");
    let began = Instant::now();
    let launcher = Launcher::start(checkout, &scratch.path().join("target"), &cache);
    launcher.wait_for("/lab?token=");
    let until_open = began.elapsed().as_secs_f64();
    let mut client = connect(checkout, &cache);
    draw_first_chart(&mut client);
    (until_open, began.elapsed().as_secs_f64())
}

pub fn run() {
    let (our_open, our_chart) = from_nothing(&checkout());
    println!("  from nothing: JupyterLab open in {our_open:.0} s, first chart in {our_chart:.0} s");

    let earlier = tempfile::tempdir().unwrap();
    succeed(
        Command::new("git").args(["clone", "--quiet", "--no-checkout"]).arg(checkout()).arg(earlier.path()),
    );
    succeed(Command::new("git").args(["checkout", "--quiet", EARLIER_RELEASE]).current_dir(&earlier));
    let (open, chart) = from_nothing(earlier.path());
    println!(
        "  release {EARLIER_RELEASE}: open in {open:.0} s, first chart in {chart:.0} s; ours take {:.2}× and {:.2}× the time",
        our_open / open,
        our_chart / chart
    );
}
