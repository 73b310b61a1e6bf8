//! The playground in Chromium, against the same reports in this program.

use crate::browser::Browser;
use crate::launcher::{checkout, succeed};
use crate::measure::best_of;
use backsolve::prelude::*;
use serde_json::json;
use std::process::Command;

const TRIES: usize = 7;

/// Gives the page a text as a link would, and times it until the theorem is shown too.
const TIMED: &str = "(text => new Promise(resolve => {
    history.replaceState(null, '', '#rules=' + encodeURIComponent(text));
    const began = performance.now();
    dispatchEvent(new Event('hashchange'));
    new MutationObserver(() => resolve((performance.now() - began) / 1000))
        .observe(document.body, { attributeFilter: ['data-state'] });
}))";

/// Drags the first slider to and fro for five seconds, and counts the frames that show a new report.
const DRAGGED: &str = "new Promise(resolve => {
    const [slider, report, began] = [document.querySelector('#sliders input'), document.querySelector('#report'), performance.now()];
    let [moves, frames, last] = [0, 0, report.firstChild];
    const move = () => {
        frames += report.firstChild !== last;
        last = report.firstChild;
        slider.value = 20 + Math.abs(moves++ % 80 - 40);
        slider.dispatchEvent(new Event('input'));
        if (performance.now() - began < 5000) requestAnimationFrame(move); else resolve(frames / 5);
    };
    move();
})";

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    let mut cargo = Command::new("cargo");
    succeed(cargo.args(["run", "--", "playground", "--save"]).arg(&page).current_dir(checkout()));
    let browser = Browser::open();
    browser.visit(&format!("file://{}", page.display()));
    browser.wait_for("document.body.dataset.state === 'done'");
    browser.evaluate(DRAGGED);
    println!("  the race follows its slider at {} frames a second", browser.evaluate(DRAGGED));
    browser.wait_for("document.body.dataset.state === 'done'");

    let examples = std::fs::read_dir(checkout().join("src/playground/examples")).unwrap();
    let mut examples = Vec::from_iter(examples.map(|entry| entry.unwrap().path()));
    examples.sort();
    for path in examples {
        let text = std::fs::read_to_string(&path).unwrap();
        let native = best_of(TRIES, || Rules::new(&text).report().unwrap()).seconds;
        let tries = (0..TRIES).map(|_| browser.evaluate(&format!("{TIMED}({})", json!(text))));
        let in_page = tries.map(|seconds| seconds.as_f64().unwrap()).fold(f64::INFINITY, f64::min);
        assert_eq!(browser.evaluate("document.body.dataset.state"), "done");
        let name = path.file_stem().unwrap().display();
        println!(
            "  {name}: {in_page:.3} s in the page, {native:.3} s here; {:.1}× the time",
            in_page / native
        );
    }
}
