//! What set-up needs from the machine, and the cure for each thing that is missing.

use crate::cache::{self, Cache};
use crate::process::answer;
use crate::toolchain::{self, Toolchain};
use anyhow::{Context, Result, anyhow, bail};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::OsString;
use std::process::Command;

const LEAST_RUST: (u32, u32) = (1, 95);
/// The kernel's rust-analyzer is frozen, and a later standard library may be beyond it.
const NEWEST_TESTED_RUST: (u32, u32) = (1, 96);
const LEAST_PYTHON: (u32, u32) = (3, 11);
const MEGABYTES_TO_SET_UP: u64 = 4000;
const MEGABYTES_TO_RUN: u64 = 300;

fn version(text: &str) -> Option<(u32, u32)> {
    let mut parts = text.split('.').map(str::parse);
    Some((parts.next()?.ok()?, parts.next()?.ok()?))
}

fn rust() -> Result<String> {
    let toolchain = Toolchain::find()?;
    let (found, (major, minor)) = (toolchain.field("release"), LEAST_RUST);
    if version(found) < Some(LEAST_RUST) {
        bail!("Rust {found} is too old for the kernel, which needs {major}.{minor}; run `rustup update`.");
    }
    if version(found) > Some(NEWEST_TESTED_RUST) {
        let (major, minor) = NEWEST_TESTED_RUST;
        return Ok(format!(
            "Rust {found}, which is newer than any tested; if cells stop compiling, run `rustup default {major}.{minor}`"
        ));
    }
    Ok(format!("Rust {found}"))
}

fn rust_source() -> Result<String> {
    if !Toolchain::find().is_ok_and(|toolchain| toolchain.library_source().join("core").exists()) {
        bail!(
            "The rust-src component is missing; run `rustup component add rust-src`, or install your system's rust-src package."
        );
    }
    Ok("rust-src".to_owned())
}

/// Cells are linked against it, and Fedora's Rust leaves it out.
fn shared_standard_library() -> Result<String> {
    let Ok(toolchain) = Toolchain::find() else {
        return Ok("shared standard library: not checked, as there is no Rust".to_owned());
    };
    let is_shared = |name: &str| name.starts_with(&format!("{DLL_PREFIX}std-")) && name.ends_with(DLL_SUFFIX);
    let mut files = std::fs::read_dir(toolchain.standard_libraries()).into_iter().flatten().flatten();
    if !files.any(|file| is_shared(&file.file_name().to_string_lossy())) {
        bail!(
            "This Rust has no shared standard library (libstd), which the kernel needs; install Rust from https://rustup.rs in place of your system's package."
        );
    }
    Ok("shared standard library".to_owned())
}

fn c_compiler() -> Result<String> {
    if cfg!(target_env = "msvc") {
        return Ok("C compiler: not checked, as Rust itself needs the Visual Studio build tools".to_owned());
    }
    let chosen = std::env::var("CC").unwrap_or_default();
    let name = chosen.split_whitespace().next().unwrap_or("cc");
    answer(Command::new(name).arg("--version")).with_context(|| {
        format!("The C compiler `{name}` was not found; install one, with `sudo apt install build-essential` on Debian or Ubuntu, or `xcode-select --install` on macOS.")
    })?;
    Ok(format!("C compiler ({name})"))
}

