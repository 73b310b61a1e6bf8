//! JupyterLab, in a virtual environment of its own.

use super::stage::Stage;
use crate::cache::{self, Cache};
use crate::toolchain::program_in;
use anyhow::Result;
use std::fs::File;
use std::path::PathBuf;
use std::process::Command;

const REQUIREMENT: &str = "jupyterlab==4.7.0";

pub fn python(cache: &Cache) -> PathBuf {
    program_in(&cache.path("python").join(if cfg!(windows) { "Scripts" } else { "bin" }), "python")
}

pub fn install(cache: &Cache, lock: &File) -> Result<()> {
    let mut stage = Stage::new("[1/3] JupyterLab", "under a minute", lock);
    let (folder, receipt) = (cache.path("python"), cache.path("python").join("installed"));
    // An upgrade of the Python that it was made from leaves it unable to import anything.
    let works = || {
        crate::process::answer(Command::new(python(cache)).args(["-I", "-c", "import jupyter_core"]))
            .is_some()
    };
    if !cache::holds(&receipt, REQUIREMENT) || !works() {
        cache::remove(&folder)?;
        stage.run(
            Command::new(crate::doctor::python()?.0).args(["-I", "-m", "venv"]).arg(&folder),
            "run `backsolve doctor`",
        )?;
        let pip = [
            "-I",
            "-m",
            "pip",
            "install",
            "--no-cache-dir",
            "--no-input",
            "--no-user",
            "--disable-pip-version-check",
            REQUIREMENT,
        ];
        stage.run(Command::new(python(cache)).args(pip), "check the network")?;
        cache::update(&receipt, REQUIREMENT)?;
    }
    stage.finish();
    Ok(())
}
