//! What to say of a cell that compiled, and then failed as it ran.

use crate::excerpt;
use crate::messages::Failure;
use crate::notes::Note;
use crate::relay::Account;
use crate::rewrite::as_typed;
use crate::source::Source;

pub const STOPPED: &str = "Stopped";

/// `code` is the cell as rewritten, and `generated` all that evcxr compiled.
pub fn failure(source: &Source, code: &str, generated: &str, account: &Account) -> Failure {
    let mut lines = account.lines;
    let mut elsewhere = None;
    let mut failure = match &account.mishap {
        Some(Note::Failure(cause)) => Failure::new("Error", cause),
        Some(Note::Stopped) => Failure::new(STOPPED, "Stopped. Earlier variables are as they were."),
        Some(Note::Panic(message, line)) => {
            let at_fault = line.and_then(|line| generated.lines().nth(line.checked_sub(1)?)).map(str::trim);
            match at_fault.and_then(|text| line_in_cell(text, code, lines)) {
                Some(line) => lines = Some((line, line)),
                None => elsewhere = at_fault.filter(|text| is_own_function(text, generated)),
            }
            Failure::new("Panic", as_typed(message))
        }
        _ => Failure::new("Error", "The cell ended early, by a `return` or with the error printed above."),
    };
    failure.lines.extend(quoted(source, lines));
    if let Some(text) = elsewhere {
        failure.lines.push(format!("It happened in a function from an earlier cell, at: {}", as_typed(text)));
    }
    failure
}

/// The line of the cell that reads `text`: in the running statement if any does, or else in a function.
fn line_in_cell(text: &str, code: &str, statement: Option<(usize, usize)>) -> Option<usize> {
    let (first, last) = statement?;
    let matching =
        || (1..).zip(code.lines()).filter(|(_, line)| line.contains(text)).map(|(number, _)| number);
    if text.is_empty() {
        return None;
    }
    matching().find(|number| (first..=last).contains(number)).or_else(|| matching().next())
}

/// evcxr puts the notebook's functions ahead of all that it adds itself.
fn is_own_function(text: &str, generated: &str) -> bool {
    let own = generated.split("struct EvcxrUserCodeError").next().unwrap_or_default();
    own.contains(text) && !text.contains("evcxr")
}

fn quoted(source: &Source, lines: Option<(usize, usize)>) -> Vec<String> {
    lines.map(|(first, last)| excerpt::lines(&source.text, first, last)).unwrap_or_default()
}

/// The process that runs the cells has ended, with this report from evcxr.
pub fn crash(report: &str, was_stopped: bool, source: &Source, account: &Account) -> Failure {
    let status = report.rsplit("status: ").next().unwrap_or_default();
    let mut failure = if was_stopped {
        Failure::new(
            STOPPED,
            "Stopped by force, after 3 seconds in a call that cannot be interrupted, such as a sleep or a query.",
        )
    } else if status.contains("SIGSEGV") || status.contains("0xc00000fd") {
        Failure::new("Crash", "The cell ran out of stack; look for a function that calls itself without end.")
    } else if status.contains("SIGKILL") {
        Failure::new(
            "Crash",
            "The system ended the cell, most likely for want of memory; try a smaller size.",
        )
    } else if !account.began {
        Failure::new(
            "Crash",
            "The cell could not be loaded, as happens after `:dep` rebuilds the library; run it again.",
        )
    } else {
        Failure::new("Crash", format!("The cell ended the process that it ran in ({status})."))
    };
    failure.lines.extend(quoted(source, account.lines));
    failure
}
