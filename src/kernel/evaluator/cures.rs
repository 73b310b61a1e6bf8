//! One-line cures for the slips that a notebook of games invites.

use crate::excerpt;
use crate::messages::Failure;
use crate::source::{Source, mentions};
use crate::variables::{Absence, Ledger, Types};
use evcxr::CompilationError;
use ra_ap_syntax::{AstNode, ast};

const USE_A_CLONE: &str = "`lazy()` uses up its table, so write";

/// What is known of the notebook when a cell fails to compile.
pub struct Circumstances<'a> {
    pub source: &'a Source,
    pub variables: &'a Types,
    pub ledger: &'a Ledger,
}

/// The first thing that a message puts between backticks.
pub fn first_quoted(message: &str) -> Option<&str> {
    message.split('`').nth(1)
}

impl Circumstances<'_> {
    pub fn cure(&self, error: &CompilationError) -> Option<String> {
        let message = error.message();
        let name = first_quoted(&message).unwrap_or_default();
        let report = error.rendered();
        if let Some(cure) = misused_call(&message, &report) {
            return Some(cure.to_owned());
        }
        match error.code()? {
            "E0425" => self.absent_variable(name),
            "E0373" => Some("Put `move` in front of the marked closure, as in `move |k| …`.".to_owned()),
            "E0597" | "E0515"
                if report.contains("value captured here") || report.contains("borrowed here") =>
            {
                let has_closure = self.lines_at_fault(error).contains('|');
                has_closure.then(|| "Put `move` in front of the closure, as in `move |k| …`.".to_owned())
            }
            "E0382" if report.contains("DataFrame") => {
                Some(format!("{USE_A_CLONE} `{name}.clone().lazy()`."))
            }
            "E0382" => Some(format!("Write `{name}.clone()` where it is first used up.")),
            "E0384" | "E0596" if self.variables.contains_key(name) => {
                Some(format!("Run `let mut {name} = {name};` first."))
            }
            "E0277" if message.contains("not `Option`s") => {
                Some("This value may be absent; write `.unwrap()` in place of the `?`.".to_owned())
            }
            "E0277" | "E0308" | "E0271" | "E0369" | "E0599" | "E0608" | "E0609" | "E0631" => {
                self.missing_question_mark(error).or_else(|| self.wrong_integer(error))
            }
            _ => None,
        }
    }

    fn lines_at_fault(&self, error: &CompilationError) -> String {
        let span = error.primary_spanned_message().and_then(|message| message.span);
        let Some(span) = span else { return String::new() };
        let lines: Vec<&str> =
            self.source.text.lines().take(span.end_line).skip(span.start_line - 1).collect();
        lines.join("\n")
    }

    fn absent_variable(&self, name: &str) -> Option<String> {
        Some(match self.ledger.absent.get(name)? {
            Absence::UsedUp(type_name) if type_name.contains("DataFrame") => {
                format!("{USE_A_CLONE} `{name}.clone().lazy()`; first run the cell that made `{name}` again.")
            }
            Absence::UsedUp(_) => format!(
                "An earlier cell used `{name}` up; write `{name}.clone()` there, and run the cell that made it again."
            ),
            Absence::NeverMade => format!("The cell that makes `{name}` failed; mend it and run it again."),
            Absence::Lost => format!("`{name}` was lost earlier; run the cell that made it again."),
        })
    }

    fn missing_question_mark(&self, error: &CompilationError) -> Option<String> {
        let message = error.message();
        let label = error.primary_spanned_message().map(|message| message.label.as_str()).unwrap_or_default();
        let found = label.split_once("found ").map_or(message.as_str(), |(_, found)| found);
        let found = if error.code() == Some("E0599") { &message } else { found };
        let is_result =
            |type_name: &str| type_name.split('<').next().is_some_and(|head| head.ends_with("Result"));
        if !found.split('`').skip(1).step_by(2).any(is_result) {
            return None;
        }
        let lines = self.lines_at_fault(error);
        let holder =
            self.variables.iter().find(|(name, type_name)| is_result(type_name) && mentions(&lines, name));
        Some(match (holder, error.code()) {
            (Some((name, _)), _) => {
                format!("A `?` is missing where `{name}` was made; run `let {name} = {name}?;`.")
            }
            (None, Some("E0599")) => format!(
                "A `?` is missing after the call that comes before `.{}`, as in `.solve()?`.",
                first_quoted(&message)?
            ),
            (None, _) => "A `?` is missing after the call that can fail, as in `.solve()?`.".to_owned(),
        })
    }

    /// A bare number in one cell becomes an `i32`, since the cell that needs another type comes later.
    fn wrong_integer(&self, error: &CompilationError) -> Option<String> {
        let label = error.primary_spanned_message().map(|message| message.label.as_str()).unwrap_or_default();
        let said = format!("{} {label}", error.message());
        if !mentions(&said, "i32") {
            return None;
        }
        let others = ["u64", "u32", "usize", "i64", "u128", "u16", "u8"];
        let wanted = others.into_iter().find(|integer| mentions(&said, integer)).unwrap_or("u64");
        let span = error.primary_spanned_message()?.span?;
        let lines = self.lines_at_fault(error);
        let columns = lines.chars().take(span.end_column - 1).skip(span.start_column - 1);
        let marked: String = if span.start_line == span.end_line { columns.collect() } else { lines.clone() };
        let culprit_in = |text: &str| {
            self.variables.iter().find(|(name, type_name)| mentions(type_name, "i32") && mentions(text, name))
        };
        let (name, type_name) = culprit_in(&marked).or_else(|| culprit_in(&lines))?;
        let type_name = type_name.replace("i32", wanted);
        Some(format!(
            "Where you made `{name}`, write its type, as in `let {name}: {type_name} = …;`, and run that again."
        ))
    }
}

