//! Standing in for Cargo inside an evaluator, to spare it long waits.
//!
//! At every start, rust-analyzer parses each package that `cargo metadata` lists, so that list is
//! pruned to what a cell can name. And `cargo check` would compile polars a second time, so it
//! becomes `cargo build`. rust-analyzer takes `cargo` from `CARGO_HOME`, and evcxr asks `rustup`
//! for it, so the evaluator gets a home in which both are this program. That also lets Cargo be run
//! where it obeys nobody else's settings.

use super::session::Session;
use crate::toolchain::{Toolchain, cargo_home, isolate, program_folders, program_in};
use anyhow::{Context, Result};
use serde_json::Value;
use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

/// While this is 1, evcxr's test of each dependency passes at once, since set-up has built them all.
pub const PREPARED_VARIABLE: &str = "BACKSOLVE_DEPENDENCIES_PREPARED";
const REAL_CARGO: &str = "BACKSOLVE_REAL_CARGO";
const REAL_RUSTUP: &str = "BACKSOLVE_REAL_RUSTUP";
const WORKSPACE: &str = "BACKSOLVE_WORKSPACE";
const REAL_HOME: &str = "BACKSOLVE_REAL_CARGO_HOME";
const TARGET: &str = "BACKSOLVE_TARGET";

/// These keep their dependencies on each other, and lose the rest.
const NAMEABLE: &str = "backsolve polars polars-core polars-error polars-lazy polars-ops polars-plan \
    polars-schema polars-utils plotters plotters-backend plotters-bitmap plotters-svg serde serde_core serde_json";

/// Makes a stand-in for Cargo's home in the `session`, and points the `evaluator` at it.
#[cfg(unix)]
pub fn install(evaluator: &mut Command, session: &Session, toolchain: &Toolchain) -> Result<()> {
    use std::os::unix::fs::symlink;
    let home = &session.folder.join("cargo-home");
    let programs = home.join("bin");
    std::fs::create_dir_all(&programs)?;
    for name in ["cargo", "rustup"] {
        symlink(std::env::current_exe()?, programs.join(name))?;
    }
    let shared = std::fs::read_dir(cargo_home()).into_iter().flatten().flatten();
    for entry in shared.filter(|entry| entry.file_name() != "bin") {
        symlink(entry.path(), home.join(entry.file_name()))?;
    }
    let real = |name| real_program(name).unwrap_or_else(|| toolchain.program(name));
    let cargo =
        Some(toolchain.program("cargo")).filter(|path| path.is_absolute()).unwrap_or_else(|| real("cargo"));
    evaluator.env("CARGO_HOME", home).env(REAL_HOME, cargo_home()).env(REAL_CARGO, cargo);
    evaluator.env(REAL_RUSTUP, real_program("rustup").unwrap_or_else(|| home.join("no-rustup")));
    evaluator.env(WORKSPACE, &session.folder).env(TARGET, session.path_without_spaces().join("build/target"));
    evaluator.env("PATH", std::env::join_paths([programs].into_iter().chain(program_folders()))?);
    Ok(())
}

/// Without symbolic links, set-up and each start take longer, and the kernel works the same.
#[cfg(not(unix))]
pub fn install(_: &mut Command, _: &Session, _: &Toolchain) -> Result<()> {
    Ok(())
}

#[cfg(unix)]
fn real_program(name: &str) -> Option<PathBuf> {
    program_folders().iter().map(|folder| program_in(folder, name)).find(|path| path.is_file())
}

/// Does the work of `cargo` or `rustup`, if this program was started under that name.
pub fn run_if_called() -> Option<Result<ExitCode>> {
    let mut arguments = std::env::args_os();
    let called = PathBuf::from(arguments.next()?);
    let arguments: Vec<OsString> = arguments.collect();
    match called.file_name()?.to_str()? {
        "cargo" => Some(run_cargo(arguments)),
        "rustup" => Some(run_rustup(&arguments)),
        _ => None,
    }
}

fn setting(name: &str) -> Result<OsString> {
    std::env::var_os(name).with_context(|| format!("{name} is not set."))
}

fn real_command(variable: &str, arguments: &[OsString]) -> Result<Command> {
    let mut command = Command::new(setting(variable)?);
    command.args(arguments).env("CARGO_HOME", setting(REAL_HOME)?);
    Ok(command)
}

