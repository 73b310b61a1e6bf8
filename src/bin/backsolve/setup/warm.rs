//! The warm build: the library and polars, compiled once just as the kernel would compile them.
//!
//! It is a Cargo workspace with three members. `build` is the crate that evcxr rewrites for every
//! cell. `shared` depends on the library for good, which keeps the lock file whole, and links it
//! into one dynamic library, so that a cell is kilobytes and not a copy of polars. `cell` is what
//! the evaluator's additions to a cell call.

use super::stage::Stage;
use crate::cache::{self, Cache};
use crate::library;
use crate::toolchain::Toolchain;
use anyhow::Result;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;

const WORKSPACE: &str = r#"[workspace]
members = ["build", "cell", "shared"]
resolver = "3"

[profile.dev]
opt-level = 2
debug = false
overflow-checks = true
strip = "STRIP"
rpath = true

[profile.dev.package]
"*" = { opt-level = 0, debug-assertions = false }
backsolve = { opt-level = 3, incremental = false, debug-assertions = false }
csv = { opt-level = 2 }
csv-core = { opt-level = 2 }
dashu-int = { opt-level = 2 }
dashu-ratio = { opt-level = 2 }
miniz_oxide = { opt-level = 2 }
plotters-bitmap = { opt-level = 2 }
serde-content = { opt-level = 2 }
"#;

/// macOS can reject a dynamic library that has been stripped.
pub const STRIP: &str = if cfg!(target_os = "macos") { "none" } else { "debuginfo" };

/// Each place that the library is built from leaves its own artefacts.
const MOST_LIBRARY_BUILDS: usize = 3;

pub fn folder(cache: &Cache) -> PathBuf {
    cache.path("warm")
}

/// The library that was last built.
pub fn library(cache: &Cache) -> Option<PathBuf> {
    fs::read_to_string(folder(cache).join("library"))
        .ok()
        .map(PathBuf::from)
        .filter(|path| library::is_library(path))
}

/// A JSON string is a TOML string too, and is escaped just as evcxr escapes a path.
pub fn path_dependency(name: &str, path: &Path) -> String {
    let path = serde_json::Value::from(path.to_string_lossy());
    format!("{name} = {{ path = {path}, default-features = false }}")
}

/// What a cell can use. A `:dep` line that repeats one of these to the letter costs nothing.
pub fn dependencies(library: &Path, workspace: &Path) -> [String; 5] {
    [
        path_dependency("backsolve", library),
        path_dependency("backsolve_cell", &workspace.join("cell")),
        path_dependency("backsolve_shared", &workspace.join("shared")),
        "serde = \"1\"".to_owned(),
        "serde_json = \"1\"".to_owned(),
    ]
}

fn write_workspace(workspace: &Path, library: &Path) -> Result<()> {
    let manifest = |name: &str, kind: &str, dependencies: &str| {
        format!(
            "[package]\nname = \"{name}\"\nversion = \"1.0.0\"\nedition = \"2024\"\n\n[lib]\ncrate-type = [\"{kind}\"]\n\n[dependencies]\n{dependencies}\n"
        )
    };
    // A Windows DLL cannot export as many symbols as polars has.
    let kind = if cfg!(windows) { "rlib" } else { "dylib" };
    let files = [
        ("Cargo.toml", WORKSPACE.replace("STRIP", STRIP)),
        ("cell/Cargo.toml", manifest("backsolve_cell", "dylib", "")),
        ("shared/Cargo.toml", manifest("backsolve_shared", kind, &path_dependency("backsolve", library))),
        ("shared/src/lib.rs", "pub use backsolve;\n".to_owned()),
        ("build/Cargo.toml", manifest("ctx", "cdylib", &dependencies(library, workspace).join("\n"))),
        ("build/src/lib.rs", "use backsolve_shared as _;\n".to_owned()),
        ("library", library.to_string_lossy().into_owned()),
    ];
    cache::update_tree(&workspace.join("cell/src"), &library::embedded("kernel/cell"))?;
    files.into_iter().try_for_each(|(name, contents)| cache::update(&workspace.join(name), contents))
}

