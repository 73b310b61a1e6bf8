//! Time and peak memory at a usual size and at ten times the work, each in a process of its own.

use crate::measure::{best_of, peak_megabytes};
use backsolve::prelude::*;

pub const FLAG: &str = "--one-case";

/// Each case, and the sizes to run it at. For a grid, the size is its side.
const CASES: [(&str, &[u64]); 8] = [
    ("closure grid", &[999, 3162]),
    ("pig", &[46, 100]),
    ("wythoff staircase", &[1581, 5000]),
    ("attrition staircase", &[632, 2000]),
    ("race table", &[100_000, 1_000_000]),
    ("attrition table", &[316, 1000]),
    ("ladder", &[200, 2000]),
    ("subtract-a-square", &[(1 << 30) - 1]),
];

pub fn run() {
    for (case, sizes) in CASES {
        for size in sizes {
            let status = std::process::Command::new(std::env::current_exe().unwrap())
                .args([FLAG, case, &size.to_string()])
                .status();
            assert!(status.unwrap().success(), "{case} failed");
        }
    }
}

/// Returns how many positions were solved.
fn work(case: &str, size: u64) -> Result<u128> {
    let folder = tempfile::tempdir().unwrap();
    let save = |chart: Chart| chart.save(folder.path().join("chart.svg"));
    let drawn = |solution: Solution<(u64, u64)>| save(solution.staircase()?).map(|()| solution.positions());
    match case {
        "closure grid" => {
            let king = Game::new((size, size), |(x, y)| {
                [(1, 0), (0, 1), (1, 1)]
                    .into_iter()
                    .filter_map(move |(dx, dy)| x.checked_sub(dx).zip(y.checked_sub(dy)))
            });
            let king = king.solve()?;
            assert_eq!((king.outcome((998, 998))?, king.outcome((997, 998))?), (Outcome::Loss, Outcome::Win));
            Ok(king.positions())
        }
        "pig" => Ok(crate::pig::solve(size as u32).positions()),
        "wythoff staircase" => drawn(wythoff(size).solve()?),
        "attrition staircase" => drawn(attrition(size, size).solve()?),
        "race table" => Ok(race(size, 1..=10).solve()?.table()?.height() as u128),
        "attrition table" => Ok(attrition(size, size).solve()?.table()?.height() as u128),
        "ladder" => save(race(size, 1..=10).solve()?.ladder()?).map(|()| u128::from(size) + 1),
        _ => {
            // A count made apart from this library.
            assert_eq!(subtraction(size, Steps::squares()).solve()?.losing()?.len(), 1_816_355);
            Ok(u128::from(size) + 1)
        }
    }
}

pub fn child(case: &str, size: u64) {
    let timed = best_of(3, || work(case, size).unwrap());
    let memory = peak_megabytes().map_or("peak memory is measured only on Linux".to_owned(), |megabytes| {
        format!("peak {megabytes:.0} MB, {:.1} bytes a position", megabytes * 1e6 / timed.answer as f64)
    });
    println!("  {case}, {} positions: {:.3} s, {memory}", timed.answer, timed.seconds);
}
