//! The playground's page, opened from a file in Chromium.

use crate::browser::{Browser, ENTER, RIGHT, TAB};
use crate::processes::eventually;
use crate::support::{CHECKOUT, assert_mentions, finish};
use backsolve::prelude::*;
use serde_json::json;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const STICKS: &str = "n -> n - k if 1 <= k <= 4\nstart 12";
/// The answer is quick, and the search for a proof fails slowly.
const OPEN_PROBLEM: &str = "a, b, c -> a - k, b, c if k >= 1\na, b, c -> a, b - k, c if k >= 1\na, b, c -> a, b, c - k if k >= 1\na, b, c -> a - k, b - k, c - k if k >= 1\na, b, c -> a - k, b - k, c if k >= 1\nstart 3, 4, 6";
const RUNAWAY: &str =
    "players Ann\ngo on(1)\non(n):\n    Ann chooses\n        stop: pay 1\n        more: go on(n + 1)";
const REPORT_MARKUP: &str = "document.querySelector('.backsolve-report').outerHTML";

fn make(name: &str, files: &[&Path]) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let mut command = Command::new(env!("CARGO_BIN_EXE_backsolve"));
    finish(command.arg("playground").args(files).arg("--save").arg(&path), true);
    path
}

static PAGE: LazyLock<PathBuf> = LazyLock::new(|| make("playground.html", &[]));

struct Page(Browser);

impl Page {
    fn open(path: &Path, ending: &str) -> Self {
        let page = Self(Browser::open());
        page.0.visit(&format!("file://{}{ending}", path.display()));
        page.settled();
        page
    }

    /// Waits for the work to end, and gives the report's text.
    fn settled(&self) -> String {
        self.0.wait_for("['done', 'failed'].includes(document.body.dataset.state)");
        self.text("#report")
    }

    fn text(&self, selector: &str) -> String {
        let text = format!("(node => node.value ?? node.textContent)(document.querySelector('{selector}'))");
        self.0.evaluate(&text).as_str().unwrap().to_owned()
    }

    fn click(&self, selector: &str) {
        self.0.click(&format!("document.querySelector('{selector}')"));
    }

    /// Pastes over all the text, and waits until the page has taken it up.
    fn paste(&self, text: &str) {
        self.click("#rules");
        self.0.evaluate("document.querySelector('#rules').select()");
        self.0.devtools("Input.insertText", json!({ "text": text }));
        self.until_kept();
    }

    fn until_kept(&self) {
        self.0.wait_for(
            "decodeURIComponent(location.hash) === '#rules=' + document.querySelector('#rules').value",
        );
    }

    fn choose_example(&self, index: usize) {
        self.click(&format!("#examples option:nth-child({})", index + 2));
    }

