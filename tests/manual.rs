//! Compiles and runs the Rust in the README and under `docs/`.
//!
//! Those examples are notebook cells, with `?` at the top level and variables that carry on from one
//! to the next, so rustdoc cannot take them as they stand.

use serde_json::Value;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The libraries that this very test was built against, by crate name.
fn libraries() -> Vec<(String, PathBuf)> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["test", "--no-run", "--test", "manual", "--message-format=json"]).current_dir(ROOT);
    // Cargo sets these for a test. The build script of `ring` watches them, and would be run again.
    for (name, _) in std::env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_"].iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            cargo.env_remove(name);
        }
    }
    let report = succeed(&mut cargo);
    let library = |message: Value| {
        let name = message["target"]["name"]
            .as_str()
            .filter(|name| ["backsolve", "serde", "serde_json"].contains(name))?;
        let file = message["filenames"]
            .as_array()?
            .iter()
            .filter_map(Value::as_str)
            .find(|file| file.ends_with(".rlib"))?;
        Some((name.to_owned(), file.into()))
    };
    report.lines().filter_map(|line| library(serde_json::from_str(line).ok()?)).collect()
}

#[test]
fn every_example_compiles_and_its_assertions_hold() {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let (mut program, mut examples) = (String::new(), 0);
    for page in docs.filter(|path| path.is_file()).chain([Path::new(ROOT).join("README.md")]) {
        let text = fs::read_to_string(page).unwrap().replace('\r', "");
        let cells =
            Vec::from_iter(text.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap()));
        examples += cells.len();
        program += &format!("{{\n{};\n}}\n", cells.join(";\n"));
    }
    assert!(examples >= 10);

    let scratch = tempfile::tempdir().unwrap();
    let source = format!(
        "use backsolve::prelude::*;\nfn main() -> Result<(), Box<dyn std::error::Error>> {{\n{program}Ok(())\n}}"
    );
    fs::write(scratch.path().join("manual.rs"), source).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--allow=warnings", "manual.rs"]).current_dir(&scratch);
    for (name, file) in libraries() {
        rustc.arg(format!("--extern={name}={}", file.display())).arg("-L").arg(file.parent().unwrap());
    }
    succeed(&mut rustc);
    succeed(Command::new(scratch.path().join(format!("manual{EXE_SUFFIX}"))).current_dir(&scratch));
}
