// The launcher: it sets up the kernel and JupyterLab, and opens or runs notebooks. It knows no games.
// Each module imports only those in earlier groups. `launcher/main.rs` includes this file.

#[path = "../../base/file.rs"]
mod file;
#[path = "../../kernel/messages.rs"]
mod messages;
#[path = "../../kernel/cell/notes.rs"]
mod notes;
mod process;

mod cache;
mod library;
mod toolchain;

mod doctor;
mod jupyter;
mod notebook;

mod setup;
mod starters;

mod evaluator;

mod kernel;
mod prepare;

mod clean;
mod headless;
mod lab;
mod playground;

use anyhow::Result;
use cache::Cache;
use clap::{Parser, Subcommand};
use evaluator::stand_in;
use std::path::PathBuf;
use std::process::ExitCode;

/// Solve, see and teach games in Jupyter notebooks. With no command, opens JupyterLab.
#[derive(Parser)]
#[command(name = "backsolve", bin_name = "backsolve", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Everything is installed into one cache folder. Set BACKSOLVE_CACHE to move it.")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    server: lab::Server,
}

#[derive(Subcommand)]
enum Command {
    /// Set up whatever is missing, and open JupyterLab
    Lab {
        /// The folder of notebooks [default: notebooks]
        folder: Option<PathBuf>,
        #[command(flatten)]
        server: lab::Server,
    },
    /// Run notebooks without a browser, and fail on a compile error, a panic or an Err
    Run(headless::Options),
    /// Write the starter notebooks and a blank one into DIR/notebooks, overwriting nothing
    New {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Make one page that solves, draws and proves typed games in any browser, and open it
    Playground(playground::Options),
    /// Only prepare, so that later starts are quick and need no network
    Setup {
        /// Also add the kernel to your own Jupyter and VS Code, as "Rust (backsolve)"
        #[arg(long)]
        register: bool,
    },
    /// Check that this machine has what set-up needs
    Doctor,
    /// Delete the cache folder's contents; notebooks are not touched
    Clean,
    /// What Jupyter starts as the kernel
    #[command(hide = true)]
    Kernel { connection_file: PathBuf },
    /// A kernel that gets ready ahead of time, and waits in this folder to be wanted
    #[command(hide = true)]
    Spare { desk: PathBuf },
}

fn run(command: Command) -> Result<()> {
    process::catch_signals(matches!(command, Command::Kernel { .. } | Command::Spare { .. }))?;
    match command {
        Command::Lab { folder, server } => lab::open(folder, &server),
        Command::Run(options) => headless::run(&options),
        Command::New { folder } => starters::write(&folder),
        Command::Playground(options) => playground::make(options),
        Command::Setup { register } => prepare::only(register),
        Command::Doctor => doctor::report(&Cache::locate()?),
        Command::Clean => clean::empty(&Cache::locate()?),
        Command::Kernel { connection_file } => kernel::run(&connection_file),
        Command::Spare { desk } => kernel::run_as_spare(&desk),
    }
}

fn main() -> ExitCode {
    let result = stand_in::run_if_called().unwrap_or_else(|| {
        let Arguments { command, server } = Arguments::parse();
        run(command.unwrap_or(Command::Lab { folder: None, server })).map(|()| ExitCode::SUCCESS)
    });
    match result {
        Ok(code) => code,
        Err(_) if process::is_interrupted() => {
            eprintln!("Stopped.");
            ExitCode::from(130)
        }
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}