/// For a call of the library that is given the wrong shape, or is made on the wrong thing.
fn misused_call(message: &str, report: &str) -> Option<&'static str> {
    const BEFORE_SOLVING: &str =
        "named described players columns label move_names board heaps misere starts limit save_efg";
    let fails_bound_of = |function: &str| {
        report.lines().any(|line| line.contains("required by a bound in") && mentions(line, function))
    };
    let is_late_option = message.starts_with("no method named")
        && message.contains("Solution<")
        && first_quoted(message).is_some_and(|method| mentions(BEFORE_SOLVING, method));
    let cures = [
        (message.contains("values that implement `Try`"), "Remove the `?`, since this call cannot fail."),
        (is_late_option, "Call this on the game itself, before `.solve()?`."),
        (
            fails_bound_of("choose") && message.contains("usize"),
            "Give the player as a number from 0, and name them with `.players([…])`.",
        ),
        (
            (fails_bound_of("pay") || fails_bound_of("gain")) && message.contains("not an iterator"),
            "Put the amounts in square brackets, as in `pay([1, 2])`.",
        ),
        (
            fails_bound_of("chance"),
            "Give each outcome after its weight, as in `chance([(1, pay([0])), (2, goto(5))])`.",
        ),
        (
            report.contains("expected `[u64; _]`"),
            "Put the numbers in square brackets, as in `[21]` or `[3, 5]`.",
        ),
    ];
    cures.into_iter().find_map(|(applies, cure)| applies.then_some(cure))
}

/// Rewords evcxr's refusal to keep a variable between cells. `None` for any other message.
pub fn unkeepable_variable(source: &Source, message: &str) -> Option<Failure> {
    if !message.contains("be persisted") && !message.contains("determine type of variable") {
        return None;
    }
    let name = first_quoted(message)?;
    let bindings = source.bindings();
    let named = bindings.iter().rfind(|binding| binding.name == name)?;
    let is_closure = |binding: &&crate::source::Binding| {
        matches!(binding.statement.initializer(), Some(ast::Expr::ClosureExpr(_)))
            && binding.statement.ty().is_none()
    };
    // What is built from a closure may be refused too, and evcxr names any one of them.
    let binding = bindings.iter().find(is_closure).unwrap_or(named);
    let name = &binding.name;
    let value = binding.statement.initializer()?;
    let (cause, cure) = if is_closure(&binding) {
        (
            format!("`{name}` is a closure, which a notebook cannot keep between cells."),
            format!(
                "Write it as a function, as in `fn {name}(n: u32) -> Vec<u32> {{ … }}`, or put the closure straight into the call that uses it."
            ),
        )
    } else if message.contains("non-static lifetime") {
        (
            format!("`{name}` borrows from another variable, which a notebook cannot keep between cells."),
            "Give it a copy of its own with `.clone()` or `.to_vec()`, or end an iterator with `.cloned().collect::<Vec<_>>()`.".to_owned(),
        )
    } else if is_iterator(&value) {
        (
            format!("`{name}` is an iterator, which a notebook cannot keep between cells."),
            "End it with `.collect::<Vec<_>>()`.".to_owned(),
        )
    } else {
        (
            format!(
                "The kernel cannot work out the type of `{name}`, which it needs to keep it between cells."
            ),
            format!(
                "Write the type, as in `let {name}: Vec<u64> = …;`, ending any iterator with `.collect()`."
            ),
        )
    };
    let mut failure = Failure::new("CompileError", cause);
    failure.lines.extend(excerpt::marked_at(source, binding.range.clone()));
    failure.lines.push(cure);
    Some(failure)
}

fn is_iterator(value: &ast::Expr) -> bool {
    const ADAPTORS: &str = "map filter filter_map flat_map take_while skip_while map_while scan chain zip rev \
        enumerate take skip step_by copied cloned flatten";
    let Some(call) = ast::MethodCallExpr::cast(value.syntax().clone()) else { return false };
    call.name_ref().is_some_and(|method| mentions(ADAPTORS, &method.to_string()))
}
