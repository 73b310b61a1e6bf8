//! Opening JupyterLab.

use crate::kernel::spare;
use crate::prepare::Prepared;
use crate::process::{self, Supervised};
use crate::{jupyter, notebook, starters};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};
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

/// The path of a Unix socket may have 103 bytes, and Jupyter's names take 60 of them.
const LONGEST_SOCKET_FOLDER: usize = 42;

pub fn open(folder: Option<PathBuf>, server: &Server) -> Result<()> {
    let folder = std::path::absolute(folder.map_or_else(notebook::usual_folder, Ok)?)?;
    if !folder.is_dir() {
        bail!("{} is not a folder; give the folder that holds your notebooks.", folder.display());
    }
    let prepared = Prepared::with_jupyter()?;
    starters::trust(&prepared.cache)?;
    let office = prepared.cache.scratch(|_| true)?;
    let runtime = prepared.cache.scratch(|place| cfg!(windows) || place.len() <= LONGEST_SOCKET_FOLDER)?;
    eprintln!("Opening JupyterLab on {}. Press Ctrl-C here to stop it.", folder.display());
    eprintln!("If the browser does not show it, open the address below that begins with http.");
    let mut command = jupyter::python(&prepared.cache);
    command.args(["-m", "jupyterlab"]).args(SETTINGS).arg(format!("--ServerApp.port={}", server.port));
    command.args(server.no_browser.then_some("--no-browser")).current_dir(&folder).stdin(Stdio::null());
    // Any user of the machine may listen to a kernel's output on a port, but not in a private folder.
    command.args(cfg!(unix).then_some("--KernelManager.transport=ipc"));
    command.env("JUPYTER_RUNTIME_DIR", runtime.path()).env(spare::OFFICE_VARIABLE, office.path());
    let mut jupyterlab = Supervised::spawn(&mut command, Duration::from_secs(10))?;
    let ended_well = std::thread::scope(|scope| {
        let helper = scope.spawn(|| build_and_keep_a_spare(&prepared, &folder, office.path()));
        let status = jupyterlab.wait(|| Ok(()));
        // Ctrl-C is the usual way to close it, and no failure.
        let ended_well = process::is_interrupted() || status.is_ok_and(|status| status.success());
        drop(jupyterlab);
        process::interrupt_until(|| helper.is_finished());
        ended_well
    });
    ensure!(
        ended_well,
        "JupyterLab stopped with the error above; if its ports are all in use, choose another with --port."
    );
    Ok(())
}

fn build_and_keep_a_spare(prepared: &Prepared, folder: &Path, office: &Path) {
    let ending = prepared.build(folder).and_then(|()| {
        eprintln!("The kernel is ready.");
        spare::keep_one(&prepared.cache, folder, office)
    });
    if let Err(error) = ending
        && !process::is_interrupted()
    {
        eprintln!("{error:#}\nThe notebooks can still be read, and running a cell tries again.");
    }
}
