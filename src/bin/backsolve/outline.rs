//! Showing the kernel's type inference only the packages that a cell can name.
//!
//! At every start, rust-analyzer inside evcxr parses each package that `cargo metadata` lists,
//! which is half the wait for the first cell. It takes `cargo` from `CARGO_HOME`, so the kernel
//! gets a home whose `cargo` is this program, which prunes that list. Real builds see everything.

use anyhow::{Context, Result};
use serde_json::Value;
use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

const REAL_CARGO: &str = "BACKSOLVE_REAL_CARGO";
const REAL_HOME: &str = "BACKSOLVE_REAL_CARGO_HOME";

/// These keep their dependencies on each other, and lose the rest.
const NAMEABLE: &str = "backsolve polars polars-core polars-error polars-lazy polars-ops polars-plan \
    polars-schema polars-utils plotters plotters-backend plotters-bitmap plotters-svg serde serde_core serde_json";

/// Makes `home` a stand-in for `real_home`, and points the `kernel` at it.
#[cfg(unix)]
pub fn install(
    kernel: &mut Command,
    home: &Path,
    real_home: &Path,
    real_cargo: &Path,
) -> std::io::Result<()> {
    use std::os::unix::fs::symlink;
    std::fs::create_dir_all(home.join("bin"))?;
    symlink(std::env::current_exe()?, home.join("bin/cargo"))?;
    for entry in std::fs::read_dir(real_home)?.flatten().filter(|entry| entry.file_name() != "bin") {
        symlink(entry.path(), home.join(entry.file_name()))?;
    }
    kernel.env("CARGO_HOME", home).env(REAL_HOME, real_home).env(REAL_CARGO, real_cargo);
    Ok(())
}

/// Without symbolic links the kernel starts more slowly, and works the same.
#[cfg(not(unix))]
pub fn install(_: &mut Command, _: &Path, _: &Path, _: &Path) -> std::io::Result<()> {
    Ok(())
}

pub fn is_standing_in_for_cargo() -> bool {
    std::env::args_os().next().is_some_and(|name| Path::new(&name).ends_with("cargo"))
}

pub fn run_cargo() -> Result<ExitCode> {
    let [cargo, home] = [REAL_CARGO, REAL_HOME]
        .map(|name| std::env::var_os(name).with_context(|| format!("{name} is not set.")));
    let output = Command::new(cargo?)
        .args(std::env::args_os().skip(1))
        .env("CARGO_HOME", home?)
        .stderr(Stdio::inherit())
        .output()?;
    let pruned = serde_json::from_slice(&output.stdout).ok().and_then(prune);
    std::io::stdout()
        .write_all(&pruned.map_or(output.stdout, |metadata| metadata.to_string().into_bytes()))?;
    Ok(if output.status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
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