fn exit_code(succeeded: bool) -> ExitCode {
    if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run_rustup(arguments: &[OsString]) -> Result<ExitCode> {
    if arguments == ["which", "cargo"] {
        println!("{}", Path::new(&setting("CARGO_HOME")?).join("bin/cargo").display());
        return Ok(ExitCode::SUCCESS);
    }
    Ok(exit_code(real_command(REAL_RUSTUP, arguments)?.status()?.success()))
}

fn run_cargo(mut arguments: Vec<OsString>) -> Result<ExitCode> {
    // Only evcxr sets this, so a cell's own `!cargo check` is left alone.
    let is_from_evcxr = std::env::var_os("EVCXR_CORE_EXTERN").is_some();
    if let Some(action) = arguments.iter_mut().find(|word| is_from_evcxr && *word == "check") {
        *action = "build".into();
    }
    let mut cargo = real_command(REAL_CARGO, &arguments)?;
    let has = |wanted: &str| arguments.iter().any(|word| word == wanted);
    let folder = std::env::current_dir()?;
    if folder.starts_with(setting(WORKSPACE)?) {
        isolate(&mut cargo, setting(TARGET)?.as_ref());
        if !has("--manifest-path") && ["build", "clean", "metadata"].into_iter().any(has) {
            cargo.arg("--manifest-path").arg(folder.join("Cargo.toml"));
        }
    }
    if !has("metadata") {
        return Ok(exit_code(cargo.status()?.success()));
    }
    if std::env::var_os(PREPARED_VARIABLE).is_some_and(|value| value == "1") {
        return Ok(ExitCode::SUCCESS);
    }
    let output = cargo.stderr(Stdio::inherit()).output()?;
    let pruned =
        if is_from_evcxr { None } else { serde_json::from_slice(&output.stdout).ok().and_then(prune) };
    std::io::stdout()
        .write_all(&pruned.map_or(output.stdout, |metadata| metadata.to_string().into_bytes()))?;
    Ok(exit_code(output.status.success()))
}

/// `None` if this is not the metadata of a resolved workspace.
fn prune(mut metadata: Value) -> Option<Value> {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let is_nameable = |package: &&Value| NAMEABLE.split_whitespace().any(|name| package["name"] == name);
    let nameable: HashSet<String> = metadata["packages"]
        .as_array()?
        .iter()
        .filter(is_nameable)
        .map(|package| text(&package["id"]))
        .collect();
    let mut reached: Vec<String> = metadata["workspace_members"].as_array()?.iter().map(text).collect();
    let nodes = metadata.pointer_mut("/resolve/nodes")?.as_array_mut()?;
    let mut edges = HashMap::new();
    for node in nodes.iter_mut() {
        let id = text(&node["id"]);
        let dependencies = node["deps"].as_array_mut()?;
        dependencies
            .retain(|dependency| !nameable.contains(&id) || nameable.contains(&text(&dependency["pkg"])));
        let ids: Vec<String> = dependencies.iter().map(|dependency| text(&dependency["pkg"])).collect();
        node["dependencies"] = ids.clone().into();
        edges.insert(id, ids);
    }
    let mut kept = HashSet::new();
    while let Some(id) = reached.pop() {
        reached.extend(edges.remove(&id).into_iter().flatten());
        kept.insert(id);
    }
    nodes.retain(|node| kept.contains(&text(&node["id"])));
    metadata["packages"].as_array_mut()?.retain(|package| kept.contains(&text(&package["id"])));
    Some(metadata)
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn what_a_user_adds_stays_whole_and_the_insides_of_polars_go() {
        let graph: [(&str, &[&str]); 6] = [
            ("ctx", &["polars", "rand"]),
            ("polars", &["polars-core", "tokio"]),
            ("polars-core", &["libc"]),
            ("rand", &["libc"]),
            ("tokio", &[]),
            ("libc", &[]),
        ];
        let metadata = json!({
            "workspace_members": ["ctx"],
            "packages": graph.map(|(name, _)| json!({ "id": name, "name": name })),
            "resolve": { "nodes": graph.map(|(name, needs)| json!({ "id": name, "deps": needs.iter().map(|need| json!({ "pkg": need })).collect::<Vec<_>>() })) },
        });
        let pruned = prune(metadata).unwrap();
        let names: Vec<&str> = pruned["packages"]
            .as_array()
            .unwrap()
            .iter()
            .map(|package| package["name"].as_str().unwrap())
            .collect();
        assert_eq!(names, ["ctx", "polars", "polars-core", "rand", "libc"]);
        assert_eq!(pruned["resolve"]["nodes"][2]["deps"], json!([]));
    }
}
