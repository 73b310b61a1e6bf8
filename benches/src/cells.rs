//! What a notebook's user waits for once it is set up, and how fast the library is in a cell.

use crate::client::Client;
use crate::known::KNOWN;
use crate::launcher::{Launcher, checkout, connect, draw_first_chart};
use crate::measure::once;
use serde_json::json;
use std::path::PathBuf;

/// A cell can hold these as they are, so that both sides of each ratio run in the kernel.
const MODULES: [(&str, &str); 4] = [
    ("measure", include_str!("measure.rs")),
    ("heaps", include_str!("heaps.rs")),
    ("shapes", include_str!("shapes.rs")),
    ("pig", include_str!("pig.rs")),
];
const CLOSURE_GAME: &str = "Game::new((N_u32, 0), |(left, last)| (1..=5).filter(move |&k| k <= left && k != last).map(move |k| (left - k, k))).solve()?";
const SPARE_IS_READY: &str = "A spare kernel is ready";

pub fn run() {
    let target = checkout().join("target");
    let cache = std::env::var_os("BACKSOLVE_CACHE").map_or(target.join("bench-cache"), PathBuf::from);
    let launcher = Launcher::start(&checkout(), &target, &cache);
    launcher.wait_for(SPARE_IS_READY);
    let mut client = connect(&checkout(), &cache);
    draw_first_chart(&mut client);
    // Nothing is timed while the next spare is starting.
    launcher.wait_for(SPARE_IS_READY);

    let [plain, ladder, closure] = ["1 + N", "race(N, 1..=10).solve()?.ladder()?", CLOSURE_GAME]
        .map(|cell| cell_time(&mut client, cell));
    println!("  a cell: 1 + 1 takes {plain:.2} s, a ladder {ladder:.2} s, a new closure game {closure:.2} s");
    time_restarts(&mut client, &launcher, ladder);
    time_proofs(&mut client, plain);
    run_modules(&mut client);
}

fn median(seconds: impl Iterator<Item = f64>) -> f64 {
    let mut seconds = Vec::from_iter(seconds);
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

/// Each try has another number for `N`, so that it is compiled afresh.
fn cell_time(client: &mut Client, cell: &str) -> f64 {
    median((20..25).map(|n| once(|| client.run(&cell.replace('N', &n.to_string()))).seconds))
}

fn time_restarts(client: &mut Client, launcher: &Launcher, ladder: f64) {
    let restart = median((0..5).map(|_| {
        let wait = once(|| {
            client.order(json!({ "do": "restart" }));
            draw_first_chart(client);
        });
        launcher.wait_for(SPARE_IS_READY);
        wait.seconds
    }));
    println!("  restart to first chart: {restart:.2} s, {:.1}× a ladder's cell", restart / ladder);
}

fn time_proofs(client: &mut Client, plain: f64) {
    for known in KNOWN {
        let timed = once(|| client.run(&format!("Rules::new({:?}).prove()?", known.rules)));
        assert!(timed.answer.result().contains(known.sentence), "{:?}", timed.answer);
        println!(
            "  proving {}: {:.2} s, {:.1}× a plain cell",
            known.name,
            timed.seconds,
            timed.seconds / plain
        );
    }
}

fn run_modules(client: &mut Client) {
    let modules = MODULES.map(|(name, source)| format!("mod {name} {{\n{source}}}\n")).concat();
    let answer = client.run(&format!("{modules}heaps::run(); shapes::run(); pig::run();"));
    for stream in answer.all("stream") {
        print!("{}", stream["text"].as_str().unwrap());
    }
}
