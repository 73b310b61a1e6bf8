//! The Rust toolchain, pinned so that set-up and every kernel agree on it.

use crate::process::answer;
use anyhow::{Context, Result};
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Toolchain {
    sysroot: PathBuf,
    /// What `rustc -vV` prints.
    pub description: String,
}

pub fn cargo_home() -> PathBuf {
    let usual = || dirs::home_dir().unwrap_or_default().join(".cargo");
    std::env::var_os("CARGO_HOME").map_or_else(usual, PathBuf::from)
}

/// The folders of `PATH`, then Cargo's own, which an editor's `PATH` often lacks.
pub fn program_folders() -> Vec<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
        .chain([cargo_home().join("bin")])
        .collect()
}

pub fn program_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}{EXE_SUFFIX}"))
}

fn search_path() -> OsString {
    std::env::join_paths(program_folders()).unwrap_or_default()
}

/// Where Rust's tools are run. They obey files in their folder and in all above it, such as
/// `rust-toolchain.toml` and `.cargo/config.toml`, and other users may be able to write there.
const NEUTRAL_FOLDER: &str = "/";

fn ask(tool: &str, arguments: &[&str]) -> Option<String> {
    answer(Command::new(tool).args(arguments).env("PATH", search_path()).current_dir(NEUTRAL_FOLDER))
}

/// Asks rustup for `rust-src`. Whether that worked shows in [`Toolchain::library_source`].
pub fn add_library_source() {
    ask("rustup", &["component", "add", "rust-src"]);
}

/// Asks rustup for another target. Whether that worked shows in [`Toolchain::standard_libraries_for`].
pub fn add_target(target: &str) {
    ask("rustup", &["target", "add", target]);
}

impl Toolchain {
    pub fn find() -> Result<Self> {
        let (sysroot, description) = ask("rustc", &["--print", "sysroot"])
            .zip(ask("rustc", &["-vV"]))
            .context("Rust was not found; install it from https://rustup.rs and open a new terminal.")?;
        Ok(Self { sysroot: sysroot.into(), description })
    }

    /// A line of `rustc -vV`, such as `release` or `host`.
    pub fn field(&self, name: &str) -> &str {
        self.description
            .lines()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
            .unwrap_or_default()
    }

    /// The standard library's source, from which the kernel infers the types of variables.
    pub fn library_source(&self) -> PathBuf {
        self.sysroot.join("lib/rustlib/src/rust/library")
    }

    pub fn standard_libraries(&self) -> PathBuf {
        self.standard_libraries_for(self.field("host"))
    }

    pub fn standard_libraries_for(&self, target: &str) -> PathBuf {
        self.sysroot.join("lib/rustlib").join(target).join("lib")
    }

    pub fn program(&self, name: &str) -> PathBuf {
        Some(program_in(&self.sysroot.join("bin"), name))
            .filter(|path| path.exists())
            .unwrap_or_else(|| name.into())
    }

    /// A command that can find Rust's tools, and finds this toolchain's.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command
            .env("PATH", search_path())
            .env("RUSTUP_TOOLCHAIN", &self.sysroot)
            .env("RUSTC", self.program("rustc"));
        command
            .env("CARGO_TERM_COLOR", "never")
            .env_remove("CARGO_TERM_QUIET")
            .env_remove("CARGO_ENCODED_RUSTFLAGS");
        command
    }

    /// Has Cargo do `action` to the package in `folder`, with its output in `target`.
    pub fn cargo(&self, action: &str, folder: &Path, target: &Path) -> Command {
        let mut cargo = self.command(&self.program("cargo"));
        cargo.arg(action).arg("--manifest-path").arg(folder.join("Cargo.toml"));
        isolate(&mut cargo, target);
        cargo
    }
}

/// Runs `cargo` in the neutral folder. Its `target` must then be named, or a relative one would lie there.
pub fn isolate(cargo: &mut Command, target: &Path) {
    cargo.current_dir(NEUTRAL_FOLDER).env("CARGO_TARGET_DIR", target).env("CARGO_BUILD_BUILD_DIR", target);
}