/// A Python that can host JupyterLab, and its version.
pub fn python() -> Result<(OsString, String)> {
    // On Windows `python` is often the Store's, which moves a virtual environment out of the cache.
    let first = cfg!(windows).then_some("py");
    let usual = first.into_iter().chain([
        "python3",
        "python",
        "python3.14",
        "python3.13",
        "python3.12",
        "python3.11",
    ]);
    let candidates = match std::env::var_os("BACKSOLVE_PYTHON") {
        Some(chosen) => vec![chosen],
        None => usual.map(OsString::from).collect(),
    };
    let (major, minor) = LEAST_PYTHON;
    let mut problem = anyhow!(
        "Python {major}.{minor} or later was not found; install it from https://www.python.org, or set BACKSOLVE_PYTHON to one."
    );
    for name in candidates {
        let ask = |code: &str| answer(Command::new(&name).args(["-I", "-c", code]));
        let Some(found) = ask("import platform; print(platform.python_version())")
            .filter(|found| version(found) >= Some(LEAST_PYTHON))
        else {
            continue;
        };
        if ask("import venv, ensurepip").is_some() {
            return Ok((name, found));
        }
        problem = anyhow!(
            "Python {found} cannot make a virtual environment; install its venv module, with `sudo apt install python3-venv` on Debian or Ubuntu."
        );
    }
    Err(problem)
}

fn disk(cache: &Cache) -> Result<String> {
    let place =
        cache.root.ancestors().find_map(|folder| dunce::canonicalize(folder).ok()).unwrap_or_default();
    let disks = sysinfo::Disks::new_with_refreshed_list();
    let holds_place = |disk: &&sysinfo::Disk| {
        dunce::canonicalize(disk.mount_point()).is_ok_and(|mount| place.starts_with(mount))
    };
    let Some(disk) = disks.iter().filter(holds_place).max_by_key(|disk| disk.mount_point().as_os_str().len())
    else {
        return Ok(format!(
            "disk space: not checked, as the system lists no disk for {}",
            cache.root.display()
        ));
    };
    enough_space(cache, disk.available_space() / 1_000_000)
}

fn enough_space(cache: &Cache, free: u64) -> Result<String> {
    let needed = if cache.was_completed() { MEGABYTES_TO_RUN } else { MEGABYTES_TO_SET_UP };
    if free < needed {
        bail!(
            "{} has {free} MB free and needs {needed} MB; free some space, or set {} to a folder on another disk.",
            cache.root.display(),
            cache::VARIABLE
        );
    }
    Ok(format!("disk space ({} GB free for {})", free / 1000, cache.root.display()))
}

fn checks(cache: &Cache) -> [Result<String>; 6] {
    [
        rust(),
        rust_source(),
        shared_standard_library(),
        c_compiler(),
        python().map(|(_, version)| format!("Python {version} with venv")),
        disk(cache),
    ]
}

pub fn report(cache: &Cache) -> Result<()> {
    let checks = checks(cache);
    for check in &checks {
        match check {
            Ok(found) => println!("ok       {found}"),
            Err(problem) => println!("PROBLEM  {problem}"),
        }
    }
    if checks.iter().any(Result::is_err) {
        bail!("Mend what is marked PROBLEM, then run `backsolve doctor` again.");
    }
    println!(
        "{}",
        if cache.was_completed() {
            "All is well, and set up."
        } else {
            "All is well. Run `backsolve setup` to prepare."
        }
    );
    Ok(())
}

fn add_rust_source() {
    if rust().is_ok() && rust_source().is_err() {
        eprintln!("Adding the rust-src component with rustup…");
        toolchain::add_library_source();
    }
}

/// A Rust that can build its standard library for another target.
pub fn require_rust_source() -> Result<()> {
    add_rust_source();
    rust_source().map(drop)
}

/// Fails with every problem at once, before anything long begins. It adds `rust-src` if it can.
pub fn require(cache: &Cache) -> Result<Toolchain> {
    add_rust_source();
    let problems: Vec<String> =
        checks(cache).into_iter().filter_map(Result::err).map(|problem| problem.to_string()).collect();
    if !problems.is_empty() {
        bail!("{}", problems.join("\n"));
    }
    Toolchain::find()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_is_named_with_its_cure() {
        let cache = Cache { root: "nowhere".into() };
        let problem = enough_space(&cache, 1200).unwrap_err().to_string();
        assert!(problem.contains("1200 MB free") && problem.contains("BACKSOLVE_CACHE"), "{problem}");
        assert!(enough_space(&cache, 9000).is_ok());
    }
}