/// Takes the library's pinned versions. It starts afresh if the toolchain or polars has changed, so
/// that old builds do not pile up.
fn pin(workspace: &Path, toolchain: &Toolchain, library: &Path) -> Result<()> {
    let lock = fs::read_to_string(library.join("Cargo.lock"))?;
    let polars = lock.lines().skip_while(|line| *line != "name = \"polars\"").nth(1).unwrap_or_default();
    let basis = format!("{}\n{}\n{polars}", toolchain.description, toolchain.program("rustc").display());
    let record = workspace.join("basis");
    if !cache::holds(&record, &basis) {
        cache::remove(&record)?;
        cache::remove(workspace)?;
        cache::update(&record, basis)?;
    }
    library::copy_lock(library, workspace)
}

/// Every setting here mirrors evcxr's own, or the kernel would find the build stale.
fn cargo(workspace: &Path, toolchain: &Toolchain, action: &str) -> Command {
    let mut cargo = toolchain.cargo(action, &workspace.join("build"), &workspace.join("build/target"));
    cargo.args(["--offline", "--target", toolchain.field("host")]).env("RUSTFLAGS", "-Cprefer-dynamic");
    cargo
}

/// Notes where the library is built from, and has Cargo drop the builds if there are too many.
/// Only Cargo knows where they lie, since that changes with its version.
fn limit_library_builds(workspace: &Path, toolchain: &Toolchain, library: &Path) -> Result<()> {
    let record = workspace.join("libraries");
    let known = fs::read_to_string(&record).unwrap_or_default();
    let library = library.to_string_lossy();
    let mut places: Vec<&str> = known.lines().collect();
    if places.contains(&&*library) {
        return Ok(());
    }
    if places.len() >= MOST_LIBRARY_BUILDS {
        // If this fails, some disk space stays in use and nothing else follows.
        crate::process::answer(cargo(workspace, toolchain, "clean").args(["--package", "backsolve"]));
        places.clear();
    }
    places.push(&library);
    cache::update(&record, places.join("\n"))
}

/// Cargo decides what is stale, which takes under a second when nothing is.
pub fn build(
    cache: &Cache,
    toolchain: &Toolchain,
    library: &Path,
    lock: &File,
    announces: bool,
    may_speak: &AtomicBool,
) -> Result<()> {
    let usual_time = "up to 4 minutes on 2 cores";
    let mut stage = Stage::new("[3/3] The library, for notebooks", usual_time, cache, lock).once(may_speak);
    let workspace = folder(cache);
    pin(&workspace, toolchain, library)?;
    write_workspace(&workspace, library)?;
    limit_library_builds(&workspace, toolchain, library)?;
    // The kernel reads the manifests of every platform's packages, and of the standard library's:
    // without those it cannot infer the type of a variable.
    for (package, is_standard) in [(workspace.clone(), false), (toolchain.library_source(), true)] {
        if !package.join("Cargo.toml").exists() {
            continue;
        }
        let fetch = || {
            let mut cargo = toolchain.cargo("fetch", &package, &workspace.join("build/target"));
            if is_standard {
                cargo.arg("--locked").env("RUSTC_BOOTSTRAP", "1");
            }
            cargo
        };
        if stage.attempt(fetch().arg("--offline"))?.is_err() {
            stage.run(&mut fetch(), "check the network")?;
        }
    }
    let cure = "mend the error above";
    stage.run(&mut cargo(&workspace, toolchain, "build"), cure)?;
    // The kernel checks a cell that has a mistake. On Unix it is made to build that cell instead.
    if !cfg!(unix) {
        stage.run(&mut cargo(&workspace, toolchain, "check"), cure)?;
    }
    stage.finish(announces);
    Ok(())
}
