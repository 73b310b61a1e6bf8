//! The periods of octal games, from the call to the proof, against `ogsolve`.

use crate::measure::{Timed, best_of, compare, once, peak_megabytes};
use backsolve::prelude::*;
use std::path::Path;
use std::process::Command;

const CODES: [&str; 4] = ["0.127", "0.16", "0.56", "0.376"];

fn period(code: &str) -> (u64, u64) {
    let pattern = octal([1], code).solve().unwrap().grundy_pattern().unwrap();
    assert!(pattern.is_proved(), "{pattern}");
    pattern.period().unwrap()
}

/// The peer is told how many heaps Guy and Smith's theorem needs.
fn by_ogsolve(program: &Path, code: &str, (preperiod, period): (u64, u64), method: &str) -> (u64, u64) {
    let last = 2 * (preperiod + period) + code.len() as u64;
    let output = Command::new(program).args([code, "-n", &last.to_string(), "-m", method]).output().unwrap();
    let output = String::from_utf8(output.stdout).unwrap();
    let found = output.lines().find(|line| line.contains("found period")).expect("a period");
    let numbers = Vec::from_iter(found.split_whitespace().flat_map(str::parse));
    (numbers[1], numbers[0])
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let mut install = Command::new("cargo");
    install.args(["install", "--quiet", "ogsolve", "--version", "0.0.7", "--root"]).arg(folder.path());
    assert!(install.status().unwrap().success());
    let program = folder.path().join("bin/ogsolve");

    let mut product = 1.0;
    for code in CODES {
        let ours = best_of(3, || period(code));
        let runs = if ours.seconds < 0.5 { 3 } else { 1 };
        let methods =
            ["rc", "rc2"].map(|method| best_of(runs, || by_ogsolve(&program, code, ours.answer, method)));
        let theirs: Timed<_> = methods.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap();
        compare(&format!("The period of {code}"), &ours, "ogsolve", &theirs);
        product *= theirs.seconds / ours.seconds;
    }
    println!("  the geometric mean: {:.1}× as fast", product.powf(1.0 / CODES.len() as f64));

    // Flammenkamp (2002).
    let longest = once(|| period("0.354"));
    assert_eq!(longest.answer, (10_061_916, 1180));
    println!("  The period of 0.354: {:.1} s", longest.seconds);
    if let Some(megabytes) = peak_megabytes() {
        println!("  the peak of this process so far: {megabytes:.0} MB");
    }
}
