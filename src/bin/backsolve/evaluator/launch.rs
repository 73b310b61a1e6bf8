//! The environment and the first script of an evaluator.

use super::session::Session;
use super::stand_in::{self, PREPARED_VARIABLE};
use crate::notes::{MARK_VARIABLE, STOP_VARIABLE};
use crate::setup::warm;
use crate::toolchain::{Toolchain, cargo_home};
use anyhow::Result;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn stop_file(workspace: &Path) -> PathBuf {
    workspace.join("stop")
}

/// Starts `program` in the `session`'s copy of the warm build.
pub fn command(toolchain: &Toolchain, program: &Path, session: &Session) -> Result<Command> {
    let workspace = &session.folder;
    // An upgrade may delete the original, and evcxr starts the program again after a crash.
    let own_copy = workspace.join(program.file_name().unwrap_or_default());
    if std::fs::hard_link(program, &own_copy).is_err() {
        std::fs::copy(program, &own_copy)?;
    }
    let mut command = toolchain.command(&own_copy);
    // Neither folder has an `evcxr.toml`, which would override these settings.
    command.current_dir(workspace).env("EVCXR_CONFIG_DIR", workspace);
    command.env("EVCXR_TMPDIR", workspace.join("build")).env("CARGO_NET_OFFLINE", "true");
    command.env("RUST_BACKTRACE", "0").env(STOP_VARIABLE, stop_file(workspace));
    command.env(MARK_VARIABLE, format!("note-{:016x}", RandomState::new().hash_one(workspace)));

    // evcxr loads each cell from another folder than it was linked in, which breaks its relative
    // paths. Cargo puts the shared libraries in `debug` under both its old and its new layout.
    let built = workspace.join("build/target").join(toolchain.field("host")).join("debug");
    let variable = match std::env::consts::OS {
        "macos" => "DYLD_FALLBACK_LIBRARY_PATH",
        "windows" => "PATH",
        _ => "LD_LIBRARY_PATH",
    };
    let mut folders = vec![toolchain.standard_libraries(), built];
    if let Some(inherited) = std::env::var_os(variable) {
        folders.extend(std::env::split_paths(&inherited));
    }
    command.env(variable, std::env::join_paths(folders)?);

    // A signal meant for the kernel or the terminal must not end the process that holds the variables.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    stand_in::install(&mut command, session, toolchain)?;
    Ok(command)
}

pub fn script(toolchain: &Toolchain, library: &Path, session: &Session) -> String {
    let dependencies = warm::dependencies(library, &session.folder)
        .map(|dependency| format!(":dep {dependency}\n"))
        .concat();
    // Offline by a setting that `:offline 0` can lift. evcxr shows no warning, and would take one
    // for the cause of a failure. It allows `?` only after it has met one.
    format!(
        ":offline 1\n:linker system\n:build_env CARGO_NET_OFFLINE=false\n:build_env CARGO_HOME={}\n\
         :build_env RUSTC={}\n:build_env {PREPARED_VARIABLE}=1\n{dependencies}\
         :build_env {PREPARED_VARIABLE}=0\n#![allow(warnings)]\n\
         use backsolve_shared as _;\nuse backsolve::prelude::*;\nOk::<(), std::fmt::Error>(())?;\n",
        cargo_home().display(),
        toolchain.program("rustc").display()
    )
}
