//! JupyterLab, in a virtual environment of its own.

use super::stage::Stage;
use crate::cache::{self, Cache};
use crate::jupyter::interpreter;
use anyhow::Result;
use std::process::Command;

/// The last two are pinned because `jupyter_config.py` uses their sanitiser.
const REQUIREMENTS: &str = "jupyterlab==4.7.0 nbconvert==7.18.0 turbohtml==1.16.5";

pub fn install(cache: &Cache) -> Result<()> {
    let lock = cache.lock_for_install()?;
    let mut stage = Stage::new("[1/3] JupyterLab", "under a minute", cache, &lock);
    let (folder, receipt) = (cache.path("python"), cache.path("python").join("installed"));
    // An upgrade of the Python that it was made from leaves it unable to import anything.
    let works = || {
        crate::process::answer(Command::new(interpreter(cache)).args(["-I", "-c", "import jupyter_core"]))
            .is_some()
    };
    if !cache::holds(&receipt, REQUIREMENTS) || !works() {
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
            "--no-compile",
            "--no-input",
            "--no-user",
            "--disable-pip-version-check",
        ];
        stage.run(
            Command::new(interpreter(cache)).args(pip).args(REQUIREMENTS.split(' ')),
            "check the network",
        )?;
        cache::update(&receipt, REQUIREMENTS)?;
    }
    stage.finish(true);
    Ok(())
}
