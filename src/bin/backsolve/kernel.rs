//! What Jupyter starts: the real evcxr kernel, in a warm folder, with the library already loaded.

use crate::cache::{self, Cache};
use crate::process::{self, Supervised};
use crate::session::{self, Session};
use crate::setup::{evcxr, warm};
use crate::toolchain::{Toolchain, cargo_home};
use crate::{library, outline};
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::time::{Duration, Instant};

pub fn serve(connection_file: &Path) -> Result<()> {
    let (cache, toolchain, parent) = (Cache::locate()?, Toolchain::find()?, process::parent());
    let _in_use = cache.lock_for_use()?;
    let lock = cache.lock_for_change()?;
    let evcxr = evcxr::find(&cache).context("The kernel is not installed; run `backsolve setup`.")?;
    let known = library::checkout_around(Path::new(".")).or_else(|| warm::library(&cache));
    let library = known.map_or_else(|| library::unpack(&cache), Ok)?;
    // If the library or the toolchain changed, rebuild here once, and not in every kernel.
    warm::build(&cache, &toolchain, &library, &lock)?;
    session::sweep(&cache);
    let session = Session::start(&cache)?;
    drop(lock);

    let settings = session.folder.join("settings");
    cache::update(&settings.join("init.evcxr"), init_script(&toolchain, &library, &session.folder))?;
    let mut command = toolchain.command(&evcxr);
    command.arg("--control_file").arg(connection_file).stdin(session.claim.try_clone()?);
    command
        .env("EVCXR_TMPDIR", session.folder.join("build"))
        .env("EVCXR_CONFIG_DIR", &settings)
        .env("CARGO_NET_OFFLINE", "true");
    // At start evcxr rewrites any older copy of itself that it finds on Jupyter's path.
    command.env("JUPYTER_PATH", &settings);
    // evcxr loads each cell from another folder than it was linked in, which breaks its relative
    // paths. Cargo puts the shared library in `debug` under both its old and its new layout.
    let built = session.folder.join("build/target").join(toolchain.field("host")).join("debug");
    let variable = if cfg!(target_os = "macos") { "DYLD_FALLBACK_LIBRARY_PATH" } else { "LD_LIBRARY_PATH" };
    let inherited = std::env::var_os(variable)
        .into_iter()
        .flat_map(|paths| Vec::from_iter(std::env::split_paths(&paths)));
    let own = [toolchain.standard_libraries(), built];
    command.env(variable, std::env::join_paths(own.into_iter().chain(inherited))?);
    command.env("RUST_BACKTRACE", "0");
    outline::install(
        &mut command,
        &session.folder.join("cargo-home"),
        &cargo_home(),
        &toolchain.program("cargo"),
    )?;
    let mut last_look = Instant::now();
    let status = Supervised::spawn(&mut command, Duration::ZERO)?.wait(|| {
        if last_look.elapsed().as_secs() >= 1 {
            last_look = Instant::now();
            ensure!(process::parent() == parent, "Jupyter has gone, so its kernel stops too.");
        }
        Ok(())
    })?;
    ensure!(status.success(), "The kernel ended with {status}.");
    Ok(())
}

fn init_script(toolchain: &Toolchain, library: &Path, workspace: &Path) -> String {
    let dependencies =
        warm::dependencies(library, workspace).map(|dependency| format!(":dep {dependency}\n")).concat();
    // Offline by a setting that `:offline 0` can lift. The `?` is there because a kernel's first
    // one, if it stands in a cell's last expression, makes the value print as `Debug`.
    format!(
        ":offline 1\n:linker system\n:build_env CARGO_NET_OFFLINE=false\n:build_env CARGO_HOME={}\n\
         :build_env RUSTC={}\n{dependencies}\
         use backsolve_shared as _;\nuse backsolve::prelude::*;\nOk::<(), std::fmt::Error>(())?;\n",
        cargo_home().display(),
        toolchain.program("rustc").display()
    )
}
