//! What a notebook's user waits for once it is set up, and how fast the library is in a cell.

use crate::client::Client;
use crate::known::KNOWN;
use crate::launcher::{Launcher, SPARE_IS_READY, cell_time, checkout, connect, draw_first_chart};
use crate::measure::once;
use std::path::PathBuf;

/// A cell can hold these as they are, so that both sides of each ratio run in the kernel.
const MODULES: [(&str, &str); 4] = [
    ("measure", include_str!("measure.rs")),
    ("heaps", include_str!("heaps.rs")),
    ("shapes", include_str!("shapes.rs")),
    ("pig", include_str!("pig.rs")),
];
const CLOSURE_GAME: &str = "Game::new((N_u32, 0), |(left, last)| (1..=5).filter(move |&k| k <= left && k != last).map(move |k| (left - k, k))).solve()?";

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
    time_proofs(&mut client, plain);
    run_modules(&mut client);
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
