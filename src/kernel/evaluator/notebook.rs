//! One notebook's state, and running a cell in it so that a failure changes nothing.

use crate::cures::Circumstances;
use crate::messages::{Bundle, Event, Failure, Output};
use crate::notes::is_stop_wanted;
use crate::relay::{Account, Relay, send};
use crate::rewrite::rewrite;
use crate::source::Source;
use crate::variables::{Ledger, Types, quoted_names};
use crate::{commands, compile_errors, completion, inspection, mishaps, slips};
use evcxr::{CommandContext, CompilationError, Error, EvalCallbacks};
use serde_json::Value;
use std::path::PathBuf;
use std::process::Child;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};

pub struct Notebook {
    context: CommandContext,
    relay: Relay,
    ledger: Ledger,
    commands: commands::Commands,
    completer: completion::Completer,
    /// The lines that the user types when a cell asks for input.
    answers: Receiver<String>,
    /// The notebook's folder, until the process that runs the cells has moved there.
    folder_to_enter: Option<PathBuf>,
}

impl Notebook {
    pub fn start(script: String, library: PathBuf, answers: Receiver<String>) -> Result<Self, Failure> {
        let not_started = |error: Error| Failure::new("KernelError", error.to_string());
        let (mut context, outputs) = CommandContext::new().map_err(not_started)?;
        let relay = Relay::start(outputs);
        context.execute(&script).map_err(not_started)?;
        Ok(Self {
            context,
            relay,
            ledger: Ledger::default(),
            completer: completion::Completer::new(&library),
            commands: commands::Commands::new(script, library),
            answers,
            folder_to_enter: None,
        })
    }

    pub fn runtime(&self) -> Arc<Mutex<Child>> {
        self.context.process_handle()
    }

    /// rust-analyzer and the compiler are both far slower the first time that they meet a name.
    pub fn warm_up(&mut self) {
        // A failure here will be met again, and shown, by the first cell.
        let _ = self.execute(
            "use backsolve::prelude::*; let warm = race(5, 1..=3).solve()?; warm.ladder()?; drop(warm);",
        );
        for code in ["race(5, [1]).solve()?.", "race(5, [1]).solve()?.table()?."] {
            self.complete(code, usize::MAX);
        }
        self.ledger = Ledger::default();
    }

    pub fn enter(&mut self, folder: PathBuf) -> Result<(), Failure> {
        std::env::set_current_dir(&folder).map_err(|cause| {
            let folder = folder.display();
            Failure::new("KernelError", format!("Cannot open {folder} ({cause}); restart the kernel."))
        })?;
        self.folder_to_enter = Some(folder);
        Ok(())
    }

    pub fn complete(&mut self, code: &str, cursor: usize) -> Value {
        completion::complete(&mut self.context, &mut self.completer, code, cursor)
    }

    pub fn inspect(&mut self, code: &str, cursor: usize) -> Value {
        inspection::inspect(&mut self.context, code, cursor)
    }

    fn variables(&self) -> Types {
        self.context.variables_and_types().map(|(name, type_name)| (name.into(), type_name.into())).collect()
    }

    pub fn execute(&mut self, cell: &str) -> Result<(), Failure> {
        let source = Source::parse(cell);
        let mut before = self.variables();
        let mut result = self.commands.run(&mut self.context, &source, cell);
        if result.is_ok() {
            // What a command such as `:clear` removes is not lost by accident.
            before = self.variables();
            result = self.run_code(&source);
        }
        let Err(mut failure) = result else { return Ok(()) };
        if is_stop_wanted() && failure.kind != mishaps::STOPPED {
            failure = Failure::new(mishaps::STOPPED, "Stopped.");
        }
        let lost = self.ledger.record_failure(&source, &before, &self.variables());
        if !lost.is_empty() {
            let names = quoted_names(&lost);
            failure
                .lines
                .push(format!("These variables were lost: {names}. Run the cells that made them again."));
        }
        Err(failure)
    }

