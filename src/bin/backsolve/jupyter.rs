//! Our own Jupyter, kept apart from the user's, and the kernel's entry in either.

use crate::cache::{self, Cache};
use crate::toolchain::program_in;
use anyhow::{Context, Result, ensure};
use serde_json::json;
use std::path::PathBuf;
use std::process::Command;

const EXPORT_SETTINGS: &str = include_str!("jupyter_config.py");
/// Tab waits for the compiler, which takes longer than the second that JupyterLab usually allows.
const LAB_SETTINGS: &str = r#"{
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
    "@jupyterlab/completer-extension:manager": {"providerTimeout": 35000}
}"#;

pub fn interpreter(cache: &Cache) -> PathBuf {
    program_in(&cache.path("python").join(if cfg!(windows) { "Scripts" } else { "bin" }), "python")
}

/// Our Python, with every folder that Jupyter writes to inside the cache.
pub fn python(cache: &Cache) -> Command {
    let mut command = Command::new(interpreter(cache));
    for (name, _) in std::env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("JUPYTER") && name != "JUPYTER_TOKEN") {
            command.env_remove(name);
        }
    }
    for (variable, folder) in [
        ("JUPYTER_CONFIG_DIR", "config"),
        ("JUPYTER_DATA_DIR", "data"),
        ("JUPYTER_RUNTIME_DIR", "runtime"),
        ("IPYTHONDIR", "ipython"),
    ] {
        command.env(variable, cache.path("jupyter").join(folder));
    }
    // Isolated, so that no script in the notebook's folder is imported in place of a package.
    command.args(["-I", "-X", "utf8"]);
    command
}

/// Lets these notebooks, exactly as they now are, run their widgets' scripts when opened.
pub fn trust(cache: &Cache, notebooks: &[PathBuf]) -> Result<()> {
    let output = python(cache).args(["-m", "nbformat.sign", "--"]).args(notebooks).output()?;
    ensure!(
        output.status.success(),
        "Jupyter could not mark the notebooks as trusted:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(())
}

/// A copy of this program, so that the kernel outlives a moved checkout or an upgrade.
pub fn launcher(cache: &Cache) -> PathBuf {
    program_in(&cache.path("bin"), "backsolve")
}

fn specification(cache: &Cache) -> String {
    let specification = json!({
        "argv": [launcher(cache), "kernel", "{connection_file}"],
        "display_name": "Rust (backsolve)",
        "language": "rust",
        "interrupt_mode": "message",
        "env": { cache::VARIABLE: cache.root },
    });
    format!("{specification:#}\n")
}

/// Our kernel is named `rust`, as a stock evcxr is, so that the same notebook opens under both.
pub fn configure(cache: &Cache) -> Result<()> {
    let (own, copy) = (std::env::current_exe()?, launcher(cache));
    let bytes = std::fs::read(&own).context("Cannot read the backsolve program itself")?;
    if !cache::holds(&copy, &bytes) {
        let draft = copy.with_extension("new");
        std::fs::create_dir_all(cache.path("bin"))?;
        std::fs::copy(&own, &draft)
            .and_then(|_| std::fs::rename(&draft, &copy))
            .with_context(|| format!("Cannot write {}", copy.display()))?;
    }
    let home = cache.path("jupyter");
    cache::update(&home.join("config/jupyter_config.py"), EXPORT_SETTINGS)?;
    cache::update(&home.join("config/labconfig/default_setting_overrides.json"), LAB_SETTINGS)?;
    cache::update(&home.join("data/kernels/rust/kernel.json"), specification(cache))
}

/// Where both Jupyter and VS Code look for the user's kernels.
fn users_kernels() -> Option<PathBuf> {
    let usual = || {
        if cfg!(target_os = "macos") {
            Some(dirs::home_dir()?.join("Library/Jupyter"))
        } else {
            Some(dirs::data_dir()?.join("jupyter"))
        }
    };
    let data = std::env::var_os("JUPYTER_DATA_DIR").map(PathBuf::from).or_else(usual)?;
    Some(data.join("kernels"))
}

/// Whether the user has a kernel named `rust`, which one of ours would hide or replace.
fn has_rust_kernel(kernels: PathBuf) -> bool {
    let chosen = std::env::var_os("JUPYTER_PATH").unwrap_or_default();
    let prefixes =
        ["VIRTUAL_ENV", "CONDA_PREFIX"].into_iter().filter_map(std::env::var_os).map(PathBuf::from);
    let system =
        prefixes.chain(["/usr/local".into(), "/usr".into()]).map(|prefix| prefix.join("share/jupyter"));
    let elsewhere = std::env::split_paths(&chosen).chain(system).map(|data| data.join("kernels"));
    elsewhere.chain([kernels]).any(|kernels| kernels.join("rust/kernel.json").exists())
}

/// Registers `backsolve`, and `rust` too if that name is free, since notebooks ask for it.
pub fn register(cache: &Cache) -> Result<PathBuf> {
    let kernels = users_kernels()
        .context("There is no home folder to register the kernel in; set JUPYTER_DATA_DIR.")?;
    if !has_rust_kernel(kernels.clone()) {
        cache::update(&kernels.join("rust/kernel.json"), specification(cache))?;
    }
    cache::update(&kernels.join("backsolve/kernel.json"), specification(cache))?;
    Ok(kernels.join("backsolve"))
}

/// Removes the registered kernels that are this cache's, and would otherwise be left broken.
pub fn unregister(cache: &Cache) -> Result<()> {
    let Some(kernels) = users_kernels() else { return Ok(()) };
    for folder in ["backsolve", "rust"].map(|name| kernels.join(name)) {
        if cache::holds(&folder.join("kernel.json"), specification(cache)) {
            cache::remove(&folder)?;
        }
    }
    Ok(())
}
