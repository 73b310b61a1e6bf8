//! Building the library as WebAssembly, which takes neither polars nor the kernel.

use crate::cache::{self, Cache};
use crate::doctor;
use crate::process::answer;
use crate::setup::stage::Stage;
use crate::setup::warm::path_dependency;
use crate::toolchain::{self, Toolchain};
use anyhow::{Context, Result};
use serde::Deserialize;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

const TARGET: &str = "wasm32-unknown-unknown";
const MANIFEST: &str = r#"[package]
name = "playground"
version = "1.0.0"
edition = "2024"

[workspace]

[lib]
crate-type = ["cdylib"]
path = "lib.rs"

[profile.release]
panic = "abort"
strip = true

[dependencies]
"#;
/// A stack as deep as the solver's own thread has, and no more memory than a school's laptop can spare.
const FLAGS: &str = "-Clink-arg=-zstack-size=16777216 -Clink-arg=--max-memory=1073741824";

pub struct Built {
    pub module: Vec<u8>,
    pub packages: Vec<Package>,
}

/// What `cargo metadata` says of a package.
#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    pub version: String,
    pub license: Option<String>,
    pub authors: Vec<String>,
    pub manifest_path: PathBuf,
    /// `None` for our own.
    pub source: Option<String>,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

pub fn build(cache: &Cache, library: &Path, lock: &File) -> Result<Built> {
    let toolchain = Toolchain::find()?;
    let folder = cache.path("playground");
    cache::update(&folder.join("Cargo.toml"), MANIFEST.to_owned() + &path_dependency("backsolve", library))?;
    cache::update(&folder.join("lib.rs"), "use backsolve as _;\n")?;
    crate::library::copy_lock(library, &folder)?;

    let has_target = || toolchain.standard_libraries_for(TARGET).is_dir();
    if !has_target() {
        toolchain::add_target(TARGET);
    }
    if !has_target() {
        doctor::require_rust_source()?;
    }
    let target = folder.join("target");
    let cargo = |action: &str, is_offline: bool| {
        let mut cargo = toolchain.cargo(action, &folder, &target);
        cargo.args(is_offline.then_some("--offline"));
        cargo
    };
    let build = |is_offline: bool| {
        let mut cargo = cargo("build", is_offline);
        cargo.args(["--release", "--target", TARGET]).env("RUSTFLAGS", FLAGS);
        if !has_target() {
            // Building the standard library from its source is not a stable interface, so it comes second.
            cargo.arg("-Zbuild-std=std,panic_abort").env("RUSTC_BOOTSTRAP", "1");
        }
        cargo
    };
    let mut stage = Stage::new("The library, for browsers", "2 to 4 minutes on 2 cores", cache, lock);
    if stage.attempt(&mut build(true))?.is_err() {
        stage.run(&mut build(false), "check the network and run `backsolve doctor`")?;
    }
    stage.finish(false);

    let describe = |is_offline| {
        answer(cargo("metadata", is_offline).args(["--format-version", "1", "--filter-platform", TARGET]))
    };
    let metadata = describe(true).or_else(|| describe(false));
    let metadata = metadata.context("Cargo could not list the page's packages; check the network.")?;
    let Metadata { packages } = serde_json::from_str(&metadata)?;
    Ok(Built { module: fs::read(target.join(TARGET).join("release/playground.wasm"))?, packages })
}
