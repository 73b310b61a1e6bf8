//! The shipped notebooks.

use crate::support::{CHECKOUT, backsolve, cache, finish, read_json};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

#[test]
#[ignore = "needs the kernel"]
fn every_notebook_runs_and_its_outputs_are_current() {
    let pages = tempfile::tempdir().unwrap();
    let said =
        finish(backsolve().args(["run", "--check", "--html"]).arg(pages.path()).current_dir(CHECKOUT), true);
    assert_eq!(
        (said.matches("\nok ").count() + 1, fs::read_dir(pages.path()).unwrap().count()),
        (10, 10),
        "{said}"
    );
    assert!(
        fs::read_to_string(pages.path().join("03-attrition.html"))
            .unwrap()
            .contains("61 of 61 columns agree")
    );
}

/// evcxr's own kernel. Only rust-analyzer's speed depends on optimising it, so that is left out.
/// It is kept in the user's cache folder, as it takes minutes to build and never changes.
fn stock_kernel() -> PathBuf {
    let root = dirs::cache_dir().unwrap().join("backsolve-stock-evcxr");
    let mut cargo = Command::new("cargo");
    cargo.args(["install", "evcxr_jupyter", "--locked", "--version", "0.22.0", "--root"]).arg(&root);
    finish(cargo.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"), true);
    root.join("bin/evcxr_jupyter")
}

#[test]
#[ignore = "needs the kernel"]
fn a_stock_kernel_gives_the_same_outputs() {
    backsolve();
    let scratch = tempfile::tempdir().unwrap();
    let write = |name: &str, contents: &str| {
        fs::create_dir_all(scratch.path().join(name).parent().unwrap()).unwrap();
        fs::write(scratch.path().join(name), contents).unwrap();
    };
    let environment = json!({ "EVCXR_TMPDIR": scratch.path().join("build"), "EVCXR_CONFIG_DIR": scratch.path(), "JUPYTER_PATH": scratch.path().join("none") });
    write("kernels/rust/kernel.json", &json!({ "argv": [stock_kernel(), "--control_file", "{connection_file}"], "display_name": "Rust", "language": "rust", "env": environment }).to_string());
    // The only departure from stock: not optimising polars saves minutes, and changes no answer.
    write(
        ".cargo/config.toml",
        "[profile.dev.package.\"*\"]\nopt-level = 0\n[profile.dev.package.backsolve]\nopt-level = 1\n",
    );

    // One kernel runs them end to end, since a stock kernel is slow to start.
    let folder = Path::new(CHECKOUT).join("notebooks");
    let mut paths = Vec::from_iter(
        fs::read_dir(&folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.extension().is_some_and(|kind| kind == "ipynb")),
    );
    paths.sort();
    let mut joined = read_json(&paths[0]);
    joined["cells"] =
        paths.iter().flat_map(|path| read_json(path)["cells"].as_array().unwrap().clone()).collect();
    write("joined.ipynb", &joined.to_string());
    let mut nbconvert = Command::new(cache().join("python/bin/python"));
    nbconvert
        .args(["-m", "nbconvert", "--to", "notebook", "--execute", "--stdin", "--output-dir"])
        .arg(scratch.path())
        .args(["--output", "ran.ipynb", "--ExecutePreprocessor.startup_timeout=900"]);
    nbconvert.stdin(fs::File::open(scratch.path().join("joined.ipynb")).unwrap()).current_dir(folder);
    finish(
        nbconvert
            .env("JUPYTER_PATH", scratch.path())
            .env("JUPYTER_DATA_DIR", scratch.path())
            .env("JUPYTER_CONFIG_DIR", scratch.path()),
        true,
    );

    let ran = read_json(&scratch.path().join("ran.ipynb"));
    // A stock kernel keeps the last that a cell shows in each form, so a PNG may be that of an earlier chart.
    let shown = |cell: &Value| {
        let data = cell["outputs"].as_array()?.iter().rev().find_map(|output| output.get("data"))?;
        Some([data["text/plain"].clone(), data["text/html"].clone()])
    };
    assert!(ran["cells"].as_array().unwrap().len() > 100);
    let cells = joined["cells"].as_array().unwrap().iter().zip(ran["cells"].as_array().unwrap());
    let differences = cells
        .filter(|(committed, fresh)| {
            shown(committed) != shown(fresh) || fresh["outputs"].to_string().contains("panicked at src")
        })
        .map(|(committed, fresh)| {
            format!("{}\n{:.600}\n", committed["source"], fresh["outputs"].to_string())
        });
    assert_eq!(String::from_iter(differences), "");
}