    /// The last failure left the text, and the page still works.
    #[track_caller]
    fn assert_survived(&self, text: &str, cause: &str) {
        self.settled();
        assert_mentions(self.text("#problem"), &[cause]);
        assert_eq!(self.text("#rules"), text);
        self.paste(STICKS);
        assert_mentions(self.settled(), &["5 divides n"]);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn every_example_gives_the_librarys_own_report_and_nothing_is_fetched() -> Result<()> {
    assert!(PAGE.metadata().unwrap().len() <= 3_000_000);
    let page = Page::open(&PAGE, "");
    assert_mentions(page.settled(), &["The race to 50", "count mod 11 = 6", "Proved for every size"]);
    let licences = ["SIL OPEN FONT LICENSE", "plotters", "dashu-int", "serde", "The Rust Project"];
    assert_mentions(page.text("#licences"), &licences);

    let examples = fs::read_dir(Path::new(CHECKOUT).join("src/playground/examples")).unwrap();
    let mut examples = Vec::from_iter(examples.map(|entry| entry.unwrap().path()));
    examples.sort();
    let mut shown = Vec::new();
    for index in 0..examples.len() {
        page.choose_example(index);
        assert!(!page.settled().contains("Left out"), "example {index}");
        assert_eq!(page.0.evaluate("hosts().filter(host => host.shadowRoot).length"), 2, "example {index}");
        shown.push(page.0.evaluate(REPORT_MARKUP));
        page.0.screenshot(&format!("playground-{index}"));
    }
    let fetched = "performance.getEntriesByType('resource').filter(entry => !entry.name.startsWith('blob:'))";
    assert_eq!((page.0.evaluate(fetched), page.0.errors()), (json!([]), json!([])));

    let saved = PAGE.with_file_name("native-report.html");
    for (path, markup) in examples.iter().zip(shown) {
        Rules::new(fs::read_to_string(path).unwrap()).report()?.save(&saved)?;
        page.0.visit(&format!("file://{}", saved.display()));
        assert!(page.0.evaluate(REPORT_MARKUP) == markup, "{}", path.display());
    }
    Ok(())
}

#[test]
#[ignore = "needs Chromium"]
fn a_pupil_types_slides_and_plays_by_keyboard_on_a_dark_phone() {
    let page = Page::open(&PAGE, "");
    page.0.emulate(390, "dark");
    page.paste("# 🎲\nlet most = 2 from 1 to 9\nn → n − k if 1 ≤ k ≤ most ? 0");
    page.settled();
    assert_eq!((page.text("mark"), &page.text("#problem")[..7]), ("?".to_owned(), "Line 3:"));
    page.0.screenshot("playground-mistake");

    page.paste("let most = 2 from 1 to 9 # mine\n  n -> n - k if 1 <= k <= most");
    page.0.keys(&[ENTER, "s", "t", "a", "r", "t", " ", "7"]);
    page.until_kept();
    assert_mentions(page.settled(), &["3 divides n"]);
    page.0.keys(&[TAB, RIGHT, RIGHT, RIGHT]);
    page.until_kept();
    let slid = "let most = 5 from 1 to 9 # mine\n  n -> n - k if 1 <= k <= most\n  start 7";
    assert_mentions(page.settled(), &["6 divides n"]);
    assert_eq!((page.text("#rules"), page.text("#sliders span")), (slid.into(), "most = 5".into()));
    page.0.press(0, "6");
    assert_mentions(page.0.text(0, ".status"), &["The machine"]);
    assert_eq!(page.0.evaluate("document.documentElement.scrollWidth <= innerWidth"), true);
    page.0.screenshot("playground-phone");

    page.0.devtools("Page.reload", json!({}));
    page.0.wait_for("performance.getEntriesByType('navigation')[0].type === 'reload'");
    assert_mentions(page.settled(), &["6 divides n"]);
    page.choose_example(1);
    assert_mentions(page.settled(), &["Twenty-One"]);
    page.0.evaluate("history.back()");
    page.0.wait_for(&format!("document.querySelector('#rules').value === {}", json!(slid)));
}

#[test]
#[ignore = "needs Chromium"]
fn text_from_a_link_or_a_file_stays_text() {
    let markup = "</script><img src=x onerror=alert(1)>";
    let link = format!("#rules=title%20{markup}%0Aplayers%20{markup}%0Apay%201+2&%");
    let page = Page::open(&PAGE, &link);
    assert_eq!(page.text("#rules"), format!("title {markup}\nplayers {markup}\npay 1+2&%"));
    page.paste(&format!("title {markup}\nplayers Ann\nAnn chooses\n  \"{markup}\": pay 50%\n  no: pay 0"));
    assert_mentions(page.settled(), &[markup, "0.5"]);
    assert_eq!(
        (page.0.evaluate("document.querySelector('img[src=x]')"), page.0.errors()),
        (json!(null), json!([]))
    );

    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, bytes: &[u8]| {
        fs::write(folder.path().join(name), bytes).unwrap();
        folder.path().join(name)
    };
    let notepad = format!("\u{feff}title Zoë {markup}\r\n{}", STICKS.replace('\n', "\r\n"));
    let rules = file("Zoë's game.txt", &Vec::from_iter(notepad.encode_utf16().flat_map(u16::to_le_bytes)));
    let tree = folder.path().join("offer.efg");
    let offer = choose(0, [("keep", pay([3, 0])), ("share", pay([4, 7]))]);
    Contest::tree(offer).named("An offer").save_efg(&tree).unwrap();
    for (path, title, answer) in [(&rules, "Zoë", "5 divides n"), (&tree, "An offer", "share")] {
        page.0.choose_file(path);
        page.0.wait_for(&format!("document.querySelector('#report h2').textContent.startsWith('{title}')"));
        assert_mentions(page.settled(), &[answer]);
    }
    page.0.choose_file(&file("rules.docx", b"PK\x03\x04\0\0"));
    page.0.wait_for("document.querySelector('#notice').textContent.includes('not plain text')");
    assert_mentions(page.text("#rules"), &["EFG 2"]);

    let downloads = json!({ "behavior": "allow", "downloadPath": folder.path() });
    page.0.devtools("Browser.setDownloadBehavior", downloads);
    page.click("#save");
    let picture = eventually("the picture", || {
        fs::read(folder.path().join("An offer.png")).ok().filter(|png| !png.is_empty())
    });
    assert!(picture.starts_with(b"\x89PNG") && picture.len() > 5000);

    let own = Page::open(&make("own.html", &[&rules, &tree]), "");
    assert_mentions(own.settled(), &[markup, "5 divides n"]);
    assert_eq!(
        own.0.evaluate("document.querySelector('#examples').innerText"),
        "Your own game\nZoë's game\noffer"
    );
}

#[test]
#[ignore = "needs Chromium"]
fn slow_work_gives_way_and_every_failure_ends_in_a_sentence() {
    let page = Page::open(&PAGE, "");
    page.paste(OPEN_PROBLEM);
    page.0.wait_for("document.querySelector('.awaited')");
    assert_mentions(page.text("#report"), &["From (3, 4, 6)"]);
    page.click("#stop");
    assert_mentions(page.settled(), &["From (3, 4, 6)", "as the work was stopped"]);
    page.assert_survived(OPEN_PROBLEM, "Stopped.");

    page.paste(OPEN_PROBLEM);
    page.0.wait_for("document.querySelector('.awaited')");
    page.0.evaluate("Worker.prototype.terminate = new Proxy(Worker.prototype.terminate, { apply(end, worker) { window.wasEnded = true; end.call(worker); } })");
    page.paste(STICKS);
    assert_mentions(page.settled(), &["5 divides n"]);
    assert_eq!(page.0.evaluate("window.wasEnded"), true);

    page.paste(RUNAWAY);
    page.assert_survived(RUNAWAY, "still going on");

    // No text is known to make the library panic, but bytes that are no text do.
    page.0.evaluate("TextEncoder.prototype.encode = (encode => () => { TextEncoder.prototype.encode = encode; return new Uint8Array([255]); })(TextEncoder.prototype.encode)");
    page.paste("n -> n - 2");
    page.assert_survived("n -> n - 2", "A fault in backsolve stopped the work (the page sends UTF-8");

    // Each worker now finds all but 16 MB of its memory taken.
    let hog = "WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct(Instance, parts) {
        const made = new Instance(...parts), { memory } = made.exports;
        memory.grow(16384 - 256 - memory.grow(0));
        return made;
    } });";
    let source = format!(
        "Blob = new Proxy(Blob, {{ construct: (Blob, [parts, kind]) => new Blob(kind ? [{}, ...parts] : parts, kind) }})",
        json!(hog)
    );
    page.0.devtools("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source }));
    page.0.visit("about:blank");
    page.0.visit(&format!("file://{}", PAGE.display()));
    page.settled();
    page.paste(RUNAWAY);
    page.assert_survived(RUNAWAY, "ran out of memory");
}

#[test]
#[ignore = "needs Chromium"]
fn it_works_in_a_sandboxed_frame() {
    let host = PAGE.with_file_name("course.html");
    let frame = "<iframe sandbox=allow-scripts width=1100 height=900 src='playground.html#rules=n->n-k%20if%201<=k<=6'></iframe>";
    fs::write(&host, frame).unwrap();
    let page = Page(Browser::open());
    page.0.visit(&format!("file://{}", host.display()));
    page.0.enter_frame();
    assert_mentions(page.settled(), &["7 divides n"]);
    page.choose_example(2);
    assert_mentions(page.settled(), &["b > a·φ"]);
}
