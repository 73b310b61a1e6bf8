//! The program that compiles and runs cells, built from the source inside this one.

use super::stage::Stage;
use super::warm::STRIP;
use crate::cache::{self, Cache};
use crate::library;
use crate::toolchain::{Toolchain, program_in};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

const NAME: &str = "evaluator";

fn sources() -> Vec<(PathBuf, &'static [u8])> {
    let with_cargos_name = |(name, contents): (PathBuf, &'static [u8])| match name.to_str() {
        Some("manifest.toml") => ("Cargo.toml".into(), contents),
        Some("versions.lock") => ("Cargo.lock".into(), contents),
        _ => (name, contents),
    };
    library::embedded("kernel").into_iter().map(with_cargos_name).collect()
}

/// Where the program is once built. The folder is named after its source, so a stale one is never run.
pub fn program(cache: &Cache) -> PathBuf {
    let mut hasher = DefaultHasher::new();
    sources().hash(&mut hasher);
    program_in(&cache.path(NAME).join("built").join(format!("{:016x}", hasher.finish())), NAME)
}

pub fn build(cache: &Cache, toolchain: &Toolchain, lock: &File, announces: bool) -> Result<()> {
    let mut stage = Stage::new("[2/3] The Rust kernel", "5 to 12 minutes on 2 cores", cache, lock);
    let program = program(cache);
    if !program.exists() {
        let folder = cache.path(NAME);
        cache::update_tree(&folder.join("source"), &sources())?;
        // What it is built from stays, so that an upgrade takes seconds.
        let target = folder.join("target");
        if !cache::holds(&folder.join("toolchain"), &toolchain.description) {
            cache::remove(&target)?;
            cache::update(&folder.join("toolchain"), &toolchain.description)?;
        }
        // The target is named, since Cargo's configuration may name another.
        let host = toolchain.field("host");
        let mut cargo = toolchain.cargo("build", &folder.join("source"), &target);
        cargo.args(["--release", "--locked", "--target", host]).env("CARGO_PROFILE_RELEASE_STRIP", STRIP);
        stage.run(&mut cargo, "check the network and run `backsolve doctor`")?;
        cache::remove(&folder.join("built"))?;
        fs::create_dir_all(program.parent().unwrap_or(&folder))
            .and_then(|()| fs::rename(program_in(&target.join(host).join("release"), NAME), &program))
            .with_context(|| format!("Cannot write {}", program.display()))?;
    }
    stage.finish(announces);
    Ok(())
}
