//! What a notebook's user waits for. Cells print the clock, so the waits are as the user sees them.

use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{SystemTime, UNIX_EPOCH};

const CLOCK: &str = "println!(\"{}\", std::time::UNIX_EPOCH.elapsed().unwrap().as_secs_f64());";
const FIRST_CHART: [&str; 2] =
    ["use backsolve::prelude::*;\nlet fifty = race(50, 1..=10).solve()?;", "fifty.ladder()?"];

fn now() -> f64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs_f64()
}

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().to_owned()
}

fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

struct Cell {
    /// When its code began to run, in seconds.
    clock: f64,
    shown: String,
}

/// Has `runner` execute these cells and save them.
fn execute(preamble: &str, sources: &[String], runner: &mut Command) -> Vec<Cell> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("timed.ipynb");
    let cell = |(index, source): (usize, &String)| json!({ "cell_type": "code", "metadata": {}, "outputs": [], "execution_count": null, "source": format!("{}{CLOCK}\n{source}", if index == 0 { preamble } else { "" }) });
    let metadata = json!({ "kernelspec": { "name": "rust", "display_name": "Rust", "language": "rust" } });
    std::fs::write(&path, json!({ "nbformat": 4, "nbformat_minor": 4, "metadata": metadata, "cells": Vec::from_iter(sources.iter().enumerate().map(cell)) }).to_string()).unwrap();
    succeed(runner.arg(&path));
    let notebook: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let read = |cell: &Value| {
        let first_line = |field: &str| {
            cell["outputs"]
                .as_array()?
                .iter()
                .find_map(|output| output.pointer(field)?[0].as_str().map(str::to_owned))
        };
        Cell {
            clock: first_line("/text").unwrap().trim().parse().unwrap(),
            shown: first_line("/data/text~1plain").unwrap_or_default(),
        }
    };
    notebook["cells"].as_array().unwrap().iter().map(read).collect()
}

fn launcher() -> Command {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(checkout()).args(["run", "--quiet", "--"]);
    cargo
}

/// Seconds from `began` to the first chart.
fn first_chart(began: f64, preamble: &str, runner: &mut Command) -> f64 {
    let chart = execute(preamble, &FIRST_CHART.map(str::to_owned), runner).pop().unwrap();
    assert!(chart.shown.contains("6, 17, 28, 39, 50"), "{}", chart.shown);
    chart.clock - began
}

pub fn in_a_notebook() {
    succeed(launcher().arg("setup"));
    let kinds = [
        ("1 + 1", "1 + N"),
        ("a call of the API", "race(N, 1..=10).solve()?.ladder()?"),
        (
            "a new closure game",
            "Game::new((N_u32, 0), |(left, last)| (1..=5).filter(move |&k| k <= left && k != last).map(move |k| (left - k, k))).solve()?",
        ),
    ];
    let timed = |work: &str| {
        format!(
            "(0..3).map(|_| {{ let began = std::time::Instant::now(); {work}; began.elapsed().as_secs_f64() }}).fold(f64::MAX, f64::min)"
        )
    };
    let solves = [
        (
            "Grundy values of [13, 24, 42, 53, 66]",
            "subtraction(9_999_999, Steps::from_fn(|k| [13, 24, 42, 53, 66, u64::MAX][k as usize - 1])).solve().unwrap().grundy(0).unwrap()",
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
    let rounds = (20..25).flat_map(|n| kinds.map(|(_, source)| source.replace('N', &n.to_string())));
    let sources = Vec::from_iter(
        FIRST_CHART.map(str::to_owned).into_iter().chain(rounds).chain(solves.map(|(_, work)| timed(work))),
    );
    let began = now();
    let cells = execute("", &sources, launcher().args(["run", "--save"]));
    println!("  launcher start to first chart: {:.1} s", cells[1].clock - began);
    let median = |kind: usize| {
        let mut waits = Vec::from_iter(
            (0..5).map(|round| 2 + 3 * round + kind).map(|index| cells[index].clock - cells[index - 1].clock),
        );
        waits.sort_by(f64::total_cmp);
        waits[2]
    };
    for (kind, (name, _)) in kinds.iter().enumerate() {
        println!(
            "  a cell with {name}: {:.2} s, {:.2}× the time of 1 + 1",
            median(kind),
            median(kind) / median(0)
        );
    }
    for ((name, _), cell) in solves.iter().zip(&cells[cells.len() - solves.len()..]) {
        println!("  {name}, in a cell: {:.4} s", cell.shown.parse::<f64>().unwrap());
    }
}

/// Both sides start with nothing built. Downloaded crates are shared.
pub fn from_nothing() {
    let scratch = tempfile::tempdir().unwrap();
    let place = |name: &str| scratch.path().join(name);
    let ours = || {
        let mut command = launcher();
        command
            .env("CARGO_TARGET_DIR", place("target"))
            .env("BACKSOLVE_CACHE", place("cache"))
            .args(["run", "--save"]);
        command
    };
    let our_waits = [0, 1].map(|_| first_chart(now(), "", &mut ours()));

    let began = now();
    succeed(
        Command::new("cargo")
            .args(["install", "evcxr_jupyter", "--locked", "--version", "0.22.0", "--root"])
            .arg(place("stock")),
    );
    succeed(Command::new("python3").args(["-m", "venv"]).arg(place("venv")));
    let python = || Command::new(place("venv/bin/python"));
    succeed(python().args(["-m", "pip", "install", "jupyterlab==4.7.0"]));
    succeed(
        Command::new(place("stock/bin/evcxr_jupyter")).arg("--install").env("JUPYTER_PATH", place("jupyter")),
    );
    let installed = now() - began;
    // A stock kernel builds everything again at every start, so its first chart is also its restart.
    let mut stock = python();
    stock
        .args(["-m", "nbconvert", "--execute", "--inplace", "--ExecutePreprocessor.timeout=3600"])
        .env("JUPYTER_PATH", place("jupyter"))
        .env("EVCXR_CONFIG_DIR", place("none"));
    let restart =
        first_chart(now(), &format!(":dep backsolve = {{ path = {} }}\n", json!(checkout())), &mut stock);
    println!(
        "  nothing to first chart: {:.0} s; stock evcxr by hand: {:.0} s; {:.2}× the time",
        our_waits[0],
        installed + restart,
        our_waits[0] / (installed + restart)
    );
    println!(
        "  restart to first chart: {:.1} s; stock evcxr: {restart:.0} s; {:.1}× as fast",
        our_waits[1],
        restart / our_waits[1]
    );
}
