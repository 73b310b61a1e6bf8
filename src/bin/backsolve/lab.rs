//! Opening JupyterLab.

use crate::process::{self, Supervised};
use crate::{cache, jupyter, notebook, setup, starters};
use anyhow::{Result, bail, ensure};
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Server {
    /// The port to try first; if it is in use, another is taken
    #[arg(long, default_value_t = 8888)]
    port: u16,
    /// Print the address, but do not open a browser
    #[arg(long)]
    no_browser: bool,
}

const SETTINGS: [&str; 8] = [
    "--ServerApp.ip=127.0.0.1",
    // Containers often have no other user.
    "--ServerApp.allow_root=True",
    "--ServerApp.answer_yes=True",
    "--KernelSpecManager.allowed_kernelspecs=rust",
    "--MultiKernelManager.default_kernel_name=rust",
    // These three would go to the network.
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
];

const NO_NEWS_PROMPT: &str = r#"{"@jupyterlab/apputils-extension:notification": {"fetchNews": "false"}}"#;

pub fn open(folder: Option<PathBuf>, server: &Server) -> Result<()> {
    let folder = std::path::absolute(folder.map_or_else(notebook::usual_folder, Ok)?)?;
    if !folder.is_dir() {
        bail!("{} is not a folder; give the folder that holds your notebooks.", folder.display());
    }
    let prepared = setup::prepare(&folder)?;
    starters::trust(&prepared.cache)?;
    cache::update(
        &prepared.cache.path("jupyter").join("config/labconfig/default_setting_overrides.json"),
        NO_NEWS_PROMPT,
    )?;
    eprintln!("Opening JupyterLab on {}. Press Ctrl-C here to stop it.", folder.display());
    let mut command = jupyter::python(&prepared.cache);
    command.args(["-m", "jupyterlab"]).args(SETTINGS).arg(format!("--ServerApp.port={}", server.port));
    command.args(server.no_browser.then_some("--no-browser")).current_dir(&folder).stdin(Stdio::null());
    let status = Supervised::spawn(&mut command, Duration::from_secs(10))?.wait(|| Ok(()));
    // Ctrl-C is the usual way to close it, and no failure.
    ensure!(
        process::is_interrupted() || status?.success(),
        "JupyterLab stopped with the error above; if its ports are all in use, choose another with --port."
    );
    Ok(())
}
