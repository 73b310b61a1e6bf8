//! The lines at the top of a cell that begin with `:` or `!`. evcxr carries them out.

use crate::excerpt;
use crate::messages::{Bundle, Event, Failure, Output};
use crate::relay::send;
use crate::source::Source;
use evcxr::{CommandContext, Error, EvalOutputs};
use std::path::{Path, PathBuf};

pub struct Commands {
    /// What loads the library, at the start and after `:clear`.
    script: String,
    library: PathBuf,
    has_format: bool,
    shows_types: bool,
    is_offline: bool,
}

impl Commands {
    pub fn new(script: String, library: PathBuf) -> Self {
        Self { script, library, has_format: false, shows_types: false, is_offline: true }
    }

    /// Whether `:fmt` or `:types` has changed how values print, which only evcxr can follow.
    pub fn has_own_format(&self) -> bool {
        self.has_format || self.shows_types
    }

    pub fn run(&mut self, context: &mut CommandContext, source: &Source, cell: &str) -> Result<(), Failure> {
        for (line, command) in &source.commands {
            let outputs = self.run_one(context, command).map_err(|error| {
                let mut failure = Failure::new("CommandError", explained(command, &error));
                failure.lines.extend(excerpt::lines(cell, *line, *line));
                failure
            })?;
            let bundle: Bundle = outputs.content_by_mime_type.into_iter().collect();
            let is_all_of_the_cell = source.commands.len() == 1 && source.code_end() == 0;
            if !bundle.is_empty() {
                let output =
                    if is_all_of_the_cell { Output::Result(bundle) } else { Output::Display(bundle) };
                send(&Event::Output(output));
            }
        }
        Ok(())
    }

    fn run_one(&mut self, context: &mut CommandContext, command: &str) -> Result<EvalOutputs, Error> {
        let (name, argument) = command.split_once(' ').unwrap_or((command, ""));
        let argument = argument.trim();
        match name {
            ":dep" if self.is_loaded_library(argument) => return Ok(EvalOutputs::new()),
            ":dep" if self.is_offline => return add_dependency(context, command),
            ":clear" => {
                context.execute(command)?;
                self.is_offline = true;
                return context.execute(&self.script).map(|_| EvalOutputs::new());
            }
            ":fmt" => self.has_format = !matches!(argument, "" | "{:?}"),
            ":types" => self.shows_types = !self.shows_types,
            ":offline" => self.is_offline = argument == "1",
            _ => {}
        }
        context.execute(command)
    }

    /// The line that a stock kernel needs would turn on the launcher's feature, and rebuild it all.
    fn is_loaded_library(&self, dependency: &str) -> bool {
        let Some((name, settings)) = dependency.split_once('=') else { return false };
        let path = settings.split_once("path").and_then(|(_, rest)| rest.split('"').nth(1));
        let place = path.and_then(|path| Path::new(path).canonicalize().ok());
        name.trim() == "backsolve" && place.is_some() && place == self.library.canonicalize().ok()
    }
}

/// Goes to the network only for a crate that has not been downloaded.
fn add_dependency(context: &mut CommandContext, command: &str) -> Result<EvalOutputs, Error> {
    match context.execute(command) {
        Err(error) if error.to_string().contains("offline") => {
            send(&Event::Progress(format!("Fetching{}", command.trim_start_matches(":dep"))));
            context.execute(&format!(":offline 0\n{command}"))?;
            context.execute(":offline 1").map(|_| EvalOutputs::new())
        }
        other => other,
    }
}

fn explained(command: &str, error: &Error) -> String {
    let message = error.to_string();
    if !command.starts_with(":dep") {
        return message;
    }
    let is_cause = |line: &&str| line.starts_with("error: ");
    let cause =
        message.lines().find(is_cause).map_or(message.trim(), |line| line.trim_start_matches("error: "));
    format!("The crate cannot be added ({cause}); check its name and version, and the network.")
}