    fn run_code(&mut self, source: &Source) -> Result<(), Failure> {
        let mut rounded = self.ledger.rounded.clone();
        if let Some(slip) = slips::find(source).or_else(|| rounded.find(source)) {
            return Err(slips::failure(source, slip));
        }
        if source.code_end() == 0 {
            return Ok(());
        }
        let outdated = self.ledger.definitions.outdated(source, &self.variables());
        // Adding to code that does not parse could hide the slip, and dropping a variable is final.
        if source.syntax_errors().next().is_some() || !outdated.is_empty() {
            self.check(source, outdated.is_empty())?;
        }
        self.drop_outdated(source, &outdated);

        let before = self.variables();
        let mut opening = Ledger::backups(source, &before);
        opening += "::backsolve::register_fonts(); ";
        if let Some(folder) = &self.folder_to_enter {
            opening += &format!("::backsolve_cell::enter({:?}); ", folder.to_string_lossy());
        }
        let code = rewrite(source, &opening, !self.commands.has_own_format());
        let ask = |prompt, is_password| {
            send(&Event::Question { prompt, is_password });
            self.answers.recv().unwrap_or_default()
        };
        let mut callbacks =
            EvalCallbacks { input_reader: &|request| ask(request.prompt, request.is_password) };
        let result = self.context.execute_with_callbacks(&code, &mut callbacks);
        let account = self.relay.settle(result.is_ok());
        let outputs = result.map_err(|error| self.explain(error, source, &account))?;
        self.folder_to_enter = None;
        self.ledger.definitions.record_items(source);
        if !account.finished {
            return Err(self.recover(source, &code, &before, &account));
        }
        self.ledger.rounded = rounded;
        self.ledger.record_success(source, &before, &self.variables());
        let mut bundle: Bundle = outputs.content_by_mime_type.into_iter().collect();
        if let Some(text) = account.text {
            bundle.insert("text/plain".to_owned(), text);
        }
        if !bundle.is_empty() {
            send(&Event::Output(Output::Result(bundle)));
        }
        if let Some(time) = outputs.timing {
            let text = format!("Took {} ms\n", time.as_millis());
            send(&Event::Output(Output::Stream { name: "stdout".to_owned(), text }));
        }
        Ok(())
    }

    /// Compiles the cell as it was typed, so that errors quote nothing else. An error in evcxr's own
    /// code counts only if the `variables_stay`, since it may be about one whose type has gone.
    fn check(&mut self, source: &Source, variables_stay: bool) -> Result<(), Failure> {
        let mut errors = self.context.check(&source.text).unwrap_or_default();
        errors.retain(|error| error.level() == "error");
        if !variables_stay || errors.iter().any(CompilationError::is_from_user_code) {
            errors.retain(CompilationError::is_from_user_code);
        }
        let Some(first) = errors.first() else { return Ok(()) };
        Err(self.refusal(source, &first.message(), &errors, true))
    }

    /// What to say of a cell that was refused with this `message`, and these `errors` if it got to the compiler.
    fn refusal(
        &mut self,
        source: &Source,
        message: &str,
        errors: &[CompilationError],
        placed: bool,
    ) -> Failure {
        let variables = &self.variables();
        let mut circumstances =
            Circumstances { context: &mut self.context, source, variables, ledger: &self.ledger };
        match circumstances.unkeepable_variable(message) {
            Some(failure) => failure,
            None if errors.is_empty() => Failure::new("KernelError", message),
            None => compile_errors::failure(errors, placed, &mut circumstances),
        }
    }

    fn drop_outdated(&mut self, source: &Source, outdated: &[String]) {
        if outdated.is_empty() {
            return;
        }
        // Dropping a `Copy` value would leave it in place, so each is replaced by one that moves.
        let code: String =
            outdated.iter().map(|name| format!("let {name} = String::new(); drop({name});")).collect();
        if self.context.execute(&code).is_err() {
            return;
        }
        self.ledger.record_lost(outdated);
        let remade: Vec<String> = source.bindings().into_iter().map(|binding| binding.name).collect();
        let gone: Vec<&String> = outdated.iter().filter(|name| !remade.contains(name)).collect();
        if !gone.is_empty() {
            let names = quoted_names(&gone);
            let text = format!(
                "These variables were made with a type or a function that has now changed, so they are gone: {names}. Run the cells that made them again.\n"
            );
            send(&Event::Output(Output::Stream { name: "stderr".to_owned(), text }));
        }
    }

    /// Why a cell did not compile, or took its process down.
    fn explain(&mut self, error: Error, source: &Source, account: &Account) -> Failure {
        match error {
            Error::SubprocessTerminated(status) => mishaps::crash(&status, is_stop_wanted(), source, account),
            _ if is_stop_wanted() => Failure::new(mishaps::STOPPED, "Stopped."),
            Error::CompilationErrors(errors) if !errors.is_empty() => match self.check(source, true) {
                Err(failure) => failure,
                Ok(()) => self.refusal(source, &errors[0].message(), &errors, false),
            },
            other => self.refusal(source, &other.to_string(), &[], false),
        }
    }

    /// Puts the variables back after a cell that ran and failed, and says what went wrong.
    fn recover(&mut self, source: &Source, code: &str, before: &Types, account: &Account) -> Failure {
        let generated = self.context.last_source().unwrap_or_default();
        let mut failure = mishaps::failure(source, code, &generated, account);
        let restoration = self.ledger.restoration(&account.kept, before, &self.variables());
        if !restoration.is_empty() {
            // Whatever cannot be put back is named as lost.
            let _ = self.context.execute(&restoration);
        }
        let now = self.variables();
        let changed = self.ledger.maybe_changed(source, &account.kept, &now);
        if !changed.is_empty() {
            let names = quoted_names(&changed);
            failure
                .lines
                .push(format!("These variables cannot be copied, so they keep any change: {names}."));
        }
        failure
    }
}
