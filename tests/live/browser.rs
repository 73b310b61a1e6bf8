//! Just enough WebDriver to click through a page as a person would.

use crate::processes::{Background, eventually};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use std::path::Path;
use std::process::Command;

pub const ENTER: &str = "\u{e007}";
pub const TAB: &str = "\u{e004}";
pub const LEFT: &str = "\u{e012}";
pub const UP: &str = "\u{e013}";
pub const DOWN: &str = "\u{e015}";
pub const RIGHT: &str = "\u{e014}";
pub const SHIFT: &str = "\u{e008}";

/// Defines `widget(n)`, the inside of the page's n-th visible widget, for every script.
const PRELUDE: &str = "const hosts = () => [...document.querySelectorAll('.backsolve-widget-4')].filter(host => host.offsetParent);
    const widget = n => hosts()[n]?.shadowRoot;";

fn labelled(widget: usize, label: &str) -> String {
    format!(
        "[...widget({widget}).querySelectorAll('button')].find(button => (button.querySelector('b') ?? button).textContent === {})",
        json!(label)
    )
}

pub struct Browser {
    session: String,
    agent: ureq::Agent,
    _driver: Background,
}

impl Browser {
    pub fn open() -> Self {
        let on_path = |name| {
            std::env::split_paths(&std::env::var_os("PATH").unwrap())
                .map(|folder| folder.join(name))
                .find(|path| path.exists())
        };
        let chromium = ["chromium", "chromium-browser", "google-chrome"]
            .into_iter()
            .find_map(on_path)
            .expect("Chromium must be on PATH");
        let mut driver = Background::start(Command::new("chromedriver").arg("--port=0"));
        let port = driver.until("chromedriver's port", |log| {
            Some(log.split_once("successfully on port ")?.1.split_once('.')?.0.to_owned())
        });
        let mut flags = Vec::from_iter("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1200,1000".split(' '));
        // Chromium's sandbox refuses to run as root.
        flags.extend(
            (Command::new("id").arg("-u").output().unwrap().stdout == b"0\n").then_some("--no-sandbox"),
        );
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        let mut browser =
            Self { session: format!("http://127.0.0.1:{port}/session"), agent, _driver: driver };
        let options = json!({ "goog:chromeOptions": { "binary": chromium, "args": flags }, "goog:loggingPrefs": { "browser": "SEVERE" } });
        let id = browser.post("", json!({ "capabilities": { "alwaysMatch": options } }))["sessionId"].clone();
        browser.session += &format!("/{}", id.as_str().unwrap());
        browser
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        let mut response = self.agent.post(format!("{}{path}", self.session)).send(body.to_string()).unwrap();
        let reply: Value = serde_json::from_reader(response.body_mut().as_reader()).unwrap();
        assert!(response.status().is_success(), "{path} {body}: {}", reply["value"]["message"]);
        reply["value"].clone()
    }

    pub fn visit(&self, address: &str) {
        self.post("/url", json!({ "url": address }));
    }

    #[track_caller]
    pub fn evaluate(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({ "script": format!("{PRELUDE} return {expression};"), "args": [] }))
    }

    #[track_caller]
    pub fn wait_for(&self, condition: &str) {
        eventually(condition, || (self.evaluate(&format!("Boolean({condition})")) == true).then_some(()));
    }

    #[track_caller]
    fn act_on(&self, element: &str, action: &str, body: Value) {
        let found = self.evaluate(element);
        let id = found
            .as_object()
            .and_then(|found| found.values().next()?.as_str())
            .unwrap_or_else(|| panic!("there is no {element}"));
        self.post(&format!("/element/{id}/{action}"), body);
    }

    #[track_caller]
    pub fn click(&self, element: &str) {
        self.act_on(element, "click", json!({}));
    }

    /// Gives a file to the page's file input, as its dialogue would.
    pub fn choose_file(&self, path: &Path) {
        self.act_on("document.querySelector('input[type=file]')", "value", json!({ "text": path }));
    }

    /// Has what follows act on the page's first frame.
    pub fn enter_frame(&self) {
        self.post("/frame", json!({ "id": 0 }));
    }

    /// Clicks the button with this label in a widget.
    #[track_caller]
    pub fn press(&self, widget: usize, label: &str) {
        self.click(&labelled(widget, label));
    }

    #[track_caller]
    pub fn press_by_key(&self, widget: usize, label: &str) {
        self.evaluate(&format!("{}.focus()", labelled(widget, label)));
        self.keys(&[ENTER]);
    }

    /// Presses on the middle of an element, whatever lies on top of it, with a "mouse" or by "touch".
    pub fn point_at(&self, element: &str, pointer: &str, times: usize) {
        let mut steps =
            vec![json!({ "type": "pointerMove", "origin": self.evaluate(element), "x": 0, "y": 0 })];
        for _ in 0..times {
            steps.extend(["pointerDown", "pointerUp"].map(|kind| json!({ "type": kind, "button": 0 })));
        }
        let source = json!({ "type": "pointer", "id": pointer, "parameters": { "pointerType": pointer }, "actions": steps });
        self.post("/actions", json!({ "actions": [source] }));
    }

    /// Shows pages at this width, on the "light" or the "dark" theme.
    pub fn emulate(&self, width: u32, theme: &str) {
        let screen = json!({ "width": width, "height": 1500, "deviceScaleFactor": 1, "mobile": false });
        self.devtools("Emulation.setDeviceMetricsOverride", screen);
        let scheme = json!({ "name": "prefers-color-scheme", "value": theme });
        self.devtools("Emulation.setEmulatedMedia", json!({ "features": [scheme] }));
    }

    /// Types each chord in turn; the keys of one chord are held down together.
    pub fn keys(&self, chords: &[&str]) {
        let events = |chord: &&str| {
            Vec::from_iter(
                ["keyDown", "keyUp"]
                    .into_iter()
                    .flat_map(|kind| chord.chars().map(move |key| json!({ "type": kind, "value": key }))),
            )
        };
        self.post("/actions", json!({ "actions": [{ "type": "key", "id": "keys", "actions": Vec::from_iter(chords.iter().flat_map(events)) }] }));
    }

    #[track_caller]
    pub fn text(&self, widget: usize, selector: &str) -> String {
        self.evaluate(&format!("widget({widget}).querySelector('{selector}').innerText"))
            .as_str()
            .unwrap()
            .to_owned()
    }

    pub fn count(&self, widget: usize, selector: &str) -> u64 {
        self.evaluate(&format!("widget({widget}).querySelectorAll('{selector}').length")).as_u64().unwrap()
    }

    pub fn devtools(&self, command: &str, parameters: Value) -> Value {
        self.post("/goog/cdp/execute", json!({ "cmd": command, "params": parameters }))
    }

    pub fn errors(&self) -> Value {
        self.post("/se/log", json!({ "type": "browser" }))
    }

    /// Kept under `target/tmp/screenshots`, to be looked at.
    pub fn screenshot(&self, name: &str) {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screenshots");
        std::fs::create_dir_all(&folder).unwrap();
        let picture = BASE64_STANDARD
            .decode(self.devtools("Page.captureScreenshot", json!({}))["data"].as_str().unwrap())
            .unwrap();
        std::fs::write(folder.join(format!("{name}.png")), picture).unwrap();
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Lets the driver delete Chromium's profile. If it cannot, the processes are killed anyway.
        let _ = self.agent.delete(&self.session).call();
    }
}
