//! The playground in Chromium, against the same reports in this program.

use crate::browser::Browser;
use crate::launcher::{checkout, succeed};
use crate::measure::best_of;
use backsolve::prelude::*;
use serde_json::json;
use std::process::Command;

const TRIES: usize = 9;

/// Starts a second worker like the page's, and defines `made`, which times it from a text to its last reply.
const WORKER: &str = "(async () => {
    const { library, worker: source } = JSON.parse(document.querySelector('#contents').text);
    const packed = new Blob([Uint8Array.from(atob(library), character => character.charCodeAt(0))]);
    const bytes = await new Response(packed.stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
    const [module, worker] = [await WebAssembly.compile(bytes), new Worker(URL.createObjectURL(new Blob([source])))];
    const ask = request => new Promise(resolve => { worker.onmessage = ({ data }) => resolve(data); worker.postMessage(request); });
    window.made = async text => {
        const began = performance.now();
        for (let reply = await ask({ module, text: new TextEncoder().encode(text) }); reply; ) reply = await ask({});
        return (performance.now() - began) / 1000;
    };
})()";

/// Gives the page a text as a link would, and times it until the browser has drawn it all.
const SHOWN: &str = "(text => new Promise(resolve => {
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

    browser.evaluate(WORKER);
    let examples = std::fs::read_dir(checkout().join("src/playground/examples")).unwrap();
    let mut examples = Vec::from_iter(examples.map(|entry| entry.unwrap().path()));
    examples.sort();
    let texts = Vec::from_iter(examples.iter().map(|path| std::fs::read_to_string(path).unwrap()));
    let best = |timer: &str, text: &String| {
        let tries = (0..TRIES).map(|_| browser.evaluate(&format!("{timer}({})", json!(text))));
        tries.map(|seconds| seconds.as_f64().unwrap()).fold(f64::INFINITY, f64::min)
    };
    // Drawing goes on in the background for a while, so it is timed in a round of its own.
    for (path, text) in examples.iter().zip(&texts) {
        let native = best_of(TRIES, || Rules::new(text).report().unwrap()).seconds;
        let (name, made) = (path.file_stem().unwrap().display(), best("made", text));
        println!("  {name}: {native:.4} s here, {made:.4} s in the page; {:.1}× the time", made / native);
    }
    for (path, text) in examples.iter().zip(&texts) {
        println!("  {}, drawn too: {:.3} s", path.file_stem().unwrap().display(), best(SHOWN, text));
        assert_eq!(browser.evaluate("document.body.dataset.state"), "done");
    }
}
