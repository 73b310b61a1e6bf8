//! What a notebook's user waits for, from nothing on, beside an earlier release.

use crate::client::Client;
use crate::launcher::{
    Launcher, SPARE_IS_READY, cell_time, checkout, connect, draw_first_chart, median, succeed,
};
use crate::measure::once;
use serde_json::json;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const EARLIER_RELEASE: &str = "175f934";
const CSV_ROWS: u64 = 1_000_000;
const READ_BY_PYTHON: &str =
    "import csv, sys; print(sum(1 for row in csv.reader(open(sys.argv[1], newline=''))))";

/// Each wait, with its seconds. Downloaded crates are shared, and nothing else.
fn waits(checkout: &Path, csv: &Path) -> Vec<(&'static str, f64)> {
    let scratch = tempfile::tempdir().unwrap();
    let cache = scratch.path().join("cache");
    let began = Instant::now();
    let launcher = Launcher::start(checkout, &scratch.path().join("target"), &cache);
    launcher.wait_for("/lab?token=");
    let until_open = began.elapsed().as_secs_f64();
    let mut client = connect(checkout, &cache);
    draw_first_chart(&mut client);
    let until_chart = began.elapsed().as_secs_f64();

    drop(client);
    launcher.wait_for(SPARE_IS_READY);
    let mut client = connect(checkout, &cache);
    let mut restarts = Vec::new();
    let mut tabs = Vec::new();
    for _ in 0..3 {
        launcher.wait_for(SPARE_IS_READY);
        let restart = once(|| {
            client.order(json!({ "do": "restart" }));
            draw_first_chart(&mut client);
        });
        restarts.push(restart.seconds);
        tabs.push(first_tab(&mut client));
    }
    // Nothing more is timed while the next spare is starting.
    launcher.wait_for(SPARE_IS_READY);
    let reading = client.run(&format!(
        "{{ let began = std::time::Instant::now(); assert_eq!(read_csv({csv:?})?.height(), {CSV_ROWS}); began.elapsed().as_secs_f64() }}"
    ));
    vec![
        ("from nothing until JupyterLab is open", until_open),
        ("from nothing to the first chart", until_chart),
        ("a cell that draws a ladder", cell_time(&mut client, "race(N, 1..=10).solve()?.ladder()?")),
        ("from a restart to the first chart", median(restarts.into_iter())),
        ("the first Tab on a table", median(tabs.into_iter())),
        ("read_csv, within its cell", reading.result().parse().unwrap()),
    ]
}

fn first_tab(client: &mut Client) -> f64 {
    client.run("let table = fifty.table()?;");
    let tab = once(|| {
        let id = client.send("complete_request", json!({ "code": "table.", "cursor_pos": 6 }));
        client.answer(&id)
    });
    assert!(tab.answer.reply["matches"].as_array().unwrap().contains(&json!("save_csv")));
    tab.seconds
}

fn marks() -> String {
    let mut text = "pupil,game,moves,cost,won\n".to_owned();
    for row in 0..CSV_ROWS {
        let (pupil, moves, cost) = (row * 7919 % 100_000, row % 97, (row * 31 % 10_000) as f64 / 100.0);
        writeln!(text, "pupil number {pupil},{row},{moves},{cost:.2},{}", row % 3 == 0).unwrap();
    }
    text
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let csv = folder.path().join("marks.csv");
    std::fs::write(&csv, marks()).unwrap();
    let python = once(|| succeed(Command::new("python3").args(["-c", READ_BY_PYTHON]).arg(&csv)));
    println!(
        "  Python's csv module reads {} MB in {:.2} s",
        csv.metadata().unwrap().len() / 1_000_000,
        python.seconds
    );

    let ours = waits(&checkout(), &csv);
    let earlier = folder.path().join("earlier");
    succeed(Command::new("git").args(["clone", "--quiet", "--no-checkout"]).arg(checkout()).arg(&earlier));
    succeed(Command::new("git").args(["checkout", "--quiet", EARLIER_RELEASE]).current_dir(&earlier));
    for ((wait, ours), (_, theirs)) in ours.into_iter().zip(waits(&earlier, &csv)) {
        println!("  {wait}: {ours:.2} s; {EARLIER_RELEASE}: {theirs:.2} s; {:.2}× the time", ours / theirs);
    }
}
